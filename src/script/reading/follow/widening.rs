//! How values lose detail: where two paths meet, as time passes, or when they grow too large.
//!
//! ```ts
//! const group = isBoss ? 4 : 8;  // joined: PossibleNumbers([4, 8])
//! this.lives = 3;                // widened, as other code may change it: PossibleNumbers([3])
//! this.last = contact;           // after the run: Stale, as the engine reuses the contact
//! ```

use std::rc::Rc;

use super::{Closure, Value};
use crate::script::reading::{ColliderPick, NodeRef, ShapeFilter, SharedKind, Site};

const MOST_POSSIBLE_NUMBERS: usize = 32;
/// In values, counting one that is held twice as two.
const LARGEST_VALUE: usize = 2000;

impl Value {
    /// What is left to say of it, if other code may have assigned something else meanwhile. It is
    /// never a constant, so no branch is skipped on its account.
    pub fn widened(self) -> Self {
        match self {
            Self::Number(number) => Self::PossibleNumbers(vec![number]),
            Self::Null
            | Self::Bool(_)
            | Self::Text(_)
            | Self::OtherGroupIn(_)
            | Self::Direction
            | Self::BoxFromCentre(_) => Self::Unknown,
            Self::List(_) => Self::collection_of(self.item().widened()),
            _ => self,
        }
    }

    /// A vector in a field or a top-level `let` is mostly there to be filled in, whatever it starts as.
    pub fn as_scratch(&self) -> Self {
        match self {
            Self::Direction => Self::Unknown,
            _ => self.clone(),
        }
    }

    /// What can be said of a value that is one of the two.
    pub fn join(self, other: Self) -> Self {
        if self == other {
            return self;
        }
        match (self, other) {
            // Code only goes on to use the one that isn't null.
            (Self::Null, known) | (known, Self::Null) => known.widened(),
            // A list starts out empty, with nothing known of its items, and is then filled.
            (Self::Collection(item), filled @ Self::Collection(_)) if item.is_vague() => filled,
            (filled @ Self::Collection(_), Self::Collection(item)) if item.is_vague() => filled,
            (one, other) if one.is_list() && other.is_list() => {
                Self::collection_of(one.item().join(other.item()))
            }
            (Self::WorldPosition { .. }, Self::WorldPosition { .. }) => Self::WORLD_POSITION,
            (Self::Node(_), Self::Node(_)) => Self::Node(NodeRef::UNKNOWN),
            (Self::Body(_), Self::Body(_)) => Self::Body(NodeRef::UNKNOWN),
            (Self::Collider(node, _), Self::Collider(other_node, _)) if node == other_node => {
                Self::Collider(node, ColliderPick::Any(ShapeFilter::Any))
            }
            (Self::Collider(..), Self::Collider(..)) => Self::ANY_COLLIDER,
            (Self::Instance(class, _), Self::Instance(other_class, _)) if class == other_class => {
                Self::Instance(class, NodeRef::UNKNOWN)
            }
            (one, other) => join_numbers(one.numbers(), other.numbers()),
        }
    }

    /// What can be said of a value that is any of these. With none, it is unknown.
    pub fn join_all(values: impl IntoIterator<Item = Self>) -> Self {
        values.into_iter().reduce(Self::join).unwrap_or_default()
    }

    /// The same value as another run or component sees it: each node in it is renamed, and a
    /// closure is no longer fresh.
    pub fn seen_from_elsewhere(&self, rename: &impl Fn(&NodeRef) -> NodeRef) -> Self {
        match self {
            Self::Node(node) => Self::Node(rename(node)),
            Self::Body(node) => Self::Body(rename(node)),
            Self::OtherComponent(node) => Self::OtherComponent(rename(node)),
            Self::Collider(node, pick) => Self::Collider(rename(node), *pick),
            Self::Instance(class, node) => Self::Instance(*class, rename(node)),
            Self::Collection(item) => Self::collection_of(item.seen_from_elsewhere(rename)),
            Self::Function(closure) => {
                let this = closure.this.as_ref();
                Self::Function(Rc::new(Closure {
                    this: this.map(|this| this.seen_from_elsewhere(rename)),
                    is_fresh: false,
                    ..**closure
                }))
            }
            _ => self.clone(),
        }
    }

    /// What it is once the run is over, if the code at `kept_at` held on to it.
    pub fn after_run(&self, kept_at: Site) -> Self {
        match self {
            Self::Shared(kind) => Self::Stale {
                kind: *kind,
                kept_at,
            },
            Self::AreaResults { .. } => Self::Stale {
                kind: SharedKind::AreaResults,
                kept_at,
            },
            Self::Collection(item) => Self::collection_of(item.after_run(kept_at)),
            Self::RayHits(_) => Self::collection_of(Self::Unknown),
            Self::FirstHit(_) => Self::Unknown,
            _ => self.clone(),
        }
    }

    /// Gives up on a value that is too large. With `a = [a, a]`, one can double at each step.
    pub fn bounded(self) -> Self {
        let mut room = LARGEST_VALUE;
        if self.fits_in(&mut room) {
            self
        } else {
            Self::Unknown
        }
    }

    /// Takes one from `room` for each value in it, and stops as soon as none is left.
    fn fits_in(&self, room: &mut usize) -> bool {
        *room = room.saturating_sub(1);
        if *room == 0 {
            return false;
        }
        match self {
            Self::Object(fields) => fields.iter().all(|(_, field)| field.fits_in(room)),
            Self::List(items) => items.iter().all(|item| item.fits_in(room)),
            Self::Collection(item) => item.fits_in(room),
            Self::Function(closure) => closure.this.as_ref().is_none_or(|this| this.fits_in(room)),
            _ => true,
        }
    }
}

fn join_numbers(some: &[f64], others: &[f64]) -> Value {
    let mut numbers = [some, others].concat();
    if numbers.is_empty() {
        return Value::Unknown;
    }
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    numbers.truncate(MOST_POSSIBLE_NUMBERS);
    Value::PossibleNumbers(numbers)
}
