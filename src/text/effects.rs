//! The side effects of a change, in words.

use crate::{
    diagnose::{
        kinds::{Effects, GroupLine, HandlerEffect, LineUse, PairEffect},
        pairs::ScriptLine,
        why::Offer,
    },
    message::Message,
    rules::Matrix,
};

#[derive(Clone, Debug, PartialEq)]
pub struct EffectLine {
    pub text: Message,
    pub is_warning: bool,
    /// The line of a script that it is about.
    pub line: Option<ScriptLine>,
}

impl EffectLine {
    pub fn plain(text: Message) -> Self {
        Self {
            text,
            is_warning: false,
            line: None,
        }
    }

    pub fn warning(text: Message) -> Self {
        Self {
            text,
            is_warning: true,
            line: None,
        }
    }
}

/// The handlers that fall silent or start, then the code that still goes by the old groups.
pub fn code_lines(effects: &Effects, matrix: &Matrix) -> Vec<EffectLine> {
    let mut lines = Vec::new();
    for effect in &effects.handlers {
        let line = effect.handler.line().cloned();
        lines.push(EffectLine {
            text: handler_text(effect),
            is_warning: effect.lost > 0,
            line,
        });
    }
    for (GroupLine { group, line, usage }, kind) in &effects.stale_lines {
        let text = match usage {
            LineUse::MasksRay => {
                msg!(
                    "effect-ray-mask",
                    line = line.to_string(),
                    group = matrix.label(*group),
                    kind = kind
                )
            }
            _ => msg!(
                "effect-compares",
                line = line.to_string(),
                group = matrix.label(*group),
                kind = kind
            ),
        };
        lines.push(EffectLine {
            text,
            is_warning: true,
            line: Some(line.clone()),
        });
    }
    for (groups, tests) in &effects.untested {
        let [a, b] = groups.map(|group| matrix.label(group));
        let text = msg!(
            "effect-untested",
            lines = ScriptLine::list(tests),
            a = a,
            b = b
        );
        lines.push(EffectLine {
            text,
            is_warning: true,
            line: tests.first().cloned(),
        });
    }
    if effects.is_cut_short() {
        lines.push(EffectLine::warning(msg!(
            "effect-cut-short",
            count = effects.pairs.len()
        )));
    }
    lines
}

/// The lines of code that may undo a fix, then what the fix does to the game's code.
pub fn offer_lines(offer: &Offer, matrix: &Matrix) -> Vec<EffectLine> {
    let mut lines = Vec::new();
    if !offer.overwritten_at.is_empty() {
        lines.push(EffectLine::warning(msg!(
            "why-may-be-overwritten",
            lines = ScriptLine::list(&offer.overwritten_at)
        )));
    }
    lines.extend(code_lines(&offer.effects, matrix));
    lines
}

/// Of a pair that a fix changes besides the one that was asked about.
pub fn other_pair_line(pair: &PairEffect, matrix: &Matrix) -> EffectLine {
    EffectLine::plain(msg!("why-also", change = pair_line(pair, matrix).text))
}

fn handler_text(effect: &HandlerEffect) -> Message {
    let handler = effect.handler.describe();
    if effect.never_runs {
        return msg!("effect-never-runs", handler = handler);
    }
    if !effect.silent_on.is_empty() {
        return msg!(
            "effect-silent-on",
            handler = handler,
            count = effect.lost,
            kinds = some_of(&effect.silent_on)
        );
    }
    match (effect.lost, effect.gained) {
        (lost, 0) => msg!("effect-falls-silent", handler = handler, count = lost),
        (0, gained) => msg!("effect-starts", handler = handler, count = gained),
        (lost, gained) => msg!(
            "effect-shifts",
            handler = handler,
            lost = lost,
            gained = gained
        ),
    }
}

/// The first few names, and how many more there are.
pub fn some_of(names: &[String]) -> Message {
    const MOST_NAMED: usize = 4;
    up_to(MOST_NAMED, names)
}

pub fn up_to(most: usize, names: &[String]) -> Message {
    match names.split_at_checked(most) {
        // "And 1 more" would be no shorter than the name.
        Some((first, rest @ [_, _, ..])) => msg!(
            "list-and-more",
            first = first.join(", "),
            count = rest.len()
        ),
        _ => msg!("window-verbatim", text = names.join(", ")),
    }
}

/// A kind's name, with its group if the name alone would not tell which is meant.
fn kind_name(pair: &PairEffect, side: usize, matrix: &Matrix) -> String {
    let name = &pair.names[side];
    if pair.has_twin[side] {
        format!("{name} ({})", matrix.label(pair.groups[side]))
    } else {
        name.clone()
    }
}

/// What stops and what starts for a pair.
pub fn pair_line(pair: &PairEffect, matrix: &Matrix) -> EffectLine {
    // Each is (before, after).
    let pushing = (pair.before.pushes(), pair.after.pushes());
    let notifying = (pair.before.notifies, pair.after.notifies);
    let change = match (pushing, notifying) {
        ((true, false), (true, false)) => msg!("effect-stop-both"),
        ((false, true), (false, true)) => msg!("effect-start-both"),
        ((true, false), (false, true)) => msg!("effect-notify-instead"),
        ((false, true), (true, false)) => msg!("effect-push-instead"),
        ((true, false), _) => msg!("effect-stop-pushing"),
        ((false, true), _) => msg!("effect-start-pushing"),
        (_, (true, false)) => msg!("effect-stop-notifying"),
        (_, (false, true)) => msg!("effect-start-notifying"),
        _ => msg!("effect-other-handlers"),
    };
    let [a, b] = [0, 1].map(|side| kind_name(pair, side, matrix));
    EffectLine::plain(msg!("effect-pair", a = a, b = b, change = change))
}
