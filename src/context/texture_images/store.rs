//! What every change to a texture's images goes through.

use crate::backend::{Texture, TextureObject};
use crate::context::layer::Context;
use crate::pixels::{Image, OwnedImage};
use crate::renderer::Access;
use crate::texture::{Level, Place, Region, Storage, Texels, s3tc};
use crate::vocabulary::{Checked, TextureTarget};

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

    /// Leaves the texels at `place`, which are all about to be replaced, to the draws that wait for
    /// them, if it can. It tells whether it did.
    pub(super) fn renew(&mut self, place: Place, level: &Level) -> Checked<bool> {
        if !self.shared.has_one_member()
            || !self.renderer.is_in_flight(self.bound_texture(place.target))
        {
            return Ok(false);
        }
        let texture = self.bound_texture(place.target).clone();
        self.renderer.access(Access::Unseen)?.renew_texture(&mut texture.lock(), place, level)
    }

    /// Runs `change` on the bound texture, then remakes its mipmaps if it asks for that.
    pub(super) fn change_image(
        &mut self,
        place: Place,
        change: impl FnOnce(&mut Self, &mut TextureObject) -> Checked,
    ) -> Checked {
        self.edit_bound(place.target, |gl, object| {
            change(gl, object)?;
            let parameters = object.parameters();
            let wanted = parameters.generate_mipmap && place.level == parameters.base_level;
            let possible = place.target != TextureTarget::Rectangle
                && object.mipmap_base(place.target).is_some();
            if wanted && possible { gl.build_mipmaps(object, place.target) } else { Ok(()) }
        })
    }

    /// `level` in a storage that agrees with the texture's other images, which may be widened for it.
    pub(super) fn fitted(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        level: Level,
    ) -> Checked<Level> {
        let others = || {
            object.levels().filter(|&(face, index, _)| (face, index) != (place.face, place.level))
        };
        if others()
            .any(|(.., other)| other.format == level.format && other.storage != level.storage)
        {
            self.widen(object, place.target)?;
        }
        Ok(if object.is_wide { self.widened(level) } else { level })
    }

    fn widened(&self, level: Level) -> Level {
        Level { storage: Storage::full(level.format, &self.capabilities().images), ..level }
    }

    /// Moves every image into its full storage, for good.
    pub(super) fn widen(&mut self, object: &mut TextureObject, target: TextureTarget) -> Checked {
        if object.is_wide {
            return Ok(());
        }
        let compact = object.levels().filter(|&(.., &level)| level != self.widened(level));
        let compact: Vec<_> =
            compact.map(|(face, level, &held)| (Place { target, face, level }, held)).collect();
        // All are read first: drivers read only from a texture whose faces agree.
        let read = |(place, level): &(Place, Level)| {
            (!level.is_empty()).then(|| self.texels_of(object, *place, level)).transpose()
        };
        let images: Vec<_> = compact.iter().map(read).collect::<Checked<_>>()?;
        for ((place, level), image) in compact.into_iter().zip(images) {
            let (key, wide) = ((place.face, place.level), self.widened(level));
            let blocks = object.edit().blocks.remove(&key);
            let defined = self.define_level(
                object,
                (place, wide),
                image.as_ref().map(OwnedImage::image),
                false,
            );
            object.edit().blocks.extend(blocks.map(|blocks| (key, blocks)));
            defined?;
        }
        object.edit().is_wide = true;
        Ok(())
    }

    /// Readies a texture for being known to a framebuffer object or to the caller's own GL.
    pub(in crate::context) fn pin(
        &mut self,
        object: &mut TextureObject,
        target: TextureTarget,
    ) -> Checked {
        self.widen(object, target).map(|()| object.is_pinned = true)
    }

    /// What an image that is not empty yields when it is sampled.
    pub(super) fn texels_of(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        level: &Level,
    ) -> Checked<OwnedImage> {
        match object.blocks.get(&(place.face, place.level)) {
            Some(blocks) => Ok(s3tc::decode(level.format, level.area(), blocks)?
                .viewed(level.format.base().sampled())),
            None => self.renderer.access(Access::Unseen)?.read_texels(object, place, level),
        }
    }

    /// Replaces an image, through pixel transfer if that `applies`.
    pub(super) fn define_level(
        &mut self,
        object: &mut TextureObject,
        (place, level): (Place, Level),
        image: Option<Image>,
        applies: bool,
    ) -> Checked {
        let (backend, transfer) =
            (self.renderer.access(Access::Unseen)?, applies.then_some(&self.state.pixel));
        let texels = image.map(|it| level.texels(it, transfer, &backend.capabilities.images));
        backend.define_image(
            object,
            place,
            &level,
            texels.transpose()?.as_ref().map(Texels::image),
        )?;
        object.edit().set_level(place.face, place.level, level);
        Ok(())
    }

    /// Replaces a `region` that is not empty, through pixel transfer if that `applies`.
    pub(super) fn write_region(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        region: Region,
        image: Image,
        applies: bool,
    ) -> Checked {
        let Some(level) = object.level(place.face, place.level) else { return Ok(()) };
        let (backend, transfer) =
            (self.renderer.access(Access::Unseen)?, applies.then_some(&self.state.pixel));
        let texels = level.texels(image, transfer, &backend.capabilities.images)?;
        backend.write_texels(object, place, region, texels.image())?;
        if !object.blocks.is_empty() {
            object.edit().blocks.remove(&(place.face, place.level));
        }
        Ok(())
    }
}
