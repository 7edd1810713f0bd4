//! `trace`: a run as JSON Lines. See docs/command-line.md.

mod query_file;

use std::{
    io::{self, BufWriter, Write},
    num::NonZeroU32,
    path::PathBuf,
    process::ExitCode,
};

use query_file::Queries;

use super::{Outcome, input::RunArgs, output::print_aside};
use crate::{
    frame::{LogEntry, Remark},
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
    let (opened, mut game) = args.run.open()?;
    let queries = args
        .queries
        .as_deref()
        .map(Queries::read)
        .transpose()?
        .unwrap_or_default();
    let mut simulation = game.load(
        &opened.scene,
        Watch {
            detail: Detail::Heard,
            ..Watch::default()
        },
    );
    let mut out = BufWriter::new(io::stdout().lock());
    for record in records::collider_records(simulation.frame()) {
        writeln!(out, "{record}")?;
    }
    loop {
        let frame = simulation.frame().number();
        let has_bodies = frame > 0 && (frame % args.body_every == 0 || frame == args.frames);
        print_frame(&mut out, simulation.frame(), has_bodies, &queries)?;
        if frame == args.frames {
            break;
        }
        game.advance(&mut simulation);
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn print_frame(
    out: &mut impl Write,
    frame: &crate::frame::Frame,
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
        body_records(frame).try_for_each(|record| writeln!(out, "{record}"))?;
    }
    for (query, as_written) in queries.at(frame.number()) {
        writeln!(out, "{}", records::query_record(frame, query, as_written))?;
    }
    Ok(())
}
