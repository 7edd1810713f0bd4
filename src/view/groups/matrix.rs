//! The collision matrix as the run has it at the playhead, with the whole run's counts and the
//! unsaved changes.

use std::collections::BTreeSet;

use crate::{
    diagnose::{
        kinds::{Proposal, TouchCount},
        pairs::{Census, ScriptLine},
    },
    rules::{Group, Matrix},
    text::effects::{EffectLine, some_of},
    view::groups::Preview,
    workspace::Workspace,
};

pub struct MatrixView {
    pub groups: Vec<GroupHeader>,
    /// By row, then column, in the order of `groups`.
    pub cells: Vec<Vec<MatrixCell>>,
}

pub struct GroupHeader {
    pub row: usize,
    pub name: String,
    /// It is new, or has a new name.
    pub is_changed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tick {
    On,
    Off,
    /// Only one of the two rows accepts the other, so they don't meet.
    OneSided,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatrixCell {
    pub rows: [usize; 2],
    pub tick: Tick,
    /// Of the whole run.
    pub count: TouchCount,
    /// It is not as the files have it.
    pub is_changed: bool,
    /// An unsaved change has taken a pair of these groups from a handler.
    pub silences: bool,
    /// The line of a script that has made the run differ here from the project.
    pub set_at: Option<ScriptLine>,
}

impl MatrixView {
    pub fn of(workspace: &Workspace) -> Self {
        let matrix = &workspace.scene().matrix;
        let saved = &workspace.document.saved().matrix;
        // A click must show at once, even while the run is on its way back to the playhead.
        let of_game = workspace.run.attached().and_then(|game| game.matrix());
        let in_force = match &of_game {
            Some(of_game) => of_game,
            None if !workspace.run.is_settled() || workspace.run.attached().is_some() => matrix,
            None => workspace.frame().matrix(),
        };
        // A row with no name still counts while anything is in it.
        let kinds = &workspace.collisions.kinds;
        let is_in_use = |row| kinds.in_group(Group::of_row(row)).next().is_some();
        let rows: Vec<_> = (0..32)
            .filter(|&row| matrix.names[row].is_some() || is_in_use(row))
            .collect();
        let counts = workspace.run.seen.counts.by_groups();
        let changed_pairs = workspace.collisions.unsaved_effects.pairs.iter();
        let silencing: BTreeSet<_> = changed_pairs
            .filter(|pair| !pair.silenced.is_empty())
            .map(|pair| pair.groups)
            .collect();
        let cell = |row: usize, column: usize| {
            let [a, b] = [row, column].map(Group::of_row);
            let accepts =
                |matrix: &Matrix| [matrix.accepts(row, column), matrix.accepts(column, row)];
            let is_overruled = accepts(in_force) != accepts(matrix);
            MatrixCell {
                rows: [row, column],
                tick: match accepts(in_force) {
                    [true, true] => Tick::On,
                    [false, false] => Tick::Off,
                    _ => Tick::OneSided,
                },
                count: counts
                    .get(&[a.min(b), a.max(b)])
                    .copied()
                    .unwrap_or_default(),
                is_changed: accepts(matrix) != accepts(saved),
                silences: silencing.contains(&[a, b]) || silencing.contains(&[b, a]),
                set_at: if is_overruled {
                    workspace
                        .run
                        .seen
                        .counts
                        .line_of_cell([row, column])
                        .cloned()
                } else {
                    None
                },
            }
        };
        let header = |&row: &usize| GroupHeader {
            row,
            name: matrix.label(Group::of_row(row)),
            is_changed: matrix.names[row] != saved.names[row],
        };
        Self {
            groups: rows.iter().map(header).collect(),
            cells: rows
                .iter()
                .map(|&row| rows.iter().map(|&column| cell(row, column)).collect())
                .collect(),
        }
    }

    /// Ticks or unticks a group with every group.
    pub fn whole_row(&self, header: &GroupHeader, meet: bool) -> Preview {
        let title = if meet {
            msg!("matrix-row-on", group = &header.name)
        } else {
            msg!("matrix-row-off", group = &header.name)
        };
        Preview::new(
            title,
            Proposal::of_cells(
                self.groups
                    .iter()
                    .map(|other| ([header.row, other.row], meet)),
            ),
        )
    }
}

impl MatrixCell {
    /// The count of touches in at most four characters.
    pub fn short_count(&self) -> String {
        let touches = self.count.touches;
        if touches < 1000 {
            touches.to_string()
        } else {
            format!("{}k", (touches / 1000).min(999))
        }
    }

    /// What a click does, under what the cell is now.
    pub fn preview(&self, workspace: &Workspace, census: &Census) -> Preview {
        let [a, b] = self.group_names(workspace);
        let meet = self.tick != Tick::On;
        let title = if meet {
            msg!("matrix-click-to-tick", a = a, b = b)
        } else {
            msg!("matrix-click-to-untick", a = a, b = b)
        };
        Preview {
            title,
            about: self.facts(workspace, census),
            proposal: Proposal::of_cells([(self.rows, meet)]),
        }
    }

    fn group_names(&self, workspace: &Workspace) -> [String; 2] {
        let matrix = &workspace.scene().matrix;
        self.rows.map(|row| matrix.label(Group::of_row(row)))
    }

    /// What its groups hold, what they have done in the run, and who has changed it.
    pub fn facts(&self, workspace: &Workspace, census: &Census) -> Vec<EffectLine> {
        let [row, column] = self.rows;
        let [a, b] = self.group_names(workspace);
        let mut about = vec![kinds_of_row(workspace, row)];
        if column != row {
            about.push(kinds_of_row(workspace, column));
        }
        if self.tick == Tick::OneSided {
            let [yes, no] = if workspace.frame().matrix().accepts(row, column) {
                [&a, &b]
            } else {
                [&b, &a]
            };
            about.push(EffectLine::warning(msg!(
                "gate-filter-one-sided",
                yes = yes,
                no = no
            )));
        }
        let now = census.cell(row, column);
        about.push(EffectLine::plain(msg!(
            "matrix-count",
            touches = self.count.touches,
            heard = self.count.heard
        )));
        if now != Default::default() {
            about.push(EffectLine::plain(msg!(
                "matrix-tally",
                touching = now.touching,
                filtered = now.filtered,
                callbacks = now.callbacks
            )));
        }
        if let Some(line) = &self.set_at {
            about.push(EffectLine::warning(msg!(
                "matrix-cell-set-by-code",
                line = line.to_string()
            )));
        }
        if self.silences {
            about.push(EffectLine::warning(msg!("matrix-cell-silences")));
        } else if self.is_changed {
            about.push(EffectLine::plain(msg!("matrix-cell-changed")));
        }
        about
    }
}

fn kinds_of_row(workspace: &Workspace, row: usize) -> EffectLine {
    let group = Group::of_row(row);
    let kinds = workspace.collisions.kinds.in_group(group);
    let names: Vec<String> = kinds.map(|kind| kind.name.clone()).collect();
    let kinds = if names.is_empty() {
        msg!("matrix-no-kinds")
    } else {
        some_of(&names)
    };
    let group = workspace.scene().matrix.label(group);
    EffectLine::plain(msg!("matrix-group-holds", group = group, kinds = kinds))
}
