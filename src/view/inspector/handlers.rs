//! Handlers without code, as sentences to fill in: in this callback, if this holds, do that.

use std::mem::discriminant;

use super::fields::{Field, Input, amount, number, vector};
use crate::{
    frame::Frame,
    geometry::Vec2,
    rules::{Callback, Group, MaskChange, RuleSet},
    scene::{Conditions, Deed, Direction, Handler, Target, Trigger},
};

/// Where a handler that runs at a frame begins: one second in.
const USUAL_FRAME: u32 = 60;

/// The choices for when a handler runs, with their names. `current` is among them.
pub fn triggers(current: Trigger, rules: RuleSet) -> Vec<(Trigger, String)> {
    let mut choices = Vec::new();
    for callback in Callback::ALL {
        choices.push((callback.into(), callback.name_under(rules).to_owned()));
    }
    let at_frame = match current {
        Trigger::Frame(_) => current,
        _ => Trigger::Frame(USUAL_FRAME),
    };
    choices.push((at_frame, tr!("handler-at-frame")));
    choices
}

/// Where listeners answer, it matters which handlers make up one, and which is asked first.
pub fn has_listener_number(handler: &Handler, rules: RuleSet) -> bool {
    rules.listeners_answer() && !matches!(handler.on, Trigger::Frame(_))
}

/// One of the fields of [`Conditions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    OtherGroup,
    OtherTag,
    Normal,
    ImpulseAbove,
    First,
}

impl Condition {
    pub const ALL: [Self; 5] = [
        Self::OtherGroup,
        Self::OtherTag,
        Self::Normal,
        Self::ImpulseAbove,
        Self::First,
    ];

    pub fn title(self) -> String {
        match self {
            Self::OtherGroup => tr!("handler-other-group"),
            Self::OtherTag => tr!("handler-other-tag"),
            Self::Normal => tr!("handler-normal"),
            Self::ImpulseAbove => tr!("handler-impulse"),
            Self::First => tr!("handler-first"),
        }
    }

    /// None unless the condition is set.
    pub fn input(self, when: &mut Conditions, rules: RuleSet) -> Option<Input<'_>> {
        Some(match self {
            Self::OtherGroup if rules.filters_by_masks() => {
                Input::CategoryBits(when.other_group.as_mut()?)
            }
            Self::OtherGroup => Input::Group(when.other_group.as_mut()?),
            Self::OtherTag => number(when.other_tag.as_mut()?, 1.0),
            Self::Normal => Input::Direction(when.normal.as_mut()?),
            Self::ImpulseAbove => amount(when.impulse_above.as_mut()?, 1.0),
            Self::First => Input::Count(when.first.as_mut()?),
        })
    }

    /// With a usual value.
    pub fn add_to(self, when: &mut Conditions) {
        match self {
            Self::OtherGroup => when.other_group = Some(Group::DEFAULT),
            Self::OtherTag => when.other_tag = Some(0.0),
            Self::Normal => when.normal = Some(Direction::Up),
            Self::ImpulseAbove => when.impulse_above = Some(100.0),
            Self::First => when.first = Some(1),
        }
    }

    pub fn remove_from(self, when: &mut Conditions) {
        match self {
            Self::OtherGroup => when.other_group = None,
            Self::OtherTag => when.other_tag = None,
            Self::Normal => when.normal = None,
            Self::ImpulseAbove => when.impulse_above = None,
            Self::First => when.first = None,
        }
    }
}

pub fn directions() -> [(Direction, String); 6] {
    [
        (Direction::Up, tr!("handler-up")),
        (Direction::Down, tr!("handler-down")),
        (Direction::Left, tr!("handler-left")),
        (Direction::Right, tr!("handler-right")),
        (Direction::NotUp, tr!("handler-not-up")),
        (Direction::NotDown, tr!("handler-not-down")),
    ]
}

