//! Making frames of a page's reports.
//!
//! A run may have many pages, one after another. Their ids all begin afresh, and a frame's must
//! never be used twice, so each page's are counted on from the last page's.

mod assets;
mod components;
mod contacts;
mod log;
mod made_up_tree;
mod nodes;
mod verdicts;
mod world;

use std::sync::Arc;

use assets::Assets;
use world::PageWorld;

use super::{
    limits,
    places::Places,
    report::{AnswerReport, EngineReport, Fault, FrameReport, SettingsReport, SubscriptionReport},
    rows::{CALLBACKS, item_at, rows_in},
};
use crate::{
    capture::{self, MOST_FRAMES, Unchecked},
    creator::Project,
    frame::{
        Answer, ComponentId, Frame, Interruption, NodeId, Phase, RealBackEnd, RealEngine,
        Subscription,
    },
    geometry::Vec2,
    rules::{BackEnd, Engine, Matrix, Query, RuleSet, parse_any_creator_version},
    scene::{
        Settings,
        limits::{MAGNITUDE, SUB_STEPS, TIME_STEPS},
    },
};

pub struct FrameMaker {
    /// The next frame is made in this. After a fault it must not be looked at.
    frame: Frame,
    /// The last one that was whole.
    last: Option<Arc<Frame>>,
    page: Page,
    places: Places,
    assets: Assets,
    unchecked: Unchecked,
    /// Counts towards [`limits::KEPT_BYTES`].
    kept_bytes: usize,
    highest_serial: u64,
}

/// What belongs to one page.
#[derive(Default)]
struct Page {
    /// What its ids are counted on from.
    nodes_before: u32,
    components_before: u32,
    serials_before: u64,
    frames_before: u32,
    frames: u32,
    world: PageWorld,
}

impl FrameMaker {
    pub fn new(project: Option<Arc<Project>>, places: Places) -> Self {
        let mut maker = Self {
            frame: Frame::default(),
            last: None,
            page: Page::default(),
            places,
            assets: Assets::new(project),
            unchecked: Unchecked::default(),
            kept_bytes: 0,
            highest_serial: 0,
        };
        maker.begin_page();
        maker
    }

    pub fn places(&self) -> &Places {
        &self.places
    }

    /// All that the last page had is gone.
    pub fn begin_page(&mut self) {
        self.frame = match &self.last {
            Some(last) => Frame::clone(last),
            None => nodes::frame_with_root(),
        };
        nodes::destroy_all(&mut self.frame);
        self.places.begin_page();
        self.unchecked = Unchecked::default();
        self.page = Page {
            nodes_before: self.frame.next_node().0 - 1,
            components_before: self.frame.next_component().0,
            serials_before: self.highest_serial,
            frames_before: self.last.as_ref().map_or(0, |last| last.number() + 1),
            ..Page::default()
        };
    }

    /// The number of the page's last frame. None if it has sent none.
    pub fn last_of_page(&self) -> Option<u32> {
        self.number_in_run(self.page.frames.checked_sub(1)?)
    }

    /// For a frame that the page has sent, by the page's own count.
    pub fn number_in_run(&self, of_page: u32) -> Option<u32> {
        if of_page < self.page.frames {
            Some(self.page.frames_before + of_page)
        } else {
            None
        }
    }

    /// After a fault, nothing more of the page may be given to it.
    pub fn make(&mut self, report: FrameReport, numbers: &[u8]) -> Result<Arc<Frame>, Fault> {
        let rows = rows_in(numbers)?;
        self.frame.number = self.page.frames_before + self.page.frames;
        if self.frame.number > MOST_FRAMES {
            return Err(Fault::TooMuch("frames"));
        }
        let is_first = self.page.frames == 0;
        if is_first && (report.engine.is_none() || report.settings.is_none()) {
            return Err(Fault::malformed("engine"));
        }
        let interruptions = self.interruptions(&report);
        for site in report.sites {
            self.places.add(site)?;
        }
        if let Some(engine) = report.engine {
            self.set_engine(engine)?;
        }
        if let Some(settings) = report.settings {
            self.set_settings(&settings);
        }
        if let Some(matrix) = report.matrix {
            self.set_matrix(matrix);
        }
        self.set_clock(report.steps, report.seconds);
        self.frame.game_view = report.view;

        self.update_nodes(report.nodes)?;
        self.update_components(report.components)?;
        self.update_world(report.shapes, &rows, report.tree_root)?;
        self.unchecked
            .check_and_mirror(&mut self.frame, &self.page.world.tables)?;
        self.write_log(&interruptions, report.launched, &rows, report.notes)?;
        capture::check_log(&self.frame)?;

        self.page.frames += 1;
        let frame = Arc::new(self.frame.clone());
        self.last = Some(frame.clone());
        Ok(frame)
    }

    /// Of the page's last frame. One that names a collider which we have yet to hear of is left out.
    pub fn answers(&self, reports: Vec<AnswerReport>) -> Vec<(Query, Answer)> {
        let reports = reports.into_iter().take(limits::QUESTIONS);
        reports
            .filter_map(|report| self.answer(report).ok())
            .collect()
    }

