//! The vertex stage on the CPU, for what needs whole primitives.
//!
//! Dashes, lines beyond the driver's, outlines that depend on their polygon, selection and feedback
//! all do. An [`Assembler`] makes them from positions and hands those that show to a [`Sink`]. An
//! [`Interpolator`] shades what cannot be left to the GPU.

mod assemble;
mod clip;
mod interpolate;
mod lines;
mod report;
mod shade;

pub(crate) use assemble::*;
pub(crate) use clip::*;
pub(crate) use interpolate::*;
pub(crate) use lines::*;
pub(crate) use report::*;
pub(crate) use shade::*;
