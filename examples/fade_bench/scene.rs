//! The stage, and a picture of the object under each method.

use std::cell::RefCell;
use std::f32::consts::PI;
use std::rc::Rc;

use anyhow::Result;
use common::shapes::Shape;
use common::{Font, Frame, Scene, pixel_projection};
use fixedgl::glam::{vec3, vec4};
use fixedgl::{BlendFactor, Capability, ClearMask, Context, FadeMethod, MatrixMode, Mesh};

use crate::model::ball;
use crate::route::{Object, Route};

pub const METHODS: [(FadeMethod, &str); 3] = [
    (FadeMethod::Texture, "texture"),
    (FadeMethod::Vertex, "vertex"),
    (FadeMethod::Uniform, "uniform"),
];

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

/// What the scene shows. The command line's flags for it are read elsewhere.
#[derive(Clone, Default, clap::Args)]
pub struct Show {
    #[arg(skip)]
    pub model: Option<Rc<Shape>>,
    #[arg(skip)]
    pub route: Route,
    /// What is being measured.
    #[arg(skip)]
    pub status: Rc<RefCell<Vec<String>>>,
}

/// The three methods side by side. They should look alike.
pub struct Comparison {
    backdrop: Mesh,
    object: Object,
    font: Font,
    status: Rc<RefCell<Vec<String>>>,
}

impl Scene for Comparison {
    const NAME: &str = "fade_bench";
    const ABOUT: &str = "Times the texture, vertex and uniform fades against each other";
    const KEYS: &[(&str, &str)] = &[("Esc", "stop")];
    type Args = Show;

    fn new(gl: &mut Context, Show { model, route, status }: Show) -> Result<Self> {
        let object = route.prepare(gl, &model.unwrap_or_else(|| Rc::new(ball(3000))))?;
        Ok(Self { backdrop: backdrop()?, object, font: Font::new(gl), status })
    }

    fn draw(&mut self, gl: &mut Context, frame: &Frame) {
        begin_frame(gl, &self.backdrop, frame.size, [3, 1]);
        gl.set_alpha_scale(0.625 - 0.375 * (frame.time * PI / 2.0).cos());
        for (column, (method, _)) in (0..).zip(METHODS) {
            gl.set_fade_method(method);
            place(gl, [column, 0]);
            self.object.draw(gl);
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
        self.status.borrow().clone()
    }
}
