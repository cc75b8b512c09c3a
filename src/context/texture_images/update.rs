//! Replacing parts of the images of textures from the caller's memory.

use super::store::Source::Given;
use crate::backend::Payload;
use crate::context::layer::Context;
use crate::pixels::{Conversion, Image};
use crate::renderer::Access;
use crate::texture::{Mip, Region};
use crate::vocabulary::{Checked, ImageTarget, Pixels};

impl Context {
    /// Replaces part of a level of the bound 1D texture.
    #[doc(alias = "glTexSubImage1D")]
    #[track_caller]
    pub fn tex_sub_image_1d(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        offset: i32,
        width: u32,
        pixels: Pixels,
    ) {
        self.replace_part("tex_sub_image_1d", target.into(), level, [offset], [width], pixels);
    }

    /// Replaces part of a level of the bound 2D texture or of a face of the bound cube map.
    ///
    /// What was drawn with the texture before keeps the old texels.
    #[doc(alias = "glTexSubImage2D")]
    #[track_caller]
    pub fn tex_sub_image_2d(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        offset: [i32; 2],
        size: [u32; 2],
        pixels: Pixels,
    ) {
        self.replace_part("tex_sub_image_2d", target.into(), level, offset, size, pixels);
    }

    /// Replaces part of a level of the bound 3D texture.
    #[doc(alias = "glTexSubImage3D")]
    #[track_caller]
    pub fn tex_sub_image_3d(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        offset: [i32; 3],
        size: [u32; 3],
        pixels: Pixels,
    ) {
        self.replace_part("tex_sub_image_3d", target.into(), level, offset, size, pixels);
    }

    #[track_caller]
    fn replace_part<const N: usize>(
        &mut self,
        call: &'static str,
        target: ImageTarget,
        level: i32,
        offset: [i32; N],
        size: [u32; N],
        pixels: Pixels,
    ) {
        let source = (pixels.format, pixels.ty);
        self.image_command(call, Image::new(&self.state.unpack, size, pixels), move |gl, image| {
            let mip = gl.existing_image::<N>(target, level)?;
            mip.level.format.check_source(source)?;
            let (skip, region) = mip.level.part(offset, size)?;
            let interior = image?.cropped(skip, region.size);
            if region.is_empty() { Ok(()) } else { gl.update_image(mip, region, interior) }
        });
    }

    fn update_image(
        &mut self,
        mip @ Mip { place, level }: Mip,
        region: Region,
        image: Image,
    ) -> Checked {
        let texture = self.bound_texture(place.target).clone();
        let is_coarse = level.storage.is_too_coarse_for(image.encoding());
        let mut object = texture.lock();
        let has_versions =
            self.shared.has_one_member() && !object.parameters.generate_mipmap && !is_coarse;
        let (interruptions, shadow) =
            (object.interruptions, object.shadow.take_if(|_| has_versions));
        drop(object);
        let is_renewed = (shadow.is_some() || region.size == level.size) && self.renew(mip)?;
        if let Some(mut shadow) = shadow {
            let conversion = Conversion { transfer: Some(&self.state.pixel), ..level.conversion() };
            shadow.destination().cropped(region.origin, region.size).write(&image, conversion);
            let sent = if is_renewed { Region::whole(level.size) } else { region };
            let texels = Payload::Texels(shadow.image().cropped(sent.origin, sent.size));
            let (backend, mut object) =
                (self.renderer.access(Access::Texture(&texture))?, texture.lock());
            return backend
                .send(&mut object, mip, Some(sent), texels)
                .map(|()| object.shadow = Some(shadow));
        }
        let interrupts = has_versions && self.renderer.is_in_flight(&texture);
        self.change_image(place, &mut |gl, object| {
            if is_coarse {
                gl.widen(object, place.target)?;
            }
            gl.store(object, object.mip(place).unwrap_or(mip), Some(region), Some(Given(image)))?;
            object.interruptions = interruptions;
            match interrupts {
                true => gl.renderer.access(Access::Unseen)?.note_interruption(object, mip),
                false => Ok(()),
            }
        })
    }
}
