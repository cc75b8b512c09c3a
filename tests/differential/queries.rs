//! The layer's typed state beside the `glGet` that stands for each part of it.

use super::draw::UNITS;
use crate::common::{Reference, c};
use fixedgl::glam::{Mat4, Vec3, Vec4};
use fixedgl::*;

#[derive(Clone, Copy, Debug)]
pub enum Query {
    /// No question: the unit that those after it are about.
    Unit(usize),
    Get(u32),
    IsEnabled(Capability),
    Light(usize, u32),
    Material(u32, u32),
    ClipPlane(usize),
    TexEnv(u32, u32),
    TexGen(TexCoordName, u32),
    TexParameter(TextureTarget, u32),
    TexLevel(ImageTarget, i32, u32),
    IsTexture(u32),
}

pub type Answer = (Query, Vec<f64>);

/// A value as the numbers that GL would give for it.
trait Numbers {
    fn numbers(&self) -> Vec<f64>;
}

macro_rules! numbers {
    ($($($type:ty),+ => |$it:ident| $numbers:expr;)+) => {$($(
        impl Numbers for $type {
            fn numbers(&self) -> Vec<f64> {
                let $it = *self;
                $numbers
            }
        }
    )+)+};
}

numbers! {
    f64 => |it| vec![it];
    f32, i32, u32, u16, u8, bool => |it| vec![it.into()];
    usize => |it| vec![it as f64];
    Vec3, Vec4 => |it| it.to_array().numbers();
    Mat4 => |it| it.to_cols_array().numbers();
    Rect => |it| [it.x, it.y, it.width, it.height].numbers();
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn numbers(&self) -> Vec<f64> {
        self.iter().flat_map(T::numbers).collect()
    }
}

/// Adds an answer for each `NAME: value`, with `query` making the question from GL's number.
macro_rules! answers {
    ($all:ident, $query:expr, { $($name:ident: $value:expr),+ $(,)? }) => {
        $all.extend([$((($query)(c::$name), $value.numbers())),+])
    };
}

/// All that the layer says of its state.
pub fn survey(gl: &mut Context) -> Vec<Answer> {
    let mut all = Vec::new();
    vertex_state(&mut all, gl);
    raster_state(&mut all, gl.state());
    all.extend((0..10).map(|name| (Query::IsTexture(name), gl.is_texture(name).numbers())));
    for unit in UNITS {
        gl.active_texture(unit);
        all.push((Query::Unit(unit), Vec::new()));
        unit_state(&mut all, gl);
        crate::generate::images::TARGETS
            .iter()
            .for_each(|&target| texture_state(&mut all, gl, target));
    }
    all
}

fn vertex_state(all: &mut Vec<Answer>, gl: &Context) {
    let state @ State { current, lighting, fog, .. } = gl.state();
    answers!(all, Query::Get, {
        CURRENT_COLOR: current.get(Attribute::Color),
        CURRENT_NORMAL: current.get(Attribute::Normal).truncate(),
        CURRENT_SECONDARY_COLOR: current.get(Attribute::SecondaryColor).truncate(),
        CURRENT_FOG_COORD: current.get(Attribute::FogCoord).x,
        EDGE_FLAG: current.get(Attribute::EdgeFlag).x,
        CURRENT_RASTER_POSITION_VALID: state.raster_position.valid,
        RENDER_MODE: state.render_mode.to_gl(),
        ZOOM_X: state.pixel.zoom.x,
        RED_SCALE: state.pixel.transfer.scale.x,
        MAP2_GRID_SEGMENTS: state.grids.surface.map(|axis| axis.segments),
        MATRIX_MODE: state.transform.matrix_mode.to_gl(),
        MODELVIEW_MATRIX: gl.matrix(MatrixMode::Modelview),
        PROJECTION_MATRIX: gl.matrix(MatrixMode::Projection),
        MODELVIEW_STACK_DEPTH: gl.matrix_depth(MatrixMode::Modelview),
        ATTRIB_STACK_DEPTH: gl.attrib_depth(),
        VIEWPORT: state.viewport.rect,
        DEPTH_RANGE: state.viewport.depth_range,
        ACTIVE_TEXTURE: c::TEXTURE0 + state.active_texture as u32,
        SHADE_MODEL: lighting.shade_model.to_gl(),
        LIGHT_MODEL_AMBIENT: lighting.ambient,
        LIGHT_MODEL_LOCAL_VIEWER: lighting.local_viewer,
        LIGHT_MODEL_TWO_SIDE: lighting.two_side,
        LIGHT_MODEL_COLOR_CONTROL: lighting.color_control.to_gl(),
        COLOR_MATERIAL_FACE: lighting.color_material.0.to_gl(),
        COLOR_MATERIAL_PARAMETER: lighting.color_material.1.to_gl(),
        FOG_MODE: fog.mode.to_gl(),
        FOG_DENSITY: fog.density,
        FOG_START: fog.start,
        FOG_END: fog.end,
        FOG_COLOR: fog.color,
        FOG_COORD_SRC: fog.source.to_gl(),
        FOG_DISTANCE_MODE_NV: fog.distance.to_gl(),
    });
    for (index, light) in lighting.lights.iter().enumerate() {
        answers!(all, |name| Query::Light(index, name), {
            AMBIENT: light.ambient,
            DIFFUSE: light.diffuse,
            SPECULAR: light.specular,
            POSITION: light.position,
            SPOT_DIRECTION: light.spot_direction,
            SPOT_EXPONENT: light.spot_exponent,
            SPOT_CUTOFF: light.spot_cutoff,
            CONSTANT_ATTENUATION: light.attenuation.x,
            LINEAR_ATTENUATION: light.attenuation.y,
            QUADRATIC_ATTENUATION: light.attenuation.z,
        });
    }
    for (face, material) in
        [c::FRONT, c::BACK].into_iter().zip(Side::BOTH.map(|it| state.material(it)))
    {
        answers!(all, |name| Query::Material(face, name), {
            EMISSION: material.emission,
            AMBIENT: material.ambient,
            DIFFUSE: material.diffuse,
            SPECULAR: material.specular,
            SHININESS: material.shininess,
        });
    }
    let planes = state.transform.clip_planes.iter().enumerate();
    all.extend(planes.map(|(index, plane)| (Query::ClipPlane(index), plane.numbers())));
}

