//! Surfaces and shader passes for work that the caller's framebuffer must not see.

use super::scratch_objects::Objects;
use crate::backend::driver::exhausted;
use crate::backend::parts::{Backend, Bound};
use crate::backend::programs::link;
use crate::backend::raster::Raster;
use crate::backend::textures::SCRATCH_UNIT;
use crate::pixels::Placement;
use crate::shader::ShaderSource;
use crate::state::{Rect, Viewport};
use crate::texture::Place;
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, TextureTarget};
use glam::{Mat4, Vec4};
use glow::HasContext;

/// What a pass does with the image.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// Draws `spread * texel + constant`.
    Color {
        spread: Mat4,
        constant: Vec4,
    },
    Depth,
    /// Draws the four bytes of each depth as a colour, the lowest in red.
    DepthAsBytes,
    /// Draws only where the image's red byte has this bit.
    WhereBitIsSet(u8),
}

/// Something that a scratch framebuffer can hold.
#[derive(Clone, Copy)]
pub(super) enum Surface {
    Renderbuffer(glow::Renderbuffer),
    /// With the slice, if it is a 3D texture.
    Image(glow::Texture, Place, u32),
}

impl Surface {
    pub fn plain(texture: glow::Texture) -> Self {
        Self::Image(texture, Place { target: TextureTarget::Texture2D, face: 0, level: 0 }, 0)
    }
}

/// One triangle that covers the viewport.
const VERTEX_SHADER: &str = "void main() {
    gl_Position = vec4(float(gl_VertexID & 1) * 4.0 - 1.0, float(gl_VertexID & 2) * 2.0 - 1.0, 0.0, 1.0);
}";

/// The state in which a pass fills `rect` with exactly what its shader says.
pub(super) fn exact_raster(rect: Rect) -> Raster {
    Raster { dither: false, ..Raster::plain(Viewport { rect, ..Viewport::default() }) }
}

