//! What a whole run has shown: which colliders were in which groups, how often they touched, and
//! which handlers ran.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::inventory::{picture_of, without_number};
use crate::{
    diagnose::pairs::ScriptLine,
    frame::{
        Action, ActionEntry, Actor, BodyChange, ColliderChange, ComponentId, Frame, LogEntry,
        NodeId, Remark, RemarkEntry, SystemChange,
    },
    rules::{Callback, Group, Matrix},
    scene::{Address, Body, Collider, Component, Part, Property, Value, stem_of},
};

/// Colliders that touch nothing are looked for once in so many frames.
const FRAMES_BETWEEN_LOOKS: u32 = 6;

/// One sort of collider in one group.
#[derive(Clone, Debug)]
pub struct Sighting {
    /// Of the first that was seen, if a file was its start.
    pub address: Option<Address>,
    pub name: String,
    pub group: Group,
    pub collider: Collider,
    pub body: Option<Body>,
    pub picture: Option<Value>,
    /// The line that gave it the group, or else the one that made it.
    pub line: Option<ScriptLine>,
    /// It touched something, or was in the group for longer than it takes a script to start and
    /// move it.
    pub has_lasted: bool,
    /// The handlers that ran for it, by the lines that declare them.
    pub handlers: BTreeSet<(Callback, ScriptLine)>,
    /// What scripts set on it, or with `true` on its body.
    pub assignments: BTreeSet<(bool, Property, ScriptLine)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TouchCount {
    pub touches: u32,
    /// The touches that someone was told of.
    pub heard: u32,
}

/// What tells one sighting from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Sort {
    file_and_part: Option<(String, Part)>,
    node: String,
    group: Group,
}

/// A total as it grew, so that it can be taken back to an earlier frame.
#[derive(Clone, Debug, Default)]
struct Counter(Vec<(u32, u32)>);

#[derive(Clone, Debug, Default)]
pub struct RunCounts {
    pub sightings: Vec<Sighting>,
    /// Grows whenever the sightings change.
    pub revision: u64,
    /// The newest frame that was counted.
    frames: u32,
    places: HashMap<Sort, usize>,
    /// By collider, its sighting when it was last looked at.
    latest: HashMap<ComponentId, usize>,
    /// By node, the line that added a collider, and what scripts have set there.
    added_at: HashMap<NodeId, ScriptLine>,
    assigned: HashMap<NodeId, BTreeMap<(bool, Property), ScriptLine>>,
    /// By two groups, the lower first: all their touches, and those that were heard.
    touches: BTreeMap<[Group; 2], [Counter; 2]>,
    /// By the line that declares the handler, with its name.
    handler_calls: BTreeMap<ScriptLine, (String, Counter)>,
    /// For a row and a column, the last line that set that cell.
    matrix_lines: HashMap<[usize; 2], ScriptLine>,
    matrix: Matrix,
}

impl Sighting {
    /// Stands in for the address of a collider that code made.
    pub fn made_address(&self) -> Address {
        let file = self
            .address
            .as_ref()
            .map_or_else(String::new, |address| address.file.clone());
        let part = self
            .address
            .as_ref()
            .map_or(Part::Collider(0), |address| address.part);
        // No path in a file begins with a slash.
        Address {
            file,
            node: format!("/{}", self.name),
            part,
        }
    }
}

impl Counter {
    fn total(&self) -> u32 {
        self.0.last().map_or(0, |(_, total)| *total)
    }

    fn add_one(&mut self, frame: u32) {
        let total = self.total().saturating_add(1);
        self.0.pop_if(|(last, _)| *last == frame);
        self.0.push((frame, total));
    }

    fn cut(&mut self, frame: u32) {
        self.0
            .truncate(self.0.partition_point(|(at, _)| *at <= frame));
    }
}

impl std::ops::AddAssign for TouchCount {
    fn add_assign(&mut self, other: Self) {
        self.touches = self.touches.saturating_add(other.touches);
        self.heard = self.heard.saturating_add(other.heard);
    }
}

fn line_of(actor: &Actor) -> Option<ScriptLine> {
    if let Actor::Script(Some(place)) = actor {
        Some(ScriptLine::new(&place.file, place.line))
    } else {
        None
    }
}

