//! The object that is faded, and a picture of it under each method.

use std::cell::Cell;
use std::f32::consts::{PI, TAU};
use std::rc::Rc;

use anyhow::Result;
use common::shapes::Shape;
use common::{Font, Frame, Scene, pixel_projection};
use fixedgl::glam::{vec3, vec4};
use fixedgl::{BlendFactor, Capability, ClearMask, Context, FadeMethod, MatrixMode, Mesh};

use super::measure::Case;

pub const METHODS: [(FadeMethod, &str); 3] = [
    (FadeMethod::Texture, "texture"),
    (FadeMethod::Vertex, "vertex"),
    (FadeMethod::Uniform, "uniform"),
];

/// A ball of radius 1 with a colour of its own at each of exactly so many vertices.
pub fn ball(vertices: u32) -> Shape {
    let rows =
        (1..=vertices.isqrt()).rev().find(|&rows| vertices.is_multiple_of(rows)).unwrap_or(1);
    Shape::sphere(vertices / rows - 1, rows - 1)
        .painted(|vertex| {
            let [around, up] = vertex.tex_coord;
            let hue = around * TAU * 2.0 + up * PI * 3.0;
            (vec3(0.0, 1.0, 2.0).map(|third| (hue + third * TAU / 3.0).cos()) * 0.45 + 0.55)
                .extend(1.0)
        })
        .shaded()
}

/// A bar across the picture, to be seen through the balls.
pub fn backdrop() -> Result<Mesh> {
    let bar = Shape::surface([256, 3], |at| vec3(at.x * 2.0 - 1.0, (at.y - 0.5) / 8.0, 0.0));
    Ok(bar.painted(|_| vec4(0.1, 0.1, 0.25, 1.0)).mesh()?)
}

/// Draws what does not fade, and sets the stage for balls on `columns` by `rows` unit cells.
pub fn begin_frame(
    gl: &mut Context,
    backdrop: &Mesh,
    [width, height]: [u32; 2],
    [columns, rows]: [u32; 2],
) {
    gl.viewport(0, 0, width as _, height as _);
    gl.clear_color(0.55, 0.55, 1.0, 1.0);
    gl.clear(ClearMask::COLOR);
    gl.enable(Capability::CullFace);
    gl.enable(Capability::Blend);
    gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);

    for mode in [MatrixMode::Modelview, MatrixMode::Projection] {
        gl.matrix_mode(mode);
        gl.load_identity();
    }
    gl.set_alpha_scale(1.0);
    gl.draw_mesh(backdrop);

    let cell = (width as f32 / columns as f32).min(height as f32 / rows as f32);
    gl.scalef(2.0 * cell / width as f32, 2.0 * cell / height as f32, -1.0);
    gl.translatef(-(columns as f32) / 2.0, -(rows as f32) / 2.0, 0.0);
    gl.matrix_mode(MatrixMode::Modelview);
}

/// Loads the matrix for the ball in one cell of the grid.
pub fn place(gl: &mut Context, [column, row]: [u32; 2]) {
    gl.load_identity();
    gl.translatef(column as f32 + 0.5, row as f32 + 0.5, 0.0);
    gl.scalef(0.45, 0.45, 0.45);
}

/// The case that is being measured, shared with the scene that shows it.
#[derive(Clone, Default, clap::Args)]
pub struct Progress {
    #[arg(skip)]
    pub case: Rc<Cell<Option<Case>>>,
}

/// The three methods side by side. They should look alike.
pub struct Comparison {
    backdrop: Mesh,
    ball: Mesh,
    font: Font,
    progress: Progress,
}

impl Scene for Comparison {
    const NAME: &str = "fade_bench";
    const ABOUT: &str = "Times the texture, vertex and uniform fades against each other";
    const KEYS: &[(&str, &str)] = &[("Esc", "stop")];
    type Args = Progress;

    fn new(gl: &mut Context, progress: Progress) -> Result<Self> {
        Ok(Self { backdrop: backdrop()?, ball: ball(3000).mesh()?, font: Font::new(gl), progress })
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        begin_frame(gl, &self.backdrop, frame.size, [3, 1]);
        gl.set_alpha_scale(0.625 - 0.375 * (frame.time * PI / 2.0).cos());
        for (column, (method, _)) in (0..).zip(METHODS) {
            gl.set_fade_method(method);
            place(gl, [column, 0]);
            gl.draw_mesh(&self.ball);
        }
        gl.set_alpha_scale(1.0);

        let [width, height] = frame.size.map(|pixels| pixels as f32);
        let cell = height.min(width / 3.0);
        pixel_projection(gl, frame.size);
        gl.color3f(0.0, 0.0, 0.0);
        for (column, (_, name)) in [-1.0, 0.0, 1.0].into_iter().zip(METHODS) {
            let left = (width - Font::CELL.x * name.len() as f32) / 2.0 + column * cell;
            self.font.draw(gl, [left, (height + cell * 0.92) / 2.0], name);
        }
    }

    fn status(&self) -> Vec<String> {
        self.progress.case.get().map(|case| format!("measuring {case}")).into_iter().collect()
    }
}
