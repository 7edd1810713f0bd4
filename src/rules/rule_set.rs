//! The engines, and the tutorials about them, whose rules we can follow.
//!
//! A [`RuleSet`] is a list of behaviours, and [`RuleSet::of`] chooses them by engine, version and
//! back end. Code elsewhere asks for the behaviour that it needs, never for an engine's name.

use std::{fmt, str::FromStr};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{
    behaviours::{BoxQuery, ContactApi, Filtering, Locking, Material, RayRules, Solver, Stepping},
    versions::{CreatorVersion, Release, is_before_3},
};
use crate::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Creator(BackEnd),
    /// With its major and minor version.
    Cocos2dx(u32, u32),
}

/// The physics module that a Creator project is built with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackEnd {
    Box2d,
    Builtin,
}

/// What files and `--rules` call a rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Creator,
    CreatorBuiltin,
    CreatorDocumented,
    Cocos2dx,
    Cocos2dx34,
    Cocos2dxDocumented,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub struct RuleSet {
    name: Name,
    /// These are the rules as a tutorial teaches them. No engine follows them.
    pub is_tutorial: bool,

    pub solver: Solver,
    pub stepping: Stepping,
    pub locking: Locking,
    /// If not, only dynamic bodies move.
    pub has_kinematic_bodies: bool,
    pub has_sensors: bool,

    pub filtering: Filtering,
    /// A collider in the DEFAULT group takes its body's group.
    pub colliders_inherit_group: bool,
    /// Two shapes are paired, and so can notify, although neither is dynamic.
    pub pairs_without_dynamic: bool,
    /// Each side's collision mask decides for that side alone. Otherwise both must agree.
    pub pushes_one_way: bool,
    /// One side's contactTest is enough, but only for a pair that pushes.
    pub notifying_needs_push: bool,

    pub contact_api: ContactApi,
    /// The physics system's listeners are told before the colliders'.
    pub tells_system_first: bool,
    /// Friction, restitution and `disabledOnce` can be set in PRE_SOLVE only.
    pub sets_material_in_pre_solve_only: bool,
    /// `ignore()` counts only if the listener also returns false.
    pub ignore_needs_false: bool,
    /// The last callback is spelled `onContactSeperate`.
    pub misspells_separate: bool,

    pub rays: RayRules,
    pub box_query: BoxQuery,
    /// A query returns each shape that it meets, and leaves out a point on a shape's boundary.
    /// Otherwise it returns each collider once.
    pub queries_report_shapes: bool,
    /// A query raises an exception while the world has no fixtures.
    pub empty_world_throws: bool,

    /// The name says nothing of this. See [`Self::in_version`].
    pub release: Release,
}

const CREATOR: RuleSet = RuleSet {
    name: Name::Creator,
    is_tutorial: false,
    solver: Solver::Box2d,
    stepping: Stepping::FixedSteps,
    locking: Locking::RefusesBodyChanges,
    has_kinematic_bodies: true,
    has_sensors: true,
    filtering: Filtering::GroupMatrix,
    colliders_inherit_group: true,
    pairs_without_dynamic: false,
    pushes_one_way: false,
    notifying_needs_push: false,
    contact_api: ContactApi::Flags,
    tells_system_first: false,
    sets_material_in_pre_solve_only: false,
    ignore_needs_false: false,
    misspells_separate: false,
    rays: RayRules {
        exist: true,
        have_modes_and_masks: true,
        hit_shape_round_start: false,
        start_inside_reports_end: false,
        skip_collider_round_start: false,
        closest_keeps_masked_point: true,
        all_closest_shortens_ray: true,
    },
    box_query: BoxQuery::FatBoxes,
    queries_report_shapes: false,
    empty_world_throws: true,
    release: Release::TRACED,
};

/// Only a running game can be of 2.4, so it has no name of its own.
const CREATOR_2: RuleSet = RuleSet {
    locking: Locking::DefersToNextFrame,
    rays: RayRules {
        closest_keeps_masked_point: false,
        all_closest_shortens_ray: false,
        ..CREATOR.rays
    },
    empty_world_throws: false,
    ..CREATOR
};

