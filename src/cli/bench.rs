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
    output::{Failure, print_json, print_line},
    playthrough::FrameSource,
};
use crate::{
    scene::Scene,
    simulation::Watch,
    text::records::body_records,
    timeline::{Game, Plan, Session},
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
    let cost = crate::app::cost_of_drawing(
        args.run.scene.path.clone(),
        args.run.runs_scripts(),
        args.frames.get(),
    )?;
    let milliseconds = cost.as_secs_f64() * 1e3;
    if args.json {
        print_json(&json!({ "draw_ms": milliseconds }))?;
    } else {
        print_line(msg!("bench-drawing", milliseconds = milliseconds))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// For a recording it is the running of its inputs that is measured.
fn game_to_measure(args: &RunArgs) -> Result<(Scene, Game), Failure> {
    match args.open()? {
        (opened, FrameSource::Game(game)) => Ok((opened.scene, game)),
        (_, FrameSource::Stored { recording, name }) => {
            let inputs = recording.into_inputs_only(&name)?;
            Ok((inputs.scene, Game::Tape(inputs.tape)))
        }
    }
}

fn slowest_seek_ms(session: &mut Session, frames: u32) -> f64 {
    // Multiples of the golden ratio scatter over the run, and are the same each time.
    const GOLDEN_SHARE_OF_U64: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut slowest = 0.0_f64;
    for seek in 1..=SEEKS {
        let target = (seek.wrapping_mul(GOLDEN_SHARE_OF_U64) >> 32) % u64::from(frames);
        slowest = slowest.max(milliseconds(|| session.seek(target as u32)));
    }
    slowest
}

pub fn run(args: Args) -> Outcome {
    #[cfg(feature = "window")]
    if args.drawing {
        return drawing(args);
    }
    let frames = args.frames.get();
    let (scene, mut game) = game_to_measure(&args.run)?;
    let mut simulation = game.load(&scene, Watch::default());
    let all_steps_ms = milliseconds(|| {
        for _ in 0..frames {
            game.advance(&mut simulation);
        }
    });
    if simulation.is_halted() {
        return Err(msg!("bench-halted").into());
    }
    let step_ms = all_steps_ms / f64::from(frames);
    if args.step_only {
        let mut out = io::BufWriter::new(io::stdout().lock());
        for record in body_records(simulation.frame()) {
            writeln!(out, "{record}")?;
        }
        out.flush()?;
        return Ok(ExitCode::SUCCESS);
    }

    // Scripts keep their state, so the second run needs new ones.
    if let Game::Scripts(_) = game {
        (_, game) = game_to_measure(&args.run)?;
    }
    let mut session = Session::new(Arc::new(scene), game, Plan::default(), usize::MAX);
    let recorded_step_ms = milliseconds(|| session.seek(frames)) / f64::from(frames);
    let recording_bytes = session.memory_used();
    let seek_ms = slowest_seek_ms(&mut session, frames);
    if args.json {
        print_json(&json!({
            "step_ms": step_ms,
            "recorded_step_ms": recorded_step_ms,
            "seek_ms": seek_ms,
            "recording_bytes": recording_bytes,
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
