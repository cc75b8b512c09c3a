//! The vertex stage on the CPU, for what a core context cannot rasterise.
//!
//! Dashes, lines beyond the driver's, outlines that depend on their polygon, selection and feedback
//! all need whole primitives. An [`Assembler`] makes those from positions and hands them to a
//! [`Sink`], and an [`Interpolator`] shades the ones that show.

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