const CREATOR_BUILTIN: RuleSet = RuleSet {
    name: Name::CreatorBuiltin,
    solver: Solver::None,
    colliders_inherit_group: false,
    contact_api: ContactApi::None,
    tells_system_first: true,
    rays: RayRules {
        exist: false,
        closest_keeps_masked_point: false,
        ..CREATOR.rays
    },
    box_query: BoxQuery::Shapes,
    empty_world_throws: false,
    ..CREATOR
};

const CREATOR_DOCUMENTED: RuleSet = RuleSet {
    name: Name::CreatorDocumented,
    is_tutorial: true,
    sets_material_in_pre_solve_only: true,
    rays: RayRules {
        skip_collider_round_start: true,
        closest_keeps_masked_point: false,
        all_closest_shortens_ray: false,
        ..CREATOR.rays
    },
    box_query: BoxQuery::Shapes,
    ..CREATOR
};

const COCOS2DX: RuleSet = RuleSet {
    name: Name::Cocos2dx,
    is_tutorial: false,
    solver: Solver::Chipmunk,
    stepping: Stepping::DividedFrame,
    locking: Locking::DefersToNextFrame,
    has_kinematic_bodies: true,
    has_sensors: true,
    filtering: Filtering::Masks,
    colliders_inherit_group: true,
    pairs_without_dynamic: true,
    pushes_one_way: false,
    notifying_needs_push: false,
    contact_api: ContactApi::Answers,
    tells_system_first: false,
    sets_material_in_pre_solve_only: true,
    ignore_needs_false: false,
    misspells_separate: false,
    rays: RayRules {
        exist: true,
        have_modes_and_masks: false,
        hit_shape_round_start: true,
        start_inside_reports_end: true,
        skip_collider_round_start: false,
        closest_keeps_masked_point: false,
        all_closest_shortens_ray: false,
    },
    box_query: BoxQuery::TightBoxes,
    queries_report_shapes: true,
    empty_world_throws: false,
    release: Release::TRACED,
};

const COCOS2DX_3_4: RuleSet = RuleSet {
    name: Name::Cocos2dx34,
    has_kinematic_bodies: false,
    has_sensors: false,
    pairs_without_dynamic: false,
    ignore_needs_false: true,
    misspells_separate: true,
    rays: RayRules {
        start_inside_reports_end: false,
        ..COCOS2DX.rays
    },
    ..COCOS2DX
};

const COCOS2DX_DOCUMENTED: RuleSet = RuleSet {
    name: Name::Cocos2dxDocumented,
    is_tutorial: true,
    pushes_one_way: true,
    notifying_needs_push: true,
    ..COCOS2DX_3_4
};

/// These have the filters, callbacks and defaults of 3.17.
const ALIASES_OF_COCOS2DX: [&str; 4] = ["cocos2d-x-4.0", "axmol", "axmol-1", "axmol-2"];

impl Engine {
    /// The newest cocos2d-x whose behaviour was measured.
    pub const LATEST_COCOS2DX: Self = Self::Cocos2dx(3, 17);
}

/// Only tests may name a rule set.
#[cfg(test)]
impl RuleSet {
    pub const CREATOR: Self = CREATOR;
    pub const CREATOR_BUILTIN: Self = CREATOR_BUILTIN;
    pub const CREATOR_DOCUMENTED: Self = CREATOR_DOCUMENTED;
    pub const COCOS2DX: Self = COCOS2DX;
    pub const COCOS2DX_3_4: Self = COCOS2DX_3_4;
    pub const COCOS2DX_DOCUMENTED: Self = COCOS2DX_DOCUMENTED;
}

impl RuleSet {
    pub const ALL: [Self; 6] = [
        CREATOR,
        CREATOR_BUILTIN,
        CREATOR_DOCUMENTED,
        COCOS2DX,
        COCOS2DX_3_4,
        COCOS2DX_DOCUMENTED,
    ];

    pub fn of(engine: Engine) -> Self {
        match engine {
            Engine::Creator(BackEnd::Box2d) => CREATOR,
            Engine::Creator(BackEnd::Builtin) => CREATOR_BUILTIN,
            // Chipmunk 7 came with 3.11. Versions 3.4 and 3.17 are the ones that were measured.
            Engine::Cocos2dx(major, minor) if (major, minor) < (3, 11) => COCOS2DX_3_4,
            Engine::Cocos2dx(..) => COCOS2DX,
        }
    }

