//! `check`: the findings of a project, a scene or a recording, for a terminal or for CI.

mod extent;
mod json;
mod running;
mod sarif;

use std::{
    collections::BTreeSet,
    io,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use serde_json::json;

pub use self::running::findings_in_scene;
use self::{
    extent::Extent,
    running::{Watched, watch_project, watch_scene},
};
use super::{
    Outcome,
    code::{Asked, PartArgs},
    code_frames::print_finding,
    input::RunArgs,
    output::{Failure, print_aside, print_json, print_line, warn},
    playthrough::FrameSource,
    progress::Progress,
};
use crate::{
    cores,
    creator::{Project, games_below, with_games_below},
    diagnose::findings::{
        Finding, Library, Rule, Scope, Severity, combine, scripts_of, sort_gravest_first, survey,
    },
    message::Message,
    recording::Recording,
    scene::{Scene, walk},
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
    /// Print them as SARIF, for code scanning in CI
    #[arg(long, conflicts_with = "json")]
    sarif: bool,
}

/// The findings, and the files that they are about.
struct Checked {
    library: Library,
    findings: Vec<Finding>,
    extent: Extent,
    /// What the findings' files count from.
    folder: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    args.run.warn_of_unplayed_input(args.frames.unwrap_or(0));
    let mut checked = if let Some(asked) = args.part.open(&args.run, args.frames)? {
        check_code(&asked)
    } else if args.run.scene.path.is_dir() {
        check_project(&args)?
    } else {
        check_file(&args)?
    };
    // What a tutorial gets wrong is a matter for the window's lessons.
    checked
        .findings
        .retain(|finding| !finding.is_about_tutorial());
    let Checked {
        library,
        findings,
        extent,
        ..
    } = &checked;
    if args.json {
        let findings: Vec<_> = findings
            .iter()
            .map(|finding| json::as_json(finding, &library.reading))
            .collect();
        print_json(&json!({ "findings": findings, "checked": extent.as_json() }))?;
    } else if args.sarif {
        print_json(&sarif::log(&checked))?;
    } else {
        for finding in findings {
            print_finding(finding, &library.reading)?;
        }
        print_summary(findings, extent)?;
    }

    for why in &library.unread {
        print_aside(msg!("cli-error", message = why.clone()));
    }
    let has_fault = findings
        .iter()
        .any(|finding| finding.severity != Severity::Note);
    let code = if library.unread.is_empty() {
        u8::from(has_fault)
    } else {
        2
    };
    // Freeing hundreds of scenes takes a tenth as long as reading them.
    cores::map(checked.library.assets, drop);
    Ok(ExitCode::from(code))
}

fn print_summary(findings: &[Finding], extent: &Extent) -> io::Result<()> {
    let count = |severity| {
        findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
    };
    let totals = msg!(
        "check-totals",
        errors = count(Severity::Error),
        warnings = count(Severity::Warning),
        notes = count(Severity::Note)
    );
    print_line(msg!(
        "check-summary",
        totals = totals,
        extent = extent.describe()
    ))
}

fn read_project(project: Arc<Project>) -> Library {
    let files = project.scenes().len() + project.prefabs().len();
    let progress = Progress::begin(msg!("check-reading"), files as u64);
    Library::with_progress(project, || progress.add(1))
}

fn check_file(args: &Args) -> Result<Checked, Failure> {
    let (opened, source) = args.run.open()?;
    if let FrameSource::Stored { recording, .. } = &source {
        return check_recording(&recording.clone(), source, args);
    }
    let mut library = opened.project.clone().map(read_project).unwrap_or_default();
    // Another file's damage is not this scene's, unless it is a script on one of its nodes.
    let own_scripts = script_files_of(&opened.scene);
    let is_own = |why: &Message| {
        own_scripts
            .iter()
            .any(|script| why.to_string().starts_with(script))
    };
    let (own, others): (Vec<_>, Vec<_>) = library.unread.drain(..).partition(is_own);
    library.unread = own;
    library.warnings = opened.notices();
    for why in others {
        if !library.warnings.contains(&why) {
            warn(why);
        }
    }
    let seen = match args.frames {
        Some(frames) => watch_scene(&opened.scene, source, frames)?,
        None => Watched::default(),
    };
    let surveyed = survey(Scope::Scene(&opened.scene), &library);
    let mut findings = combine(&surveyed, seen.findings.iter(), &library);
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
    let folder = match &opened.project {
        Some(project) => project.root().to_owned(),
        None => folder_of(&args.run.scene.path),
    };
    Ok(Checked {
        extent: Extent::of(&[&opened.scene], &library, seen.frames),
        library,
        findings,
        folder,
    })
}

fn script_files_of(scene: &Scene) -> BTreeSet<&str> {
    let mut files = BTreeSet::new();
    for (_, node) in walk(&scene.nodes) {
        files.extend(scripts_of(node).map(|script| script.file.as_str()));
    }
    files
}

fn folder_of(file: &Path) -> PathBuf {
    std::path::absolute(file)
        .unwrap_or_default()
        .with_file_name("")
}

/// Its findings are results too, so they are given as they were stored. Its frames are still read,
/// to say if they are damaged or no longer agree with its inputs.
fn check_recording(
    recording: &Recording,
    source: FrameSource,
    args: &Args,
) -> Result<Checked, Failure> {
    let end = recording.capture.end();
    let frames = args.frames.unwrap_or(end);
    let mut after_end = watch_scene(&recording.scene, source, frames)?.findings;
    after_end.retain(|finding| finding.frame > Some(end));
    let mut stored = recording.findings.clone();
    stored.retain(|finding| finding.frame <= Some(frames));

    let library = recording.attachments.library();
    let findings = combine(&stored, after_end.iter(), &library);
    Ok(Checked {
        library,
        findings,
        extent: Extent::Recording { frames },
        folder: PathBuf::from("."),
    })
}

fn check_code(asked: &Asked) -> Checked {
    let library = Library::of_code(&asked.project);
    let mut findings = Vec::new();
    for kinds in &asked.parts {
        findings.extend(kinds.findings(&library.reading));
    }
    sort_gravest_first(&mut findings);
    let extent = Extent::Code {
        files: asked.project.sources.len(),
        kinds: asked.parts.iter().map(|part| part.kinds.len()).sum(),
    };
    Checked {
        library,
        findings,
        extent,
        folder: asked.project.folder.clone(),
    }
}

fn check_project(args: &Args) -> Result<Checked, Failure> {
    let project = Project::find(&args.run.scene.path)?;
    let rules = args.run.scene.rules.unwrap_or(project.rules());
    let has_many_scenes = project.scenes().len() > 1;
    let folder = project.root().to_owned();
    let library = read_project(project);
    require_something_to_check(&library, &args.run.scene.path)?;
    for warning in &library.warnings {
        warn(warning.clone());
    }
    let (seen, surveyed) = cores::join(
        || match args.frames {
            Some(frames) => watch_project(&library, rules, &args.run, frames),
            None => Ok(Watched::default()),
        },
        || survey(Scope::Project(rules), &library),
    );
    let seen = seen?;
    let findings = combine(&surveyed, seen.findings.iter(), &library);
    if has_unexplained_error(&findings) && has_many_scenes && args.run.runs_scenes_alone() {
        print_aside(msg!("route-suggested-for-project"));
    }
    let assets = Vec::from_iter(library.assets.iter().map(|(_, asset)| &**asset));
    let extent = Extent::of(&assets, &library, seen.frames);
    Ok(Checked {
        library,
        findings,
        extent,
        folder,
    })
}

/// A folder that only looks like a project must not pass for a clean one. Scripts alone are worth
/// checking, unless the games are elsewhere.
fn require_something_to_check(library: &Library, path: &Path) -> Result<(), Message> {
    let has_assets = !library.assets.is_empty() || !library.unread.is_empty();
    let games = games_below(path);
    if !has_assets && (games.is_some() || library.reading.files.is_empty()) {
        let nothing = msg!("check-nothing", path = path.display().to_string());
        return Err(with_games_below(path, nothing));
    }
    if let Some(games) = games {
        warn(msg!("check-other-games", games = games));
    }
    Ok(())
}

/// Whether a script threw for a reason that may be the lack of the game's earlier scenes.
fn has_unexplained_error(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| {
        let may_be_alone = finding.is_alarm() || finding.message.id == "finding-script-alone";
        finding.rule == Rule::ScriptError && finding.frame.is_some() && may_be_alone
    })
}
