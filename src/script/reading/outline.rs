//! Where a script's statements, calls and functions begin and end, to change its text by.
//!
//! The lowered tree has dropped all that doesn't matter to physics, such as brackets and the order
//! of declarations. A change must keep those, so it goes by oxc's own tree.

use std::{collections::HashSet, ops::Range, thread};

use oxc::{
    allocator::Allocator,
    ast::{
        AstKind,
        ast::{self, Expression, ImportDeclarationSpecifier, Statement as Js},
    },
    ast_visit::Visit,
    parser::Parser,
    span::{GetSpan, SourceType, Span},
};

use super::PARSER_STACK_BYTES;

/// A stretch of the text.
pub type Bytes = Range<usize>;

/// In each list, what is outside comes before what it holds.
#[derive(Debug, Default)]
pub struct Outline {
    pub statements: Vec<Statement>,
    pub calls: Vec<Call>,
    pub members: Vec<Member>,
    /// Also each variable's first value.
    pub assignments: Vec<Assignment>,
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    /// The names of the fields that have a decorator, such as `@property`.
    pub decorated_fields: Vec<Bytes>,
    /// The names that are imported from `cc`.
    pub engine_names: Vec<Bytes>,
}

/// An expression, a declaration of variables or a `return`.
#[derive(Debug)]
pub struct Statement {
    pub whole: Bytes,
    pub kind: StatementKind,
    /// Otherwise it is all the body of an `if` or a loop, and two in its place would need braces.
    pub is_in_block: bool,
}

#[derive(Debug, PartialEq)]
pub enum StatementKind {
    Expression(Bytes),
    Declaration,
    Return,
}

/// Or a `new`.
#[derive(Debug)]
pub struct Call {
    pub whole: Bytes,
    /// The last name of what is called.
    pub name: Bytes,
    pub receiver: Option<Bytes>,
    pub arguments: Vec<Bytes>,
}

/// `object.name`.
#[derive(Debug)]
pub struct Member {
    pub whole: Bytes,
    pub object: Bytes,
    pub name: Bytes,
}

#[derive(Debug)]
pub struct Assignment {
    pub whole: Bytes,
    pub target: Bytes,
    pub value: Bytes,
}

#[derive(Debug)]
pub struct Function {
    /// With a method's name.
    pub whole: Bytes,
    /// None unless it is a method of instances.
    pub method_name: Option<Bytes>,
    /// With their brackets, if they have any.
    pub parameter_list: Bytes,
    pub parameters: Vec<Parameter>,
    /// With its braces. None for an arrow function that has none.
    pub body: Option<Bytes>,
    pub is_arrow: bool,
}

#[derive(Debug)]
pub struct Parameter {
    pub whole: Bytes,
    pub name: Bytes,
}

#[derive(Debug)]
pub struct Class {
    /// With its braces.
    pub body: Bytes,
    pub base: Option<Bytes>,
}

impl Outline {
    /// The text must be one that was read, and so is known not to nest too deeply.
    pub(super) fn of(text: &str) -> Self {
        let parse = || {
            let allocator = Allocator::default();
            let parsed = Parser::new(&allocator, text, SourceType::ts().with_module(true)).parse();
            let mut builder = Builder::default();
            builder.visit_program(&parsed.program);
            builder.outline
        };
        thread::scope(|scope| {
            let parser = thread::Builder::new().stack_size(PARSER_STACK_BYTES);
            parser.spawn_scoped(scope, parse).ok()?.join().ok()
        })
        .unwrap_or_default()
    }
}

#[derive(Default)]
struct Builder {
    outline: Outline,
    /// The statements that are all the body of an `if` or a loop.
    bare_bodies: HashSet<Span>,
    /// The method whose function comes next: all of it, and its name unless it is static.
    method: Option<(Span, Option<Span>)>,
}

fn bytes(node: &impl GetSpan) -> Bytes {
    let span = node.span();
    span.start as usize..span.end as usize
}

/// What an `if` or a loop runs.
fn bodies_of<'a>(node: AstKind<'a>) -> Vec<&'a Js<'a>> {
    match node {
        AstKind::IfStatement(branch) => {
            let mut arms = vec![&branch.consequent];
            arms.extend(&branch.alternate);
            arms
        }
        AstKind::ForStatement(repeat) => vec![&repeat.body],
        AstKind::ForOfStatement(repeat) => vec![&repeat.body],
        AstKind::ForInStatement(repeat) => vec![&repeat.body],
        AstKind::WhileStatement(repeat) => vec![&repeat.body],
        AstKind::DoWhileStatement(repeat) => vec![&repeat.body],
        _ => Vec::new(),
    }
}

