//! Changes to colliders, and moves of those with no body, that no `apply()` follows.
//!
//! It can't be called inside a callback, so sound code calls it a frame or two later. A change is
//! therefore reported only when it has waited a while, and cleared if its `apply()` still comes.

use std::collections::BTreeMap;

use super::{FrameCheck, Suspect};
use crate::{
    diagnose::findings::{
        Finding, Rule, calls::surface_set_on_collider, lead::Lead, patches::Rewrite,
    },
    frame::{
        Action, ActionEntry, ActionTarget, Actor, ColliderChange, ComponentId, PoseChange, Remark,
        RemarkEntry,
    },
    rules::{Callback, Outcome, Verdict},
    scene::file_name,
};

/// The `cc` module's word for a clip that sets a collider. The detail is its id, and the clip's file.
pub const CLIP_SETS_COLLIDER: &str = "clip-sets-collider";
/// `scheduleOnce` from a callback takes two.
const FRAMES_OF_GRACE: u32 = 3;
/// A rebuild that comes later than this has nothing to do with the change.
const LONGEST_WAIT_FRAMES: u32 = 60;
const MOST_WAITING: usize = 256;

#[derive(Clone, Default)]
pub struct Unapplied {
    waiting: Vec<WaitingChange>,
    /// The file of the clip that last began to set each collider.
    clips: BTreeMap<ComponentId, String>,
}

#[derive(Clone)]
struct WaitingChange {
    collider: ComponentId,
    actor: Actor,
    made_in: u32,
    finding: Finding,
}

impl Unapplied {
    pub fn note_clip(&mut self, entry: &RemarkEntry) {
        if let Remark::Finding { rule, detail } = &entry.remark
            && &**rule == CLIP_SETS_COLLIDER
            && let Some((collider, file)) = detail.split_once(' ')
            && let Ok(collider) = collider.parse()
        {
            self.clips.insert(ComponentId(collider), file.to_owned());
        }
    }

    pub fn forget_waiting(&mut self) {
        self.waiting.clear();
    }
}

