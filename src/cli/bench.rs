//! `bench`: what stepping, recording and seeking cost, in CPU time.

use std::{
    io::{self, Write},
    num::NonZeroU32,
    process::ExitCode,
    sync::Arc,
};

use cpu_time::ThreadTime;
use serde_json::json;

use super::{
    Outcome,
    input::RunArgs,
    output::{print_json, print_line},
};
use crate::{
    simulation::Watch,
    text::records::body_records,
    timeline::{Plan, Session},
};

const SEEKS: u64 = 100;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// How many frames to run
    #[arg(long, value_name = "N")]
    frames: NonZeroU32,
    /// Run once, unrecorded, and print only the last frame's bodies
    #[arg(long)]
    step_only: bool,
    /// Measure only how long the window takes to build a frame, with every overlay and panel on
    #[cfg(feature = "window")]
    #[arg(long, conflicts_with_all = ["step_only", "rules"])]
    drawing: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let began = ThreadTime::now();
    work();
    began.elapsed().as_secs_f64() * 1e3
}

#[cfg(feature = "window")]
fn drawing(args: Args) -> Outcome {
    let cost =
        crate::app::cost_of_drawing(args.run.scene.path, args.run.scripts, args.frames.get())?;
    let milliseconds = cost.as_secs_f64() * 1e3;
    if args.json {
        print_json(&json!({ "draw_ms": milliseconds }))?;
    } else {
        print_line(msg!("bench-drawing", milliseconds = milliseconds))?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn run(args: Args) -> Outcome {
    #[cfg(feature = "window")]
    if args.drawing {
        return drawing(args);
    }
    let ((opened, mut game), frames) = (args.run.open()?, args.frames.get());
    let mut simulation = game.load(&opened.scene, Watch::default());
    let step_ms = milliseconds(|| (0..frames).for_each(|_| game.advance(&mut simulation)))
        / f64::from(frames);
    if args.step_only {
        let mut out = io::BufWriter::new(io::stdout().lock());
        body_records(simulation.frame()).try_for_each(|record| writeln!(out, "{record}"))?;
        out.flush()?;
        return Ok(ExitCode::SUCCESS);
    }
    let game = if let crate::timeline::Game::Scripts(_) = game {
        args.run.game_for(&opened)?
    } else {
        game
    };
    let mut session = Session::new(Arc::new(opened.scene), game, Plan::default(), usize::MAX);
    let recorded_step_ms = milliseconds(|| session.seek(frames)) / f64::from(frames);
    let recording_bytes = session.recording().bytes();
    // Multiples of the golden ratio scatter over the run, and are the same each time.
    let targets = (1..=SEEKS)
        .map(|seek| ((seek.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % u64::from(frames)) as u32);
    let seek_ms = targets
        .map(|frame| milliseconds(|| session.seek(frame)))
        .fold(0.0, f64::max);
    if args.json {
        print_json(&json!({
            "step_ms": step_ms, "recorded_step_ms": recorded_step_ms, "seek_ms": seek_ms, "recording_bytes": recording_bytes,
        }))?;
    } else {
        let megabytes = recording_bytes as f64 / f64::from(1 << 20);
        print_line(msg!(
            "bench-figures",
            step = step_ms,
            recorded = recorded_step_ms,
            seek = seek_ms,
            megabytes = megabytes
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}
