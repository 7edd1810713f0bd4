//! Tuning groups: the kinds of what is open, and making a change to them.

#[cfg(test)]
mod fix_tests;
mod forecast;
mod spawning;
#[cfg(test)]
mod tests;

use std::{mem::discriminant, sync::Arc};

pub use forecast::{Forecast, ForecastSubject};
use glam::DVec2 as Vec2;

use super::{Ability, Dialog, Event, Request, Workspace};
use crate::{
    creator::Changes,
    diagnose::{
        kinds::{Effects, Inventory, Kinds, Proposal},
        pairs::{FixStep, Tweak},
    },
    frame::Action,
    scene::{MaskKind, Scene},
};

#[derive(Default)]
pub struct State {
    /// The prefabs or kinds that clicks spawn, in turn.
    pub spawning: Vec<String>,
    pub tweak: Tweak,
    pub kinds: Arc<Kinds>,
    /// Of all that is not saved, held against the files.
    pub unsaved_effects: Effects,
    kinds_source: Option<KindsSource>,
    /// Counts the times that `kinds` was made.
    pub kinds_revision: u64,
    forecasts: Vec<Forecast>,
    /// Counts spawns and drops, so that each takes the next name or place.
    turn: usize,
}

/// What the kinds are made from: an inventory, and the run's sightings.
struct KindsSource {
    inventory: Arc<Inventory>,
    /// None while the run is outdated.
    run_generation: Option<u64>,
    sightings_revision: u64,
}

impl PartialEq for KindsSource {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.inventory, &other.inventory)
            && self.run_generation == other.run_generation
            && self.sightings_revision == other.sightings_revision
    }
}

#[derive(Clone, Debug)]
pub enum Command {
    Choose(Vec<String>, Tweak),
    /// With no name, the next of those that were chosen. The velocity is in pixels a second.
    Spawn {
        name: Option<String>,
        at: Vec2,
        velocity: Option<Vec2>,
    },
    /// Drops the second kind on the first.
    Drop([MaskKind; 2], Vec2),
    Apply(Box<Proposal>),
    /// Changes only the run, for things that no file holds.
    ApplyToRun(Vec<FixStep>),
    /// Replaces the unsaved changes to prefabs, scenes and code.
    Keep(Changes),
    /// Drops those, and the changes to the matrix too.
    DiscardChanges,
    /// Begins to count what the run would have come to.
    Forecast(ForecastSubject),
}

impl Command {
    /// What the open source has to allow.
    pub fn needs(&self) -> Option<Ability> {
        match self {
            Self::Choose(..) => None,
            Self::Spawn { .. } | Self::Drop(..) => Some(Ability::Act),
            Self::ApplyToRun(_) => Some(Ability::ActOnNode),
            Self::Apply(proposal)
                if !proposal.edits.is_empty() || !proposal.settings.is_empty() =>
            {
                Some(Ability::Fix)
            }
            Self::Apply(_) | Self::Keep(_) | Self::DiscardChanges => Some(Ability::Edit),
            Self::Forecast(_) => Some(Ability::WhatIf),
        }
    }
}

impl From<Proposal> for super::Command {
    fn from(proposal: Proposal) -> Self {
        Command::Apply(Box::new(proposal)).into()
    }
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.forecasts.iter().any(Forecast::is_busy)
    }

    pub fn forecast(&self, subject: &ForecastSubject) -> Option<&Forecast> {
        self.forecasts
            .iter()
            .find(|forecast| forecast.subject == *subject)
    }
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    if let Some(ability) = command.needs()
        && let Err(why) = workspace.allows(ability)
    {
        workspace.toast(why);
        return;
    }
    match command {
        Command::Choose(names, tweak) => {
            workspace.collisions.spawning = names;
            workspace.collisions.tweak = tweak;
        }
        Command::Spawn { name, at, velocity } => {
            if let Err(why) = spawning::spawn(workspace, name, at, velocity) {
                workspace.request(Request::Dialog(Dialog::Failure(why)));
            }
        }
        Command::Drop(kinds, at) => spawning::drop_together(workspace, &kinds, at),
        Command::Apply(proposal) => apply_proposal(workspace, &proposal),
        Command::ApplyToRun(steps) => {
            for step in steps {
                for action in step.actions(workspace.run.whole_frame()) {
                    workspace.run.act(action);
                }
            }
        }
        Command::Keep(changes) => {
            let version = workspace.document.present().with_changes(changes);
            workspace.change_to(version);
        }
        Command::DiscardChanges => discard_changes(workspace),
        Command::Forecast(subject) => {
            // One change at a time is looked at, and dropping the last one's forecast stops its
            // thread.
            let forecasts = &mut workspace.collisions.forecasts;
            forecasts.retain(|old| discriminant(&old.subject) != discriminant(&subject));
            forecasts.push(Forecast::begin(subject, workspace.run.trial()));
        }
    }
}

fn discard_changes(workspace: &mut Workspace) {
    let present = workspace.document.present();
    let version = present.with_changes(Changes::default());
    let scene = Scene {
        matrix: version.saved.matrix.clone(),
        ..Scene::clone(&version.scene)
    };
    workspace.change_to(version.with_scene(scene));
}

fn apply_proposal(workspace: &mut Workspace, proposal: &Proposal) {
    match workspace.document.present().after_proposal(proposal) {
        Ok(version) => workspace.change_to(version),
        Err(why) => {
            workspace.toast(why);
            return;
        }
    }
    // Where a script has set a cell, the run may differ even though the document already agreed.
    let in_force = workspace.run.whole_frame().matrix().clone();
    let wanted = Proposal::of_cells(proposal.cells.clone()).applied_to(&in_force);
    if wanted != in_force && workspace.run.is_settled() {
        workspace.run.act(Action::matrix_edit(&in_force, &wanted));
    }
    if let Some(step) = proposal.in_code.first() {
        workspace.toast(msg!(
            "groups-step-listed",
            step = step.describe(&workspace.scene().matrix)
        ));
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    match event {
        Event::Opened => {
            let kinds_revision = workspace.collisions.kinds_revision + 1;
            workspace.collisions = State {
                spawning: workspace.scene().spawn_on_click.clone(),
                kinds_revision,
                ..State::default()
            };
        }
        Event::Edited | Event::Restarted => workspace.collisions.forecasts.clear(),
        Event::Tick(_) => {
            workspace.refresh_kinds();
            for forecast in &mut workspace.collisions.forecasts {
                forecast.poll();
            }
        }
    }
}

impl Workspace {
    /// While the files are being read, the old kinds stay: the run's sightings would not fit them.
    pub(super) fn refresh_kinds(&mut self) {
        let inventories = &self.findings.inventories;
        // A run from before a change has seen colliders in groups that they may have left.
        let (run_generation, sightings) = if self.run.is_outdated() {
            (None, &[][..])
        } else {
            (
                Some(self.run.generation),
                &self.run.seen.counts.sightings[..],
            )
        };
        let source = KindsSource {
            inventory: inventories.present.clone(),
            run_generation,
            sightings_revision: self.run.seen.counts.revision,
        };
        if self.collisions.kinds_source.as_ref() == Some(&source) || self.findings.is_busy() {
            return;
        }
        let kinds = Kinds::of(Arc::new(inventories.present.with_sightings(sightings)));
        self.collisions.unsaved_effects = match &inventories.saved {
            Some(saved) => Effects::between(saved, &kinds),
            None => Effects::default(),
        };
        self.collisions.kinds = Arc::new(kinds);
        self.collisions.kinds_source = Some(source);
        self.collisions.kinds_revision += 1;
    }
}
