//! Opening a scene. It is read on another thread, so that the window answers and the user can
//! cancel.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use super::{
    Aim, Dialog, Document, Event, Request, Run, Tool, Topic, Version, Workspace,
    code::{self, CodeWork},
    drop_in_background,
    fresh_files::{FreshFiles, Work},
    gallery::{Exhibit, Section},
    run::{AttachedRun, ReadRecording},
};
use crate::{
    attach,
    creator::{self, Opened, Project},
    message::Message,
    recording::{self, InputsOnly, Recording, RecordingFile},
    rules::RuleSet,
    scene::{Applied, Edit, Probe, Scene},
};

/// Of the files that the open dialog offers.
pub const EXTENSIONS: &[&str] = &["ron", "scene", "prefab", recording::EXTENSION];

#[derive(Clone, Debug)]
pub enum Source {
    Untitled,
    /// A scene's file, or a project's folder.
    File(PathBuf),
    /// A scene or a prefab of a project that is open already.
    InProject(Arc<Project>, String),
    Gallery(&'static Exhibit),
    /// A game that runs in the real engine.
    Game(attach::Options),
    /// The one that was put aside, with its run so far.
    BackToGame(attach::Options),
    /// The frame on show, which has this number, as a scene.
    Moment(u32),
}

impl Source {
    /// `rules` replace the scene's own.
    fn read(
        &self,
        home: &Path,
        rules: Option<RuleSet>,
        memory_cap: usize,
    ) -> Result<Loaded, Message> {
        let folder = match self {
            Self::File(path) => Some(path.clone()),
            Self::Gallery(exhibit) => exhibit.folder_of_code(home)?,
            _ => None,
        };
        if let Some(folder) = folder
            && let Some(work) = code::open(&folder, rules)?
        {
            return Ok(Loaded {
                code: Some(work),
                ..Loaded::without_project(Scene::default())
            });
        }
        let mut opened = match self {
            Self::Untitled | Self::Moment(_) => Loaded::without_project(Scene::default()).opened,
            Self::Game(options) => {
                let opened = document_of_game(options)?;
                let attached = AttachedRun::start(options.clone(), memory_cap)?;
                let past = Past::Game(Box::new(attached));
                return Ok(Loaded {
                    past,
                    ..opened.into()
                });
            }
            Self::BackToGame(options) => {
                let opened = document_of_game(options)?;
                let past = Past::GameAside;
                return Ok(Loaded {
                    past,
                    ..opened.into()
                });
            }
            Self::File(path) if recording::is_recording(path) => {
                return Loaded::of_recording(path, rules);
            }
            Self::File(path) => open_to_play(path)?,
            Self::InProject(project, file) => project.on_disk().load(file)?,
            Self::Gallery(exhibit) => exhibit.open(home)?,
        };
        opened.scene.rules = rules.unwrap_or(opened.scene.rules);
        Ok(opened.into())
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
            Self::Game(options) | Self::BackToGame(options) => {
                msg!("window-verbatim", text = options.target.to_string())
            }
            Self::Moment(frame) => msg!("attach-moment-title", frame = *frame),
        }
    }
}

/// A game whose colliders are all spawned is opened where it starts, and not on one of its prefabs.
fn open_to_play(path: &Path) -> Result<Opened, Message> {
    let opened = creator::open(path)?;
    if let Some(project) = &opened.project
        && Project::is_root(path)
        && opened.scene.file().ends_with(".prefab")
        && let Some(start) = project.scenes_to_start_in().first()
    {
        return project.load(start);
    }
    Ok(opened)
}

/// A scene of its project stands for that, whichever one the game is in.
fn document_of_game(options: &attach::Options) -> Result<Opened, Message> {
    let Some(project) = &options.project else {
        return Ok(Loaded::without_project(Scene::default()).opened);
    };
    let mut opened = open_to_play(project.root())?;
    // What we could not simulate of it, the engine can.
    opened.warnings.clear();
    Ok(opened)
}

pub(super) struct Loaded {
    opened: Opened,
    past: Past,
    /// A cocos2d-x project, which takes the place of the scene.
    code: Option<CodeWork>,
}

/// The run that came with a scene.
enum Past {
    None,
    InputsOnly(Box<InputsOnly>),
    Stored(Box<Recording>, Box<ReadRecording>),
    Game(Box<AttachedRun>),
    GameAside,
}

