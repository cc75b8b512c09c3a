//! OpenGL's C entry points under the names and types of [`fixedgl::Context`]'s methods.
//!
//! Each method inlines to one call through a function pointer, which is what a C program pays.

use std::ffi::{CString, c_void};

use fixedgl::glam::{Mat4, Vec3, Vec4};
use fixedgl::*;
use gl_bindings as c;

use crate::c_api::Session;
use crate::sides::Disc;

pub struct Driver {
    pub gl: Box<c::Gl>,
    /// The layer, if the functions are its own.
    session: Option<Session>,
}

/// Declares methods of [`Driver`], each as the C calls that it stands for.
macro_rules! methods {
    ($($method:ident($($parameter:tt)*) => $($function:ident($($argument:expr),*)),+;)+) => {
        impl Driver {$(
            #[inline(always)]
            pub fn $method(&mut self, $($parameter)*) {
                // SAFETY: `load`'s caller keeps the context current. A pointer is to as much as GL reads.
                unsafe { $(self.gl.$function($($argument),*);)+ }
            }
        )+}
    };
}

methods! {
    active_texture(unit: usize) => ActiveTexture(c::TEXTURE0 + unit as u32);
    alpha_func(compare: Compare, reference: f32) => AlphaFunc(compare.to_gl(), reference);
    begin(primitive: Primitive) => Begin(primitive.to_gl());
    bind_texture(target: TextureTarget, name: u32) => BindTexture(target.to_gl(), name);
    blend_func(source: BlendFactor, destination: BlendFactor) => BlendFunc(source.to_gl(), destination.to_gl());
    call_list(name: u32) => CallList(name);
    clear(mask: ClearMask) => Clear(mask.bits());
    clear_color(r: f32, g: f32, b: f32, a: f32) => ClearColor(r, g, b, a);
    color(color: Vec4) => Color4f(color.x, color.y, color.z, color.w);
    color3f(r: f32, g: f32, b: f32) => Color3f(r, g, b);
    color4f(r: f32, g: f32, b: f32, a: f32) => Color4f(r, g, b, a);
    color_mask([r, g, b, a]: [bool; 4]) => ColorMask(r.into(), g.into(), b.into(), a.into());
    depth_func(compare: Compare) => DepthFunc(compare.to_gl());
    depth_mask(write: bool) => DepthMask(write.into());
    depth_range(near: f64, far: f64) => DepthRange(near, far);
    disable(capability: Capability) => Disable(capability.to_gl());
    enable(capability: Capability) => Enable(capability.to_gl());
    end() => End();
    end_list() => EndList();
    finish() => Finish();
    frustum(l: f64, r: f64, b: f64, t: f64, near: f64, far: f64) => Frustum(l, r, b, t, near, far);
    load_identity() => LoadIdentity();
    load_matrix(matrix: Mat4) => LoadMatrixf(matrix.as_ref().as_ptr());
    matrix_mode(mode: MatrixMode) => MatrixMode(mode.to_gl());
    multi_tex_coord2f(unit: usize, s: f32, t: f32) => MultiTexCoord2f(c::TEXTURE0 + unit as u32, s, t);
    new_list(name: u32, mode: ListMode) => NewList(name, mode.to_gl());
    normal(normal: Vec3) => Normal3f(normal.x, normal.y, normal.z);
    ortho(l: f64, r: f64, b: f64, t: f64, near: f64, far: f64) => Ortho(l, r, b, t, near, far);
    pop_matrix() => PopMatrix();
    push_matrix() => PushMatrix();
    rotatef(degrees: f32, x: f32, y: f32, z: f32) => Rotatef(degrees, x, y, z);
    set_fog(fog: Fog) =>
        Fogf(c::FOG_MODE, fog.mode.to_gl() as f32),
        Fogf(c::FOG_DENSITY, fog.density),
        Fogf(c::FOG_START, fog.start),
        Fogf(c::FOG_END, fog.end),
        Fogfv(c::FOG_COLOR, fog.color.as_ref().as_ptr());
    tex_coord2f(s: f32, t: f32) => TexCoord2f(s, t);
    tex_env(parameter: TexEnv) => TexEnvi(c::TEXTURE_ENV, c::TEXTURE_ENV_MODE, env_mode(parameter));
    tex_image_2d(target: TextureTarget, level: i32, format: InternalFormat, size: [u32; 2], pixels: Pixels) =>
        TexImage2D(target.to_gl(), level, format.to_gl() as _, size[0] as _, size[1] as _, 0, c::RGBA, c::UNSIGNED_BYTE, rgba(pixels, size));
    tex_parameter(target: TextureTarget, parameter: TexParameter) =>
        TexParameteri(target.to_gl(), setting(parameter).0, setting(parameter).1);
    tex_sub_image_2d(target: TextureTarget, level: i32, [x, y]: [i32; 2], size: [u32; 2], pixels: Pixels) =>
        TexSubImage2D(target.to_gl(), level, x, y, size[0] as _, size[1] as _, c::RGBA, c::UNSIGNED_BYTE, rgba(pixels, size));
    translatef(x: f32, y: f32, z: f32) => Translatef(x, y, z);
    vertex(position: Vec3) => Vertex3f(position.x, position.y, position.z);
    vertex2f(x: f32, y: f32) => Vertex2f(x, y);
    viewport(x: i32, y: i32, width: i32, height: i32) => Viewport(x, y, width, height);
}

