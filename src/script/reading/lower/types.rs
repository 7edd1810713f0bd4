//! Lowering types. Of a type we keep only the class that it names, and whether it is a list of it:
//!
//! | Type | Lowered |
//! |---|---|
//! | `RigidBody2D \| null` | `RigidBody2D` |
//! | `Node[]`, `Map<string, Node>` | a list of `Node` |
//! | `number`, `Promise<Node>` | nothing |

use oxc::{
    ast::ast::{
        Expression, ObjectPropertyKind, TSType, TSTypeAnnotation, TSTypeName, TSTypeReference,
    },
    span::GetSpan,
};

use super::Lowering;
use crate::script::reading::syntax::{DeclaredType, Expr, ExprKind};

impl Lowering<'_> {
    pub fn annotated_type(
        &mut self,
        annotation: Option<&TSTypeAnnotation>,
    ) -> Option<DeclaredType> {
        self.declared_type(&annotation?.type_annotation)
    }

    pub fn declared_type(&mut self, declared: &TSType) -> Option<DeclaredType> {
        self.nested(declared.span(), |lowering| lowering.type_by_kind(declared))
            .flatten()
    }

    fn type_by_kind(&mut self, declared: &TSType) -> Option<DeclaredType> {
        match declared {
            TSType::TSUnionType(union) => union
                .types
                .iter()
                .find_map(|option| self.declared_type(option)),
            TSType::TSParenthesizedType(wrapper) => self.declared_type(&wrapper.type_annotation),
            // As in `readonly Node[]`.
            TSType::TSTypeOperatorType(wrapper) => self.declared_type(&wrapper.type_annotation),
            TSType::TSArrayType(list) => Some(self.declared_type(&list.element_type)?.into_list()),
            TSType::TSTypeReference(reference) => self.type_reference(reference),
            _ => None,
        }
    }

    fn type_reference(&mut self, reference: &TSTypeReference) -> Option<DeclaredType> {
        let name = self.type_name(&reference.type_name)?;
        // A name that the script neither declares nor imports is one of TypeScript's own.
        let ExprKind::Ambient(built_in) = &name.kind else {
            return Some(DeclaredType::named(name));
        };
        let last_argument = reference.type_arguments.as_ref()?.params.last()?;
        let inner = self.declared_type(last_argument)?;
        match built_in.as_str() {
            "Array" | "ReadonlyArray" | "Set" | "Map" => Some(inner.into_list()),
            "Readonly" | "NonNullable" => Some(inner),
            _ => None,
        }
    }

    fn type_name(&mut self, name: &TSTypeName) -> Option<Expr> {
        match name {
            TSTypeName::IdentifierReference(name) => Some(self.reference(name)),
            TSTypeName::QualifiedName(dotted) => {
                let namespace = self.type_name(&dotted.left)?;
                Some(namespace.member(&dotted.right.name, self.site(dotted.span)))
            }
            TSTypeName::ThisExpression(_) => None,
        }
    }

    /// From the argument of `@property(Node)`, `@property([Node])` or `@property({ type: Node })`.
    pub fn property_type(&mut self, argument: &Expression) -> Option<DeclaredType> {
        match argument {
            Expression::ObjectExpression(options) => {
                for option in &options.properties {
                    if let ObjectPropertyKind::ObjectProperty(option) = option
                        && option.key.is_specific_id("type")
                        && let Some(declared) = self.property_type(&option.value)
                    {
                        return Some(declared);
                    }
                }
                None
            }
            Expression::ArrayExpression(list) => {
                let item = list.elements.first()?.as_expression()?;
                Some(self.property_type(item)?.into_list())
            }
            _ => Some(DeclaredType::named(self.expression(argument))),
        }
    }
}
