//! Spheres, cylinders and disks, vertex for vertex as GLU draws them.

mod cylinder;
mod disk;
mod pen;
mod sphere;
mod style;
mod surface;

pub use style::{DrawStyle, Normals, Orientation, Quadric};
pub use surface::Surface;
