//! Adding components, and what the window draws of them.

use std::{collections::BTreeMap, sync::Arc};

use rquickjs::Result;

use super::classes::new_component;
use crate::{
    frame::{Action, ComponentId, NodeId},
    scene::{Component, Foreign, Properties, Script, Value},
    script::running::bridge::Bridge,
};

/// No image is this large. Such a number in a rectangle, or one that is not finite, counts as 0.
const LARGEST_IMAGE_PIXELS: f64 = 1e6;

impl Bridge<'_, '_> {
    pub(super) fn checked_component(&self, id: u32) -> Result<ComponentId> {
        if id >= self.frame().next_component().0 {
            return self.throw("there is no such component");
        }
        Ok(ComponentId(id))
    }

    /// A script is given by its file, and any other component by its class.
    pub(super) fn add_component(
        &self,
        node: u32,
        class: String,
        file: Option<String>,
    ) -> Result<()> {
        let data = match file {
            Some(file) => Component::Script(Script {
                file,
                ..Script::default()
            }),
            None => new_component(class),
        };
        // The action starts the life cycle, so the `cc` module must know the id before it.
        let id = self.frame().next_component();
        self.call_engine::<()>("componentAdded", (node, id.0))?;
        self.act(Action::AddComponent(NodeId(node), Arc::new(data)))
    }

    pub(super) fn is_enabled(&self, id: u32) -> Result<bool> {
        let id = self.checked_component(id)?;
        Ok(self.frame().component(id).data.is_enabled())
    }

    /// Puts a Label's text or a Sprite's frame where a file has it, and the window looks for it.
    pub(super) fn show(
        &self,
        id: ComponentId,
        is_text: bool,
        content: String,
        rectangle: &[f64],
    ) -> Result<()> {
        let Some(mut renderer) = self.copy_of_foreign(id) else {
            return Ok(());
        };
        let (property, value) = if is_text {
            ("_string", Value::Text(content))
        } else {
            ("_spriteFrame", sprite_frame(content, rectangle))
        };
        renderer.properties.insert(property.to_owned(), value);
        self.act(Action::Replace(id, Arc::new(Component::Foreign(renderer))))
    }

    /// It goes beside the saved `_orthoHeight`, which a Canvas overrules and this does not.
    pub(super) fn set_ortho_height(&self, id: ComponentId, height: f64) -> Result<()> {
        if !(0.0..LARGEST_IMAGE_PIXELS).contains(&height) {
            return Ok(());
        }
        self.set_drawn(id, vec![("orthoHeight".to_owned(), Value::Number(height))])
    }

    pub(super) fn show_numbers(
        &self,
        id: ComponentId,
        numbers: BTreeMap<String, f64>,
    ) -> Result<()> {
        let finite = numbers.into_iter().filter(|(_, number)| number.is_finite());
        let values = finite.map(|(name, number)| (name, Value::Number(number)));
        self.set_drawn(id, values.collect())
    }

    /// `view/sprites` reads these.
    pub(super) fn set_drawn(
        &self,
        id: ComponentId,
        properties: Vec<(String, Value)>,
    ) -> Result<()> {
        let Some(mut component) = self.copy_of_foreign(id) else {
            return Ok(());
        };
        let is_held =
            |(name, value): &(String, Value)| component.properties.get(name) == Some(value);
        if properties.iter().all(is_held) {
            return Ok(());
        }
        component.properties.extend(properties);
        self.act(Action::Replace(id, Arc::new(Component::Foreign(component))))
    }

    fn copy_of_foreign(&self, id: ComponentId) -> Option<Foreign> {
        match &*self.frame().find_component(id)?.data {
            Component::Foreign(foreign) => Some(foreign.clone()),
            _ => None,
        }
    }
}

/// `source` is empty for no frame, a frame's uuid, or the image file that `rectangle` is a part of.
fn sprite_frame(source: String, rectangle: &[f64]) -> Value {
    if source.is_empty() {
        return Value::Null;
    }
    if rectangle.is_empty() {
        return Value::Asset(source);
    }
    let mut fields = Properties::new();
    for (name, &pixels) in ["x", "y", "width", "height"].into_iter().zip(rectangle) {
        let is_sane = pixels.abs() < LARGEST_IMAGE_PIXELS;
        let pixels = if is_sane { pixels } else { 0.0 };
        fields.insert(name.to_owned(), Value::Number(pixels));
    }
    fields.insert("image".to_owned(), Value::Text(source));
    Value::Object("cc.SpriteFrame".to_owned(), fields)
}
