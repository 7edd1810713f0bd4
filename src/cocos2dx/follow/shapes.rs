//! The shapes and bodies that a pass has made or come across.

use std::collections::BTreeMap;

use glam::DVec2 as Vec2;

use super::{Follower, calls::Calling, memory::Form};
use crate::cocos2dx::{
    Anchor, Field, IdleCall, Outline, Span,
    constant::Name,
    syntax::{Callee, Expr, ExprKind},
    terms::{ObjectId, Term, TermId},
};

#[derive(Default)]
pub struct Shapes {
    pub shapes: BTreeMap<ObjectId, Shape>,
    pub bodies: BTreeMap<ObjectId, Body>,
    /// By node, and then by field.
    pub nodes: BTreeMap<ObjectId, BTreeMap<Field, TermId>>,
    /// The files that sprites were made from.
    pub pictures: BTreeMap<ObjectId, Name>,
    /// The last call of each mask's setter on each body or shape.
    pub last_calls: BTreeMap<(ObjectId, Field), (Span, Course)>,
}

/// The block and the guard of a statement. Two that share them always run together.
type Course = (Option<ObjectId>, TermId);

pub struct Shape {
    /// None for one that the code at hand has not made, but only changes.
    pub place: Option<Span>,
    pub outline: Outline,
    pub exists: TermId,
    pub body: Option<ObjectId>,
    pub values: BTreeMap<Field, TermId>,
    pub anchor: Option<Anchor>,
    pub is_made_in_loop: bool,
    /// The body of a PhysicsEditor file that it comes from.
    pub fixture: Option<FixtureUse>,
    /// Its first setter since drafts were last taken.
    pub changed_at: Option<Span>,
    pub is_drafted: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct FixtureUse {
    pub index: usize,
    /// If not, the code may use it or any other.
    pub is_named: bool,
}

#[derive(Default)]
pub struct Body {
    /// None for one that the code at hand has not made.
    pub place: Option<Span>,
    pub shapes: Vec<ObjectId>,
    /// With the guard under which it was attached.
    pub node: Option<(ObjectId, TermId)>,
    pub values: BTreeMap<Field, TermId>,
    pub anchor: Option<Anchor>,
    /// The setters that were called while it had no shapes.
    pub early_calls: Vec<Span>,
}

/// The field of a node that holds its body.
const BODY: &str = "#body";

impl<'p> Follower<'p> {
    pub(super) fn is_part_of_body(&self, value: TermId) -> bool {
        let Shapes { shapes, bodies, .. } = &self.pass.shapes;
        let mut objects = self
            .terms
            .arms(value)
            .into_iter()
            .filter_map(|arm| self.known_object(arm));
        objects.any(|object| shapes.contains_key(&object) || bodies.contains_key(&object))
    }

    pub(super) fn outline(&mut self, form: &str, arguments: &[TermId]) -> Outline {
        let first = arguments.first().copied().unwrap_or(TermId::NIL);
        let sides = self.entries(first).unwrap_or_default();
        let length = |value: TermId| {
            self.terms
                .as_constant(value)?
                .as_real()
                .filter(|length| *length > 0.0)
        };
        match (form, &sides[..]) {
            ("Box", &[(_, width), (_, height)]) => {
                Outline::Box(length(width).zip(length(height)).map(Vec2::from))
            }
            ("Box", _) => Outline::Box(None),
            ("Circle", _) => Outline::Circle(length(first)),
            ("Polygon", _) => Outline::Polygon,
            ("EdgeBox", _) => Outline::EdgeBox,
            _ if form.starts_with("Edge") => Outline::Edge,
            _ => Outline::Unknown,
        }
    }

    pub(super) fn make_body(&mut self, place: Span) -> ObjectId {
        let body = self.new_object(Form::Made, Some("PhysicsBody".into()));
        self.body(body).place = Some(place);
        body
    }

    pub(super) fn body(&mut self, body: ObjectId) -> &mut Body {
        self.pass.shapes.bodies.entry(body).or_default()
    }

    pub(super) fn make_shape(&mut self, place: Option<Span>, outline: Outline) -> ObjectId {
        let object = self.new_object(Form::Made, Some("PhysicsShape".into()));
        let shape = Shape {
            place,
            outline,
            exists: if place.is_some() {
                self.guard
            } else {
                TermId::TRUE
            },
            body: None,
            values: BTreeMap::new(),
            anchor: None,
            is_made_in_loop: self.pass.loop_depth > 0,
            fixture: None,
            changed_at: None,
            is_drafted: false,
        };
        self.pass.shapes.shapes.insert(object, shape);
        object
    }

