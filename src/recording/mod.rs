//! Recordings: `.lens` files that show a run to someone who doesn't have its project.
//!
//! A recording holds the run's frames as a capture, with what it takes to see the problem as its
//! sender did: the findings, the view, and if they wish the code and the art. Versions 1 and 2 held
//! only a scene and inputs, and are shown by running them again.

mod attachments;
mod field_values;
mod file;
mod findings;
mod inputs_only;
#[cfg(test)]
mod tests;
mod view;

use std::{path::Path, sync::Arc};

use crate::{
    capture::{Capture, CaptureReader, CaptureWriter, Damage, MOST_RECORD_BYTES},
    diagnose::findings::Finding,
    message::Message,
    rules::RuleSet,
    scene::{self, Output, Scene, limits},
    simulation::Taped,
};
pub use attachments::{Art, Attachments, Mentions};
pub use inputs_only::InputsOnly;
pub use view::{SavedView, Selected, WatchedField};

pub const EXTENSION: &str = "lens";

pub enum RecordingFile {
    Stored(Box<Recording>),
    InputsOnly(Box<InputsOnly>),
}

#[derive(Clone)]
pub struct Recording {
    /// As it was when the run began, with the probes that it had when it was saved.
    pub scene: Scene,
    pub capture: Arc<Capture>,
    pub findings: Vec<Finding>,
    /// None if it was saved without a window.
    pub view: Option<SavedView>,
    pub attachments: Attachments,
}

pub fn is_recording(path: &Path) -> bool {
    Output::Recording.is_named_by(path)
}

/// Under other rules than its own a recording's stored frames mean nothing, so then it gives its
/// inputs, to be run again.
pub fn open(path: &Path, rules: Option<RuleSet>) -> Result<RecordingFile, Message> {
    let name = path.display().to_string();
    let mut inputs_only = match read(&scene::read_bytes(path, &name)?, &name)? {
        RecordingFile::Stored(recording)
            if rules.is_none_or(|rules| rules == recording.scene.rules) =>
        {
            return Ok(RecordingFile::Stored(recording));
        }
        RecordingFile::Stored(recording) => Box::new(recording.into_inputs_only(&name)?),
        RecordingFile::InputsOnly(inputs_only) => inputs_only,
    };
    inputs_only.scene.rules = rules.unwrap_or(inputs_only.scene.rules);
    Ok(RecordingFile::InputsOnly(inputs_only))
}

/// `name` is what messages call the file.
fn read(bytes: &[u8], name: &str) -> Result<RecordingFile, Message> {
    if file::has_signature(bytes) {
        Ok(RecordingFile::Stored(Box::new(file::read(bytes, name)?)))
    } else {
        Ok(RecordingFile::InputsOnly(Box::new(inputs_only::read(
            bytes, name,
        )?)))
    }
}

/// What to tell the user of a frame that can't be read.
pub fn damaged_frame(name: &str, number: u32, damage: &Damage) -> Message {
    msg!(
        "recording-damaged-frame",
        file = name,
        frame = number,
        cause = damage.message()
    )
}

fn damaged(name: &str, cause: Message) -> Message {
    msg!("recording-damaged", file = name, cause = cause)
}

/// Whatever an input brings into a run must keep the limits of a scene, or it is not safe to run.
pub fn check_inputs(inputs: &[Taped], name: &str) -> Result<(), Message> {
    for taped in inputs {
        inputs_only::check_input(taped).map_err(|cause| damaged(name, cause))?;
    }
    Ok(())
}

/// Stops a run that is being written as soon as its file could no longer be opened.
pub fn check_size(writer: &CaptureWriter) -> Result<(), Message> {
    if writer.bytes() as u64 > limits::FILE_BYTES {
        return Err(too_large());
    }
    Ok(())
}

/// Stops a run that can't be made again while all that it has written can still be saved.
pub fn check_room(writer: &CaptureWriter) -> Result<(), Message> {
    let is_half_full = writer.bytes() as u64 > limits::FILE_BYTES / 2;
    if is_half_full || writer.record_bytes() > MOST_RECORD_BYTES / 2 {
        return Err(msg!("recording-full"));
    }
    Ok(())
}

fn too_large() -> Message {
    msg!("recording-too-large", megabytes = limits::FILE_BYTES >> 20)
}

impl Recording {
    pub fn save(&self, path: &Path) -> Result<usize, Message> {
        let bytes = file::write(self)?;
        scene::Output::Recording.write(path, &bytes)?;
        Ok(bytes.len())
    }

    pub fn into_inputs_only(self, name: &str) -> Result<InputsOnly, Message> {
        if !self.capture.has_inputs() {
            return Err(msg!("recording-no-inputs"));
        }
        let frames = self.capture.end();
        let mut reader =
            CaptureReader::new(self.capture).map_err(|damage| damaged_frame(name, 0, &damage))?;
        let mut tape = reader.inputs().to_vec();
        for number in 1..=frames {
            reader
                .advance()
                .map_err(|damage| damaged_frame(name, number, &damage))?;
            tape.extend_from_slice(reader.inputs());
        }
        check_inputs(&tape, name)?;
        Ok(InputsOnly {
            scene: Scene {
                origin: None,
                ..self.scene
            },
            frames,
            tape: tape.into(),
        })
    }
}
