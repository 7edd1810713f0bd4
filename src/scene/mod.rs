//! The scene document and its edits.

mod body;
mod document;
mod handler;
mod joint;
mod node;
mod path;
mod script;
mod widget;

pub use body::{Body, BodyType, Collider, ColliderShape};
pub use document::{Kind, Origin, Prefab, Probe, Scene, Settings};
pub use handler::{Conditions, Deed, Direction, Handler, Target, Trigger};
pub use joint::{
    DistanceJoint, FixedJoint, HingeJoint, Joint, JointType, MouseJoint, RelativeJoint, SliderJoint, SpringJoint,
    WheelJoint,
};
pub use node::{Component, Node};
pub use path::{NodePath, sibling_labels, walk};
pub use script::{Foreign, Properties, Script, Value};
pub use widget::{Margin, UiTransform, Widget};