    pub(super) fn add_shape(&mut self, body: ObjectId, shape: ObjectId) {
        let Some(added) = self.pass.shapes.shapes.get_mut(&shape) else {
            return;
        };
        added.body = Some(body);
        if added.place.is_some() {
            added.exists = self.terms.and(self.guard, added.exists);
        }
        self.body(body).shapes.push(shape);
        for call in std::mem::take(&mut self.body(body).early_calls) {
            self.notes.idle_calls.insert(call, IdleCall::BeforeShapes);
        }
    }

    /// A body that we did not make gets one shape, which stands for all that it had.
    pub(super) fn shapes_of(&mut self, body: ObjectId) -> Vec<ObjectId> {
        let is_found = self.body(body).place.is_none();
        let all = self.body(body).shapes.clone();
        let is_stand_in = |shape: &ObjectId| self.pass.shapes.shapes[shape].place.is_none();
        if is_found && !all.iter().any(is_stand_in) {
            let stand_in = self.make_shape(None, Outline::Unknown);
            self.add_shape(body, stand_in);
            self.body(body).shapes.rotate_right(1);
        }
        self.body(body).shapes.clone()
    }

    /// By its tag, or else the first.
    pub(super) fn one_shape(&mut self, body: ObjectId, arguments: &[TermId]) -> Option<TermId> {
        let all = self.shapes_of(body);
        let wanted = arguments.first().map(|&tag| self.terms.bare(tag));
        let has_tag = |shape: &&ObjectId| {
            let tag = self.pass.shapes.shapes[shape].values.get(&Field::ShapeTag);
            tag.map(|&tag| self.terms.bare(self.narrowed(tag))) == wanted
        };
        let by_tag = all.iter().find(has_tag).filter(|_| wanted.is_some());
        let shape = *by_tag.or(all.first())?;
        Some(self.term_of(shape))
    }

    /// A shape that we made, or else all those of a body.
    pub(super) fn shapes_meant_by(&mut self, object: ObjectId) -> Vec<ObjectId> {
        if self.pass.shapes.shapes.contains_key(&object) {
            vec![object]
        } else {
            self.shapes_of(object)
        }
    }

    pub(super) fn body_of_node(&mut self, node: TermId) -> TermId {
        let node = self.object_behind(node);
        if let Some(body) = self.own_field(node, &BODY.into()) {
            return body;
        }
        let member = self.terms.add(Term::Member(node, BODY.into()));
        let body = self.object_behind(member);
        self.body(body).node = Some((node, TermId::TRUE));
        member
    }

    pub(super) fn attach(&mut self, node: ObjectId, body: TermId, calling: &Calling<'p>) {
        self.for_each_arm(body, &mut |this, arm| {
            if let Some(object) = this.known_object(arm)
                && let Some(body) = this.pass.shapes.bodies.get_mut(&object)
            {
                let earlier = body.node.map_or(TermId::FALSE, |(_, guard)| guard);
                body.node = Some((node, this.terms.or(earlier, this.guard)));
                this.assign_field(node, &BODY.into(), arm);
            }
            TermId::NIL
        });
        let Some(argument) = calling.call.arguments.last() else {
            return;
        };
        let access = if self.is_lua() { ":" } else { "->" };
        let receiver = match (argument.last_name(), &calling.call.callee) {
            (Some(_), _) if calling.arguments.contains(&body) => {
                self.program.code(argument.span).to_owned()
            }
            (_, Callee::Method(node, _)) if node.last_name().is_some() => {
                format!("{}{access}getPhysicsBody()", self.program.code(node.span))
            }
            (_, Callee::Named(_)) => "getPhysicsBody()".to_owned(),
            (
                _,
                Callee::Method(
                    Expr {
                        kind: ExprKind::This,
                        ..
                    },
                    _,
                ),
            ) => "getPhysicsBody()".to_owned(),
            _ => return,
        };
        if calling.arguments.contains(&body) {
            self.note_anchor(body, &receiver);
        }
    }

    /// After the statement at hand, this code stands for the body or the shape.
    pub(super) fn note_anchor(&mut self, value: TermId, receiver: &str) {
        let (Some(statement), Some(object)) = (self.frame.statement, self.known_object(value))
        else {
            return;
        };
        let anchor = Some(Anchor {
            statement,
            receiver: receiver.to_owned(),
        });
        if let Some(shape) = self.pass.shapes.shapes.get_mut(&object) {
            shape.anchor = anchor;
        } else if let Some(body) = self.pass.shapes.bodies.get_mut(&object)
            && !body.shapes.is_empty()
        {
            body.anchor = anchor;
        }
    }

    pub(super) fn note_picture(&mut self, node: TermId, arguments: &[TermId]) {
        let file = arguments
            .first()
            .and_then(|&first| self.terms.as_text(first));
        if let (Some(node), Some(file)) = (self.known_object(node), file) {
            self.pass.shapes.pictures.insert(node, file);
        }
    }
}