    /// As a release of Creator has them. Only the rules of its Box2D back end depend on that.
    pub fn in_version(self, version: Option<CreatorVersion>) -> Self {
        match version {
            Some(version) if self.name == Name::Creator && is_before_3(version) => Self {
                release: Release::of(version),
                ..CREATOR_2
            },
            Some(version) if self.name == Name::Creator => Self {
                release: Release::of(version),
                ..self
            },
            _ => self,
        }
    }

    /// As its name alone stands for it. A scene keeps the release apart, in its settings.
    pub fn without_version(self) -> Self {
        let named = Self::ALL.into_iter().find(|rules| rules.name == self.name);
        named.unwrap_or(self)
    }

    /// The name in files and after `--rules`.
    pub fn name(self) -> &'static str {
        match self.name {
            Name::Creator => "creator",
            Name::CreatorBuiltin => "creator-builtin",
            Name::CreatorDocumented => "creator-documented",
            Name::Cocos2dx => "cocos2d-x",
            Name::Cocos2dx34 => "cocos2d-x-3.4",
            Name::Cocos2dxDocumented => "cocos2d-x-documented",
        }
    }

    pub fn title(self) -> Message {
        match self.name {
            Name::Creator => msg!("rules-creator"),
            Name::CreatorBuiltin => msg!("rules-creator-builtin"),
            Name::CreatorDocumented => msg!("rules-creator-documented"),
            Name::Cocos2dx => msg!("rules-cocos2dx"),
            Name::Cocos2dx34 => msg!("rules-cocos2dx-34"),
            Name::Cocos2dxDocumented => msg!("rules-cocos2dx-documented"),
        }
    }

    /// A few sentences on how it behaves.
    pub fn summary(self) -> Message {
        match self.name {
            Name::Creator => msg!("account-creator"),
            Name::CreatorBuiltin => msg!("account-creator-builtin"),
            Name::CreatorDocumented => msg!("account-creator-documented"),
            Name::Cocos2dx => msg!("account-cocos2dx"),
            Name::Cocos2dx34 => msg!("account-cocos2dx-34"),
            Name::Cocos2dxDocumented => msg!("account-cocos2dx-documented"),
        }
    }

    /// The tutorial's version of an engine, or the engine that a tutorial describes.
    pub fn counterpart(self) -> Option<Self> {
        match self.name {
            Name::Creator => Some(CREATOR_DOCUMENTED),
            Name::CreatorDocumented => Some(CREATOR),
            Name::CreatorBuiltin => None,
            Name::Cocos2dx | Name::Cocos2dx34 => Some(COCOS2DX_DOCUMENTED),
            Name::Cocos2dxDocumented => Some(COCOS2DX_3_4),
        }
    }

    #[inline]
    pub fn filters_by_masks(self) -> bool {
        self.filtering == Filtering::Masks
    }

    /// Without one there are no bodies, fixtures or contact objects, only overlaps.
    #[inline]
    pub fn has_solver(self) -> bool {
        self.solver != Solver::None
    }

    /// Whether a body must have `enabledContactListener` on for anyone to be told of its contacts.
    #[inline]
    pub fn needs_listener_flag(self) -> bool {
        self.contact_api == ContactApi::Flags
    }

    /// Whether listeners steer a contact by what they return.
    #[inline]
    pub fn listeners_answer(self) -> bool {
        self.contact_api == ContactApi::Answers
    }

    pub fn default_material(self) -> Material {
        self.solver.default_material()
    }

    /// In pixels a second squared, y up.
    pub fn default_gravity(self) -> DVec2 {
        self.solver.default_gravity()
    }
}

impl Default for RuleSet {
    fn default() -> Self {
        CREATOR
    }
}

impl fmt::Debug for RuleSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(formatter)
    }
}

impl From<RuleSet> for &'static str {
    fn from(rules: RuleSet) -> Self {
        rules.name()
    }
}

impl FromStr for RuleSet {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if ALIASES_OF_COCOS2DX.contains(&name) {
            return Ok(COCOS2DX);
        }
        if name == "axmol-3" {
            return Err(
                "axmol 3 is on Box2D 3 and has other rules, which are not known here; \
                for axmol 1 and 2 use axmol"
                    .to_owned(),
            );
        }
        let found = Self::ALL.into_iter().find(|rules| rules.name() == name);
        found.ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            format!("there is no rule set {name:?}; use one of {names}")
        })
    }
}

impl TryFrom<String> for RuleSet {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
