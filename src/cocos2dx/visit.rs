//! Going through every expression of some code.

use super::syntax::{Callee, Expr, ExprKind, FunctionForm, Statement, StatementKind};

/// Outer ones come first. Nested functions count as a part of the code.
pub fn visit<'a>(statements: &'a [Statement], see: &mut impl FnMut(&'a Expr)) {
    for statement in statements {
        match &statement.kind {
            StatementKind::Expr(expr) | StatementKind::Return(Some(expr)) => visit_expr(expr, see),
            StatementKind::Declare(variable) => {
                if let Some(value) = &variable.default {
                    visit_expr(value, see);
                }
            }
            StatementKind::Block(body) | StatementKind::Loop(body) => visit(body, see),
            StatementKind::If(arms, otherwise) => {
                for (condition, body) in arms {
                    visit_expr(condition, see);
                    visit(body, see);
                }
                visit(otherwise, see);
            }
            StatementKind::Switch(value, cases) => {
                visit_expr(value, see);
                for (_, body) in cases {
                    visit(body, see);
                }
            }
            StatementKind::ForEach { list, body, .. } => {
                visit_expr(list, see);
                visit(body, see);
            }
            StatementKind::Return(None) | StatementKind::Break | StatementKind::Continue => {}
        }
    }
}

fn visit_expr<'a>(expr: &'a Expr, see: &mut impl FnMut(&'a Expr)) {
    see(expr);
    let mut parts: Vec<&Expr> = Vec::new();
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::This => {}
        ExprKind::Field(inner, _)
        | ExprKind::Address(inner)
        | ExprKind::Not(inner)
        | ExprKind::Spread(inner)
        | ExprKind::Cast { value: inner, .. } => parts.push(inner),
        ExprKind::Index(left, right)
        | ExprKind::Binary(_, left, right)
        | ExprKind::And(left, right)
        | ExprKind::Or(left, right)
        | ExprKind::Assign(left, _, right) => parts.extend([&**left, &**right]),
        ExprKind::Call(call) => {
            if let Callee::Method(value, _) | Callee::Value(value) = &call.callee {
                parts.push(value);
            }
            parts.extend(call.template_arguments.iter().chain(&call.arguments));
        }
        ExprKind::New(_, all) | ExprKind::Fold(_, all) | ExprKind::Other(all) => parts.extend(all),
        ExprKind::Choice(all) => parts.extend(all.iter()),
        ExprKind::Table(entries) => parts.extend(entries.iter().map(|(_, value)| value)),
        ExprKind::Function(function) => {
            if function.form == FunctionForm::Nested {
                visit(&function.body, see);
            }
        }
    }
    for part in parts {
        visit_expr(part, see);
    }
}
