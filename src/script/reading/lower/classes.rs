//! Lowering classes.
//!
//! Decorators are never run, and are known by their arguments and not by their names. A text, as in
//! `@ccclass('Enemy')`, registers a class. A field's `@property(Node)` gives it a type.

use oxc::{
    ast::ast::{
        self, ClassElement, Decorator, Expression, MethodDefinition, MethodDefinitionKind,
        PropertyDefinition,
    },
    span::GetSpan,
};

use super::Lowering;
use crate::script::reading::{
    ClassId,
    syntax::{ClassDefinition, ClassMember, ExprKind, FunctionKind, MemberKind},
};

impl Lowering<'_> {
    pub fn class(&mut self, class: &ast::Class) -> ClassId {
        // Its methods need its id, and may hold more classes, so its place is taken first.
        let id = self.program.classes.len();
        self.program.classes.push(ClassDefinition::default());
        let outer_class = self.class.replace(id);
        let outer_saw_this = self.saw_this;

        let elements = class.body.body.iter();
        let members = elements
            .filter_map(|element| self.class_member(element))
            .collect();
        let heritage = class.heritage.as_ref();
        let uses_before = self.absent_uses.len();
        let base = heritage.map(|heritage| self.expression(&heritage.expression));
        // Any line of the class may count on what it should have inherited.
        let whole_class = self.site(class.span);
        for (site, _) in &mut self.absent_uses[uses_before..] {
            *site = whole_class;
        }
        let registered_as = class.decorators.iter().find_map(text_argument);
        let name = match &class.id {
            Some(id) => id.name.to_string(),
            None => registered_as.clone().unwrap_or_default(),
        };
        self.program.classes[id] = ClassDefinition {
            name,
            registered_as,
            is_decorated: !class.decorators.is_empty(),
            file: self.file,
            base,
            members,
        };

        self.class = outer_class;
        self.saw_this = outer_saw_this;
        id
    }

    fn class_member(&mut self, element: &ClassElement) -> Option<ClassMember> {
        match element {
            // An abstract method or an overload's signature has no body.
            ClassElement::MethodDefinition(method) if method.value.body.is_some() => {
                self.method(method)
            }
            ClassElement::PropertyDefinition(field) => self.class_field(field),
            _ => None,
        }
    }

    fn method(&mut self, method: &MethodDefinition) -> Option<ClassMember> {
        let name = method.key.name()?.into_owned();
        let name_span = method.key.span();
        let function = self.function(&method.value, Some(name_span), FunctionKind::Method);
        let kind = match method.kind {
            MethodDefinitionKind::Get => MemberKind::Getter(function),
            MethodDefinitionKind::Set => MemberKind::Setter(function),
            MethodDefinitionKind::Method | MethodDefinitionKind::Constructor => {
                MemberKind::Method(function)
            }
        };
        Some(ClassMember {
            name,
            site: self.site(name_span),
            is_static: method.r#static,
            is_decorated: !method.decorators.is_empty(),
            kind,
        })
    }

    fn class_field(&mut self, field: &PropertyDefinition) -> Option<ClassMember> {
        let name = field.key.name()?.into_owned();
        let site = self.site(field.key.span());

        let annotated = self.annotated_type(field.type_annotation.as_deref());
        let mut decorator_arguments = field.decorators.iter().filter_map(first_argument);
        let decorated = decorator_arguments.find_map(|argument| self.property_type(argument));
        let types = [annotated, decorated].into_iter().flatten().collect();

        let initial = self.optional_expression(field.value.as_ref());
        // In `onHit = () => …`, the function goes by the field's name.
        if let Some(initial) = &initial
            && let ExprKind::Function(function) = initial.kind
        {
            self.program.functions[function].site = site;
        }
        Some(ClassMember {
            name,
            site,
            is_static: field.r#static,
            is_decorated: !field.decorators.is_empty(),
            kind: MemberKind::Field { initial, types },
        })
    }
}

fn first_argument<'a, 'b>(decorator: &'b Decorator<'a>) -> Option<&'b Expression<'a>> {
    let Expression::CallExpression(call) = &decorator.expression else {
        return None;
    };
    call.arguments.first()?.as_expression()
}

fn text_argument(decorator: &Decorator) -> Option<String> {
    match first_argument(decorator)? {
        Expression::StringLiteral(text) => Some(text.value.to_string()),
        _ => None,
    }
}
