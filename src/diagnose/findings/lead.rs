//! What a run has seen, but can't judge alone.
//!
//! A run knows that a ray's first hit was not its nearest. Only the code shows whether that hit was
//! taken for the nearest. So the watcher gives its finding a lead, and `confirming` follows it up.

use std::sync::Arc;

use super::traits::Traits;
use crate::script::reading::Place;

/// The files of the scene that a run began with, and of the one that it has come to.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenesOfRun {
    pub first: Arc<str>,
    pub running: Arc<str>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Lead {
    /// A script threw. None in a scene that is of no project.
    Threw(Option<ScenesOfRun>),
    /// A node's size is unlike its box's now. Only its file shows whether they were alike before.
    Resized,
    /// A collider was changed by a line that the run can't name. Reading may have found it.
    ChangedInPlace,

    // These are at the line of a ray.
    FirstHitIsFarther,
    PointOverwritten,
    /// It gave every hit, and the caster's own collider was among them.
    OwnHitAmongAll,
    /// Its mask is the number of the row of a group that it left out.
    MaskIsRowNumber,

    // These are at a line inside a handler.
    NullImpulse,
    /// The manifold of a contact with this collider was read, and one of the two is a sensor.
    EmptyManifold(Traits),

    // These are at the line that declares a handler.
    /// It heard END of the one, while the other still touched.
    StillTouching {
        left: Traits,
        staying: Traits,
        /// Handlers are given a contact.
        has_contacts: bool,
    },
    /// It left a disabled contact alone, which so stayed disabled.
    StillDisabled,
    /// A handler of the system got a BEGIN with these two, in this order.
    ToldToSystem([Traits; 2]),

    /// The two overlapped, and nobody was told.
    Unheard {
        sides: [Traits; 2],
        /// Whether each body's listener is on.
        listening: [bool; 2],
        /// Whether there is something else for each to meet, which moves by itself.
        expects_others: [bool; 2],
    },
    /// The BEGIN handler that is declared at each of these lines heard of that collider again.
    BegunAgain(Vec<(Place, Traits)>),
}

impl Lead {
    /// Leads with the same key come to the same. Names are left out, since they can be endless.
    pub fn key(&self) -> String {
        let kind =
            |traits: &Traits| format!("{}{:?}{:?}", traits.tag, traits.groups, traits.scripts);
        match self {
            // Those of different nodes are kept apart, by their messages.
            Self::ChangedInPlace => String::new(),
            Self::Threw(scenes) => format!("{:?}", scenes.as_ref().map(|scenes| &scenes.first)),
            Self::EmptyManifold(other) => kind(other),
            Self::BegunAgain(heard) => heard.iter().map(|(_, other)| kind(other)).collect(),
            Self::StillTouching { left, .. } => kind(left),
            // A handler may well go by names, so here they count, less the numbers of copies.
            Self::ToldToSystem(pair) => {
                let name = |side: &Traits| side.name.replace(char::is_numeric, "");
                pair.iter().map(|side| name(side) + &kind(side)).collect()
            }
            Self::Unheard { sides, .. } => sides.iter().map(kind).collect(),
            _ => format!("{self:?}"),
        }
    }
}
