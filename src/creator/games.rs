//! Finding the games in a folder that is none itself, such as a repository's.

use std::path::Path;

use walkdir::WalkDir;

use super::{
    Project,
    assets::{has_extension, relative_name},
};
use crate::message::Message;

const DEEPEST_GAME: usize = 5;
/// So that a home folder, opened by mistake, does not take minutes.
const MOST_ENTRIES: usize = 50_000;
const MOST_NAMED: usize = 8;
/// Of a game itself.
const FOLDERS_WITHOUT_GAMES: [&str; 6] =
    ["assets", "build", "extensions", "library", "native", "temp"];

/// The Creator projects below a folder, as a list to show. None if there are none.
pub fn games_below(folder: &Path) -> Option<String> {
    let entries = WalkDir::new(folder)
        .max_depth(DEEPEST_GAME)
        .sort_by_file_name();
    let visible = entries.into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        let is_in_a_game = entry
            .path()
            .parent()
            .is_some_and(|above| above.join("settings").is_dir());
        let is_left_out = name.starts_with('.')
            || name == "node_modules"
            || (is_in_a_game && FOLDERS_WITHOUT_GAMES.contains(&&*name));
        entry.depth() == 0 || (entry.file_type().is_dir() && !is_left_out)
    });
    let mut games = Vec::new();
    for entry in visible.flatten().skip(1).take(MOST_ENTRIES) {
        if Project::is_root(entry.path()) && has_scene(&entry.path().join("assets")) {
            games.extend(relative_name(folder, entry.path()));
        }
    }
    if games.len() > MOST_NAMED {
        games.truncate(MOST_NAMED);
        games.push("…".to_owned());
    }
    if games.is_empty() {
        None
    } else {
        Some(games.join(", "))
    }
}

fn has_scene(assets: &Path) -> bool {
    let mut entries = WalkDir::new(assets)
        .into_iter()
        .flatten()
        .take(MOST_ENTRIES);
    entries.any(|entry| has_extension(&entry.file_name().to_string_lossy(), &["scene", "prefab"]))
}

/// Why a folder can't be used, with where to go instead if it has games in it.
pub fn with_games_below(folder: &Path, why: Message) -> Message {
    match games_below(folder) {
        Some(games) => msg!("creator-games-below", cause = why, games = games),
        None => why,
    }
}
