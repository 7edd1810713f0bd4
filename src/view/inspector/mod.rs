//! What the Inspector shows, as plain data: facts to read, and fields to edit.

mod components;
mod facts;
mod fields;
mod handlers;
mod joints;
#[cfg(test)]
mod tests;

pub use components::{
    ComponentForm, addable_components, component_order, component_title, is_physics,
};
pub use facts::{Inspected, KindNote, NodeFacts, SceneFacts, kinds_of_prefab};
pub use fields::{Field, FieldSwitch, Input, placement_fields, scene_fields};
pub use handlers::{
    Condition, addable_deeds, deed_field, directions, has_listener_number, mask_setters, targets,
    triggers,
};
