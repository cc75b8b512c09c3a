//! Declarations and definitions of functions.

use super::checker::Checker;
use super::scopes::Symbol;
use super::specifiers::qualifiers;
use crate::ir::{Body, Function, Parameter, Passing, Storage, Variable};
use crate::limits::OVERLOADS;
use crate::log::{Checked, bail, ensure};
use crate::types::Type;
use glsl_lang::ast::{self, FunctionParameterDeclarationData as Declared};

impl Checker<'_> {
    /// Gives the index of the function, and the names that `prototype` gives its parameters.
    pub(super) fn declare_function<'p>(
        &mut self,
        prototype: &'p ast::FunctionPrototype,
    ) -> Checked<(usize, Vec<Option<&'p str>>)> {
        let name = prototype.name.as_str();
        ensure!(
            self.scopes.is_global() || !self.dialect.is_120(),
            "`{name}` is declared within a function"
        );
        ensure!(prototype.ty.qualifier.is_none(), "the result of `{name}` cannot have a qualifier");
        let result = self.specified(&prototype.ty.ty)?;
        ensure!(
            result.len() != Some(0) && !result.has_sampler(),
            "`{name}` cannot return a `{result}`"
        );
        let (mut parameters, mut names) = (Vec::new(), Vec::new());
        for declared in &prototype.parameters {
            let (parameter, called) = self.parameter(declared)?;
            if parameter.ty == Type::Void {
                let is_bare = matches!(declared.content, Declared::Unnamed(None, _));
                ensure!(is_bare && prototype.parameters.len() == 1, "a parameter cannot be `void`");
            } else {
                parameters.push(parameter);
                names.push(called);
            }
        }
        self.enter(&prototype.name);
        let is_plain = result == Type::Void && parameters.is_empty();
        ensure!(name != "main" || is_plain, "`main` must take nothing and return `void`");
        let index =
            self.add_function(Function { name: name.into(), parameters, result, body: None })?;
        Ok((index, names))
    }

    fn parameter<'p>(
        &mut self,
        declared: &'p ast::FunctionParameterDeclaration,
    ) -> Checked<(Parameter, Option<&'p str>)> {
        let (qualifier, specifier, declarator) = match self.enter(declared) {
            Declared::Named(qualifier, named) => (qualifier, &named.ty, Some(&named.ident)),
            Declared::Unnamed(qualifier, specifier) => (qualifier, specifier, None),
        };
        let passing = match qualifiers(qualifier.as_ref())[..] {
            [] | ["in"] => Passing::In,
            ["const"] | ["const", "in"] => Passing::Const,
            ["out"] => Passing::Out,
            ["inout"] => Passing::InOut,
            ref words => bail!("a parameter cannot be `{}`", words.join(" ")),
        };
        let base = match (&specifier.ty.content, declarator) {
            // 1.10 can only put the size of a nameless parameter after its type.
            (ast::TypeSpecifierNonArrayData::TypeName(name), None) => {
                let ty = self.type_named(name.as_str())?;
                self.arrayed(ty, specifier.array_specifier.as_ref())?
            }
            _ => self.specified(specifier)?,
        };
        let ty = self.arrayed(base, declarator.and_then(|named| named.array_spec.as_ref()))?;
        ensure!(ty.len() != Some(0), "a parameter that is an array needs a size");
        if passing.writes() {
            ensure!(!ty.has_sampler(), "a sampler cannot be an `out` parameter");
            if ty.len().is_some() {
                self.dialect.needs_120("an array as an `out` parameter")?;
            }
        }
        Ok((Parameter { ty, passing }, declarator.map(|named| named.ident.as_str())))
    }

    /// The index of `new`, which is that of an earlier declaration in this scope if there is one.
    fn add_function(&mut self, new: Function) -> Checked<usize> {
        let (name, functions) = (new.name.clone(), &mut self.module.functions);
        let known = self.scopes.here(&name).find_map(|symbol| match symbol {
            Symbol::Functions(known) => Some(known),
            _ => None,
        });
        let same_types = |old: &Function| {
            old.parameters.iter().map(|old| &old.ty).eq(new.parameters.iter().map(|new| &new.ty))
        };
        let (index, is_first) = (functions.len(), known.is_none());
        if let Some(known) = known {
            if let Some(&index) = known.iter().find(|&&index| same_types(&functions[index])) {
                let old = &functions[index];
                ensure!(
                    old.result == new.result,
                    "`{name}` was declared to return `{}`",
                    old.result
                );
                ensure!(
                    old.parameters == new.parameters,
                    "`{name}` was declared with other qualifiers"
                );
                return Ok(index);
            }
            ensure!(known.len() < OVERLOADS, "more than {OVERLOADS} functions are called `{name}`");
            known.push(index);
        }
        functions.push(new);
        if is_first {
            self.declare(&name, Symbol::Functions(vec![index]))?;
        }
        Ok(index)
    }

    pub(super) fn define_function(&mut self, definition: &ast::FunctionDefinition) -> Checked {
        let (index, names) = self.declare_function(&definition.prototype)?;
        let (function, name) = (&self.module.functions[index], definition.prototype.name.as_str());
        ensure!(function.body.is_none(), "`{name}` is already defined");
        self.function = Some((function.result.clone(), function.result == Type::Void));
        self.scopes.open();
        let mut parameters = Vec::new();
        for (Parameter { ty, passing }, called) in
            function.parameters.clone().into_iter().zip(names)
        {
            let storage =
                if passing == Passing::Const { Storage::ConstParameter } else { Storage::Local };
            let Some(called) = called else { bail!("a parameter of `{name}` has no name") };
            let variable = self.add_variable(Variable::new(called, ty, storage));
            self.declare(called, Symbol::Variable(variable))?;
            parameters.push(variable);
        }
        let statements = self.statements(&definition.statement.statement_list)?;
        self.scopes.close();
        self.enter(&definition.prototype.name);
        ensure!(
            self.function.take().is_some_and(|(_, returns)| returns),
            "`{name}` has no `return`"
        );
        self.module.functions[index].body = Some(Body { parameters, statements });
        Ok(())
    }
}
