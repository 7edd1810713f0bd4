//! Printing a change to a project: what is written, and its side effects.

use std::io;

use serde_json::{Value, json};

use super::output::{print_line, warn};
use crate::{
    creator::ProjectSave,
    diagnose::{
        kinds::{Effects, PairEffect},
        pairs::{Author, ContactHandler, Meeting},
    },
    rules::Matrix,
    text::effects::{code_lines, pair_line},
};

pub fn print_save(save: &ProjectSave, is_written: bool) -> io::Result<()> {
    for change in &save.files {
        let file = &change.file;
        print_line(if is_written {
            msg!("cli-saved", file = file)
        } else {
            msg!("cli-would-save", file = file)
        })?;
    }
    for step in &save.written {
        print_line(step)?;
    }
    for line in save.files.iter().flat_map(|change| change.lines()) {
        let sign = if line.is_added { '+' } else { '-' };
        print_line(format!("{:>5} {sign} {}", line.number, line.text))?;
    }
    Ok(())
}

pub fn print_effects(effects: &Effects, matrix: &Matrix) -> io::Result<()> {
    print_line("")?;
    for line in code_lines(effects, matrix) {
        print_line(line.text)?;
    }
    for pair in &effects.pairs {
        print_line(pair_line(pair, matrix).text)?;
    }
    if effects.pairs.is_empty() {
        print_line(msg!("effect-none"))?;
    }
    Ok(())
}

/// For a change that has been written.
pub fn warn_of_effects(effects: &Effects, matrix: &Matrix) {
    for line in code_lines(effects, matrix) {
        if line.is_warning {
            warn(line.text);
        }
    }
}

pub fn pair_json(pair: &PairEffect, matrix: &Matrix) -> Value {
    let meeting =
        |meeting: Meeting| json!({ "collides": meeting.pushes(), "notifies": meeting.notifies });
    let silenced = pair
        .silenced
        .iter()
        .map(|handler| handler_json(handler, "silenced"));
    let started = pair
        .started
        .iter()
        .map(|handler| handler_json(handler, "started"));
    json!({
        "a": pair.names[0],
        "b": pair.names[1],
        "aGroup": matrix.label(pair.groups[0]),
        "bGroup": matrix.label(pair.groups[1]),
        "before": meeting(pair.before),
        "after": meeting(pair.after),
        "handlers": silenced.chain(started).collect::<Vec<_>>(),
    })
}

pub fn handler_json(handler: &ContactHandler, change: &str) -> Value {
    let declared = if let Author::Script { declared, .. } = &handler.author {
        declared.as_ref()
    } else {
        None
    };
    json!({
        "file": handler.line().map(|line| &line.file),
        "line": handler.line().map(|line| line.number),
        "declared": declared.map(|line| json!({ "file": line.file, "line": line.number })),
        "callback": handler.callback.name(),
        "change": change,
    })
}