impl Backend {
    /// The scratch objects, with the image bound on the scratch unit.
    pub(super) fn scratch_objects(&mut self) -> Checked<Objects> {
        let gl = self.driver.gl();
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + SCRATCH_UNIT);
            if let Some(objects) = self.scratch.objects {
                gl.bind_texture(glow::TEXTURE_2D, Some(objects.image));
                return Ok(objects);
            }
            let objects = Objects {
                image: gl.create_texture().map_err(exhausted)?,
                copy: gl.create_renderbuffer().map_err(exhausted)?,
                canvas: gl.create_renderbuffer().map_err(exhausted)?,
                no_vertices: gl.create_vertex_array().map_err(exhausted)?,
            };
            gl.bind_texture(glow::TEXTURE_2D, Some(objects.image));
            for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, filter, glow::NEAREST as i32);
            }
            Ok(*self.scratch.objects.insert(objects))
        }
    }

    /// Runs `work`, which may bind other framebuffers, and then binds the caller's again.
    pub(super) fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let (draw, read) = (glow::DRAW_FRAMEBUFFER_BINDING, glow::READ_FRAMEBUFFER_BINDING);
        let [draw, read] = [draw, read].map(|binding| self.bound_framebuffer(binding));
        let outcome = work(self);
        let gl = self.driver.gl();
        // SAFETY: the context is current, and the framebuffers are its own.
        unsafe {
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, draw);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, read);
            self.scratch.framebuffers.drain(..).for_each(|it| gl.delete_framebuffer(it));
        }
        outcome
    }

    /// Binds a new framebuffer of `surfaces`, each at its attachment point, for drawing.
    pub(super) fn draw_to(&mut self, surfaces: &[(u32, Surface)]) -> Checked<glow::Framebuffer> {
        let (gl, target) = (self.driver.gl(), glow::FRAMEBUFFER);
        // SAFETY: the context is current, and the objects are its own or shared with it.
        unsafe {
            let read = self.bound_framebuffer(glow::READ_FRAMEBUFFER_BINDING);
            let framebuffer = gl.create_framebuffer().map_err(exhausted)?;
            self.scratch.framebuffers.push(framebuffer);
            gl.bind_framebuffer(target, Some(framebuffer));
            for &(point, surface) in surfaces {
                match surface {
                    Surface::Renderbuffer(buffer) => {
                        gl.framebuffer_renderbuffer(
                            target,
                            point,
                            glow::RENDERBUFFER,
                            Some(buffer),
                        );
                    }
                    Surface::Image(texture, place, slice)
                        if place.target == TextureTarget::Texture3D =>
                    {
                        let (level, slice) = (place.level as i32, slice as i32);
                        gl.framebuffer_texture_layer(target, point, Some(texture), level, slice);
                    }
                    Surface::Image(texture, place, _) => {
                        let (face, level) = (place.gl_target(), place.level as i32);
                        gl.framebuffer_texture_2d(target, point, face, Some(texture), level);
                    }
                }
            }
            // Before GL 4.1, naming a colour buffer that is not there makes it incomplete.
            if surfaces.iter().all(|&(point, _)| point != glow::COLOR_ATTACHMENT0) {
                gl.draw_buffers(&[glow::NONE]);
                gl.read_buffer(glow::NONE);
            }
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, read);
            let complete = gl.check_framebuffer_status(target) == glow::FRAMEBUFFER_COMPLETE;
            InvalidOperation.unless(complete, "the driver cannot draw to or read such an image")?;
            Ok(framebuffer)
        }
    }

    pub(super) fn read_from(&self, framebuffer: glow::Framebuffer) {
        // SAFETY: the context is current, and the framebuffer is its own.
        unsafe { self.driver.gl().bind_framebuffer(glow::READ_FRAMEBUFFER, Some(framebuffer)) }
    }

    /// Gives `buffer` a `format` and room up to the far corner of `rect`.
    pub(super) fn allocate(&self, buffer: glow::Renderbuffer, format: u32, rect: Rect) -> Surface {
        let gl = self.driver.gl();
        // SAFETY: the context is current, and the renderbuffer is its own.
        unsafe {
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
            gl.renderbuffer_storage(
                glow::RENDERBUFFER,
                format,
                rect.x + rect.width,
                rect.y + rect.height,
            );
        }
        Surface::Renderbuffer(buffer)
    }

    /// Covers the viewport of `raster` with the scratch image, laid out by `placement`.
    pub(super) fn run_pass(
        &mut self,
        pass: Pass,
        placement: Placement,
        raster: &Raster,
    ) -> Checked {
        let (slot, name, spread, constant) = match pass {
            Pass::Color { spread, constant } => (0, "COLOR", spread, constant),
            Pass::Depth => (1, "DEPTH", Mat4::ZERO, Vec4::ZERO),
            Pass::DepthAsBytes => (2, "DEPTH_AS_BYTES", Mat4::ZERO, Vec4::ZERO),
            Pass::WhereBitIsSet(bit) => {
                (3, "WHERE_BIT_IS_SET", Mat4::ZERO, Vec4::splat(bit.into()))
            }
        };
        let program = match self.scratch.programs[slot] {
            Some(program) => program,
            None => *self.scratch.programs[slot].insert(compile(self.driver.gl(), name)?),
        };
        let objects = self.scratch_objects()?;
        self.set_raster(raster);
        self.bound = Bound::default();
        let gl = self.driver.gl();
        // SAFETY: the context is current, the objects are its own, and the draw reads no arrays.
        unsafe {
            let uniform = |name| gl.get_uniform_location(program, name);
            gl.use_program(Some(program));
            gl.uniform_4_f32_slice(uniform("placement").as_ref(), placement.to_shader().as_ref());
            gl.uniform_matrix_4_f32_slice(uniform("spread").as_ref(), false, spread.as_ref());
            gl.uniform_4_f32_slice(uniform("constant").as_ref(), constant.as_ref());
            gl.bind_vertex_array(Some(objects.no_vertices));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
        self.tally.draw_calls += 1;
        Ok(())
    }
}

fn compile(gl: &glow::Context, pass: &str) -> Checked<glow::Program> {
    let head = match gl.version().is_embedded {
        true => "#version 300 es\nprecision highp float;\nprecision highp int;",
        false => "#version 330 core",
    };
    let body = include_str!("../../../shaders/pass.glsl");
    let source = ShaderSource {
        vertex: format!("{head}\n{VERTEX_SHADER}"),
        fragment: format!("{head}\n#define {pass}\n#define SOURCE unit{SCRATCH_UNIT}\n{body}"),
    };
    link(gl, &source).ok_or(
        InvalidOperation.because("the driver refused a shader that moves pixels; see the log"),
    )
}
