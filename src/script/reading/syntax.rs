//! The small tree that scripts are lowered to, so that the interpreter has few forms to know.
//!
//! Names are resolved to numbered symbols, patterns are spelled out, and all that doesn't matter to
//! physics is dropped:
//!
//! ```text
//! const { group } = other;    Declare(temporary, other); Declare(group, temporary["group"])
//! while (test) body           MayRun([test, body])
//! `hit ${name}`               Opaque([name])
//! ```

use std::collections::{HashMap, HashSet};

use oxc::syntax::operator::{BinaryOperator, LogicalOperator, UnaryOperator};

use super::{ClassId, Site};

/// A variable, numbered across the whole project.
pub type Symbol = usize;
/// A place in [`Program::functions`].
pub type FunctionId = usize;

#[derive(Default)]
pub struct Program {
    /// One for each file, in the files' order.
    pub modules: Vec<Module>,
    /// A function comes after those that are written inside it.
    pub functions: Vec<Function>,
    pub classes: Vec<ClassDefinition>,
    /// What each top-level name starts as. These are worked out when first needed, so import
    /// cycles do no harm.
    pub globals: HashMap<Symbol, Expr>,
    /// The variables that are assigned again after their declaration.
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
    /// It starts with the declarations that unpack the parameters.
    pub body: Vec<Statement>,
    pub returns: Option<DeclaredType>,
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
    /// A `function` inside other code.
    Nested,
    Method,
    /// A top-level function, or a file's own statements.
    TopLevel,
}

pub struct Parameter {
    /// Holds the argument as it was given, before any default or destructuring.
    pub symbol: Symbol,
    /// Empty if it is destructured.
    pub name: String,
    pub declared: Option<DeclaredType>,
    pub is_rest: bool,
}

/// A type that names a class, or a list of one.
pub struct DeclaredType {
    /// It is evaluated like any other name, which follows imports.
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
    pub members: Vec<ClassMember>,
}

pub struct ClassMember {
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
        types: Vec<DeclaredType>,
    },
}

pub enum Statement {
    Expression(Expr),
    If {
        test: Expr,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Switch {
        on: Expr,
        cases: Vec<SwitchCase>,
    },
    ForOf {
        item: Symbol,
        list: Expr,
        body: Vec<Statement>,
    },
    /// Code that may not run, or not to its end: any other loop, or a part of a `try`.
    MayRun(Site, Vec<Statement>),
    Return(Option<Expr>),
    /// `break`, `continue` or `throw`.
    Jump,
}

pub struct SwitchCase {
    /// None for `default`.
    pub test: Option<Expr>,
    pub body: Vec<Statement>,
}

pub struct Expr {
    pub site: Site,
    pub kind: ExprKind,
}

pub enum ExprKind {
    /// `null` or `undefined`.
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Variable(Symbol),
    /// A name that no script declares, such as `Math` or `cc`.
    Ambient(String),
    /// A file's exports.
    Module(usize),
    This,
    Super,
    Function(FunctionId),
    Class(ClassId),
    Object(Vec<(String, Expr)>),
    List(Vec<Expr>),
    Spread(Box<Expr>),
    Member(Box<MemberAccess>),
    Call(Box<Expr>, Vec<Expr>),
    New(Box<Expr>, Vec<Expr>),
    /// Gives a variable its first value.
    Declare(Symbol, Box<Expr>),
    Assign {
        target: Box<Expr>,
        /// The `+` of `+=`.
        operator: Option<BinaryOperator>,
        value: Box<Expr>,
    },
    Unary(UnaryOperator, Box<Expr>),
    Binary(BinaryOperator, Box<[Expr; 2]>),
    Logical(LogicalOperator, Box<[Expr; 2]>),
    Conditional {
        test: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `value as Type`, or the value of a variable that is declared with a type.
    Cast(Box<Expr>, Box<DeclaredType>),
    Await(Box<Expr>),
    /// Gives its last part.
    Sequence(Vec<Expr>),
    /// Its parts are run, but what it gives is not known.
    Opaque(Vec<Expr>),
}

/// `object[key]`. In `object.name`, the key is the name as a text.
pub struct MemberAccess {
    pub object: Expr,
    pub key: Expr,
    /// With `?.`.
    pub is_optional: bool,
}

impl Function {
    /// Its first statement that does more than name something.
    pub fn first_action(&self) -> Option<&Statement> {
        self.body
            .iter()
            .find(|statement| !statement.is_declaration())
    }
}

impl DeclaredType {
    pub fn named(name: Expr) -> Self {
        Self {
            name,
            is_list: false,
        }
    }

    pub fn into_list(self) -> Self {
        Self {
            is_list: true,
            ..self
        }
    }
}

impl ClassMember {
    /// The function of a method or an accessor, or the one that a field starts as.
    pub fn function(&self) -> Option<FunctionId> {
        match &self.kind {
            MemberKind::Method(function)
            | MemberKind::Getter(function)
            | MemberKind::Setter(function) => Some(*function),
            MemberKind::Field { initial, .. } => match initial.as_ref()?.kind {
                ExprKind::Function(function) => Some(function),
                _ => None,
            },
        }
    }
}

impl Statement {
    fn is_declaration(&self) -> bool {
        match self {
            Self::Expression(expression) => matches!(expression.kind, ExprKind::Declare(..)),
            _ => false,
        }
    }
}

impl Expr {
    /// `self.name`.
    pub fn member(self, name: &str, site: Site) -> Self {
        self.indexed_by(ExprKind::Text(name.to_owned()), site)
    }

    /// `self[key]`.
    pub fn indexed_by(self, key: ExprKind, site: Site) -> Self {
        let access = MemberAccess {
            object: self,
            key: Self { site, kind: key },
            is_optional: false,
        };
        let kind = ExprKind::Member(Box::new(access));
        Self { site, kind }
    }

    /// `self = value`.
    pub fn assigned(self, value: Self) -> Self {
        Self {
            site: self.site,
            kind: ExprKind::Assign {
                target: Box::new(self),
                operator: None,
                value: Box::new(value),
            },
        }
    }

    /// `self ?? default`.
    pub fn with_default(self, default: Self) -> Self {
        Self {
            site: self.site,
            kind: ExprKind::Logical(LogicalOperator::Coalesce, Box::new([self, default])),
        }
    }

    /// `self as declared`, if there is a type.
    pub fn with_type(self, declared: Option<DeclaredType>) -> Self {
        let Some(declared) = declared else {
            return self;
        };
        Self {
            site: self.site,
            kind: ExprKind::Cast(Box::new(self), Box::new(declared)),
        }
    }

    /// The `b` of `a.b`.
    pub fn member_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Member(access) => access.key.text(),
            ExprKind::Cast(inner, _) => inner.member_name(),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Text(text) => Some(text),
            _ => None,
        }
    }
}
