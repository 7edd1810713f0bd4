//! C++, lowered to our own tree. This file has what stands outside functions.

mod declarators;
mod expressions;
mod macros;
mod statements;

use tree_sitter::{Node, Parser};

use self::{
    declarators::Declarator,
    macros::{Property, blank_engine_macros},
};
use super::{Lowering, all_in_field, children, children_of};
use crate::cocos2dx::{
    constant::{Name, Operator},
    syntax::{
        Class, Definition, DefinitionForm, Expr, ExprKind, Function, FunctionForm, Items, Path,
        Statement, Variable,
    },
};

struct Cpp<'a> {
    base: Lowering<'a>,
    parser: &'a mut Parser,
    /// The namespaces and classes that we are in.
    scope: Vec<Name>,
    /// Of the innermost class.
    fields: Vec<Variable>,
    /// Those whose class has yet to be finished.
    properties: Vec<Property>,
    /// Statements that a syntax error has left outside their function.
    strays: Vec<Statement>,
}

pub fn lower(text: &str, file: usize, parser: &mut Parser) -> Items {
    let (text, properties) = blank_engine_macros(text, file);
    let mut cpp = Cpp::new(Lowering::new(&text, file), parser);
    cpp.properties = properties;
    if let Some(tree) = cpp.base.parse_file(cpp.parser) {
        cpp.items_in(tree.root_node());
    }
    if !cpp.strays.is_empty() {
        let span = cpp.base.start_of_file();
        let mut rest = Function::new(Path::default(), span, FunctionForm::File);
        rest.body = cpp.strays;
        cpp.base.items.functions.push(rest.into());
    }
    cpp.base.items
}

impl<'a> Cpp<'a> {
    fn new(base: Lowering<'a>, parser: &'a mut Parser) -> Self {
        Self {
            base,
            parser,
            scope: Vec::new(),
            fields: Vec::new(),
            properties: Vec::new(),
            strays: Vec::new(),
        }
    }

    fn items_in(&mut self, node: Node) {
        for child in children(node) {
            self.item(child);
        }
    }

    fn item(&mut self, node: Node) {
        if !self.base.descend(node) {
            return;
        }
        match node.kind() {
            "preproc_include" => self.include(node),
            "preproc_def" | "preproc_function_def" => self.define(node),
            "preproc_if" | "preproc_elif" if self.base.code_of(node, "condition") == "0" => {
                if let Some(alternative) = node.child_by_field_name("alternative") {
                    self.item(alternative);
                }
            }
            "namespace_definition" => self.namespace(node),
            "class_specifier" | "struct_specifier" => self.class(node, None),
            "enum_specifier" => self.enumeration(node, None),
            "type_definition" => self.type_definition(node),
            "function_definition" => self.function_definition(node, Vec::new()),
            "template_declaration" => self.template(node),
            "declaration" | "field_declaration" => self.outer_declaration(node),
            kind if kind.ends_with("_statement") || kind == "call_expression" => {
                let statements = self.statement(node, true);
                self.strays.extend(statements);
            }
            "ERROR" | "linkage_specification" | "declaration_list" => self.items_in(node),
            kind if kind.starts_with("preproc_") => self.items_in(node),
            _ => {}
        }
        self.base.depth -= 1;
    }

    fn include(&mut self, node: Node) {
        let path = self.base.code_of(node, "path");
        let path = path.trim_matches(['"', '<', '>']).replace('\\', "/");
        self.base.items.includes.push((path, self.base.span(node)));
    }

    fn namespace(&mut self, node: Node) {
        let outer = self.scope.len();
        for name in self.base.code_of(node, "name").split("::") {
            if !name.is_empty() {
                self.scope.push(name.trim().into());
                self.base.items.namespaces.push(name.trim().into());
            }
        }
        for child in children_of(node, "body") {
            self.item(child);
        }
        self.scope.truncate(outer);
    }

    /// In `typedef struct { … } Name`, the type takes the new name.
    fn type_definition(&mut self, node: Node) {
        let name = Some(self.base.code_of(node, "declarator").into());
        match node.child_by_field_name("type") {
            Some(inner) if inner.kind() == "enum_specifier" => self.enumeration(inner, name),
            Some(inner) => self.class(inner, name),
            None => {}
        }
    }

