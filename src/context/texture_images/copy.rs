//! Texture images that come from the framebuffer.

use super::define::Definition;
use crate::backend::{Buffer, TextureObject};
use crate::context::layer::Context;
use crate::renderer::Access;
use crate::state::Rect;
use crate::texture::{Place, Region, Texels};
use crate::vocabulary::ErrorKind::InvalidEnum;
use crate::vocabulary::{BaseFormat, Checked, ImageTarget, InternalFormat};

impl Context {
    /// Replaces one level of the bound 2D texture, or of a cube map's face, with the pixels that
    /// start at `from`: their depth for a depth format, and else their colour.
    #[doc(alias = "glCopyTexImage2D")]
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
    pub fn copy_tex_image<const N: usize>(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        format: InternalFormat,
        from: [i32; 2],
        size: [u32; N],
        border: bool,
    ) {
        use InternalFormat::{Components1, Components2, Components3, Components4};
        const { assert!(N <= 2, "the framebuffer has two dimensions") };
        let definition = Definition { target: target.into(), level, format, size, border };
        self.command("copy_tex_image", move |gl| {
            InvalidEnum.unless(!definition.target.is_proxy(), "a proxy cannot be copied to")?;
            let counted = matches!(format, Components1 | Components2 | Components3 | Components4);
            InvalidEnum.unless(!counted, "a copy's format cannot be a count of components")?;
            let (place, level) = gl.check_definition(definition, None)?;
            gl.check_room(place, &level)?;
            gl.prepare_to_read(source_buffers(format))?;
            let (from, region) =
                (past(from, level.margin(place.target)), Region::whole(level.size));
            gl.change_image(place, |gl, data| {
                // Games copy into the same image every frame.
                if data.level(place.face, place.level) != Some(&level) {
                    gl.define_level(data, place, level, None)?;
                }
                gl.copy_region(data, place, region, format, from)
            })
        });
    }

    /// Replaces part of a level of the bound 1D texture with the pixels that start at `from`.
    #[doc(alias = "glCopyTexSubImage1D")]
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
            let (place, level) = gl.existing_image::<N>(target, level)?;
            let (skip, region) = level.part(offset, size)?;
            gl.prepare_to_read(source_buffers(level.format))?;
            gl.change_image(place, |gl, data| {
                gl.copy_region(data, place, region, level.format, past(from, skip))
            })
        });
    }

    /// Fills `region` from the framebuffer, on the GPU unless the pixels need the CPU's attention.
    fn copy_region(
        &mut self,
        data: &mut TextureObject,
        place: Place,
        region: Region,
        format: InternalFormat,
        [x, y]: [i32; 2],
    ) -> Checked {
        if region.is_empty() {
            return Ok(());
        }
        let rect = Rect { x, y, width: region.size[0] as i32, height: region.size[1] as i32 };
        let (base, pixel) = (format.base(), &self.state.pixel);
        if format.has_stencil() {
            data.edit().write_stencils(
                place,
                region,
                &pixel.stencils(self.renderer.access(Access::Framebuffer)?.read_stencils(rect)?),
            );
        }
        let depth = base == BaseFormat::Depth;
        let transfers = if depth { pixel.changes_depth() } else { pixel.changes_color() };
        // A running query would count the fragments of a copy that is drawn.
        let plain = !transfers && format.block_size().is_none() && self.current_query().is_none();
        if plain
            && self
                .renderer
                .access(Access::Framebuffer)?
                .copy_to_texture(data, place, region.origin, rect, base)
                .is_ok()
        {
            return Ok(());
        }
        let texels = match depth {
            true => Texels::Depth(
                pixel.depths(self.renderer.access(Access::Framebuffer)?.read_depths(rect)?),
            ),
            false => Texels::stored_as(
                format,
                pixel.colors(self.renderer.access(Access::Framebuffer)?.read_colors(rect)?).into(),
            ),
        };
        self.write_region(data, place, region, &texels)
    }
}

fn source_buffers(format: InternalFormat) -> &'static [Buffer] {
    match format.base() {
        BaseFormat::Depth if format.has_stencil() => &[Buffer::Depth, Buffer::Stencil],
        BaseFormat::Depth => &[Buffer::Depth],
        _ => &[Buffer::Color],
    }
}

/// The first pixel that is not border.
fn past([x, y]: [i32; 2], skip: [u32; 3]) -> [i32; 2] {
    [x.saturating_add_unsigned(skip[0]), y.saturating_add_unsigned(skip[1])]
}
