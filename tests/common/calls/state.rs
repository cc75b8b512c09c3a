//! Calls that set state.

use super::{floats, int};
use crate::common::c;
use fixedgl::glam::{Mat4, Vec4};
use fixedgl::*;

/// Mesa holds back the latest colour and material, and some calls then miss them. A query makes it
/// take note.
fn settled(gl: &c::Gl) -> &c::Gl {
    // SAFETY: the context is current, and a colour has four numbers.
    unsafe { gl.GetMaterialfv(c::FRONT, c::EMISSION, [0.0; 4].as_mut_ptr()) };
    gl
}

/// Sets the current colour anew. Mesa's materials and evaluators can be left with an older one.
pub fn recolored(gl: &c::Gl) -> &c::Gl {
    let mut color = [0.0; 4];
    // SAFETY: the context is current, and a colour has four numbers.
    unsafe {
        gl.GetFloatv(c::CURRENT_COLOR, color.as_mut_ptr());
        gl.Color4f(-9.0, -9.0, -9.0, -9.0);
        settled(gl).Color4fv(color.as_ptr());
    }
    gl
}

/// Mesa's attribute stack restores a texture's levels without testing again whether it is complete,
/// and then samples what is not there, or crashes. A new base level makes it test.
fn retest_textures(gl: &c::Gl) {
    let targets = [
        (c::TEXTURE_1D, c::TEXTURE_BINDING_1D),
        (c::TEXTURE_2D, c::TEXTURE_BINDING_2D),
        (c::TEXTURE_3D, c::TEXTURE_BINDING_3D),
        (c::TEXTURE_CUBE_MAP, c::TEXTURE_BINDING_CUBE_MAP),
    ];
    let (mut active, mut bound, mut base) = (0, 0, 0);
    // SAFETY: the context is current, and each answer is one integer.
    unsafe {
        gl.GetIntegerv(c::ACTIVE_TEXTURE, &mut active);
        for unit in 0..limits::TEXTURE_UNITS as u32 {
            gl.ActiveTexture(c::TEXTURE0 + unit);
            for (target, binding) in targets {
                gl.GetIntegerv(binding, &mut bound);
                for name in [0, bound as u32] {
                    gl.BindTexture(target, name);
                    gl.GetTexParameteriv(target, c::TEXTURE_BASE_LEVEL, &mut base);
                    gl.TexParameteri(target, c::TEXTURE_BASE_LEVEL, base + 1);
                    gl.TexParameteri(target, c::TEXTURE_BASE_LEVEL, base);
                }
            }
        }
        gl.ActiveTexture(active as u32);
    }
}

