//! GLUT's solid and wire shapes, and freeglut's cylinder and rhombic dodecahedron.
//!
//! All have normals and none has texture coordinates. A round shape of more than 2²⁴ faces is
//! refused, and one with too few divisions to have a surface draws nothing.
//!
//! ```
//! # let mut gl = fixedgl::Headless::new(8, 8, fixedgl::Api::Core)?;
//! use fixedgl_glu::glut;
//!
//! glut::solid_torus(&mut gl, 0.25, 0.75, 12, 24);
//! glut::wire_cube(&mut gl, 2);
//! # Ok::<(), fixedgl::Error>(())
//! ```

mod polyhedra;
mod round;
mod shapes;

pub use shapes::*;
