//! A checked shader: every name resolved, every conversion spelled out, every constant folded.

use crate::builtins::{BuiltIn, Lookup, State};
use crate::types::Type;
use std::sync::Arc;

/// The scalars of a constant, column by column. A double holds any `bool`, `int` or `float`.
pub(crate) type Value = Arc<[f64]>;

#[derive(Debug, Default)]
pub(crate) struct Module {
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    /// Assignments to global variables whose initialisers are not constant.
    pub initializers: Vec<Statement>,
    /// Whether a pragma makes every output invariant.
    pub all_invariant: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub ty: Type,
    pub storage: Storage,
    /// A constant initialiser.
    pub value: Option<Value>,
    /// Whether it has an initialiser of any kind.
    pub initialized: bool,
    pub invariant: bool,
    pub centroid: bool,
    /// Whether any code names it, and whether any assigns to it, even code that never runs.
    pub used: bool,
    pub written: bool,
    /// One more than the highest constant index that it was given.
    pub reach: usize,
}

impl Variable {
    pub fn new(name: &str, ty: Type, storage: Storage) -> Self {
        Self {
            name: name.into(),
            ty,
            storage,
            value: None,
            initialized: false,
            invariant: false,
            centroid: false,
            used: false,
            written: false,
            reach: 0,
        }
    }

    /// Whether it is `gl_TexCoord`.
    pub fn is_coords(&self) -> bool {
        matches!(self.storage, Storage::Input(it) | Storage::Output(it) if it == BuiltIn::TexCoord)
    }

    /// Makes an array as long as its constant indices need.
    pub fn fit_to_reach(&mut self) {
        self.ty = self.ty.element().clone().array(self.reach.max(1));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Storage {
    Local,
    /// A parameter that is `const`, yet no constant expression.
    ConstParameter,
    Const,
    /// A constant outside any function, on whose value the shaders of a stage must agree.
    GlobalConst,
    Global,
    /// A global variable of the translator's own, which no other shader shares.
    Temporary,
    Attribute,
    Uniform,
    Varying,
    State(State),
    Input(BuiltIn),
    Output(BuiltIn),
}

impl Storage {
    /// Whether the variables of one name are one variable in all shaders of a stage.
    pub fn is_shared(self) -> bool {
        !matches!(self, Self::Local | Self::ConstParameter | Self::Const | Self::Temporary)
    }
}

#[derive(Debug)]
pub(crate) struct Function {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub body: Option<Body>,
}

impl Function {
    /// A text that is alike for the declarations of one function in all shaders.
    pub fn signature(&self) -> String {
        let types: Vec<_> = self.parameters.iter().map(|each| each.ty.signature()).collect();
        format!("{}({})", self.name, types.join(", "))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parameter {
    pub ty: Type,
    pub passing: Passing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Passing {
    In,
    Const,
    Out,
    InOut,
}

impl Passing {
    pub fn writes(self) -> bool {
        matches!(self, Self::Out | Self::InOut)
    }
}

#[derive(Debug)]
pub(crate) struct Body {
    /// The variable of each parameter.
    pub parameters: Vec<usize>,
    pub statements: Vec<Statement>,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Declare(usize, Option<Expr>),
    Evaluate(Expr),
    Block(Vec<Statement>),
    If(Expr, Vec<Statement>, Vec<Statement>),
    /// Its condition, and what it evaluates after each round.
    For(Option<Box<Expr>>, Option<Box<Expr>>, Vec<Statement>),
    DoWhile(Vec<Statement>, Expr),
    Return(Option<Expr>),
    Break,
    Continue,
    Discard,
}

/// Shows `visit` every outermost expression of `statements`.
pub(crate) fn each_expression<'a>(statements: &'a [Statement], visit: &mut impl FnMut(&'a Expr)) {
    for statement in statements {
        match statement {
            Statement::Declare(_, value) | Statement::Return(value) => {
                value.iter().for_each(&mut *visit)
            }
            Statement::Evaluate(expr) => visit(expr),
            Statement::Block(body) => each_expression(body, visit),
            Statement::If(condition, then, otherwise) => {
                visit(condition);
                each_expression(then, visit);
                each_expression(otherwise, visit);
            }
            Statement::For(condition, step, body) => {
                condition.iter().chain(step).for_each(|expr| visit(expr));
                each_expression(body, visit);
            }
            Statement::DoWhile(body, condition) => {
                each_expression(body, visit);
                visit(condition);
            }
            Statement::Break | Statement::Continue | Statement::Discard => {}
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub ty: Type,
    pub operation: Operation,
    pub operands: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) enum Operation {
    Constant(Value),
    Variable(usize),
    Prefix(&'static str),
    Postfix(&'static str),
    Binary(&'static str),
    Assign(&'static str),
    Select,
    Sequence,
    Index,
    Field(usize),
    /// As many as the type is high.
    Swizzle([u8; 4]),
    Construct,
    Call(usize),
    /// A built-in function that later versions have by the same name.
    Intrinsic(&'static str),
    Lookup(Lookup),
}

impl Expr {
    pub fn new(ty: Type, operation: Operation, operands: Vec<Self>) -> Self {
        Self { ty, operation, operands }
    }

    pub fn constant(ty: Type, value: impl Into<Value>) -> Self {
        Self::new(ty, Operation::Constant(value.into()), Vec::new())
    }

    pub fn variable(ty: Type, index: usize) -> Self {
        Self::new(ty, Operation::Variable(index), Vec::new())
    }

    pub fn assign(self, value: Self) -> Self {
        Self::new(self.ty.clone(), Operation::Assign("="), vec![self, value])
    }

    pub fn value(&self) -> Option<&Value> {
        if let Operation::Constant(value) = &self.operation { Some(value) } else { None }
    }

    /// The value of a constant that is not negative, as an index or a length.
    pub fn count(&self) -> Option<usize> {
        self.value().map(|value| value[0] as usize)
    }

    /// Shows `visit` this expression and, wherever it answers true, those within.
    pub fn walk(&self, visit: &mut impl FnMut(&Self) -> bool) {
        if visit(self) {
            self.operands.iter().for_each(|operand| operand.walk(visit));
        }
    }
}
