//! The names in a translation.
//!
//! Each is the shader's own with an underscore and a number of its own. So none is a keyword, a
//! built-in or a name of the host's, and it no longer matters which scope hid what.

use std::collections::HashMap;

/// The names of one program, whose stages must agree on those of varyings.
#[derive(Default)]
pub(crate) struct Names {
    shared: HashMap<String, usize>,
    private: HashMap<(usize, usize), usize>,
}

impl Names {
    /// The name of what all shaders that say `name` mean.
    pub fn shared(&mut self, name: &str) -> String {
        let next = self.shared.len() + self.private.len();
        numbered(name, *self.shared.entry(name.into()).or_insert(next))
    }

    /// The name of what only one shader of a stage knows, as `id`.
    pub fn private(&mut self, name: &str, id: (usize, usize)) -> String {
        let next = self.shared.len() + self.private.len();
        numbered(name, *self.private.entry(id).or_insert(next))
    }
}

/// Later versions and WebGL reserve double underscores and some prefixes, and limit the length.
pub(super) fn numbered(name: &str, number: usize) -> String {
    let end = name.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let stem = &name[..end.unwrap_or(name.len()).min(32)];
    let words: Vec<_> = stem.split('_').filter(|word| !word.is_empty()).collect();
    let is_safe = words.first().is_some_and(|first| {
        !["gl", "GL", "webgl", "fgl"].contains(first)
            && !first.starts_with(|at: char| at.is_ascii_digit())
    });
    format!("{}{}_{number}", if is_safe { "" } else { "x" }, words.join("_"))
}
