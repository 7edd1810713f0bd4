//! The expressions of C++.

use std::sync::Arc;

use tree_sitter::Node;

use super::Cpp;
use crate::cocos2dx::{
    Span,
    constant::{Constant, Name, Operator},
    parse::{children, children_of},
    syntax::{Call, Callee, Expr, ExprKind, Function, FunctionForm, Path},
};

impl Cpp<'_> {
    pub(super) fn expr(&mut self, node: Node) -> Expr {
        let span = self.base.span(node);
        if !self.base.descend(node) {
            return Expr::unknown(span);
        }
        let kind = match self.literal(node) {
            Some(constant) => ExprKind::Literal(constant),
            None => self.expr_kind(node, span),
        };
        self.base.depth -= 1;
        kind.at(span)
    }

    pub(super) fn expr_of(&mut self, node: Node, field: &str) -> Expr {
        match node.child_by_field_name(field) {
            Some(child) => self.expr(child),
            None => Expr::unknown(self.base.span(node)),
        }
    }

    pub(super) fn exprs_in(&mut self, node: Node) -> Vec<Expr> {
        let all = children(node).into_iter();
        all.map(|child| self.expr(child)).collect()
    }

    fn literal(&self, node: Node) -> Option<Constant> {
        let code = self.base.code(node);
        match node.kind() {
            "number_literal" => Constant::of_number(code, true),
            "true" | "false" => Some(Constant::Bool(node.kind() == "true")),
            "null" => Some(Constant::Nil),
            "string_literal" => Some(Constant::Text(code.trim_matches('"').into())),
            "char_literal" => match *code.as_bytes() {
                [b'\'', letter, b'\''] => Some(Constant::Int(letter.into())),
                _ => None,
            },
            "call_expression" if code.len() < 50 && code.contains("numeric_limits") => {
                match code.split_once('<')?.1 {
                    "int>::max()" | "int32_t>::max()" => Some(Constant::Int(i32::MAX.into())),
                    "unsigned>::max()" | "unsigned int>::max()" | "uint32_t>::max()" => {
                        Some(Constant::Int(u32::MAX.into()))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn expr_kind(&mut self, node: Node, span: Span) -> ExprKind {
        let operator = self.base.code_of(node, "operator");
        match node.kind() {
            "identifier" | "qualified_identifier" => ExprKind::Name(self.path(node)),
            "this" => ExprKind::This,
            "field_expression" => {
                let name = self.field_name(node);
                ExprKind::Field(self.expr_of(node, "argument").into(), name)
            }
            "subscript_expression" => {
                let key = children_of(node, "indices").pop().map(|key| self.expr(key));
                let key = key.unwrap_or(Expr::unknown(span));
                ExprKind::Index(self.expr_of(node, "argument").into(), key.into())
            }
            "pointer_expression" if operator == "&" => {
                ExprKind::Address(self.expr_of(node, "argument").into())
            }
            "pointer_expression" => self.expr_of(node, "argument").kind,
            "call_expression" => self.call(node),
            "new_expression" | "compound_literal_expression" => {
                let list = node.child_by_field_name("arguments");
                let list = list.or(node.child_by_field_name("value"));
                let arguments = list.map(|list| self.exprs_in(list)).unwrap_or_default();
                ExprKind::New(self.type_of(node).unwrap_or_default(), arguments)
            }
            "cast_expression" => cast(self.type_of(node), false, self.expr_of(node, "value")),
            "unary_expression" => {
                ExprKind::of_prefix(operator, self.expr_of(node, "argument"), span)
            }
            "binary_expression" => {
                let [left, right] = ["left", "right"].map(|field| self.expr_of(node, field));
                ExprKind::of_operator(operator, left, right, span)
            }
            "conditional_expression" => {
                let parts = ["condition", "consequence", "alternative"];
                ExprKind::Choice(parts.map(|field| self.expr_of(node, field)).into())
            }
            "assignment_expression" => {
                let operator = Operator::spelled(operator.trim_end_matches('='));
                let [target, value] = ["left", "right"].map(|field| self.expr_of(node, field));
                ExprKind::Assign(target.into(), operator, value.into())
            }
            // What is counted up or down has many values.
            "update_expression" => {
                ExprKind::assign(self.expr_of(node, "argument"), Expr::unknown(span))
            }
            "initializer_list" => self.table(node),
            "initializer_pair" => self.expr_of(node, "value").kind,
            "lambda_expression" => self.lambda(node, span),
            "parameter_pack_expansion" => {
                let pattern = node.child_by_field_name("pattern").unwrap_or(node);
                ExprKind::Spread(self.type_as_value(pattern).into())
            }
            "fold_expression" => self.fold(node, operator),
            _ => match children(node)[..] {
                [inner] if node.kind() == "parenthesized_expression" => self.expr(inner).kind,
                _ => ExprKind::Other(self.exprs_in(node)),
            },
        }
    }

    fn field_name(&self, node: Node) -> Name {
        let field = node.child_by_field_name("field");
        field.map(|field| self.path(field).name).unwrap_or_default()
    }

    fn table(&mut self, node: Node) -> ExprKind {
        let mut entries = Vec::new();
        for entry in children(node) {
            let key = entry.child_by_field_name("designator").map(|designator| {
                let name = self.base.code(designator).trim_start_matches('.');
                ExprKind::Literal(Constant::Text(name.into())).at(self.base.span(designator))
            });
            entries.push((key, self.expr(entry)));
        }
        ExprKind::Table(entries)
    }

    fn lambda(&mut self, node: Node, span: Span) -> ExprKind {
        let mut function = Function::new(Path::default(), span, FunctionForm::Nested);
        if let Some(declarator) = node.child_by_field_name("declarator") {
            function.parameters = self.parameters(declarator.child_by_field_name("parameters"));
        }
        if let Some(body) = node.child_by_field_name("body") {
            function.body = self.block(body);
        }
        ExprKind::Function(Arc::new(function))
    }

    /// `(pack | ...)`, perhaps with a first value.
    fn fold(&mut self, node: Node, operator: &str) -> ExprKind {
        let mut parts = self.exprs_in(node);
        let Some(operator) = Operator::spelled(operator) else {
            return ExprKind::Other(parts);
        };
        // The first value is spread as well, which changes nothing for the usual `|` and 0.
        parts = Vec::from_iter(parts.into_iter().map(|part| {
            let span = part.span;
            ExprKind::Spread(part.into()).at(span)
        }));
        ExprKind::Fold(operator, parts)
    }

    fn call(&mut self, node: Node) -> ExprKind {
        let list = node.child_by_field_name("arguments");
        let mut arguments = list.map(|list| self.exprs_in(list)).unwrap_or_default();
        let Some(function) = node.child_by_field_name("function") else {
            return ExprKind::Other(arguments);
        };
        let template_nodes = template_arguments_of(function);
        let callee = match function.kind() {
            "field_expression" => {
                let name = self.field_name(function);
                Callee::Method(self.expr_of(function, "argument"), name)
            }
            "identifier" | "qualified_identifier" | "template_function" | "primitive_type" => {
                Callee::Named(self.path(function))
            }
            // `(Kind)(value)` is a cast, though it reads as a call.
            "parenthesized_expression" if arguments.len() == 1 => return arguments.remove(0).kind,
            _ => Callee::Value(self.expr(function)),
        };
        let class = template_nodes
            .first()
            .and_then(|&node| self.class_name(node));
        let span = self.base.span(node);
        let callee = match (callee, arguments.len()) {
            (Callee::Named(Path { name, .. }), 1)
                if name.ends_with("_cast") || function.kind() == "primitive_type" =>
            {
                return cast(class, &*name == "dynamic_cast", arguments.remove(0));
            }
            (Callee::Named(Path { name, .. }), _)
                if matches!(&*name, "make_unique" | "make_shared")
                    && let Some(class) = class =>
            {
                return ExprKind::New(class, arguments);
            }
            (Callee::Named(Path { name, .. }), 2) if matches!(&*name, "pow" | "powf") => {
                return ExprKind::Fold(Operator::Power, arguments);
            }
            (Callee::Named(Path { name, .. }), 2) if &*name == "strcmp" => {
                return comparison(arguments.remove(0), arguments.remove(0), span);
            }
            (Callee::Method(text, name), 1) if &*name == "compare" => {
                return comparison(text, arguments.remove(0), span);
            }
            (callee, _) => callee,
        };
        let template_arguments = template_nodes.into_iter();
        ExprKind::Call(Box::new(Call {
            callee,
            template_arguments: template_arguments
                .map(|node| self.type_as_value(node))
                .collect(),
            arguments,
        }))
    }
}

fn cast(class: Option<Name>, is_checked: bool, value: Expr) -> ExprKind {
    ExprKind::Cast {
        class: class.unwrap_or_default(),
        is_checked,
        value: value.into(),
    }
}

/// 0 for texts that are equal, and 1 for others. No mask depends on which of them sorts first.
fn comparison(left: Expr, right: Expr, span: Span) -> ExprKind {
    let are_equal = ExprKind::binary(Operator::Equal, left, right).at(span);
    ExprKind::Choice(Box::new([
        are_equal,
        Expr::number(0, span),
        Expr::number(1, span),
    ]))
}

fn template_arguments_of(mut function: Node) -> Vec<Node> {
    loop {
        let inner = match function.kind() {
            "template_function" | "template_method" => return children_of(function, "arguments"),
            "field_expression" => function.child_by_field_name("field"),
            "qualified_identifier" => function.child_by_field_name("name"),
            _ => None,
        };
        match inner {
            Some(inner) => function = inner,
            None => return Vec::new(),
        }
    }
}
