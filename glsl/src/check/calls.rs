//! Calls of functions, constructors and `length`.

use super::checker::Checker;
use super::scopes::Symbol;
use super::specifiers::limit_size;
use crate::builtins::{self, Meaning};
use crate::ir::{Expr, Operation, Parameter, Passing, Storage, Variable};
use crate::log::{Checked, bail, ensure};
use crate::types::{Shape, Type};
use glsl_lang::ast::{self, FunIdentifierData as Callee};

/// The object and the name of the method that `callee` is, if it is one.
pub(super) fn method(callee: &Callee) -> Option<(&ast::Expr, &str)> {
    let Callee::Expr(expr) = callee else { return None };
    let ast::ExprData::Dot(object, name) = &expr.content else { return None };
    Some((object, name.as_str()))
}

impl Checker<'_> {
    pub(super) fn call(&mut self, callee: &Callee, arguments: Vec<Expr>) -> Checked<Expr> {
        if let Callee::TypeSpecifier(specifier) = callee {
            let defines = matches!(specifier.ty.content, ast::TypeSpecifierNonArrayData::Struct(_));
            ensure!(!defines, "a constructor cannot define a structure");
            let ty = self.specified(specifier)?;
            return self.construct(ty, arguments);
        }
        match (callee.as_ident(), method(callee), &arguments[..]) {
            (Some(name), ..) => self.call_named(name.as_str(), arguments),
            (_, Some((_, "length")), [Expr { ty: Type::Array(_, len), .. }]) => {
                self.dialect.needs_120("the method `length`")?;
                Ok(Expr::constant(Type::INT, [*len as f64]))
            }
            _ => bail!("only a function, a type or an array's `length` can be called"),
        }
    }

    fn call_named(&mut self, name: &str, arguments: Vec<Expr>) -> Checked<Expr> {
        if let Some(ty) = self.find_type(name) {
            return self.construct(ty, arguments);
        }
        let mut own = Vec::new();
        for symbol in self.scopes.all(name) {
            match symbol {
                Symbol::Functions(functions) => own.clone_from(functions),
                _ if self.dialect.is_120() => bail!("`{name}` is not a function"),
                _ => continue,
            }
            break;
        }
        // A shader's own functions hide the built-in ones of their name.
        let built_in = match own.is_empty() {
            true => builtins::overloads(name, self.stage, self.dialect),
            false => Vec::new(),
        };
        let inputs = |types: &[Type]| -> Vec<_> {
            types.iter().map(|ty| Parameter { ty: ty.clone(), passing: Passing::In }).collect()
        };
        let lists: Vec<_> = built_in.iter().map(|overload| inputs(&overload.parameters)).collect();
        let declared = own.iter().map(|&index| &self.module.functions[index].parameters[..]);
        let candidates: Vec<_> = declared.chain(lists.iter().map(|list| &list[..])).collect();
        let chosen = self.choose(name, &candidates, &arguments)?;
        let parameters = candidates[chosen].to_vec();
        if let Some(&function) = own.get(chosen) {
            return self.call_own(function, &parameters, arguments);
        }
        let arguments = self.convert_all(arguments, parameters.into_iter().map(|it| it.ty))?;
        self.call_built_in(built_in[chosen].meaning, built_in[chosen].result.clone(), arguments)
    }

    /// The index of the candidate that fits exactly, or else of the only one that fits at all.
    fn choose(
        &self,
        name: &str,
        candidates: &[&[Parameter]],
        arguments: &[Expr],
    ) -> Checked<usize> {
        ensure!(!candidates.is_empty(), "the function `{name}` is not declared");
        let fitting = |fits: &dyn Fn(&Parameter, &Type) -> bool| -> Vec<usize> {
            let all_fit = |list: &[Parameter]| {
                list.len() == arguments.len()
                    && list.iter().zip(arguments).all(|(wanted, given)| fits(wanted, &given.ty))
            };
            (0..candidates.len()).filter(|&index| all_fit(candidates[index])).collect()
        };
        if let [exact] = fitting(&|wanted, given| wanted.ty == *given)[..] {
            return Ok(exact);
        }
        let converted = fitting(&|wanted, given| match wanted.passing {
            Passing::In | Passing::Const => self.converts(given, &wanted.ty),
            Passing::Out => self.converts(&wanted.ty, given),
            Passing::InOut => wanted.ty == *given,
        });
        let types =
            || arguments.iter().map(|each| each.ty.to_string()).collect::<Vec<_>>().join(", ");
        match converted[..] {
            [only] => Ok(only),
            [] => bail!("no function matches the call `{name}({})`", types()),
            _ => bail!("the call `{name}({})` is ambiguous", types()),
        }
    }

    fn convert_all(
        &mut self,
        arguments: Vec<Expr>,
        types: impl Iterator<Item = Type>,
    ) -> Checked<Vec<Expr>> {
        arguments
            .into_iter()
            .zip(types)
            .map(|(each, ty)| self.convert(each, &ty, "the argument"))
            .collect()
    }

    fn call_built_in(
        &mut self,
        meaning: Meaning,
        result: Type,
        mut arguments: Vec<Expr>,
    ) -> Checked<Expr> {
        match meaning {
            // Only since 1.20 is such a call a constant expression.
            Meaning::Intrinsic(name) if self.dialect.is_120() => {
                self.build(result, Operation::Intrinsic(name), arguments)
            }
            Meaning::Intrinsic(name) => {
                Ok(Expr::new(result, Operation::Intrinsic(name), arguments))
            }
            Meaning::Lookup(lookup) => Ok(Expr::new(result, Operation::Lookup(lookup), arguments)),
            // Zero is what drivers give, and what GLSL 4.40 made the rule.
            Meaning::Noise => {
                arguments.push(Expr::constant(result.clone(), vec![0.0; result.size().components]));
                Ok(Expr::new(result, Operation::Sequence, arguments))
            }
            Meaning::Transform => {
                let factors =
                    vec![self.name("gl_ModelViewProjectionMatrix")?, self.name("gl_Vertex")?];
                Ok(Expr::new(result, Operation::Binary("*"), factors))
            }
        }
    }

    /// GLSL ES converts no `out` argument, so such a one goes by way of a variable of our own.
    fn call_own(
        &mut self,
        function: usize,
        parameters: &[Parameter],
        arguments: Vec<Expr>,
    ) -> Checked<Expr> {
        let (mut before, mut passed, mut afterwards) = (Vec::new(), Vec::new(), Vec::new());
        for (mut argument, Parameter { ty, passing }) in arguments.into_iter().zip(parameters) {
            if passing.writes() {
                self.write_to(&argument)?;
            }
            if passing.writes() && argument.ty != *ty {
                self.pin_indices(&mut argument, &mut before);
                let stand_in = self.temporary(ty);
                let converted = self.convert(stand_in.clone(), &argument.ty, "the argument")?;
                afterwards.push(argument.assign(converted));
                passed.push(stand_in);
            } else {
                passed.push(self.convert(argument, ty, "the argument")?);
            }
        }
        let result = self.module.functions[function].result.clone();
        let mut call = Expr::new(result.clone(), Operation::Call(function), passed);
        if afterwards.is_empty() {
            return Ok(call);
        }
        if result != Type::Void {
            let kept = self.temporary(&result);
            call = kept.clone().assign(call);
            afterwards.push(kept);
        }
        let steps = before.into_iter().chain([call]).chain(afterwards).collect();
        Ok(Expr::new(result, Operation::Sequence, steps))
    }

    /// Has the indices of `target` evaluated `before` a call that could change them.
    fn pin_indices(&mut self, mut target: &mut Expr, before: &mut Vec<Expr>) {
        while let [whole, rest @ ..] = &mut target.operands[..] {
            for index in rest.iter_mut().filter(|index| index.value().is_none()) {
                let kept = self.temporary(&Type::INT);
                before.insert(0, kept.clone().assign(std::mem::replace(index, kept)));
            }
            target = whole;
        }
    }

    fn temporary(&mut self, ty: &Type) -> Expr {
        let index = self.add_variable(Variable::new("temporary", ty.clone(), Storage::Temporary));
        Expr::variable(ty.clone(), index)
    }

    fn construct(&mut self, mut ty: Type, mut arguments: Vec<Expr>) -> Checked<Expr> {
        let given = arguments.len();
        ensure!(given > 0, "the constructor of `{ty}` needs arguments");
        ensure!(ty != Type::Void && !ty.has_sampler(), "a `{ty}` cannot be constructed");
        if ty.len() == Some(0) {
            ty = limit_size(ty.element().clone().array(given))?;
        }
        match &ty {
            Type::Basic(shape) => self.check_components(*shape, &arguments)?,
            Type::Struct(of) if of.fields.len() == given => {
                arguments =
                    self.convert_all(arguments, of.fields.iter().map(|field| field.ty.clone()))?;
            }
            Type::Array(element, len) if *len == given => {
                arguments = self.convert_all(arguments, std::iter::repeat(Type::clone(element)))?;
            }
            _ => bail!("the constructor of `{ty}` cannot take {given} arguments"),
        }
        self.build(ty, Operation::Construct, arguments)
    }

    fn check_components(&self, made: Shape, arguments: &[Expr]) -> Checked {
        let mut filled = 0;
        for Expr { ty, .. } in arguments {
            let Some(shape) = ty.shape() else { bail!("a `{made}` cannot be made of a `{ty}`") };
            ensure!(
                filled < made.components(),
                "the constructor of `{made}` has too many arguments"
            );
            if made.is_matrix() && shape.is_matrix() {
                ensure!(
                    arguments.len() == 1,
                    "a matrix that makes a matrix must be the only argument"
                );
                return self.dialect.needs_120("making a matrix of a matrix");
            }
            filled += shape.components();
        }
        ensure!(
            filled == 1 || filled >= made.components(),
            "the constructor of `{made}` has too few components"
        );
        Ok(())
    }
}
