//! Halting a run that grows without end, before it takes all the memory.
//!
//! The limits are counts, so a replay halts at the very same place. Nothing is simulated after that,
//! since with some nodes or contacts left out it would no longer be what the engine does.

use super::Simulation;
use crate::{
    frame::{Actor, ComponentId, Frame, NodeId, Remark},
    message::Message,
    physics::{MOST_CONTACTS, MOST_NEAR_PAIRS, Overcrowding},
    scene::Node,
};

/// Of those that were made during the run and are in the scene. Games often leave a node that they
/// have taken out of the scene to the garbage collector, which we can't follow.
const SPAWNED_NODES: usize = 20_000;
const ADDED_COMPONENTS: usize = 3 * SPAWNED_NODES;
/// Of all that there have been in one run, since ids are not reused.
const NODES_IN_A_RUN: usize = 1_000_000;
const COMPONENTS_IN_A_RUN: usize = 3 * NODES_IN_A_RUN;
const ACTIONS_IN_A_FRAME: u32 = 500_000;
/// Of those that someone listens to.
const CALLBACKS_IN_A_FRAME: u32 = 100_000;
/// A script that runs out of work in a frame that has added this many nodes was spawning without end.
const NODES_OF_ENDLESS_SPAWNING: usize = 2_000;
/// A script that is stopped for its many calls, among this many added nodes, had too many to serve.
const NODES_OF_A_CROWD: usize = 100;
/// Counting what is in the scene goes through all of it, so that waits until so much has been made.
const MADE_BETWEEN_COUNTS: usize = 500;

#[derive(Clone, Debug, Default)]
pub(super) struct Growth {
    is_halted: bool,
    made_since_count: usize,
    actions_in_frame: u32,
    callbacks_in_frame: u32,
    first_node_of_frame: u32,
    /// The components before this one came with the scene.
    first_added_component: u32,
    /// Each line or handler that has made nodes, with the last that it made.
    makers: Vec<(Actor, NodeId)>,
}

/// Its nodes and components, with those of its descendants.
fn size_of_tree(node: &Node) -> usize {
    1 + node.components.len() + node.children.iter().map(size_of_tree).sum::<usize>()
}

impl Simulation {
    /// Whether it has passed a limit. Later frames then only count on.
    pub fn is_halted(&self) -> bool {
        self.growth.is_halted
    }

    fn halt(&mut self, why: Message, actor: Actor) {
        if self.growth.is_halted {
            return;
        }
        self.log_remark(Remark::runaway(why), actor);
        self.growth.is_halted = true;
        self.dispatch.is_abandoned = true;
        self.frame.world.abandon_step();
    }

    pub(super) fn begin_counting_frame(&mut self) {
        self.growth.actions_in_frame = 0;
        self.growth.callbacks_in_frame = 0;
        self.growth.first_node_of_frame = self.frame.next_node().0;
        self.frame.world.begin_counting_near_pairs();
    }

    /// Call when a scene's own nodes have been added.
    pub(super) fn begin_counting_scene(&mut self) {
        self.growth.first_added_component = self.frame.next_component().0;
    }

    pub(super) fn count_action(&mut self, actor: &Actor) {
        self.growth.actions_in_frame += 1;
        if self.growth.actions_in_frame > ACTIONS_IN_A_FRAME {
            self.halt(
                msg!("runaway-actions", limit = ACTIONS_IN_A_FRAME),
                actor.clone(),
            );
        }
    }

    #[inline]
    pub(super) fn count_heard_callback(&mut self, collider: impl FnOnce(&Frame) -> ComponentId) {
        self.growth.callbacks_in_frame += 1;
        if self.growth.callbacks_in_frame > CALLBACKS_IN_A_FRAME {
            let (place, maker) = self.place_and_maker(collider(&self.frame));
            self.halt(
                msg!(
                    "runaway-callbacks",
                    limit = CALLBACKS_IN_A_FRAME,
                    place = place
                ),
                maker,
            );
        }
    }

