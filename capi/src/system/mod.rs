//! The system's GL libraries, which the drop-in stands in front of.

pub mod drawable;
pub mod driver;
mod foreign;
mod library;

pub use driver::GlFunction;
pub use foreign::with_foreign_session;
pub use library::{Word, c_string};
