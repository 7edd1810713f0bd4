//! A cocos2d-x project's kinds, listeners and side effects, in words.

use super::effects::{EffectLine, up_to};
use crate::{
    cocos2dx::{Field, Filter, Handler, Kind, Listener, SourcePatch, Span, Stage},
    diagnose::{
        code::{CodeEffects, CodeKinds, KindPair},
        pairs::Wish,
    },
    message::Message,
};

/// Pairs that are counted for a list, and those of them that it names.
const MOST_PAIRS: usize = 1000;
const MOST_NAMED_PAIRS: usize = 30;

/// Its shape, and what else sets it apart.
pub fn kind_summary(kind: &Kind, kinds: &CodeKinds) -> Message {
    match kind.stage {
        Stage::AsMade => kind.outline.title(),
        Stage::Later => msg!("code-kind-later"),
        Stage::HiddenBy(file) => msg!("code-kind-hidden", file = &kinds.project.sources[file].path),
    }
}

/// The three masks, and whatever else is set or would have to be known.
pub fn values_to_show(kind: &Kind) -> Vec<Field> {
    let unknown = kind.unknown_fields();
    let is_shown = |field: &Field| {
        Field::BIT_MASKS.contains(field) || kind.is_set(*field) || unknown.contains(field)
    };
    Field::ALL.into_iter().filter(is_shown).collect()
}

fn line_at(span: Span, text: Message, is_warning: bool, kinds: &CodeKinds) -> EffectLine {
    EffectLine {
        text,
        is_warning,
        line: Some(kinds.line(span)),
    }
}

fn some_pairs(pairs: impl IntoIterator<Item = KindPair>, kinds: &CodeKinds) -> Option<Message> {
    let pairs = pairs.into_iter().take(MOST_PAIRS);
    let names: Vec<String> = pairs.map(|pair| kinds.names(pair).join(" × ")).collect();
    if names.is_empty() {
        None
    } else {
        Some(up_to(MOST_NAMED_PAIRS, &names))
    }
}

/// The listener, its handlers and their tests, each with how far it is indented.
pub fn listener_lines(listener: &Listener, kinds: &CodeKinds) -> Vec<(usize, EffectLine)> {
    let line = kinds.project.label(listener.place);
    let title = match listener.filter {
        Filter::All => msg!("code-listener-title", line = line),
        Filter::Between(_) | Filter::Group(_) => msg!("code-listener-for-some", line = line),
        Filter::Unknown => msg!("code-listener-for-unknown", line = line),
    };
    let mut lines = vec![(0, line_at(listener.place, title, false, kinds))];
    if let Some(finding) = kinds.never_called(listener) {
        lines.push((1, line_at(listener.place, finding.message, true, kinds)));
    }
    for handler in &listener.handlers {
        let name = kinds.describe_handler(handler);
        let text = match some_pairs(kinds.pairs_heard(listener, handler.callback), kinds) {
            Some(pairs) => msg!("code-handler-hears", handler = name, pairs = pairs),
            None => msg!("code-handler-hears-nothing", handler = name),
        };
        lines.push((1, line_at(handler.place, text, false, kinds)));
        lines.extend(
            test_lines(listener, handler, kinds)
                .into_iter()
                .map(|line| (2, line)),
        );
    }
    lines
}

fn test_lines(listener: &Listener, handler: &Handler, kinds: &CodeKinds) -> Vec<EffectLine> {
    let Some(tests) = kinds.tests_of(listener, handler) else {
        return vec![EffectLine::warning(msg!("code-tests-too-many"))];
    };
    let mut lines = Vec::<EffectLine>::new();
    let mut last = None;
    for (place, tested) in tests {
        // The two orders of one pair are often tested one after the other.
        let pairs = Some((tested.heard.clone(), tested.unheard.clone()));
        let has_pairs = !tested.heard.is_empty() || !tested.unheard.is_empty();
        if std::mem::replace(&mut last, pairs.clone()) == pairs && has_pairs {
            continue;
        }
        let line = kinds.project.label(place);
        let code = kinds.quote(place);
        let is_dead = tested.heard.is_empty();
        let text = match (
            some_pairs(tested.heard, kinds),
            some_pairs(tested.unheard, kinds),
        ) {
            (Some(pairs), _) => msg!(
                "code-test-looks-for",
                line = line,
                code = code,
                pairs = pairs
            ),
            (None, Some(pairs)) => {
                msg!("code-test-unheard", line = line, code = code, pairs = pairs)
            }
            (None, None) => msg!("code-test-nothing", line = line, code = code),
        };
        lines.push(line_at(place, text, is_dead, kinds));
    }
    lines
}

/// The warnings first, then the code that starts to run, then the pairs.
pub fn effect_lines(
    effects: &CodeEffects,
    patch: &SourcePatch,
    kinds: &CodeKinds,
) -> Vec<EffectLine> {
    let mut lines = lines_about_code(effects, patch);
    lines.extend(lines_about_pairs(effects, kinds));
    lines
}

pub fn lines_about_code(effects: &CodeEffects, patch: &SourcePatch) -> Vec<EffectLine> {
    let mut lines: Vec<_> = patch
        .caveats
        .iter()
        .cloned()
        .map(EffectLine::warning)
        .collect();
    for (list, is_warning) in [(&effects.silenced, true), (&effects.started, false)] {
        lines.extend(list.iter().map(|(line, text)| EffectLine {
            text: text.clone(),
            is_warning,
            line: Some(line.clone()),
        }));
    }
    lines
}

pub fn lines_about_pairs(effects: &CodeEffects, kinds: &CodeKinds) -> Vec<EffectLine> {
    let mut lines = Vec::new();
    for &(pair, meetings) in &effects.pairs {
        let [a, b] = kinds.names(pair);
        let [before, after] = meetings.map(|meeting| Wish::from(meeting).result());
        lines.push(EffectLine::plain(msg!(
            "code-effect-pair",
            a = a,
            b = b,
            before = before,
            after = after
        )));
    }
    lines
}
