//! What every shader can name without declaring it.

mod functions;
mod state;
mod variables;

pub use functions::Level;
pub(crate) use functions::{Lookup, Meaning, overloads};
pub use state::{Face, Matrix, State};
pub(crate) use state::{state, structure};
pub use variables::BuiltIn;
pub(crate) use variables::{constant, variable};
