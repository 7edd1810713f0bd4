//! What only a run shows. The watcher reads each new frame's log, and changes nothing.

mod actions;
mod flags;
mod folded;
mod motion;
mod moved_bodies;
mod queries;
mod rays;
mod remarks;
mod seams;
mod sizes;
mod touches;
mod unapplied;
mod unheard;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub(super) use folded::FoldedFindings;

use super::{
    Finding, Rule,
    lead::{Lead, ScenesOfRun},
    repeat_key,
    script_errors::Gaps,
};
use crate::{
    frame::{
        Action, ActionEntry, Actor, CallbackEntry, ComponentId, Frame, LogEntry, Occasion, Remark,
        RemarkEntry,
    },
    geometry::Vec2,
    physics::{Body, BodyKind, FixtureId},
    rules::Listener,
    scene::{self, Component, Edit, file_name},
    script::reading::Place,
};

/// Frames may come from a file, each with a world built anew. Only the ids of nodes and components
/// mean the same in all of them, so no id of a body, a fixture or a contact may be kept here.
#[derive(Clone, Default)]
pub struct RunWatcher {
    whole_run: FoldedFindings,
    /// The same, but a repeat in another scene is a finding of its own.
    by_scene: FoldedFindings,
    /// The frame and the file of each scene that scripts have loaded.
    scene_loads: Vec<(u32, String)>,
    /// Where each body's centre was in the frame before, in metres, by its component.
    last_centers: Vec<Option<Vec2>>,
    /// Colliders that have heard a solve callback, and have not been seen asleep since.
    solving: BTreeSet<ComponentId>,
    gaps: Gaps,
    /// The texts of the exceptions that had a line.
    thrown_by_scripts: BTreeSet<String>,
    /// The file of the scene that the run began with.
    first_scene: Option<Arc<str>>,
    unapplied: unapplied::Unapplied,
    held_bodies: moved_bodies::HeldBodies,
    /// The pairs that were seen to overlap unheard.
    unheard: BTreeSet<[ComponentId; 2]>,
    /// With the frame that cleared each.
    cleared: BTreeMap<Suspect, u32>,
}

/// A rule, and the file and line that it may be said of. A run can clear it for good, as when the
/// `apply()` that seemed to be missing does come.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Suspect(Rule, Option<String>, Option<u32>);

impl Suspect {
    fn of(finding: &Finding) -> Self {
        Self(
            finding.rule,
            finding.file().map(str::to_owned),
            finding.line(),
        )
    }
}

impl RunWatcher {
    pub fn starting_at(frame: &Frame) -> Self {
        let mut watcher = Self::default();
        watcher.observe(frame);
        watcher
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.whole_run.iter()
    }

    /// As [`Self::findings`], but each is of the one scene that was running in its frame.
    pub fn findings_by_scene(&self) -> impl Iterator<Item = &Finding> {
        self.by_scene.iter()
    }

    /// The log must have every callback.
    pub fn observe(&mut self, frame: &Frame) {
        let mut check = FrameCheck {
            frame,
            found: Vec::new(),
            cleared: Vec::new(),
        };
        if frame.is_interrupted() {
            self.forget_last_frame();
        }
        if frame.number() == 0 {
            self.first_scene = frame
                .nodes()
                .find_map(|node| frame.node(node).saved_in.clone());
        }
        for entry in frame.log() {
            match entry {
                LogEntry::Action(entry) => {
                    if let Action::LoadScene { scene, .. } = &entry.action
                        && entry.verdict.takes_hold()
                    {
                        self.scene_loads
                            .push((frame.number(), scene.file().to_owned()));
                    }
                    check.action(entry, &mut self.unapplied);
                }
                LogEntry::Remark(entry) => {
                    self.unapplied.note_clip(entry);
                    check.remark(entry, &mut self.gaps, &mut self.thrown_by_scripts);
                }
                LogEntry::Query(entry) => check.query(entry),
                LogEntry::Callback(_) => {}
            }
        }
        check.many_rays_from_one_place();
        check.handled_callbacks(&mut self.solving);
        check.silenced_by_sleep(&mut self.solving);
        check.flags_and_disabled_contacts();
        check.static_shapes_that_notify();
        check.unapplied_changes(&mut self.unapplied);
        check.bodies_moved_by_node(&mut self.held_bodies);
        check.unheard_overlaps(&mut self.unheard);
        check.seams();
        check.capped_speeds();
        check.tunnelling(&mut self.last_centers);
        for suspect in check.cleared {
            self.clear(suspect, frame.number());
        }
        for finding in check.found {
            self.add(finding, frame.number());
        }
    }

