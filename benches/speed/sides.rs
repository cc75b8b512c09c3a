//! Who draws, and what: each pair gets a GL context of its own.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use fixedgl::{Api, Offscreen, Profile};
use quake::level::Level;
use serde::{Deserialize, Serialize};

use crate::c_api::Session;
use crate::driver::Driver;
use crate::driver_calls::counting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub enum Workload {
    /// A small lightmapped polygon per block, sorted by texture
    World,
    /// A matrix and a skin per model, short strips, a colour per vertex
    Models,
    /// One long block, a colour per triangle
    Particles,
    /// A matrix and a colour per quad
    Sprites,
    /// Each character sets its state and puts it back
    Text,
    /// One small lit display list under many matrices
    Lists,
    /// Vertex arrays rewritten before each small indexed draw
    Arrays,
    /// Texture, environment and fog really change on every quad
    Churn,
    /// The quake example's renderer
    Quake,
    /// The models, under a vertex and a fragment shader
    Shaders,
    /// Two new uniforms for every quad
    Uniforms,
    /// Sprites drawn into eight textures, each of which is then shown
    Targets,
    /// A quad in each of [`Workload::VARIANTS`] states in turn
    #[value(skip)]
    Variants,
}

impl Workload {
    pub const VARIANTS: usize = 16;

    /// How many polygons, models or characters a frame has.
    pub fn things(self) -> usize {
        match self {
            Self::World => 7500,
            Self::Models | Self::Shaders => 96,
            Self::Targets => 600,
            Self::Particles => 15_000,
            Self::Sprites | Self::Text | Self::Uniforms => 4800,
            Self::Lists | Self::Arrays => 2000,
            Self::Churn => 1000,
            Self::Quake | Self::Variants => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub enum Side {
    /// The driver's compatibility profile
    Driver,
    /// The layer's Rust API
    Rust,
    /// The layer's C API
    C,
}

#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub workload: Workload,
    /// What the layer runs on.
    pub api: Api,
    /// Multiplies the number of things in a frame.
    pub scale: usize,
    pub size: [u32; 2],
    pub map: Option<&'a Path>,
    pub c_library: Option<&'a Path>,
    /// Whether the Rust side's calls of the driver are counted, which slows them.
    pub is_counted: bool,
}

impl Setup<'_> {
    pub fn level(&self) -> Result<Level> {
        self.map.map_or_else(|| Ok(Level::built_in()), |map| Level::open(map, None))
    }
}

/// The vertex arrays of one small draw.
pub struct Disc {
    pub positions: [[f32; 3]; 12],
    pub tex_coords: [[f32; 2]; 12],
    pub colors: [[u8; 4]; 12],
}

impl Disc {
    pub const INDICES: &[u32] = [
        [0, 1, 2],
        [2, 3, 4],
        [4, 5, 6],
        [6, 7, 8],
        [8, 9, 10],
        [10, 11, 0],
        [0, 2, 4],
        [4, 6, 8],
        [8, 10, 0],
        [0, 4, 8],
    ]
    .as_flattened();
}

pub trait Frames {
    /// Draws through to `glFinish`, and returns the size of the layer's streaming buffers.
    fn draw(&mut self, frame: usize) -> Result<usize>;
}

/// One side, ready to draw one workload.
pub struct Runner {
    frames: Box<dyn Frames>,
    context: Offscreen,
    next_frame: usize,
    pub stream_bytes: usize,
}

impl Runner {
    pub fn new(side: Side, setup: &Setup) -> Result<Self> {
        let profile = if side == Side::Driver { Profile::Compatibility } else { setup.api.into() };
        let context = Offscreen::new(setup.size[0], setup.size[1], profile)?;
        // SAFETY: the context is current now, and is made so again before each turn and the drop.
        let frames: Box<dyn Frames> = unsafe {
            if side == Side::Rust {
                let mut gl = fixedgl::Context::from_loader(|name| {
                    let function = context.get_proc_address(name);
                    if setup.is_counted { counting(name, function) } else { function }
                })?;
                // The C library reads the same variable.
                if std::env::var_os("FIXEDGL_PACING").is_some_and(|value| value == "0") {
                    gl.set_pacing(false);
                }
                Box::new(in_rust::workloads::Player::new(gl, setup)?)
            } else {
                let library = setup.c_library.filter(|_| side == Side::C);
                let session = library.map(|path| Session::attach(path, &context)).transpose()?;
                Box::new(in_c::workloads::Player::new(Driver::load(&context, session), setup)?)
            }
        };
        Ok(Self { frames, context, next_frame: 0, stream_bytes: 0 })
    }

    /// Makes its context current and goes back to the first frame, so that all draw the same ones.
    pub fn rewind(&mut self) -> Result<()> {
        self.next_frame = 0;
        Ok(self.context.make_current()?)
    }

    /// Draws the next frame, and returns how many milliseconds it took.
    pub fn time_frame(&mut self) -> Result<f64> {
        let start = Instant::now();
        self.stream_bytes = self.frames.draw(self.next_frame)?;
        self.next_frame += 1;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    }

    pub fn picture(&self) -> Result<Vec<u8>> {
        Ok(self.context.read_rgba()?)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // The layer deletes its objects from whichever context is current.
        self.context.make_current().expect("it has been current before");
    }
}

#[path = "."]
mod in_rust {
    use fixedgl::{Array, Arrays, Context, Primitive, RenderTarget};
    use quake::renderer;

    use super::Disc;

    mod programs;
    pub mod workloads;

    /// In Rust, a draw is given its arrays.
    fn enable_arrays(_: &mut Context) {}

    #[inline(always)]
    fn draw_arrays(gl: &mut Context, Disc { positions, tex_coords, colors }: &Disc) {
        let arrays = Arrays::new().vertex(Array::new(positions)).color(Array::new(colors));
        gl.draw_elements(
            Primitive::Triangles,
            &arrays.tex_coord(Array::new(tex_coords)),
            Disc::INDICES,
        );
    }
}

#[path = "."]
#[expect(clippy::duplicate_mod, reason = "the same text, compiled for another `Context`")]
mod in_c {
    use quake::level;

    use crate::driver::{Driver as Context, draw_arrays, enable_arrays};
    use crate::driver_programs::RenderTarget;

    mod programs;
    #[path = "../../examples/quake/src/renderer/mod.rs"]
    #[allow(unused, reason = "only the viewer uses all of it")]
    mod renderer;
    pub mod workloads;
}
