//! OpenGL 1.x immediate mode and fixed function on GL 3.3 core, GLES 3.0 and WebGL2.
//!
//! A [`Context`] has GL's functions as methods, and GL's constants as enums: `glBegin(GL_QUADS)`
//! is `gl.begin(Primitive::Quads)`. Search these pages for a GL name to find its counterpart.
//!
//! | To | Use |
//! |---|---|
//! | Draw with no display, or in a window | `Headless`, `Window` |
//! | Draw in a context of your own | [`Context::from_glow`], [`Context::hand_over`] |
//! | Submit vertices | [`Context::begin`], [`Arrays`], [`Context::new_list`], [`Mesh`] |
//! | Draw into a texture | [`Context::create_render_target`], [`Context::draw_into`] |
//! | Add fog | [`Fog`] |
//! | Fade something | [`Context::set_alpha_scale`], [`fade`] |
//! | Ask what `glGet` would tell | [`Context::state`], [`Context::capabilities`], [`limits`] |
//! | Finish a frame, and see what it cost | [`Context::end_frame`] |
//! | Find out why a call did nothing | [`Context::get_error`], or the `log` crate's warnings |
//! | Find out why the screen is black | [`Context::explain`] |
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `headless` | `Headless`, through glutin | yes |
//! | `window` | `Window`, through glutin and winit | yes |
//! | `image` | Screenshots, and textures from the `image` crate's images | yes |
//! | `s3tc` | S3TC textures | yes |
//! | `shaders` | GLSL 1.10 and 1.20, in the module `program` | no |
//! | `serde` | Serialisation of the fades | no |

// The floors, from the bottom. Each imports only from those before it: see docs/architecture.md.
#[macro_use]
mod vocabulary;

pub mod state;

pub mod evaluator;
pub mod explain;
pub mod geometry;
pub mod pixels;
#[cfg(feature = "shaders")]
pub mod program;
pub mod render_mode;
mod software;
pub mod texture;

mod shader;

mod backend;

mod renderer;

mod context;

pub mod fade;

pub use context::{Context, MappedBuffer, RenderTarget, ShareGroup, project, unproject};
pub use renderer::{FadeCounts, Stats};
pub use shader::ShaderSource;
pub use vocabulary::{Capabilities, Error, ErrorKind, FramebufferInfo, GlEnum, Misuse, limits};

// Every type of a topic can be had from the root too, so that one `use` serves a port.
#[doc(hidden)]
pub use {
    evaluator::*, geometry::*, pixels::*, render_mode::*, state::*, texture::*, vocabulary::lock,
};

pub use {glam, glow};

#[cfg(all(any(feature = "headless", feature = "window"), not(target_family = "wasm")))]
mod host;

#[cfg(all(any(feature = "headless", feature = "window"), not(target_family = "wasm")))]
pub use host::*;
#[cfg(feature = "image")]
pub use image;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub use winit;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/framebuffers.md")]
struct FramebuffersPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/platforms.md")]
struct Platforms;

#[cfg(doctest)]
#[doc = include_str!("../docs/porting.md")]
struct Porting;
