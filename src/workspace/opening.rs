//! Opening a scene. It is read on another thread, so that the window answers and the user can cancel.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use super::{
    Aim, Command, Dialog, Document, Event, Panel, Request, Run, Tool, Workspace,
    gallery::{Exhibit, Section},
};
use crate::{
    creator::{self, Opened, Project},
    message::Message,
    scene::Scene,
    timeline::file::{self, Saved},
};

/// Of the files that the open dialog offers.
pub const EXTENSIONS: &[&str] = &["ron", "scene", "prefab", file::EXTENSION];

#[derive(Clone, Debug)]
pub enum Source {
    Untitled,
    /// A scene's file, or a project's folder.
    File(PathBuf),
    /// A scene or a prefab of a project that is open already.
    InProject(Arc<Project>, String),
    Gallery(&'static Exhibit),
}

impl Source {
    fn read(&self, home: &Path) -> Result<Loaded, Message> {
        let bare = |scene| Opened { scene, project: None, warnings: Vec::new() };
        let opened = match self {
            Self::Untitled => bare(Scene::default()),
            Self::File(path) if file::is_recording(path) => {
                return file::open(path).map(|saved| (bare(saved.scene.clone()), Some(saved)));
            }
            Self::File(path) => creator::open(path)?,
            Self::InProject(project, file) => project.load(file)?,
            Self::Gallery(exhibit) => exhibit.open(home)?,
        };
        Ok((opened, None))
    }

    pub fn title(&self) -> Message {
        let last_part = |path: &Path| {
            let name = path.file_name().unwrap_or(path.as_os_str());
            msg!("window-verbatim", text = name.to_string_lossy())
        };
        match self {
            Self::Untitled => msg!("window-untitled"),
            Self::File(path) => last_part(path),
            Self::InProject(_, file) => last_part(Path::new(file)),
            Self::Gallery(exhibit) => exhibit.title.clone(),
        }
    }
}

/// A scene, and the recording of it if that is what was opened.
type Loaded = (Opened, Option<Saved>);

pub(super) struct Opening {
    source: Source,
    began: Instant,
    outcome: mpsc::Receiver<Result<Loaded, Message>>,
}

impl Workspace {
    /// What is being opened, and how long that has taken.
    pub fn opening(&self) -> Option<(Message, Duration)> {
        self.opening.as_ref().map(|opening| (opening.source.title(), opening.began.elapsed()))
    }

    /// Opens on this thread, without asking about unsaved work.
    pub fn open_now(&mut self, source: Source) -> Result<(), Message> {
        let opened = source.read(&self.home)?;
        self.adopt(source, opened);
        Ok(())
    }

    pub(super) fn begin_opening(&mut self, source: Source) {
        let (wanted, home) = (source.clone(), self.home.clone());
        let outcome = super::in_background(move || wanted.read(&home));
        self.opening = Some(Opening { source, began: Instant::now(), outcome });
    }

    pub(super) fn finish_opening(&mut self) {
        /// Most scenes are read within this, and so appear in the very next frame.
        const WAIT: Duration = Duration::from_millis(10);
        let Some(opening) = self.opening.take() else { return };
        let outcome = match opening.outcome.recv_timeout(WAIT) {
            Ok(outcome) => outcome,
            Err(mpsc::RecvTimeoutError::Timeout) => return self.opening = Some(opening),
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                Err(msg!("window-reader-failed", name = opening.source.title()))
            }
        };
        match outcome {
            Ok(opened) => self.adopt(opening.source, opened),
            Err(why) => self.request(Request::Dialog(Dialog::Failure(why))),
        }
    }

    /// Makes a scene the open one, and plays it.
    pub(super) fn adopt(&mut self, source: Source, (Opened { mut scene, project, warnings }, recording): Loaded) {
        if self.project.as_ref().map(|it| it.root()) != project.as_ref().map(|it| it.root()) {
            self.scripting.options = Default::default();
        }
        scene.rules = self.rules_to_open_with.take().unwrap_or(scene.rules);
        self.notices = warnings.iter().map(creator::Warning::with_file).collect();
        self.document = Document::new(scene);
        self.project = project;
        self.selection.clear();
        self.hovered.clear();
        self.follows_selection = false;
        self.tool = if self.scene().spawn_on_click.is_empty() { Tool::Select } else { Tool::Spawn };
        if let Source::File(path) = &source {
            self.preferences.note_recent(std::path::absolute(path).unwrap_or_else(|_| path.clone()));
        }
        self.source = source;
        self.run = Run::new(self.document.scene().clone(), self.setup());
        match recording {
            Some(recording) => self.run.replay(&recording),
            None => self.apply(Command::Play(!self.scene().nodes.is_empty() || self.tool == Tool::Spawn)),
        }
        self.request(Request::StartPage(false));
        self.request(Request::Camera(Aim::FirstView));
        for &panel in self.panels_of_lesson() {
            self.request(Request::Panel(panel));
        }
        self.announce(Event::Opened);
    }

    fn panels_of_lesson(&self) -> &'static [Panel] {
        let Source::Gallery(exhibit) = self.source else { return &[] };
        match exhibit.section {
            Section::Collisions if self.scene().rules.is_cocos2dx() => &[Panel::Bits, Panel::Findings],
            Section::Collisions => &[Panel::Matrix],
            Section::Queries => &[Panel::Queries],
            Section::Start => &[Panel::Matrix, Panel::Queries, Panel::Callbacks],
            Section::Callbacks => &[Panel::Inspector, Panel::Findings, Panel::Callbacks],
        }
    }
}
