//! The command line. Results go to stdout and warnings to stderr.

mod attach;
mod bench;
mod changes;
mod check;
mod code;
mod code_frames;
mod convert;
mod explain;
mod gates;
mod input;
mod kinds;
mod masks;
mod matrix;
mod output;
mod pair_sides;
mod playthrough;
mod progress;
mod record;
mod set;
mod trace;
mod window;

use std::{ffi::OsString, process::ExitCode};

use clap::{Parser, Subcommand};
use output::{Failure, Outcome};

use crate::home;

#[derive(Parser)]
#[command(
    name = "contact-lens",
    version,
    about,
    args_conflicts_with_subcommands = true
)]
struct Cli {
    #[command(flatten)]
    window: window::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scene and print what happens as JSON Lines
    Trace(trace::Args),
    /// Say why two nodes or colliders do or don't push and notify
    Explain(explain::Args),
    /// Give the verdict for two cocos2d-x bodies
    Masks(masks::Args),
    /// List the kinds of collider, each with its group and the line that puts it there
    Kinds(kinds::Args),
    /// Print a project's collision matrix, or change one pair
    Matrix(matrix::Args),
    /// Write one physics property to a .prefab or .scene
    Set(set::Args),
    /// Find mistakes in scenes, prefabs and scripts
    Check(check::Args),
    /// Run a scene and save it as a recording, to share
    Record(record::Args),
    /// Show a game that is running in the real engine, or record it
    Attach(attach::Args),
    /// Save a Creator scene as a .ron scene that runs the same
    Convert(convert::Args),
    /// Save the whole window as a picture (needs a display)
    Screenshot(window::ScreenshotArgs),
    /// Measure stepping, recording and seeking
    Bench(bench::Args),
}

/// Runs Contact Lens with these command-line arguments, the program's name first.
///
/// The exit code is 0 for success, 1 when `check` finds an error or a warning, and 2 for bad input
/// or usage.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    home::log_panics(output::tell_of_panic);
    let outcome = match cli.command {
        None => window::run(cli.window),
        Some(Command::Trace(args)) => trace::run(args),
        Some(Command::Explain(args)) => explain::run(args),
        Some(Command::Masks(args)) => masks::run(args),
        Some(Command::Kinds(args)) => kinds::run(args),
        Some(Command::Matrix(args)) => matrix::run(args),
        Some(Command::Set(args)) => set::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Record(args)) => record::run(args),
        Some(Command::Attach(args)) => attach::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Screenshot(args)) => window::screenshot(args),
        Some(Command::Bench(args)) => bench::run(args),
    };
    outcome.unwrap_or_else(Failure::report)
}
