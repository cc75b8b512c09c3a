//! Textures made in code. Each function returns a texture's name, and leaves it bound.

use fixedgl::{
    Context, InternalFormat, MinFilter, Pixels, TexParameter, TextureTarget,
    glam::{UVec2, Vec2, Vec3, Vec4, vec2},
};

/// A square, mipmapped, repeating texture whose texels come from `color`, given (0..1, 0..1).
pub fn paint(gl: &mut Context, size: u32, color: impl Fn(Vec2) -> Vec4) -> u32 {
    let centre =
        |texel: u32| (UVec2::new(texel % size, texel / size).as_vec2() + 0.5) / size as f32;
    let texels: Vec<u8> = (0..size * size).map(centre).map(color).flat_map(to_bytes).collect();

    let (texture, target) = (gl.gen_texture(), TextureTarget::Texture2D);
    gl.bind_texture(target, texture);
    gl.tex_image_2d(target, 0, InternalFormat::Rgba, [size, size], Pixels::rgba(&texels));
    gl.generate_mipmap(target);
    gl.tex_parameter(target, TexParameter::MinFilter(MinFilter::LinearMipmapLinear));
    texture
}

/// Two by two mottled tiles, light and dark, in greys for vertex colours to tint.
pub fn checker(gl: &mut Context) -> u32 {
    paint(gl, 128, |uv| {
        let tile = if (uv.x < 0.5) == (uv.y < 0.5) { 0.9 } else { 0.58 };
        grey(tile + 0.2 * (clouds(uv, 8) - 0.5))
    })
}

/// Four courses of grey bricks.
pub fn bricks(gl: &mut Context) -> u32 {
    paint(gl, 128, |uv| {
        let course = (uv.y * 4.0).floor();
        let wall = vec2((uv.x * 2.0 + course * 0.5) % 2.0, uv.y * 4.0);
        let mortar = wall.x.fract() < 0.04 || wall.y.fract() < 0.08;
        let brick = if mortar { 0.42 } else { 0.72 + 0.2 * random(wall.as_uvec2()) };
        grey(brick + 0.3 * (clouds(uv, 8) - 0.5))
    })
}

/// Soft noise in 0..1 that tiles the unit square, with `cells` blobs across and finer detail.
pub fn clouds(uv: Vec2, cells: u32) -> f32 {
    let octave = |cells: u32| {
        let point = uv.rem_euclid(Vec2::ONE) * cells as f32;
        let blend = point.fract().map(|t| t * t * (3.0 - 2.0 * t));
        let corner = |x, y| random((point.as_uvec2() + UVec2::new(x, y)) % cells);
        let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * blend.x;
        row(0) + (row(1) - row(0)) * blend.y
    };
    (4.0 * octave(cells) + 2.0 * octave(cells * 2) + octave(cells * 4)) / 7.0
}

/// A fixed number in 0..1 for each cell, the same on every platform.
pub fn random(cell: UVec2) -> f32 {
    fastrand::Rng::with_seed(u64::from(cell.x) << 32 | u64::from(cell.y)).f32()
}

fn grey(level: f32) -> Vec4 {
    Vec3::splat(level).extend(1.0)
}

pub(crate) fn to_bytes(color: Vec4) -> [u8; 4] {
    (color * 255.0).round().to_array().map(|channel| channel as u8)
}
