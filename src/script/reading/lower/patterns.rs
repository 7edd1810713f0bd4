//! Lowering declarations and assignments, with destructuring spelled out one name at a time.

use oxc::{
    ast::ast::{
        AssignmentExpression, AssignmentTarget, AssignmentTargetMaybeDefault,
        AssignmentTargetProperty, BindingPattern, SimpleAssignmentTarget, VariableDeclaration,
    },
    span::{GetSpan, Span},
    syntax::operator::LogicalOperator,
};

use super::Lowering;
use crate::script::reading::syntax::{Expr, ExprKind, Symbol};

/// Variables in order, each with its first value.
pub type Bindings = Vec<(Symbol, Expr)>;

impl Lowering<'_> {
    pub fn variables(&mut self, declaration: &VariableDeclaration) -> Bindings {
        let mut bindings = Vec::new();
        for variable in &declaration.declarations {
            let value = match &variable.init {
                Some(initial) => self.expression(initial),
                None => self.at(variable.span, ExprKind::Null),
            };
            let value = self.with_type(
                value,
                variable
                    .type_annotation
                    .as_ref()
                    .map(|it| &it.type_annotation),
            );
            self.bind(&variable.id, value, &mut bindings);
        }
        bindings
    }

    pub fn bind(&mut self, pattern: &BindingPattern, value: Expr, bindings: &mut Bindings) {
        match pattern {
            BindingPattern::BindingIdentifier(name) => bindings.push((self.symbol(name), value)),
            BindingPattern::AssignmentPattern(it) => {
                let default = self.expression(&it.right);
                self.bind(&it.left, or_else(value, default), bindings);
            }
            BindingPattern::ObjectPattern(it) => {
                let whole = self.temporary();
                bindings.push((whole, value));
                for property in &it.properties {
                    let part = self.field(
                        whole,
                        &property.key.static_name().unwrap_or_default(),
                        property.span,
                    );
                    self.bind(&property.value, part, bindings);
                }
            }
            BindingPattern::ArrayPattern(it) => {
                let whole = self.temporary();
                bindings.push((whole, value));
                for (index, item) in it.elements.iter().enumerate() {
                    if let Some(item) = item {
                        self.bind(item, self.item(whole, index, item.span()), bindings);
                    }
                }
            }
        }
    }

    pub fn assignment(&mut self, assignment: &AssignmentExpression) -> Expr {
        let value = self.expression(&assignment.right);
        let mut lowered = self.assign(&assignment.left, value);
        if let ExprKind::Assign { operator, .. } = &mut lowered.kind {
            *operator = assignment.operator.to_binary_operator();
        }
        lowered.site.end = assignment.span.end;
        lowered
    }

    fn assign(&mut self, target: &AssignmentTarget, value: Expr) -> Expr {
        if let Some(simple) = target.as_simple_assignment_target() {
            return assign_to(self.target(simple), value);
        }
        let whole = self.temporary();
        let mut steps = vec![self.at(target.span(), ExprKind::Declare(whole, Box::new(value)))];
        if let AssignmentTarget::ArrayAssignmentTarget(list) = target {
            for (index, item) in list.elements.iter().enumerate() {
                steps.extend(
                    item.as_ref()
                        .map(|item| self.assign_part(item, self.item(whole, index, item.span()))),
                );
            }
        } else if let AssignmentTarget::ObjectAssignmentTarget(object) = target {
            steps.extend(object.properties.iter().map(|property| match property {
                AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => assign_to(
                    self.reference(&it.binding),
                    self.field(whole, &it.binding.name, it.span),
                ),
                AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => self.assign_part(
                    &it.binding,
                    self.field(whole, &it.name.static_name().unwrap_or_default(), it.span),
                ),
            }));
        }
        self.at(target.span(), ExprKind::Sequence(steps))
    }

    fn assign_part(&mut self, target: &AssignmentTargetMaybeDefault, value: Expr) -> Expr {
        match target {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => {
                self.assign(&it.binding, value)
            }
            _ => self.assign(target.to_assignment_target(), value),
        }
    }

    pub fn target(&mut self, target: &SimpleAssignmentTarget) -> Expr {
        let lowered = match (target, target.get_expression()) {
            (SimpleAssignmentTarget::AssignmentTargetIdentifier(name), _) => self.reference(name),
            (_, Some(inside_cast)) => self.expression(inside_cast),
            (_, None) => self.member(target.to_member_expression()),
        };
        self.program
            .assigned_names
            .extend(lowered.member_name().map(str::to_owned));
        lowered
    }

    fn field(&self, whole: Symbol, name: &str, span: Span) -> Expr {
        self.at(span, ExprKind::Variable(whole))
            .member(name, self.site(span))
    }

    fn item(&self, whole: Symbol, index: usize, span: Span) -> Expr {
        let [object, key] = [ExprKind::Variable(whole), ExprKind::Number(index as f64)]
            .map(|kind| Box::new(self.at(span, kind)));
        self.at(
            span,
            ExprKind::Member {
                object,
                key,
                optional: false,
            },
        )
    }
}

pub fn assign_to(target: Expr, value: Expr) -> Expr {
    Expr {
        site: target.site,
        kind: ExprKind::Assign {
            target: Box::new(target),
            operator: None,
            value: Box::new(value),
        },
    }
}

pub fn or_else(value: Expr, default: Expr) -> Expr {
    Expr {
        site: value.site,
        kind: ExprKind::Logical(LogicalOperator::Coalesce, Box::new([value, default])),
    }
}
