//! The groups that one side's colliders can be in, by their files and by the game's code.

use super::AskedSide;
use crate::{
    diagnose::{
        kinds::{GroupSource, KindMember, Kinds},
        pairs::ScriptLine,
    },
    frame::{ComponentId, Frame},
    message::Message,
    rules::{Group, RuleSet},
};

/// A group that some of a side's colliders can be in.
pub struct GroupChoice {
    pub group: Group,
    candidates: Vec<Candidate>,
}

/// A collider that can be in a group.
struct Candidate {
    collider: ComponentId,
    group: Group,
    /// What puts it there, if that is known.
    source: Option<GroupSource>,
}

impl GroupChoice {
    pub fn colliders(&self) -> Vec<ComponentId> {
        self.candidates
            .iter()
            .map(|candidate| candidate.collider)
            .collect()
    }

    pub fn source_for(&self, collider: ComponentId) -> Option<GroupSource> {
        self.candidate(collider)?.source.clone()
    }

    fn candidate(&self, collider: ComponentId) -> Option<&Candidate> {
        self.candidates
            .iter()
            .find(|candidate| candidate.collider == collider)
    }
}

pub fn has_several_groups(choices: &[GroupChoice], collider: ComponentId) -> bool {
    let own = choices
        .iter()
        .filter(|choice| choice.candidate(collider).is_some());
    own.count() > 1
}

/// Adds a note for each collider that code puts in a group which reading can't work out.
pub fn choices_of(
    frame: &Frame,
    colliders: &[ComponentId],
    asked: &AskedSide,
    kinds: &Kinds,
    notes: &mut Vec<Message>,
) -> Vec<GroupChoice> {
    let mut choices = Vec::<GroupChoice>::new();
    for &collider in colliders {
        // Under masks there are no such groups, so files and code have nothing to add.
        let member = if frame.rules().filters_by_masks() {
            None
        } else {
            kinds.member_of_collider(frame, collider)
        };
        if let Some(member) = member
            && asked.tweak.group.is_none()
        {
            notes.extend(unknown_group_note(member, frame.rules()));
        }
        for candidate in candidates_of(frame, collider, member, asked) {
            match choices
                .iter_mut()
                .find(|choice| choice.group == candidate.group)
            {
                Some(choice) => choice.candidates.push(candidate),
                None => choices.push(GroupChoice {
                    group: candidate.group,
                    candidates: vec![candidate],
                }),
            }
        }
    }
    choices
}

/// One for each group that the collider can be in. There is at least one.
fn candidates_of(
    frame: &Frame,
    collider: ComponentId,
    member: Option<&KindMember>,
    asked: &AskedSide,
) -> Vec<Candidate> {
    let group_now = frame.filtering_group(collider);
    let mut candidates = Vec::new();
    if let Some(member) = member {
        for (group, source) in member.groups(frame.rules()) {
            // If the user has chosen a group, it is in that one now, and no other is of interest.
            if asked.tweak.group.is_none() || group == group_now {
                candidates.push(Candidate {
                    collider,
                    group,
                    source: Some(source),
                });
            }
        }
    }
    // Before scripts have run, the group that it has now may be one that it never plays in.
    let stays_in_group = asked.has_run_scripts || candidates.is_empty();
    let is_listed = candidates
        .iter()
        .any(|candidate| candidate.group == group_now);
    if stays_in_group && !is_listed {
        let as_it_is = Candidate {
            collider,
            group: group_now,
            source: None,
        };
        candidates.insert(0, as_it_is);
    }
    candidates
}

fn unknown_group_note(member: &KindMember, rules: RuleSet) -> Option<Message> {
    let unknown = member
        .code
        .unknown_groups(member.takes_group_from_body(rules));
    if unknown.is_empty() {
        return None;
    }
    let lines = ScriptLine::list(&unknown);
    Some(msg!(
        "why-group-unknown",
        lines = lines,
        name = &member.name
    ))
}
