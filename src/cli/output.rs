//! How subcommands print, and how they fail.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use super::progress::make_way_for;
use crate::{message::Message, text::printable};

/// How many names a message offers to choose from.
pub const MOST_CHOICES: usize = 8;

pub type Outcome = Result<ExitCode, Failure>;

#[derive(Debug)]
pub enum Failure {
    BadInput(Message),
    Output(io::Error),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let message = match self {
            // A trace is nothing but its lines, and its reader has all that they want.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => msg!("cli-cannot-print", cause = error.to_string()),
            Self::BadInput(message) => message,
        };
        print_aside(msg!("cli-error", message = message));
        ExitCode::from(2)
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::BadInput(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// One line of results. Unlike `println!` it can't panic, and names in it can't command the
/// terminal.
pub fn print_line(text: impl Display) -> io::Result<()> {
    print_text(printable(&text.to_string()))
}

pub fn print_json(value: &serde_json::Value) -> io::Result<()> {
    print_text(format!("{value:#}"))
}

/// A reader that has closed the pipe, as `head` does, wants no more lines. The work goes on all the
/// same, since it may write a file, and the exit code has to tell how it went.
pub fn print_text(text: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

pub fn tell_of_panic(log: Option<&Path>) {
    print_aside(msg!("cli-error", message = msg!("fault-happened")));
    if let Some(log) = log {
        print_aside(msg!("fault-log", file = log.display().to_string()));
    }
}

pub fn warn(message: Message) {
    print_aside(msg!("cli-warning", message = message));
}

/// One line on stderr.
pub fn print_aside(text: impl Display) {
    let text = text.to_string();
    make_way_for(|| _ = writeln!(io::stderr(), "{}", printable(&text)));
}