calls! {
    trait StateCalls for |reference, gl| {
        fn error() -> Option<ErrorKind> { ErrorKind::from_gl(gl.GetError()) }
            else |context| { context.get_error().map(|misuse| misuse.kind) }
        fn flush() { gl.Flush() }
        fn enable(capability: Capability) { settled(gl).Enable(capability.to_gl()) }
        fn disable(capability: Capability) { settled(gl).Disable(capability.to_gl()) }
        fn hint(target: HintTarget, hint: Hint) { gl.Hint(target.to_gl(), hint.to_gl()) }
        fn push_attrib(mask: AttribMask) { settled(gl).PushAttrib(mask.bits()) }
        fn pop_attrib() {
            settled(gl).PopAttrib();
            retest_textures(gl);
            // Mesa takes up restored clip planes only when the projection changes.
            gl.PushAttrib(c::TRANSFORM_BIT);
            gl.MatrixMode(c::PROJECTION);
            gl.Translatef(0.0, 0.0, 0.0);
            recolored(gl).PopAttrib()
        }

        fn matrix_mode(mode: MatrixMode) { gl.MatrixMode(mode.to_gl()) }
        fn push_matrix() { gl.PushMatrix() }
        fn pop_matrix() { gl.PopMatrix() }
        fn load_identity() { gl.LoadIdentity() }
        fn load_matrix(matrix: Mat4) { gl.LoadMatrixf(floats(&matrix)) }
        fn mult_matrix(matrix: Mat4) { gl.MultMatrixf(floats(&matrix)) }
        fn translatef(x: f32, y: f32, z: f32) { gl.Translatef(x, y, z) }
        fn rotatef(degrees: f32, x: f32, y: f32, z: f32) { gl.Rotatef(degrees, x, y, z) }
        fn scalef(x: f32, y: f32, z: f32) { gl.Scalef(x, y, z) }
        fn ortho(left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) {
            gl.Ortho(left, right, bottom, top, near, far)
        }
        fn frustum(left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) {
            gl.Frustum(left, right, bottom, top, near, far)
        }
        fn clip_plane(index: usize, plane: Vec4) {
            gl.ClipPlane(c::CLIP_PLANE0 + index as u32, plane.as_dvec4().as_ref().as_ptr())
        }
        fn viewport(x: i32, y: i32, width: i32, height: i32) { gl.Viewport(x, y, width, height) }
        fn depth_range(near: f64, far: f64) { gl.DepthRange(near, far) }

        fn shade_model(model: ShadeModel) { gl.ShadeModel(model.to_gl()) }
        fn light(index: usize, parameter: LightParameter) {
            use LightParameter::*;
            let light = c::LIGHT0 + index as u32;
            match parameter {
                Ambient(color) => gl.Lightfv(light, c::AMBIENT, floats(&color)),
                Diffuse(color) => gl.Lightfv(light, c::DIFFUSE, floats(&color)),
                Specular(color) => gl.Lightfv(light, c::SPECULAR, floats(&color)),
                Position(position) => gl.Lightfv(light, c::POSITION, floats(&position)),
                SpotDirection(axis) => gl.Lightfv(light, c::SPOT_DIRECTION, floats(&axis)),
                SpotExponent(exponent) => gl.Lightf(light, c::SPOT_EXPONENT, exponent),
                SpotCutoff(degrees) => gl.Lightf(light, c::SPOT_CUTOFF, degrees),
                ConstantAttenuation(term) => gl.Lightf(light, c::CONSTANT_ATTENUATION, term),
                LinearAttenuation(term) => gl.Lightf(light, c::LINEAR_ATTENUATION, term),
                QuadraticAttenuation(term) => gl.Lightf(light, c::QUADRATIC_ATTENUATION, term),
            }
        }
        fn light_model(setting: LightModel) {
            use LightModel::*;
            match setting {
                Ambient(color) => gl.LightModelfv(c::LIGHT_MODEL_AMBIENT, floats(&color)),
                LocalViewer(on) => gl.LightModeli(c::LIGHT_MODEL_LOCAL_VIEWER, on.into()),
                TwoSide(on) => gl.LightModeli(c::LIGHT_MODEL_TWO_SIDE, on.into()),
                ColorControl(when) => gl.LightModeli(c::LIGHT_MODEL_COLOR_CONTROL, int(when)),
            }
        }
        fn color_material(face: Face, tracked: ColorMaterial) {
            settled(gl).ColorMaterial(face.to_gl(), tracked.to_gl())
        }
        fn material(face: Face, parameter: MaterialParameter) {
            use MaterialParameter::*;
            let (name, values) = match parameter {
                Emission(color) => (c::EMISSION, color),
                Ambient(color) => (c::AMBIENT, color),
                Diffuse(color) => (c::DIFFUSE, color),
                AmbientAndDiffuse(color) => (c::AMBIENT_AND_DIFFUSE, color),
                Specular(color) => (c::SPECULAR, color),
                Shininess(exponent) => (c::SHININESS, Vec4::splat(exponent)),
                ColorIndexes(indexes) => (c::COLOR_INDEXES, indexes.extend(0.0)),
            };
            gl.Materialfv(face.to_gl(), name, floats(&values))
        }

        fn fog(parameter: FogParameter) {
            use FogParameter::*;
            match parameter {
                Mode(mode) => gl.Fogi(c::FOG_MODE, int(mode)),
                Density(density) => gl.Fogf(c::FOG_DENSITY, density),
                Start(start) => gl.Fogf(c::FOG_START, start),
                End(end) => gl.Fogf(c::FOG_END, end),
                Color(color) => gl.Fogfv(c::FOG_COLOR, floats(&color)),
                Source(source) => gl.Fogi(c::FOG_COORD_SRC, int(source)),
                Distance(distance) => gl.Fogi(c::FOG_DISTANCE_MODE_NV, int(distance)),
                Index(index) => gl.Fogf(c::FOG_INDEX, index),
            }
        }
        fn set_fog(fog: Fog) {
            gl.Fogi(c::FOG_MODE, int(fog.mode));
            gl.Fogf(c::FOG_DENSITY, fog.density);
            gl.Fogf(c::FOG_START, fog.start);
            gl.Fogf(c::FOG_END, fog.end);
            gl.Fogfv(c::FOG_COLOR, floats(&fog.color));
            gl.Fogi(c::FOG_COORD_SRC, int(fog.source));
            gl.Fogi(c::FOG_DISTANCE_MODE_NV, int(fog.distance));
            gl.Fogf(c::FOG_INDEX, fog.index)
        }

        fn active_texture(unit: usize) { gl.ActiveTexture(c::TEXTURE0 + unit as u32) }
        fn tex_env(parameter: TexEnv) {
            use TexEnv::*;
            let set = |name: u32, at: usize, value| {
                gl.TexEnvi(c::TEXTURE_ENV, name + at as u32, value)
            };
            match parameter {
                Mode(mode) => set(c::TEXTURE_ENV_MODE, 0, int(mode)),
                Color(color) => gl.TexEnvfv(c::TEXTURE_ENV, c::TEXTURE_ENV_COLOR, floats(&color)),
                CombineRgb(function) => set(c::COMBINE_RGB, 0, int(function)),
                CombineAlpha(function) => set(c::COMBINE_ALPHA, 0, int(function)),
                SourceRgb(at, source) => set(c::SRC0_RGB, at, int(source)),
                SourceAlpha(at, source) => set(c::SRC0_ALPHA, at, int(source)),
                OperandRgb(at, operand) => set(c::OPERAND0_RGB, at, int(operand)),
                OperandAlpha(at, operand) => set(c::OPERAND0_ALPHA, at, int(operand)),
                RgbScale(scale) => gl.TexEnvf(c::TEXTURE_ENV, c::RGB_SCALE, scale),
                AlphaScale(scale) => gl.TexEnvf(c::TEXTURE_ENV, c::ALPHA_SCALE, scale),
                LodBias(bias) => gl.TexEnvf(c::TEXTURE_FILTER_CONTROL, c::TEXTURE_LOD_BIAS, bias),
                CoordReplace(on) => gl.TexEnvi(c::POINT_SPRITE, c::COORD_REPLACE, on.into()),
            }
        }
        fn tex_gen(coord: TexCoordName, parameter: TexGen) {
            let coord = coord.to_gl();
            match parameter {
                TexGen::Mode(mode) => gl.TexGeni(coord, c::TEXTURE_GEN_MODE, int(mode)),
                TexGen::ObjectPlane(plane) => gl.TexGenfv(coord, c::OBJECT_PLANE, floats(&plane)),
                TexGen::EyePlane(plane) => gl.TexGenfv(coord, c::EYE_PLANE, floats(&plane)),
            }
        }

        fn point_size(size: f32) { gl.PointSize(size) }
        fn point_parameter(parameter: PointParameter) {
            use PointParameter::*;
            match parameter {
                SizeMin(size) => gl.PointParameterf(c::POINT_SIZE_MIN, size),
                SizeMax(size) => gl.PointParameterf(c::POINT_SIZE_MAX, size),
                FadeThreshold(size) => gl.PointParameterf(c::POINT_FADE_THRESHOLD_SIZE, size),
                Attenuation(by) => gl.PointParameterfv(c::POINT_DISTANCE_ATTENUATION, floats(&by)),
                SpriteOrigin(at) => gl.PointParameteri(c::POINT_SPRITE_COORD_ORIGIN, int(at)),
            }
        }
        fn line_width(width: f32) { gl.LineWidth(width) }
        fn line_stipple(repeat: i32, pattern: u16) { gl.LineStipple(repeat, pattern) }
        fn cull_face(face: Face) { gl.CullFace(face.to_gl()) }
        fn front_face(winding: Winding) { gl.FrontFace(winding.to_gl()) }
        fn polygon_mode(face: Face, mode: PolygonMode) {
            gl.PolygonMode(face.to_gl(), mode.to_gl())
        }
        fn polygon_offset(factor: f32, units: f32) { gl.PolygonOffset(factor, units) }
        fn polygon_stipple(rows: [u32; 32]) {
            super::images::set_store(gl, super::images::UNPACK, PixelStore::TIGHT);
            gl.PolygonStipple(rows.map(u32::to_be_bytes).as_ptr().cast());
            super::images::set_store(gl, super::images::UNPACK, reference.unpack.get())
        }

        fn scissor(x: i32, y: i32, width: i32, height: i32) { gl.Scissor(x, y, width, height) }
        fn sample_coverage(value: f32, invert: bool) { gl.SampleCoverage(value, invert.into()) }
        fn alpha_func(func: Compare, threshold: f32) { gl.AlphaFunc(func.to_gl(), threshold) }
        fn stencil_func(func: Compare, value: i32, mask: u32) {
            gl.StencilFunc(func.to_gl(), value, mask)
        }
        fn stencil_op(fail: StencilOp, depth_fail: StencilOp, pass: StencilOp) {
            gl.StencilOp(fail.to_gl(), depth_fail.to_gl(), pass.to_gl())
        }
        fn stencil_mask(mask: u32) { gl.StencilMask(mask) }
        fn depth_func(func: Compare) { gl.DepthFunc(func.to_gl()) }
        fn depth_mask(write: bool) { gl.DepthMask(write.into()) }
        fn blend_func(src: BlendFactor, dst: BlendFactor) { gl.BlendFunc(src.to_gl(), dst.to_gl()) }
        fn blend_func_separate(func: BlendFunc) {
            let BlendFunc { src_rgb, dst_rgb, src_alpha, dst_alpha } = func;
            let factors = [src_rgb, dst_rgb, src_alpha, dst_alpha].map(GlEnum::to_gl);
            gl.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3])
        }
        fn blend_equation(equation: BlendEquation) { gl.BlendEquation(equation.to_gl()) }
        fn blend_color(r: f32, g: f32, b: f32, a: f32) { gl.BlendColor(r, g, b, a) }
        fn logic_op(op: LogicOp) { gl.LogicOp(op.to_gl()) }
        fn color_mask(mask: [bool; 4]) {
            gl.ColorMask(mask[0].into(), mask[1].into(), mask[2].into(), mask[3].into())
        }
        fn clear_color(r: f32, g: f32, b: f32, a: f32) { gl.ClearColor(r, g, b, a) }
        fn clear_depth(depth: f64) { gl.ClearDepth(depth) }
        fn clear_stencil(value: i32) { gl.ClearStencil(value) }
        fn clear(mask: ClearMask) { gl.Clear(mask.bits()) }

        fn begin_query(target: QueryTarget, name: u32) { gl.BeginQuery(target.to_gl(), name) }
        fn end_query_of(target: QueryTarget) { gl.EndQuery(target.to_gl()) }
            else |context| { _ = target; context.end_query() }
        fn query_result(name: u32) -> u32 {
            let mut result = 0;
            gl.GetQueryObjectuiv(name, c::QUERY_RESULT, &mut result);
            result
        } else |context| { context.query_result(name).unwrap_or(0) }
    }
}
