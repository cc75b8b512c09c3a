//! Shader passes that cover a rectangle with an image, outside the caller's pipeline.

use super::scratch_objects::PassProgram;
use crate::backend::driver::exhausted;
use crate::backend::parts::{Backend, Bound};
use crate::backend::programs::link;
use crate::backend::raster::Raster;
use crate::backend::textures::SCRATCH_UNIT;
use crate::pixels::Placement;
use crate::shader::ShaderSource;
use crate::state::{Rect, Viewport};
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, Swizzle, TextureTarget};
use glam::{Mat4, Vec4};
use glow::HasContext;

/// What a pass does with the image.
#[derive(Clone, Copy)]
pub(in crate::backend) enum Pass {
    Copy,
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
    /// A shader of the rehearsals', with its place among the programs and its definition.
    Rehearsal {
        slot: usize,
        name: &'static str,
        body: &'static str,
        constant: Vec4,
    },
}

impl Pass {
    pub fn scaled(by: f32, constant: Vec4) -> Self {
        Self::Color { spread: Mat4::IDENTITY * by, constant }
    }

    pub fn swizzled(swizzle: Swizzle) -> Self {
        let [r, g, b, a] = swizzle.pick(Vec4::AXES, Vec4::ZERO, Vec4::ZERO);
        Self::Color {
            spread: Mat4::from_cols(r, g, b, a).transpose(),
            constant: swizzle.apply([0.0; 4]).into(),
        }
    }
}

/// One triangle that covers the viewport. llvmpipe reads an input faster than a uniform.
const VERTEX_SHADER: &str = "uniform vec4 a_placement;
flat out vec4 placement;
void main() {
    placement = a_placement;
    gl_Position = vec4(float(gl_VertexID & 1) * 4.0 - 1.0, float(gl_VertexID & 2) * 2.0 - 1.0, 0.0, 1.0);
}";

/// The state in which a pass fills `rect` with exactly what its shader says.
pub(in crate::backend) fn exact_raster(rect: Rect) -> Raster {
    Raster { dither: false, ..Raster::plain(Viewport { rect, ..Viewport::default() }) }
}

impl Backend {
    /// Covers the viewport of `raster` with the scratch image, laid out by `placement`.
    pub(in crate::backend) fn run_pass(
        &mut self,
        pass: Pass,
        placement: Placement,
        raster: &Raster,
    ) -> Checked {
        let image = self.scratch_image()?;
        self.run_pass_on(image, pass, placement, raster)
    }

    pub(in crate::backend) fn run_pass_on(
        &mut self,
        image: glow::Texture,
        pass: Pass,
        placement: Placement,
        raster: &Raster,
    ) -> Checked {
        let body = match pass {
            Pass::Rehearsal { body, .. } => body,
            _ => include_str!("../../../shaders/pass.glsl"),
        };
        let (slot, name, spread, constant) = match pass {
            Pass::Rehearsal { slot, name, constant, .. } => (5 + slot, name, Mat4::ZERO, constant),
            Pass::Color { spread, constant } => (0, "COLOR", spread, constant),
            Pass::Copy => (4, "COPY", Mat4::ZERO, Vec4::ZERO),
            Pass::Depth => (1, "DEPTH", Mat4::ZERO, Vec4::ZERO),
            Pass::DepthAsBytes => (2, "DEPTH_AS_BYTES", Mat4::ZERO, Vec4::ZERO),
            Pass::WhereBitIsSet(bit) => {
                (3, "WHERE_BIT_IS_SET", Mat4::ZERO, Vec4::splat(bit.into()))
            }
        };
        self.bound = Bound::default();
        self.set_raster(raster);
        self.bind_on_scratch_unit(TextureTarget::Texture2D, image);
        let (gl, scratch) = (self.driver.gl(), &mut self.scratch);
        let compiled = || compile(gl, name, body, self.capabilities.images.max_draw_buffers);
        let program = scratch.programs[slot].take().map_or_else(compiled, Ok)?;
        let PassProgram { program, uniforms } = scratch.programs[slot].insert(program);
        // SAFETY: the context is current, the objects are its own, and the draw reads no arrays.
        unsafe {
            if scratch.no_vertices.is_none() {
                scratch.no_vertices = Some(gl.create_vertex_array().map_err(exhausted)?);
            }
            gl.use_program(Some(*program));
            gl.uniform_4_f32_slice(uniforms[0].as_ref(), placement.to_shader().as_ref());
            gl.uniform_matrix_4_f32_slice(uniforms[1].as_ref(), false, spread.as_ref());
            gl.uniform_4_f32_slice(uniforms[2].as_ref(), constant.as_ref());
            gl.bind_vertex_array(scratch.no_vertices);
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
        self.tally.draw_calls += 1;
        Ok(())
    }
}

fn compile(gl: &glow::Context, pass: &str, body: &str, outputs: usize) -> Checked<PassProgram> {
    let head = match gl.version().is_embedded {
        true => "#version 300 es\nprecision highp float;\nprecision highp int;",
        false => "#version 330 core",
    };
    let write: String =
        (0..outputs).map(|output| format!("fragments[{output}] = color; ")).collect();
    let names = format!(
        "#define SOURCE unit{SCRATCH_UNIT}\n#define OUTPUTS {outputs}\n#define WRITE {write}"
    );
    let source = ShaderSource {
        vertex: format!("{head}\n{VERTEX_SHADER}"),
        fragment: format!("{head}\n#define {pass}\n{names}\n{body}"),
    };
    let refused =
        InvalidOperation.because("the driver refused a shader that moves pixels; see the log");
    let program = link(gl, &source).ok_or(refused)?;
    // SAFETY: the context is current, and the program is its own.
    let locate = |name| unsafe { gl.get_uniform_location(program, name) };
    Ok(PassProgram { program, uniforms: ["a_placement", "spread", "constant"].map(locate) })
}
