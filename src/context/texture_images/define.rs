//! Making the images of textures from the caller's memory.
//!
//! Texels live on the GPU alone. A border is accepted and reported but not stored, as on today's
//! hardware: sampling uses the border colour.

use crate::backend::TextureObject;
use crate::context::layer::Context;
use crate::pixels::ClientImage;
use crate::renderer::Access;
use crate::texture::{Level, Place, Region, Texels, s3tc};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue, OutOfMemory};
use crate::vocabulary::limits::MAX_IMAGE_PIXELS;
use crate::vocabulary::{
    BaseFormat, Checked, ImageTarget, InternalFormat, PixelFormat, PixelType, Pixels, TextureTarget,
};

/// The arguments that describe a new image, whatever its texels come from.
#[derive(Clone, Copy)]
pub(super) struct Definition<const N: usize> {
    pub target: ImageTarget,
    pub level: i32,
    pub format: InternalFormat,
    pub size: [u32; N],
    pub border: bool,
}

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

    /// Replaces part of a level of the bound 1D texture.
    #[doc(alias = "glTexSubImage1D")]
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

    /// Makes `image` the bound 2D texture, with mipmaps, whatever the pixel store says.
    ///
    /// Its top row lands at t = 0, as it does when C hands a decoded file to `glTexImage2D`.
    #[cfg(feature = "image")]
    #[doc(alias = "gluBuild2DMipmaps")]
    pub fn upload_image(&mut self, image: &image::DynamicImage) {
        let target = TextureTarget::Texture2D;
        let opaque = !image.color().has_alpha();
        let format = if opaque { InternalFormat::Rgb } else { InternalFormat::Rgba };
        let size = [image.width(), image.height()];
        let store = std::mem::take(&mut self.state.unpack);
        self.tex_image_2d(target, 0, format, size, Pixels::rgba(&image.to_rgba8()));
        self.state.unpack = store;
        self.generate_mipmap(target);
    }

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
        let (format, ty) = (pixels.format, pixels.ty);
        self.image_command(call, definition.size, pixels, move |gl, image| {
            let (place, level) = gl.check_definition(definition, Some((format, ty)))?;
            gl.check_room(place, &level)?;
            let interior = image?.cropped(level.margin(place.target), level.size);
            let (internal, region) = (level.format, Region::whole(level.size));
            let texels = Texels::unpack(&interior, &gl.state.pixel, internal);
            gl.change_image(place, |gl, data| {
                gl.define_level(data, place, level, Some(&texels))?;
                if internal.has_stencil() && format.has_stencil() {
                    data.edit().write_stencils(place, region, &interior.stencils(&gl.state.pixel));
                }
                Ok(())
            })
        });
    }

    pub(super) fn define_blank<const N: usize>(
        &mut self,
        call: &'static str,
        definition: Definition<N>,
        source: Option<(PixelFormat, PixelType)>,
    ) {
        if definition.target.is_proxy() {
            _ = self.immediate(call, |gl| {
                let (place, level) = gl.check_definition(definition, source)?;
                match gl.check_room(place, &level) {
                    Ok(()) => gl.proxies.insert(place, level),
                    Err(_) => gl.proxies.remove(&place),
                };
                Ok(())
            });
            return;
        }
        self.command(call, move |gl| {
            let (place, level) = gl.check_definition(definition, source)?;
            gl.check_room(place, &level)?;
            gl.change_image(place, |gl, data| gl.define_level(data, place, level, None))
        });
    }

    fn replace_part<const N: usize>(
        &mut self,
        call: &'static str,
        target: ImageTarget,
        level: i32,
        offset: [i32; N],
        size: [u32; N],
        pixels: Pixels,
    ) {
        let (format, ty) = (pixels.format, pixels.ty);
        self.image_command(call, size, pixels, move |gl, image| {
            let (place, level) = gl.existing_image::<N>(target, level)?;
            level.format.check_source(format, ty)?;
            let (skip, region) = level.part(offset, size)?;
            let interior = image?.cropped(skip, region.size);
            let texels = Texels::unpack(&interior, &gl.state.pixel, level.format);
            gl.change_image(place, |gl, data| {
                if level.format.has_stencil() && format.has_stencil() {
                    data.edit().write_stencils(place, region, &interior.stencils(&gl.state.pixel));
                }
                gl.write_region(data, place, region, &texels)
            })
        });
    }

    /// A command that reads an image. A display list gets a copy, made under today's pixel store.
    pub(in crate::context) fn image_command<const N: usize>(
        &mut self,
        call: &'static str,
        size: [u32; N],
        pixels: Pixels,
        run: impl Fn(&mut Self, Checked<&ClientImage>) -> Checked + Send + Sync + 'static,
    ) {
        let image = ClientImage::new(&self.state.unpack, size, pixels);
        if self.is_compiling() {
            let image = image.map(|image| image.to_owned());
            self.command(call, move |gl| run(gl, image.as_ref().map_err(|refusal| *refusal)));
        } else {
            _ = self.immediate(call, |gl| run(gl, image.as_ref().map_err(|refusal| *refusal)));
        }
    }

    /// Runs `change` on the bound texture, then remakes its mipmaps if it asks for that.
    pub(super) fn change_image(
        &mut self,
        place: Place,
        change: impl FnOnce(&mut Self, &mut TextureObject) -> Checked,
    ) -> Checked {
        let texture = self.bound_texture(place.target);
        let mut data = self.renderer.edit_texture(&texture)?;
        change(self, &mut data)?;
        let parameters = data.parameters();
        let wanted = parameters.generate_mipmap && place.level == parameters.base_level;
        if wanted && data.mipmap_base(place.target).is_some() {
            self.build_mipmaps(&mut data, place.target)?;
        }
        Ok(())
    }

    pub(super) fn define_level(
        &mut self,
        data: &mut TextureObject,
        place: Place,
        level: Level,
        texels: Option<&Texels>,
    ) -> Checked {
        self.renderer.access(Access::Unseen)?.define_image(data, place, &level, texels)?;
        data.edit().set_level(place.face, place.level, level);
        Ok(())
    }

    pub(super) fn write_region(
        &mut self,
        data: &mut TextureObject,
        place: Place,
        region: Region,
        texels: &Texels,
    ) -> Checked {
        if !region.is_empty() {
            self.renderer.access(Access::Unseen)?.write_texels(data, place, region, texels)?;
            // S3TC blocks would no longer match.
            if matches!(texels, Texels::Color(_)) {
                data.edit().kept.remove(&(place.face, place.level));
            }
        }
        Ok(())
    }

    /// The longest side that level 0 of `target` can have.
    fn longest_side(&self, target: TextureTarget) -> u32 {
        let capabilities = self.capabilities();
        match target {
            TextureTarget::Texture1D | TextureTarget::Texture2D => capabilities.max_texture_size,
            TextureTarget::Texture3D => capabilities.max_3d_texture_size,
            TextureTarget::CubeMap => capabilities.max_cube_map_size,
        }
    }

    pub(super) fn place(&self, target: ImageTarget, level: i32) -> Checked<Place> {
        let (face, target) = (target.face()?, target.texture_target());
        let last = self.longest_side(target).max(1).ilog2();
        let level = u32::try_from(level).ok().filter(|&level| level <= last);
        Ok(Place { target, face, level: level.ok_or(InvalidValue.because("no such level"))? })
    }

    /// An image of `N` dimensions that has been defined.
    pub(super) fn existing_image<const N: usize>(
        &self,
        target: ImageTarget,
        level: i32,
    ) -> Checked<(Place, Level)> {
        let suits = target.texture_target().dimensions() == N && !target.is_proxy();
        InvalidEnum.unless(suits, "the target does not suit the call")?;
        let place = self.place(target, level)?;
        let level = self.level_at(place);
        Ok((place, level.ok_or(InvalidOperation.because("the level has no image"))?))
    }

    pub(super) fn level_at(&self, place: Place) -> Option<Level> {
        self.bound_texture(place.target).lock().level(place.face, place.level).cloned()
    }

    /// Finds the faults that are errors even for a proxy.
    pub(super) fn check_definition<const N: usize>(
        &self,
        Definition { target, level, format, size, border }: Definition<N>,
        source: Option<(PixelFormat, PixelType)>,
    ) -> Checked<(Place, Level)> {
        let suits = target.texture_target().dimensions() == N;
        InvalidEnum.unless(suits, "the target does not suit the call")?;
        let place = self.place(target, level)?;
        let mut interior = [1; 3];
        for (interior, side) in interior.iter_mut().zip(size) {
            *interior = (side.checked_sub(2 * u32::from(border)))
                .ok_or(InvalidValue.because("the image is smaller than its border"))?;
        }
        let square = place.target != TextureTarget::CubeMap || interior[0] == interior[1];
        InvalidValue.unless(square || target.is_proxy(), "a cube map's faces must be square")?;
        if let Some((source, ty)) = source {
            format.check_source(source, ty)?;
        }
        InvalidOperation.unless(
            format.base() != BaseFormat::Depth || N < 3,
            "a depth texture cannot have three dimensions",
        )?;
        if format.block_size().is_some() {
            s3tc::codec(format)?;
            InvalidEnum.unless(N == 2, "S3TC images have two dimensions")?;
            InvalidOperation.unless(!border, "S3TC images have no border")?;
        }
        Ok((place, Level { format: format.as_stored(), size: interior, border }))
    }

    /// Finds what a proxy reports by forgetting its image.
    pub(super) fn check_room(&self, place: Place, level: &Level) -> Checked {
        let longest = self.longest_side(place.target) >> place.level;
        let [width, height, _] = level.size;
        InvalidValue.unless(
            level.size.iter().all(|&side| side <= longest)
                && (place.target != TextureTarget::CubeMap || width == height),
            "the image is larger than the driver allows",
        )?;
        let texels: u64 = level.size.map(u64::from).iter().product();
        OutOfMemory.unless(texels <= MAX_IMAGE_PIXELS as u64, "the image has too many texels")
    }
}
