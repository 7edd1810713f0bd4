//! The kinds and the listeners that the code has, each with its lines.

use crate::{
    cocos2dx::{Field, Span},
    diagnose::{code::CodeKinds, pairs::ScriptLine},
    message::Message,
    text::{
        code_kinds::{kind_summary, listener_lines, values_to_show},
        effects::EffectLine,
    },
};

pub struct CodeOverview {
    pub kinds: Vec<KindCard>,
    /// Each line with how far it is indented.
    pub listeners: Vec<(usize, EffectLine)>,
    /// What could not be read, and where the rules may not be the engine's.
    pub caveats: Vec<EffectLine>,
}

pub struct KindCard {
    pub name: String,
    pub category: u32,
    pub line: ScriptLine,
    pub summary: Message,
    pub values: Vec<EffectLine>,
    pub open_values: Vec<OpenValue>,
}

/// One that the code does not tell, and that the user can type in.
pub struct OpenValue {
    pub field: Field,
    /// Empty until they have.
    pub typed: String,
    pub line: ScriptLine,
}

impl CodeOverview {
    pub fn of(kinds: &CodeKinds) -> Self {
        let mut caveats = Vec::from_iter(kinds.caveat().map(EffectLine::plain));
        for (&span, gap) in kinds.game().gaps.keys().zip(kinds.gaps()) {
            caveats.push(EffectLine {
                is_warning: true,
                ..linked(span, gap, kinds)
            });
        }
        Self {
            kinds: kinds
                .listed()
                .map(|(place, _)| KindCard::of(place, kinds))
                .collect(),
            listeners: kinds
                .listeners()
                .flat_map(|listener| listener_lines(listener, kinds))
                .collect(),
            caveats,
        }
    }

    /// The kinds that are left out of the grid, since a value has yet to be typed in.
    pub fn incomplete(&self) -> impl Iterator<Item = &KindCard> {
        self.kinds
            .iter()
            .filter(|kind| kind.open_values.iter().any(|value| value.typed.is_empty()))
    }
}

fn linked(span: Span, text: Message, kinds: &CodeKinds) -> EffectLine {
    EffectLine {
        line: Some(kinds.line(span)),
        ..EffectLine::plain(text)
    }
}

impl KindCard {
    fn of(place: usize, kinds: &CodeKinds) -> Self {
        let kind = &kinds.kinds[place];
        let unknown = kinds.game().kinds[place].unknown_fields();
        let mut values = Vec::new();
        for field in values_to_show(kind)
            .into_iter()
            .filter(|field| !unknown.contains(field))
        {
            let text = msg!(
                "code-value-line",
                field = field.name(),
                value = kinds.describe_value(place, field)
            );
            values.push(linked(kind.place_of(field), text, kinds));
        }
        let open_value = |field| OpenValue {
            field,
            typed: kind.spelled_value(field).unwrap_or_default(),
            line: kinds.line(kind.place_of(field)),
        };
        Self {
            name: kind.name.clone(),
            category: kind.shape_at_best().masks.category,
            line: kinds.line(kind.place),
            summary: kind_summary(kind, kinds),
            values,
            open_values: unknown.into_iter().map(open_value).collect(),
        }
    }
}
