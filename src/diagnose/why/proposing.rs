//! Turning a fix, whose steps are about a frame, into a proposal, which is about files.

use crate::{
    diagnose::{
        kinds::{Kinds, Proposal},
        pairs::{Fix, FixStep},
    },
    frame::{ComponentId, Frame, NodeId},
    scene::{
        self, Body, Component, Edit, MaskKind, Node, Part, Scene, Setting, SettingChange, stem_of,
    },
};

/// `frame` is as it is before the fix, and `scene` is the document. None if a step is a change
/// that no file here can take.
pub fn proposal_for(fix: &Fix, frame: &Frame, kinds: &Kinds, scene: &Scene) -> Option<Proposal> {
    let mut proposal = Proposal::default();
    // Edits hold whole components, so each is made from the scene as the earlier ones leave it.
    let mut edited = scene.clone();
    for step in &fix.steps {
        match *step {
            FixStep::Pair(rows, meet) => proposal.cells.push((rows, meet)),
            FixStep::Set(id, setting) if id >= frame.next_component() => {
                let change = setting_on_added_body(id, setting, fix, frame)?;
                proposal.settings.push(change);
            }
            FixStep::Set(id, setting) => {
                let address = frame.address_of(id)?;
                let member = kinds.inventory.member_of(&address)?;
                proposal = proposal.and(kinds.setting(member, address.part, setting, false));
            }
            FixStep::Masks(id, masks) => {
                let kind = MaskKind {
                    name: stem_of(frame.name_of(id)).to_owned(),
                    masks: frame.collider(id)?.masks,
                };
                proposal.masks.retain(|(earlier, _)| *earlier != kind);
                proposal.masks.push((kind, masks));
            }
            _ => {
                let edit = edit_for(step, frame, &edited)?;
                edit.apply(&mut edited).ok()?;
                proposal.edits.push(edit);
            }
        }
    }
    Some(proposal)
}

/// For a body that the frame does not have, because an earlier step of the fix adds it.
fn setting_on_added_body(
    body: ComponentId,
    setting: Setting,
    fix: &Fix,
    frame: &Frame,
) -> Option<SettingChange> {
    let mut nodes_given_a_body = fix.steps.iter().filter_map(|step| match step {
        FixStep::AddBody(node, _) => Some(*node),
        _ => None,
    });
    // Added bodies get their ids in turn.
    let turn = usize::from(body) - usize::from(frame.next_component());
    let node = nodes_given_a_body.nth(turn)?;
    let collider = frame.colliders_of(node).next()?;
    Some(SettingChange {
        at: frame.address_of(collider)?.with_part(Part::Body),
        to: setting,
    })
}

/// None if it is about something that the document does not hold, such as a spawned node.
fn edit_for(step: &FixStep, frame: &Frame, scene: &Scene) -> Option<Edit> {
    let path_of = |node: NodeId| {
        saved_node(frame, node, scene)?;
        Some(frame.node(node).path.to_string())
    };
    match *step {
        FixStep::Activate(node) => Some(Edit::SetActive {
            node: path_of(node)?,
            active: true,
        }),
        FixStep::AddBody(node, kind) => Some(Edit::AddComponent {
            node: path_of(node)?,
            component: Component::Body(Body {
                kind,
                ..Body::default()
            }),
        }),
        _ => component_edit_for(step, frame, scene),
    }
}

/// Also None if the document has the value already, so that it is code which has changed it.
fn component_edit_for(step: &FixStep, frame: &Frame, scene: &Scene) -> Option<Edit> {
    let (id, _) = step.changed_component(frame)?;
    let node = frame.component(id).node;
    let saved_components = &saved_node(frame, node, scene)?.components;
    let live = frame.node(node);
    let index = live.components.iter().position(|&other| other == id)?;

    // The saved component is what is changed, so that nothing which game code has set finds its
    // way there.
    let saved = saved_components.get(index)?;
    let mut component = saved.clone();
    step.change(&mut component);
    if component == *saved {
        return None;
    }
    Some(Edit::ReplaceComponent {
        node: live.path.to_string(),
        index,
        component,
    })
}

/// The node of the document that a node of the frame was loaded from.
fn saved_node<'a>(frame: &Frame, node: NodeId, scene: &'a Scene) -> Option<&'a Node> {
    let live = frame.find_node(node)?;
    if !live.is_from(scene.file()) {
        return None;
    }
    scene::find(&scene.nodes, &live.path)
}
