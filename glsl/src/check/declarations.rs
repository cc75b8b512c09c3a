//! Declarations of variables.

use super::checker::Checker;
use super::scopes::Symbol;
use super::specifiers::qualifiers;
use crate::builtins::BuiltIn;
use crate::ir::{Expr, Statement, Storage, Variable};
use crate::log::{Checked, bail, ensure};
use crate::target::Stage;
use crate::types::{Scalar, Type};
use glsl_lang::ast::{self, DeclarationData as Declaration};

impl Checker<'_> {
    /// Checks `declaration`, and adds to `out` what it does when it runs.
    pub(super) fn declaration(
        &mut self,
        declaration: &ast::Declaration,
        out: &mut Vec<Statement>,
    ) -> Checked {
        match self.enter(declaration) {
            Declaration::FunctionPrototype(prototype) => self.declare_function(prototype).map(drop),
            Declaration::Invariant(name) => self.make_invariant(name.as_str()),
            Declaration::InitDeclaratorList(list) => {
                let (head, model) = (&list.head, self.model(&list.head.ty)?);
                if let Some(name) = &head.name {
                    let (brackets, value) = (&head.array_specifier, &head.initializer);
                    self.variable(&model, name, brackets.as_ref(), value.as_ref(), out)?;
                }
                for next in &list.tail {
                    let (name, brackets) = (&next.ident.ident, next.ident.array_spec.as_ref());
                    self.variable(&model, name, brackets, next.initializer.as_ref(), out)?;
                }
                Ok(())
            }
            _ => bail!("syntax error in the declaration"),
        }
    }

    /// What the variables of one declaration have in common.
    pub(super) fn model(&mut self, specified: &ast::FullySpecifiedType) -> Checked<Variable> {
        let (words, global) = (qualifiers(specified.qualifier.as_ref()), self.scopes.is_global());
        let storage = match words[..] {
            [] if global => Storage::Global,
            [] => Storage::Local,
            ["const"] if global => Storage::GlobalConst,
            ["const"] => Storage::Const,
            ["uniform"] if global => Storage::Uniform,
            ["attribute"] if global && self.stage == Stage::Vertex => Storage::Attribute,
            ["varying"]
            | ["centroid" | "invariant", "varying"]
            | ["invariant", "centroid", "varying"]
                if global =>
            {
                Storage::Varying
            }
            _ => bail!("a variable cannot be `{}` here", words.join(" ")),
        };
        let (invariant, centroid) = (words.contains(&"invariant"), words.contains(&"centroid"));
        let plain = Variable::new("", self.specified(&specified.ty)?, storage);
        Ok(Variable { invariant, centroid, ..plain })
    }

    pub(super) fn variable(
        &mut self,
        model: &Variable,
        name: &ast::Identifier,
        brackets: Option<&ast::ArraySpecifier>,
        initializer: Option<&ast::Initializer>,
        out: &mut Vec<Statement>,
    ) -> Checked {
        let ty = self.arrayed(model.ty.clone(), brackets)?;
        let mut variable = Variable { name: name.as_str().into(), ty, ..model.clone() };
        let value = initializer.map(|value| self.initializer(&mut variable, value)).transpose()?;
        let name = self.enter(name).as_str();
        fits_storage(&variable)?;
        let (storage, ty) = (variable.storage, variable.ty.clone());
        let is_settled = variable.value.is_some();
        let index = match self.redeclare(&variable)? {
            Some(index) => index,
            None => {
                let index = self.add_variable(variable);
                self.declare(name, Symbol::Variable(index))?;
                if storage == Storage::Local {
                    out.push(Statement::Declare(index, value));
                    return Ok(());
                }
                index
            }
        };
        if let Some(value) = value.filter(|_| !is_settled) {
            out.push(Statement::Evaluate(Expr::variable(ty, index).assign(value)));
        }
        Ok(())
    }

    fn initializer(
        &mut self,
        variable: &mut Variable,
        initializer: &ast::Initializer,
    ) -> Checked<Expr> {
        let ast::InitializerData::Simple(value) = self.enter(initializer) else {
            bail!("an initialiser cannot be a list in braces")
        };
        let (value, name) = (self.expression(value)?, &variable.name);
        match (variable.storage, variable.ty.len()) {
            (Storage::Attribute | Storage::Varying, _) => {
                bail!("`{name}` cannot have an initialiser")
            }
            (Storage::Uniform, _) => self.dialect.needs_120("the initialiser of a uniform")?,
            (_, Some(_)) => self.dialect.needs_120("the initialiser of an array")?,
            _ => {}
        }
        ensure!(!variable.ty.has_sampler(), "the sampler `{name}` cannot have an initialiser");
        if let (Some(0), Some(len)) = (variable.ty.len(), value.ty.len()) {
            variable.ty = variable.ty.element().clone().array(len);
        }
        let value = self.convert(value, &variable.ty, &format!("the initialiser of `{name}`"))?;
        let may_vary = matches!(variable.storage, Storage::Local | Storage::Global);
        ensure!(may_vary || value.value().is_some(), "the initialiser of `{name}` is not constant");
        variable.value = value.value().filter(|_| variable.storage != Storage::Local).cloned();
        variable.initialized = true;
        Ok(value)
    }

    /// The variable that `new` declares again, if it does: an array may get its size that way.
    fn redeclare(&mut self, new: &Variable) -> Checked<Option<usize>> {
        let name = &new.name;
        let earlier = match name.starts_with("gl_") && self.scopes.is_global() {
            true => self.find(name),
            false => self.scopes.here(name).next().cloned(),
        };
        let Some(Symbol::Variable(index)) = earlier else { return Ok(None) };
        let old = &mut self.module.variables[index];
        let is_coords = old.is_coords();
        let resizes = old.ty.len() == Some(0)
            && old.ty.element() == new.ty.element()
            && (old.storage == new.storage || is_coords && new.storage == Storage::Varying);
        let Some(len) = new.ty.len().filter(|_| resizes) else { return Ok(None) };
        ensure!(len == 0 || len >= old.reach, "`{name}` has already been indexed past {len}");
        let most = self.resources.texture_coords;
        ensure!(!is_coords || len <= most, "`{name}` cannot have more than {most} elements");
        let Variable { storage, used, written, reach, .. } = *old;
        *old = Variable { storage, used, written, reach, ..new.clone() };
        Ok(Some(index))
    }

    fn make_invariant(&mut self, name: &str) -> Checked {
        ensure!(self.scopes.is_global(), "`invariant` belongs outside functions");
        let Some(Symbol::Variable(index)) = self.find(name) else {
            bail!("`{name}` is not declared")
        };
        let variable = &mut self.module.variables[index];
        let passes_on = match variable.storage {
            Storage::Varying | Storage::Output(_) => true,
            Storage::Input(which) => self.stage == Stage::Fragment && which != BuiltIn::FrontFacing,
            _ => false,
        };
        ensure!(passes_on, "`{name}` cannot be invariant, as it does not pass between stages");
        ensure!(!variable.used, "`{name}` is made invariant after its use");
        variable.invariant = true;
        Ok(())
    }
}

fn fits_storage(Variable { name, ty, storage, initialized, .. }: &Variable) -> Checked {
    let floats = |ty: &Type| ty.shape().is_some_and(|shape| shape.scalar == Scalar::Float);
    ensure!(*ty != Type::Void, "`{name}` cannot be `void`");
    match storage {
        Storage::Attribute => ensure!(floats(ty), "the attribute `{name}` cannot be a `{ty}`"),
        Storage::Varying => {
            ensure!(floats(ty.element()), "the varying `{name}` cannot be a `{ty}`")
        }
        Storage::Const | Storage::GlobalConst => {
            ensure!(*initialized, "the constant `{name}` needs an initialiser")
        }
        Storage::Uniform => {}
        _ => ensure!(!ty.has_sampler(), "the sampler `{name}` must be a uniform or a parameter"),
    }
    Ok(())
}
