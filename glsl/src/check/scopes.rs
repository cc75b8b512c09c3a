//! What names mean.

use super::Checker;
use crate::builtins;
use crate::ir::{Storage, Variable};
use crate::log::{Checked, ensure};
use crate::types::Type;
use std::collections::HashMap;
use std::sync::Arc;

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
    built_in: HashMap<String, Symbol>,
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

impl Checker<'_> {
    pub(super) fn declare(&mut self, name: &str, symbol: Symbol) -> Checked {
        ensure!(!name.starts_with("gl_"), "`{name}` has the reserved prefix `gl_`");
        // In 1.10 a function and a variable can have one name.
        let apart = !self.dialect.is_120();
        let clashes = self.scopes.here(name).any(|old| match (&*old, &symbol) {
            (Symbol::Variable(_), Symbol::Functions(_))
            | (Symbol::Functions(_), Symbol::Variable(_)) => !apart,
            _ => true,
        });
        ensure!(!clashes, "`{name}` is already declared");
        let scopes = &mut self.scopes;
        scopes.meanings.entry(name.into()).or_default().push((scopes.inner.len(), symbol));
        if let Some(names) = scopes.inner.last_mut() {
            names.push(name.into());
        }
        Ok(())
    }

    pub(super) fn add_variable(&mut self, variable: Variable) -> usize {
        self.module.variables.push(variable);
        self.module.variables.len() - 1
    }

    /// The variable or structure that `name` stands for.
    pub(super) fn find(&mut self, name: &str) -> Option<Symbol> {
        let Some(short) = name.strip_prefix("gl_") else {
            let hides =
                |symbol: &&Symbol| self.dialect.is_120() || !matches!(symbol, Symbol::Functions(_));
            return self.scopes.all(name).find(hides).cloned();
        };
        if !self.scopes.built_in.contains_key(name) {
            let symbol = match builtins::structure(short) {
                Some(structure) => Symbol::Struct(Type::Struct(Arc::new(structure))),
                None => {
                    let variable = self.built_in_variable(name, short)?;
                    Symbol::Variable(self.add_variable(variable))
                }
            };
            self.scopes.built_in.insert(name.into(), symbol);
        }
        self.scopes.built_in.get(name).cloned()
    }

    pub(super) fn find_type(&mut self, name: &str) -> Option<Type> {
        Type::named(name, self.dialect).or_else(|| match self.find(name)? {
            Symbol::Struct(ty) => Some(ty),
            _ => None,
        })
    }

    fn built_in_variable(&mut self, name: &str, short: &str) -> Option<Variable> {
        if let Some(value) = builtins::constant(short, self.resources) {
            let value = Some([value as f64].into());
            return Some(Variable { value, ..Variable::new(name, Type::INT, Storage::Const) });
        }
        if let Some((which, ty, is_output)) = builtins::variable(short, self.stage, self.resources)
        {
            let storage = if is_output { Storage::Output(which) } else { Storage::Input(which) };
            return Some(Variable::new(name, ty, storage));
        }
        let (state, element, len) = builtins::state(short, self.resources)?;
        let ty = len.into_iter().fold(self.find_type(element)?, Type::array);
        Some(Variable::new(name, ty, Storage::State(state)))
    }
}