impl FrameCheck<'_> {
    /// Gives false if the action is no change that waits for a collider to be built again.
    pub(super) fn awaits_apply(&self, entry: &ActionEntry, unapplied: &mut Unapplied) -> bool {
        let frame = self.frame;
        let rule = match entry.verdict {
            Verdict::NeedsApply => Rule::NeedsApply,
            Verdict::ListenerLate => Rule::ListenerLate,
            Verdict::ColliderStaysBehind => Rule::ColliderWithoutBody,
            _ => return false,
        };
        let collider = match entry.action {
            Action::Collider(id, _) => frame.find_component(id).map(|_| id),
            Action::Body(id, _) => frame
                .find_component(id)
                .and_then(|body| frame.colliders_of(body.node).next()),
            Action::Joint(..) | Action::System(_) => return false,
            _ => self.collider_left_by(entry),
        };
        let Some(collider) = collider else {
            return true;
        };
        // A line that runs in every frame needs to wait only once.
        let is_waiting = |change: &WaitingChange| {
            change.collider == collider
                && change.actor == entry.actor
                && change.finding.rule == rule
        };
        if unapplied.waiting.len() < MOST_WAITING && !unapplied.waiting.iter().any(is_waiting) {
            let mut finding = match rule {
                Rule::ColliderWithoutBody => self.left_behind(entry, collider),
                _ => self.unapplied(entry, rule, collider, unapplied),
            };
            finding.frame = Some(frame.number());
            let actor = entry.actor.clone();
            unapplied.waiting.push(WaitingChange {
                collider,
                actor,
                made_in: frame.number(),
                finding,
            });
        }
        true
    }

    /// The first with no body, at or below the node that the action moves.
    fn collider_left_by(&self, entry: &ActionEntry) -> Option<ComponentId> {
        let frame = self.frame;
        let ActionTarget::Node(top) = entry.action.target()? else {
            return None;
        };
        frame.find_node(top)?;
        let bodiless = frame
            .subtree(top)
            .filter(|&node| frame.body_of(node).is_none());
        bodiless
            .flat_map(|node| frame.colliders_of(node))
            .find(|&id| frame.is_in_world(id))
    }

    fn left_behind(&self, entry: &ActionEntry, collider: ComponentId) -> Finding {
        let name = self.name(collider);
        let message = match entry.actor {
            Actor::Script(None) => msg!("finding-bodiless-animated", name = name),
            _ => msg!(
                "finding-bodiless-moved",
                name = name,
                code = entry.action.describe(self.frame)
            ),
        };
        let mut finding = Finding::new(
            Rule::ColliderWithoutBody,
            message,
            msg!("advice-add-moving-body"),
        );
        // Reading knows whether queries or handlers make it matter all the same.
        if !self.frame.colliders().any(|id| self.can_move(id)) {
            finding = finding.into_note();
        }
        self.placed(
            entry.occasion,
            &entry.actor,
            self.name_nodes(&[collider], finding),
        )
    }

    fn unapplied(
        &self,
        entry: &ActionEntry,
        rule: Rule,
        collider: ComponentId,
        unapplied: &Unapplied,
    ) -> Finding {
        let name = self.name(collider);
        if entry.actor == Actor::Script(None) {
            let finding = match unapplied.clips.get(&collider) {
                Some(clip) => changed_by_clip(rule, name, clip),
                // A change to a part of its size or offset is seen only later, with no line.
                None => {
                    let message = msg!("finding-changed-in-place", name = name);
                    Finding::new(rule, message, msg!("advice-apply"))
                        .with_lead(Lead::ChangedInPlace)
                }
            };
            return self.name_nodes(&[collider], finding);
        }
        let code = entry.action.describe(self.frame);
        let callback = self.callback(entry.occasion);
        let sets_surface = matches!(
            entry.action,
            Action::Collider(
                _,
                ColliderChange::Friction(_) | ColliderChange::Restitution(_)
            )
        );
        let is_in_its_contact = callback.is_some_and(|during| {
            during.callback != Callback::End && during.colliders.contains(&collider)
        });
        let finding = if sets_surface && is_in_its_contact {
            // Reading knows whether the line has the contact at hand.
            surface_set_on_collider(&self.doer(entry), &code).with_rewrite(None)
        } else {
            let message = msg!(
                "finding-action",
                name = self.doer(entry),
                code = code,
                reason = entry.verdict.reason()
            );
            let rewrite = Rewrite::CallApply {
                is_in_callback: callback.is_some(),
            };
            Finding::new(rule, message, msg!("advice-apply")).with_rewrite(rewrite)
        };
        self.placed(entry.occasion, &entry.actor, finding)
    }

    pub(super) fn unapplied_changes(&mut self, unapplied: &mut Unapplied) {
        let now = self.frame.number();
        let mut still_waiting = Vec::new();
        for change in unapplied.waiting.drain(..) {
            let waited = now.saturating_sub(change.made_in);
            if self.rebuilds(&change) {
                self.cleared.push(Suspect::of(&change.finding));
                continue;
            }
            let is_there = self.frame.find_component(change.collider).is_some()
                && self.frame.is_in_world(change.collider);
            if !is_there || waited > LONGEST_WAIT_FRAMES {
                continue;
            }
            if waited == FRAMES_OF_GRACE {
                self.found.push(change.finding.clone());
            }
            still_waiting.push(change);
        }
        unapplied.waiting = still_waiting;
    }

    /// Whether something in this frame builds the collider again. In the frame of the change, an
    /// `apply()` counts only if it comes last.
    fn rebuilds(&self, change: &WaitingChange) -> bool {
        let frame = self.frame;
        let collider = change.collider;
        let Some(node) = frame
            .find_component(collider)
            .map(|component| component.node)
        else {
            return false;
        };
        let is_above = |changed| frame.ancestry(node).any(|above| above == changed);
        let last_apply = self
            .actions()
            .filter(|entry| {
                entry.verdict.takes_hold()
                    && entry.action == Action::Collider(collider, ColliderChange::Apply)
            })
            .last();
        let is_stale = |entry: &ActionEntry| {
            entry.verdict.outcome() == Outcome::Deferred && entry.actor == change.actor
        };
        if let Some(apply) = last_apply {
            let mut later = self
                .actions()
                .skip_while(|entry| !std::ptr::eq(*entry, apply));
            if change.made_in < frame.number() || !later.any(is_stale) {
                return true;
            }
        }
        self.actions().any(|entry| match &entry.action {
            Action::SetEnabled(id, true) => *id == collider,
            Action::SetActive(changed, true) => is_above(*changed),
            // Only a body has its colliders built again for a new scale.
            Action::Move(changed, PoseChange::Scale(_) | PoseChange::WorldScale(_)) => {
                is_above(*changed) && frame.body_of(node).is_some()
            }
            Action::AddComponent(changed, added) => *changed == node && added.as_body().is_some(),
            _ => false,
        })
    }
}

/// A clip that code has made has no file.
fn changed_by_clip(rule: Rule, name: &str, file: &str) -> Finding {
    let clip = if file.is_empty() {
        "…"
    } else {
        file_name(file)
    };
    let message = msg!("finding-clip-needs-apply", name = name, clip = clip);
    let mut finding = Finding::new(rule, message, msg!("advice-apply-for-clip"));
    if !file.is_empty() {
        finding.asset = Some(file.to_owned());
    }
    finding
}
