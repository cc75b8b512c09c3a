//! Text as textured quads.

use embedded_graphics::{
    image::GetPixel,
    mono_font::{MonoFont, ascii::FONT_7X13},
    prelude::{OriginDimensions, Point},
};
use fixedgl::{
    AttribMask, BlendFactor, Capability, Context, InternalFormat, MagFilter, MatrixMode, MinFilter,
    Pixels, Primitive, TexParameter, TextureTarget,
    glam::{Vec2, vec2},
};

const FACE: MonoFont = FONT_7X13;

/// A fixed-width ASCII font in a texture.
pub struct Font {
    texture: u32,
}

impl Font {
    /// The size of one character, in pixels.
    pub const CELL: Vec2 = vec2(FACE.character_size.width as _, FACE.character_size.height as _);

    /// Uploads the glyphs, leaving their texture bound.
    pub fn new(gl: &mut Context) -> Self {
        let size = FACE.image.size();
        let texels: Vec<u8> = (0..size.height as i32)
            .flat_map(|y| (0..size.width as i32).map(move |x| Point::new(x, y)))
            .map(|point| FACE.image.pixel(point).is_some_and(|pixel| pixel.is_on()))
            .flat_map(|inked| [255, 255, 255, if inked { 255 } else { 0 }])
            .collect();

        let (texture, target) = (gl.gen_texture(), TextureTarget::Texture2D);
        gl.bind_texture(target, texture);
        gl.tex_image_2d(target, 0, InternalFormat::Rgba, size.into(), Pixels::rgba(&texels));
        gl.tex_parameter(target, TexParameter::MinFilter(MinFilter::Nearest));
        gl.tex_parameter(target, TexParameter::MagFilter(MagFilter::Nearest));
        Self { texture }
    }

    /// Breaks `text` between words into lines that fit in `width` pixels.
    pub fn wrap(text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::<String>::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if (line.len() + 1 + word.len()) as f32 * Self::CELL.x <= width => {
                    *line = format!("{line} {word}");
                }
                _ => lines.push(word.into()),
            }
        }
        lines
    }

    /// Draws lines one below another.
    pub fn draw_lines(&self, gl: &mut Context, corner: impl Into<Vec2>, lines: &[String]) {
        let corner = corner.into();
        for (row, line) in lines.iter().enumerate() {
            self.draw(gl, corner + Self::CELL * vec2(0.0, row as f32), line);
        }
    }

    /// Draws one line in the current colour, from its top left corner, under [`pixel_projection`].
    pub fn draw(&self, gl: &mut Context, corner: impl Into<Vec2>, text: &str) {
        let atlas = FACE.image.size();
        let columns = (atlas.width / FACE.character_size.width) as usize;
        let cell_in_atlas = Self::CELL / vec2(atlas.width as f32, atlas.height as f32);
        let corner = corner.into().round();

        gl.push_attrib(AttribMask::ENABLE | AttribMask::TEXTURE | AttribMask::COLOR_BUFFER);
        gl.enable(Capability::Texture2D);
        gl.bind_texture(TextureTarget::Texture2D, self.texture);
        gl.enable(Capability::Blend);
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        gl.begin(Primitive::Quads);
        for (place, character) in text.chars().enumerate() {
            let glyph = FACE.glyph_mapping.index(character);
            let cell = vec2((glyph % columns) as f32, (glyph / columns) as f32);
            for offset in [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X] {
                let texel = (cell + offset) * cell_in_atlas;
                let pixel = corner + (vec2(place as f32, 0.0) + offset) * Self::CELL;
                gl.tex_coord2f(texel.x, texel.y);
                gl.vertex2f(pixel.x, pixel.y);
            }
        }
        gl.end();
        gl.pop_attrib();
    }
}

/// Loads matrices under which one unit is a pixel, counted from the top left corner.
pub fn pixel_projection(gl: &mut Context, [width, height]: [u32; 2]) {
    gl.matrix_mode(MatrixMode::Projection);
    gl.load_identity();
    gl.ortho(0.0, width.into(), height.into(), 0.0, -1.0, 1.0);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.load_identity();
}
