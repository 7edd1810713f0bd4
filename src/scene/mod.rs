//! The scene document and its edits.

mod body;
mod check;
mod differences;
mod disk;
mod document;
mod edit;
mod format;
mod handler;
mod identity;
mod joint;
pub mod limits;
mod mask_kinds;
mod matching;
pub mod merge;
mod node;
mod output;
mod path;
#[cfg(test)]
pub mod samples;
mod script;
mod setting;
mod widget;

pub use body::{Body, BodyType, Collider, ColliderShape};
pub use differences::{Difference, differences, matrix_differences};
pub use disk::{
    Decoded, merge_conflict, placed, read_bytes, read_code, read_text, write_all_or_none,
    write_atomically,
};
pub use document::{MaskKind, Origin, Prefab, Probe, Scene, Settings};
pub use edit::{Applied, Edit};
pub use format::{read, save, write};
pub use handler::{Conditions, Deed, Direction, Handler, Target, Trigger};
pub use identity::{
    Identity, NodeIdentity, fill_in_identities, replace_identities, set_identities, stable_hash,
};
pub use joint::{
    DistanceJoint, FixedJoint, HingeJoint, Joint, JointType, MouseJoint, RelativeJoint,
    SliderJoint, SpringJoint, WheelJoint,
};
pub use matching::{guessed_paths_in_new, identities_in_new, paths_in_new, sure_paths_in_new};
pub use node::{Component, Node, Placement};
pub use output::Output;
pub use path::{NodePath, file_name, file_stem, find, find_mut, sibling_labels, stem_of, walk};
pub use script::{Foreign, Properties, Script, Value};
pub use setting::{Address, Part, Property, Setting, SettingChange, setting_differences};
pub use widget::{AlignMode, Margin, UiTransform, Widget};
