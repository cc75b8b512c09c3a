//! Statements.

use super::checker::Checker;
use crate::ir::{Expr, Statement, Storage};
use crate::log::{Checked, bail, ensure};
use crate::target::Stage;
use crate::types::Type;
use glsl_lang::ast::{self, IterationStatementData as Loop, JumpStatementData as Jump};
use glsl_lang::ast::{SelectionRestStatementData as Branches, StatementData};

impl Checker<'_> {
    /// Checks `list` in the present scope.
    pub(super) fn statements(&mut self, list: &[ast::Statement]) -> Checked<Vec<Statement>> {
        let mut out = Vec::new();
        for statement in list {
            self.statement(statement, &mut out)?;
        }
        Ok(out)
    }

    /// Checks the body of a branch or a loop in a scope of its own.
    fn scoped(&mut self, body: &ast::Statement) -> Checked<Vec<Statement>> {
        self.scopes.open();
        let statements = self.body(body);
        self.scopes.close();
        statements
    }

    /// Checks `body` in the present scope, whether or not it has braces.
    fn body(&mut self, body: &ast::Statement) -> Checked<Vec<Statement>> {
        self.statements(match &body.content {
            StatementData::Compound(block) => &block.statement_list,
            _ => std::slice::from_ref(body),
        })
    }

    fn statement(&mut self, statement: &ast::Statement, out: &mut Vec<Statement>) -> Checked {
        match self.enter(statement) {
            StatementData::Declaration(declaration) => self.declaration(declaration, out),
            StatementData::Expression(expression) => {
                self.evaluate(expression.content.0.as_ref(), out)
            }
            StatementData::Compound(_) => {
                self.scoped(statement).map(|body| out.push(Statement::Block(body)))
            }
            StatementData::Selection(selection) => self.selection(selection, out),
            StatementData::Iteration(iteration) => self.iteration(iteration, out),
            StatementData::Jump(jump) => self.jump(jump).map(|jump| out.push(jump)),
            StatementData::Switch(_) | StatementData::CaseLabel(_) => bail!("`switch` is reserved"),
        }
    }

    fn evaluate(&mut self, expr: Option<&ast::Expr>, out: &mut Vec<Statement>) -> Checked {
        if let Some(expr) = expr {
            out.push(Statement::Evaluate(self.expression(expr)?));
        }
        Ok(())
    }

    pub(super) fn condition(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        let condition = self.expression(expr)?;
        self.convert(condition, &Type::BOOL, "a condition")
    }

    fn selection(
        &mut self,
        selection: &ast::SelectionStatement,
        out: &mut Vec<Statement>,
    ) -> Checked {
        let condition = self.condition(&selection.cond)?;
        let (then, otherwise) = match &selection.rest.content {
            Branches::Statement(then) => (self.scoped(then)?, Vec::new()),
            Branches::Else(then, otherwise) => (self.scoped(then)?, self.scoped(otherwise)?),
        };
        // What only a dead branch names is not active.
        out.push(match condition.count() {
            Some(holds) => Statement::Block(if holds != 0 { then } else { otherwise }),
            None => Statement::If(condition, then, otherwise),
        });
        Ok(())
    }

    fn iteration(&mut self, iteration: &Loop, out: &mut Vec<Statement>) -> Checked {
        let mut block = Vec::new();
        self.scopes.open();
        self.loops += 1;
        let looped = match iteration {
            Loop::DoWhile(body, condition) => {
                Statement::DoWhile(self.scoped(body)?, self.condition(condition)?)
            }
            Loop::While(condition, body) => Statement::For(
                Some(self.loop_condition(condition, &mut block)?),
                None,
                self.body(body)?,
            ),
            Loop::For(start, rest, body) => {
                let [condition, step] = self.for_head(start, rest, &mut block)?;
                Statement::For(condition, step, self.body(body)?)
            }
        };
        self.loops -= 1;
        self.scopes.close();
        block.push(looped);
        out.push(Statement::Block(block));
        Ok(())
    }

    fn for_head(
        &mut self,
        start: &ast::ForInitStatement,
        rest: &ast::ForRestStatement,
        before: &mut Vec<Statement>,
    ) -> Checked<[Option<Box<Expr>>; 2]> {
        match &start.content {
            ast::ForInitStatementData::Expression(expr) => self.evaluate(expr.as_ref(), before)?,
            ast::ForInitStatementData::Declaration(first) => self.declaration(first, before)?,
        }
        let condition =
            rest.condition.as_ref().map(|at| self.loop_condition(at, before)).transpose()?;
        let step = rest.post_expr.as_ref().map(|step| self.expression(step)).transpose()?;
        Ok([condition, step.map(Box::new)])
    }

    /// A condition that declares a variable becomes an assignment to one declared `before`.
    fn loop_condition(
        &mut self,
        condition: &ast::Condition,
        before: &mut Vec<Statement>,
    ) -> Checked<Box<Expr>> {
        let (ty, name, value) = match &condition.content {
            ast::ConditionData::Expr(expr) => return self.condition(expr).map(Box::new),
            ast::ConditionData::Assignment(ty, name, value) => (ty, name, value),
        };
        let model = self.model(ty)?;
        ensure!(
            model.ty == Type::BOOL && model.storage == Storage::Local,
            "a condition must be a `bool`"
        );
        self.variable(&model, name, None, Some(value), before)?;
        let Some(Statement::Declare(variable, value)) = before.last_mut() else {
            bail!("`{}` is already declared", name.as_str())
        };
        let target = Expr::variable(Type::BOOL, *variable);
        Ok(Box::new(value.take().into_iter().fold(target, Expr::assign)))
    }

    fn jump(&mut self, jump: &Jump) -> Checked<Statement> {
        Ok(match jump {
            Jump::Break | Jump::Continue if self.loops == 0 => {
                bail!("the jump is outside any loop")
            }
            Jump::Discard if self.stage == Stage::Vertex => {
                bail!("only a fragment shader can `discard`")
            }
            Jump::Break => Statement::Break,
            Jump::Continue => Statement::Continue,
            Jump::Discard => Statement::Discard,
            Jump::Return(value) => {
                let value = value.as_ref().map(|value| self.expression(value)).transpose()?;
                let Some((result, returns)) = &mut self.function else {
                    bail!("`return` is outside any function")
                };
                let given = value.as_ref().map_or(&Type::Void, |value| &value.ty);
                ensure!(given == result, "the function returns `{result}`, not `{given}`");
                ensure!(value.is_none() || *result != Type::Void, "the function returns no value");
                *returns = true;
                Statement::Return(value)
            }
        })
    }
}
