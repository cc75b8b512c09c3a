//! GLU, and GLUT's shapes, for [`fixedgl`]. Search these pages for a C name to find its counterpart.
//!
//! | To | Use |
//! |---|---|
//! | Draw a sphere, a cylinder or a disk | [`Quadric`] |
//! | Draw a cube, a torus or another of GLUT's shapes | [`glut`] |
//! | Fill a concave polygon, or one with holes | `Polygon`, with the default feature `tessellator` |
//! | Make a mipmapped texture of any image | [`build_2d_mipmaps`] |
//! | Resize an image | [`scale_image`] |
//! | Set up a camera | [`ortho_2d`], [`Context::perspective`], [`Context::look_at`] |
//! | Find what is under the pointer | [`Context::pick_matrix`], [`unproject`] |
//!
//! A call that draws reports a bad argument as any GL call does, through [`Context::get_error`].
//! One that has a result in C returns an [`Error`].

#![forbid(unsafe_code)]

#[macro_use]
mod glu_enum;

mod circle;
mod error;
pub mod glut;
mod image;
mod quadric;
#[cfg(feature = "tessellator")]
mod tessellator;

use fixedgl::Context;

pub use error::{Error, error_string};
pub use fixedgl::{project, unproject};
pub use image::mipmaps::{
    Levels, build_1d_mipmaps, build_2d_mipmaps, build_3d_mipmaps, build_mipmap_levels,
};
pub use image::scale::scale_image;
pub use quadric::{DrawStyle, Normals, Orientation, Quadric, Surface};
#[cfg(feature = "tessellator")]
pub use tessellator::{
    Corner, Crossing, MAX_POLYGON_VERTICES, Outline, Polygon, Triangles, Vertices, WindingRule,
};

/// Multiplies the current matrix by a parallel projection for drawing in two dimensions.
#[doc(alias = "gluOrtho2D")]
pub fn ortho_2d(
    gl: &mut Context,
    left: impl Into<f64>,
    right: impl Into<f64>,
    bottom: impl Into<f64>,
    top: impl Into<f64>,
) {
    gl.ortho(left.into(), right.into(), bottom.into(), top.into(), -1.0, 1.0);
}

#[cfg(all(doctest, feature = "tessellator"))]
#[doc = include_str!("../../docs/glu.md")]
struct Guide;
