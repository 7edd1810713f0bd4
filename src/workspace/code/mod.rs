//! A cocos2d-x project that is open: narrowing it, typing in what its code does not tell, and the
//! patch that the changes come to.

#[cfg(all(test, feature = "cocos2dx"))]
mod tests;
mod watching;
mod work;

use std::{path::Path, sync::Arc};

pub use work::CodeWork;

use self::{watching::Watching, work::carry_over};
use super::{Event, Panel, Request, Version, Workspace};
use crate::{
    cocos2dx::{Field, Part, Project, SourcePatch},
    diagnose::code::{CodeEffects, CodeKinds},
    message::Message,
    rules::RuleSet,
};

#[derive(Default)]
pub struct State {
    /// None unless such a project is open.
    pub present: Option<Arc<Tuning>>,
    /// The names of the two kinds that Why is asked about.
    pub asked: [Option<String>; 2],
    watching: Watching,
}

/// What is worked out from the document.
pub struct Tuning {
    /// With the user's changes.
    pub kinds: CodeKinds,
    pub patch: SourcePatch,
    pub effects: CodeEffects,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub enum Command {
    /// To the game or the scene of this name.
    Narrow(String),
    /// Gives a value to a kind of this name, or takes it back.
    Type(String, Field, Option<u32>),
    Ask([Option<String>; 2]),
    CopyPatch,
    DiscardChanges,
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.watching.is_reading()
    }
}

impl Tuning {
    pub fn has_changes(&self) -> bool {
        self.patch != SourcePatch::default()
    }
}

/// None unless it is the folder of a cocos2d-x project.
pub(super) fn open(path: &Path, rules: Option<RuleSet>) -> Result<Option<CodeWork>, Message> {
    let Some(project) = Project::find(path)? else {
        return Ok(None);
    };
    let rules = rules.filter(|rules| rules.filters_by_masks());
    Ok(first_part(project.parts())
        .map(|part| CodeWork::new(project, part, rules, Default::default())))
}

/// The largest game or, if its scenes have little in common, its largest scene.
fn first_part(mut parts: Vec<Part>) -> Option<Part> {
    parts.reverse();
    let game = parts
        .iter()
        .filter(|part| part.is_whole_game)
        .max_by_key(|part| part.kinds.len())?;
    let scenes = parts
        .iter()
        .filter(|part| !part.is_whole_game && part.game == game.game);
    let scene = scenes.max_by_key(|part| part.kinds.len());
    let leaves_much_out = |scene: &&Part| 4 * scene.kinds.len() < 3 * game.kinds.len();
    Some(scene.filter(leaves_much_out).unwrap_or(game).clone())
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    let Some(work) = workspace.document.present().code.clone() else {
        return;
    };
    match command {
        Command::Narrow(name) => workspace.narrow_to(&name),
        Command::Type(name, field, value) => {
            let mut typed = work.typed.clone();
            match value {
                Some(value) => typed.insert((name, field), value),
                None => typed.remove(&(name, field)),
            };
            let CodeKinds {
                project,
                part,
                rules,
                ..
            } = work.kinds.clone();
            let fresh = CodeWork::new(project, part, Some(rules), typed).into_version();
            let (version, _) = carry_over(workspace.document.present(), &fresh);
            workspace.change_to(version);
        }
        Command::Ask(names) => {
            if names.iter().all(Option::is_some) {
                workspace.request(Request::Panel(Panel::Why));
            }
            workspace.code.asked = names;
        }
        Command::CopyPatch => {
            if let Some(tuning) = workspace.code.present.clone() {
                workspace.request(Request::Copy(tuning.patch.as_text(&tuning.kinds.project)));
                workspace.toast(msg!("copied"));
            }
        }
        Command::DiscardChanges => {
            let present = workspace.document.present();
            let mut scene = present.scene.as_ref().clone();
            scene.restore_masks(&present.saved.kinds);
            workspace.change_to(present.with_scene(scene));
        }
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    match event {
        Event::Opened => {
            workspace.code = State::default();
            watching::begin(workspace);
            workspace.refresh_code();
        }
        Event::Edited => workspace.refresh_code(),
        Event::Restarted => {}
        Event::Tick(_) => watching::tick(workspace),
    }
}

impl Workspace {
    /// None unless a cocos2d-x project is open.
    pub fn tuning(&self) -> Option<&Arc<Tuning>> {
        self.code.present.as_ref()
    }

    /// Whether there are changed lines to save.
    pub fn has_patch(&self) -> bool {
        self.tuning()
            .is_some_and(|tuning| !tuning.patch.texts.is_empty())
    }

    fn refresh_code(&mut self) {
        let version = self.document.present();
        self.code.present = version.code.as_ref().map(|work| {
            let kinds = work.kinds_in(&version.scene);
            let before = CodeKinds {
                rules: kinds.rules,
                ..work.kinds.clone()
            };
            Arc::new(Tuning {
                patch: before.patch_to(&kinds),
                effects: CodeEffects::between(&before, &kinds),
                parts: kinds.project.parts(),
                kinds,
            })
        });
    }

    /// Refused if it would leave out a kind that the user has changed.
    pub(super) fn narrow_to(&mut self, name: &str) {
        let present = self.document.present();
        let Some(work) = &present.code else {
            return;
        };
        let Some(part) = work
            .kinds
            .project
            .parts()
            .into_iter()
            .find(|part| part.name == name)
        else {
            return;
        };
        let is_same_game = part.game == work.kinds.part.game;
        let (rules, typed) = if is_same_game {
            (Some(work.kinds.rules), work.typed.clone())
        } else {
            Default::default()
        };
        let fresh = CodeWork::new(work.kinds.project.clone(), part, rules, typed).into_version();
        let (version, lost) = carry_over(present, &fresh);
        if !lost.is_empty() || (!is_same_game && present.scene.kinds != present.saved.kinds) {
            self.toast(msg!("code-narrowing-refused"));
            return;
        }
        self.code.asked = Default::default();
        self.show_code(version);
    }

    /// In the place of the document, with the states that undo goes back to brought over.
    fn show_code(&mut self, version: Version) {
        let fresh = version.with_scene(version.saved.as_ref().clone());
        self.document
            .rebase(version, |earlier| carry_over(earlier, &fresh).0);
        self.follow_document(None);
    }
}
