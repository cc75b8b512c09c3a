//! The call graph: which functions run, in what order they must be defined, and at what cost.

use crate::ir::{Operation, Statement, each_expression};
use crate::limits::DEPTH;
use crate::log::{Checked, bail, ensure};
use std::collections::HashMap;

/// A function: the index of its shader, and its index there.
pub(crate) type FunctionId = (usize, usize);

/// What a call leads to.
pub(crate) struct Callee<'a> {
    pub id: FunctionId,
    pub name: &'a str,
    pub statements: &'a [Statement],
}

#[derive(Default)]
pub(crate) struct CallGraph {
    /// The functions reached, each after those that it calls.
    pub order: Vec<FunctionId>,
    /// The operations of each with its calls inlined, or `None` while it is being followed.
    costs: HashMap<FunctionId, Option<usize>>,
    depth: usize,
}

impl CallGraph {
    /// Follows the calls of `statements` in `shader`, and counts the operations that they come to.
    pub fn follow<'a>(
        &mut self,
        shader: usize,
        statements: &[Statement],
        resolve: &impl Fn(FunctionId) -> Checked<Callee<'a>>,
    ) -> Checked<usize> {
        let (mut cost, mut calls) = (0_usize, Vec::new());
        each_expression(statements, &mut |expr| {
            expr.walk(&mut |each| {
                cost += 1;
                if let Operation::Call(function) = each.operation {
                    calls.push((shader, function));
                }
                true
            });
        });
        for call in calls {
            cost = cost.saturating_add(self.enter(resolve(call)?, resolve)?);
        }
        Ok(cost)
    }

    pub fn enter<'a>(
        &mut self,
        callee: Callee,
        resolve: &impl Fn(FunctionId) -> Checked<Callee<'a>>,
    ) -> Checked<usize> {
        match self.costs.get(&callee.id) {
            Some(Some(cost)) => return Ok(*cost),
            Some(None) => bail!("the function `{}` is recursive", callee.name),
            None => ensure!(self.depth < DEPTH, "calls nest more than {DEPTH} deep"),
        }
        self.costs.insert(callee.id, None);
        self.depth += 1;
        let cost = self.follow(callee.id.0, callee.statements, resolve)?;
        self.depth -= 1;
        self.costs.insert(callee.id, Some(cost));
        self.order.push(callee.id);
        Ok(cost)
    }
}
