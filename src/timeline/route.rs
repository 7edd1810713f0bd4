//! The way from a game's start to one of its levels, for a level that needs what earlier scenes set
//! up. It is found by trying: start there, press buttons, and see whether the level still throws.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use super::Game;
use crate::{
    creator::Project,
    frame::{Action, Actor, Frame, LogEntry, NodeId, Place, Remark},
    message::Message,
    scene::{file_name, file_stem},
    script::running::{DatedInput, Input, InputFile, Options, Scripts},
    simulation::{Detail, Simulation, Watch},
};

const MOST_START_SCENES: usize = 3;
const MOST_TRIES: usize = 24;
const MOST_PRESSES: usize = 3;
const MOST_BUTTONS_IN_A_SCENE: usize = 4;
/// A scene that has loaded no other for so long is taken to be waiting for the player.
const FRAMES_TO_SETTLE: u32 = 200;
/// Ends the wait for scenes that load one another for ever.
const LONGEST_WAIT_FRAMES: u32 = 1200;
/// How long a level is watched for exceptions.
const FRAMES_IN_LEVEL: u32 = 120;
/// Parts of the names of the buttons that are tried first, in lower case.
const ONWARD_WORDS: &str = "start play begin enter login level game new continue 开始 进入 登录";

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The scene that it starts in.
    pub start: String,
    /// Presses of buttons and, unless the game gets there by itself, a last jump to the level.
    pub inputs: Vec<DatedInput>,
    /// The frame in which the level is loaded.
    pub arrival: u32,
    /// Fewer lines throw this way than when the level runs alone.
    pub helps: bool,
}

impl Route {
    /// The best of those that it tries. None if no other scene leads there, or if it is called off.
    pub fn to(
        level: &str,
        project: &Arc<Project>,
        options: &Options,
        is_called_off: &AtomicBool,
    ) -> Option<Self> {
        let mut alone = Attempt::start(level, project, options)?;
        alone.run_for(FRAMES_IN_LEVEL);
        let faults_alone: BTreeSet<_> = alone.faults.into_iter().map(|(_, line)| line).collect();

        let mut starts = project.scenes_to_start_in();
        starts.retain(|start| start != level);
        starts.truncate(MOST_START_SCENES);
        // Each is a start, and the buttons to press from there. Shorter ones come first.
        let mut to_try: VecDeque<(String, Vec<String>)> = starts
            .into_iter()
            .map(|start| (start, Vec::new()))
            .collect();

        let mut best = None;
        let mut lowest_cost = (usize::MAX, true);
        for _ in 0..MOST_TRIES {
            if is_called_off.load(Ordering::Relaxed) {
                return None;
            }
            let Some((start, presses)) = to_try.pop_front() else {
                break;
            };
            let Some(mut attempt) = Attempt::start(&start, project, options) else {
                continue;
            };
            attempt.play(&presses, level);
            if attempt.scene != level && presses.len() < MOST_PRESSES {
                for button in likely_buttons(attempt.simulation.frame(), &presses) {
                    to_try.push_back((start.clone(), [&presses[..], &[button]].concat()));
                }
            }
            let Some(arrival) = attempt.finish_in(level) else {
                continue;
            };
            let faults = attempt.faults_of_level(arrival, &faults_alone);
            // A jump skips what the menu's buttons set up, which may be missed only later in the level.
            let has_jumped = attempt.has_jumped();
            if (faults, has_jumped) < lowest_cost {
                lowest_cost = (faults, has_jumped);
                best = Some(Self {
                    start,
                    inputs: attempt.inputs,
                    arrival,
                    helps: faults < faults_alone.len(),
                });
            }
            if faults == 0 && !has_jumped {
                break;
            }
        }
        best
    }

    pub fn to_input_file(&self) -> InputFile {
        InputFile {
            scene: Some(self.start.clone()),
            inputs: self.inputs.clone(),
            until: Some(self.arrival),
        }
    }

    /// What to say once it has been taken.
    pub fn summary(&self) -> Message {
        msg!("route-taken", steps = self.describe(), frame = self.arrival)
    }

    /// Such as "start in Menu → press Play → straight to Level".
    pub fn describe(&self) -> Message {
        let mut steps = msg!("route-start", scene = file_stem(&self.start));
        for dated in &self.inputs {
            steps = match &dated.input {
                Input::Press(path) => msg!("route-press", before = steps, button = file_name(path)),
                Input::LoadScene(file) => {
                    msg!("route-jump", before = steps, scene = file_stem(file))
                }
                _ => steps,
            };
        }
        steps
    }
}

