//! Activating, enabling and destroying, in the engine's order.

use super::{HostEvent, LifeCycle, advance::Queued, running::Running, transforms::Changes};
use crate::{
    frame::{ComponentId, EndReason, NodeId},
    rules::Verdict,
    scene::Component,
};

#[derive(Clone, Copy, Debug)]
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
        let node = &self.sim.frame.nodes[id];
        let wanted = node.active
            && node
                .parent
                .is_some_and(|parent| self.sim.frame.nodes[parent].active_in_hierarchy);
        match (node.active_in_hierarchy, wanted) {
            (false, true) => self.activate(id),
            (true, false) => self.deactivate(id),
            _ => Verdict::Applied,
        }
    }

    pub fn activate(&mut self, top: NodeId) -> Verdict {
        let (mut waiting, mut components) = (vec![top], Vec::new());
        while let Some(id) = waiting.pop() {
            if !self.sim.frame.nodes[id].has_path {
                self.sim.fix_paths(id);
            }
            self.sim.frame.nodes[id].active_in_hierarchy = true;
            self.sim.pending.changes[usize::from(id)].add(Changes::ALL);
            let node = &self.sim.frame.nodes[id];
            components.extend_from_slice(&node.components);
            waiting.extend(
                node.children
                    .iter()
                    .rev()
                    .filter(|&&child| self.sim.frame.nodes[child].active),
            );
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
            if self.is_on_active_node(id)
                && !std::mem::replace(&mut self.sim.frame.components[id].is_loaded, true)
            {
                self.sim.load_component(id);
                self.tell(HostEvent::LifeCycle(id, LifeCycle::Load));
            }
        }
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

    fn is_on_active_node(&self, id: ComponentId) -> bool {
        self.sim
            .frame
            .find_component(id)
            .is_some_and(|component| self.sim.frame.nodes[component.node].active_in_hierarchy)
    }

    fn deactivate(&mut self, id: NodeId) -> Verdict {
        self.sim.frame.nodes[id].active_in_hierarchy = false;
        let mut verdict = Verdict::Applied;
        for component in self.sim.frame.nodes[id].components.clone() {
            // A body stays on while the world is locked, but its colliders leave after the step.
            if self.disable(component) != Verdict::Applied {
                verdict = Verdict::AfterStep;
            }
            if self.sim.frame.nodes[id].active_in_hierarchy {
                return verdict;
            }
        }
        for child in self.sim.frame.nodes[id].children.clone() {
            if self.sim.frame.nodes[child].active_in_hierarchy
                && self.sim.frame.nodes[child].parent == Some(id)
            {
                verdict = verdict.max(self.deactivate(child));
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
        if component.is_on
            || !component.is_loaded
            || !component.data.is_enabled()
            || !self.is_on_active_node(id)
        {
            return Verdict::Applied;
        }
        self.switch(id, true)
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
        let is_builtin = !self.sim.frame.rules.has_solver();
        let reason = self.sim.reason_for_leaving(id);
        let verdict = match *self.sim.frame.components[id].data {
            Component::Collider(_) if is_builtin => self.switch_overlaps(id, on, reason),
            Component::Body(_) | Component::Joint(_) if is_builtin => Verdict::Applied,
            Component::Body(_) => self.switch_body(id, on, reason),
            Component::Collider(_) if on => self.now_or_after_step(Queued::BuildCollider(id)),
            Component::Collider(_) => self.now_or_after_step(Queued::RemoveCollider(id, reason)),
            Component::Joint(_) if on => self.now_or_after_step(Queued::BuildJoint(id)),
            Component::Joint(_) => self.now_or_after_step(Queued::RemoveJoint(id)),
            Component::Widget(_) => {
                self.sim.wake_widget(id);
                Verdict::Applied
            }
            _ => Verdict::Applied,
        };
        if verdict.throws() {
            self.sim.frame.components[id].is_on = !on;
        } else {
            self.tell(HostEvent::LifeCycle(
                id,
                if on {
                    LifeCycle::Enable
                } else {
                    LifeCycle::Disable
                },
            ));
        }
        verdict
    }

    pub fn destroy_node(&mut self, id: NodeId) -> Verdict {
        if id == NodeId::ROOT || std::mem::replace(&mut self.sim.frame.nodes[id].is_doomed, true) {
            return Verdict::Gone;
        }
        self.sim.pending.doomed.push(Doomed::Node(id));
        self.set_active(id, false)
    }

    pub fn destroy_component(&mut self, id: ComponentId) -> Verdict {
        self.sim.pending.doomed.push(Doomed::Component(id));
        self.disable(id)
    }

    /// What is doomed meanwhile waits for the next time.
    pub fn free_doomed(&mut self) {
        for doomed in std::mem::take(&mut self.sim.pending.doomed) {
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
        if self.sim.frame.nodes[id]
            .parent
            .is_some_and(|parent| !self.sim.frame.nodes[parent].is_doomed)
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
        self.remove_collider(id, EndReason::Destroyed);
        self.sim.remove_joint(id);
        self.remove_body(id);
        let node = self.sim.frame.components[id].node;
        self.sim.frame.components[id].is_destroyed = true;
        self.sim.frame.nodes[node]
            .components
            .retain(|component| *component != id);
    }
}

impl super::Simulation {
    fn load_component(&mut self, id: ComponentId) {
        match *self.frame.components[id].data {
            Component::Body(_) if self.must_wait() => {
                self.pending.queue.push(Queued::CreateBody(id))
            }
            Component::Body(_) => self.create_body(id),
            Component::Collider(_) => self.load_collider(id),
            Component::Joint(_) => self.pending.starting_joints.push(id),
            _ => {}
        }
    }

    fn reason_for_leaving(&self, id: ComponentId) -> EndReason {
        let is_doomed = matches!(self.pending.doomed.last(), Some(&Doomed::Component(doomed)) if doomed == id)
            || self
                .frame
                .ancestry(self.frame.components[id].node)
                .any(|node| self.frame.nodes[node].is_doomed);
        if is_doomed {
            EndReason::Destroyed
        } else {
            EndReason::SwitchedOff
        }
    }
}
