//! Checking a syntax tree against the rules of the language, into a [`Module`](crate::ir::Module).
//!
//! It stops at the first error. Where the specification leaves room, or programs are known to
//! overstep it, it does as Mesa does.

mod calls;
mod checker;
mod declarations;
mod expressions;
mod functions;
mod names;
mod operators;
mod scopes;
mod specifiers;
mod statements;
mod unit;

pub(crate) use unit::check;
