//! Setting masks, tags and flags.

use super::{Follower, calls::Calling};
use crate::cocos2dx::{
    Anchor, Field, IdleCall, Origin, Span,
    syntax::{Callee, Expr, ExprKind},
    terms::{Level, ObjectId, Term, TermId},
};

impl<'p> Follower<'p> {
    /// A value that is set by something other than a setter's call.
    pub(super) fn given_at(&mut self, span: Span, number: Option<i64>) -> TermId {
        let value = match number {
            Some(number) => self.number(number),
            None => self.terms.unknown(),
        };
        self.notes.setters.push(Origin::at(span, span));
        self.terms
            .add(Term::SetBy(self.notes.setters.len() - 1, value))
    }

    pub(super) fn level_of(&self, object: ObjectId) -> Level {
        let class = self.class_of(object).unwrap_or_default();
        if self.pass.shapes.shapes.contains_key(&object) || class.starts_with("PhysicsShape") {
            Level::Shape
        } else if self.pass.shapes.bodies.contains_key(&object) || &*class == "PhysicsBody" {
            Level::Body
        } else {
            Level::Node
        }
    }

    pub(super) fn field_set_by(&self, object: ObjectId, method: &str) -> Option<Field> {
        let level = self.level_of(object);
        match (method, level) {
            ("setTag", Level::Shape) => Some(Field::ShapeTag),
            ("setTag", Level::Body) => Some(Field::BodyTag),
            ("setTag", Level::Node) => Some(Field::NodeTag),
            ("setName", Level::Node) => Some(Field::NodeName),
            ("setDynamic", _) => Some(Field::Dynamic),
            ("setSensor", Level::Shape) => Some(Field::Sensor),
            // Other things have groups too.
            ("setGroup", Level::Node) => None,
            _ => Field::mask_of_method(method, "set"),
        }
    }

    pub(super) fn value_of_shape(&mut self, shape: ObjectId, field: Field) -> TermId {
        let shape = &self.pass.shapes.shapes[&shape];
        match shape.values.get(&field) {
            Some(&value) => value,
            None if shape.place.is_none() => self.terms.add(Term::Inherited(field)),
            None => self.terms.constant(field.default_value()),
        }
    }

    pub(super) fn change_shape(
        &mut self,
        object: ObjectId,
        field: Field,
        value: TermId,
        call: Option<Span>,
    ) {
        let old = self.value_of_shape(object, field);
        let Some(shape) = self.pass.shapes.shapes.get_mut(&object) else {
            return;
        };
        let is_certain = self.terms.implied(shape.exists, self.guard) == Some(true);
        let value = if is_certain {
            value
        } else {
            self.terms.either(self.guard, value, old)
        };
        shape.values.insert(field, value);
        shape.changed_at = shape.changed_at.or(call);
    }

    /// The value is the call's last argument.
    pub(super) fn set(&mut self, object: ObjectId, field: Field, calling: &Calling<'p>) {
        let (Some(&value), Some(argument)) =
            (calling.arguments.last(), calling.call.arguments.last())
        else {
            return;
        };
        if !field.decides_pairs() {
            let arms = self.terms.arms(value).into_iter();
            let values = arms.map(|arm| self.terms.as_constant(arm).cloned());
            self.notes
                .tags
                .entry(calling.span)
                .or_default()
                .extend(values);
        }
        if field >= Field::NodeTag
            && let Some(class) = self.class_of(object)
        {
            let given = self
                .terms
                .as_constant(value)
                .and_then(|value| field.stored(value.clone()));
            let all = self
                .notes
                .tags_of_classes
                .entry((class, field))
                .or_default();
            all.push((given, Origin::at(calling.span, argument.span)));
        }
        let anchor = match (&calling.call.callee, self.frame.statement) {
            (Callee::Method(receiver, _), Some(statement)) => Some(Anchor {
                statement,
                receiver: self.program.code(receiver.span).to_owned(),
            }),
            _ => None,
        };
        self.notes.setters.push(Origin {
            anchor,
            is_of_shape: self.pass.shapes.shapes.contains_key(&object),
            ..Origin::at(calling.span, argument.span)
        });
        let value = self
            .terms
            .add(Term::SetBy(self.notes.setters.len() - 1, value));
        let values = match field {
            Field::NodeTag | Field::NodeName => self.pass.shapes.nodes.entry(object).or_default(),
            Field::Dynamic | Field::BodyTag => {
                &mut self.pass.shapes.bodies.entry(object).or_default().values
            }
            _ => return self.set_on_shapes(object, field, value, calling.span),
        };
        let old = values.get(&field).copied().unwrap_or(TermId::NIL);
        values.insert(field, self.terms.either(self.guard, value, old));
    }

    pub(super) fn set_on_shapes(
        &mut self,
        object: ObjectId,
        field: Field,
        value: TermId,
        call: Span,
    ) {
        let shapes = self.shapes_meant_by(object);
        if shapes.is_empty() {
            self.body(object).early_calls.push(call);
        }
        let is_mask = Field::MASKS.contains(&field);
        for &shape in &shapes {
            self.change_shape(shape, field, value, is_mask.then_some(call));
        }
        let moment = (self.frame.scope, self.guard);
        let earlier = self
            .pass
            .shapes
            .last_calls
            .insert((object, field), (call, moment));
        if let Some((earlier, earlier_moment)) = earlier
            && is_mask
            && earlier_moment == moment
            && earlier.end <= call.start
            && !self
                .program
                .code(call)
                .contains(&format!("get{}", field.property()))
        {
            self.notes
                .idle_calls
                .insert(earlier, IdleCall::Overwritten(field, call));
        }
    }

    /// `body->getCategoryBitmask();` as a statement was meant to be the setter.
    pub(super) fn note_idle_getter(&mut self, statement: &Expr) {
        if let ExprKind::Call(call) = &statement.kind
            && let Callee::Method(_, name) = &call.callee
            && let Some(field) = Field::mask_of_method(name, "get")
            && field != Field::Group
        {
            self.notes
                .idle_calls
                .insert(statement.span, IdleCall::Getter(field));
        }
    }
}
