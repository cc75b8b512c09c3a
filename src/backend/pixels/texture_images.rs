//! The texels of the driver's textures. Colours are RGBA8 and depths have 24 bits.

use super::buffer::Buffer;
use super::readback::Source;
use super::scratch::{Pass, Surface, exact_raster};
use crate::backend::parts::Backend;
use crate::backend::raster::Raster;
use crate::backend::texture_object::TextureObject;
use crate::backend::textures::gl_target;
use crate::pixels::Placement;
use crate::state::{Compare, Rect};
use crate::texture::{Level, Place, Region, Texels};
use crate::vocabulary::ErrorKind::{InvalidOperation, OutOfMemory};
use crate::vocabulary::{BaseFormat, Checked, FramebufferInfo, TextureTarget};
use glam::{Mat4, Vec4};
use glow::{HasContext, PixelPackData, PixelUnpackData};
use std::ops::RangeInclusive;

/// Below this many texels, asking whether an image fitted costs more than making it.
const WORTH_CHECKING: usize = 1 << 22;

/// The 24 bits that stand for a depth of 1.
const DEPTH_ONE: f64 = 0xFF_FFFF as f64;

impl Place {
    pub(super) fn gl_target(self) -> u32 {
        match self.target {
            TextureTarget::CubeMap => glow::TEXTURE_CUBE_MAP_POSITIVE_X + self.face as u32,
            target => gl_target(target),
        }
    }
}

/// The storage format, pixel format and type of a texture.
fn storage(depth: bool) -> [u32; 3] {
    match depth {
        true => [glow::DEPTH_COMPONENT24, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT],
        false => [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE],
    }
}

impl Texels<'_> {
    /// Four bytes for each of `count` texels, as [`storage`] describes them. Depths are converted
    /// in `words`, which has the alignment that WebGL needs.
    fn bytes<'a>(&'a self, count: usize, words: &'a mut Vec<u32>) -> Checked<&'a [u8]> {
        let bytes = match self {
            Self::Color(colors) => colors.as_flattened(),
            Self::Depth(depths) => {
                // Rounded to 24 bits here, since drivers just drop the low byte.
                let fixed =
                    depths.iter().map(|&depth| (f64::from(depth) * DEPTH_ONE).round() as u32);
                words.extend(fixed.map(|bits| bits << 8 | bits >> 16));
                bytemuck::cast_slice(words)
            }
        };
        InvalidOperation.unless(bytes.len() == 4 * count, "the texels do not fill the region")?;
        Ok(bytes)
    }
}

impl Backend {
    pub fn define_image(
        &mut self,
        data: &mut TextureObject,
        place: Place,
        level: &Level,
        texels: Option<&Texels>,
    ) -> Checked {
        self.bind_for_editing(place.target, data)?;
        self.define_bound(place, level.size, level.format.base() == BaseFormat::Depth, texels)
    }

    /// Replaces an image of whichever texture is bound on the active unit.
    pub(super) fn define_bound(
        &mut self,
        place: Place,
        size: [u32; 3],
        depth: bool,
        texels: Option<&Texels>,
    ) -> Checked {
        let count = Region::whole(size).texel_count();
        let mut words = Vec::new();
        let bytes = texels.map(|texels| texels.bytes(count, &mut words)).transpose()?;
        self.tally.bytes_uploaded += bytes.map_or(0, <[u8]>::len);
        let ([internal, format, ty], [width, height, slices]) =
            (storage(depth), size.map(|side| side as i32));
        let (target, level, internal) = (place.gl_target(), place.level as i32, internal as i32);
        let pixels = PixelUnpackData::Slice(bytes);
        // SAFETY: the context is current, and `pixels` holds the whole image or nothing.
        let define = |gl: &glow::Context| unsafe {
            if place.target == TextureTarget::Texture3D {
                gl.tex_image_3d(
                    target, level, internal, width, height, slices, 0, format, ty, pixels,
                );
            } else {
                gl.tex_image_2d(target, level, internal, width, height, 0, format, ty, pixels);
            }
        };
        if count < WORTH_CHECKING {
            define(self.driver.gl());
            return Ok(());
        }
        OutOfMemory.unless(self.succeeds(define), "the driver has no room for the image")
    }