    /// Call when a script is stopped. If spawning brought that about, the line to name is the one that
    /// spawns, and not the one that happened to be running.
    pub(super) fn halt_if_it_was_spawning(&mut self, why_stopped: &Message) {
        let Some((maker, _)) = self.growth.makers.iter().max_by_key(|(_, last)| *last) else {
            return;
        };
        let mut added = 0;
        let mut added_in_frame = 0;
        for id in self.frame.subtree(NodeId::ROOT) {
            if self.frame.nodes[id].is_spawned {
                added += 1;
                added_in_frame += usize::from(id.0 >= self.growth.first_node_of_frame);
            }
        }
        if added_in_frame > NODES_OF_ENDLESS_SPAWNING {
            self.halt(
                msg!("runaway-spawning", count = added_in_frame),
                maker.clone(),
            );
        } else if added > NODES_OF_A_CROWD && why_stopped.id == "script-stopped-many-calls" {
            self.halt(msg!("runaway-crowd", count = added), maker.clone());
        }
    }

    /// Call before the nodes are made.
    pub(super) fn count_new_nodes(&mut self, top: &Node, actor: &Actor) {
        let id = self.frame.next_node();
        let makers = &mut self.growth.makers;
        match makers.iter_mut().find(|(maker, _)| maker == actor) {
            Some((_, last)) => *last = id,
            None => makers.push((actor.clone(), id)),
        }
        self.count_made(size_of_tree(top), actor);
    }

    pub(super) fn count_made(&mut self, count: usize, actor: &Actor) {
        self.growth.made_since_count += count;
        if self.growth.made_since_count < MADE_BETWEEN_COUNTS {
            return;
        }
        self.growth.made_since_count = 0;
        if let Some(why) = self.excess() {
            self.halt(why, actor.clone());
        }
    }

    fn excess(&self) -> Option<Message> {
        let frame = &self.frame;
        if frame.nodes.len() > NODES_IN_A_RUN || frame.components.len() > COMPONENTS_IN_A_RUN {
            return Some(msg!(
                "runaway-in-all",
                nodes = NODES_IN_A_RUN,
                components = COMPONENTS_IN_A_RUN
            ));
        }
        let mut nodes = 0;
        let mut components = 0;
        for id in frame.subtree(NodeId::ROOT) {
            let node = &frame.nodes[id];
            nodes += usize::from(node.is_spawned);
            let is_added = |id: &&ComponentId| id.0 >= self.growth.first_added_component;
            components += node.components.iter().filter(is_added).count();
        }
        if nodes > SPAWNED_NODES {
            Some(msg!("runaway-nodes", limit = SPAWNED_NODES))
        } else if components > ADDED_COMPONENTS {
            Some(msg!("runaway-components", limit = ADDED_COMPONENTS))
        } else {
            None
        }
    }

    /// Call after anything that can have made contacts.
    pub(super) fn halt_if_overcrowded(&mut self) {
        if !self.is_halted()
            && let Some((how, fixture)) = self.frame.world.overcrowding()
        {
            self.halt_for_crowd(how, self.frame.marks(fixture).collider);
        }
    }

    /// `collider` is one of the crowd.
    pub(super) fn halt_for_crowd(&mut self, how: Overcrowding, collider: ComponentId) {
        let (place, maker) = self.place_and_maker(collider);
        let why = match how {
            Overcrowding::Contacts => {
                msg!("runaway-contacts", limit = MOST_CONTACTS, place = place)
            }
            Overcrowding::NearPairs => {
                msg!("runaway-pairs", limit = MOST_NEAR_PAIRS, place = place)
            }
        };
        self.halt(why, maker);
    }

    /// Where a collider is, and the line that has last made a node like its own, if any has.
    fn place_and_maker(&self, collider: ComponentId) -> (Message, Actor) {
        let frame = &self.frame;
        let node = frame.components[collider].node;
        let top_name = |id: NodeId| &frame.nodes[frame.nodes[id].made_with.0].name;
        let made_its_like = |(_, last): &&(Actor, NodeId)| {
            frame.nodes[node].is_spawned
                && *last < frame.next_node()
                && top_name(*last) == top_name(node)
        };
        let makers = self.growth.makers.iter().filter(made_its_like);
        let maker = makers
            .max_by_key(|(_, last)| *last)
            .map(|(maker, _)| maker.clone());

        let at = frame.world_pose(node).point().round();
        let place = msg!(
            "runaway-place",
            node = &*frame.nodes[node].path,
            x = at.x,
            y = at.y
        );
        (place, maker.unwrap_or(Actor::Script(None)))
    }
}
