//! `trace`: a run as JSON Lines. See docs/command-line.md.

mod query_file;

use std::{
    io::{self, BufWriter, Write},
    num::NonZeroU32,
    path::PathBuf,
    process::ExitCode,
};

use super::{Outcome, input::RunArgs, output::print_aside};
use crate::{
    simulation::{Detail, Entry, Remark, Simulation, Watch},
    text::records::{self, body_records},
};
use query_file::Queries;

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
    let queries = args.queries.as_deref().map(Queries::read).transpose()?.unwrap_or_default();
    let mut simulation = game.load(&opened.scene, Watch { detail: Detail::Heard, ..Watch::default() });
    let mut out = BufWriter::new(io::stdout().lock());
    for record in records::collider_records(&simulation) {
        writeln!(out, "{record}")?;
    }
    loop {
        let frame = simulation.frame();
        let has_bodies = frame > 0 && (frame % args.body_every == 0 || frame == args.frames);
        print_frame(&mut out, &simulation, has_bodies, &queries)?;
        if frame == args.frames {
            break;
        }
        game.advance(&mut simulation);
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn print_frame(out: &mut impl Write, simulation: &Simulation, has_bodies: bool, queries: &Queries) -> io::Result<()> {
    for entry in simulation.log() {
        if let Some(record) = records::log_record(simulation, entry) {
            writeln!(out, "{record}")?;
        } else if let Entry::Remark(entry) = entry
            && let Remark::Warning(text) | Remark::Complaint(text) = &entry.remark
        {
            print_aside(text);
        }
    }
    if has_bodies {
        body_records(simulation).try_for_each(|record| writeln!(out, "{record}"))?;
    }
    for (query, as_written) in queries.at(simulation.frame()) {
        writeln!(out, "{}", records::query_record(simulation, query, as_written))?;
    }
    Ok(())
}
