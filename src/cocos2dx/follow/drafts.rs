//! What a pass leaves behind: shapes whose values are still terms, and the fields of objects.

use std::collections::BTreeMap;

use super::{
    Follower,
    memory::{Alias, Form, GLOBALS},
    shapes::{Body, FixtureUse},
};
use crate::cocos2dx::{
    Anchor, ByField, Field, Outline, Span,
    constant::Name,
    terms::{ObjectId, Term, TermId},
};

/// A shape, which may turn out to be several kinds.
#[derive(Clone, Debug)]
pub struct Draft {
    /// Tells it from the other shapes of its pass.
    pub body: ObjectId,
    pub exists: TermId,
    pub values: ByField<TermId>,
    /// Where it is made or, if it only changes a shape, where it does so.
    pub place: Span,
    /// None unless it is made in this pass, on a body that is.
    pub body_place: Option<Span>,
    /// It changes a shape that was there before.
    pub is_change: bool,
    /// The body has no shapes yet, and this stands for those that it will get.
    pub is_empty_body: bool,
    pub is_first_shape: bool,
    /// It is a change that leaves the body's other shapes as they are.
    pub is_of_first_shape_only: bool,
    pub outline: Outline,
    pub fixture: Option<FixtureUse>,
    pub is_made_in_loop: bool,
    pub anchor: Option<Anchor>,
    pub owner: Owner,
    /// The caller of the function gets hold of it, and may go on setting it up.
    pub is_handed_back: bool,
}

/// What a shape's body belongs to.
#[derive(Clone, Debug, Default)]
pub struct Owner {
    /// Of its node, with the bases.
    pub classes: Vec<Name>,
    pub is_class_exact: bool,
    pub has_node: bool,
    /// What the node, the body and the shape are kept in, in that order.
    pub aliases: Vec<Alias>,
    pub picture: Option<Name>,
}

/// The fields of one object, as some function leaves them.
#[derive(Clone, Debug)]
pub struct Record {
    pub object: ObjectId,
    pub class: Option<Name>,
    pub fields: BTreeMap<Name, TermId>,
}

