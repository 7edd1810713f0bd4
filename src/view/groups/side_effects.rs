//! What a change would do, or has done, as lines to read.

use std::collections::BTreeSet;

use super::kinds::overwrite_note;
use crate::{
    diagnose::{
        code::{CodeEffects, CodeKinds},
        kinds::{Effects, Kind, Proposal},
    },
    message::Message,
    rules::{Group, Matrix},
    scene::Property,
    text::{
        code_kinds::{lines_about_code, lines_about_pairs},
        effects::{EffectLine, code_lines, pair_line},
    },
    workspace::{Ability, Workspace, collisions::ForecastSubject},
};

/// A change that the pointer is about to make.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub title: Message,
    /// How things are now.
    pub about: Vec<EffectLine>,
    pub proposal: Proposal,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideEffects {
    /// Handlers, and lines that name a group. The warnings are here.
    pub code: Vec<EffectLine>,
    pub pairs: Vec<EffectLine>,
}

impl Preview {
    pub fn new(title: Message, proposal: Proposal) -> Self {
        Self {
            title,
            about: Vec::new(),
            proposal,
        }
    }

    pub fn moving(workspace: &Workspace, kind: &Kind, to: Group) -> Self {
        let title = msg!(
            "kind-move-to",
            kind = &kind.name,
            group = workspace.scene().matrix.label(to)
        );
        Self::of_move(
            workspace,
            kind,
            title,
            workspace.collisions.kinds.moving(kind, to),
        )
    }

    /// To a new group that meets what its old one does, so that nothing changes until a cell is
    /// clicked. Also gives the group's row. None if there is no free row.
    pub fn moving_to_new_group(workspace: &Workspace, kind: &Kind) -> Option<(Self, Group)> {
        let matrix = &workspace.scene().matrix;
        let name = group_name_for(&kind.name);
        let (new_group, group) = Proposal::new_group(matrix, &name, Some(kind.group))?;
        let proposal = new_group.and(workspace.collisions.kinds.moving(kind, group));
        let like = matrix.label(kind.group);
        let title = msg!("kind-move-to-new", kind = &kind.name, like = like);
        Some((Self::of_move(workspace, kind, title, proposal), group))
    }

    fn of_move(workspace: &Workspace, kind: &Kind, title: Message, proposal: Proposal) -> Self {
        let mut preview = Self::new(title, proposal);
        if kind.source.is_saved() {
            let kinds = &workspace.collisions.kinds;
            let note = overwrite_note(
                kinds.first_member(kind),
                Property::Group,
                kinds.inventory.rules,
            );
            preview.about.extend(note.map(EffectLine::warning));
        } else if kind.source.lines().is_empty() {
            preview.about.push(EffectLine::warning(msg!(
                "kind-line-unknown",
                kind = &kind.name
            )));
        }
        preview
    }

    pub fn deleting(workspace: &Workspace, row: usize) -> Self {
        let title = msg!(
            "matrix-delete-group",
            group = workspace.scene().matrix.label(Group::of_row(row))
        );
        let mut preview = Self::new(title, workspace.collisions.kinds.deleting(row));
        let named = workspace
            .collisions
            .kinds
            .inventory
            .group_lines
            .iter()
            .filter(|named| named.group == Group::of_row(row));
        for line in named.map(|named| &named.line).collect::<BTreeSet<_>>() {
            preview.about.push(EffectLine::warning(msg!(
                "matrix-group-named-at",
                line = line.to_string()
            )));
        }
        preview
    }

    pub fn side_effects(&self, workspace: &Workspace) -> SideEffects {
        if let Some(tuning) = workspace.tuning() {
            return SideEffects::of_code(&tuning.kinds, &self.proposal);
        }
        // A running game takes the change at its newest frame, wherever the playhead is.
        let of_game = workspace.run.attached().and_then(|game| game.matrix());
        let effects = Effects::of(
            &workspace.collisions.kinds,
            of_game.as_ref().unwrap_or(workspace.frame().matrix()),
            &self.proposal,
        );
        let matrix = self
            .proposal
            .applied_to(&workspace.scene().matrix)
            .with_deleted_names(&workspace.scene().matrix);
        let mut side_effects = SideEffects::of(&effects, &matrix);
        let by_hand = self
            .proposal
            .in_code
            .iter()
            .map(|change| EffectLine::warning(change.describe(&matrix)));
        side_effects.code.splice(0..0, by_hand);
        side_effects
    }
}

/// `enemy shotPrefab` gives `ENEMY_SHOT`.
fn group_name_for(kind_name: &str) -> String {
    let words: Vec<&str> = kind_name
        .trim_end_matches("Prefab")
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "GROUP".to_owned()
    } else {
        words.join("_").to_uppercase()
    }
}

impl SideEffects {
    fn of_code(kinds: &CodeKinds, proposal: &Proposal) -> Self {
        let after = kinds.with_changes(&proposal.masks);
        let effects = CodeEffects::between(kinds, &after);
        Self {
            code: lines_about_code(&effects, &kinds.patch_to(&after)),
            pairs: lines_about_pairs(&effects, kinds),
        }
    }

    pub fn of(effects: &Effects, matrix: &Matrix) -> Self {
        Self {
            code: code_lines(effects, matrix),
            pairs: effects
                .pairs
                .iter()
                .map(|pair| pair_line(pair, matrix))
                .collect(),
        }
    }
}

/// The whole run before and after a change, or why that can't be told yet.
pub fn counts_of_run(workspace: &Workspace, subject: &ForecastSubject) -> Vec<EffectLine> {
    let only = |text: Message| vec![EffectLine::plain(text)];
    if workspace.run.attached().is_some() {
        return only(msg!("attach-no-counts"));
    }
    if workspace.allows(Ability::WhatIf).is_err() {
        return only(msg!("counts-of-recording"));
    }
    if workspace.run.history().end() == 0 {
        return only(msg!("counts-need-a-run"));
    }
    let Some(forecast) = workspace.collisions.forecast(subject) else {
        return only(msg!("counts-under-way", percent = 0));
    };
    let Some([before, after]) = &forecast.totals else {
        return only(if forecast.is_busy() {
            msg!("counts-under-way", percent = forecast.percent_done())
        } else {
            msg!("counts-failed")
        });
    };
    let mut lines = only(if before.count == after.count {
        msg!(
            "counts-same",
            frames = forecast.frames,
            touches = before.count.touches,
            heard = before.count.heard
        )
    } else {
        msg!(
            "counts-before-after",
            frames = forecast.frames,
            touches = before.count.touches,
            new_touches = after.count.touches,
            heard = before.count.heard,
            new_heard = after.count.heard
        )
    });
    let handlers: BTreeSet<_> = before
        .handlers
        .iter()
        .chain(&after.handlers)
        .map(|(line, (name, _))| (line, name))
        .collect();
    for (line, name) in handlers {
        let [old, new] =
            [before, after].map(|totals| totals.handlers.get(line).map_or(0, |(_, calls)| *calls));
        if old != new {
            let text = msg!(
                "counts-of-handler",
                name = name,
                line = line.to_string(),
                old = old,
                new = new
            );
            lines.push(EffectLine {
                text,
                is_warning: new == 0,
                line: Some(line.clone()),
            });
        }
    }
    lines
}
