//! The calls of PhysicsEditor's loader, whose own code is not read.

use super::{Follower, calls::Calling, shapes::FixtureUse};
use crate::cocos2dx::{
    Field, Outline, Span,
    mentions::{LOADS_SHAPES, MAKES_FROM_SHAPES},
    plist::Fixture,
    terms::TermId,
};

impl<'p> Follower<'p> {
    /// None for any other method.
    pub(super) fn call_shape_cache(&mut self, name: &str, calling: &Calling<'p>) -> Option<TermId> {
        let first = *calling.arguments.first()?;
        if name == LOADS_SHAPES {
            self.notes
                .loaded_shape_files
                .extend(self.terms.as_text(first));
            return Some(TermId::TRUE);
        }
        if !MAKES_FROM_SHAPES.contains(&name) || !self.is_setting_up() {
            return None;
        }
        let body = self.for_each_arm(first, &mut |this, name| {
            this.make_from_plist(name, calling.span)
        });
        if let Some(&node) = calling.arguments.get(1) {
            let node = self.object_behind(node);
            self.attach(node, body, calling);
        }
        Some(body)
    }

    /// With an unknown name it can be any body, and has the shapes of all.
    pub(super) fn make_from_plist(&mut self, name: TermId, place: Span) -> TermId {
        let body = self.make_body(place);
        let wanted = self.terms.as_text(name);
        let fits = |fixture: &Fixture| wanted.as_ref().is_none_or(|name| *name == fixture.body);
        for (index, fixture) in self.fixtures.iter().enumerate() {
            if fits(fixture) {
                let shape = self.make_shape(Some(place), fixture.outline);
                self.add_shape(body, shape);
                for &(field, number, span) in &fixture.values {
                    let value = self.given_at(span, number);
                    self.change_shape(shape, field, value, None);
                }
                self.pass.shapes.shapes.entry(shape).and_modify(|shape| {
                    shape.fixture = Some(FixtureUse {
                        index,
                        is_named: wanted.is_some(),
                    });
                });
            }
        }
        if self.body(body).shapes.is_empty() {
            let shape = self.make_shape(Some(place), Outline::Unknown);
            self.add_shape(body, shape);
            for field in [
                Field::Category,
                Field::ContactTest,
                Field::Collision,
                Field::Dynamic,
            ] {
                let value = self.given_at(place, None);
                self.change_shape(shape, field, value, None);
            }
        }
        self.term_of(body)
    }
}