impl<'a> Visit<'a> for Builder {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.bare_bodies
            .extend(bodies_of(node).into_iter().map(Js::span));
        match node {
            AstKind::ExpressionStatement(plain) => {
                self.statement(
                    plain.span,
                    StatementKind::Expression(bytes(&plain.expression)),
                );
            }
            AstKind::VariableDeclaration(all) => {
                self.statement(all.span, StatementKind::Declaration);
            }
            AstKind::ReturnStatement(exit) => self.statement(exit.span, StatementKind::Return),
            AstKind::CallExpression(call) => self.call(call.span, &call.callee, &call.arguments),
            AstKind::NewExpression(new) => self.call(new.span, &new.callee, &new.arguments),
            AstKind::StaticMemberExpression(member) => self.outline.members.push(Member {
                whole: bytes(member),
                object: bytes(&member.object),
                name: bytes(&member.property),
            }),
            AstKind::AssignmentExpression(assignment) => {
                self.outline.assignments.push(Assignment {
                    whole: bytes(assignment),
                    target: bytes(&assignment.left),
                    value: bytes(&assignment.right),
                });
            }
            AstKind::VariableDeclarator(variable) => {
                if let Some(initial) = &variable.init {
                    self.outline.assignments.push(Assignment {
                        whole: bytes(variable),
                        target: bytes(&variable.id),
                        value: bytes(initial),
                    });
                }
            }
            AstKind::PropertyDefinition(field) if !field.decorators.is_empty() => {
                self.outline.decorated_fields.push(bytes(&field.key));
            }
            AstKind::MethodDefinition(method) => {
                let name = (!method.r#static).then_some(method.key.span());
                self.method = Some((method.span, name));
            }
            AstKind::Function(function) => {
                let (whole, name) = self.method.take().unwrap_or((function.span, None));
                self.outline.functions.push(Function {
                    method_name: name.as_ref().map(bytes),
                    body: function.body.as_deref().map(bytes),
                    ..signature(whole, &function.params)
                });
            }
            AstKind::ArrowFunctionExpression(arrow) => {
                let has_braces = matches!(arrow.body, ast::ArrowFunctionBody::FunctionBody(_));
                self.outline.functions.push(Function {
                    body: has_braces.then_some(bytes(&arrow.body)),
                    is_arrow: true,
                    ..signature(arrow.span, &arrow.params)
                });
            }
            AstKind::Class(class) => self.outline.classes.push(Class {
                body: bytes(&*class.body),
                base: class.heritage.as_ref().map(|base| bytes(&base.expression)),
            }),
            AstKind::ImportDeclaration(import) => self.import(import),
            _ => {}
        }
    }
}

impl Builder {
    fn statement(&mut self, span: Span, kind: StatementKind) {
        self.outline.statements.push(Statement {
            whole: bytes(&span),
            kind,
            is_in_block: !self.bare_bodies.contains(&span),
        });
    }

    fn call(&mut self, span: Span, callee: &Expression, arguments: &[ast::Argument]) {
        let (name, receiver) = match callee {
            Expression::StaticMemberExpression(member) => {
                (bytes(&member.property), Some(bytes(&member.object)))
            }
            _ => (bytes(callee), None),
        };
        self.outline.calls.push(Call {
            whole: bytes(&span),
            name,
            receiver,
            arguments: arguments.iter().map(bytes).collect(),
        });
    }

    fn import(&mut self, import: &ast::ImportDeclaration) {
        if import.source.value != "cc" || import.import_kind.is_type() {
            return;
        }
        for specifier in import.specifiers.iter().flatten() {
            if let ImportDeclarationSpecifier::ImportSpecifier(named) = specifier {
                self.outline.engine_names.push(bytes(&named.local));
            }
        }
    }
}

fn signature(whole: Span, list: &ast::FormalParameters) -> Function {
    let mut parameters = Vec::new();
    for item in &list.items {
        parameters.push(Parameter {
            whole: bytes(item),
            name: bytes(&item.pattern),
        });
    }
    Function {
        whole: bytes(&whole),
        method_name: None,
        parameter_list: bytes(list),
        parameters,
        body: None,
        is_arrow: false,
    }
}
