//! C++ and Lua as one small tree, with only what it takes to follow values.

use std::sync::Arc;

use super::{
    Span,
    constant::{Constant, Name, Operator},
};
use crate::message::Message;

/// All that one file holds.
#[derive(Default)]
pub struct Items {
    /// For Lua: those that are not inside another, and last the file's own code.
    pub functions: Vec<Arc<Function>>,
    pub classes: Vec<Class>,
    pub namespaces: Vec<Name>,
    pub definitions: Vec<Definition>,
    /// As they are written between quotes.
    pub includes: Vec<(String, Span)>,
    /// What could not be read.
    pub gaps: Vec<(Span, Message)>,
}

pub struct Class {
    pub name: Name,
    pub bases: Vec<Name>,
    pub fields: Vec<Variable>,
}

/// A field or a parameter.
pub struct Variable {
    pub name: Name,
    /// The last name of its type.
    pub class: Option<Name>,
    pub default: Option<Expr>,
    /// What is assigned to it reaches the caller.
    pub is_reference: bool,
    /// It takes all the remaining arguments.
    pub is_pack: bool,
}

/// A name outside any function: a macro, an enumerator, a constant or a variable.
pub struct Definition {
    pub path: Path,
    pub span: Span,
    pub form: DefinitionForm,
    pub class: Option<Name>,
    pub value: Option<Expr>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DefinitionForm {
    Macro,
    Constant,
    /// Of an `enum class`, so it needs its enum's name, and a cast to be a number.
    ScopedEnumerator,
    Variable,
}

pub struct Function {
    pub path: Path,
    /// Of its name, or of its start. No two functions have the same.
    pub span: Span,
    pub form: FunctionForm,
    pub template_parameters: Vec<Variable>,
    pub parameters: Vec<Variable>,
    pub returned_class: Option<Name>,
    /// Of a constructor: each field or base, with its arguments.
    pub initializers: Vec<(Name, Vec<Expr>)>,
    pub body: Vec<Statement>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FunctionForm {
    Named,
    /// It has no body, but may have the parameters' defaults.
    Prototype,
    Macro,
    /// It is written inside another.
    Nested,
    /// The code of a file that is in no function.
    File,
}

/// `scope::name`.
#[derive(Clone, Default)]
pub struct Path {
    pub scope: Vec<Name>,
    pub name: Name,
}

pub struct Statement {
    /// None where another statement can't be written after it, as under an `if` with no braces.
    pub span: Option<Span>,
    pub kind: StatementKind,
}

pub enum StatementKind {
    Expr(Expr),
    Declare(Variable),
    Block(Vec<Statement>),
    /// With each `else if`, and then the `else`.
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    /// `default` has no label.
    Switch(Expr, Vec<(Option<Expr>, Vec<Statement>)>),
    Loop(Vec<Statement>),
    ForEach {
        key: Option<Name>,
        value: Variable,
        list: Expr,
        body: Vec<Statement>,
    },
    Return(Option<Expr>),
    Break,
    Continue,
}

pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

pub enum ExprKind {
    Literal(Constant),
    Name(Path),
    This,
    Field(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Address(Box<Expr>),
    Call(Box<Call>),
    New(Name, Vec<Expr>),
    Cast {
        class: Name,
        /// It gives null for anything else, as `dynamic_cast` does.
        is_checked: bool,
        value: Box<Expr>,
    },
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// A condition, and the values for yes and no.
    Choice(Box<[Expr; 3]>),
    /// With an operator it is `|=` or the like.
    Assign(Box<Expr>, Option<Operator>, Box<Expr>),
    /// Keys and values.
    Table(Vec<(Option<Expr>, Expr)>),
    Function(Arc<Function>),
    /// Once for each value of the function's pack.
    Spread(Box<Expr>),
    /// The same, joined by an operator.
    Fold(Operator, Vec<Expr>),
    /// Its parts are followed, but its value is not known.
    Other(Vec<Expr>),
}

pub struct Call {
    pub callee: Callee,
    pub template_arguments: Vec<Expr>,
    pub arguments: Vec<Expr>,
}

pub enum Callee {
    Named(Path),
    Method(Expr, Name),
    Value(Expr),
}

impl Variable {
    pub fn named(name: impl Into<Name>, default: Option<Expr>) -> Self {
        Self {
            name: name.into(),
            class: None,
            default,
            is_reference: false,
            is_pack: false,
        }
    }
}

impl Function {
    pub fn new(path: Path, span: Span, form: FunctionForm) -> Self {
        Self {
            path,
            span,
            form,
            template_parameters: Vec::new(),
            parameters: Vec::new(),
            returned_class: None,
            initializers: Vec::new(),
            body: Vec::new(),
        }
    }
}

impl Path {
    pub fn plain(name: impl Into<Name>) -> Self {
        Self {
            scope: Vec::new(),
            name: name.into(),
        }
    }

