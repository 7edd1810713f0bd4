//! `check`: the findings of a project, a scene or a recording, for a terminal or for CI.

use std::{io, process::ExitCode};

use serde_json::{Value, json};

use super::{
    Outcome,
    code::{Asked, PartArgs},
    code_frames::print_finding,
    input::{RunArgs, scenes_of},
    output::{Failure, print_aside, print_json, print_line, warn},
    playthrough::FrameSource,
};
use crate::{
    creator::Project,
    diagnose::findings::{
        Finding, Library, Rule, RunWatcher, Scope, Severity, combine, sort_gravest_first, survey,
    },
    frame::Place,
    message::Message,
    recording::Recording,
    scene::Scene,
    script::reading::Reading,
    simulation::{Detail, Watch},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    part: PartArgs,
    /// Also run each scene for so many frames. A recording is read up to this frame, or else whole
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

/// The findings, and the files that they are about.
struct Checked {
    library: Library,
    findings: Vec<Finding>,
}

pub fn run(args: Args) -> Outcome {
    args.run.warn_of_unplayed_input(args.frames.unwrap_or(0));
    let Checked {
        library,
        mut findings,
    } = if let Some(asked) = args.part.open(&args.run, args.frames)? {
        check_code(&asked)
    } else if args.run.scene.path.is_dir() {
        check_project(&args)?
    } else {
        check_file(&args)?
    };
    // What a tutorial gets wrong is a matter for the window's lessons.
    findings.retain(|finding| !finding.is_about_tutorial());
    if args.json {
        let findings: Vec<_> = findings
            .iter()
            .map(|finding| as_json(finding, &library.reading))
            .collect();
        print_json(&json!({ "findings": findings }))?;
    } else {
        for finding in &findings {
            print_finding(finding, &library.reading)?;
        }
        print_totals(&findings)?;
    }

    for why in &library.unread {
        print_aside(msg!("cli-error", message = why.clone()));
    }
    if !library.unread.is_empty() {
        return Ok(ExitCode::from(2));
    }
    let has_fault = findings
        .iter()
        .any(|finding| finding.severity != Severity::Note);
    Ok(ExitCode::from(u8::from(has_fault)))
}

fn print_totals(findings: &[Finding]) -> io::Result<()> {
    let count = |severity| {
        findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
    };
    print_line(msg!(
        "check-totals",
        errors = count(Severity::Error),
        warnings = count(Severity::Warning),
        notes = count(Severity::Note)
    ))
}

/// What a run of a scene shows, up to a frame.
fn watch(scene: &Scene, source: FrameSource, frames: u32) -> Result<Vec<Finding>, Message> {
    let mut run = source.start(
        scene,
        Watch {
            detail: Detail::All,
            ..Watch::default()
        },
    )?;
    let mut watcher = RunWatcher::starting_at(run.frame());
    let frames = run.last_of(frames);
    while run.frame().number() < frames {
        run.advance()?;
        watcher.observe(run.frame());
    }
    Ok(findings_in_scene(&watcher, scene))
}

/// What a watcher has seen, with the scene's file named in each.
pub fn findings_in_scene(watcher: &RunWatcher, scene: &Scene) -> Vec<Finding> {
    let asset = scene.origin.as_ref().map(|origin| origin.file.clone());
    watcher
        .findings()
        .map(|finding| Finding {
            asset: finding.asset.clone().or(asset.clone()),
            ..finding.clone()
        })
        .collect()
}

fn check_file(args: &Args) -> Result<Checked, Failure> {
    let (opened, source) = args.run.open()?;
    if let FrameSource::Stored { recording, .. } = &source {
        return check_recording(&recording.clone(), source, args.frames);
    }
    let mut library = Library::of(opened.project.clone());
    // Another file's damage is not this scene's.
    for why in library.unread.drain(..) {
        warn(why);
    }
    let seen = match args.frames {
        Some(frames) => watch(&opened.scene, source, frames)?,
        None => Vec::new(),
    };
    let surveyed = survey(Scope::Scene(&opened.scene), &library);
    let mut findings = combine(&surveyed, seen.iter(), &library);
    if has_unexplained_error(&findings) {
        args.run.suggest_start_scene(&opened);
    }
    // A scene of no project has no name but its file's.
    let own_file = args.run.scene.path.file_name().unwrap_or_default();
    for finding in findings
        .iter_mut()
        .filter(|finding| finding.file().is_none_or(str::is_empty))
    {
        finding.asset = Some(own_file.to_string_lossy().into_owned());
    }
    Ok(Checked { library, findings })
}

/// Its findings are results too, so they are given as they were stored. Its frames are still read,
/// to say if they are damaged or no longer agree with its inputs.
fn check_recording(
    recording: &Recording,
    source: FrameSource,
    frames: Option<u32>,
) -> Result<Checked, Failure> {
    let end = recording.capture.end();
    let frames = frames.unwrap_or(end);
    let mut after_end = watch(&recording.scene, source, frames)?;
    after_end.retain(|finding| finding.frame > Some(end));
    let mut stored = recording.findings.clone();
    stored.retain(|finding| finding.frame <= Some(frames));

    let library = recording.attachments.library();
    let findings = combine(&stored, after_end.iter(), &library);
    Ok(Checked { library, findings })
}

fn check_code(asked: &Asked) -> Checked {
    let library = Library::of_code(&asked.project);
    let mut findings = Vec::new();
    for kinds in &asked.parts {
        findings.extend(kinds.findings(&library.reading));
    }
    sort_gravest_first(&mut findings);
    Checked { library, findings }
}

fn check_project(args: &Args) -> Result<Checked, Failure> {
    let project = Project::find(&args.run.scene.path)?;
    let rules = args.run.scene.rules.unwrap_or(project.rules());
    let has_many_scenes = project.scenes().len() > 1;
    let library = Library::of(Some(project));
    for warning in &library.warnings {
        warn(warning.clone());
    }
    let mut seen = Vec::new();
    if let Some(frames) = args.frames {
        for opened in scenes_of(&library, rules) {
            let Some(source) = args.run.source_for(&opened)? else {
                continue;
            };
            seen.extend(watch(&opened.scene, source, frames)?);
        }
    }
    let surveyed = survey(Scope::Project(rules), &library);
    let findings = combine(&surveyed, seen.iter(), &library);
    if has_unexplained_error(&findings) && has_many_scenes && args.run.runs_scenes_alone() {
        print_aside(msg!("route-suggested-for-project"));
    }
    Ok(Checked { library, findings })
}

/// Whether a script threw for a reason that may be the lack of the game's earlier scenes.
fn has_unexplained_error(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| {
        let may_be_alone = finding.is_alarm() || finding.message.id == "finding-script-alone";
        finding.rule == Rule::ScriptError && finding.frame.is_some() && may_be_alone
    })
}

fn as_json(finding: &Finding, reading: &Reading) -> Value {
    let mut record = json!({
        "rule": finding.rule.name(),
        "severity": finding.severity.name(),
        "message": finding.message.to_string(),
        "fix": finding.fix.to_string(),
        "file": finding.file(),
        "line": finding.line().filter(|&line| line != Place::NO_LINE),
        "node": finding.node,
        "frame": finding.frame,
        "count": finding.count,
    });
    if let Some(fields) = record.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    if !finding.related.is_empty() {
        let related = finding.related.iter().map(|related| {
            json!({
                "file": related.place.file,
                "line": related.place.line,
                "label": related.label.to_string(),
            })
        });
        record["related"] = related.collect();
    }
    if let Some(patch) = finding.patch(reading) {
        let changes = patch
            .hunks
            .iter()
            .map(|hunk| json!({ "line": hunk.line, "old": hunk.old, "new": hunk.new }));
        record["patch"] = json!({ "file": patch.file, "changes": Vec::from_iter(changes) });
    }
    record
}