    fn clear(&mut self, suspect: Suspect, frame: u32) {
        if !self.cleared.contains_key(&suspect) {
            self.retain(|finding| Suspect::of(finding) != suspect);
            self.cleared.insert(suspect, frame);
        }
    }

    fn retain(&mut self, is_kept: impl Fn(&Finding) -> bool) {
        self.whole_run.retain(&is_kept);
        self.by_scene.retain(&is_kept);
    }

    fn scenes(&self) -> Option<ScenesOfRun> {
        let first = self.first_scene.clone()?;
        let running = match self.scene_loads.last() {
            Some((_, file)) => Arc::from(file.as_str()),
            None => first.clone(),
        };
        Some(ScenesOfRun { first, running })
    }

    fn add(&mut self, mut finding: Finding, frame: u32) {
        if self.cleared.contains_key(&Suspect::of(&finding)) {
            return;
        }
        finding.frame.get_or_insert(frame);
        if let Some(Lead::Threw(scenes)) = &mut finding.lead {
            *scenes = self.scenes();
        }
        let key = repeat_key(&finding);
        let scene = self.scene_loads.last().map_or("", |(_, file)| file);
        self.by_scene.add(format!("{scene}{key}"), finding.clone());
        self.whole_run.add(key, finding);
    }

    /// Forgets what was first seen after this frame.
    pub fn resume_at(&mut self, frame: &Frame) {
        self.retain(|finding| finding.frame <= Some(frame.number()));
        self.cleared
            .retain(|_, cleared_in| *cleared_in <= frame.number());
        self.forget_last_frame();
        self.unheard.clear();
        self.scene_loads
            .retain(|(loaded_in, _)| *loaded_in <= frame.number());
        self.gaps.forget_after(frame.number());
        self.thrown_by_scripts.clear();
    }

    /// For when the next frame does not follow from the last one that was observed.
    fn forget_last_frame(&mut self) {
        self.unapplied.forget_waiting();
        self.held_bodies.clear();
        self.last_centers.clear();
        self.solving.clear();
    }
}

/// One frame, and what is found in it.
struct FrameCheck<'a> {
    frame: &'a Frame,
    found: Vec<Finding>,
    cleared: Vec<Suspect>,
}

impl<'a> FrameCheck<'a> {
    fn actions(&self) -> impl Iterator<Item = &'a ActionEntry> + use<'a> {
        self.frame.log().iter().filter_map(|entry| match entry {
            LogEntry::Action(entry) => Some(entry),
            _ => None,
        })
    }

    /// Each handler of a script that ran, as the remark that says so, with its callback.
    fn handlers_run(&self) -> impl Iterator<Item = (&'a RemarkEntry, &'a CallbackEntry)> {
        self.frame.log().iter().filter_map(|entry| match entry {
            LogEntry::Remark(entry) if matches!(entry.remark, Remark::Handler { .. }) => {
                Some((entry, self.callback(entry.occasion)?))
            }
            _ => None,
        })
    }

    /// The edit that changes a body. None for a spawned one, which the document lacks.
    fn body_edit(&self, id: ComponentId, change: impl Fn(&mut scene::Body)) -> Option<Edit> {
        let node = self.frame.node(self.frame.component(id).node);
        if node.is_spawned {
            return None;
        }
        let mut body = self.frame.body(id)?.clone();
        change(&mut body);
        Some(Edit::ReplaceComponent {
            node: node.path.to_string(),
            index: node
                .components
                .iter()
                .position(|&component| component == id)?,
            component: Component::Body(body),
        })
    }

