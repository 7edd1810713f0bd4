//! A recording as one file that opens without its project: the scene, and the tape.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{History, Session};
use crate::{
    frame::Action,
    message::Message,
    scene::{self, Node, Probe, Scene, limits},
    simulation::{Taped, TapedCall},
};

pub const EXTENSION: &str = "lens";
/// Version 1 lacked the actions `MatrixCells` and `ReloadCollider`.
const VERSION: u32 = 2;
/// A day, at 60 frames a second.
const MOST_FRAMES: u32 = 5_184_000;
/// Of lists and structures in the file. A node's level takes a few.
const NESTING: usize = 6 * (limits::NESTING + limits::VALUE_NESTING);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Recording")]
struct Contents {
    version: u32,
    frames: u32,
    /// As a scene file, which has a version of its own.
    scene: String,
    tape: Vec<Taped>,
}

#[derive(Clone, Debug)]
pub struct Saved {
    pub scene: Scene,
    pub frames: u32,
    pub tape: Arc<[Taped]>,
}

pub fn is_recording(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(NESTING)
}

pub fn write(session: &Session, probes: &[Probe]) -> Result<String, Message> {
    let recording = session.recording();
    if recording.start() > 0 {
        return Err(msg!("recording-start-dropped"));
    }
    let mut scene = Scene {
        origin: None,
        probes: probes.to_vec(),
        ..Scene::clone(&recording.scene)
    };
    for probe in &mut scene.probes {
        probe
            .pinned_to
            .take_if(|path| scene::find(&scene.nodes, path).is_none());
    }
    let tape = recording.tape().to_vec();
    let contents = Contents {
        version: VERSION,
        frames: session.end(),
        scene: scene::write(&scene),
        tape,
    };
    let style = ron::ser::PrettyConfig::new()
        .depth_limit(2)
        .indentor(" ")
        .escape_strings(false);
    let text = limits::with_deep_stack(|| options().to_string_pretty(&contents, style.clone()));
    match text {
        Ok(text) if text.len() as u64 > limits::FILE_BYTES => Err(msg!(
            "recording-too-large",
            megabytes = limits::FILE_BYTES >> 20
        )),
        text => text.map_err(|error| msg!("recording-unwritable", cause = error.to_string())),
    }
}

pub fn open(path: &Path) -> Result<Saved, Message> {
    let name = path.display().to_string();
    read(&scene::read_text(path, &name)?, &name)
}

/// `file` is what messages call the text.
pub fn read(text: &str, file: &str) -> Result<Saved, Message> {
    let damaged = |cause: Message| msg!("recording-damaged", file = file, cause = cause);
    if let Some(version) = version_of(text).filter(|&version| version > VERSION) {
        return Err(msg!("recording-newer", file = file, version = version));
    }
    let Contents {
        frames,
        scene,
        tape,
        ..
    } = limits::with_deep_stack(|| options().from_str(text)).map_err(
        |error: ron::error::SpannedError| {
            let (at, cause) = (
                error.span.start,
                msg!("recording-unreadable", cause = error.code.to_string()),
            );
            scene::merge_conflict(text, file)
                .unwrap_or_else(|| scene::placed(file, at.line, at.col, cause))
        },
    )?;
    if frames > MOST_FRAMES || !tape.is_sorted_by_key(|taped| taped.frame) {
        return Err(damaged(msg!("recording-bad-frames")));
    }
    tape.iter().try_for_each(check).map_err(damaged)?;
    Ok(Saved {
        scene: scene::read(&scene, file)?,
        frames,
        tape: tape.into(),
    })
}

/// Found without parsing, since a newer format may not parse.
fn version_of(text: &str) -> Option<u32> {
    let rest = text
        .split_once("version")?
        .1
        .trim_start()
        .strip_prefix(':')?
        .trim_start();
    rest.split(|it: char| !it.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// What an action brings into the run must keep the limits of a scene.
fn check(taped: &Taped) -> Result<(), Message> {
    let mut node = match &taped.call {
        TapedCall::Act(Action::LoadScene { scene, .. }) => return scene.check(),
        TapedCall::Act(Action::Create { node, .. }) => Node::clone(node),
        TapedCall::Act(Action::AddComponent(_, data) | Action::Replace(_, data)) => Node {
            components: vec![(**data).clone()],
            ..Node::default()
        },
        _ => return Ok(()),
    };
    node.forget_references();
    Scene {
        nodes: vec![node],
        ..Scene::default()
    }
    .check()
}
