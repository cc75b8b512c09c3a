//! Tests and blending, and pixels on their way into and out of the framebuffer.

use fixedgl::*;

use super::{Lesson, SPARE, Tile, textured_quad, wheel};

pub const LESSONS: &[Lesson] = &[
    ("reversed depth", reversed_depth),
    ("stencil", stencil),
    ("subtract", subtract),
    ("bitmap, zoom", bitmap_and_zoom),
    ("read depth", read_depth),
    ("copy pixels", copy_pixels),
    ("copy to texture", copy_to_texture),
    ("accumulation", accumulation),
];

/// GLQuake's z-trick turns the depth buffer round on every other frame, to save clearing it.
fn reversed_depth(gl: &mut Context, tile: &Tile) {
    gl.clear_depth(0.0);
    gl.clear(ClearMask::DEPTH);
    gl.depth_range(1.0, 0.5);
    gl.depth_func(Compare::GreaterEqual);
    tile.draw_knot(gl);
    gl.enable(Capability::DepthTest);
    gl.color3f(0.8, 0.4, 0.2);
    gl.rectf(-1.0, -1.0, 1.0, 1.0);
}

/// Writes the knot's outline as stencil, takes it to the CPU and back inverted, and fills that.
fn stencil(gl: &mut Context, tile: &Tile) {
    gl.enable(Capability::StencilTest);
    gl.stencil_func(Compare::Always, 0xFF, 0xFF);
    gl.stencil_op(StencilOp::Keep, StencilOp::Keep, StencilOp::Replace);
    tile.draw_knot(gl);
    let (format, ty) = (PixelFormat::StencilIndex, PixelType::UnsignedByte);
    let inverted: Vec<u8> = read(gl, tile, format).iter().map(|index| !index).collect();
    gl.window_pos2f(tile.corner[0] as f32, tile.corner[1] as f32);
    gl.draw_pixels([tile.side; 2], Pixels::new(format, ty, &inverted));
    gl.stencil_func(Compare::Equal, 0xFF, 0xFF);
    wheel(gl, Primitive::Polygon, 8, 1.3);
}

fn subtract(gl: &mut Context, _: &Tile) {
    gl.rectf(-0.8, -0.8, 0.8, 0.8);
    gl.enable(Capability::Blend);
    gl.blend_equation(BlendEquation::ReverseSubtract);
    gl.blend_color(0.9, 0.7, 0.5, 1.0);
    gl.blend_func(BlendFactor::ConstantColor, BlendFactor::One);
    wheel(gl, Primitive::Polygon, 24, 0.95);
}

fn bitmap_and_zoom(gl: &mut Context, tile: &Tile) {
    let texel = |at: u8| [at % 4 * 80, at / 4 * 80, 200, 255];
    let zoom = (tile.side / 5) as f32;
    gl.window_pos2f(
        tile.corner[0] as f32 + zoom / 2.0 + 0.25,
        tile.corner[1] as f32 + zoom / 2.0 + 0.25,
    );
    gl.pixel_zoom(zoom, zoom);
    gl.draw_pixels([4, 4], Pixels::rgba(&(0..16).flat_map(texel).collect::<Vec<_>>()));
    let arrow = |row: u32| (u32::MAX << (2 * row.abs_diff(16)).min(31)).to_be_bytes();
    gl.bitmap([32, 32], [-8.0, -8.0], [0.0; 2], &(0..32).flat_map(arrow).collect::<Vec<_>>());
}

fn read_depth(gl: &mut Context, tile: &Tile) {
    tile.draw_knot(gl);
    let depths = read(gl, tile, PixelFormat::DepthComponent);
    gl.window_pos2f(tile.corner[0] as f32, tile.corner[1] as f32);
    gl.draw_pixels(
        [tile.side; 2],
        Pixels::new(PixelFormat::Luminance, PixelType::UnsignedByte, &depths),
    );
}

/// Mirrors the left half onto the right.
fn copy_pixels(gl: &mut Context, tile: &Tile) {
    tile.draw_knot(gl);
    gl.window_pos2f((tile.corner[0] + tile.side as i32) as f32, tile.corner[1] as f32);
    gl.pixel_zoom(-1.0, 1.0);
    gl.copy_pixels(tile.corner, [tile.side / 2, tile.side], CopyType::Color);
}

/// Takes the tile into a texture, through the CPU, and repeats it.
fn copy_to_texture(gl: &mut Context, tile: &Tile) {
    wheel(gl, Primitive::Polygon, 5, 1.0);
    let (target, size) = (TextureTarget::Texture2D, [tile.side; 2]);
    gl.bind_texture(target, SPARE);
    gl.copy_tex_image_2d(target, 0, InternalFormat::Rgba, tile.corner, size);
    let mut texels = vec![0; 4 * tile.side.pow(2) as usize];
    if gl.get_tex_image(target, 0, PixelsMut::rgba(&mut texels)).is_ok() {
        gl.tex_image_2d(target, 0, InternalFormat::Rgb, size, Pixels::rgba(&texels));
        gl.generate_mipmap(target);
        gl.enable(Capability::Texture2D);
        gl.tex_env(TexEnv::Mode(EnvMode::Replace));
        textured_quad(gl, 0.0, 2.0);
    }
}

/// Motion blur.
fn accumulation(gl: &mut Context, tile: &Tile) {
    for operation in [AccumOp::Load, AccumOp::Accum, AccumOp::Accum, AccumOp::Accum] {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.rotatef(6.0, 0.0, 0.0, 1.0);
        tile.draw_knot(gl);
        gl.accum(operation, 0.25);
    }
    gl.accum(AccumOp::Return, 1.0);
}

/// The tile as one byte a pixel, in rows padded to four bytes. A refusal is logged.
fn read(gl: &mut Context, tile: &Tile, format: PixelFormat) -> Vec<u8> {
    let mut bytes = vec![0; (tile.side.next_multiple_of(4) * tile.side) as usize];
    let room = PixelsMut::new(format, PixelType::UnsignedByte, &mut bytes);
    _ = gl.read_pixels(tile.corner, [tile.side; 2], room);
    bytes
}
