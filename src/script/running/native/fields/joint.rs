//! The properties of `Joint2D` and its subclasses.
//!
//! The settings that only some types have are reached by name through a [`JointType`]'s JSON, which
//! saves listing each setting of each type here.

use serde_json::{Value as Json, json};

use super::Numbers;
use crate::{
    frame::{ComponentId, Frame, JointChange, NodeId},
    scene::{Joint, JointType},
};

pub fn field(frame: &Frame, id: ComponentId, joint: &Joint, name: &str) -> Vec<f64> {
    match name {
        "connectedBody" => match connected_body(frame, id) {
            Some(body) => vec![body.0.into()],
            None => Vec::new(),
        },
        "anchor" => joint.anchor.to_array().into(),
        "connectedAnchor" => joint.connected_anchor.to_array().into(),
        "collideConnected" => vec![joint.collide_connected.into()],
        _ => read_setting(frame.joint_settings(id, joint), name).unwrap_or_default(),
    }
}

pub fn change(frame: &Frame, joint: &Joint, name: &str, to: &Numbers) -> Option<JointChange> {
    Some(match name {
        "connectedBody" => JointChange::Connect(node_of_body(frame, to)),
        "anchor" => JointChange::Anchors {
            own: to.point(0),
            connected: joint.connected_anchor,
        },
        "connectedAnchor" => JointChange::Anchors {
            own: joint.anchor,
            connected: to.point(0),
        },
        "collideConnected" => JointChange::CollideConnected(to.flag(0)),
        _ => JointChange::Settings(with_setting(joint.kind, name, to)?),
    })
}

/// Scripts connect a joint to a body, and the simulation to that body's node.
fn connected_body(frame: &Frame, joint: ComponentId) -> Option<ComponentId> {
    frame.body_of(frame.component(joint).link?)
}

/// `body` holds its id, or nothing for null.
fn node_of_body(frame: &Frame, body: &Numbers) -> Option<NodeId> {
    let id = ComponentId(*body.all().first()? as u32);
    Some(frame.find_component(id)?.node)
}

fn read_setting(kind: JointType, name: &str) -> Option<Vec<f64>> {
    let mut kind = json!(kind);
    Some(match find_setting(&mut kind, name)? {
        Json::Bool(flag) => vec![f64::from(*flag)],
        Json::Array(parts) => parts.iter().filter_map(Json::as_f64).collect(),
        number => vec![number.as_f64()?],
    })
}

fn with_setting(kind: JointType, name: &str, to: &Numbers) -> Option<JointType> {
    let mut kind = json!(kind);
    let setting = find_setting(&mut kind, name)?;
    *setting = match setting {
        Json::Bool(_) => json!(to.flag(0)),
        Json::Array(_) => json!(to.point(0)),
        _ => json!(to.at(0)),
    };
    serde_json::from_value(kind).ok()
}

/// In a joint's type as JSON, which is an object of one entry: `{ "Spring": { "frequency": 5 } }`.
fn find_setting<'a>(kind: &'a mut Json, name: &str) -> Option<&'a mut Json> {
    let settings = kind.as_object_mut()?.values_mut().next()?;
    settings.get_mut(our_name_for(name))
}

fn our_name_for(setting: &str) -> String {
    if setting.starts_with("autoCalc") {
        return "auto".to_owned();
    }
    match setting {
        "enableMotor" => "motor".to_owned(),
        "enableLimit" => "limited".to_owned(),
        _ => snake_case(setting),
    }
}

fn snake_case(camel_case: &str) -> String {
    let mut name = String::new();
    for letter in camel_case.chars() {
        if letter.is_ascii_uppercase() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}
