//! The files under a project's `assets` and its extensions', and the uuids that their `.meta` files
//! give them.

mod listing;
mod mounts;
mod twins;

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::Path,
};

pub use mounts::{Mount, mounts_in};
use serde::Deserialize;

pub use self::listing::Listing;
use super::json;
use crate::{cores, message::Message, scene::read_text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    /// Relative to the project, with `/`.
    pub file: String,
    /// What follows the `@` of a uuid, such as one sprite frame of an image or an atlas.
    pub sub_asset: Option<String>,
}

#[derive(Debug, Default)]
pub struct Assets {
    pub scenes: Vec<String>,
    pub prefabs: Vec<String>,
    pub scripts: Vec<String>,
    /// All but `.meta` files, sorted.
    pub files: Vec<String>,
    pub mounts: Vec<Mount>,
    /// Why some folders could not be looked into.
    pub gaps: Vec<Message>,
    /// One for each file that has another's uuid and other contents.
    pub twin_warnings: Vec<Message>,
    by_uuid: HashMap<String, AssetFiles>,
    /// By file.
    uuids: HashMap<String, String>,
    /// Prefabs and scripts whose `.meta` is missing or unreadable.
    unidentified: Vec<String>,
    /// The files whose `.meta` can't be read, and why not.
    broken: Vec<(String, Message)>,
    /// By uuid, the files that have left a `.meta` behind.
    gone: HashMap<String, String>,
}

#[derive(Debug)]
struct AssetFiles {
    file: String,
    meta: String,
}

#[derive(Deserialize)]
struct Meta {
    uuid: String,
}

pub fn has_extension(file: &str, extensions: &[&str]) -> bool {
    file.rsplit_once('.').is_some_and(|(_, own)| {
        extensions
            .iter()
            .any(|wanted| own.eq_ignore_ascii_case(wanted))
    })
}

pub const SCRIPT_EXTENSIONS: [&str; 4] = ["ts", "js", "mjs", "cjs"];
/// How many files with no `.meta` a message names.
const MOST_SUSPECTS: usize = 5;

/// With `/` on every system.
pub fn relative_name(root: &Path, path: &Path) -> Option<String> {
    let steps: Vec<_> = path
        .strip_prefix(root)
        .ok()?
        .iter()
        .map(|step| step.to_string_lossy())
        .collect();
    Some(steps.join("/"))
}

impl Assets {
    pub fn scan(root: &Path) -> Self {
        let mounts = mounts_in(root);
        let mounted = mounts.iter().map(|mount| mount.folder.as_str());
        let listing = Listing::of(root, &Vec::from_iter(mounted.chain(["assets"])));
        let (metas, files): (Vec<_>, Vec<_>) = listing
            .files
            .into_iter()
            .partition(|name| has_extension(name, &["meta"]));
        let with = |extensions: &[&str]| -> Vec<String> {
            files
                .iter()
                .filter(|file| has_extension(file, extensions) && !file.ends_with(".d.ts"))
                .cloned()
                .collect()
        };
        let mut assets = Self {
            scenes: with(&["scene"]),
            prefabs: with(&["prefab"]),
            scripts: with(&SCRIPT_EXTENSIONS),
            mounts,
            gaps: listing.gaps,
            ..Self::default()
        };
        let stale_twins = assets.identify(root, metas, &files);
        // Every script runs, so a copy would declare its original's classes before that could.
        assets
            .scripts
            .retain(|script| !stale_twins.contains(script));
        let ours = assets.prefabs.iter().chain(&assets.scripts);
        assets.unidentified = ours
            .filter(|file| !assets.uuids.contains_key(*file))
            .cloned()
            .collect();
        Self { files, ..assets }
    }

