//! Statements.

use super::emitter::Emitter;
use crate::ir::{Expr, Statement};

impl Emitter<'_> {
    pub(super) fn statements(&mut self, statements: &[Statement], depth: usize, code: &mut String) {
        let indent = "    ".repeat(depth.min(8));
        for statement in statements {
            let (head, body) = self.head(statement);
            code.extend([&indent, &head, "\n"]);
            let Some(body) = body else { continue };
            self.statements(body, depth + 1, code);
            match statement {
                Statement::If(_, _, otherwise) if !otherwise.is_empty() => {
                    code.extend([&indent, "} else {\n"]);
                    self.statements(otherwise, depth + 1, code);
                    code.extend([&indent, "}\n"]);
                }
                Statement::DoWhile(_, condition) => {
                    code.extend([&indent, "} while (", &self.expression(condition), ");\n"]);
                }
                _ => code.extend([&indent, "}\n"]),
            }
        }
    }

    /// The first line of `statement`, and the statements that follow it in braces.
    fn head<'s>(&mut self, statement: &'s Statement) -> (String, Option<&'s [Statement]>) {
        let mut optional =
            |expr: Option<&Expr>| expr.map(|expr| self.expression(expr)).unwrap_or_default();
        match statement {
            Statement::Declare(variable, None) => {
                (format!("{};", self.declarator(*variable)), None)
            }
            Statement::Declare(variable, Some(value)) => {
                (format!("{} = {};", self.declarator(*variable), self.expression(value)), None)
            }
            Statement::Evaluate(expr) => (format!("{};", self.expression(expr)), None),
            Statement::Block(body) => ("{".into(), Some(body)),
            Statement::If(condition, then, _) => {
                (format!("if ({}) {{", self.expression(condition)), Some(then))
            }
            Statement::For(condition, step, body) => {
                let (condition, step) = (optional(condition.as_deref()), optional(step.as_deref()));
                (format!("for (; {condition}; {step}) {{"), Some(body))
            }
            Statement::DoWhile(body, _) => ("do {".into(), Some(body)),
            Statement::Return(value) => (format!("return {};", optional(value.as_ref())), None),
            Statement::Break => ("break;".into(), None),
            Statement::Continue => ("continue;".into(), None),
            Statement::Discard => ("discard;".into(), None),
        }
    }
}
