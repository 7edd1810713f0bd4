//! `record`: a run, saved as a recording with no window.

use std::{fs, path::PathBuf, process::ExitCode, sync::Arc};

use clap::builder::RangedI64ValueParser;

use super::{
    Outcome,
    check::findings_in_scene,
    input::{RunArgs, library_of},
    output::{print_line, warn},
    playthrough::FrameSource,
};
use crate::{
    capture::{CaptureWriter, MOST_FRAMES},
    creator::Opened,
    diagnose::findings::{RunWatcher, Scope, combine, survey},
    message::Message,
    recording::{self, Attachments, Mentions, Recording},
    scene::Output,
    simulation::{Detail, Watch},
    timeline::FieldHistory,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// The recording to write
    #[arg(value_name = "OUT.lens")]
    out: PathBuf,
    /// How many frames to run
    #[arg(long, value_name = "N", value_parser = frame_count())]
    frames: u32,
    /// Leave out the scripts that acted in the run or that a finding names
    #[arg(long)]
    no_code: bool,
    /// Leave out the images of the sprites
    #[arg(long)]
    no_art: bool,
}

fn frame_count() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(..=i64::from(MOST_FRAMES))
}

pub fn run(args: Args) -> Outcome {
    let name = args.out.display().to_string();
    // Only `.lens` files are written, which keeps us off every other file.
    if !recording::is_recording(&args.out) {
        return Err(msg!("record-extension", file = name).into());
    }
    Output::Recording.check(&args.out)?;
    let (opened, source) = args.run.open()?;
    let is_onto_source =
        fs::canonicalize(&args.out).ok() == fs::canonicalize(&args.run.scene.path).ok();
    if is_onto_source && source.end().is_some_and(|end| args.frames < end) {
        return Err(msg!("record-onto-source", file = name).into());
    }
    let has_scripts = opened
        .project
        .as_ref()
        .is_some_and(|project| !project.scripts().is_empty());
    if has_scripts && !args.run.runs_scripts() {
        warn(msg!("record-without-scripts"));
    }
    let mut recording = record(opened, source, args.frames)?;
    if args.no_code {
        recording.attachments = recording.attachments.without_code();
    }
    if args.no_art {
        recording.attachments = recording.attachments.without_art();
    }

    // What it holds is said first.
    print_contents(&recording.attachments)?;
    let bytes = recording.save(&args.out)?;
    print_line(msg!(
        "record-saved",
        file = name,
        frames = recording.capture.end(),
        kilobytes = bytes.div_ceil(1024)
    ))?;
    Ok(ExitCode::SUCCESS)
}

fn record(opened: Opened, source: FrameSource, frames: u32) -> Result<Recording, Message> {
    let original = match &source {
        FrameSource::Stored { recording, .. } => Some(Recording::clone(recording)),
        FrameSource::Game(_) => None,
    };
    let mut run = source.start(
        &opened.scene,
        Watch {
            detail: Detail::All,
            taping: true,
            ..Watch::default()
        },
    )?;
    let mut writer = CaptureWriter::new(
        original
            .as_ref()
            .is_none_or(|original| original.capture.has_inputs()),
    );
    let frames = run.last_of(frames);
    let mut watcher = RunWatcher::default();
    let mut fields = FieldHistory::default();
    let mut mentions = Mentions::default();
    mentions.note_nodes(&opened.scene.nodes);
    loop {
        let inputs = run.take_inputs();
        writer.push(run.frame(), &inputs);
        watcher.observe(run.frame());
        let changed_fields = run.take_changed_fields();
        fields.note(run.frame(), changed_fields);
        mentions.note_inputs(&inputs);
        recording::check_size(&writer)?;
        if let Some(why) = run.halt() {
            warn(why);
            break;
        }
        if run.frame().number() >= frames {
            break;
        }
        run.advance()?;
    }
    let capture = Arc::new(writer.finish());

    // A recording of a recording is a shorter copy, or one with less attached.
    if let Some(mut copy) = original {
        copy.findings
            .retain(|finding| finding.frame <= Some(frames));
        copy.attachments.fields = Arc::new(copy.attachments.fields.part(|_| true, frames));
        return Ok(Recording { capture, ..copy });
    }

    let library = library_of(opened.project.clone());
    let surveyed = survey(Scope::Scene(&opened.scene), &library);
    let seen = findings_in_scene(&watcher, &opened.scene);
    let findings = combine(&surveyed, seen.iter(), &library);
    mentions.note_findings(&findings);
    let attachments = match &opened.project {
        Some(project) => Attachments::from_project(project, mentions, &fields),
        None => Attachments::default(),
    };
    Ok(Recording {
        scene: opened.scene,
        capture,
        findings,
        view: None,
        attachments,
    })
}

fn print_contents(attachments: &Attachments) -> std::io::Result<()> {
    print_line(msg!("recording-always-holds"))?;
    if !attachments.code.is_empty() {
        print_line(msg!(
            "record-part",
            part = attachments.code_summary(),
            flag = "--no-code"
        ))?;
        for file in attachments.code.keys() {
            print_line(format!("  {file}"))?;
        }
    }
    if attachments.art.files().len() > 0 {
        print_line(msg!(
            "record-part",
            part = attachments.art_summary(),
            flag = "--no-art"
        ))?;
        for file in attachments.art.files() {
            print_line(format!("  {file}"))?;
        }
    }
    Ok(())
}
