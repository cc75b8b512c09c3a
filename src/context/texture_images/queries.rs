//! Reading a texture's images, and their descriptions, back.

use crate::context::layer::Context;
use crate::pixels::{Destination, Luminance};
use crate::renderer::Access;
use crate::state::PixelState;
use crate::texture::{Level, LevelInfo, Place, Texels};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation};
use crate::vocabulary::{Checked, ImageTarget, Misuse, PixelFormat, PixelsMut, TextureTarget};

impl Context {
    /// Describes one image of a bound texture or of a proxy, or gives `None` if it has none.
    ///
    /// # Errors
    /// If there can be no such level.
    #[doc(alias("glGetTexLevelParameteriv", "glGetTexLevelParameterfv"))]
    pub fn tex_level(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
    ) -> Result<Option<LevelInfo>, Misuse> {
        let target = target.into();
        self.immediate("tex_level", |gl| {
            let place = gl.place(target, level)?;
            let proxy = || gl.proxies.get(&place).cloned();
            let level = if target.is_proxy() { proxy() } else { gl.level_at(place) };
            Ok(level.map(|level| level.info(place.target)))
        })
    }

    /// Reads one image of a bound texture, on GLES too. A level without one writes nothing.
    ///
    /// The pack store applies and pixel transfer does not. A border repeats the texels next to it.
    ///
    /// # Errors
    /// If there can be no such level, the format does not suit the image, or `pixels` is too short.
    #[doc(alias = "glGetTexImage")]
    pub fn get_tex_image(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        pixels: PixelsMut,
    ) -> Result<(), Misuse> {
        self.immediate("get_tex_image", |gl| {
            let (place, level) = gl.readable_image(target.into(), level)?;
            pixels.format.bits_per_pixel(pixels.ty)?;
            let indices =
                matches!(pixels.format, PixelFormat::ColorIndex | PixelFormat::StencilIndex);
            InvalidEnum.unless(!indices, "a texture cannot be read as indices")?;
            let Some(level) = level.filter(|level| !level.size.contains(&0)) else { return Ok(()) };
            level.format.check_source(pixels.format, pixels.ty)?;
            let stencil = pixels.format.has_stencil();
            InvalidOperation
                .unless(!stencil || level.format.has_stencil(), "the image has no stencil")?;
            let (store, size) = (&gl.state.pack, level.info(place.target).size);
            let mut destination = match place.target {
                TextureTarget::Texture3D => Destination::new(store, size, pixels),
                _ => Destination::new(store, [size[0], size[1]], pixels),
            }?;
            let (texture, plain) = (gl.bound_texture(place.target), PixelState::default());
            let mut data = gl.renderer.edit_texture(&texture)?;
            match gl.renderer.access(Access::Unseen)?.read_texels(&mut data, place, &level)? {
                Texels::Color(colors) => {
                    let mut colors = with_border(colors.into_owned(), level.size, size);
                    let base = level.format.base();
                    colors.iter_mut().for_each(|color| *color = base.read_back(*color));
                    destination.write_colors(&colors, &plain, Luminance::Red);
                }
                Texels::Depth(depths) => {
                    destination.write_depths(&with_border(depths, level.size, size), &plain);
                }
            }
            if stencil {
                let indices = with_border(data.edit().stencils(place).to_vec(), level.size, size);
                destination.write_stencils(&indices, &plain);
            }
            Ok(())
        })
    }

    pub(super) fn readable_image(
        &self,
        target: ImageTarget,
        level: i32,
    ) -> Checked<(Place, Option<Level>)> {
        InvalidEnum.unless(!target.is_proxy(), "a proxy has no texels")?;
        let place = self.place(target, level)?;
        Ok((place, self.level_at(place)))
    }
}

/// Grows an image of size `inner` evenly to size `outer`, by repeating its edges.
fn with_border<T: Copy>(texels: Vec<T>, inner: [u32; 3], outer: [u32; 3]) -> Vec<T> {
    if inner == outer {
        return texels;
    }
    let [xs, ys, zs] = std::array::from_fn(|axis| {
        let (last, margin) = (inner[axis] - 1, (outer[axis] - inner[axis]) / 2);
        (0..outer[axis]).map(move |at| at.saturating_sub(margin).min(last) as usize)
    });
    let rows = zs.flat_map(|z| ys.clone().map(move |y| z * inner[1] as usize + y));
    let indices = rows.flat_map(|row| xs.clone().map(move |x| row * inner[0] as usize + x));
    indices.map(|index| texels[index]).collect()
}
