//! Small pieces that scenes are made of.

use crate::common::Gl;
use fixedgl::*;

/// Some calls, for the layer or the driver.
pub type Calls = fn(&mut dyn Gl);
/// Some calls, for the layer only.
pub type LayerCalls = fn(&mut Context);

pub const SIZE: [u32; 2] = [32, 32];
pub const TEXTURE_2D: TextureTarget = TextureTarget::Texture2D;

pub const NOTHING: [u8; 4] = [0; 4];
pub const WHITE: [u8; 4] = [255; 4];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Left, bottom, right and top under identity matrices.
pub type Bounds = [f32; 4];
pub const WHOLE: Bounds = [-1.0, -1.0, 1.0, 1.0];
pub const LEFT: Bounds = [-1.0, -1.0, 0.0, 1.0];
pub const RIGHT: Bounds = [0.0, -1.0, 1.0, 1.0];

pub fn paint(gl: &mut dyn Gl, [red, green, blue, alpha]: [u8; 4]) {
    gl.color4ub(red, green, blue, alpha);
}

/// A quad that shows the whole of unit 0's texture.
pub fn quad(gl: &mut dyn Gl, [left, bottom, right, top]: Bounds) {
    gl.begin(Primitive::Quads);
    for (s, t) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
        gl.tex_coord2f(s, t);
        gl.vertex2f(left + s * (right - left), bottom + t * (top - bottom));
    }
    gl.end();
}

/// A block of vertices that takes the current attributes.
pub fn block(gl: &mut dyn Gl, primitive: Primitive, corners: &[[f32; 2]]) {
    gl.begin(primitive);
    corners.iter().for_each(|&[x, y]| gl.vertex2f(x, y));
    gl.end();
}

/// Enables texturing on the active unit and gives the bound texture one unfiltered, square level.
pub fn texture(gl: &mut dyn Gl, format: InternalFormat, texels: &[[u8; 4]]) {
    let side = texels.len().isqrt() as u32;
    gl.enable(Capability::Texture2D);
    gl.tex_image_2d(TEXTURE_2D.into(), 0, format, [side; 2], Pixels::rgba(texels.as_flattened()));
    gl.tex_parameter(TEXTURE_2D, TexParameter::MinFilter(MinFilter::Nearest));
    gl.tex_parameter(TEXTURE_2D, TexParameter::MagFilter(MagFilter::Nearest));
}

/// Like [`texture`], with a name of its own and four translucent colours that run into each other.
pub fn soft_texture(gl: &mut dyn Gl, name: u32) {
    let texels = [[250, 190, 90, 255], [90, 220, 250, 200], [200, 120, 240, 160], [240; 4]];
    gl.bind_texture(TEXTURE_2D, name);
    texture(gl, InternalFormat::Rgba, &texels);
    gl.tex_parameter(TEXTURE_2D, TexParameter::MinFilter(MinFilter::Linear));
    gl.tex_parameter(TEXTURE_2D, TexParameter::MagFilter(MagFilter::Linear));
}

pub fn blend_by_alpha(gl: &mut dyn Gl) {
    gl.enable(Capability::Blend);
    gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
}

/// Makes object coordinates those of the window.
pub fn pixel_coordinates(gl: &mut dyn Gl) {
    gl.ortho(0.0, SIZE[0].into(), 0.0, SIZE[1].into(), -1.0, 1.0);
}

/// A field of view of 90 degrees.
pub fn perspective(gl: &mut dyn Gl, near: f64, far: f64) {
    gl.matrix_mode(MatrixMode::Projection);
    gl.load_identity();
    gl.frustum(-near, near, -near, near, near, far);
    gl.matrix_mode(MatrixMode::Modelview);
}

/// Requires that the last call was refused in the given way.
#[track_caller]
pub fn assert_refused(gl: &mut Context, kind: ErrorKind) {
    assert_eq!(gl.get_error().map(|misuse| misuse.kind), Some(kind));
}

/// Requires that a plain quad can still be drawn, with no error.
#[track_caller]
pub fn assert_usable(gl: &mut Headless) {
    paint(&mut **gl, GREEN);
    quad(&mut **gl, WHOLE);
    assert_eq!(gl.read_rgba([1, 1], [1, 1]).unwrap(), GREEN);
    assert_eq!(gl.get_error(), None);
}
