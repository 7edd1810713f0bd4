//! `trace`: a run as JSON Lines. See docs/command-line.md.

mod query_file;

use std::{
    io::{self, BufWriter, Write},
    num::NonZeroU32,
    path::PathBuf,
    process::ExitCode,
};

use query_file::Queries;

use super::{
    Outcome,
    input::RunArgs,
    output::{print_aside, warn},
};
use crate::{
    frame::{Frame, LogEntry, Remark},
    simulation::{Detail, Watch},
    text::records::{self, body_records},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// How many frames to run
    #[arg(long, value_name = "N")]
    frames: u32,
    /// Print the bodies every N frames, and after the last
    #[arg(long, value_name = "N", default_value = "1")]
    body_every: NonZeroU32,
    /// A JSON array of {frame, query} to answer along the way
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let (opened, source) = args.run.open()?;
    let queries = match &args.queries {
        Some(file) => Queries::read(file)?,
        None => Queries::default(),
    };
    let mut run = source.start(
        &opened.scene,
        Watch {
            detail: Detail::Heard,
            ..Watch::default()
        },
    )?;
    let mut out = BufWriter::new(io::stdout().lock());
    for record in records::collider_records(run.frame()) {
        writeln!(out, "{record}")?;
    }
    args.run.warn_of_unplayed_input(args.frames);
    let last = run.last_of(args.frames);
    let first = run.frame().number();
    if let Some(warning) = queries.unanswered(first..=last.max(first)) {
        warn(warning);
    }
    let mut has_thrown = false;
    loop {
        let number = run.frame().number();
        // A recording whose start was dropped can begin after the frame that was asked for.
        let is_last = number >= last;
        let has_bodies = number > 0 && (number % args.body_every == 0 || is_last);
        print_frame(&mut out, run.frame(), has_bodies, &queries)?;
        has_thrown |= run.frame().log().iter().any(is_exception);
        if is_last {
            break;
        }
        run.advance()?;
    }
    out.flush()?;
    if let Some(why) = run.halt() {
        return Err(why.into());
    }
    if has_thrown {
        args.run.suggest_start_scene(&opened);
    }
    Ok(ExitCode::SUCCESS)
}

fn is_exception(entry: &LogEntry) -> bool {
    matches!(entry, LogEntry::Remark(entry) if matches!(entry.remark, Remark::Exception(_)))
}

fn print_frame(
    out: &mut impl Write,
    frame: &Frame,
    has_bodies: bool,
    queries: &Queries,
) -> io::Result<()> {
    for entry in frame.log() {
        if let Some(record) = records::log_record(frame, entry) {
            writeln!(out, "{record}")?;
        } else if let LogEntry::Remark(entry) = entry
            && let Remark::Warning(text) | Remark::Complaint(text) = &entry.remark
        {
            print_aside(text);
        }
    }
    if has_bodies {
        for record in body_records(frame) {
            writeln!(out, "{record}")?;
        }
    }
    for (query, as_written) in queries.at(frame.number()) {
        writeln!(out, "{}", records::query_record(frame, query, as_written))?;
    }
    Ok(())
}
