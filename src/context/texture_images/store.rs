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

    /// Runs `change` on the bound texture, then remakes its mipmaps if it asks for that.
    pub(super) fn change_image(
        &mut self,
        place: Place,
        change: impl FnOnce(&mut Self, &mut TextureObject) -> Checked,
    ) -> Checked {
        self.edit_images(&self.bound_texture(place.target), |gl, object| {
            change(gl, object)?;
            let parameters = object.parameters();
            let wanted = parameters.generate_mipmap && place.level == parameters.base_level;
            let possible = place.target != TextureTarget::Rectangle
                && object.mipmap_base(place.target).is_some();
            if wanted && possible { gl.build_mipmaps(object, place.target) } else { Ok(()) }
        })
    }

    /// Replaces an image of the bound texture, through pixel transfer.
    pub(super) fn store_image(
        &mut self,
        place: Place,
        level: Level,
        image: Option<Image>,
    ) -> Checked {
        self.change_image(place, |gl, object| {
            let level = gl.fitted(object, place, level)?;
            let texels =
                image.map(|it| level.texels(it, Some(&gl.state.pixel), &gl.capabilities().images));
            gl.define_texels(object, place, level, texels.transpose()?)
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
            (!level.is_empty()).then(|| self.color_texels(object, *place, level)).transpose()
        };
        let images: Vec<_> = compact.iter().map(read).collect::<Checked<_>>()?;
        for ((place, level), image) in compact.into_iter().zip(images) {
            let (key, wide) = ((place.face, place.level), self.widened(level));
            let blocks = object.edit().blocks.remove(&key);
            let defined =
                self.define_level(object, place, wide, image.as_ref().map(OwnedImage::image));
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

    /// The colours that an image which is not empty yields when it is sampled.
    pub(super) fn color_texels(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        level: &Level,
    ) -> Checked<OwnedImage> {
        match object.blocks.get(&(place.face, place.level)) {
            Some(blocks) => Ok(s3tc::decode(level.format, level.area(), blocks)?
                .viewed(level.format.base().sampled())),
            None => self.renderer.access(Access::Unseen)?.read_color_texels(object, place, level),
        }
    }

    /// Replaces an image with one of the layer's own, to which pixel transfer does not apply.
    pub(super) fn define_level(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        level: Level,
        image: Option<Image>,
    ) -> Checked {
        let texels = image.map(|image| level.texels(image, None, &self.capabilities().images));
        self.define_texels(object, place, level, texels.transpose()?)
    }

    fn define_texels(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        level: Level,
        texels: Option<Texels>,
    ) -> Checked {
        let backend = self.renderer.access(Access::Unseen)?;
        backend.define_image(object, place, &level, texels.as_ref().map(Texels::image))?;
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
        let texels = level.texels(
            image,
            applies.then_some(&self.state.pixel),
            &self.capabilities().images,
        )?;
        self.renderer.access(Access::Unseen)?.write_texels(
            object,
            place,
            region,
            texels.image(),
        )?;
        if !object.blocks.is_empty() {
            object.edit().blocks.remove(&(place.face, place.level));
        }
        Ok(())
    }
}
