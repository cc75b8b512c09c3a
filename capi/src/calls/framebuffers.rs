//! Framebuffer objects, renderbuffers, and the choice among colour buffers.

use crate::constants::*;
use crate::convert::choice;
use crate::pointers::{In, Out};
use crate::refusal::{Checked, Refusal, UNKNOWN_NAME, require};
use crate::session::Session;
use crate::value::{Value, count, named, number, unsigned};
use fixedgl::ErrorKind::{InvalidEnum, InvalidOperation, InvalidValue};
use fixedgl::{
    AttachedImage, Attachment, Context, DrawBuffer, FramebufferTarget, GlEnum, ImageTarget,
    InternalFormat, LevelInfo, TextureTarget, limits,
};

/// The registry leaves this one out of `GL_ARB_framebuffer_object`.
const GL_INDEX: u32 = 0x8222;

/// Where red, green, blue, alpha, depth and stencil are in `LevelInfo::component_bits`.
const SIZED_COMPONENTS: [usize; 6] = [0, 1, 2, 3, 6, 7];

pub(super) fn get(gl: &Context, name: u32) -> Option<Value> {
    let (bound, support) = (&gl.state().framebuffers, &gl.capabilities().images);
    let info = || gl.framebuffer_info();
    Some(match name {
        GL_RED_BITS..=GL_ALPHA_BITS => number(info().color_bits[(name - GL_RED_BITS) as usize]),
        GL_DEPTH_BITS => number(info().depth_bits),
        GL_STENCIL_BITS => number(info().stencil_bits),
        GL_SAMPLES => number(info().samples),
        GL_SAMPLE_BUFFERS => number(info().samples > 0),
        GL_DOUBLEBUFFER => number(info().double_buffered),
        GL_ACCUM_RED_BITS..=GL_ACCUM_ALPHA_BITS => {
            number(if bound.draw == 0 { limits::ACCUM_BITS } else { 0 })
        }
        GL_RGBA_MODE => number(true),
        GL_INDEX_MODE | GL_INDEX_BITS | GL_AUX_BUFFERS | GL_STEREO => number(0),
        GL_DRAW_FRAMEBUFFER_BINDING => unsigned(bound.draw),
        GL_READ_FRAMEBUFFER_BINDING => unsigned(bound.read),
        GL_RENDERBUFFER_BINDING => unsigned(bound.renderbuffer),
        GL_DRAW_BUFFER0..=GL_DRAW_BUFFER15 => {
            named(*bound.draw_buffers.get((name - GL_DRAW_BUFFER0) as usize)?)
        }
        GL_MAX_DRAW_BUFFERS | GL_MAX_COLOR_ATTACHMENTS => count(support.max_draw_buffers),
        GL_MAX_RENDERBUFFER_SIZE => number(support.max_renderbuffer_size),
        GL_MAX_SAMPLES => number(support.max_samples),
        GL_MAX_RECTANGLE_TEXTURE_SIZE_ARB => number(gl.capabilities().max_texture_size),
        GL_TEXTURE_BINDING_RECTANGLE_ARB => {
            unsigned(gl.state().unit().binding(TextureTarget::Rectangle))
        }
        _ => return None,
    })
}

/// GL names 32 colour attachments and 4 auxiliary buffers, and to lack one is no unknown name.
fn buffer_named<E: GlEnum>(name: u32) -> Checked<E> {
    let is_gls = matches!(name, GL_AUX0..=GL_AUX3 | GL_COLOR_ATTACHMENT0..GL_DEPTH_ATTACHMENT);
    choice(name).map_err(|unknown| {
        if is_gls { Refusal::Because(InvalidOperation, "no such buffer") } else { unknown }
    })
}

fn renderbuffer_target(target: u32) -> Checked {
    if target == GL_RENDERBUFFER { Ok(()) } else { Err(Refusal::Constant(target)) }
}

pub(super) fn component_type(format: InternalFormat) -> u32 {
    let is_float_depth =
        matches!(format, InternalFormat::DepthComponent32F | InternalFormat::Depth32FStencil8);
    if format.is_float() || is_float_depth { GL_FLOAT } else { GL_UNSIGNED_NORMALIZED }
}

macro_rules! flat_attachments {
    ($($method:ident: $axes:literal),*) => {$(
        pub fn $method(
            &mut self, to: FramebufferTarget, attachment: u32, kind: u32, name: u32, level: i32,
        ) -> Checked {
            self.attach_texture(to, attachment, (kind, $axes), name, level, 0)
        }
    )*};
}

