//! Expressions.

use super::emitter::Emitter;
use super::names::numbered;
use crate::ir::{Expr, Operation};
use crate::types::Type;

impl Emitter<'_> {
    /// The text of `expr`, fit to be an argument.
    pub(super) fn expression(&mut self, expr: &Expr) -> String {
        if self.is_full() {
            return String::new();
        }
        if let Some(text) = self.uniform(expr) {
            return text;
        }
        let mut operands = Vec::new();
        for operand in &expr.operands {
            operands.push(self.expression(operand));
        }
        let within: usize = operands.iter().map(String::len).sum();
        let text = self.join(expr, operands);
        self.written += text.len().saturating_sub(within);
        text
    }

    /// The text of `expr`, given that of its operands.
    #[inline(never)]
    fn join(&mut self, expr: &Expr, operands: Vec<String>) -> String {
        let tight = |at: usize| match needs_brackets(expr, at) {
            true => format!("({})", operands[at]),
            false => operands[at].clone(),
        };
        let call = |name: &str| format!("{name}({})", operands.join(", "));
        match expr.operation {
            Operation::Constant(ref value) => self.constant(&expr.ty, value),
            Operation::Variable(index) => self.variable(index),
            Operation::Prefix(operator) => format!("{operator}{}", tight(0)),
            Operation::Postfix(operator) => tight(0) + operator,
            Operation::Binary(operator) => format!("{} {operator} {}", tight(0), tight(1)),
            Operation::Assign(operator) => format!("{} {operator} {}", operands[0], operands[1]),
            Operation::Select => format!("{} ? {} : {}", tight(0), tight(1), tight(2)),
            Operation::Sequence => call(""),
            Operation::Index => format!("{}[{}]", tight(0), bounded(expr, &operands[1])),
            Operation::Field(index) => match &expr.operands[0].ty {
                Type::Struct(of) => {
                    format!("{}.{}", tight(0), numbered(&of.fields[index].name, index))
                }
                _ => String::new(),
            },
            Operation::Swizzle(picks) => {
                let letters = picks[..expr.ty.size().components]
                    .iter()
                    .map(|&at| ['x', 'y', 'z', 'w'][at as usize]);
                format!("{}.{}", tight(0), String::from_iter(letters))
            }
            Operation::Construct => call(&self.type_name(&expr.ty)),
            Operation::Call(index) => {
                call(&self.function_name(self.linked.definitions[&(self.module, index)]))
            }
            Operation::Intrinsic(name) => call(name),
            Operation::Lookup(lookup) => self.lookup(lookup, &expr.operands, operands),
        }
    }
}

/// The `index` of `indexing`, kept within bounds: a driver need not survive one that is not.
pub(super) fn bounded(indexing: &Expr, index: &str) -> String {
    let len = match &indexing.operands[0].ty {
        _ if indexing.operands[1].value().is_some() => return index.into(),
        Type::Basic(shape) if shape.is_matrix() => shape.columns,
        whole => whole.len().unwrap_or(whole.size().components),
    };
    format!("clamp({index}, 0, {})", len - 1)
}

/// Whether the operand `at` of `expr` must go in brackets. A row of sums or products needs none,
/// which spares the driver's parser their depth.
fn needs_brackets(expr: &Expr, at: usize) -> bool {
    match (&expr.operation, &expr.operands[at].operation) {
        (Operation::Binary("+" | "-"), Operation::Binary("*" | "/")) => false,
        (Operation::Binary("+" | "-"), Operation::Binary("+" | "-")) => at > 0,
        (Operation::Binary(outer), Operation::Binary(inner)) => at > 0 || outer != inner,
        (Operation::Binary(_), Operation::Prefix(_)) => false,
        (
            _,
            Operation::Binary(_) | Operation::Prefix(_) | Operation::Assign(_) | Operation::Select,
        ) => true,
        _ => false,
    }
}
