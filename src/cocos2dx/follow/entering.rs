//! Following a call into its function, where that is worth it.

use std::mem;

use super::{Closure, Follower, Frame, MOST_STEPS, calls::Calling};
use crate::cocos2dx::{
    syntax::{ExprKind, Function, FunctionForm},
    terms::{ObjectId, TermId},
};

const DEEPEST_CALL: usize = 32;
/// Calls in a row that are entered although they have nothing to do with physics.
const LONGEST_DETOUR: usize = 4;

pub struct Returned {
    pub result: TermId,
    /// The variables of the function that was called.
    block: Option<ObjectId>,
}

impl<'p> Follower<'p> {
    pub(super) fn call_closure(
        &mut self,
        closure: usize,
        arguments: Vec<TermId>,
        calling: &Calling<'p>,
    ) -> TermId {
        let function = self.closures[closure].function;
        if !self.is_worth_entering(function, &arguments) {
            let unknown = self.unknown_call(calling);
            self.declare_class(unknown, function.returned_class.as_ref());
            // Whether set-up succeeds is not in doubt.
            let is_set_up = function.path.name.starts_with("init");
            return if is_set_up { TermId::TRUE } else { unknown };
        }
        let template_arguments = self.eval_all(&calling.call.template_arguments);
        let Returned { result, block } = self.enter(closure, arguments, template_arguments);
        for (parameter, argument) in function.parameters.iter().zip(&calling.call.arguments) {
            if (parameter.is_reference || matches!(argument.kind, ExprKind::Address(_)))
                && let Some(value) =
                    block.and_then(|block| self.memory.written(block, &parameter.name))
                && matches!(argument.kind, ExprKind::Name(_) | ExprKind::Address(_))
            {
                self.assign(argument, value);
            }
        }
        self.declare_class(result, function.returned_class.as_ref());
        result
    }

    /// Whether it sets up shapes, or is given one, or a part of a contact.
    pub(super) fn is_about_physics(&self, function: &Function, arguments: &[TermId]) -> bool {
        let Some(id) = self.program.id_of(function) else {
            return true;
        };
        let is_physical = |&argument: &TermId| {
            self.terms.facts(argument).is_about_contact || self.is_part_of_body(argument)
        };
        (self.program.mentions[id].is_about_shapes() && self.pass.hearing.is_none())
            || arguments.iter().any(is_physical)
    }

    pub(super) fn is_being_followed(&self, function: &Function) -> bool {
        let mut frames = self.callers.iter().chain([&self.frame]);
        frames.any(|frame| frame.function.is_some_and(|own| own.span == function.span))
    }

    pub(super) fn is_worth_entering(&mut self, function: &Function, arguments: &[TermId]) -> bool {
        let id = self.program.id_of(function);
        if id.is_some_and(|id| self.settled.contains(&id)) {
            return false;
        }
        let is_constant = |&argument: &TermId| self.terms.as_constant(argument).is_some();
        let is_arithmetic = !arguments.is_empty()
            && arguments.iter().all(is_constant)
            && self.program.class_of(function).is_none();
        if self.callers.len() >= DEEPEST_CALL
            || (self.is_being_followed(function) && !is_arithmetic)
        {
            if function.form == FunctionForm::Macro {
                let why = msg!("code-gap-endless", name = &*function.path.name);
                self.notes.gaps.insert(function.span, why);
            }
            return false;
        }
        let is_near = self.frame.detour < LONGEST_DETOUR || is_arithmetic;
        // A function that sets shapes up may need its own helpers for their masks.
        let room = if self.frame.detour == 0 {
            MOST_STEPS / 2
        } else {
            MOST_STEPS / 10
        };
        self.is_about_physics(function, arguments) || (is_near && self.pass.steps < room)
    }

    pub(super) fn enter(
        &mut self,
        closure: usize,
        mut arguments: Vec<TermId>,
        template_arguments: Vec<TermId>,
    ) -> Returned {
        self.pass.uncalled.retain(|&other| other != closure);
        let Closure {
            function,
            scope,
            receiver,
            context,
            ..
        } = self.closures[closure];
        self.pass.entered.extend(self.program.id_of(function));
        let is_lua = self.program.is_lua(function.span.file);
        if is_lua && let Some(receiver) = receiver {
            arguments.insert(0, receiver);
        }
        let is_on_course = self.callers.is_empty() || self.is_about_physics(function, &arguments);
        let mut frame = Frame {
            function: Some(function),
            file: function.span.file,
            context,
            scope,
            this: receiver.filter(|_| !is_lua),
            detour: if is_on_course {
                0
            } else {
                self.frame.detour + 1
            },
            ..Frame::default()
        };
        if function.form == FunctionForm::Macro {
            (frame.context, frame.scope) = (self.frame.context, self.frame.scope);
            frame.this = self.frame.this;
        }
        let guard = self.guard;
        let variable_reads = self.pass.variable_reads;
        self.callers.push(mem::replace(&mut self.frame, frame));
        self.begin_block();
        let block = self.frame.scope;
        self.bind_parameters(function, arguments, template_arguments);
        if let Some(this) = self
            .frame
            .this
            .filter(|_| self.program.is_constructor(function))
        {
            self.run_initializers(function, this);
        }
        self.run(&function.body);

        let caller = self.callers.pop().unwrap_or_default();
        let mut returns = mem::replace(&mut self.frame, caller).returns;
        if self.guard != TermId::FALSE && (is_lua || returns.is_empty()) {
            returns.push((self.guard, TermId::NIL));
        }
        self.guard = guard;
        self.pass.variable_reads = variable_reads;
        let mut result = returns.pop().map_or(TermId::NIL, |(_, value)| value);
        while let Some((condition, value)) = returns.pop() {
            let condition = self.terms.beyond(condition, guard);
            result = self.terms.either(condition, value, result);
        }
        let result = self.narrowed(result);
        Returned { result, block }
    }

    pub(super) fn bind_parameters(
        &mut self,
        function: &'p Function,
        arguments: Vec<TermId>,
        of_template: Vec<TermId>,
    ) {
        for (place, parameter) in function.template_parameters.iter().enumerate() {
            let rest = of_template.get(place..).unwrap_or_default();
            if parameter.is_pack {
                self.frame.pack = Some((parameter.name.clone(), rest.to_vec()));
            } else if let Some(&value) = rest.first() {
                self.declare(&parameter.name, value);
            }
        }
        for (place, parameter) in function.parameters.iter().enumerate() {
            let rest = arguments.get(place..).unwrap_or_default();
            if parameter.is_pack {
                self.frame.pack = Some((parameter.name.clone(), rest.to_vec()));
                continue;
            }
            let value = match (rest.first(), self.default_of(function, place)) {
                (Some(&value), _) => value,
                (None, Some(default)) => self.eval_spelled(default),
                (None, None) => TermId::NIL,
            };
            let value = self.as_class(value, parameter.class.as_ref());
            self.declare(&parameter.name, value);
        }
    }
}
