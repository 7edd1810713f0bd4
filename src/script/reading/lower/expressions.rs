//! Lowering expressions and the types that they are cast to.

use oxc::{
    ast::ast::{
        Argument, CallExpression, ChainElement, Expression, MemberExpression, ObjectExpression,
        ObjectPropertyKind, TSType, TSTypeName,
    },
    span::{GetSpan, Span},
    syntax::operator::BinaryOperator,
};

use super::Lowering;
use crate::script::reading::syntax::{Expr, ExprKind, FunctionKind, Type};

impl Lowering<'_> {
    pub fn expression(&mut self, expression: &Expression) -> Expr {
        let span = expression.span();
        self.nested(span, |lowering| lowering.any_expression(expression))
            .unwrap_or_else(|| self.unknown(span))
    }

    fn boxed(&mut self, expression: &Expression) -> Box<Expr> {
        Box::new(self.expression(expression))
    }

    fn each<const N: usize>(&mut self, parts: [&Expression; N]) -> Box<[Expr; N]> {
        Box::new(parts.map(|part| self.expression(part)))
    }

    fn any_expression(&mut self, expression: &Expression) -> Expr {
        use Expression as E;
        let kind = match expression {
            E::NullLiteral(_) => ExprKind::Null,
            E::BooleanLiteral(it) => ExprKind::Bool(it.value),
            E::NumericLiteral(it) => ExprKind::Number(it.value),
            E::StringLiteral(it) => ExprKind::Text(it.value.to_string()),
            E::TemplateLiteral(it) => match it.single_quasi() {
                Some(text) => ExprKind::Text(text.to_string()),
                None => ExprKind::Opaque(
                    it.expressions
                        .iter()
                        .map(|part| self.expression(part))
                        .collect(),
                ),
            },
            E::Identifier(it) => return self.reference(it),
            E::ThisExpression(_) => {
                self.saw_this = true;
                ExprKind::This
            }
            E::Super(_) => ExprKind::Super,
            E::ArrayExpression(it) => ExprKind::List(
                it.elements
                    .iter()
                    .map(|item| self.list_item(item))
                    .collect(),
            ),
            E::ObjectExpression(it) => self.object(it),
            E::ArrowFunctionExpression(it) => ExprKind::Function(self.arrow(it)),
            E::FunctionExpression(it) => {
                ExprKind::Function(self.function(it, None, FunctionKind::Nested))
            }
            E::ClassExpression(it) => ExprKind::Class(self.class(it)),
            E::CallExpression(it) => return self.call(it),
            E::NewExpression(it) => {
                ExprKind::New(self.boxed(&it.callee), self.arguments(&it.arguments))
            }
            E::ChainExpression(it) => return self.chain(&it.expression),
            E::AssignmentExpression(it) => return self.assignment(it),
            E::UpdateExpression(it) => {
                let (target, value) = (self.target(&it.argument), self.unknown(it.span));
                ExprKind::Assign {
                    target: Box::new(target),
                    operator: Some(BinaryOperator::Addition),
                    value: value.into(),
                }
            }
            E::UnaryExpression(it) => ExprKind::Unary(it.operator, self.boxed(&it.argument)),
            E::BinaryExpression(it) => {
                ExprKind::Binary(it.operator, self.each([&it.left, &it.right]))
            }
            E::LogicalExpression(it) => {
                ExprKind::Logical(it.operator, self.each([&it.left, &it.right]))
            }
            E::ConditionalExpression(it) => {
                ExprKind::Choice(self.each([&it.test, &it.consequent, &it.alternate]))
            }
            E::SequenceExpression(it) => {
                ExprKind::Sequence(it.expressions.iter().map(|e| self.expression(e)).collect())
            }
            E::AwaitExpression(it) => ExprKind::Await(self.boxed(&it.argument)),
            E::YieldExpression(it) => ExprKind::Opaque(
                it.argument
                    .iter()
                    .map(|part| self.expression(part))
                    .collect(),
            ),
            E::TSAsExpression(it) => return self.cast(&it.expression, &it.type_annotation),
            E::TSTypeAssertion(it) => return self.cast(&it.expression, &it.type_annotation),
            E::TSSatisfiesExpression(it) => return self.expression(&it.expression),
            E::TSNonNullExpression(it) => return self.expression(&it.expression),
            E::TSInstantiationExpression(it) => return self.expression(&it.expression),
            E::ParenthesizedExpression(it) => return self.expression(&it.expression),
            _ => {
                return expression
                    .as_member_expression()
                    .map(|it| self.member(it))
                    .unwrap_or(self.unknown(expression.span()));
            }
        };
        self.at(expression.span(), kind)
    }

    fn chain(&mut self, chain: &ChainElement) -> Expr {
        match chain {
            ChainElement::CallExpression(call) => self.call(call),
            ChainElement::TSNonNullExpression(inner) => self.expression(&inner.expression),
            _ => self.member(chain.to_member_expression()),
        }
    }

    pub fn member(&mut self, member: &MemberExpression) -> Expr {
        let key = match member {
            MemberExpression::ComputedMemberExpression(it) => self.expression(&it.expression),
            MemberExpression::StaticMemberExpression(it) => self.at(
                it.property.span,
                ExprKind::Text(it.property.name.to_string()),
            ),
            MemberExpression::PrivateFieldExpression(it) => {
                self.at(it.field.span, ExprKind::Text(it.field.name.to_string()))
            }
        };
        self.program.modules[self.file]
            .member_names
            .extend(key.text().map(str::to_owned));
        // In a chain over several lines, the line that counts is that of the last name.
        let mut span = member.span();
        if self
            .text
            .get(span.start as usize..key.site.start as usize)
            .is_some_and(|before| before.contains('\n'))
        {
            span.start = key.site.start;
        }
        let object = self.boxed(member.object());
        self.at(
            span,
            ExprKind::Member {
                object,
                key: Box::new(key),
                optional: member.optional(),
            },
        )
    }

    fn call(&mut self, call: &CallExpression) -> Expr {
        let callee = self.boxed(&call.callee);
        let is_whole =
            call.callee.is_member_expression() && callee.site.start > call.callee.span().start;
        let span = Span::new(
            if is_whole {
                callee.site.start
            } else {
                call.span.start
            },
            call.span.end,
        );
        let arguments = self.arguments(&call.arguments);
        self.at(span, ExprKind::Call(callee, arguments))
    }

    fn arguments(&mut self, arguments: &[Argument]) -> Vec<Expr> {
        let lower = |argument: &Argument| match argument {
            Argument::SpreadElement(spread) => self.spread(&spread.argument),
            _ => self.expression(argument.to_expression()),
        };
        arguments.iter().map(lower).collect()
    }

    fn list_item(&mut self, item: &oxc::ast::ast::ArrayExpressionElement) -> Expr {
        use oxc::ast::ast::ArrayExpressionElement as Item;
        match item {
            Item::SpreadElement(spread) => self.spread(&spread.argument),
            Item::Elision(hole) => self.at(hole.span, ExprKind::Null),
            _ => self.expression(item.to_expression()),
        }
    }

    fn spread(&mut self, list: &Expression) -> Expr {
        Expr {
            site: self.site(list.span()),
            kind: ExprKind::Spread(self.boxed(list)),
        }
    }

    fn object(&mut self, object: &ObjectExpression) -> ExprKind {
        let lower = |property: &ObjectPropertyKind| match property {
            ObjectPropertyKind::ObjectProperty(it) => (
                it.key.static_name().unwrap_or_default().into_owned(),
                self.expression(&it.value),
            ),
            ObjectPropertyKind::SpreadProperty(it) => (String::new(), self.spread(&it.argument)),
        };
        ExprKind::Object(object.properties.iter().map(lower).collect())
    }

    pub fn cast(&mut self, expression: &Expression, to: &TSType) -> Expr {
        let value = self.expression(expression);
        self.with_type(value, Some(to))
    }

    pub fn with_type(&mut self, value: Expr, declared: Option<&TSType>) -> Expr {
        match declared.and_then(|declared| self.named_type(declared)) {
            Some(declared) => Expr {
                site: value.site,
                kind: ExprKind::Cast(Box::new(value), Box::new(declared)),
            },
            None => value,
        }
    }

    /// The class that a type names, looking through `| null`, lists and `Readonly`.
    pub fn named_type(&mut self, declared: &TSType) -> Option<Type> {
        let listed = |item: Type| Type {
            is_list: true,
            ..item
        };
        self.nested(declared.span(), |lowering| match declared {
            TSType::TSUnionType(it) => it
                .types
                .iter()
                .find_map(|option| lowering.named_type(option)),
            TSType::TSParenthesizedType(it) => lowering.named_type(&it.type_annotation),
            TSType::TSTypeOperatorType(it) => lowering.named_type(&it.type_annotation),
            TSType::TSArrayType(it) => lowering.named_type(&it.element_type).map(listed),
            TSType::TSTypeReference(it) => {
                let name = lowering.type_name(&it.type_name)?;
                let ExprKind::Ambient(wrapper) = &name.kind else {
                    return Some(Type {
                        name,
                        is_list: false,
                    });
                };
                let inner = lowering.named_type(it.type_arguments.as_ref()?.params.last()?);
                match wrapper.as_str() {
                    "Array" | "ReadonlyArray" | "Set" | "Map" => inner.map(listed),
                    "Readonly" | "NonNullable" => inner,
                    _ => None,
                }
            }
            _ => None,
        })?
    }

    fn type_name(&mut self, name: &TSTypeName) -> Option<Expr> {
        match name {
            TSTypeName::IdentifierReference(it) => Some(self.reference(it)),
            TSTypeName::QualifiedName(it) => Some(
                self.type_name(&it.left)?
                    .member(&it.right.name, self.site(it.span)),
            ),
            TSTypeName::ThisExpression(_) => None,
        }
    }
}
