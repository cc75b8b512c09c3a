//! What a drawing sends, as feedback tells it: each primitive's positions, texture coordinates and
//! normals. Everything drawn must lie within 1 of the origin on each axis.

use fixedgl::glam::{Vec2, Vec3};
use fixedgl::{
    Capability, Context, FeedbackType, GlEnum, RenderMode, TexCoordName, TexGen, TexGenMode,
};

use crate::reference::{SIZE, c};

const CAPACITY: usize = 1 << 20;
/// The numbers of one vertex: position, colour and texture coordinates.
const STRIDE: usize = 3 + 4 + 4;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: Vec3,
    pub coords: Vec2,
    pub normal: Vec3,
}

/// A point, a line or a triangle.
pub type Piece = Vec<Vertex>;

/// The drawing is fed back twice, the second time with its normals as texture coordinates.
pub fn on_layer(gl: &mut Context, draw: impl Fn(&mut Context)) -> Vec<Piece> {
    let generated = [
        (TexCoordName::S, Capability::TextureGenS),
        (TexCoordName::T, Capability::TextureGenT),
        (TexCoordName::R, Capability::TextureGenR),
    ];
    pieces([false, true].map(|normals| {
        gl.enable(Capability::Texture2D);
        for (coord, capability) in generated {
            gl.tex_gen(coord, TexGen::Mode(TexGenMode::NormalMap));
            gl.set_enabled(capability, normals);
        }
        gl.normal3f(0.6, 0.0, 0.8);
        gl.tex_coord2f(7.0, 7.0);
        gl.feedback_buffer(CAPACITY, FeedbackType::XyzColorTexture);
        gl.render_mode(RenderMode::Feedback);
        draw(gl);
        let count = gl.render_mode(RenderMode::Render).unwrap();
        gl.feedback().values()[..count].to_vec()
    }))
}

/// The same in the current context, whose functions are `gl`.
pub fn on_driver(gl: &c::Gl, draw: impl Fn()) -> Vec<Piece> {
    let generated = [(c::S, c::TEXTURE_GEN_S), (c::T, c::TEXTURE_GEN_T), (c::R, c::TEXTURE_GEN_R)];
    // SAFETY: the context is current, and feedback ends before its buffer does.
    pieces([false, true].map(|normals| unsafe {
        // Mesa generates coordinates only for a complete texture.
        gl.TexImage2D(c::TEXTURE_2D, 0, 3, 1, 1, 0, c::RGB, c::UNSIGNED_BYTE, std::ptr::null());
        gl.Enable(c::TEXTURE_2D);
        for (coord, capability) in generated {
            gl.TexGeni(coord, c::TEXTURE_GEN_MODE, c::NORMAL_MAP as i32);
            if normals { gl.Enable(capability) } else { gl.Disable(capability) }
        }
        gl.Viewport(0, 0, SIZE as i32, SIZE as i32);
        gl.Normal3f(0.6, 0.0, 0.8);
        gl.TexCoord2f(7.0, 7.0);
        let mut values = vec![0.0; CAPACITY];
        gl.FeedbackBuffer(
            CAPACITY as i32,
            FeedbackType::XyzColorTexture.to_gl(),
            values.as_mut_ptr(),
        );
        gl.RenderMode(c::FEEDBACK);
        draw();
        values.truncate(gl.RenderMode(c::RENDER).try_into().unwrap());
        values
    }))
}

/// Those that have no length or no area are left out.
fn pieces([plain, normals]: [Vec<f32>; 2]) -> Vec<Piece> {
    assert_eq!(plain.len(), normals.len());
    let window = Vec3::new(SIZE as f32, SIZE as f32, 1.0);
    let vertex = |at: usize| Vertex {
        position: Vec3::from_slice(&plain[at..]) / window * 2.0 - 1.0,
        coords: Vec2::from_slice(&plain[at + 7..]),
        normal: Vec3::from_slice(&normals[at + 7..]),
    };
    let (mut pieces, mut at) = (Vec::new(), 0);
    while let Some(&token) = plain.get(at) {
        let (head, count) = match token as u32 {
            c::POINT_TOKEN => (1, 1),
            c::POLYGON_TOKEN => (2, plain[at + 1] as usize),
            _ => (1, 2),
        };
        let piece: Piece = (0..count).map(|index| vertex(at + head + index * STRIDE)).collect();
        let apart =
            |index: usize| piece[index].position.distance(piece[(index + 1) % count].position);
        if count == 1 || (0..count).all(|index| apart(index) > 1e-5) {
            pieces.push(piece);
        }
        at += head + count * STRIDE;
    }
    pieces
}

impl Vertex {
    fn is_near(&self, other: &Self) -> bool {
        self.position.abs_diff_eq(other.position, 1e-5)
            && self.coords.abs_diff_eq(other.coords, 1e-5)
            && self.normal.abs_diff_eq(other.normal, 1e-5)
    }
}

/// Whether they have the same vertices in the same order round them.
pub fn is_same(ours: &Piece, theirs: &Piece) -> bool {
    let from = |first| ours.iter().cycle().skip(first).zip(theirs).all(|(a, b)| a.is_near(b));
    ours.len() == theirs.len() && (0..if ours.len() == 3 { 3 } else { 1 }).any(from)
}

#[track_caller]
pub fn assert_same_in_order(ours: &[Piece], theirs: &[Piece], case: &str) {
    for (index, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
        assert!(is_same(ours, theirs), "{case}: piece {index} is\n{ours:?}\nnot\n{theirs:?}");
    }
    assert_eq!(ours.len(), theirs.len(), "{case}");
}
