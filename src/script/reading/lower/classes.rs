//! Lowering functions and classes.

use oxc::{
    ast::ast::{
        self, ArrowFunctionBody, ArrowFunctionExpression, ClassElement, Decorator, Expression,
        FormalParameters, MethodDefinition, MethodDefinitionKind, ObjectPropertyKind,
        PropertyDefinition,
    },
    span::{GetSpan, Span},
};

use super::{
    Lowering,
    patterns::{assign_to, or_else},
    statements::declare,
};
use crate::script::reading::{
    ClassId,
    syntax::{
        ClassDefinition, ExprKind, Function, FunctionId, FunctionKind, Member, MemberKind,
        Parameter, Statement, Symbol, Type,
    },
};

impl Lowering<'_> {
    pub fn function(
        &mut self,
        function: &ast::Function,
        name: Option<Span>,
        kind: FunctionKind,
    ) -> FunctionId {
        let (outer_saw_this, named_before) = (std::mem::take(&mut self.saw_this), self.named.len());
        let head = name
            .or(function.id.as_ref().map(|id| id.span))
            .unwrap_or(function.params.span);
        let mut lowered = self.signature(head, &function.params, kind);
        lowered.body.extend(
            function
                .body
                .as_ref()
                .map(|body| self.block(&body.statements))
                .unwrap_or_default(),
        );
        lowered.returns = function
            .return_type
            .as_ref()
            .and_then(|it| self.named_type(&it.type_annotation));
        lowered.uses_this = std::mem::replace(&mut self.saw_this, outer_saw_this);
        lowered.captures = self.named_since(named_before);
        self.add_function(lowered)
    }

    pub fn arrow(&mut self, arrow: &ArrowFunctionExpression) -> FunctionId {
        let named_before = self.named.len();
        let mut lowered = self.signature(arrow.params.span, &arrow.params, FunctionKind::Arrow);
        match &arrow.body {
            ArrowFunctionBody::FunctionBody(body) => {
                lowered.body.extend(self.block(&body.statements))
            }
            result => lowered.body.push(Statement::Return(Some(
                self.expression(result.to_expression()),
            ))),
        }
        lowered.captures = self.named_since(named_before);
        self.add_function(lowered)
    }

    fn named_since(&mut self, start: usize) -> Vec<Symbol> {
        let mut named = self.named.split_off(start);
        named.sort_unstable();
        named.dedup();
        self.named.extend(&named);
        named
    }

    pub fn add_function(&mut self, function: Function) -> FunctionId {
        self.program.functions.push(function);
        self.program.functions.len() - 1
    }

    /// A function whose body so far only unpacks its parameters.
    fn signature(&mut self, head: Span, list: &FormalParameters, kind: FunctionKind) -> Function {
        let (mut parameters, mut body) = (Vec::new(), Vec::new());
        for item in &list.items {
            let declared = item
                .type_annotation
                .as_ref()
                .and_then(|it| self.named_type(&it.type_annotation));
            let default = item.initializer.as_deref();
            let parameter = Parameter {
                declared,
                ..self.parameter(&item.pattern, default, &mut body)
            };
            if item.accessibility.is_some() || item.readonly {
                let field = self
                    .at(item.span, ExprKind::This)
                    .member(&parameter.name, self.site(item.span));
                body.push(Statement::Do(assign_to(
                    field,
                    self.at(item.span, ExprKind::Variable(parameter.symbol)),
                )));
                self.program.assigned_names.insert(parameter.name.clone());
            }
            parameters.push(parameter);
        }
        if let Some(rest) = &list.rest {
            parameters.push(Parameter {
                is_rest: true,
                ..self.parameter(&rest.rest.argument, None, &mut body)
            });
        }
        Function {
            site: self.site(head),
            parameters,
            body,
            returns: None,
            kind,
            uses_this: false,
            captures: Vec::new(),
            home: self.class,
        }
    }

    fn parameter(
        &mut self,
        pattern: &ast::BindingPattern,
        default: Option<&Expression>,
        prologue: &mut Vec<Statement>,
    ) -> Parameter {
        let (symbol, mut bindings) = (self.temporary(), Vec::new());
        let given = self.at(pattern.span(), ExprKind::Variable(symbol));
        let value = match default {
            Some(default) => or_else(given, self.expression(default)),
            None => given,
        };
        self.bind(pattern, value, &mut bindings);
        prologue.extend(declare(bindings));
        let binding = pattern.get_binding_identifier();
        let name = binding.map(|it| it.name.to_string()).unwrap_or_default();
        Parameter {
            symbol,
            name,
            declared: None,
            is_rest: false,
        }
    }

    pub fn class(&mut self, class: &ast::Class) -> ClassId {
        let id = self.program.classes.len();
        self.program.classes.push(ClassDefinition::default());
        let (outer_class, outer_saw_this) = (self.class.replace(id), self.saw_this);
        let member = |element: &ClassElement| match element {
            ClassElement::MethodDefinition(method) => self.method(method),
            ClassElement::PropertyDefinition(field) => self.class_field(field),
            _ => None,
        };
        let members = class.body.body.iter().filter_map(member).collect();
        let registered_as =
            class
                .decorators
                .iter()
                .find_map(|decorator| match first_argument(decorator)? {
                    Expression::StringLiteral(name) => Some(name.value.to_string()),
                    _ => None,
                });
        self.program.classes[id] = ClassDefinition {
            name: class
                .id
                .as_ref()
                .map(|id| id.name.to_string())
                .or(registered_as.clone())
                .unwrap_or_default(),
            registered_as,
            is_decorated: !class.decorators.is_empty(),
            file: self.file,
            base: class
                .heritage
                .as_ref()
                .map(|heritage| self.expression(&heritage.expression)),
            members,
        };
        (self.class, self.saw_this) = (outer_class, outer_saw_this);
        id
    }

    fn method(&mut self, method: &MethodDefinition) -> Option<Member> {
        let name = method
            .value
            .body
            .as_ref()
            .and(method.key.name())?
            .into_owned();
        let function = self.function(&method.value, Some(method.key.span()), FunctionKind::Method);
        let kind = match method.kind {
            MethodDefinitionKind::Get => MemberKind::Getter(function),
            MethodDefinitionKind::Set => MemberKind::Setter(function),
            MethodDefinitionKind::Method | MethodDefinitionKind::Constructor => {
                MemberKind::Method(function)
            }
        };
        let (site, is_decorated) = (self.site(method.key.span()), !method.decorators.is_empty());
        Some(Member {
            name,
            site,
            is_static: method.r#static,
            is_decorated,
            kind,
        })
    }

    fn class_field(&mut self, field: &PropertyDefinition) -> Option<Member> {
        let (name, site) = (field.key.name()?.into_owned(), self.site(field.key.span()));
        let annotated = field
            .type_annotation
            .as_ref()
            .and_then(|it| self.named_type(&it.type_annotation));
        let decorated = field
            .decorators
            .iter()
            .filter_map(first_argument)
            .find_map(|it| self.property_type(it));
        let initial = field.value.as_ref().map(|value| self.expression(value));
        if let Some(ExprKind::Function(function)) = initial.as_ref().map(|value| &value.kind) {
            self.program.functions[*function].site = site;
        }
        let kind = MemberKind::Field {
            initial,
            types: annotated.into_iter().chain(decorated).collect(),
        };
        Some(Member {
            name,
            site,
            is_static: field.r#static,
            is_decorated: !field.decorators.is_empty(),
            kind,
        })
    }

    /// From `@property(Node)`, `@property([Node])` or `@property({ type: Node })`.
    fn property_type(&mut self, argument: &Expression) -> Option<Type> {
        match argument {
            Expression::ObjectExpression(options) => {
                options.properties.iter().find_map(|option| match option {
                    ObjectPropertyKind::ObjectProperty(it) if it.key.is_specific_id("type") => {
                        self.property_type(&it.value)
                    }
                    _ => None,
                })
            }
            Expression::ArrayExpression(list) => Some(Type {
                is_list: true,
                ..self.property_type(list.elements.first()?.as_expression()?)?
            }),
            _ => Some(Type {
                name: self.expression(argument),
                is_list: false,
            }),
        }
    }
}

fn first_argument<'a, 'b>(decorator: &'b Decorator<'a>) -> Option<&'b Expression<'a>> {
    let Expression::CallExpression(call) = &decorator.expression else {
        return None;
    };
    call.arguments.first()?.as_expression()
}
