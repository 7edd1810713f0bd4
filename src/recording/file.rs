//! The bytes of a recording, from version 3 on.
//!
//! ```text
//! Contact Lens recording, version: 4     a line of text that any release can read
//! checksum                               CRC-32 of all the other bytes, little-endian
//! contents                               MessagePack, with fields by name
//! ```

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;

use super::{
    Art, Attachments, Recording, SavedView,
    attachments::{SavedMaps, SavedSprite},
    damaged,
    field_values::{self, SavedScript},
    findings::SavedFinding,
    too_large,
};
use crate::{
    capture::{self, Capture},
    message::Message,
    scene::{self, Probe, Scene, limits},
};

pub(super) const VERSION: u32 = 4;
/// Earlier versions held only inputs, as text.
pub(super) const FIRST_VERSION: u32 = 3;
const SIGNATURE: &str = "Contact Lens recording, ";
const LONGEST_FIRST_LINE: usize = 64;
const CHECKSUM_BYTES: usize = 4;
/// Nothing outside the capture's blocks nests deeply.
const MOST_NESTING: usize = 32;

#[derive(Serialize, Deserialize)]
struct Contents {
    /// A [`Description`], compressed.
    description: ByteBuf,
    /// By file. Images are compressed already.
    images: BTreeMap<String, ByteBuf>,
    capture: Arc<Capture>,
}

#[derive(Serialize, Deserialize)]
struct Description {
    /// As a scene file, which has a version of its own.
    scene: String,
    /// Apart from the scene, because one may be pinned to a node that was spawned.
    probes: Vec<Probe>,
    findings: Vec<SavedFinding>,
    view: Option<SavedView>,
    /// By file.
    code: BTreeMap<String, String>,
    #[serde(default)]
    fields: Vec<SavedScript>,
    /// By uuid.
    sprites: BTreeMap<String, SavedSprite>,
    #[serde(default)]
    maps: SavedMaps,
}

/// Also true of a file that was cut off inside it.
pub(super) fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE.as_bytes()) || SIGNATURE.as_bytes().starts_with(bytes)
}

/// Found without parsing, since a newer format may not parse.
pub(super) fn version_in(text: &str) -> Option<u32> {
    let (_, after_name) = text.split_once("version")?;
    let value = after_name.trim_start().strip_prefix(':')?.trim_start();
    value
        .split(|character: char| !character.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

pub(super) fn write(recording: &Recording) -> Result<Vec<u8>, Message> {
    if recording.capture.check_limits().is_err() {
        return Err(too_large());
    }
    let mut scene = recording.scene.clone();
    let probes = std::mem::take(&mut scene.probes);
    // The folder often has the user's name in it, and means nothing on another machine.
    if let Some(origin) = &mut scene.origin {
        origin.project = PathBuf::new();
    }
    let Attachments { code, fields, art } = &recording.attachments;
    let description = Description {
        scene: scene::write(&scene),
        probes,
        findings: recording.findings.iter().map(SavedFinding::of).collect(),
        view: recording.view.clone(),
        code: code.clone(),
        fields: field_values::to_saved(fields),
        sprites: art.sprites.clone(),
        maps: art.maps.clone(),
    };
    let description = encode(&description);
    if description.len() as u64 > limits::FILE_BYTES {
        return Err(too_large());
    }
    let contents = Contents {
        description: capture::compress(&description).into(),
        images: art.images.clone(),
        capture: recording.capture.clone(),
    };

    let bytes = with_header(&encode(&contents));
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

pub(super) fn with_header(contents: &[u8]) -> Vec<u8> {
    let first_line = format!("{SIGNATURE}version: {VERSION}\n");
    [
        first_line.as_bytes(),
        &checksum(first_line.as_bytes(), contents),
        contents,
    ]
    .concat()
}

/// What follows the header, if the version is ours and no byte has changed.
pub(super) fn checked_contents<'a>(bytes: &'a [u8], name: &str) -> Result<&'a [u8], Message> {
    let mismatch = || damaged(name, msg!("recording-checksum"));
    let line_end = bytes
        .iter()
        .take(LONGEST_FIRST_LINE)
        .position(|&byte| byte == b'\n');
    let (first_line, rest) = bytes.split_at(line_end.ok_or_else(mismatch)? + 1);
    if let Some(version) = version_in(&String::from_utf8_lossy(first_line))
        && version > VERSION
    {
        return Err(msg!("recording-newer", file = name, version = version));
    }
    let (stored, contents) = rest.split_at_checked(CHECKSUM_BYTES).ok_or_else(mismatch)?;
    if stored != checksum(first_line, contents) {
        return Err(mismatch());
    }
    Ok(contents)
}

/// The frames are not unpacked yet. Each is checked when it is read.
pub(super) fn read(bytes: &[u8], name: &str) -> Result<Recording, Message> {
    let contents: Contents = decode(checked_contents(bytes, name)?, name)?;
    contents
        .capture
        .check_limits()
        .map_err(|damage| damaged(name, damage.message()))?;
    let description = capture::decompress(&contents.description, limits::FILE_BYTES)
        .map_err(|damage| damaged(name, damage.message()))?;
    let description: Description = decode(&description, name)?;

    check_probes(&description.probes).map_err(|cause| damaged(name, cause))?;
    let mut findings = Vec::new();
    for finding in description.findings {
        findings.push(
            finding
                .into_finding()
                .map_err(|cause| damaged(name, cause))?,
        );
    }
    let art = Art {
        sprites: description.sprites,
        images: contents.images,
        maps: description.maps,
    };
    Ok(Recording {
        scene: Scene {
            probes: description.probes,
            ..scene::read(&description.scene, name)?
        },
        capture: contents.capture,
        findings,
        view: description.view,
        attachments: Attachments {
            code: description.code,
            fields: Arc::new(field_values::from_saved(description.fields)),
            art: Arc::new(art),
        },
    })
}

fn check_probes(probes: &[Probe]) -> Result<(), Message> {
    let unpinned = probes.iter().map(|probe| Probe {
        pinned_to: None,
        ..probe.clone()
    });
    Scene {
        probes: unpinned.collect(),
        ..Scene::default()
    }
    .check()
}

fn checksum(first_line: &[u8], contents: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(first_line);
    hasher.update(contents);
    hasher.finalize().to_le_bytes()
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("a recording is plain data")
}

fn decode<T: DeserializeOwned>(bytes: &[u8], name: &str) -> Result<T, Message> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    decoder.set_max_depth(MOST_NESTING);
    T::deserialize(&mut decoder).map_err(|error| {
        damaged(
            name,
            msg!("recording-unreadable", cause = error.to_string()),
        )
    })
}
