//! Being attached to a running game: its document, and leaving it and coming back.
//!
//! A run in the real engine can't be made again. So when something else is opened, the game is
//! paused and its run is put aside, until the user comes back to it or attaches to another.

use std::sync::Arc;

use super::{
    Aim, Document, Event, Item, Overlay, Request, Run, Source, Version, Workspace, run::AttachedRun,
};
use crate::{
    attach::{Connection, Options, Target},
    creator::Project,
    frame::{Action, Interruption},
    message::Message,
    rules::{Matrix, Query},
    scene::{Probe, Scene},
};

#[derive(Default)]
pub struct State {
    /// The game that was on show before what is open now.
    aside: Option<Box<Aside>>,
    /// What the document was last made for: the run's generation, and its number of pages.
    document_of: Option<(u64, usize)>,
    /// What was last seen of the attachment's status, which changes without any command.
    seen: Option<(Connection, u64, Option<u32>)>,
}

struct Aside {
    options: Options,
    run: Run,
    probes: Vec<Probe>,
    /// The game's own, from before the user's changes.
    saved_matrix: Matrix,
}

#[derive(Clone, Debug)]
pub enum Command {
    OpenBrowser,
    /// Stops serving the game. Its frames stay.
    Detach,
}

impl Source {
    /// `project` is the game's own.
    pub fn game(target: Target, project: Option<Arc<Project>>) -> Self {
        Self::Game(Options {
            project,
            ..Options::of(target)
        })
    }
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    let Some(attached) = workspace.run.attached_mut() else {
        return;
    };
    match command {
        Command::OpenBrowser => {
            if let Err(why) = attached.attachment.open_in_browser() {
                workspace.toast(why);
            }
        }
        Command::Detach => attached.attachment.stop(),
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    if workspace.run.attached().is_none() {
        return;
    }
    if let Event::Tick(_) = event {
        workspace.follow_game_with_document();
        workspace.notice_status();
    }
    let questions = workspace.questions();
    let wants_pictures = workspace.shows(Overlay::Sprites);
    workspace.run.steer_game(questions, wants_pictures);
}

impl Workspace {
    /// The open project, if it may be a game's that the user runs. The gallery's are not.
    pub fn project_to_attach_with(&self) -> Option<Arc<Project>> {
        let is_lesson = matches!(self.source, Source::Gallery(_));
        let project = self.project().filter(|_| !is_lesson)?;
        Some(project.on_disk())
    }

    /// What leads back to a game that has been put aside.
    pub fn game_aside(&self) -> Option<Source> {
        let aside = self.attaching.aside.as_ref()?;
        Some(Source::BackToGame(aside.options.clone()))
    }

    /// The frame on show as a scene of ours. None unless it was seen in the real engine.
    pub fn moment(&self) -> Option<Source> {
        let frame = self.run.whole_frame();
        frame.real_engine()?;
        Some(Source::Moment(frame.number()))
    }

    pub(super) fn scene_of_moment(&self) -> Result<Scene, Message> {
        let frame = self.run.whole_frame();
        let name = msg!(
            "attach-moment-name",
            scene = self.title(),
            frame = frame.number()
        );
        let mut scene = Scene {
            name: name.to_string(),
            ..frame.as_scene()
        };
        for probe in &self.scene().probes {
            scene.probes.push(Probe {
                name: probe.name.clone(),
                query: frame.query_of(probe),
                pinned_to: None,
            });
        }
        scene.check()?;
        Ok(scene)
    }

    /// Frees the port for another game. The frames stay until that one has been attached.
    pub(super) fn stop_serving(&mut self) {
        let aside = self.attaching.aside.as_mut().map(|aside| &mut aside.run);
        for run in aside.into_iter().chain([&mut self.run]) {
            if let Some(attached) = run.attached_mut() {
                attached.attachment.stop();
            }
        }
    }