    /// The callback that was under way, if one was.
    fn callback(&self, occasion: Occasion) -> Option<&'a CallbackEntry> {
        self.frame.callback_of(occasion)
    }

    /// The name of the component's node.
    fn name(&self, component: ComponentId) -> &'a str {
        self.frame.name_of(component)
    }

    fn body_of_fixture(&self, fixture: FixtureId) -> &'a Body {
        let world = self.frame.world();
        world.body(world.fixture(fixture).body)
    }

    /// False while the collider is off.
    fn is_scenery(&self, collider: ComponentId) -> bool {
        self.body_holding(collider)
            .is_some_and(|body| body.kind() == BodyKind::Static)
    }

    /// False while the collider is off.
    fn can_move(&self, collider: ComponentId) -> bool {
        self.body_holding(collider)
            .is_some_and(|body| body.kind() != BodyKind::Static)
    }

    /// The body in the world that has the collider's fixtures. None while the collider is off.
    fn body_holding(&self, collider: ComponentId) -> Option<&'a Body> {
        let fixture = *self.frame.fixtures_of(collider).first()?;
        Some(self.body_of_fixture(fixture))
    }

    /// The collider whose handler is running, if one is.
    fn acting_collider(&self, occasion: Occasion, actor: &Actor) -> Option<ComponentId> {
        if let Actor::Handler { collider, .. } = actor {
            return collider.filter(|&id| id < self.frame.next_component());
        }
        let [a, b] = self.callback(occasion)?.colliders;
        let (_, listener) = occasion.callback?;
        match listener {
            Listener::A => Some(a),
            Listener::B => Some(b),
            Listener::System => None,
        }
    }

    /// The node of the handler, or else the script.
    fn actor_name(&self, occasion: Occasion, actor: &Actor) -> String {
        if let Some(collider) = self.acting_collider(occasion, actor) {
            return self.name(collider).to_owned();
        }
        match actor {
            Actor::Script(Some(place)) => file_name(&place.file).to_owned(),
            _ => msg!("finding-the-system").to_string(),
        }
    }

    /// The first component's node becomes the finding's own, and the rest its others.
    fn name_nodes(&self, components: &[ComponentId], mut finding: Finding) -> Finding {
        let frame = self.frame;
        let path_of = |&id: &ComponentId| frame.node(frame.component(id).node).path.to_string();
        let mut paths = components.iter().map(path_of);
        finding.node = paths.next();
        finding.others = paths.collect();
        finding
    }

    /// Reports something that game code did, with its line, its callback and that callback's pair.
    fn report(&mut self, occasion: Occasion, actor: &Actor, finding: Finding) {
        self.found.push(self.placed(occasion, actor, finding));
    }

    fn placed(&self, occasion: Occasion, actor: &Actor, mut finding: Finding) -> Finding {
        if finding.node.is_none() {
            finding = self.name_nodes(&self.colliders_involved(occasion, actor), finding);
        }
        finding.place = line_of(actor);
        finding.callback = self.callback(occasion).map(|entry| entry.number);
        finding
    }

    /// The acting collider, then the other side of its contact. For the system, A and then B.
    fn colliders_involved(&self, occasion: Occasion, actor: &Actor) -> Vec<ComponentId> {
        let acting = self.acting_collider(occasion, actor);
        let Some(callback) = self.callback(occasion) else {
            return Vec::from_iter(acting);
        };
        let own = acting.unwrap_or(callback.colliders[0]);
        let mut involved = vec![own];
        involved.extend(callback.colliders.into_iter().find(|&other| other != own));
        involved
    }
}

fn line_of(actor: &Actor) -> Option<Place> {
    match actor {
        Actor::Script(Some(place)) => Some(Place::of_line(&place.file, place.line)),
        _ => None,
    }
}

/// The one of the two that is not this.
fn other_than(own: ComponentId, [a, b]: [ComponentId; 2]) -> ComponentId {
    if a == own { b } else { a }
}
