//! What the engine's own calls do to shapes, bodies and nodes.

use super::{Follower, calls::Calling, memory::Form};
use crate::cocos2dx::{
    Field,
    mentions::{is_listener_maker, is_shape_maker},
    syntax::{Callee, Path},
    terms::{ObjectId, TermId},
};

impl<'p> Follower<'p> {
    /// Constants and handlers make no kinds. The functions that they call are followed by themselves.
    pub(super) fn is_setting_up(&self) -> bool {
        !self.memory.is_loading && self.pass.hearing.is_none()
    }

    /// None for any other function.
    pub(super) fn call_engine_function(
        &mut self,
        path: &Path,
        calling: &Calling<'p>,
    ) -> Option<TermId> {
        if is_listener_maker(path) && self.is_setting_up() {
            return Some(self.make_listener(path, calling));
        }
        if !is_shape_maker(path) || !self.is_setting_up() {
            return None;
        }
        let class = path.scope.last()?;
        if let Some(form) = class.strip_prefix("PhysicsShape") {
            let outline = self.outline(form, &calling.arguments);
            let shape = self.make_shape(Some(calling.span), outline);
            return Some(self.term_of(shape));
        }
        let body = self.make_body(calling.span);
        let form = &path.name["create".len()..];
        if !form.is_empty() {
            let outline = self.outline(form, &calling.arguments);
            let shape = self.make_shape(Some(calling.span), outline);
            self.add_shape(body, shape);
        }
        if form.starts_with("Edge") {
            let still = self.given_at(calling.span, Some(0));
            self.body(body).values.insert(Field::Dynamic, still);
        }
        Some(self.term_of(body))
    }

    /// For a method that the project does not define.
    pub(super) fn call_engine_method(
        &mut self,
        receiver: TermId,
        name: &str,
        calling: &Calling<'p>,
    ) -> TermId {
        if let Some(result) = self.ask_contact(receiver, name) {
            return result;
        }
        let object = self.object_behind(receiver);
        if self.is_setting_up() && !self.terms.facts(receiver).is_about_contact {
            self.call_listener_method(object, name, calling);
            if let Some(result) = self.call_physics_method(object, receiver, name, calling) {
                return result;
            }
        }
        if name.starts_with("init") {
            self.note_picture(receiver, &calling.arguments);
            return TermId::TRUE;
        }
        let unknown = self.unknown_call(calling);
        // In Lua, calls that change a node give it back, so that they can be chained.
        let asks = ["get", "is", "has", "clone", "convert"]
            .iter()
            .any(|verb| name.starts_with(verb));
        if self.is_lua() && !asks && self.terms.is_thing(receiver) {
            receiver
        } else {
            unknown
        }
    }

    fn call_physics_method(
        &mut self,
        object: ObjectId,
        receiver: TermId,
        name: &str,
        calling: &Calling<'p>,
    ) -> Option<TermId> {
        if let Some(field) = Field::mask_of_method(name, "get") {
            let shape = *self.shapes_meant_by(object).first()?;
            return Some(self.value_of_shape(shape, field));
        }
        match (name, &calling.arguments[..]) {
            ("getPhysicsBody", []) => return Some(self.body_of_node(receiver)),
            ("getComponent", &[name])
                if self.terms.as_text(name).as_deref() == Some("PhysicsBody") =>
            {
                return Some(self.body_of_node(receiver));
            }
            ("getFirstShape", []) | ("getShape", [_]) => {
                return self.one_shape(object, &calling.arguments);
            }
            ("getShapes", []) => {
                let list = self.new_object(Form::Made, None);
                for (place, shape) in self.shapes_of(object).into_iter().enumerate() {
                    let shape = self.term_of(shape);
                    self.put(
                        list,
                        &(place + usize::from(self.is_lua())).to_string().into(),
                        shape,
                    );
                }
                return Some(self.term_of(list));
            }
            ("getNode" | "getOwner", []) => {
                let (node, _) = self.pass.shapes.bodies.get(&object)?.node?;
                return Some(self.term_of(node));
            }
            ("addShape", &[shape, ..]) => {
                return Some(self.for_each_arm(shape, &mut |this, arm| {
                    let shape = this.object_behind(arm);
                    this.add_shape(object, shape);
                    if let Callee::Method(body, _) = &calling.call.callee {
                        this.note_anchor(receiver, this.program.code(body.span));
                    }
                    arm
                }));
            }
            ("setPhysicsBody" | "addComponent", &[body]) => self.attach(object, body, calling),
            ("addChild", &[child, _, mark]) => {
                let is_name = self.terms.as_text(mark).is_some();
                let field = if is_name {
                    Field::NodeName
                } else {
                    Field::NodeTag
                };
                self.for_each_arm(child, &mut |this, child| {
                    let child = this.object_behind(child);
                    this.set(child, field, calling);
                    TermId::NIL
                });
            }
            (_, [_]) => self.set(object, self.field_set_by(object, name)?, calling),
            _ => return None,
        }
        Some(receiver)
    }
}
