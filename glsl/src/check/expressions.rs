//! Names, literals, selections and conversions.

use super::checker::Checker;
use super::scopes::Symbol;
use super::specifiers::limit_size;
use crate::fold::fold;
use crate::ir::{Expr, Operation, Storage};
use crate::limits::CONSTANT_COMPONENTS;
use crate::log::{Checked, bail, ensure};
use crate::target::Stage;
use crate::types::Type;
use glsl_lang::ast::{self, ExprData};

impl Checker<'_> {
    /// Checks an expression whose whole value is wanted.
    pub(super) fn expression(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        let checked = self.possibly_unsized(expr)?;
        ensure!(checked.ty.len() != Some(0), "an array without a size can only be indexed");
        Ok(checked)
    }

    /// The only step that recurses, so that a level of nesting takes little stack.
    fn possibly_unsized(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        let mut operands = Vec::new();
        for (position, operand) in children(expr).into_iter().enumerate() {
            let is_indexed = position == 0 && matches!(expr.content, ExprData::Bracket(..));
            let check = if is_indexed { Self::possibly_unsized } else { Self::expression };
            operands.push(check(self, operand)?);
        }
        self.apply(expr, operands)
    }

    #[inline(never)]
    fn apply(&mut self, expr: &ast::Expr, operands: Vec<Expr>) -> Checked<Expr> {
        match self.enter(expr) {
            ExprData::Variable(name) => self.name(name.as_str()),
            ExprData::BoolConst(value) => Ok(Expr::constant(Type::BOOL, [(*value).into()])),
            ExprData::IntConst(value) => Ok(Expr::constant(Type::INT, [(*value).into()])),
            ExprData::FloatConst(value) => Ok(Expr::constant(Type::FLOAT, [(*value).into()])),
            ExprData::UIntConst(_) | ExprData::DoubleConst(_) => bail!("the number has a suffix"),
            ExprData::Unary(operator, _) => self.prefix(operator, operands),
            ExprData::PostInc(_) => self.step(Operation::Postfix("++"), operands),
            ExprData::PostDec(_) => self.step(Operation::Postfix("--"), operands),
            ExprData::Binary(operator, ..) => {
                let operator = self.enter(operator);
                self.binary(operator, operands)
            }
            ExprData::Assignment(_, operator, _) => self.assign(operator, operands),
            ExprData::Ternary(..) => self.select(operands),
            ExprData::Comma(..) => {
                self.build(operands[1].ty.clone(), Operation::Sequence, operands)
            }
            ExprData::Bracket(..) => self.index(operands),
            ExprData::Dot(_, name) => self.member(name.as_str(), operands),
            ExprData::FunCall(callee, _) => self.call(callee, operands),
        }
    }

    /// The expression, or its value if it is constant.
    pub(super) fn build(
        &mut self,
        ty: Type,
        operation: Operation,
        operands: Vec<Expr>,
    ) -> Checked<Expr> {
        let expr = Expr::new(ty, operation, operands);
        let Some(value) = fold(&expr) else { return Ok(expr) };
        let compared = matches!(expr.operation, Operation::Binary(_));
        self.folded += if compared { expr.operands[0].ty.size().components } else { value.len() };
        let most = CONSTANT_COMPONENTS;
        ensure!(self.folded <= most, "the constant expressions have more than {most} components");
        Ok(Expr::constant(expr.ty, value))
    }

    /// Whether a value of type `from` can stand where one of type `to` is wanted.
    pub(super) fn converts(&self, from: &Type, to: &Type) -> bool {
        from == to || self.dialect.is_120() && from.promoted().as_ref() == Some(to)
    }

    /// `expr`, which serves as `what`, as a value of type `to`.
    pub(super) fn convert(&mut self, expr: Expr, to: &Type, what: &str) -> Checked<Expr> {
        ensure!(self.converts(&expr.ty, to), "{what} must be of type `{to}`, not `{}`", expr.ty);
        if expr.ty == *to {
            Ok(expr)
        } else {
            self.build(to.clone(), Operation::Construct, vec![expr])
        }
    }

    pub(super) fn name(&mut self, name: &str) -> Checked<Expr> {
        let index = match self.find(name) {
            Some(Symbol::Variable(index)) => index,
            Some(_) => bail!("`{name}` is not a variable"),
            None => bail!("`{name}` is not declared"),
        };
        let variable = &mut self.module.variables[index];
        variable.used = true;
        Ok(match (variable.storage, &variable.value) {
            (Storage::Const | Storage::GlobalConst, Some(value)) => {
                Expr::constant(variable.ty.clone(), value.clone())
            }
            _ => Expr::variable(variable.ty.clone(), index),
        })
    }

    fn index(&mut self, operands: Vec<Expr>) -> Checked<Expr> {
        let (whole, index) = (&operands[0], &operands[1]);
        ensure!(index.ty == Type::INT, "an index must be an `int`, not a `{}`", index.ty);
        let (ty, len) = match &whole.ty {
            Type::Array(element, len) => (Type::clone(element), *len),
            Type::Basic(shape) if shape.is_matrix() => (Type::floats(shape.height), shape.columns),
            Type::Basic(shape) if !shape.is_scalar() => {
                (Type::vector(shape.scalar, 1), shape.height)
            }
            other => bail!("a `{other}` cannot be indexed"),
        };
        let Some(at) = index.value().map(|value| value[0]) else {
            ensure!(len > 0, "an array without a size needs a constant index");
            return self.build(ty, Operation::Index, operands);
        };
        let mut most = if len > 0 { len } else { usize::MAX };
        if let Operation::Variable(variable) = whole.operation {
            let variable = &mut self.module.variables[variable];
            variable.reach = variable.reach.max(at as usize + 1);
            limit_size(ty.clone().array(if len > 0 { 0 } else { variable.reach }))?;
            if variable.is_coords() {
                most = most.min(self.resources.texture_coords);
            }
        }
        ensure!(at >= 0.0 && (at as usize) < most, "the index {at} is outside the `{}`", whole.ty);
        self.build(ty, Operation::Index, operands)
    }

    fn member(&mut self, name: &str, operands: Vec<Expr>) -> Checked<Expr> {
        let whole = &operands[0].ty;
        let found = match whole {
            Type::Struct(of) => {
                of.find(name).map(|at| (of.fields[at].ty.clone(), Operation::Field(at)))
            }
            Type::Basic(shape) if !shape.is_scalar() && !shape.is_matrix() => {
                swizzle(name, shape.height).map(|picks| {
                    (Type::vector(shape.scalar, name.len()), Operation::Swizzle(picks))
                })
            }
            _ => None,
        };
        let Some((ty, operation)) = found else { bail!("a `{whole}` has no `{name}`") };
        self.build(ty, operation, operands)
    }

    /// Checks that `target` can be assigned to, and notes that it is.
    pub(super) fn write_to(&mut self, target: &Expr) -> Checked {
        ensure!(!target.ty.has_sampler(), "a sampler cannot be assigned to");
        let mut part = target;
        let index = loop {
            match part.operation {
                Operation::Variable(index) => break index,
                Operation::Index | Operation::Field(_) => {}
                Operation::Swizzle(picks) => {
                    let picks = &picks[..part.ty.size().components];
                    let repeats = (1..picks.len()).any(|at| picks[..at].contains(&picks[at]));
                    ensure!(!repeats, "a swizzle that repeats a component cannot be assigned to");
                }
                _ => bail!("only a variable, or a part of one, can be assigned to"),
            }
            part = &part.operands[0];
        };
        let variable = &mut self.module.variables[index];
        variable.written = match variable.storage {
            Storage::Local | Storage::Global | Storage::Temporary | Storage::Output(_) => true,
            Storage::Varying if self.stage == Stage::Vertex => true,
            _ => bail!("`{}` is read-only", variable.name),
        };
        Ok(())
    }
}

/// The operands of `expr`. A method's object comes before its arguments.
fn children(expr: &ast::Expr) -> Vec<&ast::Expr> {
    match &expr.content {
        ExprData::Unary(_, a)
        | ExprData::PostInc(a)
        | ExprData::PostDec(a)
        | ExprData::Dot(a, _) => vec![a],
        ExprData::Binary(_, a, b)
        | ExprData::Assignment(a, _, b)
        | ExprData::Bracket(a, b)
        | ExprData::Comma(a, b) => vec![a, b],
        ExprData::Ternary(a, b, c) => vec![a, b, c],
        ExprData::FunCall(callee, arguments) => super::calls::method(callee)
            .map(|(object, _)| object)
            .into_iter()
            .chain(arguments)
            .collect(),
        _ => Vec::new(),
    }
}

/// The components that `name` picks from a vector of `height`.
fn swizzle(name: &str, height: usize) -> Option<[u8; 4]> {
    ["xyzw", "rgba", "stpq"].iter().find_map(|set| {
        let mut picks = [0; 4];
        for (at, letter) in name.chars().enumerate() {
            *picks.get_mut(at)? = set[..height].find(letter)? as u8;
        }
        Some(picks)
    })
}
