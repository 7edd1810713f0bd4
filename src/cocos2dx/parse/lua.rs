//! Lua, lowered to our own tree.

use std::sync::Arc;

use tree_sitter::{Node, Parser};

use super::{Lowering, all_in_field, children, children_of};
use crate::cocos2dx::{
    Span,
    constant::{Constant, Name, Operator, bit_function},
    syntax::{
        Callee, Expr, ExprKind, Function, FunctionForm, Items, Path, Statement, StatementKind,
        Variable,
    },
};

/// The tables that hold the engine's classes.
const ENGINE_TABLES: [&str; 3] = ["cc", "ax", "ccui"];
const PACK: &str = "...";

struct Lua<'a> {
    base: Lowering<'a>,
    is_in_function: bool,
}

pub fn lower(text: &str, file: usize, parser: &mut Parser) -> Items {
    let mut lua = Lua {
        base: Lowering::new(text, file),
        is_in_function: false,
    };
    if let Some(tree) = lua.base.parse_file(parser) {
        let span = lua.base.start_of_file();
        let mut whole = Function::new(Path::default(), span, FunctionForm::File);
        whole.body = lua.block(Some(tree.root_node()));
        lua.base.items.functions.push(whole.into());
    }
    lua.base.items
}

impl Lua<'_> {
    fn block(&mut self, block: Option<Node>) -> Vec<Statement> {
        let mut body = Vec::new();
        for node in block.map(children).unwrap_or_default() {
            if self.base.descend(node) {
                let span = Some(self.base.span(node));
                let kinds = self.statement(node);
                body.extend(kinds.into_iter().map(|kind| Statement { span, kind }));
                self.base.depth -= 1;
            }
        }
        body
    }

    fn block_of(&mut self, node: Node, field: &str) -> Vec<Statement> {
        self.block(node.child_by_field_name(field))
    }

    fn statement(&mut self, node: Node) -> Vec<StatementKind> {
        let kind = match node.kind() {
            "variable_declaration" => return self.declaration(node),
            "assignment_statement" => return self.assignment(node),
            "function_declaration" => return self.function_declaration(node),
            "ERROR" => {
                let body = self.block(Some(node));
                return body.into_iter().map(|statement| statement.kind).collect();
            }
            "if_statement" => self.if_statement(node),
            "for_statement" => self.for_statement(node),
            "while_statement" | "repeat_statement" => {
                StatementKind::Loop(self.block_of(node, "body"))
            }
            "do_statement" => StatementKind::Block(self.block_of(node, "body")),
            "return_statement" => {
                let values = children(node).first().map(|&list| children(list));
                let first = values.and_then(|values| values.first().copied());
                StatementKind::Return(first.map(|value| self.expr(value)))
            }
            "break_statement" => StatementKind::Break,
            "goto_statement" => StatementKind::Continue,
            _ => StatementKind::Expr(self.expr(node)),
        };
        vec![kind]
    }

    /// The targets of `a, b = 1, 2`, each with its value.
    fn pairs<'t>(&mut self, node: Node<'t>) -> Vec<(Node<'t>, Expr)> {
        let lists = children(node);
        let [targets, values] = [0, 1].map(|place| match lists.get(place) {
            Some(&list) => children(list),
            None => Vec::new(),
        });
        let mut pairs = Vec::new();
        for (place, &target) in targets.iter().enumerate() {
            let span = self.base.span(target);
            let value = match values.get(place) {
                Some(&value) if value.kind() == "function_definition" => {
                    let name = self.expr(target).last_name().cloned().unwrap_or_default();
                    self.function(value, name, span, false)
                }
                Some(&value) => self.expr(value),
                None if values.is_empty() => ExprKind::Literal(Constant::Nil).at(span),
                None => Expr::unknown(span),
            };
            pairs.push((target, value));
        }
        pairs
    }

    fn declaration(&mut self, node: Node) -> Vec<StatementKind> {
        let inner = children(node).into_iter().next();
        let assignment = inner.filter(|inner| inner.kind() == "assignment_statement");
        let mut all = Vec::new();
        for (target, value) in self.pairs(assignment.unwrap_or(node)) {
            let variable = Variable::named(self.base.code(target), Some(value));
            all.push(StatementKind::Declare(variable));
        }
        all
    }

    fn assignment(&mut self, node: Node) -> Vec<StatementKind> {
        let pairs = self.pairs(node);
        let has_several = pairs.len() > 1;
        let mut kept_values = Vec::new();
        let mut assignments = Vec::new();
        for (place, (target, mut value)) in pairs.into_iter().enumerate() {
            // In `a, b = b, a`, all values are taken before any is assigned.
            if has_several {
                let name = format!("#{place}");
                let kept = Expr::name(name.as_str(), value.span);
                kept_values.push(StatementKind::Declare(Variable::named(name, Some(value))));
                value = kept;
            }
            let assign = ExprKind::assign(self.expr(target), value);
            assignments.push(StatementKind::Expr(assign.at(self.base.span(node))));
        }
        kept_values.extend(assignments);
        kept_values
    }

    fn function_declaration(&mut self, node: Node) -> Vec<StatementKind> {
        let Some(name_node) = node.child_by_field_name("name") else {
            return Vec::new();
        };
        let target = self.expr(name_node);
        let name = target.last_name().cloned().unwrap_or_default();
        let is_method = name_node.kind() == "method_index_expression";
        let function = self.function(node, name.clone(), target.span, is_method);
        if self.base.code(node).starts_with("local") {
            return vec![StatementKind::Declare(Variable::named(
                name,
                Some(function),
            ))];
        }
        let span = target.span;
        vec![StatementKind::Expr(
            ExprKind::assign(target, function).at(span),
        )]
    }

    fn function(&mut self, node: Node, name: Name, span: Span, is_method: bool) -> Expr {
        let is_nested = std::mem::replace(&mut self.is_in_function, true);
        let form = if is_nested {
            FunctionForm::Nested
        } else {
            FunctionForm::Named
        };
        let mut function = Function::new(Path::plain(name), span, form);
        if is_method {
            function.parameters.push(Variable::named("self", None));
        }
        for parameter in children_of(node, "parameters") {
            let name = self.base.code(parameter);
            function.parameters.push(Variable {
                is_pack: name == PACK,
                ..Variable::named(name, None)
            });
        }
        function.body = self.block_of(node, "body");
        self.is_in_function = is_nested;
        let function = Arc::new(function);
        if !is_nested {
            self.base.items.functions.push(function.clone());
        }
        ExprKind::Function(function).at(span)
    }

    fn if_statement(&mut self, node: Node) -> StatementKind {
        let mut arms = Vec::new();
        let mut otherwise = Vec::new();
        for arm in [node].into_iter().chain(all_in_field(node, "alternative")) {
            if arm.kind() == "else_statement" {
                otherwise = self.block_of(arm, "body");
            } else {
                let condition = self.expr_of(arm, "condition");
                arms.push((condition, self.block_of(arm, "consequence")));
            }
        }
        StatementKind::If(arms, otherwise)
    }

    fn for_statement(&mut self, node: Node) -> StatementKind {
        let mut body = self.block_of(node, "body");
        let clause = node.child_by_field_name("clause").unwrap_or(node);
        let parts = children(clause);
        if clause.kind() == "for_generic_clause"
            && let [names, lists] = parts[..]
            && let Some(&list) = children(lists).first()
        {
            let names = children(names);
            let name = |place: usize| names.get(place).map_or("_", |&name| self.base.code(name));
            return StatementKind::ForEach {
                key: Some(name(0).into()),
                value: Variable::named(name(1), None),
                list: self.expr(list),
                body,
            };
        }
        let counter = Variable::named(self.base.code_of(clause, "name"), None);
        body.insert(0, StatementKind::Declare(counter).implied());
        StatementKind::Loop(body)
    }

    fn expr_of(&mut self, node: Node, field: &str) -> Expr {
        match node.child_by_field_name(field) {
            Some(child) => self.expr(child),
            None => Expr::unknown(self.base.span(node)),
        }
    }

    fn expr(&mut self, node: Node) -> Expr {
        let span = self.base.span(node);
        if !self.base.descend(node) {
            return Expr::unknown(span);
        }
        let kind = self.expr_kind(node, span);
        self.base.depth -= 1;
        kind.at(span)
    }

    fn expr_kind(&mut self, node: Node, span: Span) -> ExprKind {
        let code = self.base.code(node);
        match node.kind() {
            "nil" => ExprKind::Literal(Constant::Nil),
            "true" | "false" => ExprKind::Literal(Constant::Bool(code == "true")),
            "number" => match Constant::of_number(code, false) {
                Some(number) => ExprKind::Literal(number),
                None => ExprKind::Other(Vec::new()),
            },
            "string" => {
                ExprKind::Literal(Constant::Text(self.base.code_of(node, "content").into()))
            }
            "identifier" => ExprKind::Name(Path::plain(code)),
            "vararg_expression" => ExprKind::Spread(Expr::name(PACK, span).into()),
            "dot_index_expression" | "method_index_expression" => {
                let name = node.child_by_field_name("field");
                let name = name.or(node.child_by_field_name("method"));
                let name = name.map_or("", |name| self.base.code(name));
                ExprKind::Field(self.expr_of(node, "table").into(), name.into())
            }
            "bracket_index_expression" => {
                let table = self.expr_of(node, "table");
                ExprKind::Index(table.into(), self.expr_of(node, "field").into())
            }
            "function_call" => self.call(node, span),
            "function_definition" => self.function(node, Name::default(), span, false).kind,
            "table_constructor" => self.table(node),
            "binary_expression" => {
                let [left, right] = ["left", "right"].map(|field| self.expr_of(node, field));
                match self.base.code_of(node, "operator") {
                    "^" => ExprKind::binary(Operator::Power, left, right),
                    "~" => ExprKind::binary(Operator::Xor, left, right),
                    operator => ExprKind::of_operator(operator, left, right, span),
                }
            }
            "unary_expression" => {
                let operator = self.base.code_of(node, "operator");
                ExprKind::of_prefix(operator, self.expr_of(node, "operand"), span)
            }
            _ => match children(node)[..] {
                [inner] if node.kind() == "parenthesized_expression" => self.expr(inner).kind,
                ref parts => ExprKind::Other(parts.iter().map(|&part| self.expr(part)).collect()),
            },
        }
    }

    fn table(&mut self, node: Node) -> ExprKind {
        let mut entries = Vec::new();
        for field in children(node) {
            let mut key = None;
            if let Some(name) = field.child_by_field_name("name") {
                key = Some(if self.base.code(field).starts_with('[') {
                    self.expr(name)
                } else {
                    let text = Constant::Text(self.base.code(name).into());
                    ExprKind::Literal(text).at(self.base.span(name))
                });
            }
            entries.push((key, self.expr_of(field, "value")));
        }
        ExprKind::Table(entries)
    }

    fn call(&mut self, node: Node, span: Span) -> ExprKind {
        let callee = self.expr_of(node, "name");
        let is_method = node
            .child_by_field_name("name")
            .is_some_and(|name| name.kind() == "method_index_expression");
        let arguments = children_of(node, "arguments");
        let mut arguments: Vec<_> = arguments.into_iter().map(|node| self.expr(node)).collect();

        let name = callee.last_name().cloned().unwrap_or_default();
        let operator = if &*name == "pow" {
            Some(Operator::Power)
        } else {
            bit_function(&name)
        };
        if let Some(operator) = operator {
            return ExprKind::Fold(operator, arguments);
        }
        if matches!(&*name, "bnot" | "_not")
            && let Some(value) = arguments.pop()
        {
            return ExprKind::of_prefix("~", value, span);
        }
        let callee = match callee.kind {
            ExprKind::Name(path) => Callee::Named(path),
            ExprKind::Field(table, name) => match engine_class(&table) {
                Some(class) => Callee::Named(Path {
                    scope: vec![class],
                    name,
                }),
                None if is_method => Callee::Method(*table, name),
                None => Callee::Value(ExprKind::Field(table, name).at(callee.span)),
            },
            _ => Callee::Value(callee),
        };
        ExprKind::call(callee, arguments)
    }
}

/// `Sprite` for `cc.Sprite`, so that a call of it reads as it does in C++.
fn engine_class(table: &Expr) -> Option<Name> {
    let name = table.last_name()?;
    let is_of_engine = match &table.kind {
        ExprKind::Field(outer, _) => {
            matches!(&outer.kind, ExprKind::Name(path) if ENGINE_TABLES.contains(&&*path.name))
        }
        _ => {
            ENGINE_TABLES.contains(&&**name)
                || matches!(&**name, "display" | "PhysicsBody")
                || name.starts_with("PhysicsShape")
        }
    };
    is_of_engine.then_some(name.clone())
}