impl Follower<'_> {
    /// Of the shapes that are new or changed since this was last called.
    pub(super) fn take_drafts(&mut self, handed_back: &[TermId]) -> Vec<Draft> {
        let arms = handed_back.iter().flat_map(|&value| self.terms.arms(value));
        let handed_back: Vec<_> = arms.filter_map(|arm| self.known_object(arm)).collect();
        let mut drafts = Vec::new();
        let shapes: Vec<ObjectId> = self.pass.shapes.shapes.keys().copied().collect();
        for shape in shapes {
            drafts.extend(self.draft_of_shape(shape, &handed_back));
        }
        let bodies = self.pass.shapes.bodies.iter();
        let empty: Vec<_> = bodies
            .filter(|(_, body)| body.shapes.is_empty())
            .filter_map(|(&object, body)| Some((object, body.place?)))
            .collect();
        for (body, place) in empty {
            drafts.push(Draft {
                is_empty_body: true,
                ..self.draft_of_body(body, None, place, &handed_back)
            });
        }
        drafts
    }

    fn draft_of_shape(&mut self, object: ObjectId, handed_back: &[ObjectId]) -> Option<Draft> {
        let shape = self.pass.shapes.shapes.get_mut(&object)?;
        let changed_at = shape.changed_at.take();
        let is_new = !std::mem::replace(&mut shape.is_drafted, true);
        let made_at = shape.place.filter(|_| is_new);
        let place = made_at.or(changed_at)?;
        // One that is on no body yet gets a body of which nothing is known.
        let body = shape.body.unwrap_or(object);
        let mut draft = self.draft_of_body(body, Some(object), place, handed_back);

        for field in Field::MASKS
            .into_iter()
            .chain([Field::Sensor, Field::ShapeTag])
        {
            draft.values[field] = self.value_of_shape(object, field);
        }
        // A PhysicsEditor file says whether its body is dynamic, unless code says otherwise.
        let is_default = matches!(
            self.terms.get(draft.values[Field::Dynamic]),
            Term::Constant(_)
        );
        if is_default
            && let Some(&value) = self.pass.shapes.shapes[&object].values.get(&Field::Dynamic)
        {
            draft.values[Field::Dynamic] = value;
        }
        let shape = &self.pass.shapes.shapes[&object];
        draft.exists = self.terms.and(draft.exists, shape.exists);
        draft.is_change = made_at.is_none();
        draft.is_of_first_shape_only = self.program.code(place).contains("getFirstShape");
        draft.outline = shape.outline;
        draft.fixture = shape.fixture;
        draft.is_made_in_loop = shape.is_made_in_loop;
        draft.anchor = draft.anchor.or(shape.anchor.clone());
        draft.is_handed_back |= handed_back.contains(&object);
        Some(draft)
    }

    fn draft_of_body(
        &mut self,
        object: ObjectId,
        shape: Option<ObjectId>,
        place: Span,
        handed_back: &[ObjectId],
    ) -> Draft {
        let no_body = Body::default();
        let body = self.pass.shapes.bodies.get(&object).unwrap_or(&no_body);
        let node = body.node.map(|(node, _)| node);
        let of_node = node.and_then(|node| self.pass.shapes.nodes.get(&node));
        // A node that came from elsewhere, such as an editor's file, may have a tag already.
        let is_node_unseen =
            node.is_none_or(|node| matches!(self.object(node).form, Form::Found(Some(_))));
        let values = ByField::from_fn(|field| {
            let unset = self.terms.add(match body.place {
                Some(_) if field >= Field::NodeTag && is_node_unseen => Term::Unknown(0),
                Some(_) => Term::Constant(field.default_value()),
                None => Term::Inherited(field),
            });
            let set = body
                .values
                .get(&field)
                .or(of_node.and_then(|values| values.get(&field)));
            let fill = &mut |_: &mut _, arm| if arm == TermId::NIL { unset } else { arm };
            self.terms
                .map_arms(set.copied().unwrap_or(TermId::NIL), fill)
        });
        let is_handed_back = |object: ObjectId| handed_back.contains(&object);
        Draft {
            body: object,
            exists: body.node.map_or(TermId::TRUE, |(_, guard)| guard),
            values,
            place,
            body_place: body.place,
            is_change: false,
            is_empty_body: false,
            is_first_shape: body.place.is_some() && body.shapes.first().copied() == shape,
            is_of_first_shape_only: false,
            outline: Outline::Unknown,
            fixture: None,
            is_made_in_loop: false,
            anchor: body.anchor.clone(),
            owner: self.owner(node, [node, Some(object), shape]),
            is_handed_back: is_handed_back(object) || node.is_none_or(is_handed_back),
        }
    }

    fn owner(&self, node: Option<ObjectId>, parts: [Option<ObjectId>; 3]) -> Owner {
        let mut aliases = Vec::new();
        for part in parts.into_iter().flatten() {
            aliases.extend(
                self.memory
                    .aliases
                    .get(&part)
                    .into_iter()
                    .flatten()
                    .cloned(),
            );
            if let Form::Found(Some(term)) = self.object(part).form
                && let Term::Member(holder, name) = self.terms.get(term)
                && !name.starts_with('#')
            {
                aliases.push(Alias {
                    name: name.clone(),
                    holder: self.class_of(*holder),
                    is_field: true,
                });
            }
        }
        Owner {
            classes: node.map(|node| self.classes_of(node)).unwrap_or_default(),
            is_class_exact: node.is_some_and(|node| self.object(node).form == Form::Made),
            has_node: node.is_some(),
            aliases,
            picture: node.and_then(|node| self.pass.shapes.pictures.get(&node).cloned()),
        }
    }

    fn classes_of(&self, object: ObjectId) -> Vec<Name> {
        const MOST_LUA_BASES: usize = 8;
        let class = self.class_of(object);
        let mut classes = class
            .map(|class| self.program.lineage(&class))
            .unwrap_or_default();
        let prototypes = std::iter::successors(Some(object), |&table| self.object(table).prototype);
        for table in prototypes.take(MOST_LUA_BASES) {
            classes.extend(
                self.object(table)
                    .class
                    .clone()
                    .filter(|name| !classes.contains(name)),
            );
        }
        classes
    }

    /// Whether an object of one pass may be the one that another pass has left a record of.
    pub fn may_be_same(&self, object: ObjectId, record: &Record) -> bool {
        let is_unique =
            |object: ObjectId| object == GLOBALS || self.object(object).form == Form::Block;
        if is_unique(object) || is_unique(record.object) {
            return object == record.object;
        }
        let classes = self
            .object(object)
            .class
            .as_ref()
            .zip(record.class.as_ref());
        classes.is_none_or(|(own, theirs)| {
            self.program.are_related(own, theirs)
                || self.classes_of(object).contains(theirs)
                || self.classes_of(record.object).contains(own)
        })
    }

    pub(super) fn take_records(&mut self, field: &Name) -> Vec<Record> {
        let mut records = Vec::new();
        for (object, mut fields) in std::mem::take(&mut self.memory.written) {
            let is_local =
                self.object(object).form == Form::Block && !self.memory.is_loaded(object);
            if is_local || !fields.contains_key(field) || self.pass.is_spoilt {
                continue;
            }
            for (name, value) in &mut fields {
                let old = self.terms.add(Term::Member(object, name.clone()));
                *value = self.terms.map_arms(*value, &mut |terms, arm| {
                    if arm == old {
                        terms.add(Term::Unassigned)
                    } else {
                        arm
                    }
                });
            }
            records.push(Record {
                object,
                class: self.class_of(object),
                fields,
            });
        }
        records
    }
}
