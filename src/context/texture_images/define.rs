//! Making the images of textures from the caller's memory.

use super::checks::Definition;
use super::store::Source::Given;
use crate::context::layer::Context;
use crate::pixels::{Encoding, Image};
use crate::vocabulary::{Checked, ImageTarget, InternalFormat, PixelFormat, PixelType, Pixels};

impl Context {
    /// Replaces one level of the bound 2D texture or of a face of the bound cube map.
    ///
    /// The size need not be a power of two. With `None` for pixels, the texels are undefined.
    ///
    /// ```
    /// # use fixedgl::*;
    /// # let mut gl = Headless::new(1, 1, Api::Core)?;
    /// let target = TextureTarget::Texture2D;
    /// let red_and_blue = [255, 0, 0, 255, 0, 0, 255, 255];
    /// gl.bind_texture(target, 7);
    /// gl.tex_image_2d(target, 0, InternalFormat::Rgb, [2, 1], Pixels::rgba(&red_and_blue));
    /// // The default filter wants mipmaps.
    /// gl.generate_mipmap(target);
    /// assert_eq!(gl.tex_level(target, 1)?.map(|level| level.size), Some([1, 1, 1]));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "glTexImage2D")]
    #[track_caller]
    pub fn tex_image_2d<'a>(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        format: InternalFormat,
        size: [u32; 2],
        pixels: impl Into<Option<Pixels<'a>>>,
    ) {
        let definition = Definition { target: target.into(), level, format, size, border: false };
        self.define_from_memory("tex_image_2d", definition, pixels.into());
    }

    /// Replaces one level of the bound 1D texture.
    #[doc(alias = "glTexImage1D")]
    #[track_caller]
    pub fn tex_image_1d<'a>(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        format: InternalFormat,
        width: u32,
        pixels: impl Into<Option<Pixels<'a>>>,
    ) {
        let (target, size) = (target.into(), [width]);
        let definition = Definition { target, level, format, size, border: false };
        self.define_from_memory("tex_image_1d", definition, pixels.into());
    }

    /// Replaces one level of the bound 3D texture.
    #[doc(alias = "glTexImage3D")]
    #[track_caller]
    pub fn tex_image_3d<'a>(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        format: InternalFormat,
        size: [u32; 3],
        pixels: impl Into<Option<Pixels<'a>>>,
    ) {
        let definition = Definition { target: target.into(), level, format, size, border: false };
        self.define_from_memory("tex_image_3d", definition, pixels.into());
    }

    /// The general form, for 1, 2 or 3 dimensions. With a `border`, the size and the pixels
    /// include one more texel on every side.
    #[track_caller]
    pub fn tex_image<const N: usize>(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        format: InternalFormat,
        size: [u32; N],
        border: bool,
        pixels: Option<Pixels>,
    ) {
        let definition = Definition { target: target.into(), level, format, size, border };
        self.define_from_memory("tex_image", definition, pixels);
    }

    /// [`tex_image`](Self::tex_image) as C calls it with a null pointer: there are no pixels, yet
    /// their format and type must be valid.
    #[track_caller]
    pub fn tex_image_without_data<const N: usize>(
        &mut self,
        target: impl Into<ImageTarget>,
        level: i32,
        format: InternalFormat,
        size: [u32; N],
        border: bool,
        source: (PixelFormat, PixelType),
    ) {
        let definition = Definition { target: target.into(), level, format, size, border };
        self.define_blank("tex_image", definition, Some(source));
    }

    /// Makes `image` the bound 2D texture, with mipmaps, whatever the pixel store says.
    ///
    /// Its top row lands at t = 0, as it does when C hands a decoded file to `glTexImage2D`.
    #[cfg(feature = "image")]
    #[doc(alias = "gluBuild2DMipmaps")]
    #[track_caller]
    pub fn upload_image(&mut self, image: &image::DynamicImage) {
        // Its own bytes are given, since the `image` crate's conversions abort without memory.
        let color = image.color();
        let components = match color.channel_count() {
            1 => PixelFormat::Luminance,
            2 => PixelFormat::LuminanceAlpha,
            3 => PixelFormat::Rgb,
            _ => PixelFormat::Rgba,
        };
        let ty = match color.bytes_per_pixel() / color.channel_count() {
            1 => PixelType::UnsignedByte,
            2 => PixelType::UnsignedShort,
            _ => PixelType::Float,
        };
        let format = if color.has_alpha() { InternalFormat::Rgba } else { InternalFormat::Rgb };
        let (target, size) = (ImageTarget::Texture2D, [image.width(), image.height()]);
        let definition = Definition { target, level: 0, format, size, border: false };
        let pixels = Pixels::new(components, ty, image.as_bytes());
        let image = Image::new(&crate::state::PixelStore::TIGHT, size, pixels);
        self.image_command("upload_image", image, move |gl, image| {
            gl.define(definition, Some((components, ty)), Some(image))?;
            gl.remake_mipmaps(target.texture_target())
        });
    }

    #[track_caller]
    fn define_from_memory<const N: usize>(
        &mut self,
        call: &'static str,
        definition: Definition<N>,
        pixels: Option<Pixels>,
    ) {
        let source = pixels.map(|pixels| (pixels.format, pixels.ty));
        let Some(pixels) = pixels.filter(|_| !definition.target.is_proxy()) else {
            return self.define_blank(call, definition, source);
        };
        let image = Image::new(&self.state.unpack, definition.size, pixels);
        self.image_command(call, image, move |gl, image| {
            gl.define(definition, source, Some(image))
        });
    }

    #[track_caller]
    pub(super) fn define_blank<const N: usize>(
        &mut self,
        call: &'static str,
        definition: Definition<N>,
        source: Option<Encoding>,
    ) {
        if !definition.target.is_proxy() {
            return self.command(call, move |gl| gl.define(definition, source, None));
        }
        _ = self.immediate(call, |gl| {
            let mip = gl.check_definition(definition, source)?;
            gl.proxies.retain(|proxy| proxy.place != mip.place);
            let fitting = gl.check_room(mip).ok();
            gl.proxies.extend(fitting);
            Ok(())
        });
    }

    /// A fault of the `image` is the last to be told.
    fn define<const N: usize>(
        &mut self,
        definition: Definition<N>,
        source: Option<Encoding>,
        image: Option<Checked<Image>>,
    ) -> Checked {
        let mip = self.check_room(self.check_definition(definition, source)?)?;
        let margin = mip.level.margin(mip.place.target);
        let interior = image.transpose()?.map(|image| Given(image.cropped(margin, mip.level.size)));
        self.renew(mip)?;
        self.change_image(mip.place, &mut |gl, object| {
            let mip = gl.fitted(object, mip)?;
            gl.store(object, mip, None, interior)
        })
    }

    /// A command that reads an image. A display list gets a copy, made under today's pixel store.
    #[track_caller]
    pub(in crate::context) fn image_command(
        &mut self,
        call: &'static str,
        image: Checked<Image>,
        run: impl Fn(&mut Self, Checked<Image>) -> Checked + Send + Sync + 'static,
    ) {
        if !self.is_compiling() {
            _ = self.immediate(call, |gl| run(gl, image));
            return;
        }
        let copy = match image.map(|image| image.copied()) {
            Ok(Err(no_memory)) => return self.abandon_list(no_memory),
            copy => copy.flatten(),
        };
        self.command(call, move |gl| {
            run(gl, copy.as_ref().map(|copy| copy.image()).map_err(|it| *it))
        });
    }
}
