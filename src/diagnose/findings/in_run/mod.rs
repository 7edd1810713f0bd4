//! What only a run shows. The watcher reads each new frame's log, and changes nothing.

mod actions;
mod motion;
mod queries;
mod touches;

use std::collections::{BTreeSet, HashMap};

use super::{Finding, repeat_key};
use crate::{
    frame::{Actor, CallbackEntry, ComponentId, Frame, LogEntry, Occasion},
    geometry::Vec2,
    scene::file_name,
    script::reading::Place,
};

/// A run that makes a new name in every frame would otherwise add findings without end.
const MOST_FINDINGS: usize = 500;

#[derive(Default)]
pub struct RunWatcher {
    findings: Vec<Finding>,
    places: HashMap<String, usize>,
    /// Where each body's centre was in the frame before, in metres, by its component.
    centers: Vec<Option<Vec2>>,
    /// Colliders that have heard a solve callback, and have not been seen asleep since.
    solving: BTreeSet<ComponentId>,
}

/// One frame, and what is found in it.
struct FrameCheck<'a> {
    frame: &'a Frame,
    found: Vec<Finding>,
}

impl RunWatcher {
    pub fn starting_at(frame: &Frame) -> Self {
        let mut watcher = Self::default();
        watcher.observe(frame);
        watcher
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter()
    }

    /// The log must have every callback.
    pub fn observe(&mut self, frame: &Frame) {
        let mut check = FrameCheck {
            frame,
            found: Vec::new(),
        };
        for entry in frame.log() {
            match entry {
                LogEntry::Action(entry) => check.action(entry),
                LogEntry::Remark(entry) => check.remark(entry),
                LogEntry::Query(entry) => check.query(entry),
                LogEntry::Callback(_) => {}
            }
        }
        check.crowds_of_rays();
        check.touches(&mut self.solving);
        check.motion(&mut self.centers);
        for finding in check.found {
            let (key, count) = (repeat_key(&finding), self.findings.len());
            match self.places.get(&key) {
                Some(&place) => self.findings[place].absorb(finding),
                None if count < MOST_FINDINGS => {
                    self.places.insert(key, count);
                    self.findings.push(Finding {
                        frame: Some(frame.number()),
                        ..finding
                    });
                }
                None => {}
            }
        }
    }

    /// Forgets what was first seen after this frame.
    pub fn resume_at(&mut self, frame: &Frame) {
        self.findings
            .retain(|finding| finding.frame <= Some(frame.number()));
        self.places = self.findings.iter().map(repeat_key).zip(0..).collect();
        self.centers.clear();
        self.solving.clear();
    }
}

impl<'a> FrameCheck<'a> {
    fn callback(&self, occasion: Occasion) -> Option<&'a CallbackEntry> {
        match self.frame.log().get(occasion.callback?.0)? {
            LogEntry::Callback(entry) => Some(entry),
            _ => None,
        }
    }

    fn name(&self, component: ComponentId) -> &'a str {
        self.frame.name_of(component)
    }

    /// The collider whose handler is running, if one is.
    fn speaker(&self, occasion: Occasion, actor: &Actor) -> Option<ComponentId> {
        match actor {
            Actor::Handler { collider, .. } => {
                collider.filter(|&id| id < self.frame.next_component())
            }
            _ => self
                .callback(occasion)?
                .colliders
                .get(occasion.callback?.1 as usize)
                .copied(),
        }
    }

    /// The node of the handler, or else the script.
    fn speaker_name(&self, occasion: Occasion, actor: &Actor) -> String {
        match (self.speaker(occasion, actor), actor) {
            (Some(collider), _) => self.name(collider).to_owned(),
            (None, Actor::Script(Some(place))) => file_name(&place.file).to_owned(),
            _ => msg!("finding-the-system").to_string(),
        }
    }

    /// The first is the finding's node, and the rest are its others.
    fn about(&self, components: &[ComponentId], finding: Finding) -> Finding {
        let mut paths = components.iter().map(|&id| {
            self.frame
                .node(self.frame.component(id).node)
                .path
                .to_string()
        });
        Finding {
            node: paths.next(),
            others: paths.collect(),
            ..finding
        }
    }

    fn report(&mut self, occasion: Occasion, actor: &Actor, finding: Finding) {
        let callback = self.callback(occasion);
        let own = self
            .speaker(occasion, actor)
            .or(callback.map(|it| it.colliders[0]));
        let other = callback.and_then(|it| it.colliders.into_iter().find(|&id| Some(id) != own));
        let finding = if finding.node.is_some() {
            finding
        } else {
            self.about(&own.into_iter().chain(other).collect::<Vec<_>>(), finding)
        };
        let place = match actor {
            Actor::Script(Some(place)) => Some(Place {
                file: place.file.to_string(),
                line: place.line,
                column: 1,
                length: 0,
            }),
            _ => None,
        };
        self.found.push(Finding {
            place,
            callback: callback.map(|it| it.number),
            ..finding
        });
    }
}
