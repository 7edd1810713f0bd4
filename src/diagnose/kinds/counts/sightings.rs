//! The sorts of collider that a run has shown, each in each group that it was seen in.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{RunCounts, line_of};
use crate::{
    diagnose::{
        kinds::{
            collecting::{picture_of, without_number},
            scripts::AssignedProperty,
        },
        pairs::ScriptLine,
    },
    frame::{Action, ActionEntry, BodyChange, ColliderChange, ComponentId, Frame, NodeId},
    rules::{Callback, Group},
    scene::{Address, Body, Collider, Component, Part, Property, Value, stem_of},
};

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
    /// What scripts set on it or on its body, each with the last line that did.
    pub assignments: BTreeMap<AssignedProperty, ScriptLine>,
}

/// What tells one sighting from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SightingKey {
    file_and_part: Option<(String, Part)>,
    node: String,
    group: Group,
}

/// What it takes to find a collider's sighting, and to fill a new one in.
#[derive(Clone, Debug, Default)]
pub struct SightingIndex {
    /// Places in [`RunCounts::sightings`].
    by_key: HashMap<SightingKey, usize>,
    /// The place of each collider's sighting, as of when it was last looked at.
    by_collider: HashMap<ComponentId, usize>,
    /// The line that added a collider to each node.
    added_at: HashMap<NodeId, ScriptLine>,
    /// What scripts have set on each node.
    assigned: HashMap<NodeId, BTreeMap<AssignedProperty, ScriptLine>>,
}

impl Sighting {
    /// The rest is filled in once it has lasted.
    fn new(frame: &Frame, collider: ComponentId, group: Group) -> Self {
        let address = frame.address_of(collider);
        let name = match address {
            Some(_) => stem_of(frame.name_of(collider)),
            // Code numbers what it makes, as in `wall_3_12`, and those are all one sort.
            None => without_number(frame.name_of(collider)),
        };
        Self {
            address,
            name: name.to_owned(),
            group,
            collider: Collider::default(),
            body: None,
            picture: None,
            line: None,
            has_lasted: false,
            handlers: BTreeSet::new(),
            assignments: BTreeMap::new(),
        }
    }

    fn key(&self, is_spawned: bool) -> SightingKey {
        let address = self.address.as_ref();
        let node = match address {
            // A spawned node's name may be anything, but its place in its prefab tells what it is.
            Some(address) if is_spawned => address.node.clone(),
            _ => self.name.clone(),
        };
        SightingKey {
            file_and_part: address.map(|address| (address.file.clone(), address.part)),
            node,
            group: self.group,
        }
    }

    /// Stands in for the address of a collider that code made.
    pub fn made_address(&self) -> Address {
        // No path in a file begins with a slash.
        let node = format!("/{}", self.name);
        match &self.address {
            Some(address) => Address {
                file: address.file.clone(),
                node,
                part: address.part,
            },
            None => Address {
                file: String::new(),
                node,
                part: Part::Collider(0),
            },
        }
    }
}

impl RunCounts {
    /// A collider has lasted if it has the same sighting as when it was last looked at.
    pub(super) fn look_at_all_colliders(&mut self, frame: &Frame) {
        self.sighting_index.forget_what_is_gone(frame);
        for collider in frame.colliders().filter(|&id| frame.is_in_world(id)) {
            let before = self.sighting_index.by_collider.get(&collider).copied();
            let now = self.sighting(frame, collider);
            if before == Some(now) {
                self.mark_as_lasting(now, frame, collider);
            }
        }
    }

    /// The same as [`Self::sighting`], for a collider that has touched something.
    pub(super) fn lasting_sighting(&mut self, frame: &Frame, collider: ComponentId) -> usize {
        let place = self.sighting(frame, collider);
        self.mark_as_lasting(place, frame, collider);
        place
    }

    /// The place of the collider's sighting, which is added if it is the first of its sort.
    fn sighting(&mut self, frame: &Frame, collider: ComponentId) -> usize {
        let group = if frame.rules().filters_by_masks() {
            Group::DEFAULT
        } else {
            frame.filtering_group(collider)
        };
        let index = &mut self.sighting_index;
        if let Some(&place) = index.by_collider.get(&collider)
            && self.sightings[place].group == group
        {
            return place;
        }
        let seen = Sighting::new(frame, collider, group);
        let key = seen.key(frame.node(frame.component(collider).node).is_spawned);
        let place = *index.by_key.entry(key).or_insert(self.sightings.len());
        if place == self.sightings.len() {
            self.sightings.push(seen);
        }
        index.by_collider.insert(collider, place);
        place
    }

    /// Only now is a sighting filled in, when scripts have finished setting the collider up.
    fn mark_as_lasting(&mut self, place: usize, frame: &Frame, collider: ComponentId) {
        let sighting = &mut self.sightings[place];
        if sighting.has_lasted {
            return;
        }
        let index = &self.sighting_index;
        let node = frame.component(collider).node;
        let body = frame
            .body_of_collider(collider)
            .and_then(|id| frame.body(id));
        sighting.has_lasted = true;
        sighting.collider = frame.collider(collider).cloned().unwrap_or_default();
        sighting.body = body.cloned();
        sighting.picture = picture_of(&frame.export_alone(node));
        sighting.line = index.line_that_chose_group(node).cloned();
        sighting.assignments = index.assigned.get(&node).cloned().unwrap_or_default();
        self.revision += 1;
    }
}

impl SightingIndex {
    /// Remembers the line, if a script adds a collider or sets a property.
    pub fn note_action(&mut self, frame: &Frame, entry: &ActionEntry) {
        if let Action::AddComponent(node, component) = &entry.action
            && matches!(**component, Component::Collider(_))
            && let Some(line) = line_of(&entry.actor)
        {
            self.added_at.insert(*node, line);
        }
        if let Some((id, property)) = assignment_in(&entry.action)
            && id < frame.next_component()
            && let Some(line) = line_of(&entry.actor)
        {
            let target = AssignedProperty {
                is_on_body: frame.body(id).is_some(),
                property,
            };
            let on_node = self.assigned.entry(frame.component(id).node).or_default();
            on_node.insert(target, line);
        }
    }

    /// The line that set the collider's group, or else its body's, or else the one that added it.
    fn line_that_chose_group(&self, node: NodeId) -> Option<&ScriptLine> {
        let setting_group = |is_on_body: bool| {
            let target = AssignedProperty {
                is_on_body,
                property: Property::Group,
            };
            self.assigned.get(&node)?.get(&target)
        };
        let on_collider = setting_group(false);
        let on_body = setting_group(true);
        on_collider.or(on_body).or(self.added_at.get(&node))
    }

    fn forget_what_is_gone(&mut self, frame: &Frame) {
        self.by_collider
            .retain(|&id, _| frame.find_component(id).is_some());
        self.added_at.retain(|&id, _| frame.find_node(id).is_some());
        self.assigned.retain(|&id, _| frame.find_node(id).is_some());
    }

    /// The ids of what had not been made yet in this frame will be given out again.
    pub fn forget_colliders_after(&mut self, frame: &Frame) {
        self.by_collider
            .retain(|&id, _| id < frame.next_component());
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
