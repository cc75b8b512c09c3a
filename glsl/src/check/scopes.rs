//! What names mean.

use crate::types::Type;
use std::collections::HashMap;

#[derive(Clone)]
pub(super) enum Symbol {
    Variable(usize),
    Struct(Type),
    Functions(Vec<usize>),
}

#[derive(Default)]
pub(super) struct Scopes {
    /// The meanings of each name, with the depths of their scopes, innermost last.
    meanings: HashMap<String, Vec<(usize, Symbol)>>,
    /// The names that each scope within the global one declares.
    inner: Vec<Vec<String>>,
    /// The built-in variables and structures named so far.
    pub built_in: HashMap<String, Symbol>,
}

impl Scopes {
    pub fn open(&mut self) {
        self.inner.push(Vec::new());
    }

    pub fn close(&mut self) {
        for name in self.inner.pop().into_iter().flatten() {
            self.meanings.get_mut(&name).and_then(Vec::pop);
        }
    }

    /// Gives `name` one more meaning, in the innermost scope.
    pub fn add(&mut self, name: &str, symbol: Symbol) {
        self.meanings.entry(name.into()).or_default().push((self.inner.len(), symbol));
        if let Some(names) = self.inner.last_mut() {
            names.push(name.into());
        }
    }

    pub fn is_global(&self) -> bool {
        self.inner.is_empty()
    }

    /// The meanings of `name`, innermost first.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &Symbol> {
        self.meanings.get(name).into_iter().flatten().rev().map(|(_, symbol)| symbol)
    }

    /// The meanings that the innermost scope gives `name`.
    pub fn here(&mut self, name: &str) -> impl Iterator<Item = &mut Symbol> {
        let (all, depth) = (self.meanings.get_mut(name).into_iter().flatten(), self.inner.len());
        all.rev().take_while(move |(at, _)| *at == depth).map(|(_, symbol)| symbol)
    }
}
