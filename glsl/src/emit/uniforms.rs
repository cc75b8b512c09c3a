//! Reading uniforms from their rows.

use super::emitter::Emitter;
use super::expressions::bounded;
use crate::ir::{Expr, Operation, Storage};
use crate::types::{Scalar, Shape, Size, Type};
use std::fmt;

/// A number that is known but for some terms.
#[derive(Clone, Default)]
struct Sum {
    known: usize,
    terms: String,
}

impl Sum {
    fn named(name: &str) -> Self {
        Self { known: 0, terms: format!("{name} + ") }
    }

    fn plus(&self, more: usize) -> Self {
        Self { known: self.known + more, terms: self.terms.clone() }
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.terms, self.known)
    }
}

/// Where a uniform, or a part of one, starts.
#[derive(Clone)]
struct Address {
    /// The host's function that gives the rows.
    source: String,
    row: Sum,
    slot: Sum,
}

impl Address {
    fn advance(mut self, times: usize, by: Size) -> Self {
        self.row.known += times * by.rows;
        self.slot.known += times * by.samplers;
        self
    }

    fn advance_by(mut self, times: &str, by: Size) -> Self {
        for (sum, stride) in [(&mut self.row, by.rows), (&mut self.slot, by.samplers)] {
            if stride > 0 {
                sum.terms += &format!("{times} * {stride} + ");
            }
        }
        self
    }
}

impl Emitter<'_> {
    /// The text of `expr`, if it is a uniform or a part of one that has rows or slots to itself.
    #[inline(never)]
    pub(super) fn uniform(&mut self, expr: &Expr) -> Option<String> {
        let (root, steps) = path(expr)?;
        let variable = &self.linked.modules[self.module].variables[root];
        let source = match variable.storage {
            Storage::Uniform => "fgl_uniform".into(),
            Storage::State(state) => {
                format!("fgl_state{}", self.out.state.iter().position(|at| at.0 == state)?)
            }
            _ => return None,
        };
        let mut address = Address { source, row: Sum::default(), slot: Sum::default() };
        if variable.storage == Storage::Uniform {
            address = address.advance(1, self.linked.global(&variable.name)?.offset);
            address.row.known = address.row.known.saturating_sub(self.linked.rows.start);
        }
        for step in steps.into_iter().rev() {
            address = match (&step.operation, &step.operands[..]) {
                (Operation::Field(index), [Expr { ty: Type::Struct(of), .. }]) => {
                    address.advance(1, of.fields[*index].offset)
                }
                (_, [_, index]) => match index.count() {
                    Some(count) => address.advance(count, step.ty.size()),
                    None => {
                        address.advance_by(&bounded(step, &self.expression(index)), step.ty.size())
                    }
                },
                _ => address,
            };
        }
        let text = self.load(&expr.ty, &address);
        self.written += text.len();
        Some(text)
    }

    fn load(&mut self, ty: &Type, address @ Address { source, row, slot }: &Address) -> String {
        match ty {
            Type::Sampler(_) => slot.to_string(),
            Type::Basic(shape) if !shape.is_matrix() => column(*shape, source, row),
            // By a function, so that an index is evaluated once.
            _ => {
                let name = self.names.shared(&format!("load {source} {}", ty.signature()));
                self.declare(&name, |emitter| {
                    let start = Address {
                        row: Sum::named("row"),
                        slot: Sum::named("slot"),
                        ..address.clone()
                    };
                    let (result, body) = (emitter.type_name(ty), emitter.loader(ty, start));
                    format!("{result} {name}(int row, int slot) {{\n    {body}\n}}")
                });
                format!("{name}({row}, {slot})")
            }
        }
    }

    fn loader(&mut self, ty: &Type, start: Address) -> String {
        let name = self.type_name(ty);
        let parts: Vec<_> = match ty {
            Type::Array(element, len) => {
                let each = self.load(element, &start.advance_by("i", element.size()));
                return format!(
                    "{name} whole;\n    for (int i = 0; i < {len}; i++) whole[i] = {each};\n    return whole;"
                );
            }
            Type::Struct(of) => of
                .fields
                .iter()
                .map(|at| self.load(&at.ty, &start.clone().advance(1, at.offset)))
                .collect(),
            Type::Basic(shape) => (0..shape.columns)
                .map(|at| column(*shape, &start.source, &start.row.plus(at)))
                .collect(),
            Type::Void | Type::Sampler(_) => Vec::new(),
        };
        format!("return {name}({});", parts.join(", "))
    }
}

/// The variable that `expr` selects whole rows from, and the selections, outermost first.
fn path(mut expr: &Expr) -> Option<(usize, Vec<&Expr>)> {
    let mut steps = Vec::new();
    loop {
        match expr.operation {
            Operation::Variable(index) => return Some((index, steps)),
            Operation::Field(_) => {}
            Operation::Index if expr.operands[0].ty.shape().is_none_or(Shape::is_matrix) => {}
            _ => return None,
        }
        steps.push(expr);
        expr = &expr.operands[0];
    }
}

fn column(shape: Shape, source: &str, row: &Sum) -> String {
    let floats = format!("{source}({row}){}", [".x", ".xy", ".xyz", ""][shape.height - 1]);
    match shape.scalar {
        Scalar::Float => floats,
        Scalar::Int => format!("floatBitsToInt({floats})"),
        Scalar::Bool => format!("{shape}(floatBitsToInt({floats}))"),
    }
}
