//! Textures keep the precision that their format asks for, however their pixels come.

use crate::common::{Picture, assert_matches_driver, on_each_api};
use crate::fixtures::*;
use fixedgl::*;

/// Stores two `texels` as `internal`, and reads them back as they were given.
fn round_trip<T: bytemuck::Pod>(
    gl: &mut Context,
    internal: InternalFormat,
    format: PixelFormat,
    ty: PixelType,
    texels: [T; 2],
) -> [T; 2] {
    gl.tex_image_2d(
        TEXTURE_2D,
        0,
        internal,
        [2, 1],
        Pixels::new(format, ty, bytemuck::bytes_of(&texels)),
    );
    let mut found = [T::zeroed(); 2];
    gl.get_tex_image(TEXTURE_2D, 0, PixelsMut::new(format, ty, bytemuck::bytes_of_mut(&mut found)))
        .unwrap();
    found
}

#[test]
fn deep_and_floating_point_texels_come_back_whole() {
    use InternalFormat::*;
    use PixelType::{Float, HalfFloat, UnsignedInt2101010Rev, UnsignedShort};
    on_each_api(SIZE, |gl| {
        let shorts = [1000_u16, 65534];
        assert_eq!(
            round_trip(gl, Luminance16, PixelFormat::Luminance, UnsignedShort, shorts),
            shorts
        );
        assert_eq!(round_trip(gl, Alpha16, PixelFormat::Alpha, UnsignedShort, shorts), shorts);
        assert_eq!(
            round_trip(gl, R16F, PixelFormat::Red, HalfFloat, [0xC123_u16, 0x7000]),
            [0xC123, 0x7000]
        );
        let tens = [0x1234_5678_u32, 0xFEDC_BA98];
        assert_eq!(round_trip(gl, Rgb10A2, PixelFormat::Rgba, UnsignedInt2101010Rev, tens), tens);
        let colors = [[-3.5_f32, 1e9, 0.1], [0.0, 2.0, 1e-9]];
        assert_eq!(round_trip(gl, Rgb32F, PixelFormat::Bgr, Float, colors), colors);
        assert_eq!(
            round_trip(gl, Intensity32F, PixelFormat::Luminance, Float, [-2.0_f32, 7.5]),
            [-2.0, 7.5]
        );
        assert_eq!(
            round_trip(gl, Luminance16, PixelFormat::Luminance, Float, [-2.0_f32, 7.5]),
            [0.0, 1.0]
        );
        assert_driver_is_content(gl);
    });
}

#[test]
fn a_texture_that_began_with_coarse_pixels_takes_fine_ones() {
    on_each_api(SIZE, |gl| {
        let coarse = [0xF800_u16, 0x07E0, 0x001F, 0xFFFF];
        let coarse =
            Pixels::new(PixelFormat::Rgb, PixelType::UnsignedShort565, bytemuck::bytes_of(&coarse));
        let fine = Pixels::rgba(&[1, 2, 3, 255]);
        let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
        gl.tex_image_2d(TEXTURE_2D, 0, InternalFormat::Rgb, [2, 2], coarse);
        gl.tex_sub_image_2d(TEXTURE_2D, 0, [1, 1], [1, 1], fine);
        assert_eq!(
            layer_texels(gl, TEXTURE_2D.into(), 0),
            [red, green, blue, [1, 2, 3, 255]].concat()
        );

        // Levels that come in different types still make a complete texture.
        gl.bind_texture(TEXTURE_2D, 1);
        gl.tex_image_2d(TEXTURE_2D, 0, InternalFormat::Rgb, [2, 2], coarse);
        gl.tex_image_2d(TEXTURE_2D, 1, InternalFormat::Rgb, [1, 1], fine);
        gl.enable(Capability::Texture2D);
        gl.tex_coord2f(0.25, 0.25);
        gl.rectf(-1.0, -1.0, 1.0, 1.0);
        Picture::of(gl).assert_pixel(3, 3, red);
        assert_driver_is_content(gl);
    });
}

#[test]
fn red_green_srgb_and_rectangle_textures_sample_as_on_the_driver() {
    use InternalFormat::*;
    let texels = noisy_rgba(3, [5, 3]);
    for (target, switch, scale) in [
        (TEXTURE_2D, Capability::Texture2D, [1.0, 1.0]),
        (TextureTarget::Rectangle, Capability::TextureRectangle, [5.0, 3.0]),
    ] {
        assert_matches_driver(SIZE, |gl| {
            gl.enable(switch);
            gl.tex_parameter(target, TexParameter::MinFilter(MinFilter::Linear));
            gl.tex_parameter(target, TexParameter::WrapS(Wrap::ClampToBorder));
            for (at, format) in
                [Red, Rg16, Srgb8Alpha8, Sluminance, Rgb16F, LuminanceAlpha32F, Alpha16, Srgb]
                    .into_iter()
                    .enumerate()
            {
                gl.viewport(at as i32 % 2 * 16, at as i32 / 2 * 8, 16, 8);
                gl.tex_image_2d(target.into(), 0, format, [5, 3], Pixels::rgba(&texels));
                gl.begin(Primitive::Quads);
                for [s, t] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
                    gl.tex_coord2f(s * scale[0], t * scale[1]);
                    gl.vertex2f(2.0 * s - 1.0, 2.0 * t - 1.0);
                }
                gl.end();
            }
        });
    }
}

#[test]
fn a_rectangle_has_no_mipmaps_and_does_not_repeat() {
    const RECTANGLE: TextureTarget = TextureTarget::Rectangle;
    type Call = fn(&mut Context);
    let calls: [(Call, ErrorKind); 4] = [
        (
            |gl| gl.tex_image_2d(RECTANGLE, 1, InternalFormat::Rgba, [1, 1], None),
            ErrorKind::InvalidValue,
        ),
        (
            |gl| gl.tex_parameter(RECTANGLE, TexParameter::WrapS(Wrap::Repeat)),
            ErrorKind::InvalidEnum,
        ),
        (|gl| gl.tex_parameter(RECTANGLE, TexParameter::BaseLevel(1)), ErrorKind::InvalidOperation),
        (|gl| gl.generate_mipmap(RECTANGLE), ErrorKind::InvalidEnum),
    ];
    on_each_api(SIZE, |gl| {
        for (call, kind) in calls {
            call(gl);
            assert_eq!(gl.get_error().map(|misuse| misuse.kind), Some(kind));
        }
    });
}
