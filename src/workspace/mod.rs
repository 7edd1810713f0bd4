//! What is open: the document, its run and the selection. The window reads this and changes it only
//! by [`Command`].

mod abilities;
pub mod attaching;
pub mod code;
pub mod collisions;
mod command;
mod conflicts;
mod document;
pub mod editing;
pub mod findings;
mod fresh_files;
pub mod gallery;
pub mod history;
mod manual;
mod opening;
mod parts;
mod preferences;
mod rerunning;
mod run;
#[cfg(test)]
pub mod samples;
pub mod scripting;
mod selection;
mod version;
pub mod viewing;

use std::{path::PathBuf, sync::Arc, time::Duration};

pub use abilities::Ability;
pub use command::Command;
pub use conflicts::SetAside;
pub use document::Document;
pub use opening::{EXTENSIONS, Source};
pub use parts::{Aim, Dialog, Overlay, Panel, Request, Tool, Topic};
pub use preferences::Preferences;
pub use rerunning::Patience;
pub use run::{Agreement, Cause, Run};
pub use selection::Item;
pub use version::Version;

use crate::{
    cores,
    creator::Project,
    frame::{Frame, NodeId},
    message::Message,
    rules::RuleSet,
    scene::{Applied, Scene, file_stem},
};

const TOAST_LIFE: Duration = Duration::from_secs(5);
const MOST_TOASTS: usize = 3;

pub struct Workspace {
    /// The folder of everything that we keep for the user.
    pub home: PathBuf,
    pub preferences: Preferences,
    pub source: Source,

    pub document: Document,
    pub run: Run,
    pub patience: Patience,
    /// What edits have done to the document's nodes since the run on show was made.
    edits_since_run: Applied,
    /// In the order of picking.
    pub selection: Vec<Item>,
    pub hovered: Vec<Item>,
    pub tool: Tool,
    pub follows_selection: bool,
    /// What could not be loaded.
    pub notices: Vec<Message>,
    pub toasts: Vec<Toast>,
    /// Replaces the rules of the next scene that opens.
    pub rules_to_open_with: Option<RuleSet>,
    attaching: attaching::State,
    pub code: code::State,
    pub collisions: collisions::State,
    pub editing: editing::State,
    pub findings: findings::State,
    pub history: history::State,
    pub scripting: scripting::State,
    pub viewing: viewing::State,
    /// Counts the commands that may have changed what is on show.
    revision: u64,
    opening: Option<opening::Opening>,
    requests: Vec<Request>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    revision: u64,
    frame: u32,
}

pub struct Toast {
    pub message: Message,
    age: Duration,
}

/// What every feature hears, after it has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Another document is open.
    Opened,
    /// The document changed: by an edit, an undo or a redo.
    Edited,
    /// The run began again, so ids of nodes and colliders from before mean nothing.
    Restarted,
    /// Once in each frame of the window, with the time since the last.
    Tick(Duration),
}

/// If the work fails to start or panics, the receiver finds that it is disconnected.
fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> std::sync::mpsc::Receiver<T> {
    let (sender, outcome) = std::sync::mpsc::channel();
    let _ = std::thread::Builder::new()
        .stack_size(cores::STACK_BYTES)
        .spawn(move || _ = sender.send(work()));
    outcome
}

/// For what takes a while to free, as a long run does.
fn drop_in_background(value: impl Send + 'static) {
    in_background(move || drop(value));
}

impl Workspace {
    /// With an empty scene.
    pub fn new(home: PathBuf, preferences: Preferences) -> Self {
        let document = Document::new(Version::new(Scene::default(), None, false));
        Self {
            run: Run::empty(preferences.memory_cap()),
            home,
            preferences: preferences.within_limits(),
            source: Source::Untitled,
            document,
            patience: Patience::UntilDone,
            edits_since_run: Applied::default(),
            selection: Vec::new(),
            hovered: Vec::new(),
            tool: Tool::Select,
            follows_selection: false,
            notices: Vec::new(),
            toasts: Vec::new(),
            rules_to_open_with: None,
            attaching: Default::default(),
            code: Default::default(),
            collisions: Default::default(),
            editing: Default::default(),
            findings: Default::default(),
            history: Default::default(),
            scripting: Default::default(),
            viewing: Default::default(),
            revision: 0,
            opening: None,
            requests: Vec::new(),
        }
    }

    pub fn scene(&self) -> &Scene {
        self.document.scene()
    }

    /// With the user's unsaved changes.
    pub fn project(&self) -> Option<&Arc<Project>> {
        self.document.present().project.as_ref()
    }