    /// Gives the files whose uuid is taken to be another's.
    fn identify(&mut self, root: &Path, metas: Vec<String>, files: &[String]) -> HashSet<String> {
        let exact: HashSet<_> = files.iter().map(String::as_str).collect();
        // On Windows and macOS a `.meta` whose name differs in case still belongs to its file.
        let caseless: HashMap<_, _> = files
            .iter()
            .map(|file| (file.to_lowercase(), file.as_str()))
            .collect();
        let mut by_uuid = BTreeMap::<String, Vec<AssetFiles>>::new();
        let uuids = cores::map(&metas, |meta| uuid_in(root, meta));
        for (meta, uuid) in metas.into_iter().zip(uuids) {
            let owner = &meta[..meta.len() - ".meta".len()];
            let uuid = match uuid {
                Ok(uuid) => uuid,
                Err(why) => {
                    self.broken.push((owner.to_owned(), why));
                    continue;
                }
            };
            match exact
                .get(owner)
                .or_else(|| caseless.get(&owner.to_lowercase()))
            {
                Some(&file) => {
                    self.uuids.insert(file.to_owned(), uuid.clone());
                    by_uuid.entry(uuid).or_default().push(AssetFiles {
                        file: file.to_owned(),
                        meta,
                    });
                }
                None => {
                    self.gone.insert(uuid, owner.to_owned());
                }
            }
        }
        let mut stale_twins = HashSet::new();
        for (uuid, mut holders) in by_uuid {
            holders.sort_by_cached_key(|holder| twins::likeness_to_a_copy(&holder.file));
            let used = holders.remove(0);
            for other in holders {
                self.twin_warnings
                    .extend(twins::warning(root, &used.file, &other.file));
                stale_twins.insert(other.file);
            }
            self.by_uuid.insert(uuid, used);
        }
        stale_twins
    }

    fn entry(&self, uuid: &str) -> Option<&AssetFiles> {
        self.by_uuid.get(&full_uuid(uuid.split('@').next()?))
    }

    pub fn find(&self, uuid: &str) -> Option<Asset> {
        let sub_asset = uuid
            .split_once('@')
            .map(|(_, sub_asset)| sub_asset.to_owned());
        Some(Asset {
            file: self.entry(uuid)?.file.clone(),
            sub_asset,
        })
    }

    pub fn meta_file(&self, uuid: &str) -> Option<&str> {
        Some(&self.entry(uuid)?.meta)
    }

    pub fn uuid_of(&self, file: &str) -> Option<&str> {
        self.uuids.get(file).map(String::as_str)
    }

    /// The file of the script that a component's `__type__` names.
    pub fn script(&self, class: &str) -> Option<&str> {
        let file = self.entry(class)?.file.as_str();
        has_extension(file, &SCRIPT_EXTENSIONS).then_some(file)
    }

    /// The likeliest reason why no file of this kind has this uuid.
    pub fn why_missing(&self, uuid: &str, extensions: &[&str]) -> Message {
        if let Some(file) = self.gone.get(&full_uuid(uuid)) {
            return msg!("creator-hint-gone", file = file);
        }
        if let Some((_, why)) = self
            .broken
            .iter()
            .find(|(file, _)| has_extension(file, extensions))
        {
            return msg!("creator-hint-broken-meta", cause = why.clone());
        }
        let suspects = self
            .unidentified
            .iter()
            .filter(|file| has_extension(file, extensions));
        let suspects: Vec<_> = suspects.take(MOST_SUSPECTS).map(String::as_str).collect();
        if suspects.is_empty() {
            msg!("creator-hint-deleted")
        } else {
            msg!("creator-hint-no-meta", files = suspects.join(", "))
        }
    }
}

fn uuid_in(root: &Path, meta: &str) -> Result<String, Message> {
    let text = read_text(&root.join(meta), meta)?;
    let Meta { uuid } =
        serde_json::from_str(&text).map_err(|error| json::explain(&error, &text, meta))?;
    Ok(uuid.to_lowercase())
}

fn full_uuid(id: &str) -> String {
    decompress_uuid(id).as_deref().unwrap_or(id).to_lowercase()
}

/// Creator shortens a uuid to 22 or 23 characters: 2 or 5 hex digits, then two base64 digits for
/// each three. None if `id` is not of that form.
fn decompress_uuid(id: &str) -> Option<String> {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let hex_digits = match id.len() {
        22 => 2,
        23 => 5,
        _ => return None,
    };
    let (head, tail) = id.split_at_checked(hex_digits)?;
    let digit = |byte: u8| BASE64.iter().position(|known| *known == byte);
    let mut hex = head.to_owned();
    for pair in tail.as_bytes().chunks_exact(2) {
        let twelve_bits = digit(pair[0])? << 6 | digit(pair[1])?;
        hex += &format!("{twelve_bits:03x}");
    }
    let groups = [
        hex.get(..8)?,
        hex.get(8..12)?,
        hex.get(12..16)?,
        hex.get(16..20)?,
        hex.get(20..)?,
    ];
    Some(groups.join("-"))
}
