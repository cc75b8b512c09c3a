//! Reading a texture's images, and their descriptions, back.

use crate::context::layer::Context;
use crate::pixels::{Conversion, Destination};
use crate::renderer::Access;
use crate::texture::{LevelInfo, Mip, Storage};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation};
use crate::vocabulary::{
    Checked, ImageTarget, Misuse, PixelFormat, PixelType, PixelsMut, TextureTarget,
};

impl Context {
    /// Describes one image of a bound texture or of a proxy, or gives `None` if it has none.
    ///
    /// # Errors
    /// If there can be no such level.
    #[doc(alias("glGetTexLevelParameteriv", "glGetTexLevelParameterfv"))]
    #[track_caller]
    pub fn tex_level(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
    ) -> Result<Option<LevelInfo>, Misuse> {
        let target = target.into();
        self.immediate("tex_level", |gl| {
            let place = gl.place(target, level)?;
            let proxy = || gl.proxies.iter().find(|proxy| proxy.place == place).copied();
            let mip = if target.is_proxy() { proxy() } else { gl.mip_at(place) };
            Ok(mip.map(|mip| mip.level.info(place.target)))
        })
    }

    /// Reads one image of a bound texture, on GLES too. A level without one writes nothing.
    ///
    /// The pack store applies and pixel transfer does not. A border repeats the texels next to it.
    ///
    /// # Errors
    /// If there can be no such level, the format does not suit the image, or `pixels` is too short.
    #[doc(alias = "glGetTexImage")]
    #[track_caller]
    pub fn get_tex_image(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        pixels: PixelsMut,
    ) -> Result<(), Misuse> {
        self.immediate("get_tex_image", |gl| {
            let mip = gl.readable_image(target.into(), level)?;
            pixels.format.bits_per_pixel(pixels.ty)?;
            let indices =
                matches!(pixels.format, PixelFormat::ColorIndex | PixelFormat::StencilIndex);
            InvalidEnum.unless(!indices, "a texture cannot be read as indices")?;
            let Some(mip @ Mip { place, level }) = mip.filter(|it| !it.level.is_empty()) else {
                return Ok(());
            };
            level.format.check_source((pixels.format, pixels.ty))?;
            let stencil = pixels.format.has_stencil();
            InvalidOperation
                .unless(!stencil || level.format.has_stencil(), "the image has no stencil")?;
            let (store, size) = (&gl.state.pack, level.info(place.target).size);
            let mut room = match place.target {
                TextureTarget::Texture3D => Destination::new(store, size, pixels),
                _ => Destination::new(store, [size[0], size[1]], pixels),
            }?;
            let (format, ty) = room.encoding();
            let is_known =
                format.is_core_color() || format.has_depth() && ty != PixelType::HalfFloat;
            let is_held = level.is_native() && !level.border && level.storage != Storage::Blocks;
            gl.edit_bound(place.target, |gl, object| {
                let backend = gl.renderer.access(Access::Unseen)?;
                if is_known && is_held && backend.get_texels(object, mip, &mut room)? {
                    return Ok(());
                }
                let mut texels = gl.texels_of(object, mip)?.viewed(level.format.base().read_back());
                if level.border {
                    texels = texels.image().bordered(level.margin(place.target))?;
                }
                room.write(&texels.image(), Conversion::PLAIN);
                Ok(())
            })
        })
    }

    pub(super) fn readable_image(&self, target: ImageTarget, level: i32) -> Checked<Option<Mip>> {
        InvalidEnum.unless(!target.is_proxy(), "a proxy has no texels")?;
        Ok(self.mip_at(self.place(target, level)?))
    }
}
