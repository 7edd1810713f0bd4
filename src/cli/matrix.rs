//! `matrix`: a project's collision matrix, printed or changed.

use std::{path::PathBuf, process::ExitCode};

use super::{Outcome, output::print_line};
use crate::{
    creator::{MatrixSave, Project},
    message::Message,
    rules::{Group, Matrix, RuleSet},
};

#[derive(clap::Args)]
pub struct Args {
    /// A Creator project's folder, or any file in it
    project: PathBuf,
    /// Let two groups collide or not, in the project's settings. A group is its name or its row number
    #[arg(long, num_args = 3, value_names = ["GROUP", "GROUP", "on|off"])]
    set: Vec<String>,
    /// Accepted as by the other commands. The matrix is the same under all rules
    #[arg(long, value_name = "NAME", hide = true)]
    rules: Option<RuleSet>,
}

pub fn run(args: Args) -> Outcome {
    let project = Project::find(&args.project)?;
    if args.set.is_empty() {
        table(project.matrix()).into_iter().try_for_each(print_line)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut matrix = project.matrix().clone();
    for [first, second, state] in args.set.as_chunks().0 {
        let meet = match state.as_str() {
            "on" => true,
            "off" => false,
            _ => return Err(msg!("matrix-cli-on-or-off", word = state).into()),
        };
        matrix.set_pair(row_of(&matrix, first)?, row_of(&matrix, second)?, meet);
    }
    let save = MatrixSave::prepare(&project, &matrix)?;
    save.write().map_err(Message::from)?;
    let changes = save.changes();
    if changes.is_empty() {
        print_line(msg!("matrix-cli-unchanged"))?;
        return Ok(ExitCode::SUCCESS);
    }
    print_line(msg!("matrix-cli-saved", file = MatrixSave::FILE))?;
    changes.iter().try_for_each(print_line)?;
    for line in save.lines() {
        print_line(format!("{:>5} {} {}", line.number, if line.is_added { '+' } else { '-' }, line.text))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn row_of(matrix: &Matrix, group: &str) -> Result<usize, Message> {
    let namesakes: Vec<_> = matrix.named().filter(|(_, name)| *name == group).map(|(row, _)| row).collect();
    let numbered = group.parse().ok().filter(|row| shown_rows(matrix).contains(row));
    let known = || matrix.named().map(|(row, name)| format!("{name} ({row})")).collect::<Vec<_>>().join(", ");
    match namesakes[..] {
        [row] => Ok(row),
        [] => numbered.ok_or_else(|| msg!("matrix-cli-no-group", name = group, known = known())),
        _ => Err(msg!("matrix-cli-group-ambiguous", name = group, known = known())),
    }
}

/// The rows and bits of deleted groups stay in a project, and still count.
fn shown_rows(matrix: &Matrix) -> Vec<usize> {
    (0..32).filter(|&row| matrix.names[row].is_some() || matrix.rows[row] != 0).collect()
}

/// Names come last on each line, where their width in a terminal does not matter.
fn table(matrix: &Matrix) -> Vec<String> {
    let rows = shown_rows(matrix);
    let name = |row: usize| match &matrix.names[row] {
        Some(name) => name.replace(['\n', '\t'], " "),
        None => tr!("matrix-cli-unnamed", row = row),
    };
    let cell = |row: usize, column: usize| match (matrix.accepts(row, column), matrix.accepts(column, row)) {
        (true, true) => "  x",
        (true, false) => "  !",
        (false, _) => "  .",
    };
    let columns: String = rows.iter().map(|column| format!("{column:>3}")).collect();
    let mut lines = vec![format!("row{columns}  {:>11}  {:<10}  group", "value", "mask")];
    for &row in &rows {
        let cells: String = rows.iter().map(|&column| cell(row, column)).collect();
        let (Group(value), mask) = (Group::of_row(row), matrix.rows[row]);
        lines.push(format!("{row:>3}{cells}  {value:>11}  {mask:#010x}  {}", name(row)));
    }
    lines.extend([String::new(), tr!("matrix-cli-legend"), String::new()]);
    for &row in &rows {
        let met: Vec<_> =
            rows.iter().filter(|&&column| cell(row, column) == "  x").map(|&column| name(column)).collect();
        lines.push(match met.is_empty() {
            true => tr!("matrix-cli-meets-nothing", group = name(row)),
            false => tr!("matrix-cli-meets", group = name(row), others = met.join(", ")),
        });
    }
    lines
}
