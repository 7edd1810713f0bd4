//! `attach`: a game that runs in the real engine, shown in the window or saved as a recording.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use super::{
    Outcome,
    output::{print_aside, print_line, warn},
    window,
};
use crate::{
    attach::{Attachment, Connection, Options, Recorder, Target},
    creator::Project,
    frame::Frame,
    message::Message,
    recording,
    scene::Output,
};

/// A page that has closed may be only reloading.
const WAIT_FOR_RELOAD: Duration = Duration::from_millis(2500);
const LOOK_EVERY: Duration = Duration::from_millis(50);
/// Of frames that are made but not yet written.
const MOST_WAITING_FRAMES: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    /// The address of a game, or the folder of a web build [default: Creator's preview, on
    /// localhost:7456]
    #[arg(value_name = "URL|FOLDER")]
    target: Option<String>,
    /// The port to serve the game on [default: 7457, or any if that is in use]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The game's Creator project, for its source lines and its source's findings
    #[arg(long, value_name = "PATH")]
    project: Option<PathBuf>,
    /// Open no window or browser. Print the address to open, and save when that page closes
    #[arg(long, value_name = "OUT.lens")]
    record: Option<PathBuf>,
    /// Write the probe as a plugin script for the simulator or a mini-game, and wait for that
    #[arg(long, value_name = "OUT.js", conflicts_with = "target")]
    plugin: Option<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let target = match (&args.target, &args.plugin) {
        (Some(text), _) => Target::parse(text)?,
        (None, Some(_)) => Target::Plugin,
        (None, None) => Target::preview(),
    };
    let options = Options {
        target,
        port: args.port,
        project: args.project.as_deref().map(Project::find).transpose()?,
        plugin_file: args.plugin,
        is_for_recording: args.record.is_some(),
    };
    match &args.record {
        Some(out) => record(options, out),
        None => {
            options.target.check_reachable()?;
            window::attach(options)
        }
    }
}

fn record(options: Options, out: &Path) -> Outcome {
    let name = out.display().to_string();
    // Only `.lens` files are written, which keeps us off every other file.
    if !recording::is_recording(out) {
        return Err(msg!("record-extension", file = name).into());
    }
    Output::Recording.check(out)?;
    check_writable(out, &name)?;
    let mut recorder = Recorder::new(options.project.clone());
    let (sender, frames) = mpsc::sync_channel(MOST_WAITING_FRAMES);
    let attachment = Attachment::start(options, move |frame| _ = sender.send(frame))?;
    print_line(attachment.address().unwrap_or_default())?;
    print_aside(msg!("attach-open-this"));

    let failure = take_frames(&attachment, &frames, &mut recorder).err();
    if !recorder.has_frames() {
        warn(msg!("attach-no-frames"));
    }
    let recording = recorder.finish(&attachment.status());
    let bytes = recording.save(out)?;
    // Whoever started us may have read the first line and no more.
    _ = print_line(msg!(
        "record-saved",
        file = name,
        frames = recording.capture.end(),
        kilobytes = bytes.div_ceil(1024)
    ));
    match failure {
        Some(why) => Err(why.into()),
        None => Ok(ExitCode::SUCCESS),
    }
}

/// So that nobody plays for an hour and then hears that the folder is missing.
fn check_writable(out: &Path, name: &str) -> Result<(), Message> {
    let folder = out.parent().filter(|folder| *folder != Path::new(""));
    match tempfile::tempfile_in(folder.unwrap_or(Path::new("."))) {
        Ok(_) => Ok(()),
        Err(error) => Err(msg!(
            "file-unwritable",
            file = name,
            cause = error.to_string()
        )),
    }
}

/// Until the page has closed or the user has pressed Ctrl+C. An error says why it ended sooner.
fn take_frames(
    attachment: &Attachment,
    frames: &mpsc::Receiver<Arc<Frame>>,
    recorder: &mut Recorder,
) -> Result<(), Message> {
    let mut last_sign_of_life = Instant::now();
    while !attachment.is_interrupted() {
        // It is read first, since the frames that came before it are then all in the channel.
        let connection = attachment.status().connection.clone();
        match frames.recv_timeout(LOOK_EVERY) {
            Ok(frame) => {
                recorder.push(&frame)?;
                last_sign_of_life = Instant::now();
                continue;
            }
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                return Err(msg!("attach-listener-failed"));
            }
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
        match connection {
            Connection::Failed(why) => return Err(why),
            Connection::Closed if last_sign_of_life.elapsed() > WAIT_FOR_RELOAD => break,
            Connection::Closed => {}
            _ => last_sign_of_life = Instant::now(),
        }
    }
    Ok(())
}
