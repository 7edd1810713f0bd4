//! Which lines a frame's log makes.

use crate::{
    frame::{Actor, CallbackEntry, Frame, LogEntry, Phase, Remark},
    rules::Verdict,
    timeline::Subject,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    /// In the order of [`crate::rules::Callback::ALL`].
    pub kinds: [bool; 4],
    pub subject: Subject,
    /// Also the callbacks that nobody heard.
    pub silent: bool,
}

impl Filter {
    pub fn lists(&self, frame: &Frame, entry: &CallbackEntry) -> bool {
        self.kinds[entry.callback as usize]
            && (self.silent || entry.audience.is_ok())
            && self.subject.covers(frame, entry.colliders)
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            kinds: [true; 4],
            subject: Subject::Any,
            silent: false,
        }
    }
}

/// Numbers are places in the log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    /// With the sub-step.
    Phase(Phase, u32),
    Callback(usize),
    /// One of the lines of [`super::facts`], for the callback that the frame is stopped at.
    Fact(usize, usize),
    /// An action, or a handler that ran.
    Deed(usize),
}

pub fn rows(frame: &Frame, filter: &Filter, current: Option<u32>) -> Vec<Row> {
    let (mut rows, mut heading, mut shown) = (Vec::new(), None, Vec::new());
    for (index, entry) in frame.log().iter().enumerate() {
        let (occasion, is_worth_a_row) = match entry {
            LogEntry::Callback(it) => {
                if current == Some(it.number) || filter.lists(frame, it) {
                    if heading.replace((it.phase, it.sub_step)) != heading {
                        rows.push(Row::Phase(it.phase, it.sub_step));
                    }
                    rows.push(Row::Callback(index));
                    shown.push(index);
                    rows.extend(
                        (0..if current == Some(it.number) {
                            super::facts(it).len()
                        } else {
                            0
                        })
                            .map(|line| Row::Fact(index, line)),
                    );
                }
                continue;
            }
            // Scripts move things in every update, which is of interest only when it goes wrong.
            LogEntry::Action(it) => (
                it.occasion,
                it.verdict != Verdict::Applied || matches!(it.actor, Actor::Handler { .. }),
            ),
            LogEntry::Remark(it) if !matches!(it.remark, Remark::Finding { .. }) => {
                (it.occasion, false)
            }
            LogEntry::Remark(_) | LogEntry::Query(_) => continue,
        };
        match occasion.callback {
            Some((callback, _)) if shown.binary_search(&callback).is_ok() => {
                rows.push(Row::Deed(index))
            }
            None if is_worth_a_row => {
                if heading.replace((occasion.phase, 0)) != heading {
                    rows.push(Row::Phase(occasion.phase, 0));
                }
                rows.push(Row::Deed(index));
            }
            _ => {}
        }
    }
    rows
}
