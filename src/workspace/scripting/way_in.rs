//! Getting to a level: from the game's start scene, or by what was played and saved earlier.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, TryRecvError},
    },
};

use crate::{
    frame::Remark,
    message::Message,
    scene::{Output, file_stem},
    script::running::InputFile,
    timeline::{Plan, Route},
    workspace::{Command, Dialog, Request, Source, Tool, Workspace, in_background},
};

/// Input that is played at once whenever the run starts again.
pub struct WayIn {
    played: InputFile,
    pub summary: Message,
}

#[derive(Default)]
pub enum RouteSearch {
    #[default]
    NotBegun,
    Running(RunningSearch),
    Ended(Option<Route>),
}

pub struct RunningSearch {
    outcome: Receiver<Option<Route>>,
    is_called_off: Arc<AtomicBool>,
    /// The user waits for it, to go that way.
    is_awaited: bool,
}

impl Drop for RunningSearch {
    fn drop(&mut self) {
        self.is_called_off.store(true, Ordering::Relaxed);
    }
}

impl Workspace {
    /// What a restart plays at once, and up to which frame.
    pub(in crate::workspace) fn way_in(&self) -> (Plan, u32) {
        match &self.scripting.way_in {
            Some(way) if self.preferences.scripts => {
                (Plan::of_inputs(way.played.inputs.clone()), way.played.end())
            }
            _ => (Plan::default(), 0),
        }
    }

    /// Whether the document is one of several scenes of a game that runs.
    pub fn has_other_scenes(&self) -> bool {
        self.run.runs_scripts()
            && self.document.present().is_project_file
            && self.scene().file().ends_with(".scene")
            && self
                .project()
                .is_some_and(|project| project.scenes().len() > 1)
    }

    pub(super) fn open_start_scene(&mut self) {
        let Some(project) = self.project().cloned() else {
            return;
        };
        if let Some(start) = project.scenes_to_start_in().into_iter().next() {
            self.toast(msg!("route-start-is", scene = file_stem(&start)));
            self.apply(Command::Open(Source::InProject(project, start)));
        }
    }

    pub(super) fn come_from_start(&mut self) {
        self.search_for_route();
        match &mut self.scripting.route {
            RouteSearch::NotBegun => {}
            RouteSearch::Running(search) => search.is_awaited = true,
            RouteSearch::Ended(None) => {
                self.toast(msg!("route-none", scene = file_stem(self.scene().file())));
            }
            RouteSearch::Ended(Some(route)) => {
                let way = WayIn {
                    played: route.to_input_file(),
                    summary: route.summary(),
                };
                self.take_way(way);
            }
        }
    }

    fn search_for_route(&mut self) {
        if !matches!(self.scripting.route, RouteSearch::NotBegun) || !self.has_other_scenes() {
            return;
        }
        let Some(project) = self.project().cloned() else {
            return;
        };
        let level = self.scene().file().to_owned();
        let options = self.scripting.options.clone();
        let is_called_off = Arc::new(AtomicBool::new(false));
        let flag = is_called_off.clone();
        self.scripting.route = RouteSearch::Running(RunningSearch {
            outcome: in_background(move || Route::to(&level, &project, &options, &flag)),
            is_called_off,
            is_awaited: false,
        });
    }

    /// Looks for a route as soon as the open scene throws, so that it is there to be offered.
    pub(super) fn follow_route_search(&mut self) {
        let remarks = self.run.history().remarks();
        let has_thrown = remarks.gaps().iter().any(|gap| {
            matches!(gap.remark, Remark::Exception(_)) && remarks.scene_load_at(gap.frame).is_none()
        });
        if has_thrown && self.scripting.way_in.is_none() && self.run.attached().is_none() {
            self.search_for_route();
        }
        let RouteSearch::Running(search) = &self.scripting.route else {
            return;
        };
        let route = match search.outcome.try_recv() {
            Ok(route) => route,
            Err(TryRecvError::Empty) => return,
            Err(TryRecvError::Disconnected) => None,
        };
        let is_awaited = search.is_awaited;
        self.scripting.route = RouteSearch::Ended(route);
        self.revision += 1;
        if is_awaited {
            self.come_from_start();
        }
    }

    pub(super) fn replay_input(&mut self, path: &Path) {
        match InputFile::read(path, self.project().map(Arc::as_ref)) {
            Ok(played) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let summary = msg!("input-replayed", file = name, frame = played.end());
                self.take_way(WayIn { played, summary });
            }
            Err(why) => self.request(Request::Dialog(Dialog::Failure(why))),
        }
    }

    fn take_way(&mut self, way: WayIn) {
        if let Some(project) = self.project().cloned()
            && let Some(start) = way.played.scene.clone()
            && start != self.scene().file()
        {
            self.scripting.way_to_come = Some(way);
            self.apply(Command::Open(Source::InProject(project, start)));
            return;
        }
        self.toast(way.summary.clone());
        self.scripting.way_in = Some(way);
        self.restart();
        self.apply(Command::Tool(Tool::Play));
    }

    /// For when another document has been opened.
    pub(super) fn take_way_to_come(&mut self) {
        self.scripting.way_in = None;
        self.scripting.route = RouteSearch::NotBegun;
        // The user may have called that opening off, and opened something else.
        if let Some(way) = self.scripting.way_to_come.take()
            && way.played.scene.as_deref() == Some(self.scene().file())
        {
            self.take_way(way);
        }
    }

    /// All that has been played up to the playhead.
    pub fn played_input(&self) -> InputFile {
        let mut played = InputFile::default();
        if self.document.present().is_project_file {
            played.scene = Some(self.scene().file().to_owned());
        }
        for dated in self.run.plan().inputs() {
            if dated.frame <= self.run.newest_playhead() {
                played.inputs.push(dated.clone());
            }
        }
        if self.run.newest_playhead() > played.last_frame() {
            played.until = Some(self.run.newest_playhead());
        }
        played
    }

    pub(super) fn save_input(&mut self, path: &Path) {
        let played = self.played_input();
        match Output::PlayedInput.write(path, played.to_text()) {
            Ok(()) => self.toast(msg!(
                "input-saved",
                file = path.display().to_string(),
                frame = self.run.newest_playhead()
            )),
            Err(why) => self.request(Request::Dialog(Dialog::Failure(why))),
        }
    }
}
