//! `kinds`: every kind of collider, with its group and what puts it there.

use std::{collections::BTreeSet, path::Path, process::ExitCode, sync::Arc};

use serde_json::{Value, json};

use super::{
    Outcome,
    code::{self, PartArgs},
    input::{RunArgs, library_of, run_counting, scene_to_run, scenes_in},
    output::{Failure, print_json, print_line, warn},
};
use crate::{
    creator::Project,
    diagnose::{
        findings::Scope,
        kinds::{Inventory, Kind, Kinds, LineUse},
        pairs::ScriptLine,
    },
    scene::BodyType,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    part: PartArgs,
    /// Also run so many frames, and add the kinds that only the run shows
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Print the kinds as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    if let Some(asked) = args.part.open(&args.run, args.frames)? {
        return code::kinds::run(&asked, args.json);
    }
    let path = &args.run.scene.path;
    let (kinds, way_up) = if path.is_dir() {
        let project = Project::find(path)?;
        (of_project(&args, &project)?, way_to_root(path, &project))
    } else {
        (of_scene(&args)?, String::new())
    };
    // A scene is asked about with the prefabs that it can spawn.
    let listed = kinds
        .all
        .iter()
        .filter(|kind| path.is_dir() || kinds.members(kind).any(|member| member.is_in_use));
    warn_of_what_is_unknown(&kinds);
    if args.json {
        let rows: Vec<_> = listed.map(|kind| as_json(kind, &kinds, &way_up)).collect();
        print_json(&json!({ "rules": kinds.inventory.rules.name(), "kinds": rows }))?;
    } else {
        print_words(listed, &kinds)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn of_project(args: &Args, project: &Arc<Project>) -> Result<Kinds, Failure> {
    let rules = args.run.scene.rules.unwrap_or(project.rules());
    let library = library_of(Some(project.clone()));
    let mut inventory = Inventory::of(Scope::Project(rules), &library);
    if let Some(frames) = args.frames {
        for scene in scenes_in(&library) {
            let opened = scene_to_run(scene, &library, rules);
            let Some(source) = args.run.source_for(&opened)? else {
                continue;
            };
            let (_, counts) = run_counting(&opened, source, frames)?;
            inventory = inventory.with_sightings(&counts.sightings);
        }
    }
    Ok(Kinds::of(inventory.into()))
}

fn of_scene(args: &Args) -> Result<Kinds, Failure> {
    let (opened, source) = args.run.open()?;
    let mut inventory = Inventory::of(
        Scope::Scene(&opened.scene),
        &library_of(opened.project.clone()),
    );
    if let Some(frames) = args.frames.or(source.end()) {
        let (_, counts) = run_counting(&opened, source, frames)?;
        inventory = inventory.with_sightings(&counts.sightings);
    }
    Ok(Kinds::of(inventory.into()))
}

/// `../` for each level that a folder lies below its project's root.
fn way_to_root(folder: &Path, project: &Project) -> String {
    let depth = |path: &Path| {
        path.canonicalize()
            .map_or(0, |real| real.components().count())
    };
    "../".repeat(depth(folder).saturating_sub(depth(project.root())))
}

fn warn_of_what_is_unknown(kinds: &Kinds) {
    let inventory = &kinds.inventory;
    let mut unknown = BTreeSet::new();
    for member in &inventory.members {
        let lines = member
            .code
            .unknown_groups(member.takes_group_from_body(inventory.rules));
        if !lines.is_empty() {
            unknown.insert((ScriptLine::list(&lines), &member.name));
        }
    }
    for (lines, name) in unknown {
        warn(msg!("why-group-unknown", lines = lines, name = name));
    }
    // A line that assigns a group should have made a kind in it. If not, its subject is unknown.
    for named in &inventory.group_lines {
        if named.usage == LineUse::Assigns
            && kinds
                .in_group(named.group)
                .all(|kind| kind.source.is_saved())
        {
            warn(msg!(
                "kind-unnamed-assignment",
                line = named.line.to_string(),
                group = inventory.matrix.label(named.group)
            ));
        }
    }
}

fn as_json(kind: &Kind, kinds: &Kinds, way_up: &str) -> Value {
    let member = kinds.first_member(kind);
    let in_folder = |file: &str| match file {
        "" => None,
        _ => Some(format!("{way_up}{file}")),
    };
    let (file, line) = kind.source.place().unwrap_or(("", None));
    if kinds.inventory.rules.filters_by_masks() {
        let masks = member.collider.masks;
        return json!({
            "name": kind.name,
            "file": null,
            "line": null,
            "group": masks.group,
            "category": masks.category,
            "contactTest": masks.contact_test,
            "collision": masks.collision,
            "dynamic": member.body.as_ref().is_some_and(|body| body.kind == BodyType::Dynamic),
            "tag": member.collider.tag,
        });
    }
    let lines = kind
        .source
        .lines()
        .iter()
        .map(|line| json!({ "file": in_folder(&line.file), "line": line.number }));
    let files: BTreeSet<_> = kinds
        .members(kind)
        .filter_map(|member| in_folder(&member.address.file))
        .collect();
    json!({
        "name": kind.name,
        "file": in_folder(file),
        "line": line,
        "groupName": kinds.inventory.matrix.label(kind.group),
        "groupValue": kind.group,
        "source": kind.source.name(),
        "lines": lines.collect::<Vec<_>>(),
        "files": files,
        "colliders": kind.members.len(),
    })
}

fn print_words<'a>(listed: impl Iterator<Item = &'a Kind>, kinds: &Kinds) -> std::io::Result<()> {
    let mut heading = None;
    for kind in listed {
        if kinds.inventory.rules.filters_by_masks() {
            let masks = kinds.first_member(kind).collider.masks;
            print_line(format!(
                "{}: group {}, category {:#x}, contactTest {:#x}, collision {:#x}",
                kind.name, masks.group, masks.category, masks.contact_test, masks.collision
            ))?;
            continue;
        }
        if heading != Some(kind.group) {
            heading = Some(kind.group);
            print_line(kinds.inventory.matrix.label(kind.group))?;
        }
        print_line(format!("  {}  {}", kind.name, kind.source.label()))?;
    }
    Ok(())
}
