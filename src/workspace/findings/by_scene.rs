//! Whose findings are whose, in a run whose scripts load other scenes.
//!
//! A finding belongs to the scene that was running in its frame. One without a frame belongs to the
//! scene that was opened.

use std::{
    collections::BTreeMap,
    sync::{Arc, mpsc},
};

use crate::{
    diagnose::findings::{Finding, combine, sort_gravest_first},
    scene::Scene,
    workspace::{Workspace, in_background},
};

/// The surveys of the scenes that scripts have loaded.
#[derive(Default)]
pub(super) struct LoadedSurveys {
    by_file: BTreeMap<String, Vec<Finding>>,
    /// The file that is being surveyed.
    work: Option<(String, mpsc::Receiver<Vec<Finding>>)>,
}

/// All that the lists of findings are made from, but for the surveys.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RunProgress {
    generation: u64,
    occurrences: u64,
    scene_loads: usize,
    /// The frame that loaded the scene on show.
    loaded_in: Option<u32>,
}

impl LoadedSurveys {
    pub fn is_busy(&self) -> bool {
        self.work.is_some()
    }
}

impl Workspace {
    /// The scene on show and the frame that loaded it, if it is not the one that was opened.
    pub fn other_scene_on_show(&self) -> Option<&(u32, Arc<Scene>)> {
        let remarks = self.run.history().remarks();
        let load = remarks.scene_load_at(self.frame().number());
        load.filter(|(_, scene)| scene.file() != self.scene().file())
    }

    fn scene_file_at(&self, frame: Option<u32>) -> &str {
        let remarks = self.run.history().remarks();
        match frame.and_then(|frame| remarks.scene_load_at(frame)) {
            Some((_, scene)) => scene.file(),
            None => self.scene().file(),
        }
    }

    /// Takes a survey that is ready, and begins the next.
    pub(super) fn survey_loaded_scenes(&mut self) {
        if let Some((file, work)) = &self.findings.loaded.work {
            match work.try_recv() {
                Err(mpsc::TryRecvError::Empty) => return,
                outcome => self.take_loaded_survey(file.clone(), outcome.ok()),
            }
        }
        self.begin_loaded_survey();
    }

    pub(super) fn finish_loaded_surveys(&mut self) {
        self.survey_loaded_scenes();
        while let Some((file, work)) = self.findings.loaded.work.take() {
            self.take_loaded_survey(file, work.recv().ok());
            self.begin_loaded_survey();
        }
    }

    fn take_loaded_survey(&mut self, file: String, outcome: Option<Vec<Finding>>) {
        if outcome.is_none() {
            self.toast(msg!("findings-failed"));
        }
        self.findings.loaded.work = None;
        self.findings
            .loaded
            .by_file
            .insert(file, outcome.unwrap_or_default());
        self.findings.seen = None;
    }

    fn begin_loaded_survey(&mut self) {
        let Some(loaded) = self.next_scene_to_survey() else {
            return;
        };
        // A loaded scene runs with the rules and the matrix of the first.
        let scene = Scene {
            rules: self.scene().rules,
            matrix: self.scene().matrix.clone(),
            ..loaded.clone()
        };
        let file = scene.file().to_owned();
        let knowledge = self.findings.knowledge.clone();
        let work = in_background(move || knowledge.findings_in(&scene));
        self.findings.loaded.work = Some((file, work));
    }

    fn next_scene_to_survey(&self) -> Option<&Scene> {
        // A recording brings its findings, and otherwise the project must have been read first.
        if self.history.recording.is_some() || self.findings.work.is_some() {
            return None;
        }
        let surveyed = &self.findings.loaded.by_file;
        let loads = self.run.history().remarks().scene_loads();
        let mut scenes = loads.iter().map(|(_, scene)| &**scene);
        scenes.find(|scene| {
            // A running game's scene has no nodes unless the project has it.
            !scene.nodes.is_empty()
                && scene.file() != self.scene().file()
                && !surveyed.contains_key(scene.file())
        })
    }

    pub(super) fn gather_findings(&mut self) {
        let seen = self.run.seen.watcher.findings_by_scene();
        let progress = RunProgress {
            generation: self.run.generation,
            occurrences: seen.map(|finding| u64::from(finding.count)).sum(),
            scene_loads: self.run.history().remarks().scene_loads().len(),
            loaded_in: self.other_scene_on_show().map(|(frame, _)| *frame),
        };
        if self.findings.seen == Some(progress) {
            return;
        }
        self.findings.seen = Some(progress);
        // Only a recording's surveyed findings have frames. Resuming from it drops the later ones.
        if let Some(resumed_at) = self.run.resumed_at() {
            self.findings
                .surveyed
                .retain(|finding| finding.frame <= Some(resumed_at));
        }

        let file_on_show = self.scene_file_at(Some(self.frame().number()));
        let mut all = Vec::new();
        let mut on_show = Vec::new();
        for (file, first_loaded_in) in self.scenes_of_run() {
            let mut findings = self.findings_of_scene(file);
            if file == file_on_show {
                on_show.clone_from(&findings);
            }
            // The frame is how a saved recording tells which scene they are of.
            for finding in &mut findings {
                finding.frame = finding.frame.or(first_loaded_in);
            }
            all.extend(findings);
        }
        sort_gravest_first(&mut all);
        on_show.retain(|finding| !self.findings.knowledge.only_tells_of_syntax_error(finding));
        self.findings.all = all;
        self.findings.on_show = on_show;
        self.findings.revision += 1;
    }

    /// Each file, with the frame that first loaded it. The one that was opened has none.
    fn scenes_of_run(&self) -> BTreeMap<&str, Option<u32>> {
        let mut scenes = BTreeMap::from([(self.scene().file(), None)]);
        for (frame, scene) in self.run.history().remarks().scene_loads() {
            scenes.entry(scene.file()).or_insert(Some(*frame));
        }
        scenes
    }

    fn findings_of_scene(&self, file: &str) -> Vec<Finding> {
        let state = &self.findings;
        let is_its_own = |finding: &&Finding| self.scene_file_at(finding.frame) == file;
        let mut surveyed: Vec<Finding> =
            state.surveyed.iter().filter(is_its_own).cloned().collect();
        if let Some(of_loaded_scene) = state.loaded.by_file.get(file) {
            surveyed.extend_from_slice(of_loaded_scene);
        }
        let seen = self.run.seen.watcher.findings_by_scene().filter(is_its_own);
        let mut findings = combine(&surveyed, seen, &state.knowledge.library);
        // What a tutorial gets wrong is a matter for a lesson, and not for one's own game.
        if !self.shows_tutorial_rules() {
            findings.retain(|finding| !finding.is_about_tutorial());
        }
        findings
    }
}
