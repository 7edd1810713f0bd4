//! The kinds that a cocos2d-x project's code makes: what each pair does, who hears of it, and what
//! is wrong.

mod answer;
mod effects;
mod findings;
mod hearing;
mod offers;
mod scene;

use std::sync::Arc;

pub use answer::CodeAnswer;
pub use effects::CodeEffects;
pub use hearing::TestedPairs;
pub use offers::CodeOffer;

use super::pairs::{Meeting, ScriptLine};
use crate::{
    cocos2dx::{Game, Kind, Part, Project, SourcePatch, Span, Stage},
    message::Message,
    rules::{MaskVerdict, Masks, RuleSet},
    scene::MaskKind,
    script::reading::Place,
};

/// Two kinds, by their places in their game's list.
pub type KindPair = [usize; 2];

/// One game or scene, with its kinds as the code has them or as the user has changed them.
#[derive(Clone, Debug)]
pub struct CodeKinds {
    pub project: Arc<Project>,
    pub part: Part,
    pub rules: RuleSet,
    /// All of the game's.
    pub kinds: Vec<Kind>,
}

impl CodeKinds {
    /// `rules` replace those of the game's engine.
    pub fn of(project: Arc<Project>, part: Part, rules: Option<RuleSet>) -> Self {
        let game = &project.games[part.game];
        Self {
            rules: rules.unwrap_or(game.engine.rules()),
            kinds: game.kinds.clone(),
            project,
            part,
        }
    }

    pub fn game(&self) -> &Game {
        &self.project.games[self.part.game]
    }

    /// Those of the part, each with its place in the game's list.
    pub fn listed(&self) -> impl Iterator<Item = (usize, &Kind)> + Clone {
        self.part
            .kinds
            .iter()
            .map(|&place| (place, &self.kinds[place]))
    }

    /// Those of them that the game can have.
    pub fn in_use(&self) -> impl Iterator<Item = (usize, &Kind)> + Clone {
        self.listed()
            .filter(|(_, kind)| !matches!(kind.stage, Stage::HiddenBy(_)))
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        let (place, _) = self.listed().find(|(_, kind)| kind.name == name)?;
        Some(place)
    }

    pub fn names(&self, pair: KindPair) -> [&str; 2] {
        pair.map(|kind| self.kinds[kind].name.as_str())
    }

    /// Those in use that are wholly known.
    pub fn table(&self) -> Vec<MaskKind> {
        let row = |(_, kind): (usize, &Kind)| {
            Some(MaskKind {
                name: kind.name.clone(),
                masks: kind.shape()?.masks,
            })
        };
        self.in_use().filter_map(row).collect()
    }

    /// With new masks for the kinds of these names.
    pub fn with_masks<'a>(&self, changes: impl IntoIterator<Item = (&'a str, Masks)>) -> Self {
        let mut changed = self.clone();
        for (name, masks) in changes {
            if let Some(kind) = self.named(name) {
                changed.kinds[kind].set_masks(masks);
            }
        }
        changed
    }

    /// The same, for changes as a fix has them.
    pub fn with_changes(&self, changes: &[(MaskKind, Masks)]) -> Self {
        self.with_masks(
            changes
                .iter()
                .map(|(kind, masks)| (kind.name.as_str(), *masks)),
        )
    }

    /// With each unknown value as the one that lets them meet the most.
    pub fn verdict(&self, pair: KindPair) -> MaskVerdict {
        let [a, b] = pair.map(|kind| self.kinds[kind].shape_at_best());
        MaskVerdict::of(self.rules, a, b)
    }

    /// By their masks, and by a handler that always refuses them.
    pub fn meeting(&self, pair: KindPair) -> Meeting {
        let mut meeting = Meeting::from(self.verdict(pair));
        if meeting.pushes() && self.refuser(pair).is_some() {
            meeting.pushed = [false; 2];
        }
        meeting
    }

    /// What would make the code have the other's masks.
    pub fn patch_to(&self, other: &Self) -> SourcePatch {
        SourcePatch::between(&self.project, self.game(), &self.kinds, &other.kinds)
    }

    pub fn line(&self, span: Span) -> ScriptLine {
        ScriptLine::new(self.project.path(span), self.project.line(span))
    }

    /// A span over several lines is cut to its first.
    pub fn place(&self, span: Span) -> Place {
        let source = &self.project.sources[span.file];
        let first_line = source.code(span).lines().next().unwrap_or_default();
        Place {
            file: source.path.clone(),
            line: source.line_of(span.start),
            column: source.line_before(span.start).chars().count() as u32 + 1,
            length: first_line.chars().count() as u32,
        }
    }

    /// The code on one line, cut short if it is long.
    pub fn quote(&self, span: Span) -> String {
        const LONGEST: usize = 110;
        let words: Vec<_> = self.project.code(span).split_whitespace().collect();
        let line = words.join(" ");
        match line.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line,
        }
    }

    /// Where the rules that we have chosen may not be those of the game's engine.
    pub fn caveat(&self) -> Option<Message> {
        let engine = &self.game().engine;
        engine.caveat().filter(|_| self.rules == engine.rules())
    }

    /// What could not be read or followed, each with its line.
    pub fn gaps(&self) -> Vec<Message> {
        let gaps = self.game().gaps.iter();
        gaps.map(|(&span, why)| {
            msg!(
                "file-at",
                place = self.project.label(span),
                cause = why.clone()
            )
        })
        .collect()
    }
}