/// One run of the game, from some scene.
struct Attempt {
    game: Game,
    simulation: Simulation,
    inputs: Vec<DatedInput>,
    /// The file of the scene that is running, and the frame that loaded it.
    scene: String,
    loaded_in: u32,
    /// The lines that threw, each after its frame.
    faults: Vec<(u32, Option<Place>)>,
}

impl Attempt {
    fn start(file: &str, project: &Arc<Project>, options: &Options) -> Option<Self> {
        let scene = project.load(file).ok()?.scene;
        let scripts = Scripts::new(project.clone(), options).ok()?;
        let mut game = Game::Scripts(Box::new(scripts));
        let watch = Watch {
            detail: Detail::Heard,
            ..Watch::default()
        };
        let mut attempt = Self {
            simulation: game.load(&scene, watch),
            game,
            inputs: Vec::new(),
            scene: file.to_owned(),
            loaded_in: 0,
            faults: Vec::new(),
        };
        attempt.read_log();
        Some(attempt)
    }

    fn number(&self) -> u32 {
        self.simulation.frame().number()
    }

    fn read_log(&mut self) {
        let frame = self.simulation.frame();
        for entry in frame.log() {
            match entry {
                LogEntry::Action(entry) => {
                    if let Action::LoadScene { scene, .. } = &entry.action {
                        scene.file().clone_into(&mut self.scene);
                        self.loaded_in = frame.number();
                    }
                }
                LogEntry::Remark(entry) => {
                    if let (Remark::Exception(_), Actor::Script(line)) =
                        (&entry.remark, &entry.actor)
                    {
                        self.faults.push((frame.number(), line.clone()));
                    }
                }
                _ => {}
            }
        }
    }

    fn run_for(&mut self, frames: u32) {
        for _ in 0..frames {
            self.game.advance(&mut self.simulation);
            self.read_log();
        }
    }

    /// Runs until the game is in the level, or seems to wait for the player.
    fn settle(&mut self, level: &str) {
        let began = self.number();
        while self.scene != level
            && self.number() < self.loaded_in.max(began) + FRAMES_TO_SETTLE
            && self.number() < began + LONGEST_WAIT_FRAMES
        {
            self.run_for(1);
        }
    }

    /// Does nothing once the game is in the level.
    fn give(&mut self, input: Input, level: &str) {
        if self.scene == level {
            return;
        }
        let dated = DatedInput {
            frame: self.number() + 1,
            input,
        };
        if let Game::Scripts(scripts) = &mut self.game {
            scripts.feed([dated.clone()]);
        }
        self.inputs.push(dated);
        self.settle(level);
    }

    fn play(&mut self, presses: &[String], level: &str) {
        self.settle(level);
        for button in presses {
            self.give(Input::Press(button.clone()), level);
        }
    }

    /// Gives the frame that loaded the level. None if the game won't go there, or won't stay.
    fn finish_in(&mut self, level: &str) -> Option<u32> {
        self.give(Input::LoadScene(level.to_owned()), level);
        let arrival = self.loaded_in;
        self.run_for(FRAMES_IN_LEVEL);
        (self.scene == level).then_some(arrival)
    }

    fn has_jumped(&self) -> bool {
        let is_jump = |dated: &DatedInput| matches!(dated.input, Input::LoadScene(_));
        self.inputs.iter().any(is_jump)
    }

    /// How many lines throw in the level. One that throws as scripts are loaded does so only once,
    /// so it counts if it also throws when the level runs alone.
    fn faults_of_level(&self, arrival: u32, alone: &BTreeSet<Option<Place>>) -> usize {
        let mut lines = BTreeSet::new();
        for (frame, line) in &self.faults {
            if *frame >= arrival || alone.contains(line) {
                lines.insert(line);
            }
        }
        lines.len()
    }
}

/// The paths of the Buttons on show that are likeliest to lead on.
fn likely_buttons(frame: &Frame, pressed: &[String]) -> Vec<String> {
    let mut paths = Vec::new();
    for id in frame.nodes() {
        if frame.has_running_foreign(id, "cc.Button") {
            let mut names: Vec<&str> = Vec::new();
            for node in frame.ancestry(id).take_while(|&node| node != NodeId::ROOT) {
                names.push(&frame.node(node).name);
            }
            names.reverse();
            paths.push(names.join("/"));
        }
    }
    paths.retain(|path| !pressed.contains(path));
    paths.dedup();
    paths.sort_by_key(|path| {
        let name = file_name(path).to_lowercase();
        !ONWARD_WORDS.split(' ').any(|word| name.contains(word))
    });
    paths.truncate(MOST_BUTTONS_IN_A_SCENE);
    paths
}
