//! `check`: the findings of a project or a scene, for a terminal or for CI.

use std::process::ExitCode;

use serde_json::{Value, json};

use super::{
    Outcome,
    code_frames::print_finding,
    input::{RunArgs, scenes_of},
    output::{Failure, print_aside, print_json, print_line, warn},
};
use crate::{
    creator::{Opened, Project},
    diagnose::findings::{Finding, Library, RunWatcher, Scope, Severity, combine, survey},
    simulation::{Detail, Watch},
    timeline::Game,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// Also run each scene for so many frames
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let (library, findings) = if args.run.scene.path.is_dir() {
        of_project(&args)?
    } else {
        of_scene(&args)?
    };
    if args.json {
        print_json(&json!({ "findings": findings.iter().map(as_json).collect::<Vec<_>>() }))?;
    } else {
        for finding in &findings {
            print_finding(finding, &library.reading)?;
        }
        let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note]
            .map(|it| findings.iter().filter(|each| each.severity == it).count());
        print_line(msg!(
            "check-totals",
            errors = errors,
            warnings = warnings,
            notes = notes
        ))?;
    }
    library
        .unread
        .iter()
        .for_each(|why| print_aside(msg!("cli-error", message = why.clone())));
    let has_fault = findings
        .iter()
        .any(|finding| finding.severity != Severity::Note);
    Ok(ExitCode::from(if library.unread.is_empty() {
        u8::from(has_fault)
    } else {
        2
    }))
}

fn watch(opened: &Opened, mut game: Game, frames: u32) -> Vec<Finding> {
    let mut simulation = game.load(
        &opened.scene,
        Watch {
            detail: Detail::All,
            ..Watch::default()
        },
    );
    let mut watcher = RunWatcher::starting_at(simulation.frame());
    for _ in 0..frames {
        game.advance(&mut simulation);
        watcher.observe(simulation.frame());
    }
    let asset = opened
        .scene
        .origin
        .as_ref()
        .map(|origin| origin.file.clone());
    watcher
        .findings()
        .map(|finding| Finding {
            asset: asset.clone(),
            ..finding.clone()
        })
        .collect()
}

fn of_scene(args: &Args) -> Result<(Library, Vec<Finding>), Failure> {
    let (opened, game) = args.run.open()?;
    let mut library = Library::of(opened.project.clone());
    // Another file's damage is not this scene's.
    library.unread.drain(..).for_each(warn);
    let seen = args
        .frames
        .map(|frames| watch(&opened, game, frames))
        .unwrap_or_default();
    let findings = combine(
        &survey(Scope::Scene(&opened.scene), &library),
        seen.iter(),
        &library.reading,
    );
    Ok((library, findings))
}

fn of_project(args: &Args) -> Result<(Library, Vec<Finding>), Failure> {
    let project = Project::find(&args.run.scene.path)?;
    let (rules, library) = (
        args.run.scene.rules.unwrap_or(project.rules()),
        Library::of(Some(project.clone())),
    );
    library.warnings.iter().cloned().for_each(warn);
    let mut seen = Vec::<Finding>::new();
    for (frames, opened) in args
        .frames
        .into_iter()
        .cycle()
        .zip(scenes_of(&library, rules))
    {
        for finding in watch(&opened, args.run.game_for(&opened)?, frames) {
            let is_at_same_line = |it: &&mut Finding| {
                it.place.is_some() && (it.rule, &it.place) == (finding.rule, &finding.place)
            };
            match seen.iter_mut().find(is_at_same_line) {
                Some(first) => first.count += finding.count,
                None => seen.push(finding),
            }
        }
    }
    let findings = combine(
        &survey(Scope::Project(rules), &library),
        seen.iter(),
        &library.reading,
    );
    Ok((library, findings))
}

fn as_json(finding: &Finding) -> Value {
    let related = |it: &crate::diagnose::findings::Related| json!({ "file": it.place.file, "line": it.place.line, "label": it.label.to_string() });
    let mut record = json!({
        "rule": finding.rule.name(), "severity": finding.severity.name(),
        "message": finding.message.to_string(), "fix": finding.fix.to_string(),
        "file": finding.file(), "line": finding.line(), "node": finding.node, "frame": finding.frame, "count": finding.count,
        "related": (!finding.related.is_empty()).then(|| finding.related.iter().map(related).collect::<Vec<_>>()),
    });
    record
        .as_object_mut()
        .into_iter()
        .for_each(|fields| fields.retain(|_, value| !value.is_null()));
    record
}