impl Session {
    pub fn draw_buffer(&mut self, name: u32) -> Checked {
        buffer_named(name).map(|buffer| self.gl.draw_buffer(buffer))
    }

    pub fn read_buffer(&mut self, name: u32) -> Checked {
        buffer_named(name).map(|buffer| self.gl.read_buffer(buffer))
    }

    pub fn draw_buffers(&mut self, count: usize, names: In<u32>) -> Checked {
        require(count <= limits::DRAW_BUFFERS, InvalidValue, "there are fewer draw buffers")?;
        let buffers: Vec<DrawBuffer> =
            names.iter(count)?.map(buffer_named).collect::<Checked<_>>()?;
        self.gl.draw_buffers(&buffers);
        Ok(())
    }

    pub fn bind_renderbuffer(&mut self, target: u32, name: u32) -> Checked {
        renderbuffer_target(target).map(|()| self.gl.bind_renderbuffer(name))
    }

    pub fn renderbuffer_storage(
        &mut self,
        target: u32,
        format: InternalFormat,
        size: [u32; 2],
    ) -> Checked {
        self.renderbuffer_storage_multisample(target, 0, format, size)
    }

    pub fn renderbuffer_storage_multisample(
        &mut self,
        target: u32,
        samples: u32,
        format: InternalFormat,
        size: [u32; 2],
    ) -> Checked {
        renderbuffer_target(target).map(|()| self.gl.renderbuffer_storage(format, size, samples))
    }

    pub fn get_renderbuffer_parameteriv(
        &mut self,
        target: u32,
        name: u32,
        out: Out<i32>,
    ) -> Checked {
        renderbuffer_target(target)?;
        let image = self.gl.renderbuffer_info()?;
        let of_image = |part: &dyn Fn(LevelInfo) -> u32| number(image.map_or(0, part));
        let value = match name {
            GL_RENDERBUFFER_WIDTH => of_image(&|image| image.size[0]),
            GL_RENDERBUFFER_HEIGHT => of_image(&|image| image.size[1]),
            GL_RENDERBUFFER_SAMPLES => of_image(&|image| image.samples),
            GL_RENDERBUFFER_INTERNAL_FORMAT => {
                named(image.map_or(InternalFormat::Rgba, |image| image.format))
            }
            GL_RENDERBUFFER_RED_SIZE..=GL_RENDERBUFFER_STENCIL_SIZE => of_image(&|image| {
                image.component_bits()[SIZED_COMPONENTS[(name - GL_RENDERBUFFER_RED_SIZE) as usize]]
            }),
            _ => return Err(UNKNOWN_NAME),
        };
        value.write(out)
    }

    pub fn check_framebuffer_status(&self, target: FramebufferTarget) -> u32 {
        self.framebuffer_status(target).to_gl()
    }

    pub fn framebuffer_renderbuffer(
        &mut self,
        target: FramebufferTarget,
        attachment: u32,
        kind: u32,
        name: u32,
    ) -> Checked {
        renderbuffer_target(kind)?;
        let image = (name != 0).then_some(AttachedImage::Renderbuffer(name));
        buffer_named(attachment).map(|attachment| self.gl.attach(target, attachment, image))
    }

    flat_attachments!(framebuffer_texture_1d: 1, framebuffer_texture_2d: 2);

    pub fn framebuffer_texture_3d(
        &mut self,
        target: FramebufferTarget,
        attachment: u32,
        kind: u32,
        name: u32,
        level: i32,
        layer: i32,
    ) -> Checked {
        self.attach_texture(target, attachment, (kind, 3), name, level, layer)
    }

    pub fn framebuffer_texture_layer(
        &mut self,
        target: FramebufferTarget,
        attachment: u32,
        name: u32,
        level: i32,
        layer: i32,
    ) -> Checked {
        self.attach_texture(target, attachment, (GL_TEXTURE_3D, 3), name, level, layer)
    }

