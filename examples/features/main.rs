//! A sheet of the rest of OpenGL 1.5, one small lesson to a tile.
//!
//! The browser tests compare it with the desktop, so each tile also shows that its feature works
//! on WebGL2.

mod framebuffer;
mod geometry;
mod texturing;

use common::{Font, Frame, NoArgs, Scene, pixel_projection, shapes::Shape, textures};
use fixedgl::{
    AttribMask, Capability, ClearMask, Context, MatrixMode, Mesh, Primitive, glam::Vec2,
};

const MOST_COLUMNS: u32 = 6;
/// The fewest pixels across a column: a label's longest word must fit.
const NARROWEST: u32 = 92;
/// Pixels above the tiles, for the overlay.
const TOP: u32 = 64;
/// Pixels around a label.
const GAP: u32 = 7;

/// What a lesson draws with. Its matrices map -1..1 to the tile, and its state is put back after it.
struct Tile<'a> {
    /// In window pixels, from the bottom left.
    corner: [i32; 2],
    side: u32,
    time: f32,
    knot: &'a Mesh,
    /// A texture of bricks.
    bricks: u32,
}

type Lesson = (&'static str, fn(&mut Context, &Tile));

/// A texture name for a lesson to fill, deleted after it.
const SPARE: u32 = 1000;

struct Features {
    knot: Mesh,
    bricks: u32,
    font: Font,
}

impl Scene for Features {
    const NAME: &str = "features";
    const ABOUT: &str = "A sheet of the rest of OpenGL 1.5, one small lesson to a tile";
    type Args = NoArgs;

    fn new(gl: &mut Context, _: NoArgs) -> anyhow::Result<Self> {
        let knot =
            Shape::knot(96, 12).painted(|at| Vec2::from(at.tex_coord).extend(1.0).extend(1.0));
        Ok(Self { knot: knot.mesh()?, bricks: textures::bricks(gl), font: Font::new(gl) })
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        gl.clear_color(0.09, 0.1, 0.13, 1.0);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH | ClearMask::STENCIL);
        let lessons = [geometry::LESSONS, texturing::LESSONS, framebuffer::LESSONS].concat();
        let [width, height] = frame.size;
        let columns = (width / NARROWEST).clamp(1, MOST_COLUMNS);
        let rows = (lessons.len() as u32).div_ceil(columns);
        let top = if columns == MOST_COLUMNS { TOP } else { 4 };
        let cell = [width / columns, height.saturating_sub(top) / rows];
        let wrap = |label| Font::wrap(label, cell[0] as f32 - Font::CELL.x);
        let lines = lessons.iter().map(|(label, _)| wrap(label).len()).max().unwrap_or(1);
        let caption = GAP + lines as u32 * Font::CELL.y as u32;
        let side = cell[0].min(cell[1]).saturating_sub(caption).max(1);

        for (place, (label, lesson)) in (0..).zip(lessons) {
            let middle = (place % columns * cell[0] + cell[0] / 2) as i32;
            let bottom = (top + place / columns * cell[1] + side) as i32;
            let corner = [middle - side as i32 / 2, height as i32 - bottom];
            let tile =
                Tile { corner, side, time: frame.time, knot: &self.knot, bricks: self.bricks };
            tile.show(gl, lesson);

            pixel_projection(gl, frame.size);
            for (row, line) in wrap(label).iter().enumerate() {
                let offset = Font::CELL * Vec2::new(line.len() as f32 / -2.0, row as f32);
                self.font.draw(gl, Vec2::new(middle as f32, bottom as f32 + 2.0) + offset, line);
            }
        }
    }
}

impl Tile<'_> {
    fn show(&self, gl: &mut Context, lesson: fn(&mut Context, &Tile)) {
        let ([x, y], side) = (self.corner, self.side as i32);
        gl.push_attrib(AttribMask::all());
        gl.viewport(x, y, side, side);
        gl.scissor(x, y, side, side);
        gl.enable(Capability::ScissorTest);
        gl.clear_color(0.17, 0.19, 0.25, 1.0);
        gl.clear(ClearMask::COLOR);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.ortho(-1.0, 1.0, -1.0, 1.0, -1.0, 1.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        lesson(gl, self);
        gl.pop_attrib();
        gl.delete_texture(SPARE);
    }

    /// The knot, turning.
    fn draw_knot(&self, gl: &mut Context) {
        gl.enable(Capability::DepthTest);
        gl.push_matrix();
        gl.rotatef(self.time * 20.0, 0.3, 1.0, 0.0);
        gl.draw_mesh(self.knot);
        gl.pop_matrix();
        gl.disable(Capability::DepthTest);
    }
}

/// A quad over the tile, with texture coordinates from `low` to `high` on the first two units.
fn textured_quad(gl: &mut Context, low: f32, high: f32) {
    gl.begin(Primitive::Quads);
    for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
        let coords = low + (high - low) * corner;
        gl.multi_tex_coord2f(0, coords.x, coords.y);
        gl.multi_tex_coord2f(1, coords.x, coords.y);
        gl.vertex((corner * 2.0 - 1.0).extend(0.0));
    }
    gl.end();
}

/// A block of `count` vertices round a circle, each in its own colour.
fn wheel(gl: &mut Context, primitive: Primitive, count: u32, radius: f32) {
    gl.begin(primitive);
    for step in 0..count {
        let at = Vec2::from_angle(std::f32::consts::TAU * step as f32 / count as f32);
        gl.color3f(0.6 + 0.4 * at.x, 0.6 + 0.4 * at.y, 0.6 - 0.4 * at.x);
        gl.vertex((at * radius).extend(0.0));
    }
    gl.end();
}

common::main!(Features);