impl Driver {
    /// Takes the functions of `session`, or else those of `context` itself.
    ///
    /// # Safety
    ///
    /// `context` must be current at every use.
    pub unsafe fn load(context: &Offscreen, session: Option<Session>) -> Self {
        let gl = Box::new(c::Gl::load_with(|name| {
            let name = CString::new(name).expect("a function's name has no NUL");
            session.as_ref().map_or_else(
                || context.get_proc_address(&name),
                |layer| layer.get_proc_address(&name),
            )
        }));
        Self { gl, session }
    }

    pub fn gen_texture(&mut self) -> u32 {
        let mut name = 0;
        // SAFETY: the context is current, and GL writes one name.
        unsafe { self.gl.GenTextures(1, &mut name) };
        name
    }

    pub fn get_error(&mut self) -> Option<ErrorKind> {
        // SAFETY: the context is current.
        ErrorKind::from_gl(unsafe { self.gl.GetError() })
    }

    /// C keeps no statistics.
    pub fn end_frame(&mut self) -> Stats {
        self.session.iter().for_each(Session::end_frame);
        Stats::default()
    }
}

pub fn enable_arrays(Driver { gl, .. }: &mut Driver) {
    for array in [c::VERTEX_ARRAY, c::TEXTURE_COORD_ARRAY, c::COLOR_ARRAY] {
        // SAFETY: the context is current, and `draw_arrays` sets the pointers before each draw.
        unsafe { gl.EnableClientState(array) };
    }
}

#[inline(always)]
pub fn draw_arrays(Driver { gl, .. }: &mut Driver, disc: &Disc) {
    // SAFETY: the context is current, and the indices lie within the arrays.
    unsafe {
        gl.VertexPointer(3, c::FLOAT, 0, disc.positions.as_ptr().cast());
        gl.TexCoordPointer(2, c::FLOAT, 0, disc.tex_coords.as_ptr().cast());
        gl.ColorPointer(4, c::UNSIGNED_BYTE, 0, disc.colors.as_ptr().cast());
        gl.DrawElements(
            c::TRIANGLES,
            Disc::INDICES.len() as _,
            c::UNSIGNED_INT,
            Disc::INDICES.as_ptr().cast(),
        );
    }
}

fn rgba(pixels: Pixels, [width, height]: [u32; 2]) -> *const c_void {
    assert_eq!(pixels.bytes.len(), (width * height * 4) as usize);
    pixels.bytes.as_ptr().cast()
}

#[inline(always)]
fn env_mode(parameter: TexEnv) -> i32 {
    let TexEnv::Mode(mode) = parameter else { panic!("no workload sets {parameter:?}") };
    mode.to_gl() as i32
}

fn setting(parameter: TexParameter) -> (u32, i32) {
    match parameter {
        TexParameter::MinFilter(filter) => (c::TEXTURE_MIN_FILTER, filter.to_gl() as i32),
        TexParameter::GenerateMipmap(on) => (c::GENERATE_MIPMAP, on.into()),
        _ => panic!("no workload sets {parameter:?}"),
    }
}
