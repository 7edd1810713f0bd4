//! Activating, enabling and destroying, in the engine's order.
//!
//! Game code runs at each call to `tell`, and may change anything. So lists are copied before they
//! are walked, and each item's state is read again when its turn comes.

use std::mem::take;

use super::{HostEvent, LifeCycle, Simulation, queue::Work, running::Running, transforms::Changes};
use crate::{
    frame::{ComponentId, EndReason, NodeId},
    rules::{Verdict, WorldChange},
    scene::Component,
};

/// What `destroy()` has been called on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doomed {
    Node(NodeId),
    Component(ComponentId),
}

impl Running<'_> {
    pub fn set_active(&mut self, id: NodeId, active: bool) -> Verdict {
        if id == NodeId::ROOT {
            return Verdict::Gone;
        }
        self.sim.frame.nodes[id].active = active;
        self.follow_activity(id)
    }

    /// Activates or deactivates the node, if its switch and its parent now call for that.
    pub fn follow_activity(&mut self, id: NodeId) -> Verdict {
        let nodes = &self.sim.frame.nodes;
        let node = &nodes[id];
        let is_active = |parent: NodeId| nodes[parent].active_in_hierarchy;
        let should_be_active = node.active && node.parent.is_some_and(is_active);
        if should_be_active == node.active_in_hierarchy {
            Verdict::Applied
        } else if should_be_active {
            self.activate(id)
        } else {
            self.deactivate(id)
        }
    }

    /// The whole subtree is marked active before any of its components starts.
    pub fn activate(&mut self, top: NodeId) -> Verdict {
        let sim = &mut *self.sim;
        let mut components = Vec::new();
        let mut waiting = vec![top];
        while let Some(id) = waiting.pop() {
            if !sim.frame.nodes[id].has_path {
                sim.fix_paths(id);
            }
            sim.frame.nodes[id].active_in_hierarchy = true;
            sim.pending.changes_mut(id).add(Changes::ALL);

            let nodes = &sim.frame.nodes;
            components.extend_from_slice(&nodes[id].components);
            // In reverse, so that the first child is taken next.
            let children = nodes[id].children.iter().rev();
            waiting.extend(children.filter(|&&child| nodes[child].active));
        }
        self.start_components(components)
    }

    /// Every `onLoad`, then every `onEnable`.
    pub fn start_components(&mut self, mut components: Vec<ComponentId>) -> Verdict {
        for &id in &components {
            self.sim.align_if_canvas(id);
            self.tell(HostEvent::LifeCycle(id, LifeCycle::Activating));
        }
        components.sort_by_key(|&id| self.sim.frame.components[id].execution_order);
        for &id in &components {
            if self.sim.is_on_active_node(id) && !self.sim.frame.components[id].is_loaded {
                self.load_component(id);
            }
        }
        // Verdicts are ordered from the mildest, and the gravest one stands for all.
        let mut verdict = Verdict::Applied;
        for id in components {
            verdict = verdict.max(self.enable(id));
            // The exception ends the engine's loop, so the rest are never enabled.
            if verdict.throws() {
                break;
            }
        }
        verdict
    }

    fn load_component(&mut self, id: ComponentId) {
        let component = &mut self.sim.frame.components[id];
        component.is_loaded = true;
        match *component.data {
            Component::Body(_) => {
                self.request(Work::CreateBody(id));
            }
            Component::Collider(_) => self.sim.load_collider(id),
            Component::Joint(_) => self.sim.pending.starting_joints.push(id),
            _ => {}
        }
        self.tell(HostEvent::LifeCycle(id, LifeCycle::Load));
    }

    fn deactivate(&mut self, id: NodeId) -> Verdict {
        let node = &mut self.sim.frame.nodes[id];
        node.active_in_hierarchy = false;
        let mut verdict = Verdict::Applied;
        for component in node.components.clone() {
            let own_verdict = self.disable(component);
            // The exception ends the engine's loop, so the rest stay on.
            if own_verdict.throws() {
                return own_verdict;
            }
            if own_verdict != Verdict::Applied {
                verdict = self.sim.verdict_on(WorldChange::Deactivate);
            }
            // An `onDisable` may have activated the node again.
            if self.sim.frame.nodes[id].active_in_hierarchy {
                return verdict;
            }
        }
        for child in self.sim.frame.nodes[id].children.clone() {
            let node = &self.sim.frame.nodes[child];
            if node.active_in_hierarchy && node.parent == Some(id) {
                let own_verdict = self.deactivate(child);
                if own_verdict.throws() {
                    return own_verdict;
                }
                verdict = verdict.max(own_verdict);
            }
        }
        verdict
    }

    pub fn set_enabled(&mut self, id: ComponentId, enabled: bool) -> Verdict {
        if self.sim.frame.components[id].data.is_enabled() == enabled {
            return Verdict::Applied;
        }
        self.sim.frame.data_mut(id).set_enabled(enabled);
        if enabled {
            self.enable(id)
        } else {
            self.disable(id)
        }
    }

    fn enable(&mut self, id: ComponentId) -> Verdict {
        let component = &self.sim.frame.components[id];
        let should_be_on =
            component.is_loaded && component.data.is_enabled() && self.sim.is_on_active_node(id);
        if should_be_on && !component.is_on {
            self.switch(id, true)
        } else {
            Verdict::Applied
        }
    }

    fn disable(&mut self, id: ComponentId) -> Verdict {
        if self.sim.frame.components[id].is_on {
            self.switch(id, false)
        } else {
            Verdict::Applied
        }
    }

    fn switch(&mut self, id: ComponentId, on: bool) -> Verdict {
        self.sim.frame.components[id].is_on = on;
        let verdict = self.switch_in_engine(id, on);
        if verdict.throws() {
            self.sim.frame.components[id].is_on = !on;
        } else if on {
            self.tell(HostEvent::LifeCycle(id, LifeCycle::Enable));
        } else {
            self.tell(HostEvent::LifeCycle(id, LifeCycle::Disable));
        }
        verdict
    }

    /// What the engine's own components do in `onEnable` and `onDisable`.
    fn switch_in_engine(&mut self, id: ComponentId, on: bool) -> Verdict {
        let reason = self.sim.reason_for_leaving(id);
        match *self.sim.frame.components[id].data {
            Component::Body(_) => self.request(Work::SwitchBody { id, on, reason }),
            Component::Collider(_) if !self.sim.frame.rules.has_solver() => {
                if on {
                    self.add_to_overlaps(id);
                } else {
                    self.remove_from_overlaps(id, reason);
                }
                Verdict::Applied
            }
            Component::Collider(_) if on => self.request(Work::BuildCollider(id)),
            Component::Collider(_) => self.request(Work::RemoveCollider(id, reason)),
            Component::Joint(_) if on => self.request(Work::BuildJoint(id)),
            Component::Joint(_) => self.request(Work::RemoveJoint(id)),
            Component::Widget(_) => {
                self.sim.wake_widget(id);
                Verdict::Applied
            }
            _ => Verdict::Applied,
        }
    }

    pub fn destroy_node(&mut self, id: NodeId) -> Verdict {
        if id == NodeId::ROOT || self.sim.frame.nodes[id].is_doomed {
            return Verdict::Gone;
        }
        self.sim.frame.nodes[id].is_doomed = true;
        self.sim.pending.doomed.push(Doomed::Node(id));
        self.set_active(id, false)
    }

    pub fn destroy_component(&mut self, id: ComponentId) -> Verdict {
        self.sim.pending.doomed.push(Doomed::Component(id));
        self.disable(id)
    }

    /// What is doomed meanwhile waits for the next time.
    pub fn free_doomed(&mut self) {
        for doomed in take(&mut self.sim.pending.doomed) {
            match doomed {
                Doomed::Node(id) => self.free_node(id),
                Doomed::Component(id) => self.free_component(id),
            }
        }
    }

    fn free_node(&mut self, id: NodeId) {
        if self.sim.frame.nodes[id].is_destroyed {
            return;
        }
        self.sim.frame.nodes[id].is_doomed = true;
        if self.sim.frame.nodes[id].active_in_hierarchy {
            self.deactivate(id);
        }
        // A parent that is going too keeps its children.
        if let Some(parent) = self.sim.frame.nodes[id].parent
            && !self.sim.frame.nodes[parent].is_doomed
        {
            self.sim.attach(id, None);
        }
        for child in self.sim.frame.nodes[id].children.clone() {
            self.free_node(child);
        }
        for component in self.sim.frame.nodes[id].components.clone() {
            self.free_component(component);
        }
        self.tell(HostEvent::NodeDestroyed(id));
        self.sim.frame.nodes[id].is_destroyed = true;
    }

    fn free_component(&mut self, id: ComponentId) {
        if self.sim.frame.components[id].is_destroyed {
            return;
        }
        self.disable(id);
        if self.sim.frame.components[id].is_loaded {
            self.tell(HostEvent::LifeCycle(id, LifeCycle::Destroy));
        }
        // Each of these does nothing to a component of another type.
        self.remove_collider(id, EndReason::Destroyed);
        self.sim.remove_joint(id);
        self.remove_body(id);

        let frame = &mut self.sim.frame;
        frame.components[id].is_destroyed = true;
        let node = frame.components[id].node;
        frame.nodes[node].components.retain(|other| *other != id);
    }
}

impl Simulation {
    fn is_on_active_node(&self, id: ComponentId) -> bool {
        let component = self.frame.find_component(id);
        component.is_some_and(|component| self.frame.nodes[component.node].active_in_hierarchy)
    }

    /// What the END callbacks will say, if switching the component off ends any contacts.
    fn reason_for_leaving(&self, id: ComponentId) -> EndReason {
        let frame = &self.frame;
        // A component is switched off straight after it is put on the list.
        let is_doomed = self.pending.doomed.last() == Some(&Doomed::Component(id));
        let mut nodes_above = frame.ancestry(frame.components[id].node);
        if is_doomed || nodes_above.any(|node| frame.nodes[node].is_doomed) {
            EndReason::Destroyed
        } else {
            EndReason::SwitchedOff
        }
    }
}
