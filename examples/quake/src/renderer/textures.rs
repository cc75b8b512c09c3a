//! The level's textures in GL, and their animation.

use fixedgl::{InternalFormat, MinFilter, Pixels, TexParameter, TextureTarget};

use super::level::Level;
use super::{Context, bind};

const FRAMES_PER_SECOND: f32 = 5.0;

pub struct Textures {
    pub names: Vec<u32>,
}

impl Textures {
    pub fn new(gl: &mut Context, level: &Level) -> Self {
        let names = level.textures.iter().map(|texture| {
            upload(gl, texture.size, &texture.texels, MinFilter::LinearMipmapLinear)
        });
        Self { names: names.collect() }
    }

    /// Binds the frame of `texture` that shows at `time`. Binding it once more costs no draw call.
    pub fn bind(&self, gl: &mut Context, level: &Level, texture: usize, time: f32) {
        let shown = match &level.textures[texture].frames[..] {
            [] => texture,
            frames => frames[(time * FRAMES_PER_SECOND) as usize % frames.len()],
        };
        bind(gl, self.names[shown]);
    }
}

/// Makes a texture, with mipmaps if `filter` reads them, and leaves it bound.
pub fn upload(gl: &mut Context, size: [u32; 2], texels: &[[u8; 4]], filter: MinFilter) -> u32 {
    let (name, target) = (gl.gen_texture(), TextureTarget::Texture2D);
    bind(gl, name);
    gl.tex_parameter(target, TexParameter::MinFilter(filter));
    gl.tex_parameter(target, TexParameter::GenerateMipmap(filter != MinFilter::Linear));
    gl.tex_image_2d(target, 0, InternalFormat::Rgba, size, Pixels::rgba(texels.as_flattened()));
    name
}