    /// With texture 0, the arguments that describe an image are ignored.
    fn attach_texture(
        &mut self,
        target: FramebufferTarget,
        attachment: u32,
        (kind, axes): (u32, usize),
        name: u32,
        level: i32,
        layer: i32,
    ) -> Checked {
        let image = || {
            let kind: ImageTarget = choice(kind)?;
            let suits = kind.texture_target().dimensions() == axes && kind != ImageTarget::CubeMap;
            require(suits, InvalidOperation, "the texture's target does not suit the call")?;
            Ok(AttachedImage::Texture { name, target: kind, level, layer: layer as u32 })
        };
        let image: Checked<_> = (name != 0).then(image).transpose();
        self.gl.attach(target, buffer_named(attachment)?, image?);
        Ok(())
    }

    pub fn get_framebuffer_attachment_parameteriv(
        &mut self,
        target: FramebufferTarget,
        attachment: u32,
        name: u32,
        out: Out<i32>,
    ) -> Checked {
        let bound = self.state().framebuffers;
        if [bound.draw, bound.read][usize::from(target == FramebufferTarget::Read)] == 0 {
            return self.window_parameter(attachment, name)?.write(out);
        }
        let attachment = buffer_named(attachment)?;
        let Some(held) = self.gl.attachment(target, attachment)? else {
            return of_nothing(name)?.write(out);
        };
        let (kind, object, texture) = match held.image {
            AttachedImage::Renderbuffer(name) => (GL_RENDERBUFFER, name, None),
            AttachedImage::Texture { name, target, level, layer } => {
                (GL_TEXTURE, name, Some((target, level, layer)))
            }
        };
        let value = match (name, texture) {
            (GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, _) => number(kind),
            (GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, _) => unsigned(object),
            (GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, Some((_, level, _))) => number(level),
            (GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER, Some((.., layer))) => number(layer),
            (GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE, Some((face, ..))) => {
                number(if ImageTarget::CUBE_FACES.contains(&face) { face.to_gl() } else { 0 })
            }
            (GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, _) => {
                let is_one = attachment != Attachment::DepthStencil;
                require(is_one, InvalidOperation, "depth and stencil have different types")?;
                let of_image = held.level.map_or(GL_NONE, |level| component_type(level.format));
                number(if attachment == Attachment::Stencil { GL_INDEX } else { of_image })
            }
            _ => {
                let is_srgb = held.level.is_some_and(|level| level.format.is_srgb());
                let bits = held.level.map_or([0; 8], |level| level.component_bits());
                of_format(name, SIZED_COMPONENTS.map(|at| bits[at]), is_srgb)?
            }
        };
        value.write(out)
    }

    /// Framebuffer 0 is described as a window, whatever the host has bound.
    fn window_parameter(&self, attachment: u32, name: u32) -> Checked<Value> {
        let info = self.host_framebuffer_info();
        let ([r, g, b, a], depth, stencil) = (info.color_bits, info.depth_bits, info.stencil_bits);
        let bits = match attachment {
            GL_FRONT_LEFT => [r, g, b, a, 0, 0],
            GL_BACK_LEFT if info.double_buffered => [r, g, b, a, 0, 0],
            GL_DEPTH => [0, 0, 0, 0, depth, 0],
            GL_STENCIL => [0, 0, 0, 0, 0, stencil],
            GL_BACK_LEFT | GL_FRONT_RIGHT | GL_BACK_RIGHT | GL_AUX0..=GL_AUX3 => [0; 6],
            _ => return Err(Refusal::Because(InvalidEnum, "a window has no such buffer")),
        };
        match name {
            _ if bits == [0; 6] => of_nothing(name),
            GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE => Ok(number(GL_FRAMEBUFFER_DEFAULT)),
            GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE if attachment == GL_STENCIL => {
                Ok(number(GL_INDEX))
            }
            GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE => Ok(number(GL_UNSIGNED_NORMALIZED)),
            _ => of_format(name, bits, false),
        }
    }

    pub fn generate_mipmap(&mut self, target: TextureTarget) {
        self.gl.generate_mipmap_now(target);
    }
}

fn of_nothing(name: u32) -> Checked<Value> {
    let known = matches!(
        name,
        GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE | GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME
    );
    require(known, InvalidOperation, "nothing is attached").map(|()| number(GL_NONE))
}

fn of_format(name: u32, bits: [u32; 6], is_srgb: bool) -> Checked<Value> {
    match name {
        GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING => {
            Ok(number(if is_srgb { GL_SRGB } else { GL_LINEAR }))
        }
        GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE..=GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE => {
            Ok(number(bits[(name - GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE) as usize]))
        }
        _ => Err(UNKNOWN_NAME),
    }
}
