//! Joining a line that sets a physics property to the colliders that it sets it on.

use super::{
    EVERY_COLLIDER, Joiner,
    certainty::is_at_start,
    targets::{TargetCollider, members_on},
};
use crate::{
    diagnose::{
        findings::{IndexedNodeId, scripts_of},
        kinds::{
            GroupLine, LineUse,
            scripts::{AssignedProperty, CodeSetting},
        },
    },
    rules::Group,
    scene::{BodyType, Property, Setting, Value},
    script::reading::{
        Act, Assigned, Assignment, ColliderOperation, Fact, NodeOperation, NodeStage,
    },
};

/// One property of one collider, or of its body.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct AssignmentKey {
    pub collider: TargetCollider,
    pub target: AssignedProperty,
}

impl<'a> Joiner<'a, '_> {
    pub(super) fn join_assignment(&mut self, fact: &'a Fact, assignment: &Assignment) {
        let target = AssignedProperty {
            is_on_body: assignment.collider.is_none(),
            property: assignment.property,
        };
        let sets_group_of_body = target.is_on_body && target.property == Property::Group;
        if sets_group_of_body && !self.reaches_fixtures(fact) {
            return;
        }
        let nodes = self.spawns.nodes_meant(self.index, fact, &assignment.node);
        let pick = assignment.collider.unwrap_or(EVERY_COLLIDER);
        let colliders = members_on(self.index, self.inventory, &nodes, pick);
        if colliders.is_empty() {
            self.note_groups_of_unknown_collider(fact, assignment);
        }

        let line = self.line(fact.site);
        for collider in colliders {
            // It has several values where reading can't tell which of them the line gives.
            for assigned in &assignment.values {
                let setting = CodeSetting {
                    target,
                    value: self.value_on(collider.node, target.property, assigned),
                    line: line.clone(),
                    is_certain: false,
                };
                let known = &mut self.inventory.members[collider.member].code.settings;
                if !known.contains(&setting) {
                    known.push(setting);
                }
            }
            let key = AssignmentKey { collider, target };
            self.assignments.entry(key).or_default().push(fact);
        }
    }

    /// The line puts something in a group, even if there is no telling what.
    fn note_groups_of_unknown_collider(&mut self, fact: &Fact, assignment: &Assignment) {
        for assigned in &assignment.values {
            if let Some(Setting::Group(group)) = self.setting_of(assignment.property, assigned) {
                self.inventory.group_lines.push(GroupLine {
                    group,
                    line: self.line(fact.site),
                    usage: LineUse::Assigns,
                });
            }
        }
    }

    /// A body's new group does nothing until its colliders are built again, as they are in their
    /// first frame.
    fn reaches_fixtures(&self, fact: &Fact) -> bool {
        let reading = self.index.reading;
        let is_in_first_frame = fact.stage != NodeStage::Live || is_at_start(reading, fact);
        // The part of a run that was not followed may do anything.
        is_in_first_frame
            || reading.runs[fact.run].is_partial
            || reading.facts_of(fact.run).iter().any(rebuilds_colliders)
    }

    /// The value that a line gives on one node. None if reading can't tell.
    fn value_on(
        &self,
        node: IndexedNodeId,
        property: Property,
        assigned: &Assigned,
    ) -> Option<Setting> {
        if let Some(setting) = self.setting_of(property, assigned) {
            return Some(setting);
        }
        let saved = self.saved_field(node, assigned)?;
        self.setting_of(property, &saved)
    }

    fn setting_of(&self, property: Property, assigned: &Assigned) -> Option<Setting> {
        Some(match (property, assigned) {
            (Property::Group, Assigned::Number(number)) => Setting::Group(Group(*number as i64)),
            (Property::Group, Assigned::Named(name)) => {
                Setting::Group(self.index.matrix.find(name)?)
            }
            (Property::Type, Assigned::Number(number)) => {
                Setting::Type(*BodyType::ALL.get(*number as usize)?)
            }
            (Property::Type, Assigned::Named(name)) => Setting::Type(BodyType::named(name)?),
            (Property::Listens, Assigned::Flag(on)) => Setting::Listens(*on),
            (Property::Bullet, Assigned::Flag(on)) => Setting::Bullet(*on),
            (Property::Sensor, Assigned::Flag(on)) => Setting::Sensor(*on),
            (Property::Density, Assigned::Number(number)) => Setting::Density(*number),
            (Property::Friction, Assigned::Number(number)) => Setting::Friction(*number),
            (Property::Restitution, Assigned::Number(number)) => Setting::Restitution(*number),
            _ => return None,
        })
    }

    /// For `collider.group = this.team`, what the editor has put in `team` on that node.
    fn saved_field(&self, node: IndexedNodeId, assigned: &Assigned) -> Option<Assigned> {
        let Assigned::Named(name) = assigned else {
            return None;
        };
        let mut scripts = scripts_of(self.index.nodes[node].node);
        match scripts.find_map(|script| script.properties.get(name))? {
            Value::Number(number) => Some(Assigned::Number(*number)),
            Value::Bool(flag) => Some(Assigned::Flag(*flag)),
            _ => None,
        }
    }
}

fn rebuilds_colliders(fact: &Fact) -> bool {
    match &fact.act {
        Act::Collider(.., operation) => {
            matches!(
                operation,
                ColliderOperation::Apply | ColliderOperation::Enable(_)
            )
        }
        Act::Node(_, operation) => matches!(
            operation,
            NodeOperation::Activate | NodeOperation::Attach | NodeOperation::Scale
        ),
        _ => false,
    }
}
