//! Declaring names, and finding them, the built-in ones too.

use super::checker::Checker;
use super::scopes::Symbol;
use crate::builtins;
use crate::ir::{Storage, Variable};
use crate::log::{Checked, ensure};
use crate::types::Type;
use std::sync::Arc;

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
        self.scopes.add(name, symbol);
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

    pub(super) fn type_named(&mut self, name: &str) -> Checked<Type> {
        self.find_type(name).ok_or_else(|| format!("`{name}` is not a type"))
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