impl From<Opened> for Loaded {
    fn from(opened: Opened) -> Self {
        Self {
            opened,
            past: Past::None,
            code: None,
        }
    }
}

impl Loaded {
    pub fn without_project(scene: Scene) -> Self {
        Opened {
            scene,
            project: None,
            warnings: Vec::new(),
        }
        .into()
    }

    fn of_recording(path: &Path, rules: Option<RuleSet>) -> Result<Self, Message> {
        let (scene, past) = match recording::open(path, rules)? {
            RecordingFile::InputsOnly(recording) => {
                (recording.scene.clone(), Past::InputsOnly(recording))
            }
            RecordingFile::Stored(recording) => {
                let frames = ReadRecording::of(&recording, &path.display().to_string())?;
                (
                    recording.scene.clone(),
                    Past::Stored(recording, Box::new(frames)),
                )
            }
        };
        Ok(Self {
            past,
            ..Self::without_project(scene)
        })
    }
}

/// A source that is being read.
pub(super) struct Opening {
    source: Source,
    began: Instant,
    /// They take the place of its own.
    kept_probes: Option<Vec<Probe>>,
    outcome: mpsc::Receiver<Result<Loaded, Message>>,
}

impl Workspace {
    /// What is being opened, and how long that has taken.
    pub fn opening(&self) -> Option<(Message, Duration)> {
        self.opening
            .as_ref()
            .map(|opening| (opening.source.title(), opening.began.elapsed()))
    }

    /// Opens on this thread, without asking about unsaved work.
    pub fn open_now(&mut self, source: Source) -> Result<(), Message> {
        let opened = match source {
            Source::Moment(_) => Loaded::without_project(self.scene_of_moment()?),
            _ => source.read(
                &self.home,
                self.rules_to_open_with,
                self.preferences.memory_cap(),
            )?,
        };
        self.adopt(source, opened);
        Ok(())
    }

    pub(super) fn begin_opening(&mut self, source: Source) {
        match source {
            // It is made of what is on show, and not read from anywhere.
            Source::Moment(_) => {
                if let Err(why) = self.open_now(source) {
                    self.request(Request::Dialog(Dialog::Failure(why)));
                }
                return;
            }
            Source::Game(_) => self.stop_serving(),
            _ => {}
        }
        let wanted = source.clone();
        let memory_cap = self.preferences.memory_cap();
        let home = self.home.clone();
        let rules = self.rules_to_open_with;
        let outcome = super::in_background(move || wanted.read(&home, rules, memory_cap));
        self.opening = Some(Opening {
            source,
            began: Instant::now(),
            outcome,
            kept_probes: None,
        });
    }

    /// Goes back to the recording that was resumed from. The user's probes come along.
    pub(super) fn reopen_recording(&mut self) {
        let probes = self.scene().probes.clone();
        self.begin_opening(self.source.clone());
        if let Some(opening) = &mut self.opening {
            opening.kept_probes = Some(probes);
        }
    }