    pub fn write_texels(
        &mut self,
        data: &mut TextureObject,
        place: Place,
        region: Region,
        texels: &Texels,
    ) -> Checked {
        let mut words = Vec::new();
        let bytes = texels.bytes(region.texel_count(), &mut words)?;
        self.tally.bytes_uploaded += bytes.len();
        let [_, format, ty] = storage(matches!(texels, Texels::Depth(_)));
        let [[x, y, z], [width, height, slices]] =
            [region.origin, region.size].map(|it| it.map(|n| n as i32));
        let (target, level) = (place.gl_target(), place.level as i32);
        let (gl, pixels) =
            (self.bind_for_editing(place.target, data)?, PixelUnpackData::Slice(Some(bytes)));
        // SAFETY: the context is current, and `pixels` holds the whole region.
        unsafe {
            if place.target == TextureTarget::Texture3D {
                gl.tex_sub_image_3d(
                    target, level, x, y, z, width, height, slices, format, ty, pixels,
                );
            } else {
                gl.tex_sub_image_2d(target, level, x, y, width, height, format, ty, pixels);
            }
        }
        Ok(())
    }

    /// Makes the rest of `levels` from the first.
    pub fn generate_mipmap(
        &mut self,
        data: &mut TextureObject,
        target: TextureTarget,
        levels: RangeInclusive<u32>,
    ) -> Checked {
        self.expose_levels(data, target, levels)?;
        // SAFETY: the context is current.
        unsafe { self.driver.gl().generate_mipmap(gl_target(target)) };
        Ok(())
    }

