//! The expression of an `#if`.

use crate::log::{Checked, bail};
use crate::syntax;
use crate::token::Token;
use glsl_lang::ast::{BinaryOpData as Binary, Expr, ExprData, UnaryOpData as Unary};

/// Whether `tokens`, whose macros are expanded, come to other than 0. A name that is left is 0.
pub(super) fn holds(mut tokens: Vec<Token>) -> Checked<bool> {
    for token in tokens.iter_mut().filter(|token| token.is_name()) {
        token.text = "0".into();
    }
    Ok(value(&syntax::parse_expression(tokens)?)? != 0)
}

fn value(expr: &Expr) -> Checked<i64> {
    Ok(match &expr.content {
        ExprData::IntConst(bits) => bits.cast_unsigned().into(),
        ExprData::Unary(operator, operand) => match (&operator.content, value(operand)?) {
            (Unary::Add | Unary::Inc | Unary::Dec, value) => value,
            (Unary::Minus, value) => value.wrapping_neg(),
            (Unary::Not, value) => (value == 0).into(),
            (Unary::Complement, value) => !value,
        },
        ExprData::Binary(operator, left, right) => match (&operator.content, value(left)?) {
            (Binary::And, 0) => 0,
            (Binary::Or, left) if left != 0 => 1,
            (operator, left) => combine(operator, left, value(right)?)?,
        },
        _ => bail!("a condition can only have integers and their operators"),
    })
}

fn combine(operator: &Binary, left: i64, right: i64) -> Checked<i64> {
    Ok(match operator {
        Binary::Div | Binary::Mod if right == 0 => bail!("the condition divides by zero"),
        Binary::Xor => bail!("a condition cannot have `^^`"),
        Binary::And | Binary::Or => (right != 0).into(),
        Binary::BitOr => left | right,
        Binary::BitXor => left ^ right,
        Binary::BitAnd => left & right,
        Binary::Equal => (left == right).into(),
        Binary::NonEqual => (left != right).into(),
        Binary::Lt => (left < right).into(),
        Binary::Gt => (left > right).into(),
        Binary::Lte => (left <= right).into(),
        Binary::Gte => (left >= right).into(),
        Binary::LShift => left.wrapping_shl(right as u32),
        Binary::RShift => left.wrapping_shr(right as u32),
        Binary::Add => left.wrapping_add(right),
        Binary::Sub => left.wrapping_sub(right),
        Binary::Mult => left.wrapping_mul(right),
        Binary::Div => left.wrapping_div(right),
        Binary::Mod => left.wrapping_rem(right),
    })
}