    /// The state that is on show.
    pub fn frame(&self) -> &Frame {
        self.run.frame()
    }

    /// While this stays the same, so does all that is worked out from the document and the run.
    pub fn stamp(&self) -> Stamp {
        Stamp {
            revision: self.revision,
            frame: self.run.whole_frame().number(),
        }
    }

    /// For what is too costly to work out in every frame of a run that is playing.
    pub fn slow_stamp(&self) -> Stamp {
        const FRAMES_BETWEEN_CHANGES: u32 = 12;
        let mut stamp = self.stamp();
        if self.run.is_playing() {
            stamp.frame -= stamp.frame % FRAMES_BETWEEN_CHANGES;
        }
        stamp
    }

    /// Of the scene that is running in the frame on show, which a script may have loaded.
    pub fn title(&self) -> Message {
        let frame = self.frame();
        match self.loaded_scene() {
            _ if frame.real_engine().is_some() && self.run.is_replay() => {
                msg!("window-verbatim", text = &*frame.node(NodeId::ROOT).name)
            }
            Some(file) => msg!("window-verbatim", text = file_stem(file)),
            None => self.document_title(),
        }
    }

    /// Of what was opened, which is what edits and saving are about.
    pub fn document_title(&self) -> Message {
        match (&self.source, &self.scene().origin) {
            (Source::File(_), Some(_))
                if self.history.recording.is_none() && !self.scene().name.is_empty() =>
            {
                msg!("window-verbatim", text = &self.scene().name)
            }
            (source, _) => source.title(),
        }
    }

    pub fn shows(&self, overlay: Overlay) -> bool {
        self.preferences.overlays.contains(&overlay)
    }

    /// The scene's own prefabs, then the project's.
    pub fn prefab_names(&self) -> impl Iterator<Item = &String> {
        let own = self.scene().prefabs.iter().map(|prefab| &prefab.name);
        let is_new = |name: &&String| {
            self.scene()
                .prefabs
                .iter()
                .all(|prefab| prefab.name != **name)
        };
        own.chain(
            self.project()
                .into_iter()
                .flat_map(|project| project.prefabs())
                .filter(is_new),
        )
    }

    /// Whether there is work under way that the window should keep drawing for.
    pub fn is_busy(&self) -> bool {
        self.run.is_busy()
            || self.history.is_busy()
            || self.findings.is_busy()
            || self.editing.is_reloading()
            || self.code.is_busy()
            || self.collisions.is_busy()
    }

    fn setup(&self) -> run::Setup {
        let has_scripts = cfg!(feature = "scripts")
            && self
                .project()
                .is_some_and(|project| !project.scripts().is_empty());
        let mut scripts = None;
        if has_scripts && self.preferences.scripts {
            scripts = Some(self.scripting.options.clone());
        }
        run::Setup {
            scripts,
            memory_cap: self.preferences.memory_cap(),
        }
    }

    /// Lets real time pass.
    pub fn tick(&mut self, elapsed: Duration) {
        self.finish_opening();
        self.tick_rerun();
        let stopped_at = self.run.callback();
        self.run.tick(elapsed);
        if self.run.callback() != stopped_at {
            self.revision += 1;
        }
        if let Some(failure) = self.run.failure.take() {
            self.notices.push(failure);
        }
        for toast in &mut self.toasts {
            toast.age += elapsed;
        }
        self.toasts.retain(|toast| toast.age < TOAST_LIFE);
        self.announce(Event::Tick(elapsed));
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn request(&mut self, request: Request) {
        // The game's camera would take the view straight back.
        if matches!(request, Request::Camera(_)) {
            self.viewing.follows_game_camera = false;
        }
        // What is saved ends at the playhead, which must not run on behind the dialog.
        if matches!(request, Request::Dialog(Dialog::SaveInput)) {
            self.run.play(false);
        }
        self.requests.push(request);
    }

    fn toast(&mut self, message: Message) {
        self.toasts.retain(|toast| toast.message != message);
        self.toasts.push(Toast {
            message,
            age: Duration::ZERO,
        });
        self.toasts
            .drain(..self.toasts.len().saturating_sub(MOST_TOASTS));
    }

    fn announce(&mut self, event: Event) {
        if !matches!(event, Event::Tick(_)) {
            self.revision += 1;
        }
        for hear in [
            // Saving and the findings go by what it works out.
            code::hear,
            editing::hear,
            history::hear,
            findings::hear,
            collisions::hear,
            viewing::hear,
            attaching::hear,
            // It may start to play a new document, which the others must have cleared the way for.
            scripting::hear,
        ] {
            hear(self, event);
        }
    }
}
