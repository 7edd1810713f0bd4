//! Running scenes for `check`, and keeping only what was found in them.

use crate::{
    cli::{
        input::{RunArgs, scene_to_run, scenes_in},
        output::Failure,
        playthrough::FrameSource,
        progress::Progress,
    },
    cores,
    diagnose::findings::{Finding, Library, RunWatcher},
    message::Message,
    rules::RuleSet,
    scene::Scene,
    simulation::{Detail, Watch},
};

/// What runs have shown, and how many frames they have had in all.
#[derive(Default)]
pub struct Watched {
    pub findings: Vec<Finding>,
    pub frames: u64,
}

/// Runs a scene up to a frame.
pub fn watch_scene(scene: &Scene, source: FrameSource, frames: u32) -> Result<Watched, Message> {
    let progress = Progress::begin(msg!("check-running", scenes = 1), frames.into());
    watch(scene, source, frames, &progress)
}

/// Runs each of a project's scenes up to a frame, one on each core at a time. The findings, or else
/// the failure, are those that running them in order would give.
pub fn watch_project(
    library: &Library,
    rules: RuleSet,
    args: &RunArgs,
    frames: u32,
) -> Result<Watched, Failure> {
    let scenes = Vec::from_iter(scenes_in(library));
    let progress = Progress::begin(
        msg!("check-running", scenes = scenes.len()),
        scenes.len() as u64 * u64::from(frames),
    );
    let outcomes = cores::map(scenes, |scene| -> Result<Watched, Failure> {
        let opened = scene_to_run(scene, library, rules);
        let watched = match args.source_for(&opened)? {
            Some(source) => watch(&opened.scene, source, frames, &progress)?,
            None => Watched::default(),
        };
        // A run that halts, or is left out, has no more frames to wait for.
        progress.add(u64::from(frames) - watched.frames);
        Ok(watched)
    });
    let mut all = Watched::default();
    for outcome in outcomes {
        let watched = outcome?;
        all.findings.extend(watched.findings);
        all.frames += watched.frames;
    }
    Ok(all)
}

fn watch(
    scene: &Scene,
    source: FrameSource,
    frames: u32,
    progress: &Progress,
) -> Result<Watched, Message> {
    let mut run = source.start(
        scene,
        Watch {
            detail: Detail::All,
            ..Watch::default()
        },
    )?;
    let mut watcher = RunWatcher::starting_at(run.frame());
    let frames = run.last_of(frames);
    // A halt is a finding.
    while run.frame().number() < frames && run.halt().is_none() {
        run.advance()?;
        watcher.observe(run.frame());
        progress.add(1);
    }
    Ok(Watched {
        findings: findings_in_scene(&watcher, scene),
        frames: run.frame().number().into(),
    })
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
