//! All that the user wants of the game. `assets/probe/src/wire.ts` is the other end.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{limits, rows};
use crate::{
    rules::{Callback, Query},
    timeline::{Breakpoint, Subject},
};

/// It is sent whole, so that a page that has just loaded needs nothing else.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Steering {
    pub paused: bool,
    /// The page does one for each that these two go up.
    pub steps: u32,
    pub reloads: u32,
    /// By row and column: whether the row accepts the column.
    pub cells: BTreeMap<[usize; 2], bool>,
    pub breakpoints: Vec<Breakpoint>,
    /// The engine answers them at the end of each frame.
    pub questions: Vec<Query>,
    pub pictures: bool,
}

impl Steering {
    pub(super) fn to_json(&self, most_waiting_bytes: usize) -> String {
        let mut cells = Vec::new();
        for (&[row, column], accepts) in &self.cells {
            cells.push(json!([row, column, accepts]));
        }
        let breakpoints: Vec<Value> = self.breakpoints.iter().filter_map(for_probe).collect();
        let steering = json!({
            "paused": self.paused,
            "steps": self.steps,
            "reloads": self.reloads,
            "cells": cells,
            "breakpoints": breakpoints,
            "questions": self.questions[..self.questions.len().min(limits::QUESTIONS)],
            "pictures": self.pictures,
            "most_waiting_bytes": most_waiting_bytes,
        });
        steering.to_string()
    }
}

/// None for one that only the window can tell has been reached.
fn for_probe(breakpoint: &Breakpoint) -> Option<Value> {
    let (callback, impulse, subject) = match breakpoint {
        Breakpoint::Callback(callback, subject) => (*callback, None, subject),
        Breakpoint::Impulse(least, subject) => (Callback::PostSolve, Some(*least), subject),
        Breakpoint::Probe(_) | Breakpoint::Finding => return None,
    };
    let subject = match subject {
        Subject::Any => json!("Any"),
        Subject::Node(path) => json!({ "Node": path }),
        Subject::Pair(paths) => json!({ "Pair": paths }),
        Subject::Group(group) => json!({ "Group": group.bits() }),
    };
    let callback = rows::CALLBACKS.iter().position(|&known| known == callback);
    Some(json!({ "callback": callback, "impulse": impulse, "subject": subject }))
}
