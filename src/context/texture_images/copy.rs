//! Texture images that come from the framebuffer.

use super::checks::Definition;
use super::store::Source::Given;
use crate::backend::TextureObject;
use crate::context::layer::Context;
use crate::renderer::Access;
use crate::state::Rect;
use crate::texture::{Mip, Place, Region};
use crate::vocabulary::ErrorKind::InvalidEnum;
use crate::vocabulary::{Checked, ImageTarget, InternalFormat};

impl Context {
    /// Replaces one level of the bound 2D texture, or of a cube map's face, with the pixels that
    /// start at `from`: their depth for a depth format, and else their colour.
    #[doc(alias = "glCopyTexImage2D")]
    #[track_caller]
    pub fn copy_tex_image_2d(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        format: InternalFormat,
        from: [i32; 2],
        size: [u32; 2],
    ) {
        self.copy_tex_image(target, level, format, from, size, false);
    }

    /// The general form, for 1 or 2 dimensions, with or without a `border`.
    #[doc(alias = "glCopyTexImage1D")]
    #[track_caller]
    pub fn copy_tex_image<const N: usize>(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        format: InternalFormat,
        from: [i32; 2],
        size: [u32; N],
        border: bool,
    ) {
        const { assert!(N <= 2, "the framebuffer has two dimensions") };
        let definition = Definition { target: target.into(), level, format, size, border };
        self.command("copy_tex_image", move |gl| {
            InvalidEnum.unless(!definition.target.is_proxy(), "a proxy cannot be copied to")?;
            InvalidEnum
                .unless(!format.is_count(), "a copy's format cannot be a count of components")?;
            let mip @ Mip { place, level } =
                gl.check_room(gl.check_definition(definition, None)?)?;
            gl.reading(level.storage.encoding().0)?;
            let from = past(from, level.margin(place.target));
            gl.change_image(place, &mut |gl, object| {
                gl.widen(object, place.target)?;
                let mip = gl.fitted(object, mip)?;
                // Games copy into the same image every frame.
                if object.mip(place) != Some(mip) {
                    gl.store(object, mip, None, None)?;
                }
                gl.copy_region(object, place, Region::whole(level.size), from)
            })
        });
    }

    /// Replaces part of a level of the bound 1D texture with the pixels that start at `from`.
    #[doc(alias = "glCopyTexSubImage1D")]
    #[track_caller]
    pub fn copy_tex_sub_image_1d(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        offset: i32,
        from: [i32; 2],
        width: u32,
    ) {
        self.copy_part("copy_tex_sub_image_1d", target.into(), level, [offset], from, [width]);
    }

    /// Replaces part of a level of the bound 2D texture, or of a cube map's face, with the pixels
    /// that start at `from`.
    #[doc(alias = "glCopyTexSubImage2D")]
    #[track_caller]
    pub fn copy_tex_sub_image_2d(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        offset: [i32; 2],
        from: [i32; 2],
        size: [u32; 2],
    ) {
        self.copy_part("copy_tex_sub_image_2d", target.into(), level, offset, from, size);
    }

    /// Replaces part of one slice of the bound 3D texture with the pixels that start at `from`.
    #[doc(alias = "glCopyTexSubImage3D")]
    #[track_caller]
    pub fn copy_tex_sub_image_3d(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        offset: [i32; 3],
        from: [i32; 2],
        [width, height]: [u32; 2],
    ) {
        let size = [width, height, 1];
        self.copy_part("copy_tex_sub_image_3d", target.into(), level, offset, from, size);
    }

    #[track_caller]
    fn copy_part<const N: usize>(
        &mut self,
        call: &'static str,
        target: ImageTarget,
        level: i32,
        offset: [i32; N],
        from: [i32; 2],
        size: [u32; N],
    ) {
        self.command(call, move |gl| {
            let Mip { place, level } = gl.existing_image::<N>(target, level)?;
            let (skip, region) = level.part(offset, size)?;
            gl.reading(level.storage.encoding().0)?;
            gl.change_image(place, &mut |gl, object| {
                gl.widen(object, place.target)?;
                gl.copy_region(object, place, region, past(from, skip))
            })
        });
    }

    /// Fills `region` from the framebuffer, on the GPU unless the pixels need the CPU's attention.
    fn copy_region(
        &mut self,
        object: &mut TextureObject,
        place: Place,
        region: Region,
        [x, y]: [i32; 2],
    ) -> Checked {
        let Some(mip) = object.mip(place).filter(|_| !region.is_empty()) else { return Ok(()) };
        let rect = Rect { x, y, ..Rect::of_size([region.size[0], region.size[1]]) };
        let format = mip.level.storage.encoding().0;
        let is_plain = !self.state.pixel.changes(format) && mip.level.format.block_size().is_none();
        // A running query would count the fragments of a copy that is drawn.
        let may_draw = self.current_query().is_none();
        let backend = self.renderer.access(Access::Framebuffer)?;
        if is_plain && backend.copy_to_texture(object, mip, region.origin, rect, may_draw)? {
            return Ok(());
        }
        let pixels = backend.read_image(rect, format)?;
        self.store(object, mip, Some(region), Some(Given(pixels.image())))
    }
}

/// The first pixel that is not border.
fn past([x, y]: [i32; 2], skip: [u32; 3]) -> [i32; 2] {
    [x.saturating_add_unsigned(skip[0]), y.saturating_add_unsigned(skip[1])]
}
