//! Fixes as changes to the user's files, each with what else it would change.

use super::member_of;
use crate::{
    diagnose::{
        kinds::{Effects, KindMember, Kinds, PairEffect, Proposal},
        pairs::{Fix, FixStep, ScriptLine, Trial, Wish},
    },
    frame::{ComponentId, Frame, NodeId},
    message::Message,
    scene::{self, Body, Component, Edit, MaskKind, Part, Scene, Setting, SettingChange, stem_of},
};

/// A fix, with what making it comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub fix: Fix,
    /// None if a part of it is a change that no file here can take.
    pub proposal: Option<Proposal>,
    pub effects: Effects,
    /// Lines that may set again what it changes.
    pub overwritten_at: Vec<ScriptLine>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offers {
    pub all: Vec<Offer>,
    /// Lines that always set a value which a fix would have to change. Such fixes are left out.
    pub blocked_at: Vec<ScriptLine>,
    /// A fix that ticks their cell is left out, since code gives them groups that meet when it
    /// wants them to.
    pub is_parted_on_purpose: bool,
}

impl Offers {
    /// The least harmful first. `scene` is the document.
    pub(super) fn of(trial: &Trial, wish: Wish, kinds: &Kinds, scene: &Scene) -> Self {
        let mut offers = Self::default();
        for fix in trial.fixes(wish, &kinds.inventory.subscribers) {
            let [blocked_at, overwritten_at] =
                lines_in_the_way(&fix, trial.prediction.frame(), kinds);
            if !blocked_at.is_empty() {
                offers.blocked_at.extend(blocked_at);
                continue;
            }
            let proposal = proposal_for(&fix, trial.prediction.frame(), kinds, scene);
            let effects = proposal
                .as_ref()
                .map(|proposal| Effects::of(kinds, trial.prediction.frame().matrix(), proposal))
                .unwrap_or_default();
            offers.all.push(Offer {
                fix,
                proposal,
                effects,
                overwritten_at,
            });
        }
        offers.all.sort_by_key(|offer| {
            (
                offer.effects.silences_a_handler(),
                offer.fix.steps.len(),
                offer.effects.pairs.len(),
            )
        });
        offers.blocked_at.sort();
        offers.blocked_at.dedup();
        offers
    }

    /// Why there are no fixes, or fewer.
    pub fn advice(&self, trial: &Trial, wish: Wish) -> Vec<Message> {
        if trial.explanation.grants(wish) {
            vec![msg!("why-granted")]
        } else if self.is_parted_on_purpose {
            let frame = trial.prediction.frame();
            let [a, b] = trial
                .explanation
                .colliders
                .map(|id| frame.matrix().label(frame.filtering_group(id)));
            vec![msg!("why-parted-on-purpose", a = a, b = b)]
        } else if !self.blocked_at.is_empty() {
            vec![msg!(
                "why-blocked",
                lines = ScriptLine::list(&self.blocked_at)
            )]
        } else if self.all.is_empty() {
            vec![msg!("why-no-fix")]
        } else {
            Vec::new()
        }
    }
}

impl Offer {
    /// The pairs that change, other than the one that was asked about.
    pub fn other_pairs<'a>(&'a self, trial: &Trial, kinds: &Kinds) -> Vec<&'a PairEffect> {
        let asked = trial.explanation.colliders.map(|collider| {
            let member = member_of(kinds, trial.prediction.frame(), collider);
            (
                member.map(|member| member.name.as_str()),
                trial.prediction.frame().filtering_group(collider),
            )
        });
        let is_asked = |pair: &PairEffect| {
            let [a, b] = [0, 1].map(|side| (Some(pair.names[side].as_str()), pair.groups[side]));
            asked == [a, b] || asked == [b, a]
        };
        self.effects
            .pairs
            .iter()
            .filter(|pair| !is_asked(pair))
            .collect()
    }
}

/// The member that a collider is, or the first that is on a body, and which part of its node is
/// meant.
fn member_with_part<'a>(
    kinds: &'a Kinds,
    frame: &Frame,
    id: ComponentId,
) -> Option<(&'a KindMember, Part)> {
    let address = frame.address_of(id)?;
    Some((kinds.inventory.member_of(&address)?, address.part))
}

/// The lines that always undo a part of the fix, and those that may.
fn lines_in_the_way(fix: &Fix, frame: &Frame, kinds: &Kinds) -> [Vec<ScriptLine>; 2] {
    let mut always = Vec::new();
    let mut maybe = Vec::new();
    for step in &fix.steps {
        match *step {
            FixStep::Pair(..) => maybe.extend_from_slice(&kinds.inventory.matrix_lines),
            FixStep::Set(id, setting) => {
                let Some((member, _)) = member_with_part(kinds, frame, id) else {
                    continue;
                };
                for other in member
                    .code
                    .setting_lines(setting.property())
                    .filter(|other| other.value != Some(setting))
                {
                    let lines = if other.is_certain {
                        &mut always
                    } else {
                        &mut maybe
                    };
                    lines.push(other.line.clone());
                }
            }
            _ => {}
        }
    }
    [always, maybe]
}

