//! Selection and feedback: the two modes in which primitives are reported instead of drawn.
//!
//! The context owns both buffers, so that no pointer outlives a call. They grow as they fill.

mod bounded;
mod feedback;
mod selection;

pub use feedback::*;
pub use selection::*;

pub use crate::vocabulary::QueryTarget;
