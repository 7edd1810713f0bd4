//! What subcommands take in: the `PATH` that most of them have, and the names of groups.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
};

use super::{
    output::{Failure, print_aside, warn},
    playthrough::FrameSource,
};
use crate::{
    cocos2dx,
    creator::{self, Opened, Project},
    diagnose::{
        findings::{Library, Scope},
        kinds::{Inventory, Kinds, RunCounts},
    },
    frame::Frame,
    message::Message,
    recording::{self, RecordingFile},
    rules::{Group, Matrix, RuleSet},
    scene::{Scene, file_stem},
    script::running::{DatedInput, InputFile, Options, Scripts},
    simulation::{Detail, Watch},
    timeline::{Game, Route},
};

#[derive(clap::Args)]
pub struct SceneArgs {
    /// A .ron scene, a Creator .scene or .prefab, a project folder, or a .lens recording. `kinds`,
    /// `explain` and `check` also take the folder of a cocos2d-x or axmol project
    pub path: PathBuf,
    /// Follow other rules than the scene's: creator, creator-builtin, creator-documented,
    /// cocos2d-x (also cocos2d-x-4.0 or axmol), cocos2d-x-3.4 or cocos2d-x-documented
    #[arg(long, value_name = "NAME")]
    pub rules: Option<RuleSet>,
}

/// For the subcommands that run a scene.
#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Run the project's scripts too
    #[arg(long)]
    scripts: bool,
    /// Play the keys, touches, button presses and typed text in this file. It turns --scripts on
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Come to the scene from the game's start scene, as a level that needs what earlier scenes
    /// set up must. It turns --scripts on
    #[arg(long, conflicts_with = "input")]
    from_start: bool,
}

impl SceneArgs {
    /// Also prints the warnings.
    pub fn open(&self) -> Result<Opened, Failure> {
        if recording::is_recording(&self.path) {
            let (mut opened, _) = self.open_recording()?;
            // The project that it came from is not here to be found.
            opened.scene.origin = None;
            return Ok(opened);
        }
        let opened = creator::open(&self.path).map_err(|why| unless_code(&self.path, why))?;
        Ok(self.prepared(opened))
    }

    fn prepared(&self, mut opened: Opened) -> Opened {
        opened.scene.rules = self.rules.unwrap_or(opened.scene.rules);
        for notice in opened.notices() {
            warn(notice);
        }
        opened
    }

    fn open_recording(&self) -> Result<(Opened, FrameSource), Message> {
        let name = self.path.display().to_string();
        let without_project = |scene| Opened {
            scene,
            project: None,
            warnings: Vec::new(),
        };
        match recording::open(&self.path, self.rules)? {
            RecordingFile::Stored(recording) => Ok((
                without_project(recording.scene.clone()),
                FrameSource::Stored { recording, name },
            )),
            RecordingFile::InputsOnly(recording) => Ok((
                without_project(recording.scene),
                FrameSource::Game(Game::Tape(recording.tape)),
            )),
        }
    }
}

impl RunArgs {
    pub fn open(&self) -> Result<(Opened, FrameSource), Failure> {
        if recording::is_recording(&self.scene.path) {
            if self.input.is_some() || self.from_start {
                return Err(msg!("input-for-recording").into());
            }
            return Ok(self.scene.open_recording()?);
        }
        let mut opened = self.scene.open()?;
        let played = self.input_for(&opened)?;
        if let Some(project) = &opened.project
            && let Some(start) = &played.scene
            && start != opened.scene.file()
        {
            if !self.from_start && !self.scene.path.is_dir() {
                warn(msg!("input-begins-elsewhere", scene = start));
            }
            opened = self.scene.prepared(project.load(start)?);
        }
        let source = self.source_with(&opened, played.inputs)?;
        Ok((opened, source))
    }

    pub fn runs_scripts(&self) -> bool {
        self.scripts || self.input.is_some() || self.from_start
    }

    /// For when scripts have thrown, perhaps for want of what an earlier scene sets up.
    pub fn suggest_start_scene(&self, opened: &Opened) {
        if self.runs_scenes_alone()
            && let Some(project) = &opened.project
            && let Some(start) = project.scenes_to_start_in().first()
            && start != opened.scene.file()
        {
            print_aside(msg!("route-suggested", scene = file_stem(start)));
        }
    }

