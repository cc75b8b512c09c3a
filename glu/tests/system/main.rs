//! The crate beside the system's libGLU and freeglut, which draw on the driver's own fixed function.

#![cfg(target_os = "linux")]

#[macro_use]
mod reference;

#[path = "../../../tests/common/capped.rs"]
mod capped;
mod feedback;
mod glut;
mod images;
mod matrices;
mod memory;
mod quadrics;
mod tessellator;