    pub(super) fn finish_opening(&mut self) {
        /// Most scenes are read within this, and so appear in the very next frame.
        const WAIT: Duration = Duration::from_millis(10);
        let Some(opening) = self.opening.take() else {
            return;
        };
        let outcome = match opening.outcome.recv_timeout(WAIT) {
            Ok(outcome) => outcome,
            Err(mpsc::RecvTimeoutError::Timeout) => {
                self.opening = Some(opening);
                return;
            }
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                Err(msg!("window-reader-failed", name = opening.source.title()))
            }
        };
        match outcome {
            Ok(loaded) => {
                self.adopt(opening.source, loaded);
                if let Some(probes) = opening.kept_probes
                    && probes != self.scene().probes
                {
                    self.edit(&Edit::SetProbes(probes));
                }
            }
            Err(why) if matches!(opening.source, Source::Game(_)) => {
                self.request(Request::Dialog(Dialog::Attach(Some(why))));
            }
            Err(why) => self.request(Request::Dialog(Dialog::Failure(why))),
        }
    }

    /// Makes a scene the open one, and plays it or shows its recording.
    pub(super) fn adopt(&mut self, source: Source, loaded: Loaded) {
        self.rules_to_open_with = None;
        self.close_recording();
        self.put_game_aside();
        self.adopt_document(&source, loaded.opened);
        if let Some(work) = loaded.code {
            self.document = Document::new(work.into_version());
            self.request(Request::Topic(Topic::Groups));
        }
        self.selection.clear();
        self.hovered.clear();
        self.follows_selection = false;
        self.tool = if self.scene().spawn_on_click.is_empty() {
            Tool::Select
        } else {
            Tool::Spawn
        };
        if let Source::File(path) = &source {
            self.preferences
                .note_recent(std::path::absolute(path).unwrap_or_else(|_| path.clone()));
        }
        self.source = source;
        self.request(Request::StartPage(false));
        self.request(Request::Camera(Aim::FirstView));
        if let Some(topic) = self.topic_of_lesson() {
            self.request(Request::Topic(topic));
        }

        self.edits_since_run = Applied::default();
        let run = match loaded.past {
            Past::Game(_) | Past::GameAside => Run::empty(self.preferences.memory_cap()),
            _ => Run::new(self.document.present().clone(), self.setup()),
        };
        drop_in_background(std::mem::replace(&mut self.run, run));
        let mut stored = None;
        let mut kept_probes = None;
        match loaded.past {
            // The user has picked this very moment to look at.
            Past::None if matches!(self.source, Source::Moment(_)) => {}
            Past::None => {
                let has_action = !self.scene().nodes.is_empty() || self.tool == Tool::Spawn;
                self.run.play(has_action);
            }
            Past::Game(attached) => self.show_new_game(*attached),
            Past::GameAside => kept_probes = self.show_game_again(),
            Past::InputsOnly(recording) => self.run.replay(&recording),
            Past::Stored(recording, frames) => {
                self.tool = Tool::Select;
                self.run.show_recording(*frames);
                self.take_on_recording(&recording);
                stored = Some(recording);
            }
        }
        self.announce(Event::Opened);
        self.finish_rerun_if_patient();
        // This comes last, because features clear what they show when they hear of a new document.
        if let Some(recording) = stored {
            self.restore_view(&recording);
        }
        if let Some(probes) = kept_probes
            && probes != self.scene().probes
        {
            self.edit(&Edit::SetProbes(probes));
        }
    }

    fn adopt_document(&mut self, source: &Source, opened: Opened) {
        self.notices = opened.notices();
        let Opened { scene, project, .. } = opened;
        if self.project().map(|open| open.root()) != project.as_ref().map(|next| next.root()) {
            self.scripting.options = Default::default();
        }
        let is_ours = matches!(source, Source::File(path) if super::editing::is_ours(path));
        let is_project_file = project.is_some() && scene.origin.is_some() && !is_ours;
        let fresh = Version::new(scene, project, is_project_file);
        if self.stays_in_project(source) {
            self.carry_changes_to(fresh);
        } else {
            self.document = Document::new(fresh);
        }
    }

    /// Whether opening this keeps the project, and so the unsaved changes to it.
    pub(super) fn stays_in_project(&self, source: &Source) -> bool {
        let Some(open) = self.project() else {
            return false;
        };
        match source {
            Source::InProject(project, _) => project.root() == open.root(),
            Source::File(path) => {
                !super::editing::is_ours(path) && !recording::is_recording(path) && open.holds(path)
            }
            Source::Game(options) | Source::BackToGame(options) => options
                .project
                .as_ref()
                .is_some_and(|project| project.root() == open.root()),
            Source::Untitled | Source::Gallery(_) | Source::Moment(_) => false,
        }
    }

    /// Takes the changes to the project, and their undos, to another of its scenes.
    fn carry_changes_to(&mut self, fresh: Version) {
        let mut files = FreshFiles::new(fresh);
        let mut carry = |old: &Version| {
            let base = files.with_settings_of(&Work::of(old)).version;
            let mut scene = Scene::clone(&base.scene);
            if old.is_project_file {
                scene.matrix = scene
                    .matrix
                    .with_changes(&old.saved.matrix, &old.scene.matrix);
            }
            base.with_scene(scene)
        };
        let present = carry(self.document.present());
        self.document.rebase(present, carry);
    }

    fn topic_of_lesson(&self) -> Option<Topic> {
        let Source::Gallery(exhibit) = self.source else {
            return None;
        };
        Some(match exhibit.section {
            Section::Start | Section::Collisions => Topic::Groups,
            Section::Queries => Topic::Queries,
            Section::Callbacks => Topic::Callbacks,
        })
    }
}
