//! `explain`: why two nodes, colliders or prefabs do or don't push and notify.

use std::process::ExitCode;

use serde_json::json;

use super::{
    Outcome,
    input::RunArgs,
    output::{print_json, print_line},
};
use crate::{
    creator::Opened,
    diagnose::{
        findings::read_scripts,
        pairs::{Check, Fix, Side, Subscribers, Trial, Tweak},
    },
    message::Message,
    simulation::{Simulation, Watch},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// A node's path or name, a collider as PATH#0, or a prefab
    a: String,
    /// The other one
    b: String,
    /// Run so many frames first
    #[arg(long, value_name = "N", default_value_t = 0)]
    frames: u32,
    /// Print the explanation as JSON
    #[arg(long)]
    json: bool,
}

/// A whole path comes first, then the end of one, then a prefab.
fn side_named(name: &str, simulation: &Simulation, opened: &Opened) -> Result<Side, Message> {
    if let Some(collider) = simulation.colliders().find(|&id| simulation.collider_name(id) == name) {
        return Ok(Side::Collider(collider));
    }
    let ends = |path: &str| path.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
    let is_meant = |&id: &_| ends(&simulation.node(id).path) || &*simulation.node(id).name == name;
    let nodes: Vec<_> =
        simulation.node_at(name).map_or_else(|| simulation.nodes().filter(is_meant).collect(), |it| vec![it]);
    let colliders: Vec<_> = simulation.colliders().filter(|&id| ends(&simulation.collider_name(id))).collect();
    let own = opened.scene.prefabs.iter().find(|prefab| prefab.name == name);
    let files = opened.project.iter().flat_map(|project| project.prefabs().iter().map(move |file| (project, file)));
    let files: Vec<_> = files.filter(|(_, file)| ends(file) || ends(file.trim_end_matches(".prefab"))).collect();
    let ambiguous =
        |all: Vec<String>| msg!("explain-ambiguous", name = name, choices = all[..all.len().min(8)].join(", "));
    match (&nodes[..], &colliders[..], own, &files[..]) {
        ([node], ..) => Ok(Side::Node(*node)),
        ([_, _, ..], ..) => Err(ambiguous(nodes.iter().map(|&id| simulation.node(id).path.to_string()).collect())),
        (_, [collider], ..) => Ok(Side::Collider(*collider)),
        (.., Some(prefab), _) => Ok(Side::Prefab(prefab.root.clone().into())),
        (.., [(project, file)]) => Ok(Side::Prefab(project.prefab(file)?.root.into())),
        (.., [_, _, ..]) => Err(ambiguous(files.iter().map(|(_, file)| (*file).clone()).collect())),
        _ => {
            let known: Vec<_> = simulation.colliders().take(8).map(|id| simulation.collider_name(id)).collect();
            Err(msg!("explain-unknown", name = name, choices = known.join(", ")))
        }
    }
}

pub fn run(args: Args) -> Outcome {
    let (opened, mut game) = args.run.open()?;
    let mut simulation = game.load(&opened.scene, Watch::default());
    (0..args.frames).for_each(|_| game.advance(&mut simulation));
    let code = opened.project.as_deref().map(|project| Subscribers::of(&read_scripts(project))).unwrap_or_default();
    let sides = [side_named(&args.a, &simulation, &opened)?, side_named(&args.b, &simulation, &opened)?];
    let trial = Trial::of(&simulation, sides.map(|side| (side, Tweak::default())), &code)?;
    if args.json {
        print_json(&as_json(&trial))?
    } else {
        print_words(&trial)?
    }
    Ok(ExitCode::SUCCESS)
}

fn as_json(trial: &Trial) -> serde_json::Value {
    let (explanation, simulation) = (&trial.explanation, &trial.simulation);
    let [a, b] = explanation.colliders.map(|id| simulation.collider_name(id));
    let gate = |it: &Check| json!({ "gate": it.gate.names().0, "passes": it.stops.is_none(), "detail": it.detail.to_string() });
    let fix = |it: &Fix| json!({ "fix": it.title.to_string(), "alsoChanges": it.also.iter().map(|it| &it.0).collect::<Vec<_>>() });
    json!({
        "a": a, "b": b, "rules": simulation.rules().name(), "frame": simulation.frame(),
        "touching": explanation.is_touching, "collides": explanation.meeting.pushes(),
        "aPushed": explanation.meeting.pushed[0], "bPushed": explanation.meeting.pushed[1],
        "notifies": explanation.meeting.notifies, "summary": explanation.headline(simulation).to_string(),
        "firstFailure": explanation.first_failure().map(gate),
        "gates": explanation.checks.iter().map(gate).collect::<Vec<_>>(),
        "fixes": trial.fixes().iter().map(fix).collect::<Vec<_>>(),
    })
}

fn print_words(trial: &Trial) -> std::io::Result<()> {
    let explanation = &trial.explanation;
    print_line(explanation.headline(&trial.simulation))?;
    if let Some(check) = explanation.first_failure() {
        print_line(&check.detail)?;
    }
    print_line("")?;
    for Check { gate, stops, detail } in &explanation.checks {
        print_line(format!(
            "  {} {:<17}{detail}",
            if stops.is_none() { "ok" } else { "NO" },
            gate.names().1.to_string()
        ))?;
    }
    for fix in trial.fixes() {
        print_line(format!("\n{}", msg!("explain-fix", fix = fix.title)))?;
        for ([a, b], meeting) in fix.also {
            print_line(format!("  {}", msg!("why-also-pair", a = a, b = b, outcome = meeting.summary())))?;
        }
    }
    Ok(())
}