/// The component and the property that an action sets.
fn assignment_in(action: &Action) -> Option<(ComponentId, Property)> {
    Some(match *action {
        Action::Body(id, BodyChange::Group(_)) | Action::Collider(id, ColliderChange::Group(_)) => {
            (id, Property::Group)
        }
        Action::Body(id, BodyChange::Kind(_)) => (id, Property::Type),
        Action::Body(id, BodyChange::Listens(_)) => (id, Property::Listens),
        Action::Body(id, BodyChange::Bullet(_)) => (id, Property::Bullet),
        Action::Collider(id, ColliderChange::Sensor(_)) => (id, Property::Sensor),
        Action::Collider(id, ColliderChange::Density(_)) => (id, Property::Density),
        Action::Collider(id, ColliderChange::Friction(_)) => (id, Property::Friction),
        Action::Collider(id, ColliderChange::Restitution(_)) => (id, Property::Restitution),
        _ => return None,
    })
}

impl RunCounts {
    /// `matrix` is the scene's, which scripts may already have changed in frame 0.
    pub fn starting_at(frame: &Frame, matrix: &Matrix) -> Self {
        let mut counts = Self {
            matrix: matrix.clone(),
            ..Self::default()
        };
        counts.observe(frame);
        counts
    }

    /// Takes in a new frame.
    pub fn observe(&mut self, frame: &Frame) {
        self.frames = frame.number();
        for entry in frame.log() {
            match entry {
                LogEntry::Callback(entry) if entry.callback == Callback::Begin => {
                    let places = entry
                        .colliders
                        .map(|collider| self.lasting_sighting(frame, collider));
                    let mut pair = places.map(|place| self.sightings[place].group);
                    pair.sort_unstable();
                    let [all, heard] = self.touches.entry(pair).or_default();
                    all.add_one(self.frames);
                    if entry.audience.is_ok() {
                        heard.add_one(self.frames);
                    }
                }
                LogEntry::Action(entry) => self.note_action(frame, entry),
                LogEntry::Remark(entry) => self.note_handler(frame, entry),
                _ => {}
            }
        }
        if self.frames.is_multiple_of(FRAMES_BETWEEN_LOOKS) {
            self.look_round(frame);
        }
        if self.matrix != *frame.matrix() {
            self.matrix = frame.matrix().clone();
        }
    }

    /// Forgets what came after this frame.
    pub fn resume_at(&mut self, frame: &Frame) {
        self.frames = frame.number();
        let handlers = self.handler_calls.values_mut().map(|(_, counter)| counter);
        for counter in self.touches.values_mut().flatten().chain(handlers) {
            counter.cut(self.frames);
        }
        // The ids of what had not been made yet will be given out again.
        self.latest
            .retain(|collider, _| *collider < frame.next_component());
    }

    fn look_round(&mut self, frame: &Frame) {
        self.latest
            .retain(|&collider, _| frame.find_component(collider).is_some());
        self.added_at
            .retain(|&node, _| frame.find_node(node).is_some());
        self.assigned
            .retain(|&node, _| frame.find_node(node).is_some());
        for collider in frame
            .colliders()
            .filter(|&collider| frame.is_in_world(collider))
        {
            let before = self.latest.get(&collider).copied();
            if before == Some(self.sighting(frame, collider)) {
                self.lasting_sighting(frame, collider);
            }
        }
    }

    fn lasting_sighting(&mut self, frame: &Frame, collider: ComponentId) -> usize {
        let place = self.sighting(frame, collider);
        if !self.sightings[place].has_lasted {
            self.sightings[place].has_lasted = true;
            self.describe(place, frame, collider);
        }
        place
    }

    /// The place of the collider's sighting, which is added if it is the first of its sort.
    fn sighting(&mut self, frame: &Frame, collider: ComponentId) -> usize {
        let group = if frame.rules().filters_by_masks() {
            Group::DEFAULT
        } else {
            frame.filtering_group(collider)
        };
        if let Some(&place) = self
            .latest
            .get(&collider)
            .filter(|&&place| self.sightings[place].group == group)
        {
            return place;
        }
        let address = frame.address_of(collider);
        // Code numbers what it makes, as in `wall_3_12`, and those are all one sort.
        let name = frame.name_of(collider);
        let name = if address.is_some() {
            stem_of(name)
        } else {
            without_number(name)
        };
        // A spawned node's name may be anything, but its place in its prefab tells what it is.
        let is_spawned = frame.node(frame.component(collider).node).is_spawned;
        let node = match &address {
            Some(address) if is_spawned => address.node.clone(),
            _ => name.to_owned(),
        };
        let file_and_part = address
            .as_ref()
            .map(|address| (address.file.clone(), address.part));
        let place = *self
            .places
            .entry(Sort {
                file_and_part,
                node,
                group,
            })
            .or_insert(self.sightings.len());
        if place == self.sightings.len() {
            self.sightings.push(Sighting {
                address,
                name: name.to_owned(),
                group,
                collider: Collider::default(),
                body: None,
                picture: None,
                line: None,
                has_lasted: false,
                handlers: BTreeSet::new(),
                assignments: BTreeSet::new(),
            });
        }
        self.latest.insert(collider, place);
        place
    }