    pub fn within(scope: &[Name], inner: Self) -> Self {
        Self {
            scope: [scope, &inner.scope].concat(),
            name: inner.name,
        }
    }
}

impl Call {
    /// Of the function that is called, without what comes before it.
    pub fn name(&self) -> Option<&Name> {
        match &self.callee {
            Callee::Named(path) => Some(&path.name),
            Callee::Method(_, name) => Some(name),
            Callee::Value(value) => value.last_name(),
        }
    }
}

impl StatementKind {
    /// As a statement that is not written as such.
    pub fn implied(self) -> Statement {
        Statement {
            span: None,
            kind: self,
        }
    }
}

impl ExprKind {
    pub fn at(self, span: Span) -> Expr {
        Expr { span, kind: self }
    }

    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Self {
        Self::Binary(operator, left.into(), right.into())
    }

    pub fn assign(target: Expr, value: Expr) -> Self {
        Self::Assign(target.into(), None, value.into())
    }

    pub fn call(callee: Callee, arguments: Vec<Expr>) -> Self {
        Self::Call(Box::new(Call {
            callee,
            template_arguments: Vec::new(),
            arguments,
        }))
    }

    /// For the operators that both languages spell alike, and `~=`.
    pub fn of_operator(operator: &str, left: Expr, right: Expr, span: Span) -> Self {
        let negated = |kind: Self| Self::Not(kind.at(span).into());
        match operator {
            "&&" | "and" => Self::And(left.into(), right.into()),
            "||" | "or" => Self::Or(left.into(), right.into()),
            "!=" | "~=" => negated(Self::binary(Operator::Equal, left, right)),
            ">" => Self::binary(Operator::Less, right, left),
            ">=" => negated(Self::binary(Operator::Less, left, right)),
            "<=" => negated(Self::binary(Operator::Less, right, left)),
            _ => match Operator::spelled(operator) {
                Some(operator) => Self::binary(operator, left, right),
                None => Self::Other(vec![left, right]),
            },
        }
    }

    pub fn of_prefix(operator: &str, value: Expr, span: Span) -> Self {
        match operator {
            "!" | "not" => Self::Not(value.into()),
            "-" => Self::binary(Operator::Subtract, Expr::number(0, span), value),
            "~" => Self::binary(Operator::Xor, value, Expr::number(-1, span)),
            "+" => value.kind,
            _ => Self::Other(vec![value]),
        }
    }
}

impl Expr {
    pub fn number(number: i64, span: Span) -> Self {
        ExprKind::Literal(Constant::Int(number)).at(span)
    }

    pub fn name(name: impl Into<Name>, span: Span) -> Self {
        ExprKind::Name(Path::plain(name)).at(span)
    }

    pub fn unknown(span: Span) -> Self {
        ExprKind::Other(Vec::new()).at(span)
    }

    /// `c`, for `a.b.c` or `B::c`.
    pub fn last_name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Name(path) => Some(&path.name),
            ExprKind::Field(_, name) => Some(name),
            _ => None,
        }
    }
}