fn raster_state(all: &mut Vec<Answer>, state: &State) {
    let State { point, line, polygon, stencil, depth, color_buffer: color, .. } = state;
    answers!(all, Query::Get, {
        POINT_SIZE: point.size,
        POINT_SIZE_MIN: point.size_min,
        POINT_FADE_THRESHOLD_SIZE: point.fade_threshold,
        POINT_DISTANCE_ATTENUATION: point.attenuation,
        POINT_SPRITE_COORD_ORIGIN: point.sprite_origin.to_gl(),
        LINE_WIDTH: line.width,
        LINE_STIPPLE_REPEAT: line.stipple.repeat,
        LINE_STIPPLE_PATTERN: line.stipple.pattern,
        CULL_FACE_MODE: polygon.cull_face.to_gl(),
        FRONT_FACE: polygon.front_face.to_gl(),
        POLYGON_MODE: polygon.modes.map(GlEnum::to_gl),
        POLYGON_OFFSET_FACTOR: polygon.offset.factor,
        POLYGON_OFFSET_UNITS: polygon.offset.units,
        SCISSOR_BOX: state.scissor,
        ALPHA_TEST_FUNC: color.alpha_func.to_gl(),
        ALPHA_TEST_REF: color.alpha_reference,
        STENCIL_FUNC: stencil.func.compare.to_gl(),
        STENCIL_REF: stencil.func.reference.clamp(0, 255),
        STENCIL_FAIL: stencil.ops.fail.to_gl(),
        STENCIL_PASS_DEPTH_FAIL: stencil.ops.depth_fail.to_gl(),
        STENCIL_PASS_DEPTH_PASS: stencil.ops.pass.to_gl(),
        STENCIL_CLEAR_VALUE: stencil.clear,
        DEPTH_FUNC: depth.func.to_gl(),
        DEPTH_WRITEMASK: depth.write,
        DEPTH_CLEAR_VALUE: depth.clear,
        BLEND_SRC_RGB: color.blend.func.src_rgb.to_gl(),
        BLEND_DST_RGB: color.blend.func.dst_rgb.to_gl(),
        BLEND_SRC_ALPHA: color.blend.func.src_alpha.to_gl(),
        BLEND_DST_ALPHA: color.blend.func.dst_alpha.to_gl(),
        BLEND_EQUATION_RGB: color.blend.equation.to_gl(),
        BLEND_COLOR: color.blend.color,
        LOGIC_OP_MODE: color.logic_op.to_gl(),
        COLOR_WRITEMASK: color.mask,
        COLOR_CLEAR_VALUE: color.clear,
    });
    for &target in HintTarget::ALL {
        all.push((Query::Get(target.to_gl()), state.hints.get(target).to_gl().numbers()));
    }
}

