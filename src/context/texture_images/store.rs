//! What every change to a texture's images goes through.

use crate::backend::{Payload, Texture, TextureObject};
use crate::context::layer::Context;
use crate::pixels::{Image, OwnedImage};
use crate::renderer::Access;
use crate::texture::{Mip, Place, Region, Storage};
use crate::vocabulary::{Checked, TextureTarget};
use Source::{Given, Own};

/// Pixels for a texture.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// The caller's or the framebuffer's, to which pixel transfer applies.
    Given(Image<'a>),
    Own(Image<'a>),
}

impl Context {
    /// Runs `work` on the images of `texture`, after the draws that sample them or draw into them.
    pub(in crate::context) fn edit_images<T>(
        &mut self,
        texture: &Texture,
        work: impl FnOnce(&mut Self, &mut TextureObject) -> Checked<T>,
    ) -> Checked<T> {
        let is_attached = self.is_attached(|attached| attached.is_texture(texture));
        if is_attached {
            self.renderer.access(Access::Framebuffer)?;
        }
        let mut object = self.renderer.edit_texture(texture)?;
        (object.shadow, object.interruptions) = (None, 0);
        let outcome = work(self, &mut object);
        drop(object);
        if is_attached { self.refresh_framebuffers().and(outcome) } else { outcome }
    }

    /// [`edit_images`](Self::edit_images) for the texture that is bound to `target`.
    pub(super) fn edit_bound<T>(
        &mut self,
        target: TextureTarget,
        work: impl FnOnce(&mut Self, &mut TextureObject) -> Checked<T>,
    ) -> Checked<T> {
        self.edit_images(&self.bound_texture(target).clone(), work)
    }

    /// Leaves the texels in the place of `mip`, which are all about to be replaced, to the draws that wait for
    /// them, if it can. It tells whether it did.
    pub(super) fn renew(&mut self, mip: Mip) -> Checked<bool> {
        let texture = self.bound_texture(mip.place.target);
        if !self.shared.has_one_member() || !self.renderer.is_in_flight(texture) {
            return Ok(false);
        }
        let texture = texture.clone();
        self.renderer.access(Access::Unseen)?.renew_texture(&mut texture.lock(), mip)
    }

    /// Runs `change` on the bound texture, then remakes its mipmaps if it asks for that.
    pub(super) fn change_image(
        &mut self,
        place: Place,
        change: &mut dyn FnMut(&mut Self, &mut TextureObject) -> Checked,
    ) -> Checked {
        self.edit_bound(place.target, |gl, object| {
            change(gl, object)?;
            let parameters = object.parameters;
            let wanted = parameters.generate_mipmap && place.level == parameters.base_level;
            let possible = place.target != TextureTarget::Rectangle
                && object.mipmap_base(place.target).is_some();
            if wanted && possible { gl.build_mipmaps(object, place.target) } else { Ok(()) }
        })
    }

    /// `mip` in a storage that agrees with the texture's other images, which may be widened for it.
    pub(super) fn fitted(&mut self, object: &mut TextureObject, mip: Mip) -> Checked<Mip> {
        let clashes = |Mip { place, level }| {
            place != mip.place
                && level.format == mip.level.format
                && level.storage != mip.level.storage
        };
        if object.mips(mip.place.target).any(clashes) {
            self.widen(object, mip.place.target)?;
        }
        Ok(if object.is_wide { self.widened(mip) } else { mip })
    }

    fn widened(&self, mut mip: Mip) -> Mip {
        mip.level.storage = Storage::full(mip.level.format, &self.capabilities().images);
        mip
    }

    /// Moves every image into its full storage, for good.
    pub(super) fn widen(&mut self, object: &mut TextureObject, target: TextureTarget) -> Checked {
        if object.is_wide {
            return Ok(());
        }
        let compact: Vec<_> = object.mips(target).filter(|&mip| mip != self.widened(mip)).collect();
        // All are read first: drivers read only from a texture whose faces agree.
        let read =
            |&it: &Mip| (!it.level.is_empty()).then(|| self.texels_of(object, it)).transpose();
        let images: Vec<_> = compact.iter().map(read).collect::<Checked<_>>()?;
        // Storing would drop the blocks, which still stand for the same texels.
        let blocks = std::mem::take(&mut object.edit().blocks);
        let stored = compact.into_iter().zip(images).try_for_each(|(mip, image)| {
            self.store(object, self.widened(mip), None, image.as_ref().map(|it| Own(it.image())))
        });
        let data = object.edit();
        (data.blocks, data.is_wide) = (blocks, stored.is_ok());
        stored
    }

    /// Readies a texture for being known to a framebuffer object or to the caller's own GL.
    pub(in crate::context) fn pin(&mut self, texture: &Texture) -> Checked {
        self.edit_images(texture, |gl, it| {
            gl.widen(it, texture.target).map(|()| it.is_pinned = true)
        })
    }

    /// What an image that is not empty yields when it is sampled.
    pub(super) fn texels_of(
        &mut self,
        object: &mut TextureObject,
        mip: Mip,
    ) -> Checked<OwnedImage> {
        let decoded = object.blocks.texels_of(mip);
        decoded.unwrap_or_else(|| self.renderer.access(Access::Unseen)?.read_texels(object, mip))
    }

    /// Replaces a `region` that is not empty, or without a region defines the image anew.
    pub(super) fn store(
        &mut self,
        object: &mut TextureObject,
        mip: Mip,
        region: Option<Region>,
        source: Option<Source>,
    ) -> Checked {
        let backend = self.renderer.access(Access::Unseen)?;
        let (image, transfer) = match source {
            Some(Given(image)) => (image, Some(&self.state.pixel)),
            Some(Own(image)) => (image, None),
            None => return backend.send(object, mip, region, Payload::Nothing),
        };
        let texels = mip.level.texels(image, transfer, &backend.capabilities.images)?;
        backend.send(object, mip, region, Payload::Texels(texels.image()))?;
        if !object.blocks.is_empty() {
            object.edit().blocks.remove(mip.place);
        }
        Ok(())
    }
}
