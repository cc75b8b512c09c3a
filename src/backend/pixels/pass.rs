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
pub(in crate::backend) struct Pass {
    /// A fragment shader, and the definition that chooses among its passes.
    pub body: &'static str,
    pub name: &'static str,
    pub spread: Mat4,
    pub constant: Vec4,
}

impl Pass {
    pub const COPY: Self = Self {
        body: include_str!("../../../shaders/pass.glsl"),
        name: "COPY",
        spread: Mat4::ZERO,
        constant: Vec4::ZERO,
    };
    pub const DEPTH: Self = Self { name: "DEPTH", ..Self::COPY };
    /// Draws the four bytes of each depth as a colour, the lowest in red.
    pub const DEPTH_AS_BYTES: Self = Self { name: "DEPTH_AS_BYTES", ..Self::COPY };

    /// Draws only where the image's red byte has this bit.
    pub fn where_set(bit: u8) -> Self {
        Self { name: "WHERE_BIT_IS_SET", constant: Vec4::splat(bit.into()), ..Self::COPY }
    }

    pub fn scaled(by: f32, constant: Vec4) -> Self {
        Self { name: "COLOR", spread: Mat4::IDENTITY * by, constant, ..Self::COPY }
    }

    pub fn swizzled(swizzle: Swizzle) -> Self {
        let [r, g, b, a] = swizzle.pick(Vec4::AXES, Vec4::ZERO, Vec4::ZERO);
        let spread = Mat4::from_cols(r, g, b, a).transpose();
        Self { spread, ..Self::scaled(0.0, swizzle.apply([0.0; 4]).into()) }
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
        let Pass { body, name, spread, constant } = pass;
        self.bound = Bound::default();
        self.set_raster(raster);
        self.bind_on_scratch_unit(TextureTarget::Texture2D, image);
        let (gl, scratch) = (self.driver.gl(), &mut self.scratch);
        let at = scratch.programs.iter().take_while(|known| known.name != name).count();
        if at == scratch.programs.len() {
            scratch.programs.push(compile(
                gl,
                name,
                body,
                self.capabilities.images.max_draw_buffers,
            )?);
        }
        let PassProgram { program, uniforms, .. } = &scratch.programs[at];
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

fn compile(
    gl: &glow::Context,
    name: &'static str,
    body: &str,
    outputs: usize,
) -> Checked<PassProgram> {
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
        fragment: format!("{head}\n#define {name}\n{names}\n{body}"),
    };
    let refused =
        InvalidOperation.because("the driver refused a shader that moves pixels; see the log");
    let program = link(gl, &source).ok_or(refused)?;
    // SAFETY: the context is current, and the program is its own.
    let locate = |uniform| unsafe { gl.get_uniform_location(program, uniform) };
    Ok(PassProgram { name, program, uniforms: ["a_placement", "spread", "constant"].map(locate) })
}
