//! What an example implements, and what it is told on each frame.

use clap::ValueEnum;
use fixedgl::{Context, FadeMethod};

use crate::{Form, Input};

/// One example. The context's state is the scene's own, and lasts from frame to frame.
pub trait Scene: Sized {
    /// The example's name, as given to `cargo run --example`.
    const NAME: &str;
    /// One line for `--help` and the gallery.
    const ABOUT: &str;
    /// Each key and what it does, for the overlay. `H` and `Esc` are taken.
    const KEYS: &[(&str, &str)] = &[];
    /// Whether a click captures the mouse, so that [`Input::look`] needs no dragging.
    const MOUSE_LOOK: bool = false;
    /// The moment that a screenshot shows when `--time` is not given.
    const POSTER_TIME: f32 = 1.0;

    /// The arguments beyond those that every example takes. All must have defaults.
    type Args: clap::Args;

    /// Loads and uploads. An error is shown as one line, with its causes.
    fn new(gl: &mut Context, args: Self::Args) -> anyhow::Result<Self>;

    /// Reacts to the user, before each `draw`.
    fn update(&mut self, _input: &Input, _frame: &Frame) {}

    /// Lists whatever its flags and keys can set, for the web page's controls.
    fn settings(&mut self, _form: &mut Form) {}

    /// Clears and draws, with the viewport already set to the whole frame.
    ///
    /// A screenshot jumps straight to its time, so animate by [`Frame::time`].
    fn draw(&mut self, gl: &mut Context, frame: &Frame);

    /// Lines for the overlay, about the frame just drawn.
    fn status(&self) -> Vec<String> {
        Vec::new()
    }

    /// A line for each thing that has gone wrong since the last call, without ending the scene.
    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// For a scene with no arguments of its own.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct NoArgs {}

/// When and how large to draw.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Seconds since the start.
    pub time: f32,
    /// Seconds since the last frame, at most 0.1. Zero in a screenshot.
    pub delta: f32,
    /// Width and height in pixels, never zero.
    pub size: [u32; 2],
}

impl Frame {
    /// Width over height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.size[0]) / f64::from(self.size[1])
    }
}

/// The vertical field of view for a panel: `degrees`, or more if a narrow one would cut the sides off.
pub fn field_of_view(degrees: f64, aspect: f64) -> f64 {
    const NARROW: f64 = 0.8;
    let half_height = (degrees / 2.0).to_radians().tan() * (NARROW / aspect).max(1.0);
    2.0 * half_height.atan().to_degrees()
}

/// The fog modes as an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum FogChoice {
    /// No fog
    Off,
    /// Rises evenly between two distances
    Linear,
    /// e^-(density * z)
    Exp,
    /// e^-(density * z)^2
    Exp2,
}

/// The fade methods as an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum MethodChoice {
    /// The texture ramp if a stage is free, else the best fall-back
    Auto,
    /// A ramp on a texture stage
    Texture,
    /// Rewritten vertex alpha
    Vertex,
    /// A multiplication in the shader
    Uniform,
}

impl From<MethodChoice> for FadeMethod {
    fn from(choice: MethodChoice) -> Self {
        match choice {
            MethodChoice::Auto => Self::Auto,
            MethodChoice::Texture => Self::Texture,
            MethodChoice::Vertex => Self::Vertex,
            MethodChoice::Uniform => Self::Uniform,
        }
    }
}
