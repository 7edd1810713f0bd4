//! Lowering declarations and assignments, with destructuring spelled out one name at a time.
//!
//! The whole value goes in a temporary, so that it is evaluated once:
//!
//! ```ts
//! const { x, y = 0 } = node.position;
//! // becomes
//! const whole = node.position, x = whole.x, y = whole.y ?? 0;
//! ```

use oxc::{
    ast::ast::{
        AssignmentExpression, AssignmentTarget, AssignmentTargetMaybeDefault,
        AssignmentTargetProperty, BindingPattern, SimpleAssignmentTarget, VariableDeclaration,
    },
    span::{GetSpan, Span},
};

use super::Lowering;
use crate::script::reading::syntax::{Expr, ExprKind, Statement, Symbol};

/// Variables in order, each with its first value.
pub type Bindings = Vec<(Symbol, Expr)>;

/// The statements that declare these inside a function.
pub fn declarations(bindings: Bindings) -> Vec<Statement> {
    let mut statements = Vec::new();
    for (symbol, value) in bindings {
        statements.push(Statement::Expression(Expr {
            site: value.site,
            kind: ExprKind::Declare(symbol, Box::new(value)),
        }));
    }
    statements
}

impl Lowering<'_> {
    pub fn variables(&mut self, declaration: &VariableDeclaration) -> Bindings {
        let mut bindings = Vec::new();
        for variable in &declaration.declarations {
            let value = match &variable.init {
                Some(initial) => self.expression(initial),
                None => self.at(variable.span, ExprKind::Null),
            };
            let declared = self.annotated_type(variable.type_annotation.as_deref());
            self.bind(&variable.id, value.with_type(declared), &mut bindings);
        }
        bindings
    }

    /// Adds a binding for each name in the pattern, to its part of the value.
    pub fn bind(&mut self, pattern: &BindingPattern, value: Expr, bindings: &mut Bindings) {
        match pattern {
            BindingPattern::BindingIdentifier(name) => bindings.push((self.symbol(name), value)),
            BindingPattern::AssignmentPattern(defaulted) => {
                let default = self.expression(&defaulted.right);
                self.bind(&defaulted.left, value.with_default(default), bindings);
            }
            BindingPattern::ObjectPattern(object) => {
                let whole = self.temporary();
                bindings.push((whole, value));
                for property in &object.properties {
                    let name = property.key.static_name().unwrap_or_default();
                    let part = self.field_of(whole, &name, property.span);
                    self.bind(&property.value, part, bindings);
                }
            }
            BindingPattern::ArrayPattern(list) => {
                let whole = self.temporary();
                bindings.push((whole, value));
                for (index, item) in list.elements.iter().enumerate() {
                    if let Some(item) = item {
                        let part = self.item_of(whole, index, item.span());
                        self.bind(item, part, bindings);
                    }
                }
            }
        }
    }

    pub fn assignment(&mut self, assignment: &AssignmentExpression) -> Expr {
        let value = self.expression(&assignment.right);
        let mut lowered = self.assign_to_pattern(&assignment.left, value);
        // So far it is a plain `=`, and its site covers only the target.
        if let ExprKind::Assign { operator, .. } = &mut lowered.kind {
            *operator = assignment.operator.to_binary_operator();
        }
        lowered.site.end = assignment.span.end;
        lowered
    }

    fn assign_to_pattern(&mut self, target: &AssignmentTarget, value: Expr) -> Expr {
        if let Some(simple) = target.as_simple_assignment_target() {
            return self.assignment_target(simple).assigned(value);
        }
        let whole = self.temporary();
        let mut steps = vec![self.at(target.span(), ExprKind::Declare(whole, Box::new(value)))];
        match target {
            AssignmentTarget::ArrayAssignmentTarget(list) => {
                for (index, item) in list.elements.iter().enumerate() {
                    if let Some(item) = item {
                        let part = self.item_of(whole, index, item.span());
                        steps.push(self.assign_ignoring_default(item, part));
                    }
                }
            }
            AssignmentTarget::ObjectAssignmentTarget(object) => {
                for property in &object.properties {
                    steps.push(self.assign_property(property, whole));
                }
            }
            _ => {}
        }
        self.at(target.span(), ExprKind::Sequence(steps))
    }

    /// The `x` or the `y: this.top` of `({ x, y: this.top } = whole)`.
    fn assign_property(&mut self, property: &AssignmentTargetProperty, whole: Symbol) -> Expr {
        match property {
            AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(shorthand) => {
                let part = self.field_of(whole, &shorthand.binding.name, shorthand.span);
                self.reference(&shorthand.binding).assigned(part)
            }
            AssignmentTargetProperty::AssignmentTargetPropertyProperty(renamed) => {
                let name = renamed.name.static_name().unwrap_or_default();
                let part = self.field_of(whole, &name, renamed.span);
                self.assign_ignoring_default(&renamed.binding, part)
            }
        }
    }

    fn assign_ignoring_default(
        &mut self,
        target: &AssignmentTargetMaybeDefault,
        value: Expr,
    ) -> Expr {
        let target = match target {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(defaulted) => {
                &defaulted.binding
            }
            _ => target.to_assignment_target(),
        };
        self.assign_to_pattern(target, value)
    }

    /// A variable or a member that is assigned. A member of that name is then no constant.
    pub fn assignment_target(&mut self, target: &SimpleAssignmentTarget) -> Expr {
        let lowered = if let SimpleAssignmentTarget::AssignmentTargetIdentifier(name) = target {
            self.reference(name)
        } else if let Some(inside_cast) = target.get_expression() {
            self.expression(inside_cast)
        } else {
            self.member(target.to_member_expression())
        };
        if let Some(name) = lowered.member_name() {
            self.program.assigned_names.insert(name.to_owned());
        }
        lowered
    }

    fn field_of(&self, whole: Symbol, name: &str, span: Span) -> Expr {
        let whole = self.at(span, ExprKind::Variable(whole));
        whole.member(name, self.site(span))
    }

    fn item_of(&self, whole: Symbol, index: usize, span: Span) -> Expr {
        let whole = self.at(span, ExprKind::Variable(whole));
        whole.indexed_by(ExprKind::Number(index as f64), self.site(span))
    }
}
