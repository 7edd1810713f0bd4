//! The last two gates: whether callbacks are sent, and whether any code hears them.

use crate::{
    diagnose::pairs::{
        Author, Check, ContactHandler, Gate, Reception, Stops, Subscribers, masks::telling_reason,
        pair::Pair,
    },
    message::Message,
    rules::Silence,
};

/// Has anyone asked for their callbacks, by a listener flag or by contactTest masks?
pub fn listener(pair: Pair) -> Option<Check> {
    if pair.frame.rules().filters_by_masks() {
        contact_test_masks(pair)
    } else {
        listener_flags(pair)
    }
}

fn listener_flags(pair: Pair) -> Option<Check> {
    let [a, b] = pair.names();
    let gate = Gate::Listener;
    Some(match pair.audience()? {
        Ok([true, true]) => gate.passes(msg!("gate-listener-both")),
        Ok([true, false]) => gate.passes(msg!("gate-listener-one", on = a, off = b)),
        Ok([false, _]) => gate.passes(msg!("gate-listener-one", on = b, off = a)),
        Err(Silence::ListenerLate) => gate.stops(Stops::Telling, msg!("gate-listener-late")),
        Err(_) => gate.stops(Stops::Telling, msg!("gate-listener-off")),
    })
}

fn contact_test_masks(pair: Pair) -> Option<Check> {
    let verdict = pair.frame.mask_verdict(pair.fixtures?);
    let why = telling_reason(
        pair.frame.rules(),
        verdict,
        pair.names().each_ref().map(String::as_str),
    );
    Some(if verdict.notifies {
        Gate::Listener.passes(why)
    } else {
        Gate::Listener.stops(Stops::Telling, why)
    })
}

/// Does a handler hear their callbacks, and has one switched their contact off?
pub fn handler(pair: Pair, code: &Subscribers) -> (Reception, Check) {
    let (reception, why) = reception(pair, code);
    let check = if is_switched_off(pair) {
        Gate::Handler.stops(Stops::Pushing, msg!("gate-handler-disabled"))
    } else if reception == Reception::Heard {
        Gate::Handler.passes(why)
    } else {
        Gate::Handler.stops(Stops::Hearing, why)
    };
    (reception, check)
}

/// What becomes of their callbacks, and the same in words.
fn reception(pair: Pair, code: &Subscribers) -> (Reception, Message) {
    let outlook = pair.outlook();
    let mut handlers = Vec::new();
    for side in 0..2 {
        let own = code.of_collider(pair.frame, pair.colliders[side]);
        let is_left_out = outlook.meeting.notifies && !outlook.told[side];
        if is_left_out && !own.is_empty() {
            let why = msg!("gate-handler-deaf", name = &pair.names()[side]);
            return (Reception::NotTold, why);
        }
        handlers.extend(own);
    }
    handlers.extend(code.of_system(pair.frame));

    if let Some(reached) = handlers.iter().find(|handler| handler.is_reached(outlook)) {
        (Reception::Heard, who_subscribes(reached))
    } else if let Some(waiting) = handlers.first() {
        let why = msg!("gate-handler-never-solved", handler = waiting.describe());
        (Reception::NeverSolved, why)
    } else {
        (Reception::NoHandler, msg!("gate-handler-none"))
    }
}

/// Game code has disabled a contact that would push.
fn is_switched_off(pair: Pair) -> bool {
    let frame = pair.frame;
    let (Some(contact), Some(fixtures)) = (pair.contact(), pair.fixtures) else {
        return false;
    };
    // A contact is also disabled when its masks let it through, and that is not the code's doing.
    if frame.rules().filters_by_masks() && !frame.mask_verdict(fixtures).collides() {
        return false;
    }
    !frame.world().contact(contact).is_sensor() && !frame.material(contact).enabled
}

fn who_subscribes(handler: &ContactHandler) -> Message {
    match &handler.author {
        Author::Script { subscribed, .. } => {
            msg!("gate-handler-script", line = subscribed.to_string())
        }
        Author::Scene(Some(name)) => msg!("gate-handler-own", name = name),
        Author::Scene(None) => msg!("gate-handler-system"),
    }
}