    /// This waits until a sighting has lasted, when scripts have finished setting the collider up.
    fn describe(&mut self, place: usize, frame: &Frame, collider: ComponentId) {
        let node = frame.component(collider).node;
        let saved = frame.export_alone(node);
        let assigned = self.assigned.get(&node).cloned().unwrap_or_default();
        let regrouped = [false, true]
            .into_iter()
            .find_map(|is_on_body| assigned.get(&(is_on_body, Property::Group)));
        let sighting = &mut self.sightings[place];
        sighting.collider = frame.collider(collider).cloned().unwrap_or_default();
        sighting.body = frame
            .body_of_collider(collider)
            .and_then(|body| frame.body(body))
            .cloned();
        sighting.picture = picture_of(&saved);
        sighting.line = regrouped.or(self.added_at.get(&node)).cloned();
        sighting.assignments = assigned
            .into_iter()
            .map(|((is_on_body, property), line)| (is_on_body, property, line))
            .collect();
        self.revision += 1;
    }

    fn note_action(&mut self, frame: &Frame, entry: &ActionEntry) {
        if let Some((id, property)) = assignment_in(&entry.action)
            && id < frame.next_component()
            && let Some(line) = line_of(&entry.actor)
        {
            let on_node = self.assigned.entry(frame.component(id).node).or_default();
            on_node.insert((frame.body(id).is_some(), property), line);
        }
        match &entry.action {
            Action::AddComponent(node, component)
                if matches!(**component, Component::Collider(_)) =>
            {
                self.added_at
                    .extend(line_of(&entry.actor).map(|line| (*node, line)));
            }
            Action::System(SystemChange::Matrix(matrix)) => {
                for (row, cells) in self.matrix.cells_unlike(matrix).into_iter().enumerate() {
                    for column in (0..32).filter(|column| cells & (1 << column) != 0) {
                        self.matrix_lines
                            .extend(line_of(&entry.actor).map(|line| ([row, column], line)));
                    }
                }
                self.matrix = Matrix::clone(matrix);
            }
            _ => {}
        }
    }

    fn note_handler(&mut self, frame: &Frame, entry: &RemarkEntry) {
        let Remark::Handler { name, collider } = &entry.remark else {
            return;
        };
        let Some(line) = line_of(&entry.actor) else {
            return;
        };
        let (_, calls) = self
            .handler_calls
            .entry(line.clone())
            .or_insert_with(|| (name.to_string(), Counter::default()));
        calls.add_one(self.frames);
        if let Some(collider) = *collider
            && let Some((index, _)) = entry.occasion.callback
            && let Some(LogEntry::Callback(callback)) = frame.log().get(index)
        {
            let place = self.lasting_sighting(frame, collider);
            if self.sightings[place]
                .handlers
                .insert((callback.callback, line))
            {
                self.revision += 1;
            }
        }
    }

    /// By two groups, the lower first.
    pub fn by_groups(&self) -> BTreeMap<[Group; 2], TouchCount> {
        let count = |[all, heard]: &[Counter; 2]| TouchCount {
            touches: all.total(),
            heard: heard.total(),
        };
        self.touches
            .iter()
            .map(|(groups, counters)| (*groups, count(counters)))
            .collect()
    }

    pub fn total(&self) -> TouchCount {
        let mut total = TouchCount::default();
        for count in self.by_groups().into_values() {
            total += count;
        }
        total
    }

    /// Each handler's line and name, and how often it ran.
    pub fn handler_calls(&self) -> impl Iterator<Item = (&ScriptLine, &str, u32)> {
        self.handler_calls
            .iter()
            .map(|(line, (name, calls))| (line, name.as_str(), calls.total()))
    }

    /// The line of a script that set either cell of a pair of rows.
    pub fn line_of_cell(&self, [row, column]: [usize; 2]) -> Option<&ScriptLine> {
        self.matrix_lines
            .get(&[row, column])
            .or(self.matrix_lines.get(&[column, row]))
    }
}
