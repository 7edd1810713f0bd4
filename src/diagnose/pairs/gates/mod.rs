//! Taking a pair through the engine's gates, one after another.
//!
//! Each gate is a function of the pair. It asks `rules`, `physics` or `frame` for the verdict, and
//! puts that into words. One that returns `None` does not apply to the pair, and is left out: most
//! need fixtures, which the builtin back end and a disabled collider don't have.

mod bodies;
mod filter;
mod listeners;
mod place;

use super::{Explanation, Subscribers, pair::Pair};
use crate::frame::{ComponentId, Frame};

/// `are_placed` is false if a side is not in the scene, as a prefab is not. Then nothing is said
/// about where the two are, or whether they sleep.
pub fn explain(
    frame: &Frame,
    colliders: [ComponentId; 2],
    are_placed: bool,
    code: &Subscribers,
) -> Explanation {
    let pair = Pair::of(frame, colliders);
    let (reception, handler_check) = listeners::handler(pair, code);

    let mut checks = vec![bodies::active(pair), bodies::body(pair)];
    checks.extend(bodies::types(pair));
    checks.extend(bodies::joint(pair));
    checks.extend(filter::groups_or_masks(pair));
    if are_placed {
        checks.extend(place::boxes(pair));
        checks.push(place::shapes(pair));
    }
    checks.extend(bodies::sensor(pair));
    if are_placed {
        checks.extend(place::sleep(pair));
    }
    checks.extend(listeners::listener(pair));
    checks.push(handler_check);

    Explanation {
        colliders,
        checks,
        meeting: pair.meeting(),
        reception,
        is_touching: pair.is_touching(),
        are_asleep: are_placed && place::are_asleep(pair),
        is_dormant: are_placed && place::is_dormant(pair),
    }
}
