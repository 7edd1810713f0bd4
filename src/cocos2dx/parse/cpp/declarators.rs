//! The names, types and first values that C++ declares.

use tree_sitter::Node;

use super::Cpp;
use crate::cocos2dx::{
    Span,
    constant::Name,
    parse::{children, children_of},
    syntax::{Expr, ExprKind, Path, Variable},
};

/// What is found by unwrapping `*name[3] = value` or `name(parameters)`.
pub struct Declarator<'t> {
    pub path: Path,
    pub span: Span,
    pub value: Option<Node<'t>>,
    pub parameters: Option<Node<'t>>,
    is_pointer: bool,
    is_reference: bool,
    is_array: bool,
    is_pack: bool,
}

impl Cpp<'_> {
    pub(super) fn declarator<'t>(&self, mut node: Node<'t>) -> Declarator<'t> {
        let mut found = Declarator {
            path: Path::default(),
            span: self.base.span(node),
            value: None,
            parameters: None,
            is_pointer: false,
            is_reference: false,
            is_array: false,
            is_pack: false,
        };
        while node.kind().ends_with("_declarator") {
            match node.kind() {
                "init_declarator" => found.value = node.child_by_field_name("value"),
                "function_declarator" => found.parameters = node.child_by_field_name("parameters"),
                "pointer_declarator" => found.is_pointer = true,
                "reference_declarator" => found.is_reference = true,
                "array_declarator" => found.is_array = true,
                "variadic_declarator" => found.is_pack = true,
                _ => {}
            }
            let inner = node.child_by_field_name("declarator");
            match inner.or_else(|| children(node).pop()) {
                Some(inner) => node = inner,
                None => return found,
            }
        }
        found.path = self.path(node);
        found.span = self.base.span(node);
        found
    }

    /// Without template arguments.
    pub(super) fn path(&self, mut node: Node) -> Path {
        let own_name = |node: Node| -> Name {
            let name = node.child_by_field_name("name").unwrap_or(node);
            self.base.code(name).into()
        };
        let mut scope = Vec::new();
        while node.kind() == "qualified_identifier"
            && let Some(inner) = node.child_by_field_name("name")
        {
            scope.extend(node.child_by_field_name("scope").map(own_name));
            node = inner;
        }
        Path {
            scope,
            name: own_name(node),
        }
    }

    /// The last name of a type. None for a number, and for `auto`.
    pub(super) fn class_name(&self, node: Node) -> Option<Name> {
        match node.kind() {
            "type_descriptor" => self.class_name(node.child_by_field_name("type")?),
            "type_identifier" | "qualified_identifier" | "template_type" | "struct_specifier" => {
                Some(self.path(node).name)
            }
            _ => None,
        }
    }

    pub(super) fn type_of(&self, declaration: Node) -> Option<Name> {
        self.class_name(declaration.child_by_field_name("type")?)
    }

    pub(super) fn parameters(&mut self, list: Option<Node>) -> Vec<Variable> {
        let mut parameters = Vec::new();
        for node in list.map(children).unwrap_or_default() {
            if self.base.code(node) == "void" {
                continue;
            }
            let default = node.child_by_field_name("default_value");
            let mut parameter = Variable::named("", default.map(|value| self.expr(value)));
            if let Some(declarator) = node.child_by_field_name("declarator") {
                let declarator = self.declarator(declarator);
                let is_constant = self.base.code(node).contains("const");
                parameter.name = declarator.path.name;
                parameter.class = self.type_of(node);
                parameter.is_reference = declarator.is_reference && !is_constant;
                parameter.is_pack = declarator.is_pack;
            } else if node.kind().ends_with("type_parameter_declaration")
                && let Some(&name) = children(node).first()
            {
                parameter.name = self.base.code(name).into();
            }
            parameters.push(parameter);
        }
        parameters
    }

    pub(super) fn variable(&mut self, declaration: Node, declarator: &Declarator) -> Variable {
        let class = self.type_of(declaration);
        let is_whole = !declarator.is_pointer && !declarator.is_reference && !declarator.is_array;
        let span = declarator.span;
        let default = match (declarator.value, &class) {
            (Some(list), Some(class)) if class.ends_with("map") => Some(self.map(list)),
            (Some(list), _) if is_whole && list.kind().ends_with("_list") => {
                let class = class.clone().unwrap_or_default();
                Some(ExprKind::New(class, self.exprs_in(list)).at(self.base.span(list)))
            }
            (Some(list), _) if list.kind() == "argument_list" => self.exprs_in(list).pop(),
            (Some(value), _) => Some(self.expr(value)),
            // The parser takes `Config config(A, B);` for a function with two unnamed parameters.
            (None, Some(class)) if is_whole => {
                let mut arguments = Vec::new();
                for parameter in declarator.parameters.map(children).unwrap_or_default() {
                    arguments.push(self.type_as_value(parameter));
                }
                Some(ExprKind::New(class.clone(), arguments).at(span))
            }
            (None, _) => None,
        };
        Variable {
            class,
            ..Variable::named(declarator.path.name.clone(), default)
        }
    }

    /// `{{key, value}, …}`.
    fn map(&mut self, list: Node) -> Expr {
        let mut entries = Vec::new();
        for entry in children(list) {
            let mut parts = children_of(entry, "arguments");
            if parts.is_empty() {
                parts = children(entry);
            }
            match parts[..] {
                [key, value] if list.kind() == "initializer_list" => {
                    entries.push((Some(self.expr(key)), self.expr(value)));
                }
                _ => return self.expr(list),
            }
        }
        ExprKind::Table(entries).at(self.base.span(list))
    }

    /// Where the parser can't tell a type from a value, it says type.
    pub(super) fn type_as_value(&mut self, node: Node) -> Expr {
        match node.child_by_field_name("type") {
            Some(name) if !node.kind().ends_with("_expression") => {
                ExprKind::Name(self.path(name)).at(self.base.span(name))
            }
            _ => self.expr(node),
        }
    }
}
