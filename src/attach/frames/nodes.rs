//! A page's nodes.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::FrameMaker;
use crate::{
    attach::{
        limits,
        report::{Fault, NodeReport},
        rows::Values,
    },
    frame::{Frame, LiveNode, NodeId, Pose},
    scene::{self, Node},
};

/// With only the node that stands for the scene.
pub fn frame_with_root() -> Frame {
    let mut frame = Frame::default();
    frame.nodes.push(LiveNode {
        active: true,
        active_in_hierarchy: true,
        ..blank_node(NodeId::ROOT)
    });
    frame.poses.push(Pose::IDENTITY);
    frame
}

fn blank_node(id: NodeId) -> LiveNode {
    LiveNode {
        name: "".into(),
        path: "".into(),
        parent: None,
        children: Vec::new(),
        components: Default::default(),
        layer: Node::UI_LAYER,
        active: false,
        active_in_hierarchy: false,
        is_doomed: false,
        is_destroyed: false,
        is_spawned: false,
        prefab: None,
        made_with: (id, "".into()),
        saved_in: None,
        has_path: true,
    }
}

/// All but the root.
pub fn destroy_all(frame: &mut Frame) {
    frame.nodes[NodeId::ROOT].children.clear();
    for id in 1..frame.nodes.len() {
        // Writing to one that is gone already would stop frames from sharing it.
        if !frame.nodes[id].is_destroyed {
            let node = &mut frame.nodes[id];
            node.parent = None;
            node.children.clear();
            node.components.clear();
            node.active_in_hierarchy = false;
            node.is_destroyed = true;
        }
    }
    for id in 0..frame.components.len() {
        if !frame.components[id].is_destroyed {
            frame.components[id].is_on = false;
            frame.components[id].is_destroyed = true;
        }
    }
}

impl FrameMaker {
    pub(super) fn update_nodes(&mut self, mut reports: Vec<NodeReport>) -> Result<(), Fault> {
        self.unchecked.has_nodes |= !reports.is_empty();
        reports.sort_by_key(|report| report.id);
        // All are made first, since a node may have been given a parent that is newer than it.
        for report in &reports {
            let id = self.node_id(report.id);
            if id == NodeId::ROOT || id > self.frame.next_node() {
                return Err(Fault::malformed("nodes"));
            }
            if id == self.frame.next_node() {
                self.add_node(id)?;
            }
        }
        for report in reports {
            self.update_node(report)?;
        }
        Ok(())
    }

    fn add_node(&mut self, id: NodeId) -> Result<(), Fault> {
        if self.frame.nodes.len() > scene::limits::NODES {
            return Err(Fault::TooMuch("nodes"));
        }
        self.frame.nodes.push(blank_node(id));
        self.frame.poses.push(Pose::IDENTITY);
        Ok(())
    }

    fn update_node(&mut self, mut report: NodeReport) -> Result<(), Fault> {
        let id = self.node_id(report.id);
        self.set_parent(id, report.parent.map(|parent| self.node_id(parent)))?;
        limits::shorten(&mut report.name, limits::NAME);
        let has_path = report.path.is_some();
        let path = self.kept_path(id, report.path.unwrap_or_else(|| report.name.clone()))?;
        let asset = report.asset;
        let saved_in = asset.map(|asset| self.assets.file_of(asset, report.in_scene_file));
        let made_with = match report.in_prefab {
            Some((root, mut in_prefab)) => {
                limits::shorten(&mut in_prefab, limits::PATH);
                if self.frame.nodes[id].made_with.1.len() < in_prefab.len() {
                    self.keep(in_prefab.len())?;
                }
                (self.node_id(root), in_prefab.into())
            }
            None => (id, path.clone()),
        };
        if made_with.0 >= self.frame.next_node() {
            return Err(Fault::malformed("nodes"));
        }

        let node = &mut self.frame.nodes[id];
        let is_prefab_root = !report.in_scene_file && made_with.0 == id;
        node.prefab = if is_prefab_root {
            saved_in.clone()
        } else {
            None
        };
        node.name = report.name.into();
        node.path = path;
        node.has_path = has_path;
        node.active = report.active;
        node.active_in_hierarchy = report.active_in_hierarchy;
        node.is_destroyed = report.destroyed;
        node.is_spawned = !report.in_scene_file;
        node.saved_in = saved_in;
        node.made_with = made_with;
        Ok(())
    }

    fn kept_path(&mut self, id: NodeId, mut path: String) -> Result<Arc<str>, Fault> {
        limits::shorten(&mut path, limits::PATH);
        let known = self.frame.nodes[id].path.clone();
        if *known == path {
            return Ok(known);
        }
        self.keep(path.len())?;
        Ok(path.into())
    }

    /// Children are listed in the order in which they were met. Loops are looked for afterwards.
    fn set_parent(&mut self, id: NodeId, parent: Option<NodeId>) -> Result<(), Fault> {
        if parent >= Some(self.frame.next_node()) {
            return Err(Fault::malformed("nodes"));
        }
        let nodes = &mut self.frame.nodes;
        let old_parent = nodes[id].parent;
        if parent == old_parent {
            return Ok(());
        }
        if let Some(old_parent) = old_parent {
            nodes[old_parent].children.retain(|&child| child != id);
        }
        if let Some(parent) = parent {
            let siblings = &mut nodes[parent].children;
            siblings.insert(siblings.partition_point(|&sibling| sibling < id), id);
        }
        nodes[id].parent = parent;
        Ok(())
    }

    pub(super) fn set_pose(&mut self, key: u32, mut row: Values<'_>) -> Result<(), Fault> {
        let id = self.node_id(key);
        if id == NodeId::ROOT || id >= self.frame.next_node() {
            return Err(Fault::malformed("poses"));
        }
        self.frame.poses[id] = Pose {
            position: DVec3::new(row.real()?, row.real()?, row.real()?),
            rotation: DQuat::from_xyzw(row.real()?, row.real()?, row.real()?, row.real()?),
            scale: DVec3::new(row.real()?, row.real()?, row.real()?),
        };
        Ok(())
    }
}