    /// It must be called before the document and the source are another's.
    pub(super) fn put_game_aside(&mut self) {
        let (Source::Game(options) | Source::BackToGame(options)) = &self.source else {
            return;
        };
        let options = options.clone();
        let mut run = std::mem::replace(&mut self.run, Run::empty(self.preferences.memory_cap()));
        run.play(false);
        run.steer_game(Vec::new(), false);
        self.attaching.aside = Some(Box::new(Aside {
            options,
            run,
            probes: self.scene().probes.clone(),
            saved_matrix: self.document.saved().matrix.clone(),
        }));
    }

    /// The run must be an empty one.
    pub(super) fn show_new_game(&mut self, attached: AttachedRun) {
        let has_page =
            matches!(&self.source, Source::Game(options) if options.target != Target::Plugin);
        self.attaching = State::default();
        self.run.show_game(attached);
        self.run.take_on(self.document.present().clone());
        self.run.act(Action::matrix_edit(
            &self.document.saved().matrix,
            &self.scene().matrix,
        ));
        if has_page && !cfg!(test) {
            apply(self, Command::OpenBrowser);
        }
    }

    /// Gives the probes that the user had placed in it.
    pub(super) fn show_game_again(&mut self) -> Option<Vec<Probe>> {
        let aside = self.attaching.aside.take()?;
        self.attaching.document_of = None;
        self.run = aside.run;
        if self.project().is_none() {
            let as_saved = Scene {
                matrix: aside.saved_matrix,
                ..self.scene().clone()
            };
            self.document = Document::new(Version::new(as_saved, None, false));
        }
        // The game still has the cells that were set in it, whatever became of the document.
        if let Some(attached) = self.run.attached() {
            let scene = Scene {
                matrix: attached.with_cells(&self.scene().matrix),
                ..self.scene().clone()
            };
            self.document
                .change_to(self.document.present().with_scene(scene));
        }
        self.run.take_on(self.document.present().clone());
        Some(aside.probes)
    }

    /// Without a project, the document is only a place for the game's matrix and the user's probes.
    fn follow_game_with_document(&mut self) {
        if !self.run.attached().is_some_and(AttachedRun::has_frames) {
            return;
        }
        let interruptions = self.run.history().remarks().interruptions().iter();
        let pages = interruptions
            .filter(|(_, why)| *why == Interruption::NewPage)
            .count();
        let now = Some((self.run.generation, pages));
        let before = std::mem::replace(&mut self.attaching.document_of, now);
        if before == now {
            return;
        }
        if self.project().is_none() {
            self.make_document_of_game();
        }
        if before.is_none() {
            self.selection.retain(|item| matches!(item, Item::Probe(_)));
            self.request(Request::Camera(Aim::Scene));
            self.viewing.follows_game_camera = true;
        }
        self.announce(Event::Edited);
    }

    fn make_document_of_game(&mut self) {
        let mut scene = self.run.history().newest().empty_scene();
        let mut as_first_seen = scene.clone();
        // A game that stands still has yet to show a cell that has just been set.
        if let Some(matrix) = self.run.attached().and_then(AttachedRun::matrix) {
            scene.matrix = matrix;
        }
        // The game's own matrix is the one from before the user's changes.
        if self.document.saved().matrix != self.scene().matrix {
            as_first_seen.matrix.rows = self.document.saved().matrix.rows;
        }
        scene.probes.clone_from(&self.scene().probes);
        self.document = Document::new(Version::new(as_first_seen, None, false).with_scene(scene));
        self.run.take_on(self.document.present().clone());
    }

    /// So that what is shown of the connection, the engine's answers and its picture is made anew.
    fn notice_status(&mut self) {
        let Some(attached) = self.run.attached() else {
            return;
        };
        let status = attached.attachment.status();
        let picture = status.picture_at(self.frame().number());
        let picture = picture
            .filter(|_| !self.run.is_playing())
            .map(|picture| picture.frame);
        let now = Some((status.connection.clone(), status.late_answers, picture));
        drop(status);
        if self.attaching.seen != now {
            self.attaching.seen = now;
            self.revision += 1;
        }
    }

    /// The user's probes, where they are in the game's newest frame.
    fn questions(&self) -> Vec<Query> {
        let newest = self.run.history().newest();
        let probes = self.scene().probes.iter();
        probes.map(|probe| newest.query_of(probe)).collect()
    }
}
