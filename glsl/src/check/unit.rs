//! A whole shader.

use super::checker::Checker;
use super::scopes::Scopes;
use crate::calls::{CallGraph, Callee};
use crate::ir::{Module, Storage};
use crate::log::{Checked, Error, ensure};
use crate::syntax::Tree;
use crate::target::{Dialect, Resources, Stage};
use glsl_lang::ast::ExternalDeclarationData as External;

pub(crate) fn check(
    tree: &Tree,
    stage: Stage,
    dialect: Dialect,
    resources: &Resources,
) -> Result<Module, Error> {
    let mut checker = Checker {
        stage,
        dialect,
        resources,
        module: Module::default(),
        scopes: Scopes::default(),
        at: 0,
        function: None,
        loops: 0,
        folded: 0,
    };
    match checker.unit(tree) {
        Ok(()) => Ok(checker.module),
        Err(message) => Err(Error { place: tree.places.get(checker.at).copied(), message }),
    }
}

impl Checker<'_> {
    fn unit(&mut self, tree: &Tree) -> Checked {
        for external in &tree.unit.0 {
            match self.enter(external) {
                External::FunctionDefinition(definition) => self.define_function(definition)?,
                External::Declaration(declaration) => {
                    let mut initializers = Vec::new();
                    self.declaration(declaration, &mut initializers)?;
                    self.module.initializers.append(&mut initializers);
                }
                // The preprocessor leaves no directive in the text.
                External::Preprocessor(_) => {}
            }
        }
        for variable in &mut self.module.variables {
            if variable.ty.len() == Some(0) && variable.storage == Storage::Local {
                variable.fit_to_reach();
            }
        }
        let written = |name| self.module.variables.iter().any(|at| at.written && at.name == name);
        let both = written("gl_FragColor") && written("gl_FragData");
        ensure!(!both, "the shader writes both `gl_FragColor` and `gl_FragData`");
        self.forbid_recursion()
    }

    fn forbid_recursion(&self) -> Checked {
        let resolve = |id @ (_, index): (usize, usize)| {
            let function = &self.module.functions[index];
            let statements = function.body.as_ref().map_or(&[][..], |body| &body.statements);
            Ok(Callee { id, name: &function.name, statements })
        };
        let mut graph = CallGraph::default();
        (0..self.module.functions.len())
            .try_for_each(|index| graph.enter(resolve((0, index))?, &resolve).map(drop))
    }
}
