//! The statements of C++.

use tree_sitter::Node;

use super::Cpp;
use crate::cocos2dx::{
    parse::{all_in_field, children, children_of},
    syntax::{Expr, ExprKind, Statement, StatementKind, Variable},
};

impl Cpp<'_> {
    /// The statements between braces, or one that has none.
    pub(super) fn block(&mut self, node: Node) -> Vec<Statement> {
        if node.kind() == "compound_statement" {
            self.statements(children(node))
        } else {
            self.statement(node, false)
        }
    }

    fn block_of(&mut self, node: Node, field: &str) -> Vec<Statement> {
        match node.child_by_field_name(field) {
            Some(child) => self.block(child),
            None => Vec::new(),
        }
    }

    fn statements(&mut self, nodes: Vec<Node>) -> Vec<Statement> {
        let mut body = Vec::new();
        for node in nodes {
            body.extend(self.statement(node, true));
        }
        body
    }

    pub(super) fn statement(&mut self, node: Node, is_in_block: bool) -> Vec<Statement> {
        if !self.base.descend(node) {
            return Vec::new();
        }
        let span = is_in_block.then_some(self.base.span(node));
        let written = |kind| Statement { span, kind };
        let statements = match node.kind() {
            "declaration" => self.declaration(node).into_iter().map(written).collect(),
            "expression_statement" => {
                let exprs = self.exprs_in(node).into_iter();
                exprs.map(StatementKind::Expr).map(written).collect()
            }
            "ERROR" | "labeled_statement" => self.statements(children(node)),
            "preproc_if" | "preproc_ifdef" | "preproc_elif" | "preproc_else" => {
                self.conditional_code(node)
            }
            "preproc_def"
            | "preproc_function_def"
            | "enum_specifier"
            | "struct_specifier"
            | "type_definition" => {
                self.item(node);
                Vec::new()
            }
            _ => vec![self.compound(node).implied()],
        };
        self.base.depth -= 1;
        statements
    }

    fn compound(&mut self, node: Node) -> StatementKind {
        match node.kind() {
            "compound_statement" => StatementKind::Block(self.block(node)),
            "if_statement" => self.if_statement(node),
            "switch_statement" => self.switch(node),
            "for_statement" => {
                let mut body = self.block_of(node, "body");
                if let Some(update) = node.child_by_field_name("update") {
                    body.push(StatementKind::Expr(self.expr(update)).implied());
                }
                let mut whole = self.block_of(node, "initializer");
                whole.push(StatementKind::Loop(body).implied());
                StatementKind::Block(whole)
            }
            "while_statement" | "do_statement" => StatementKind::Loop(self.block_of(node, "body")),
            "for_range_loop" => {
                let declarator = node.child_by_field_name("declarator").unwrap_or(node);
                StatementKind::ForEach {
                    key: None,
                    value: Variable {
                        class: self.type_of(node),
                        ..Variable::named(self.declarator(declarator).path.name, None)
                    },
                    list: self.expr_of(node, "right"),
                    body: self.block_of(node, "body"),
                }
            }
            // A function here is one that a missing brace has drawn into another.
            "function_definition" => {
                self.item(node);
                StatementKind::Block(Vec::new())
            }
            "try_statement" => StatementKind::Block(self.block_of(node, "body")),
            "return_statement" => StatementKind::Return(self.exprs_in(node).pop()),
            "break_statement" => StatementKind::Break,
            "continue_statement" => StatementKind::Continue,
            _ => StatementKind::Expr(self.expr(node)),
        }
    }

    fn declaration(&mut self, node: Node) -> Vec<StatementKind> {
        if let Some(inner) = node.child_by_field_name("type") {
            self.item(inner);
        }
        let code = self.base.code(node);
        // It keeps what an earlier call has left in it.
        let is_remembered = code.starts_with("static") && !code.contains("const");
        let mut all = Vec::new();
        for declarator in all_in_field(node, "declarator") {
            let mut declarator = self.declarator(declarator);
            // In a condition, the value belongs to the declaration itself.
            declarator.value = declarator.value.or(node.child_by_field_name("value"));
            let mut variable = self.variable(node, &declarator);
            let is_literal = |value: &Expr| matches!(value.kind, ExprKind::Literal(_));
            if is_remembered && variable.default.as_ref().is_some_and(is_literal) {
                variable.default = None;
            }
            all.push(StatementKind::Declare(variable));
        }
        all
    }

    /// What a condition declares is added to `before`.
    fn condition(&mut self, node: Node, before: &mut Vec<Statement>) -> Expr {
        let clause = node.child_by_field_name("condition").unwrap_or(node);
        for initializer in children_of(clause, "initializer") {
            before.extend(self.statement(initializer, false));
        }
        let value = clause.child_by_field_name("value");
        if let Some(declaration) = value.filter(|value| value.kind() == "declaration")
            && let Some(StatementKind::Declare(variable)) = self.declaration(declaration).pop()
        {
            let name = Expr::name(variable.name.clone(), self.base.span(declaration));
            before.push(StatementKind::Declare(variable).implied());
            return name;
        }
        self.expr_of(clause, "value")
    }

    fn if_statement(&mut self, mut node: Node) -> StatementKind {
        let mut whole = Vec::new();
        let mut arms = Vec::new();
        let otherwise = loop {
            let condition = self.condition(node, &mut whole);
            arms.push((condition, self.block_of(node, "consequence")));
            match children_of(node, "alternative").pop() {
                Some(next) if next.kind() == "if_statement" => node = next,
                Some(last) => break self.block(last),
                None => break Vec::new(),
            }
        };
        whole.push(StatementKind::If(arms, otherwise).implied());
        StatementKind::Block(whole)
    }

    fn switch(&mut self, node: Node) -> StatementKind {
        let mut whole = Vec::new();
        let value = self.condition(node, &mut whole);
        let mut cases = Vec::new();
        for case in children_of(node, "body") {
            if case.kind() != "case_statement" {
                continue;
            }
            let label = case.child_by_field_name("value");
            let mut body = children(case);
            body.retain(|&child| Some(child) != label);
            cases.push((label.map(|label| self.expr(label)), self.statements(body)));
        }
        whole.push(StatementKind::Switch(value, cases).implied());
        StatementKind::Block(whole)
    }

    /// `#if` is an `if` whose condition is often not known, since it depends on the build.
    fn conditional_code(&mut self, node: Node) -> Vec<Statement> {
        let head = node.child_by_field_name("condition");
        let head = head.or(node.child_by_field_name("name"));
        let alternative = node.child_by_field_name("alternative");
        let mut body = children(node);
        body.retain(|&child| Some(child) != head && Some(child) != alternative);
        let body = self.statements(body);
        let Some(head) = head.filter(|&head| !self.base.code(head).contains("_PHYSICS")) else {
            return body;
        };
        let condition = if node.kind() == "preproc_ifdef" {
            Expr::unknown(self.base.span(head))
        } else {
            self.expr(head)
        };
        let otherwise = self.statements(Vec::from_iter(alternative));
        vec![StatementKind::If(vec![(condition, body)], otherwise).implied()]
    }
}
