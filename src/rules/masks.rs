//! The four numbers by which cocos2d-x filters a shape.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Masks {
    pub group: i32,
    pub category: u32,
    pub contact_test: u32,
    pub collision: u32,
}

impl Default for Masks {
    /// Everything collides, silently.
    fn default() -> Self {
        Self {
            group: 0,
            category: u32::MAX,
            contact_test: 0,
            collision: u32::MAX,
        }
    }
}

/// One of the setters of a cocos2d-x body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MaskChange {
    Group(i32),
    Category(u32),
    ContactTest(u32),
    Collision(u32),
}

impl Masks {
    pub fn with(self, change: MaskChange) -> Self {
        match change {
            MaskChange::Group(group) => Self { group, ..self },
            MaskChange::Category(category) => Self { category, ..self },
            MaskChange::ContactTest(contact_test) => Self {
                contact_test,
                ..self
            },
            MaskChange::Collision(collision) => Self { collision, ..self },
        }
    }
}
