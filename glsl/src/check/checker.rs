//! What a check knows so far.

use super::scopes::Scopes;
use crate::ir::Module;
use crate::target::{Dialect, Resources, Stage};
use crate::types::Type;
use glsl_lang::ast::Node;
use lang_util::NodeContent;

pub(super) struct Checker<'a> {
    pub stage: Stage,
    pub dialect: Dialect,
    pub resources: &'a Resources,
    pub module: Module,
    pub scopes: Scopes,
    /// The token that an error would point at.
    pub at: usize,
    /// The result type of the function being checked, and whether a `return` has been seen in it.
    pub function: Option<(Type, bool)>,
    pub loops: usize,
    /// The scalars of the constants made so far.
    pub folded: usize,
}

impl Checker<'_> {
    /// Points errors at `node`, and gives its content.
    pub fn enter<'n, T: NodeContent>(&mut self, node: &'n Node<T>) -> &'n T {
        if let Some(span) = node.span {
            self.at = span.start().offset.into();
        }
        &node.content
    }
}