    fn interruptions(&self, report: &FrameReport) -> Vec<Interruption> {
        let mut interruptions = Vec::new();
        if self.page.frames == 0 && self.last.is_some() {
            interruptions.push(Interruption::NewPage);
        }
        if report.missed > 0 {
            interruptions.push(Interruption::FramesMissed(report.missed));
        }
        if report.left_out > 0 {
            interruptions.push(Interruption::EntriesLeftOut(report.left_out));
        }
        interruptions
    }

    fn set_engine(&mut self, mut report: EngineReport) -> Result<(), Fault> {
        limits::shorten(&mut report.version, limits::NAME);
        let back_end = match report.back_end {
            RealBackEnd::Builtin => BackEnd::Builtin,
            RealBackEnd::Box2d | RealBackEnd::Wasm | RealBackEnd::None => BackEnd::Box2d,
        };
        let version = parse_any_creator_version(&report.version);
        self.frame.rules = RuleSet::of(Engine::Creator(back_end)).in_version(version);
        self.frame.real_engine = Some(Arc::new(RealEngine {
            subscriptions: self.subscriptions(&report.subscriptions)?,
            version: report.version,
            back_end: report.back_end,
            has_bare_fixtures: report.has_bare_fixtures,
        }));
        Ok(())
    }

    fn subscriptions(&self, reports: &[SubscriptionReport]) -> Result<Vec<Subscription>, Fault> {
        let mut subscriptions = Vec::new();
        for &(callback, site) in reports.iter().take(limits::SUBSCRIPTIONS) {
            if let Some(handler) = self.places.site(site)?.place.clone() {
                let callback = item_at(&CALLBACKS, callback)?;
                subscriptions.push(Subscription { callback, handler });
            }
        }
        Ok(subscriptions)
    }

    /// A game with no physics has no step, and a hidden one no screen.
    fn set_settings(&mut self, report: &SettingsReport) {
        let usual = Settings::default();
        let largest = Vec2::splat(MAGNITUDE);
        let system = &mut self.frame.system;
        system.gravity = report.gravity.clamp(-largest, largest);
        system.enabled = report.enabled;
        system.auto_simulation = report.auto_simulation;
        system.paused = report.paused;
        system.max_sub_steps = (report.max_sub_steps as u32).clamp(1, SUB_STEPS);
        system.fixed_time_step = usual.fixed_time_step;
        if TIME_STEPS.contains(&report.fixed_time_step) {
            system.fixed_time_step = report.fixed_time_step;
        }
        system.screen = usual.screen;
        if report.screen.min_element() >= 1.0 {
            system.screen = report.screen.min(largest);
        }
    }

    /// A release build may have lost its groups' names, and the matrix shows only named rows.
    fn set_matrix(&mut self, mut matrix: Matrix) {
        let in_project = self.assets.project().map(|project| project.matrix());
        for (row, name) in matrix.names.iter_mut().enumerate() {
            if name.is_none() {
                *name = in_project.and_then(|known| known.names[row].clone());
            }
            if name.is_none() && row == 0 {
                name.clone_from(&Matrix::default().names[0]);
            }
            // The engine gives every row that it was told nothing of a mask of DEFAULT alone.
            if name.is_none() && matrix.rows[row] > 1 {
                *name = Some(format!("1<<{row}"));
            }
            if let Some(name) = name {
                limits::shorten(name, limits::NAME);
            }
        }
        self.frame.matrix = Arc::new(matrix);
    }

    fn set_clock(&mut self, steps: u32, seconds: f64) {
        /// A longer time than this was a pause.
        const LONGEST_FRAME: f64 = 1.0;
        self.frame.phase = Phase::BetweenFrames;
        self.frame.sub_step = steps.min(SUB_STEPS);
        self.frame.system.dt = seconds.clamp(0.0, LONGEST_FRAME);
        self.frame.system.time += self.frame.system.dt;
    }

    fn back_end(&self) -> RealBackEnd {
        let engine = self.frame.real_engine();
        engine.map_or(RealBackEnd::None, |engine| engine.back_end)
    }

    /// The node need not exist yet.
    fn node_id(&self, of_page: u32) -> NodeId {
        if of_page == NodeId::ROOT.0 {
            NodeId::ROOT
        } else {
            NodeId(self.page.nodes_before.saturating_add(of_page))
        }
    }

    /// The component need not exist yet.
    fn component_id(&self, of_page: u32) -> ComponentId {
        ComponentId(self.page.components_before.saturating_add(of_page))
    }

    fn serial(&mut self, of_page: u32) -> u64 {
        let serial = self.page.serials_before + u64::from(of_page);
        self.highest_serial = self.highest_serial.max(serial);
        serial
    }

    /// Counts what a page makes us keep for the rest of the run.
    fn keep(&mut self, bytes: usize) -> Result<(), Fault> {
        self.kept_bytes += bytes;
        if self.kept_bytes > limits::KEPT_BYTES {
            return Err(Fault::TooMuch("bytes"));
        }
        Ok(())
    }
}
