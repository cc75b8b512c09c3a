//! Turns any polygon into triangles or into a clean outline.
//!
//! The contours are laid on an integer grid in their plane. There `i_overlay` finds the region that
//! the winding rule selects, and `i_triangle` fills it. Both are exact, so no input confuses them.

mod fan;
mod output;
mod plane;
mod polygon;
mod region;
mod tessellate;

pub use output::{Corner, Crossing, Outline, Triangles, Vertices};
pub use polygon::{MAX_POLYGON_VERTICES, Polygon, WindingRule};