fn unit_state(all: &mut Vec<Answer>, gl: &Context) {
    let (state, unit) = (gl.state(), gl.state().unit());
    all.extend(
        Capability::ALL.iter().map(|&it| (Query::IsEnabled(it), state.is_enabled(it).numbers())),
    );
    answers!(all, Query::Get, {
        CURRENT_TEXTURE_COORDS: state.current.get(Attribute::tex_coord(state.active_texture).unwrap()),
        TEXTURE_MATRIX: gl.matrix(MatrixMode::Texture),
        TEXTURE_BINDING_1D: unit.binding(TextureTarget::Texture1D),
        TEXTURE_BINDING_2D: unit.binding(TextureTarget::Texture2D),
        TEXTURE_BINDING_3D: unit.binding(TextureTarget::Texture3D),
        TEXTURE_BINDING_CUBE_MAP: unit.binding(TextureTarget::CubeMap),
    });
    let Environment { mode, color, rgb, alpha, lod_bias, coord_replace } = unit.env;
    answers!(all, |name| Query::TexEnv(c::TEXTURE_FILTER_CONTROL, name), { TEXTURE_LOD_BIAS: lod_bias });
    answers!(all, |name| Query::TexEnv(c::POINT_SPRITE, name), { COORD_REPLACE: coord_replace });
    answers!(all, |name| Query::TexEnv(c::TEXTURE_ENV, name), {
        TEXTURE_ENV_MODE: mode.to_gl(),
        TEXTURE_ENV_COLOR: color,
        COMBINE_RGB: rgb.function.to_gl(),
        COMBINE_ALPHA: alpha.function.to_gl(),
        RGB_SCALE: rgb.scale,
        ALPHA_SCALE: alpha.scale,
    });
    for at in 0..3 {
        answers!(all, |name| Query::TexEnv(c::TEXTURE_ENV, name + at as u32), {
            SRC0_RGB: rgb.arguments[at].source.to_gl(),
            SRC0_ALPHA: alpha.arguments[at].source.to_gl(),
            OPERAND0_RGB: rgb.arguments[at].operand.to_gl(),
            OPERAND0_ALPHA: alpha.arguments[at].operand.to_gl(),
        });
    }
    for (&coord, generator) in TexCoordName::ALL.iter().zip(unit.generators.0) {
        answers!(all, |name| Query::TexGen(coord, name), {
            TEXTURE_GEN_MODE: generator.mode.to_gl(),
            OBJECT_PLANE: generator.object_plane,
            EYE_PLANE: generator.eye_plane,
        });
    }
}

fn texture_state(all: &mut Vec<Answer>, gl: &mut Context, target: TextureTarget) {
    let it = gl.tex_parameters(target);
    answers!(all, |name| Query::TexParameter(target, name), {
        TEXTURE_MIN_FILTER: it.min_filter.to_gl(),
        TEXTURE_MAG_FILTER: it.mag_filter.to_gl(),
        TEXTURE_WRAP_S: it.wrap[0].to_gl(),
        TEXTURE_WRAP_T: it.wrap[1].to_gl(),
        TEXTURE_WRAP_R: it.wrap[2].to_gl(),
        TEXTURE_BORDER_COLOR: it.border_color,
        TEXTURE_PRIORITY: it.priority,
        TEXTURE_MIN_LOD: it.min_lod,
        TEXTURE_MAX_LOD: it.max_lod,
        TEXTURE_LOD_BIAS: it.lod_bias,
        TEXTURE_BASE_LEVEL: it.base_level,
        TEXTURE_MAX_LEVEL: it.max_level,
        DEPTH_TEXTURE_MODE: it.depth_mode.to_gl(),
        TEXTURE_COMPARE_MODE: it.compare_mode.to_gl(),
        TEXTURE_COMPARE_FUNC: it.compare_func.to_gl(),
        GENERATE_MIPMAP: it.generate_mipmap,
    });
    let cube = target == TextureTarget::CubeMap;
    let face = if cube { ImageTarget::CubeMapNegativeZ } else { target.into() };
    for (face, level) in [(face, 0), (face, 1), (ImageTarget::Proxy2D, 0)] {
        let [width, height, depth] =
            gl.tex_level(face, level).unwrap().map_or([0; 3], |it| it.size);
        answers!(all, |name| Query::TexLevel(face, level, name), {
            TEXTURE_WIDTH: width,
            TEXTURE_HEIGHT: height,
            TEXTURE_DEPTH: depth,
        });
    }
}

/// The driver's answers to the same questions.
pub fn ask(reference: &Reference, questions: &[Answer]) -> Vec<Answer> {
    let gl = reference.raw();
    let answer = |&(query, ref expected): &Answer| {
        let mut values = [f32::NAN; 16];
        let out = values.as_mut_ptr();
        // SAFETY: the context is current, and no answer has more than 16 numbers.
        unsafe {
            match query {
                Query::Unit(unit) => gl.ActiveTexture(c::TEXTURE0 + unit as u32),
                Query::Get(name) => gl.GetFloatv(name, out),
                Query::IsEnabled(capability) => *out = gl.IsEnabled(capability.to_gl()).into(),
                Query::IsTexture(name) => *out = gl.IsTexture(name).into(),
                Query::Light(index, name) => gl.GetLightfv(c::LIGHT0 + index as u32, name, out),
                Query::Material(face, name) => gl.GetMaterialfv(face, name, out),
                Query::TexEnv(target, name) => gl.GetTexEnvfv(target, name, out),
                Query::TexGen(coord, name) => gl.GetTexGenfv(coord.to_gl(), name, out),
                Query::TexParameter(target, name) => {
                    gl.GetTexParameterfv(target.to_gl(), name, out)
                }
                Query::TexLevel(target, level, name) => {
                    gl.GetTexLevelParameterfv(target.to_gl(), level, name, out);
                }
                Query::ClipPlane(index) => {
                    let mut plane = [0.0; 4];
                    gl.GetClipPlane(c::CLIP_PLANE0 + index as u32, plane.as_mut_ptr());
                    return (query, plane.into());
                }
            }
        }
        (query, values[..expected.len()].iter().map(|&value| value.into()).collect())
    };
    questions.iter().map(answer).collect()
}
