//! Lowering functions.
//!
//! Each parameter becomes a plain temporary, and all else about it becomes the start of the body:
//!
//! ```ts
//! constructor(private speed = 5) { … }
//! // becomes
//! constructor(given) { const speed = given ?? 5; this.speed = given; … }
//! ```

use std::mem;

use oxc::{
    ast::ast::{
        self, ArrowFunctionBody, ArrowFunctionExpression, BindingPattern, Expression,
        FormalParameters,
    },
    span::{GetSpan, Span},
};

use super::{Lowering, patterns::declarations};
use crate::script::reading::syntax::{
    ExprKind, Function, FunctionId, FunctionKind, Parameter, Statement, Symbol,
};

impl Lowering<'_> {
    /// `name` is for a method, whose name is not part of its function.
    pub fn function(
        &mut self,
        function: &ast::Function,
        name: Option<Span>,
        kind: FunctionKind,
    ) -> FunctionId {
        // It has a `this` of its own, so its uses of that are not the outer function's.
        let outer_saw_this = mem::take(&mut self.saw_this);
        let named_before = self.named.len();

        let own_name = function.id.as_ref().map(|id| id.span);
        let head = name.or(own_name).unwrap_or(function.params.span);
        let mut lowered = self.signature(head, &function.params, kind);
        if let Some(body) = &function.body {
            lowered.body.extend(self.block(&body.statements));
        }
        lowered.returns = self.annotated_type(function.return_type.as_deref());
        lowered.uses_this = self.saw_this;
        lowered.captures = self.named_since(named_before);

        self.saw_this = outer_saw_this;
        self.functions.push(self.site(function.span));
        self.add_function(lowered)
    }

    pub fn arrow(&mut self, arrow: &ArrowFunctionExpression) -> FunctionId {
        let named_before = self.named.len();
        let mut lowered = self.signature(arrow.params.span, &arrow.params, FunctionKind::Arrow);
        if let ArrowFunctionBody::FunctionBody(body) = &arrow.body {
            lowered.body.extend(self.block(&body.statements));
        } else {
            let result = self.expression(arrow.body.to_expression());
            lowered.body.push(Statement::Return(Some(result)));
        }
        lowered.captures = self.named_since(named_before);
        self.functions.push(self.site(arrow.span));
        self.add_function(lowered)
    }

    pub fn add_function(&mut self, function: Function) -> FunctionId {
        self.program.functions.push(function);
        self.program.functions.len() - 1
    }

    /// Each once. They stay in the list, since the outer function captures them too.
    fn named_since(&mut self, start: usize) -> Vec<Symbol> {
        let mut named = self.named.split_off(start);
        named.sort_unstable();
        named.dedup();
        self.named.extend(&named);
        named
    }

    /// A function whose body so far only unpacks its parameters.
    fn signature(&mut self, head: Span, list: &FormalParameters, kind: FunctionKind) -> Function {
        let mut parameters = Vec::new();
        let mut body = Vec::new();
        for item in &list.items {
            let declared = self.annotated_type(item.type_annotation.as_deref());
            let default = item.initializer.as_deref();
            let mut parameter = self.parameter(&item.pattern, default, &mut body);
            parameter.declared = declared;
            let is_also_field = item.accessibility.is_some() || item.readonly;
            if is_also_field {
                body.push(self.copy_to_field(&parameter, item.span));
            }
            parameters.push(parameter);
        }
        if let Some(rest) = &list.rest {
            let mut parameter = self.parameter(&rest.rest.argument, None, &mut body);
            parameter.is_rest = true;
            parameters.push(parameter);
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

    /// Adds the declarations that unpack it to `body`.
    fn parameter(
        &mut self,
        pattern: &BindingPattern,
        default: Option<&Expression>,
        body: &mut Vec<Statement>,
    ) -> Parameter {
        let symbol = self.temporary();
        let mut value = self.at(pattern.span(), ExprKind::Variable(symbol));
        if let Some(default) = default {
            value = value.with_default(self.expression(default));
        }
        let mut bindings = Vec::new();
        self.bind(pattern, value, &mut bindings);
        body.extend(declarations(bindings));
        let name = match pattern.get_binding_identifier() {
            Some(binding) => binding.name.to_string(),
            None => String::new(),
        };
        Parameter {
            symbol,
            name,
            declared: None,
            is_rest: false,
        }
    }

    /// `this.name = name`, for a constructor's parameter such as `private name`.
    fn copy_to_field(&mut self, parameter: &Parameter, span: Span) -> Statement {
        self.program.assigned_names.insert(parameter.name.clone());
        let this = self.at(span, ExprKind::This);
        let field = this.member(&parameter.name, self.site(span));
        let given = self.at(span, ExprKind::Variable(parameter.symbol));
        Statement::Expression(field.assigned(given))
    }
}
