//! What the log calls the colliders and the listeners of a run.

use std::cell::Ref;

use crate::{
    frame::{ComponentId, Frame, NodeId},
    rules::Listener,
    timeline::NodeNames,
    workspace::Workspace,
};

pub struct Naming<'a> {
    /// It knows every collider that is asked about.
    pub frame: &'a Frame,
    names: Ref<'a, NodeNames>,
    /// In lower case. What holds one of these comes first among a callback's results.
    pub stressed: Vec<String>,
}

impl<'a> Naming<'a> {
    /// For the whole run.
    pub fn of(workspace: &'a Workspace) -> Self {
        Self::in_frame(workspace, workspace.run.history().newest())
    }

    /// The frame may be of the run that this one is compared with.
    pub fn in_frame(workspace: &'a Workspace, frame: &'a Frame) -> Self {
        Self {
            frame,
            names: workspace.run.names(),
            stressed: Vec::new(),
        }
    }

    pub fn name(&self, collider: ComponentId) -> String {
        self.names.of_collider(self.frame, collider)
    }

    /// The node may be of a run that is no more.
    pub fn node_name(&self, node: NodeId) -> String {
        if node < self.frame.next_node() {
            self.names.of_node(self.frame, node)
        } else {
            tr!("window-gone")
        }
    }

    /// `a` and `b` are the names of the callback's two colliders.
    pub fn listener(&self, listener: Listener, [a, b]: &[String; 2]) -> String {
        // Such listeners belong to the scene, and not to either collider.
        if self.frame.rules().listeners_answer() {
            return tr!("callback-listeners");
        }
        match listener {
            Listener::A => a.clone(),
            Listener::B => b.clone(),
            Listener::System => tr!("callback-system"),
        }
    }
}
