//! Lowering expressions.
//!
//! Most map one to one. Wrappers that change nothing when the code runs, such as `x!`, are peeled
//! off, and a form that we don't read becomes an unknown value.

use oxc::{
    ast::ast::{
        Argument, ArrayExpression, ArrayExpressionElement, CallExpression, ChainElement,
        Expression, MemberExpression, ObjectExpression, ObjectPropertyKind, TSType,
        TemplateLiteral, UpdateExpression,
    },
    span::GetSpan,
    syntax::operator::BinaryOperator,
};

use super::Lowering;
use crate::script::reading::syntax::{Expr, ExprKind, FunctionKind, MemberAccess};

impl Lowering<'_> {
    pub fn expression(&mut self, expression: &Expression) -> Expr {
        let span = expression.span();
        let lowered = self.nested(span, |lowering| lowering.expression_with_site(expression));
        lowered.unwrap_or_else(|| self.unknown(span))
    }

    /// The forms whose site may not be their own span, and then all others.
    fn expression_with_site(&mut self, expression: &Expression) -> Expr {
        if let Some(member) = expression.as_member_expression() {
            return self.member(member);
        }
        match expression {
            Expression::Identifier(name) => self.reference(name),
            Expression::CallExpression(call) => self.call(call),
            Expression::ChainExpression(chain) => self.optional_chain(&chain.expression),
            Expression::AssignmentExpression(assignment) => self.assignment(assignment),
            Expression::TSAsExpression(cast) => self.cast(&cast.expression, &cast.type_annotation),
            Expression::TSTypeAssertion(cast) => self.cast(&cast.expression, &cast.type_annotation),
            Expression::TSSatisfiesExpression(wrapper) => self.expression(&wrapper.expression),
            Expression::TSNonNullExpression(wrapper) => self.expression(&wrapper.expression),
            Expression::TSInstantiationExpression(wrapper) => self.expression(&wrapper.expression),
            Expression::ParenthesizedExpression(wrapper) => self.expression(&wrapper.expression),
            _ => {
                let kind = self.expression_kind(expression);
                self.at(expression.span(), kind)
            }
        }
    }

    fn expression_kind(&mut self, expression: &Expression) -> ExprKind {
        match expression {
            Expression::NullLiteral(_) => ExprKind::Null,
            Expression::BooleanLiteral(literal) => ExprKind::Bool(literal.value),
            Expression::NumericLiteral(literal) => ExprKind::Number(literal.value),
            Expression::StringLiteral(literal) => ExprKind::Text(literal.value.to_string()),
            Expression::TemplateLiteral(template) => self.template_literal(template),
            Expression::ArrayExpression(list) => self.list_literal(list),
            Expression::ObjectExpression(object) => self.object_literal(object),
            Expression::ThisExpression(_) => {
                self.saw_this = true;
                ExprKind::This
            }
            Expression::Super(_) => ExprKind::Super,
            Expression::ArrowFunctionExpression(arrow) => ExprKind::Function(self.arrow(arrow)),
            Expression::FunctionExpression(function) => {
                ExprKind::Function(self.function(function, None, FunctionKind::Nested))
            }
            Expression::ClassExpression(class) => ExprKind::Class(self.class(class)),
            Expression::NewExpression(new) => {
                ExprKind::New(self.boxed(&new.callee), self.arguments(&new.arguments))
            }
            Expression::UpdateExpression(update) => self.increment(update),
            Expression::UnaryExpression(unary) => {
                ExprKind::Unary(unary.operator, self.boxed(&unary.argument))
            }
            Expression::BinaryExpression(binary) => {
                ExprKind::Binary(binary.operator, self.pair(&binary.left, &binary.right))
            }
            Expression::LogicalExpression(logical) => {
                ExprKind::Logical(logical.operator, self.pair(&logical.left, &logical.right))
            }
            Expression::ConditionalExpression(conditional) => ExprKind::Conditional {
                test: self.boxed(&conditional.test),
                then: self.boxed(&conditional.consequent),
                otherwise: self.boxed(&conditional.alternate),
            },
            Expression::SequenceExpression(sequence) => {
                ExprKind::Sequence(self.expressions(&sequence.expressions))
            }
            Expression::AwaitExpression(wait) => ExprKind::Await(self.boxed(&wait.argument)),
            Expression::YieldExpression(pause) => {
                ExprKind::Opaque(self.expressions(pause.argument.as_slice()))
            }
            _ => ExprKind::Opaque(Vec::new()),
        }
    }

    fn boxed(&mut self, expression: &Expression) -> Box<Expr> {
        Box::new(self.expression(expression))
    }

    fn pair(&mut self, left: &Expression, right: &Expression) -> Box<[Expr; 2]> {
        Box::new([self.expression(left), self.expression(right)])
    }

    fn expressions(&mut self, parts: &[Expression]) -> Vec<Expr> {
        parts.iter().map(|part| self.expression(part)).collect()
    }

    fn cast(&mut self, expression: &Expression, to: &TSType) -> Expr {
        let value = self.expression(expression);
        value.with_type(self.declared_type(to))
    }

    /// `x++` and `x--` both add an unknown amount, since we don't count how often they run.
    fn increment(&mut self, update: &UpdateExpression) -> ExprKind {
        ExprKind::Assign {
            target: Box::new(self.assignment_target(&update.argument)),
            operator: Some(BinaryOperator::Addition),
            value: Box::new(self.unknown(update.span)),
        }
    }

    fn optional_chain(&mut self, chain: &ChainElement) -> Expr {
        match chain {
            ChainElement::CallExpression(call) => self.call(call),
            ChainElement::TSNonNullExpression(wrapper) => self.expression(&wrapper.expression),
            _ => self.member(chain.to_member_expression()),
        }
    }

    pub fn member(&mut self, member: &MemberExpression) -> Expr {
        let key = self.member_key(member);
        if let Some(name) = key.text() {
            let module = &mut self.program.modules[self.file];
            module.member_names.insert(name.to_owned());
        }
        // In a chain over several lines, the line that counts is that of the last name.
        let mut span = member.span();
        let before_key = self.text.get(span.start as usize..key.site.start as usize);
        if before_key.is_some_and(|code| code.contains('\n')) {
            span.start = key.site.start;
        }
        let access = MemberAccess {
            object: self.expression(member.object()),
            key,
            is_optional: member.optional(),
        };
        self.at(span, ExprKind::Member(Box::new(access)))
    }

    fn member_key(&mut self, member: &MemberExpression) -> Expr {
        match member {
            MemberExpression::ComputedMemberExpression(computed) => {
                self.expression(&computed.expression)
            }
            MemberExpression::StaticMemberExpression(dotted) => {
                let name = dotted.property.name.to_string();
                self.at(dotted.property.span, ExprKind::Text(name))
            }
            MemberExpression::PrivateFieldExpression(private) => {
                let name = private.field.name.to_string();
                self.at(private.field.span, ExprKind::Text(name))
            }
        }
    }

    fn call(&mut self, call: &CallExpression) -> Expr {
        let callee = self.boxed(&call.callee);
        // If the method's site was cut down to its last line, so is the call's.
        let mut span = call.span;
        if call.callee.is_member_expression() && callee.site.start > call.callee.span().start {
            span.start = callee.site.start;
        }
        let arguments = self.arguments(&call.arguments);
        self.at(span, ExprKind::Call(callee, arguments))
    }

    fn arguments(&mut self, arguments: &[Argument]) -> Vec<Expr> {
        let mut lowered = Vec::new();
        for argument in arguments {
            lowered.push(match argument {
                Argument::SpreadElement(spread) => self.spread(&spread.argument),
                _ => self.expression(argument.to_expression()),
            });
        }
        lowered
    }

    fn spread(&mut self, list: &Expression) -> Expr {
        let kind = ExprKind::Spread(self.boxed(list));
        self.at(list.span(), kind)
    }

    fn template_literal(&mut self, template: &TemplateLiteral) -> ExprKind {
        match template.single_quasi() {
            Some(text) => ExprKind::Text(text.to_string()),
            None => ExprKind::Opaque(self.expressions(&template.expressions)),
        }
    }

    fn list_literal(&mut self, list: &ArrayExpression) -> ExprKind {
        let mut items = Vec::new();
        for item in &list.elements {
            items.push(match item {
                ArrayExpressionElement::SpreadElement(spread) => self.spread(&spread.argument),
                ArrayExpressionElement::Elision(hole) => self.at(hole.span, ExprKind::Null),
                _ => self.expression(item.to_expression()),
            });
        }
        ExprKind::List(items)
    }

    /// A spread, or a field whose name is computed, gets an empty name.
    fn object_literal(&mut self, object: &ObjectExpression) -> ExprKind {
        let mut fields = Vec::new();
        for property in &object.properties {
            match property {
                ObjectPropertyKind::ObjectProperty(field) => {
                    let name = field.key.static_name().unwrap_or_default().into_owned();
                    fields.push((name, self.expression(&field.value)));
                }
                ObjectPropertyKind::SpreadProperty(spread) => {
                    fields.push((String::new(), self.spread(&spread.argument)));
                }
            }
        }
        ExprKind::Object(fields)
    }
}
