//! The small tree that scripts are lowered to: names resolved, patterns spelled out, and all else
//! dropped.

use std::collections::{HashMap, HashSet};

use oxc::syntax::operator::{BinaryOperator, LogicalOperator, UnaryOperator};

use super::{ClassId, Site};

/// A variable, numbered across the whole project.
pub type Symbol = usize;
pub type FunctionId = usize;

#[derive(Default)]
pub struct Program {
    pub modules: Vec<Module>,
    pub functions: Vec<Function>,
    pub classes: Vec<ClassDefinition>,
    /// What each top-level name starts as. These are worked out when first needed, so import
    /// cycles do no harm.
    pub globals: HashMap<Symbol, Expr>,
    pub reassigned: HashSet<Symbol>,
    /// Every property name that is assigned anywhere. The others are constants.
    pub assigned_names: HashSet<String>,
}

#[derive(Default)]
pub struct Module {
    pub exports: HashMap<String, Expr>,
    /// The files of its `export * from`.
    pub re_exported_files: Vec<usize>,
    /// Every `b` of an `a.b` in it.
    pub member_names: HashSet<String>,
}

pub struct Function {
    /// Its name or, if it has none, its head.
    pub site: Site,
    pub parameters: Vec<Parameter>,
    pub body: Vec<Statement>,
    pub returns: Option<Type>,
    pub kind: FunctionKind,
    pub uses_this: bool,
    /// The variables that it names, also in the functions inside it.
    pub captures: Vec<Symbol>,
    /// The class that it is written in, for `super`.
    pub home: Option<ClassId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FunctionKind {
    Arrow,
    Nested,
    Method,
    /// A top-level function, or a file's own statements.
    TopLevel,
}

pub struct Parameter {
    pub symbol: Symbol,
    pub name: String,
    pub declared: Option<Type>,
    pub is_rest: bool,
}

pub struct Type {
    pub name: Expr,
    pub is_list: bool,
}

#[derive(Default)]
pub struct ClassDefinition {
    pub name: String,
    /// The name given to `@ccclass`, by which `getComponent` can ask for it.
    pub registered_as: Option<String>,
    pub is_decorated: bool,
    pub file: usize,
    pub base: Option<Expr>,
    pub members: Vec<Member>,
}

pub struct Member {
    pub name: String,
    pub site: Site,
    pub is_static: bool,
    pub is_decorated: bool,
    pub kind: MemberKind,
}

pub enum MemberKind {
    Method(FunctionId),
    Getter(FunctionId),
    Setter(FunctionId),
    /// Its types are the annotation's, then the decorator's.
    Field {
        initial: Option<Expr>,
        types: Vec<Type>,
    },
}

pub enum Statement {
    Do(Expr),
    If {
        test: Expr,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Switch {
        on: Expr,
        cases: Vec<(Option<Expr>, Vec<Statement>)>,
    },
    ForEach {
        item: Symbol,
        list: Expr,
        body: Vec<Statement>,
    },
    /// A loop or a `catch`: code that may not run.
    Maybe(Site, Vec<Statement>),
    Return(Option<Expr>),
    /// `break`, `continue` or `throw`.
    Leave,
}

pub struct Expr {
    pub site: Site,
    pub kind: ExprKind,
}

pub enum ExprKind {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Variable(Symbol),
    /// A name that no script declares, such as `Math` or `cc`.
    Ambient(String),
    Module(usize),
    This,
    Super,
    Function(FunctionId),
    Class(ClassId),
    Object(Vec<(String, Expr)>),
    List(Vec<Expr>),
    Spread(Box<Expr>),
    Member {
        object: Box<Expr>,
        key: Box<Expr>,
        optional: bool,
    },
    Call(Box<Expr>, Vec<Expr>),
    New(Box<Expr>, Vec<Expr>),
    Declare(Symbol, Box<Expr>),
    Assign {
        target: Box<Expr>,
        operator: Option<BinaryOperator>,
        value: Box<Expr>,
    },
    Unary(UnaryOperator, Box<Expr>),
    Binary(BinaryOperator, Box<[Expr; 2]>),
    Logical(LogicalOperator, Box<[Expr; 2]>),
    /// The test, and the two outcomes.
    Choice(Box<[Expr; 3]>),
    Cast(Box<Expr>, Box<Type>),
    Await(Box<Expr>),
    /// Gives its last part.
    Sequence(Vec<Expr>),
    /// Its parts are run, but what it gives is not known.
    Opaque(Vec<Expr>),
}

impl Expr {
    pub fn member(self, name: &str, site: Site) -> Self {
        let key = Self {
            site,
            kind: ExprKind::Text(name.to_owned()),
        };
        Self {
            site,
            kind: ExprKind::Member {
                object: Box::new(self),
                key: Box::new(key),
                optional: false,
            },
        }
    }

    /// The `b` of `a.b`.
    pub fn member_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Member { key, .. } => key.text(),
            ExprKind::Cast(inner, _) => inner.member_name(),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let ExprKind::Text(text) = &self.kind {
            Some(text)
        } else {
            None
        }
    }
}

impl Function {
    /// Whether its body does more than name things.
    pub fn does_something(&self) -> bool {
        !self.body.iter().all(|it| {
            matches!(
                it,
                Statement::Do(Expr {
                    kind: ExprKind::Declare(..),
                    ..
                })
            )
        })
    }
}
