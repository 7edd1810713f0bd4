//! Which callbacks the user wants listed, and the choices that they have.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Naming, sentence, words};
use crate::{
    frame::{ComponentId, Frame, NodeId},
    rules::{Group, Outcome},
    timeline::{Fate, HandlerName, LoggedCallback, Story},
    workspace::Workspace,
};

/// Each word of a search has a bit. Any more words are ignored.
const MOST_WORDS: usize = 32;
/// What it costs to put a story or a name into words, where looking at an entry costs 1.
const COST_OF_WORDING: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    /// In the order of [`crate::rules::Callback::ALL`].
    pub kinds: [bool; 4],
    pub whose: Whose,
    pub handler: HandlerChoice,
    /// Something that was done in the callback must have ended so.
    pub fate: Option<Fate>,
    /// Words that must all be found, in any order and any case.
    pub search: String,
    /// Also the callbacks that nobody heard.
    pub silent: bool,
}

/// A node stands for those below it too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whose {
    Anyone,
    Node(NodeId),
    Pair([NodeId; 2]),
    Group(Group),
}

#[derive(Clone, Debug, PartialEq)]
pub enum HandlerChoice {
    Unfiltered,
    /// Some handler must have run.
    Any,
    Only(HandlerName),
}

impl HandlerChoice {
    fn covers(&self, story: &Story) -> bool {
        match self {
            Self::Unfiltered => true,
            Self::Any => !story.hearings.is_empty(),
            Self::Only(name) => story.hearings.iter().any(|each| each.handler == *name),
        }
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            kinds: [true; 4],
            whose: Whose::Anyone,
            handler: HandlerChoice::Unfiltered,
            fate: None,
            search: String::new(),
            silent: false,
        }
    }
}

impl Filter {
    /// Whether it hides any callback that was heard.
    pub fn is_narrowed(&self) -> bool {
        self.kinds.contains(&false)
            || self.whose != Whose::Anyone
            || self.handler != HandlerChoice::Unfiltered
            || self.fate.is_some()
            || !self.search.is_empty()
    }
}

impl Whose {
    fn covers(self, frame: &Frame, logged: &LoggedCallback) -> bool {
        let [a, b] = logged.colliders;
        let is_under = |collider: ComponentId, top: NodeId| {
            frame
                .ancestry(frame.component(collider).node)
                .any(|node| node == top)
        };
        match self {
            Self::Anyone => true,
            Self::Node(node) => is_under(a, node) || is_under(b, node),
            Self::Pair([first, second]) => {
                (is_under(a, first) && is_under(b, second))
                    || (is_under(a, second) && is_under(b, first))
            }
            Self::Group(group) => logged
                .story
                .groups
                .iter()
                .any(|bits| bits & group.bits() != 0),
        }
    }
}

/// A filter at work. It remembers which words of the search each story and each name holds.
pub struct Matcher {
    pub filter: Filter,
    words: Vec<String>,
    found_in_stories: FxHashMap<Arc<Story>, u32>,
    found_in_names: FxHashMap<ComponentId, u32>,
    /// How much it has done, so that a long log can be gone through a part at a time.
    pub work: usize,
}

/// A bit for each word that the text holds.
fn words_found(words: &[String], text: &str) -> u32 {
    let text = text.to_lowercase();
    let mut found = 0;
    for (place, word) in words.iter().enumerate() {
        if text.contains(word) {
            found |= 1 << place;
        }
    }
    found
}

impl Matcher {
    pub fn new(filter: Filter) -> Self {
        let words = filter.search.split_whitespace().take(MOST_WORDS);
        Self {
            words: words.map(str::to_lowercase).collect(),
            filter,
            found_in_stories: FxHashMap::default(),
            found_in_names: FxHashMap::default(),
            work: 0,
        }
    }

    pub fn lists(&mut self, naming: &Naming, logged: &LoggedCallback) -> bool {
        self.work += 1;
        let filter = &self.filter;
        let story = &logged.story;
        filter.kinds[story.callback as usize]
            && (filter.silent || story.audience.is_ok())
            && filter.handler.covers(story)
            && filter
                .fate
                .is_none_or(|fate| story.deeds().any(|deed| deed.fate == fate))
            && filter.whose.covers(naming.frame, logged)
            && self.holds_search(naming, logged)
    }

    fn holds_search(&mut self, naming: &Naming, logged: &LoggedCallback) -> bool {
        if self.words.is_empty() {
            return true;
        }
        let of_story = self.found_in_stories.entry(logged.story.clone());
        let mut found = *of_story.or_insert_with(|| {
            self.work += COST_OF_WORDING;
            words_found(&self.words, &sentence::searchable(naming, logged))
        });
        for collider in logged.colliders {
            found |= *self.found_in_names.entry(collider).or_insert_with(|| {
                self.work += COST_OF_WORDING;
                words_found(&self.words, &naming.name(collider))
            });
        }
        found.count_ones() as usize == self.words.len()
    }
}

/// Anyone, the selection, each group, and whatever is chosen now.
pub fn whose_choices(workspace: &Workspace, chosen: Whose) -> Vec<(Whose, String)> {
    let matrix = &workspace.scene().matrix;
    let mut all = vec![Whose::Anyone];
    let selected = workspace.selected_nodes();
    if let [.., a, b] = selected[..] {
        all.push(Whose::Pair([a, b]));
    }
    all.extend(selected.last().copied().map(Whose::Node));
    all.extend(
        matrix
            .named()
            .map(|(row, _)| Whose::Group(Group::of_row(row))),
    );
    if !all.contains(&chosen) {
        all.push(chosen);
    }

    let naming = Naming::of(workspace);
    let title = |whose: Whose| match whose {
        Whose::Anyone => tr!("log-anyone"),
        Whose::Node(node) => naming.node_name(node),
        Whose::Pair([a, b]) => tr!("log-pair", a = naming.node_name(a), b = naming.node_name(b)),
        Whose::Group(group) => tr!("subject-group", group = matrix.label(group)),
    };
    all.into_iter().map(|whose| (whose, title(whose))).collect()
}

/// Those that have run, and whatever is chosen now.
pub fn handler_choices(
    workspace: &Workspace,
    chosen: &HandlerChoice,
) -> Vec<(HandlerChoice, String)> {
    let known = workspace.run.history().callbacks().handlers();
    let mut all = vec![HandlerChoice::Unfiltered, HandlerChoice::Any];
    all.extend(known.iter().cloned().map(HandlerChoice::Only));
    if !all.contains(chosen) {
        all.push(chosen.clone());
    }
    let with_title = |choice: HandlerChoice| {
        let title = match &choice {
            HandlerChoice::Unfiltered => tr!("log-handler-or-not"),
            HandlerChoice::Any => tr!("log-any-handler"),
            HandlerChoice::Only(handler) => words::handler_with_line(handler),
        };
        (choice, title)
    };
    all.into_iter().map(with_title).collect()
}

pub fn fate_choices() -> Vec<(Option<Fate>, String)> {
    let outcomes = [
        Outcome::Applied,
        Outcome::TooLate,
        Outcome::Deferred,
        Outcome::Refused,
        Outcome::NoEffect,
    ];
    let mut choices = vec![(None, tr!("log-any-verdict"))];
    for fate in outcomes.map(Fate::Verdict).into_iter().chain([Fate::Threw]) {
        choices.push((Some(fate), words::fate_title(fate).to_string()));
    }
    choices
}