/// One of each that means something under the rules, with usual values.
pub fn addable_deeds(rules: RuleSet) -> Vec<Deed> {
    let mut deeds = vec![
        Deed::SetFriction(0.0),
        Deed::SetRestitution(1.0),
        Deed::SetTangentSpeed(3.0),
    ];
    if rules.listeners_answer() {
        deeds.extend([Deed::ReturnFalse, Deed::Ignore]);
    } else {
        deeds.extend([Deed::Disable, Deed::DisableOnce]);
    }
    deeds.extend([
        Deed::ReadImpulse("damage".to_owned()),
        Deed::Count("count".to_owned(), 1.0),
        Deed::SetFlag("flag".to_owned(), true),
        Deed::Destroy(Target::Own),
        Deed::Deactivate(Target::Own),
        Deed::Move(Target::Own, Vec2::ZERO),
    ]);
    if rules.filters_by_masks() {
        deeds.push(Deed::SetMask(Target::Own, MaskChange::Collision(0)));
    } else {
        deeds.push(Deed::SetGroup(Target::Own, Group::DEFAULT));
    }
    deeds
}

/// It is named as code has it, where code has a name for it. It has no tooltip.
pub fn deed_field(deed: &mut Deed) -> Field<'_> {
    use Input::{CounterName, Flag, Target};

    let field = |name: &str, inputs| Field::with_inputs(name, "", inputs);
    match deed {
        Deed::SetFriction(value) => field("setFriction", vec![amount(value, 0.01)]),
        Deed::SetRestitution(value) => field("setRestitution", vec![amount(value, 0.01)]),
        Deed::SetTangentSpeed(value) => field("setTangentSpeed", vec![number(value, 0.1)]),
        Deed::Disable => field("disabled = true", vec![]),
        Deed::DisableOnce => field("disabledOnce = true", vec![]),
        Deed::ReturnFalse => field("return false", vec![]),
        Deed::Ignore => field("ignore()", vec![]),
        Deed::ReadImpulse(name) => field(&tr!("deed-read-impulse"), vec![CounterName(name)]),
        Deed::Count(name, step) => field(
            &tr!("deed-count"),
            vec![CounterName(name), number(step, 0.1)],
        ),
        Deed::SetFlag(name, is_set) => {
            field(&tr!("deed-flag"), vec![CounterName(name), Flag(is_set)])
        }
        Deed::Destroy(target) => field(&tr!("deed-destroy"), vec![Target(target)]),
        Deed::Deactivate(target) => field(&tr!("deed-deactivate"), vec![Target(target)]),
        Deed::Move(target, to) => field(&tr!("deed-move"), vec![Target(target), vector(to, 1.0)]),
        Deed::SetGroup(target, group) => field(
            &tr!("deed-group"),
            vec![Target(target), Input::Group(group)],
        ),
        Deed::SetMask(target, change) => field(
            &tr!("deed-mask"),
            vec![Target(target), Input::MaskChange(change)],
        ),
    }
}

/// The choices for what a deed acts on. A node that is newly chosen begins as the scene's first.
pub fn targets(current: &Target, frame: &Frame) -> Vec<(Target, String)> {
    let mut choices = vec![
        (Target::Own, tr!("deed-own")),
        (Target::Other, tr!("deed-other")),
    ];
    if let Target::Node(_) = current {
        choices.push((current.clone(), tr!("deed-node")));
    } else if let Some(first) = frame.nodes().next() {
        let path = frame.node(first).path.to_string();
        choices.push((Target::Node(path), tr!("deed-node")));
    }
    choices
}

/// The choices for which of a body's numbers a deed sets. `current` is among them.
pub fn mask_setters(current: MaskChange) -> [(MaskChange, String); 4] {
    let choice = |setter: MaskChange, name: &str| {
        let is_current = discriminant(&setter) == discriminant(&current);
        (if is_current { current } else { setter }, name.to_owned())
    };
    [
        choice(MaskChange::Group(0), "group"),
        choice(MaskChange::Category(0), "category"),
        choice(MaskChange::ContactTest(0), "contactTest"),
        choice(MaskChange::Collision(0), "collision"),
    ]
}