    /// For one of the scenes of a whole project. None if the input begins in another, since then
    /// only that run was asked for.
    pub fn source_for(&self, opened: &Opened) -> Result<Option<FrameSource>, Failure> {
        if self.from_start {
            return Err(msg!("route-needs-a-scene").into());
        }
        let played = self.input_for(opened)?;
        if played
            .scene
            .is_some_and(|start| start != opened.scene.file())
        {
            return Ok(None);
        }
        self.source_with(opened, played.inputs).map(Some)
    }

    /// Warns if the run ends before its input does.
    pub fn warn_of_unplayed_input(&self, frames: u32) {
        // A bad file is refused where it is played.
        if let Some(path) = &self.input
            && let Ok(played) = InputFile::read(path, None)
            && played.last_frame() > frames
        {
            warn(msg!(
                "input-unplayed",
                last = played.last_frame(),
                frames = frames
            ));
        }
    }

    /// Whether scenes run as they stand, and not after those that a player would come through.
    pub fn runs_scenes_alone(&self) -> bool {
        self.input.is_none() && !self.from_start
    }

    fn input_for(&self, opened: &Opened) -> Result<InputFile, Message> {
        if let Some(path) = &self.input {
            return InputFile::read(path, opened.project.as_deref());
        }
        if !self.from_start {
            return Ok(InputFile::default());
        }
        let project = opened.project.as_ref().ok_or(msg!("script-no-project"))?;
        let level = opened.scene.file();
        let route = Route::to(level, project, &Options::default(), &AtomicBool::new(false));
        let route = route.ok_or_else(|| msg!("route-none", scene = file_stem(level)))?;
        print_aside(route.summary());
        Ok(route.to_input_file())
    }

    /// Runs the scene, with its scripts if they were asked for.
    fn source_with(
        &self,
        opened: &Opened,
        inputs: Vec<DatedInput>,
    ) -> Result<FrameSource, Failure> {
        if !self.runs_scripts() {
            return Ok(FrameSource::Game(Game::None));
        }
        let Some(project) = &opened.project else {
            warn(msg!("script-no-project"));
            return Ok(FrameSource::Game(Game::None));
        };
        let mut scripts = Scripts::new(project.clone(), &Options::default())?;
        scripts.feed(inputs);
        Ok(FrameSource::Game(Game::Scripts(Box::new(scripts))))
    }
}

/// A number could be a row or a bit value, so only names are taken.
pub fn group_named(name: &str, matrix: &Matrix) -> Result<Group, Message> {
    let known: Vec<_> = matrix.named().map(|(_, name)| name).collect();
    matrix
        .find(name)
        .ok_or_else(|| msg!("set-no-group", name = name, known = known.join(", ")))
}

/// Reads the whole project, and warns of each file that can't be read.
pub fn library_of(project: Option<Arc<Project>>) -> Library {
    let library = Library::of(project);
    for why in &library.unread {
        warn(why.clone());
    }
    library
}

/// The scenes that the library has read, without its prefabs.
pub fn scenes_in(library: &Library) -> impl Iterator<Item = &Scene> {
    library
        .assets
        .iter()
        .filter(|(file, _)| !file.ends_with(".prefab"))
        .map(|(_, scene)| &**scene)
}

/// One of those, ready to run under these rules.
pub fn scene_to_run(scene: &Scene, library: &Library, rules: RuleSet) -> Opened {
    Opened {
        scene: Scene {
            rules,
            ..scene.clone()
        },
        project: library.project.clone(),
        warnings: Vec::new(),
    }
}

pub fn kinds_of_project(project: &Arc<Project>) -> Kinds {
    Kinds::of(
        Inventory::of(
            Scope::Project(project.rules()),
            &library_of(Some(project.clone())),
        )
        .into(),
    )
}

/// Runs a scene up to a frame, and counts what happens on the way.
pub fn run_counting(
    opened: &Opened,
    source: FrameSource,
    frames: u32,
) -> Result<(Frame, RunCounts), Message> {
    let mut run = source.start(
        &opened.scene,
        Watch {
            detail: Detail::Heard,
            ..Watch::default()
        },
    )?;
    let mut counts = RunCounts::starting_at(run.frame(), &opened.scene.matrix);
    let frames = run.last_of(frames);
    while run.frame().number() < frames {
        run.advance()?;
        counts.observe(run.frame());
    }
    if let Some(why) = run.halt() {
        return Err(why);
    }
    Ok((run.frame().clone(), counts))
}

/// Why a path did not open, in other words if it is a project that only some subcommands read.
pub fn unless_code(path: &Path, why: Message) -> Message {
    if cocos2dx::is_project_root(path) {
        return msg!("code-only-read", path = path.display().to_string());
    }
    why
}
