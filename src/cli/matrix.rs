//! `matrix`: a project's collision matrix, printed or changed.

use std::{path::PathBuf, process::ExitCode};

use serde_json::{Value, json};

use super::{
    Outcome,
    changes::{pair_json, print_effects, print_save, warn_of_effects},
    input::{kinds_of_project, unless_code},
    output::{print_json, print_line, warn},
};
use crate::{
    creator::{Project, ProjectSave},
    diagnose::{
        kinds::{Effects, Proposal},
        pairs::ScriptLine,
    },
    message::Message,
    rules::{Group, Matrix, RuleSet},
    scene::limits,
};

#[derive(clap::Args)]
pub struct Args {
    /// A Creator project's folder, or any file in it
    project: PathBuf,
    /// Let two groups collide or not, in the project's settings. A group is its name or its row
    /// number
    #[arg(long, num_args = 3, value_names = ["GROUP", "GROUP", "on|off"])]
    set: Vec<String>,
    /// Write nothing, and say which pairs of kinds and which handlers the change would affect
    #[arg(long, requires = "set")]
    dry_run: bool,
    /// Print the groups, and the change if there is one, as JSON
    #[arg(long)]
    json: bool,
    /// Accepted as by the other commands. The matrix is the same under all rules
    #[arg(long, value_name = "NAME", hide = true)]
    rules: Option<RuleSet>,
}

pub fn run(args: Args) -> Outcome {
    let project = Project::find(&args.project).map_err(|why| unless_code(&args.project, why))?;
    if args.set.is_empty() {
        if args.json {
            print_json(&json!({ "groups": groups_json(project.matrix()) }))?;
        } else {
            for line in table(project.matrix()) {
                print_line(line)?;
            }
        }
        return Ok(ExitCode::SUCCESS);
    }
    let proposal = proposal_of(&args.set, project.matrix())?;
    let matrix = proposal.applied_to(project.matrix());
    let save = ProjectSave::prepare(&project, &matrix)?;
    let kinds = kinds_of_project(&project);
    let effects = Effects::of(&kinds, project.matrix(), &proposal);
    if !args.dry_run {
        save.write().map_err(Message::from)?;
        warn_of_effects(&effects, &matrix);
    }
    if !kinds.inventory.matrix_lines.is_empty() {
        warn(msg!(
            "matrix-set-by-code",
            lines = ScriptLine::list(&kinds.inventory.matrix_lines)
        ));
    }
    if args.json {
        let affected: Vec<_> = effects
            .pairs
            .iter()
            .map(|pair| pair_json(pair, &matrix))
            .collect();
        print_json(&json!({
            "written": !args.dry_run && !save.files.is_empty(),
            "changes": save.written.iter().map(Message::to_string).collect::<Vec<_>>(),
            "affected": affected,
            "cutShort": effects.is_cut_short(),
            "groups": groups_json(&matrix),
        }))?;
    } else if save.files.is_empty() {
        print_line(msg!("matrix-cli-unchanged"))?;
    } else {
        print_save(&save, !args.dry_run)?;
        if args.dry_run {
            print_effects(&effects, &matrix)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn proposal_of(words: &[String], matrix: &Matrix) -> Result<Proposal, Message> {
    let mut cells = Vec::new();
    for [first, second, state] in words.as_chunks().0 {
        let meet = match state.as_str() {
            "on" => true,
            "off" => false,
            _ => return Err(msg!("matrix-cli-on-or-off", word = state)),
        };
        cells.push(([row_of(matrix, first)?, row_of(matrix, second)?], meet));
    }
    Ok(Proposal::of_cells(cells))
}

fn groups_json(matrix: &Matrix) -> Vec<Value> {
    let mut groups = Vec::new();
    for row in shown_rows(matrix) {
        groups.push(json!({
            "row": row,
            "name": matrix.names[row],
            "value": Group::of_row(row),
            "mask": matrix.rows[row],
        }));
    }
    groups
}

fn row_of(matrix: &Matrix, group: &str) -> Result<usize, Message> {
    let namesakes: Vec<_> = matrix
        .named()
        .filter(|(_, name)| *name == group)
        .map(|(row, _)| row)
        .collect();
    let numbered = group
        .parse()
        .ok()
        .filter(|row| shown_rows(matrix).contains(row));
    let known = || {
        matrix
            .named()
            .map(|(row, name)| format!("{name} ({row})"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    match namesakes[..] {
        [row] => Ok(row),
        [] => numbered.ok_or_else(|| msg!("matrix-cli-no-group", name = group, known = known())),
        _ => Err(msg!(
            "matrix-cli-group-ambiguous",
            name = group,
            known = known()
        )),
    }
}

/// The rows and bits of deleted groups stay in a project, and still count.
fn shown_rows(matrix: &Matrix) -> Vec<usize> {
    (0..limits::GROUPS)
        .filter(|&row| matrix.names[row].is_some() || matrix.rows[row] != 0)
        .collect()
}

/// Names come last on each line, where their width in a terminal does not matter.
fn table(matrix: &Matrix) -> Vec<String> {
    let rows = shown_rows(matrix);
    let name = |row: usize| match &matrix.names[row] {
        Some(name) => name.replace(['\n', '\t'], " "),
        None => tr!("matrix-cli-unnamed", row = row),
    };
    let cell = |row: usize, column: usize| match (
        matrix.accepts(row, column),
        matrix.accepts(column, row),
    ) {
        (true, true) => "  x",
        (true, false) => "  !",
        (false, _) => "  .",
    };
    let columns: String = rows.iter().map(|column| format!("{column:>3}")).collect();
    let mut lines = vec![format!(
        "row{columns}  {:>11}  {:<10}  group",
        "value", "mask"
    )];
    for &row in &rows {
        let cells: String = rows.iter().map(|&column| cell(row, column)).collect();
        let Group(value) = Group::of_row(row);
        let mask = matrix.rows[row];
        lines.push(format!(
            "{row:>3}{cells}  {value:>11}  {mask:#010x}  {}",
            name(row)
        ));
    }
    lines.extend([String::new(), tr!("matrix-cli-legend"), String::new()]);
    for &row in &rows {
        let met: Vec<_> = rows
            .iter()
            .filter(|&&column| matrix.accepts(row, column) && matrix.accepts(column, row))
            .map(|&column| name(column))
            .collect();
        let group = name(row);
        lines.push(if met.is_empty() {
            tr!("matrix-cli-meets-nothing", group = group)
        } else {
            tr!("matrix-cli-meets", group = group, others = met.join(", "))
        });
    }
    lines
}