fn proposal_for(fix: &Fix, frame: &Frame, kinds: &Kinds, scene: &Scene) -> Option<Proposal> {
    let mut proposal = Proposal::default();
    // Edits hold whole components, so each is made from the scene as the earlier ones leave it.
    let mut edited = scene.clone();
    for step in &fix.steps {
        match *step {
            FixStep::Pair(rows, meet) => proposal.cells.push((rows, meet)),
            FixStep::Set(id, setting) => {
                proposal = proposal.and(setting_for(id, setting, frame, kinds, &new_bodies(fix))?)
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

/// The nodes that the fix adds a body to.
fn new_bodies(fix: &Fix) -> Vec<NodeId> {
    fix.steps
        .iter()
        .filter_map(|step| {
            if let FixStep::AddBody(node, _) = step {
                Some(*node)
            } else {
                None
            }
        })
        .collect()
}

fn setting_for(
    id: ComponentId,
    setting: Setting,
    frame: &Frame,
    kinds: &Kinds,
    new_bodies: &[NodeId],
) -> Option<Proposal> {
    if id >= frame.next_component() {
        // It is a body that an earlier step has added. They get their ids in turn.
        let node = *new_bodies.get((id.0 - frame.next_component().0) as usize)?;
        let at = frame
            .address_of(frame.colliders_of(node).next()?)?
            .with_part(Part::Body);
        return Some(Proposal {
            settings: vec![SettingChange { at, to: setting }],
            ..Proposal::default()
        });
    }
    let (member, part) = member_with_part(kinds, frame, id)?;
    Some(kinds.setting(member, part, setting, false))
}

/// None if it is about something that the document does not hold, such as a spawned node.
fn edit_for(step: &FixStep, frame: &Frame, scene: &Scene) -> Option<Edit> {
    let saved = |node: NodeId| {
        let live = frame.find_node(node).filter(|live| !live.is_spawned)?;
        scene::find(&scene.nodes, &live.path).map(|saved| (live.path.to_string(), saved))
    };
    match *step {
        FixStep::Activate(node) => Some(Edit::SetActive {
            node: saved(node)?.0,
            active: true,
        }),
        FixStep::AddBody(node, kind) => Some(Edit::AddComponent {
            node: saved(node)?.0,
            component: Component::Body(Body {
                kind,
                ..Body::default()
            }),
        }),
        _ => {
            let (id, _) = step.changed_component(frame)?;
            let node = frame.component(id).node;
            let (path, saved) = saved(node)?;
            let index = frame
                .node(node)
                .components
                .iter()
                .position(|&other| other == id)?;
            // The saved component is what is changed, so that nothing which game code has set finds
            // its way there.
            let mut component = saved.components.get(index)?.clone();
            step.change(&mut component);
            (component != saved.components[index]).then_some(Edit::ReplaceComponent {
                node: path,
                index,
                component,
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        diagnose::{
            findings::{Library, Scope},
            kinds::{Inventory, Kinds},
            pairs::{PairSide, Tweak, Wish},
            why::{AskedSide, WhyAnswer},
        },
        frame::NodeId,
        scene::samples,
    };

    #[test]
    fn a_fix_names_the_other_pairs_that_it_changes_and_no_more() {
        let node = |name: &str, group: &str| {
            format!(
                "(name: {name:?}, components: [Body(group: {group:?}), Collider(shape: Circle(radius: 9))])"
            )
        };
        let nodes = [
            node("Shot", "SHOT"),
            node("Tank", "FOE"),
            node("Jeep", "FOE"),
        ]
        .join(",");
        let scene = samples::scene(&format!(
            r#"matrix: [(name: "SHOT"), (name: "FOE")], nodes: [{nodes}]"#
        ));
        let kinds = Kinds::of(Inventory::of(Scope::Scene(&scene), &Library::default()).into());
        let ask = |node| AskedSide {
            side: PairSide::Node(NodeId(node)),
            tweak: Tweak::default(),
            has_run_scripts: false,
        };
        let answer = WhyAnswer::of(
            crate::simulation::Prediction::of_scene(&scene).frame(),
            [ask(1), ask(2)],
            &kinds,
        )
        .unwrap();
        let trial = answer.trial(answer.current, &kinds);
        let offers = answer.offers(&trial, Wish::PUSH, &kinds, &scene);
        let others = offers.all[0].other_pairs(&trial, &kinds);
        assert_eq!(
            others
                .iter()
                .map(|pair| pair.names.join(" "))
                .collect::<Vec<_>>(),
            ["Shot Jeep"]
        );
    }
}
