//! Versions 1 and 2 of recordings: a scene and a tape, as RON. They are read, and no longer
//! written.

use std::sync::Arc;

use serde::Deserialize;

use super::{damaged, file};
use crate::{
    capture::MOST_FRAMES,
    frame::Action,
    message::Message,
    scene::{self, Decoded, Node, Scene, limits},
    simulation::{Taped, TapedCall},
};

/// Of lists and structures in the file. A node's level takes a few.
const NESTING: usize = 6 * (limits::NESTING + limits::VALUE_NESTING);

/// Version 2 added the actions `MatrixCells` and `ReloadCollider`, and nothing else.
#[derive(Deserialize)]
#[serde(rename = "Recording")]
struct Contents {
    version: u32,
    frames: u32,
    /// As a scene file, which has a version of its own.
    scene: String,
    tape: Vec<Taped>,
}

/// A run that can only be shown by running it again.
#[derive(Clone, Debug)]
pub struct InputsOnly {
    pub scene: Scene,
    pub frames: u32,
    pub tape: Arc<[Taped]>,
}

pub(super) fn read(bytes: &[u8], name: &str) -> Result<InputsOnly, Message> {
    let Some(Decoded { mut text, .. }) = Decoded::new(bytes) else {
        return Err(damaged(name, msg!("recording-unknown")));
    };
    if !text.contains('\n') {
        text = text.replace('\r', "\n");
    }
    if let Some(version) = file::version_in(&text)
        && version > file::VERSION
    {
        return Err(msg!("recording-newer", file = name, version = version));
    }

    let Contents {
        version,
        frames,
        scene,
        tape,
    } = parse(&text, name)?;
    if version >= file::FIRST_VERSION {
        return Err(damaged(name, msg!("recording-unknown")));
    }
    if frames > MOST_FRAMES || !tape.is_sorted_by_key(|taped| taped.frame) {
        return Err(damaged(name, msg!("recording-bad-frames")));
    }
    super::check_inputs(&tape, name)?;
    Ok(InputsOnly {
        scene: scene::read(&scene, name)?,
        frames,
        tape: tape.into(),
    })
}

fn parse(text: &str, name: &str) -> Result<Contents, Message> {
    let options = ron::Options::default().with_recursion_limit(NESTING);
    limits::with_deep_stack(|| options.from_str(text)).map_err(|error| {
        if let Some(conflict) = scene::merge_conflict(text, name) {
            return conflict;
        }
        let cause = msg!("recording-unreadable", cause = error.code.to_string());
        scene::placed(name, error.span.start.line, error.span.start.col, cause)
    })
}

pub(super) fn check_input(taped: &Taped) -> Result<(), Message> {
    let mut node = match &taped.call {
        TapedCall::Act(Action::LoadScene { scene, .. }) => return scene.check(),
        TapedCall::Act(Action::Create { node, .. }) => Node::clone(node),
        TapedCall::Act(Action::AddComponent(_, data) | Action::Replace(_, data)) => Node {
            components: vec![(**data).clone()],
            ..Node::default()
        },
        _ => return Ok(()),
    };
    // It is checked alone, so the other nodes that it names aren't there to be found.
    node.forget_references();
    Scene {
        nodes: vec![node],
        ..Scene::default()
    }
    .check()
}