    fn class(&mut self, node: Node, alias: Option<Name>) {
        let name = alias.or_else(|| self.class_name(node.child_by_field_name("name")?));
        let (Some(name), Some(body)) = (name, node.child_by_field_name("body")) else {
            return;
        };
        let mut bases = Vec::new();
        for clause in children(node) {
            if clause.kind() == "base_class_clause" {
                let named = children(clause).into_iter();
                bases.extend(named.filter_map(|base| self.class_name(base)));
            }
        }
        self.scope.push(name.clone());
        let outer_fields = std::mem::take(&mut self.fields);
        self.items_in(body);
        self.add_properties(self.base.span(body));
        let fields = std::mem::replace(&mut self.fields, outer_fields);
        self.scope.pop();
        self.base.items.classes.push(Class {
            name,
            bases,
            fields,
        });
    }

    fn enumeration(&mut self, node: Node, alias: Option<Name>) {
        let is_scoped = node
            .child(1)
            .is_some_and(|word| matches!(word.kind(), "class" | "struct"));
        let form = if is_scoped {
            DefinitionForm::ScopedEnumerator
        } else {
            DefinitionForm::Constant
        };
        let mut scope = self.scope.clone();
        scope.extend(alias.or_else(|| self.class_name(node.child_by_field_name("name")?)));
        // The last one that was given a value, and how many have come since.
        let mut anchor: Option<Path> = None;
        let mut count = 0;
        for enumerator in children_of(node, "body") {
            let Some(name) = enumerator.child_by_field_name("name") else {
                continue;
            };
            let span = self.base.span(name);
            let path = Path::within(&scope, Path::plain(self.base.code(name)));
            let offset = Expr::number(count, span);
            let value = if let Some(value) = enumerator.child_by_field_name("value") {
                anchor = Some(path.clone());
                count = 0;
                self.expr(value)
            } else if let Some(anchor) = &anchor {
                let anchor = ExprKind::Name(anchor.clone()).at(span);
                ExprKind::binary(Operator::Add, anchor, offset).at(span)
            } else {
                offset
            };
            count += 1;
            self.base.items.definitions.push(Definition {
                path,
                span,
                form,
                class: None,
                value: Some(value),
            });
        }
    }

    fn template(&mut self, node: Node) {
        for child in children(node) {
            if child.kind() == "function_definition" {
                let parameters = self.parameters(node.child_by_field_name("parameters"));
                self.function_definition(child, parameters);
            } else {
                self.item(child);
            }
        }
    }

    fn function_definition(&mut self, node: Node, template_parameters: Vec<Variable>) {
        let Some(body) = node.child_by_field_name("body") else {
            return self.outer_declaration(node);
        };
        let declarator = node.child_by_field_name("declarator");
        let declarator = declarator.map(|declarator| self.declarator(declarator));
        let Some(declarator) = declarator.filter(|found| found.parameters.is_some()) else {
            // A macro that we don't know can make a class or a namespace look like a function.
            self.items_in(body);
            return;
        };
        let mut function = self.function_head(node, declarator, FunctionForm::Named);
        function.template_parameters = template_parameters;
        for list in children(node) {
            if list.kind() == "field_initializer_list" {
                for initializer in children(list) {
                    if let [name, arguments] = children(initializer)[..] {
                        let arguments = self.exprs_in(arguments);
                        function
                            .initializers
                            .push((self.path(name).name, arguments));
                    }
                }
            }
        }
        function.body = self.block(body);
        self.base.items.functions.push(function.into());
    }

    fn function_head(&mut self, node: Node, head: Declarator, form: FunctionForm) -> Function {
        Function {
            parameters: self.parameters(head.parameters),
            returned_class: self.type_of(node),
            ..Function::new(Path::within(&self.scope, head.path), head.span, form)
        }
    }

    /// Of variables, fields or functions.
    fn outer_declaration(&mut self, node: Node) {
        if let Some(inner) = node.child_by_field_name("type") {
            self.item(inner);
        }
        let has_word = |words: &[&str]| {
            let mut parts = children(node).into_iter();
            parts.any(|part| words.contains(&self.base.code(part)))
        };
        let is_field = node.kind() == "field_declaration" && !has_word(&["static"]);
        let form = if has_word(&["const", "constexpr"]) {
            DefinitionForm::Constant
        } else {
            DefinitionForm::Variable
        };
        for declarator in all_in_field(node, "declarator") {
            let mut declarator = self.declarator(declarator);
            if declarator.parameters.is_some() {
                let prototype = self.function_head(node, declarator, FunctionForm::Prototype);
                self.base.items.functions.push(prototype.into());
                continue;
            }
            if let Some(default) = node.child_by_field_name("default_value") {
                declarator.value = Some(default);
            }
            let variable = self.variable(node, &declarator);
            if is_field {
                self.fields.push(variable);
                continue;
            }
            self.base.items.definitions.push(Definition {
                path: Path::within(&self.scope, declarator.path),
                span: declarator.span,
                form,
                class: variable.class,
                value: variable.default,
            });
        }
    }
}
