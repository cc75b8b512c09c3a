//! Kinds of texture, and ways to apply them.

use fixedgl::{glam::*, *};

use super::{Lesson, SPARE, Tile, textured_quad};

pub const LESSONS: &[Lesson] = &[
    ("legacy formats", legacy_formats),
    ("1D, texgen", contours),
    ("3D", solid),
    ("cube map", cube_map),
    ("border colour", border),
    ("combine", combine),
    ("shadow", shadow),
    ("DXT1", compressed),
];

/// Red, green, blue and white, less and less opaque.
const TEXELS: [u8; 16] = [255, 60, 60, 255, 60, 255, 60, 190, 60, 60, 255, 120, 255, 255, 255, 60];

/// Binds and enables a fresh texture without mipmaps.
fn spare(gl: &mut Context, target: TextureTarget, switch: Capability) -> TextureTarget {
    gl.bind_texture(target, SPARE);
    gl.tex_parameter(target, TexParameter::MinFilter(MinFilter::Linear));
    gl.enable(switch);
    target
}

fn spare_2d(gl: &mut Context) -> TextureTarget {
    spare(gl, TextureTarget::Texture2D, Capability::Texture2D)
}

fn generate_coordinates(gl: &mut Context, mode: TexGenMode) {
    use {Capability::*, TexCoordName::*};
    for (coordinate, switch, plane) in
        [(S, TextureGenS, Vec4::X), (T, TextureGenT, Vec4::Y), (R, TextureGenR, Vec4::Z)]
    {
        gl.tex_gen(coordinate, TexGen::Mode(mode));
        gl.tex_gen(coordinate, TexGen::ObjectPlane(plane * 1.5));
        gl.enable(switch);
    }
}

fn legacy_formats(gl: &mut Context, _: &Tile) {
    use InternalFormat::*;
    let target = spare_2d(gl);
    gl.tex_parameter(target, TexParameter::MagFilter(MagFilter::Nearest));
    gl.enable(Capability::Blend);
    gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
    gl.color3f(1.0, 0.8, 0.4);
    gl.scalef(0.45, 0.45, 1.0);
    for format in [Alpha, Luminance, LuminanceAlpha, Intensity] {
        gl.tex_image_2d(target, 0, format, [2, 2], Pixels::rgba(&TEXELS));
        gl.rotatef(90.0, 0.0, 0.0, 1.0);
        gl.push_matrix();
        gl.translatef(1.1, 1.1, 0.0);
        textured_quad(gl, 0.0, 1.0);
        gl.pop_matrix();
    }
}

fn contours(gl: &mut Context, tile: &Tile) {
    let target = spare(gl, TextureTarget::Texture1D, Capability::Texture1D);
    gl.tex_image_1d(target, 0, InternalFormat::Rgb, 4, Pixels::rgba(&TEXELS));
    gl.tex_env(TexEnv::Mode(EnvMode::Replace));
    generate_coordinates(gl, TexGenMode::EyeLinear);
    tile.draw_knot(gl);
}

fn solid(gl: &mut Context, tile: &Tile) {
    let target = spare(gl, TextureTarget::Texture3D, Capability::Texture3D);
    gl.tex_image_3d(target, 0, InternalFormat::Rgb, [2, 2, 2], Pixels::rgba(&TEXELS.repeat(2)));
    gl.tex_sub_image_3d(target, 0, [0, 0, 1], [2, 2, 1], Pixels::rgba(&[240; 16]));
    gl.tex_env(TexEnv::Mode(EnvMode::Replace));
    generate_coordinates(gl, TexGenMode::ObjectLinear);
    tile.draw_knot(gl);
}

fn cube_map(gl: &mut Context, tile: &Tile) {
    use ImageTarget::*;
    let target = spare(gl, TextureTarget::CubeMap, Capability::TextureCubeMap);
    gl.tex_parameter(target, TexParameter::MinFilter(MinFilter::Nearest));
    gl.tex_parameter(target, TexParameter::MagFilter(MagFilter::Nearest));
    let faces = [
        CubeMapPositiveX,
        CubeMapNegativeX,
        CubeMapPositiveY,
        CubeMapNegativeY,
        CubeMapPositiveZ,
        CubeMapNegativeZ,
    ];
    for (face, texel) in faces.into_iter().zip(TEXELS.chunks(4).cycle()) {
        gl.tex_image_2d(face, 0, InternalFormat::Rgb, [1, 1], Pixels::rgba(texel));
    }
    gl.tex_env(TexEnv::Mode(EnvMode::Replace));
    generate_coordinates(gl, TexGenMode::NormalMap);
    tile.draw_knot(gl);
}

fn border(gl: &mut Context, _: &Tile) {
    let target = spare_2d(gl);
    gl.tex_image_2d(target, 0, InternalFormat::Rgb, [2, 2], Pixels::rgba(&TEXELS));
    gl.tex_parameter(target, TexParameter::WrapS(Wrap::ClampToBorder));
    gl.tex_parameter(target, TexParameter::WrapT(Wrap::Clamp));
    gl.tex_parameter(target, TexParameter::BorderColor(vec4(1.0, 0.7, 0.2, 1.0)));
    textured_quad(gl, -0.6, 1.6);
}

fn combine(gl: &mut Context, tile: &Tile) {
    gl.bind_texture(TextureTarget::Texture2D, tile.bricks);
    gl.enable(Capability::Texture2D);
    gl.active_texture(1);
    let target = spare_2d(gl);
    gl.tex_image_2d(target, 0, InternalFormat::Rgb, [2, 2], Pixels::rgba(&TEXELS));
    gl.tex_env(TexEnv::Mode(EnvMode::Combine));
    gl.tex_env(TexEnv::CombineRgb(CombineFunction::AddSigned));
    textured_quad(gl, 0.0, 1.0);
}

/// Copies the knot's depths into a texture, and lights only what lies before them.
fn shadow(gl: &mut Context, tile: &Tile) {
    tile.draw_knot(gl);
    let target = spare_2d(gl);
    gl.copy_tex_image_2d(target, 0, InternalFormat::DepthComponent, tile.corner, [tile.side; 2]);
    gl.tex_parameter(target, TexParameter::CompareMode(CompareMode::CompareRToTexture));
    gl.matrix_mode(MatrixMode::Texture);
    gl.translatef(0.0, 0.0, 0.9);
    gl.color3f(0.9, 0.8, 0.5);
    textured_quad(gl, 0.0, 1.0);
    gl.load_identity();
}

fn compressed(gl: &mut Context, _: &Tile) {
    // Orange and blue in 5:6:5, then two bits for each of the 16 texels.
    let block = [0x00, 0xFD, 0x1F, 0x22, 0x78, 0x1E, 0x87, 0xE1];
    let target = spare_2d(gl);
    gl.compressed_tex_image_2d(target, 0, InternalFormat::CompressedRgbS3tcDxt1, [4, 4], &block);
    gl.tex_parameter(target, TexParameter::MagFilter(MagFilter::Nearest));
    textured_quad(gl, 0.0, 1.0);
}