    /// Reads an image that is not empty.
    pub fn read_texels(
        &mut self,
        data: &mut TextureObject,
        place: Place,
        level: &Level,
    ) -> Checked<Texels<'static>> {
        let depth = level.format.base() == BaseFormat::Depth;
        let texture = self.expose_levels(data, place.target, place.level..=place.level)?;
        let [width, height, slices] = level.size;
        let rect = Rect { x: 0, y: 0, width: width as i32, height: height as i32 };
        if !self.is_embedded() && self.bound_size(place) == level.size {
            let [_, format, ty] = storage(depth);
            let mut texels = vec![0_u32; Region::whole(level.size).texel_count()];
            let room = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut texels)));
            // SAFETY: the context is current and is desktop GL, and the image has the size of `level`.
            unsafe {
                self.driver.gl().get_tex_image(
                    place.gl_target(),
                    place.level as i32,
                    format,
                    ty,
                    room,
                )
            };
            let texels = texels.into_iter();
            return Ok(match depth {
                true => Texels::Depth(
                    texels.map(|bits| (bits >> 8) as f32 / DEPTH_ONE as f32).collect(),
                ),
                false => Texels::Color(texels.map(u32::to_ne_bytes).collect()),
            });
        }
        if depth {
            return self.aside(|backend| {
                let framebuffer = backend
                    .draw_to(&[(glow::DEPTH_ATTACHMENT, Surface::Image(texture, place, 0))])?;
                backend.read_from(framebuffer);
                let info = FramebufferInfo { depth_bits: 24, ..Default::default() };
                backend.read_depths_of(Source { info, window: false }, rect).map(Texels::Depth)
            });
        }
        let mut colors = Vec::new();
        for slice in 0..slices {
            colors.append(&mut self.aside(|backend| {
                let surface = Surface::Image(texture, place, slice);
                let framebuffer = backend.draw_to(&[(glow::COLOR_ATTACHMENT0, surface)])?;
                backend.read_from(framebuffer);
                Ok(backend.read_directly(rect, glow::RGBA, glow::UNSIGNED_BYTE))
            })?);
        }
        Ok(Texels::Color(colors.into()))
    }

    /// The size that desktop GL gives an image of the bound texture. It can differ from the layer's
    /// record for an imported texture, or after the driver ran out of memory.
    fn bound_size(&self, place: Place) -> [u32; 3] {
        let (gl, target, level) = (self.driver.gl(), place.gl_target(), place.level as i32);
        // SAFETY: the context is current, and is desktop GL.
        let side = |axis| unsafe { gl.get_tex_level_parameter_i32(target, level, axis) } as u32;
        [glow::TEXTURE_WIDTH, glow::TEXTURE_HEIGHT, glow::TEXTURE_DEPTH].map(side)
    }

    /// Copies `rect` of the framebuffer to `origin` in an image, all on the GPU.
    ///
    /// It fails where the driver will not draw to the image or copy from the buffer.
    pub fn copy_to_texture(
        &mut self,
        data: &mut TextureObject,
        place: Place,
        origin: [u32; 3],
        rect: Rect,
        base: BaseFormat,
    ) -> Checked {
        let Some(part) = self.reachable(rect) else { return Ok(()) };
        let [x, y] = [origin[0] as i32 + (part.x - rect.x), origin[1] as i32 + (part.y - rect.y)];
        let depth = base == BaseFormat::Depth;
        self.aside(|backend| {
            let source = backend.source();
            if !backend.is_embedded()
                && (depth || [BaseFormat::Rgb, BaseFormat::Rgba].contains(&base))
            {
                // A swizzle hides the alpha that comes along, which saves a pass in every frame.
                if base == BaseFormat::Rgb && source.info.color_bits[3] > 0 && !data.stray_alpha {
                    (data.stray_alpha, data.sampling) = (true, None);
                }
                let from = backend.resolve(
                    source,
                    if depth { Buffer::Depth } else { Buffer::Color },
                    part,
                )?;
                return backend.copy_directly(data, place, [x, y, origin[2] as i32], from);
            }
            let (from, point, pass) = match depth {
                true => (backend.capture_depth(source, part)?, glow::DEPTH_ATTACHMENT, Pass::Depth),
                false => {
                    (backend.capture_color(source, part)?, glow::COLOR_ATTACHMENT0, expansion(base))
                }
            };
            let texture = backend.expose_levels(data, place.target, place.level..=place.level)?;
            backend.draw_to(&[(point, Surface::Image(texture, place, origin[2]))])?;
            let raster =
                Raster { depth: Some(Compare::Always), ..exact_raster(Rect { x, y, ..part }) };
            backend.run_pass(pass, Placement::at([x - from.x, y - from.y]), &raster)
        })
    }

    fn copy_directly(
        &self,
        data: &mut TextureObject,
        place: Place,
        [x, y, z]: [i32; 3],
        from: Rect,
    ) -> Checked {
        let gl = self.bind_for_editing(place.target, data)?;
        let (target, level, Rect { width, height, .. }) =
            (place.gl_target(), place.level as i32, from);
        // SAFETY: the context is current.
        unsafe {
            if place.target == TextureTarget::Texture3D {
                gl.copy_tex_sub_image_3d(target, level, x, y, z, from.x, from.y, width, height);
            } else {
                gl.copy_tex_sub_image_2d(target, level, x, y, from.x, from.y, width, height);
            }
        }
        Ok(())
    }

    /// Makes `rect` of the colour buffer the scratch image, and tells where it landed.
    pub(super) fn capture_color(&mut self, source: Source, rect: Rect) -> Checked<Rect> {
        // GLES copies only between formats that agree.
        let format = if self.is_embedded() { self.color_storage(source) } else { glow::RGBA8 };
        InvalidOperation
            .unless(format != glow::SRGB8_ALPHA8, "sampling would decode the colours")?;
        let Rect { x, y, width, height } = self.resolve(source, Buffer::Color, rect)?;
        self.scratch_objects()?;
        // SAFETY: the context is current.
        unsafe {
            self.driver.gl().copy_tex_image_2d(glow::TEXTURE_2D, 0, format, x, y, width, height, 0)
        };
        Ok(Rect { x: 0, y: 0, width, height })
    }

    /// Binds a texture with just `levels` in use, which drivers want of one that is incomplete
    /// before they make its mipmaps or attach it.
    fn expose_levels(
        &self,
        data: &mut TextureObject,
        target: TextureTarget,
        levels: RangeInclusive<u32>,
    ) -> Checked<glow::Texture> {
        let gl = self.bind_for_editing(target, data)?;
        let handle =
            data.handle.as_ref().ok_or(OutOfMemory.because("the texture has no storage"))?;
        let (texture, imported) = (handle.raw(), handle.is_imported());
        // Changing the range can make a driver move the texels, so a copy in each frame must not.
        let exposed = data.applied.is_some_and(|applied| {
            let single = levels.start() == levels.end();
            applied.base_level == *levels.start()
                && (single || applied.max_level == data.parameters().max_level)
        });
        if !imported && !exposed {
            // SAFETY: the context is current.
            unsafe {
                gl.tex_parameter_i32(
                    gl_target(target),
                    glow::TEXTURE_BASE_LEVEL,
                    *levels.start() as i32,
                );
                gl.tex_parameter_i32(
                    gl_target(target),
                    glow::TEXTURE_MAX_LEVEL,
                    *levels.end() as i32,
                );
            }
            (data.applied, data.sampling) = (None, None);
        }
        Ok(texture)
    }
}

/// [`BaseFormat::expand`] as a pass.
fn expansion(base: BaseFormat) -> Pass {
    let response = |rgba| Vec4::from(base.expand(rgba).map(f32::from));
    let constant = response([0; 4]);
    let [r, g, b, a] = [[255, 0, 0, 0], [0, 255, 0, 0], [0, 0, 255, 0], [0, 0, 0, 255]]
        .map(|channel| (response(channel) - constant) / 255.0);
    Pass::Color { spread: Mat4::from_cols(r, g, b, a), constant: constant / 255.0 }
}
