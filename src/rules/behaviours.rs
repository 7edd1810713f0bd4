//! The ways in which one engine behaves otherwise than another. A rule set picks one of each.

use glam::DVec2;

/// What moves the bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Solver {
    /// Nothing does. Overlaps are found, and that is all.
    None,
    /// It works in metres. Bodies sleep, and a sensor has no contact points.
    Box2d,
    /// It works in points. Nothing sleeps, and a sensor has contact points too.
    Chipmunk,
}

/// What a collider is made of. Each engine has its own default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub density: f64,
    pub friction: f64,
    pub restitution: f64,
}

impl Solver {
    pub(super) fn default_material(self) -> Material {
        match self {
            Self::None | Self::Box2d => Material {
                density: 1.0,
                friction: 0.2,
                restitution: 0.0,
            },
            Self::Chipmunk => Material {
                density: 0.1,
                friction: 0.5,
                restitution: 0.5,
            },
        }
    }

    pub(super) fn default_gravity(self) -> DVec2 {
        match self {
            Self::None | Self::Box2d => DVec2::new(0.0, -320.0),
            Self::Chipmunk => DVec2::new(0.0, -98.0),
        }
    }
}

/// How a frame's time is turned into steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stepping {
    /// Steps have one length, and time that is left over is carried to the next frame.
    FixedSteps,
    /// The frame's own length is divided by the number of sub-steps.
    DividedFrame,
}

/// What becomes of a change to the world that a contact callback asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Locking {
    /// Switching a body on or off is refused. Other work is done just after the step.
    RefusesBodyChanges,
    /// All of it is done before the next frame's step.
    DefersToNextFrame,
}

/// What decides whether two colliders meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Filtering {
    /// Each is in a group, and a matrix says which groups meet.
    GroupMatrix,
    /// Each has a category, a collision mask and a contactTest mask.
    Masks,
}

/// How game code gets at a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ContactApi {
    /// Callbacks get null for a contact, and everyone is told.
    None,
    /// Bodies ask to be told with a flag, and callbacks set `disabled` or `disabledOnce`.
    Flags,
    /// Listeners return false, or call `ignore()`.
    Answers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RayRules {
    /// If not, every ray returns nothing.
    pub exist: bool,
    /// If not, a ray reports all that it meets until its callback stops it.
    pub have_modes_and_masks: bool,
    /// A shape that holds the ray's start is hit, at fraction 0.
    pub hit_shape_round_start: bool,
    /// Such a hit has the ray's end for its point.
    pub start_inside_reports_end: bool,
    /// A collider that holds the start is left out with all its pieces, not only that one.
    pub skip_collider_round_start: bool,
    /// Closest takes its point and normal from a nearer shape that its mask left out.
    pub closest_keeps_masked_point: bool,
    /// AllClosest ends the ray at each hit, and so loses colliders behind it.
    pub all_closest_shortens_ray: bool,
}

/// What a box has to overlap for a collider to be returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BoxQuery {
    /// Its box in the tree, which has a margin.
    FatBoxes,
    TightBoxes,
    Shapes,
}
