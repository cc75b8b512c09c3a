//! Operators: section 5.9 of GLSL 1.20.

use super::checker::Checker;
use crate::fold::is_linear_product;
use crate::ir::{Expr, Operation};
use crate::log::{Checked, bail, ensure};
use crate::types::{Scalar, Shape, Type};
use glsl_lang::ast::{AssignmentOpData as Assign, BinaryOpData as Binary, UnaryOpData as Unary};

const INTEGER_ONLY: &str = "`%` and the bitwise operators are reserved before GLSL 1.30";

fn numeric(ty: &Type) -> Option<Shape> {
    ty.shape().filter(|shape| shape.scalar != Scalar::Bool)
}

/// The type of a sum, a difference, a quotient or, if `multiplies`, a product.
fn arithmetic(left: &Type, right: &Type, multiplies: bool) -> Option<Type> {
    let (left, right) = (numeric(left)?, numeric(right)?);
    Some(match (left.is_matrix(), right.is_matrix()) {
        _ if left.scalar != right.scalar => return None,
        (true, _) if multiplies && is_linear_product(left, right) => {
            (left.columns == right.height).then_some(Type::matrix(right.columns, left.height))?
        }
        (false, true) if multiplies && is_linear_product(left, right) => {
            (left.height == right.height).then_some(Type::floats(right.columns))?
        }
        _ if left.is_scalar() => Type::Basic(right),
        _ => (right.is_scalar() || left == right).then_some(Type::Basic(left))?,
    })
}

impl Checker<'_> {
    pub(super) fn prefix(&mut self, operator: &Unary, operands: Vec<Expr>) -> Checked<Expr> {
        let ty = operands[0].ty.clone();
        let (text, fits) = match operator {
            Unary::Inc => return self.step(Operation::Prefix("++"), operands),
            Unary::Dec => return self.step(Operation::Prefix("--"), operands),
            Unary::Complement => bail!("{INTEGER_ONLY}"),
            Unary::Add => ("+", numeric(&ty).is_some()),
            Unary::Minus => ("-", numeric(&ty).is_some()),
            Unary::Not => ("!", ty == Type::BOOL),
        };
        ensure!(fits, "`{text}` cannot take a `{ty}`");
        self.build(ty, Operation::Prefix(text), operands)
    }

    /// An increment or a decrement.
    pub(super) fn step(&mut self, operation: Operation, operands: Vec<Expr>) -> Checked<Expr> {
        let ty = operands[0].ty.clone();
        ensure!(numeric(&ty).is_some(), "a `{ty}` cannot be incremented or decremented");
        self.write_to(&operands[0])?;
        Ok(Expr::new(ty, operation, operands))
    }

    /// Turns the integers among `operands` into floats, if there are floats among them too.
    fn balance(&mut self, operands: Vec<Expr>) -> Checked<Vec<Expr>> {
        let is_float = |each: &Expr| each.ty.shape().is_some_and(|at| at.scalar == Scalar::Float);
        let promotes = self.dialect.is_120() && operands.iter().any(is_float);
        let promote = |each: Expr| match each.ty.promoted().filter(|_| promotes) {
            Some(floats) => self.build(floats, Operation::Construct, vec![each]),
            None => Ok(each),
        };
        operands.into_iter().map(promote).collect()
    }

    pub(super) fn binary(&mut self, operator: &Binary, operands: Vec<Expr>) -> Checked<Expr> {
        let text = match operator {
            Binary::Or => "||",
            Binary::Xor => "^^",
            Binary::And => "&&",
            Binary::Equal => "==",
            Binary::NonEqual => "!=",
            Binary::Lt => "<",
            Binary::Gt => ">",
            Binary::Lte => "<=",
            Binary::Gte => ">=",
            Binary::Add => "+",
            Binary::Sub => "-",
            Binary::Mult => "*",
            Binary::Div => "/",
            _ => bail!("{INTEGER_ONLY}"),
        };
        let given = [operands[0].ty.clone(), operands[1].ty.clone()];
        let operands = self.balance(operands)?;
        let (left, right) = (&operands[0].ty, &operands[1].ty);
        let test = |fits: bool| (fits && left == right).then_some(Type::BOOL);
        let ty = match text {
            "||" | "^^" | "&&" => test(*left == Type::BOOL),
            "<" | ">" | "<=" | ">=" => test(numeric(left).is_some_and(Shape::is_scalar)),
            "==" | "!=" => test(self.is_whole_value(left)),
            _ => arithmetic(left, right, text == "*"),
        };
        let Some(ty) = ty else {
            bail!("`{text}` cannot take a `{}` and a `{}`", given[0], given[1])
        };
        self.build(ty, Operation::Binary(text), operands)
    }

    /// Whether values of `ty` can be compared, chosen between and assigned.
    fn is_whole_value(&self, ty: &Type) -> bool {
        *ty != Type::Void && !ty.has_sampler() && (ty.len().is_none() || self.dialect.is_120())
    }

    pub(super) fn assign(&mut self, operator: &Assign, mut operands: Vec<Expr>) -> Checked<Expr> {
        let text = match operator {
            Assign::Equal => "=",
            Assign::Add => "+=",
            Assign::Sub => "-=",
            Assign::Mult => "*=",
            Assign::Div => "/=",
            _ => bail!("{INTEGER_ONLY}"),
        };
        self.write_to(&operands[0])?;
        let (ty, given) = (operands[0].ty.clone(), operands[1].ty.clone());
        if ty.promoted().is_none() {
            operands = self.balance(operands)?;
        }
        let fits = match text {
            "=" => operands[1].ty == ty && self.is_whole_value(&ty),
            _ => arithmetic(&ty, &operands[1].ty, text == "*=").as_ref() == Some(&ty),
        };
        ensure!(fits, "`{text}` cannot assign a `{given}` to a `{ty}`");
        Ok(Expr::new(ty, Operation::Assign(text), operands))
    }

    pub(super) fn select(&mut self, operands: Vec<Expr>) -> Checked<Expr> {
        ensure!(
            operands[0].ty == Type::BOOL,
            "a condition must be a `bool`, not a `{}`",
            operands[0].ty
        );
        let operands = self.balance(operands)?;
        let (ty, other) = (operands[1].ty.clone(), &operands[2].ty);
        let fits = ty == *other && (ty == Type::Void || self.is_whole_value(&ty));
        ensure!(fits, "`?:` cannot choose between a `{ty}` and a `{other}`");
        self.build(ty, Operation::Select, operands)
    }
}
