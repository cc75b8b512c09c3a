//! Logic op and counted samples, for drivers that lack them.
//!
//! Draws are first *rehearsed* on a stage: a framebuffer of the layer's own, with a copy of the real
//! one's depth and stencil. There each fragment takes one off its pixel, by blending alone, so any
//! shader will do. The sum is a query's count. Where no pixel was reached twice, one pass can apply
//! a logic op to them all; elsewhere the draws are halved until that holds.

mod halves;
mod passes;
mod perform;
mod stage;
mod survey;
