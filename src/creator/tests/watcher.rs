//! The watcher, on real files. Each test waits for a change that must come, never for time to pass.

use std::{
    fs,
    path::Path,
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use super::Folder;
use crate::{
    creator::{Change, ChangeKind, Watcher, settings::PROJECT_JSON},
    scene::write_atomically,
};

struct Listener(Watcher, Receiver<()>);

impl Listener {
    fn new(path: &Path) -> Self {
        let (wake, woken) = mpsc::channel();
        Self(
            Watcher::new(path, move || wake.send(()).unwrap_or_default()).unwrap(),
            woken,
        )
    }

    fn without_events(path: &Path) -> Self {
        let (wake, woken) = mpsc::channel();
        let wake = move || wake.send(()).unwrap_or_default();
        Self(Watcher::without_events(path, wake).unwrap(), woken)
    }

    /// Waits until this file has been heard of.
    fn hears_of(&self, file: &str) {
        while !self.0.changes().iter().any(|change| change.file == file) {
            let waited = self.1.recv_timeout(Duration::from_secs(60));
            waited.unwrap_or_else(|_| panic!("{file} was never heard of"));
        }
    }

    /// All that is heard until a change of this kind is.
    fn until(&self, kind: ChangeKind) -> Vec<Change> {
        let mut heard: Vec<Change> = Vec::new();
        while !heard.iter().any(|change| change.kind == kind) {
            self.1
                .recv_timeout(Duration::from_secs(60))
                .unwrap_or_else(|_| panic!("heard only {heard:?}"));
            heard.extend(self.0.changes());
        }
        heard.sort();
        heard.dedup();
        heard
    }
}

#[test]
fn saved_assets_are_heard_and_the_editors_own_files_are_not() {
    let folder = Folder::new();
    let listener = Listener::new(folder.0.path());
    for file in [
        "library/cache.prefab",
        "assets/.Hero.ts.swp",
        "assets/坦克 1.prefab",
        "assets/Hero.ts",
    ] {
        folder.write(file, "saved");
    }
    let mut heard = listener.until(ChangeKind::Script);
    // macOS may still tell of the making of the folder.
    heard.retain(|change| change.file != "assets");
    let change = |kind, file: &str| Change {
        kind,
        file: file.into(),
    };
    assert_eq!(
        heard,
        [
            change(ChangeKind::Prefab, "assets/坦克 1.prefab"),
            change(ChangeKind::Script, "assets/Hero.ts")
        ]
    );
}

#[test]
fn settings_are_heard_when_they_are_first_made() {
    let folder = Folder::new();
    let listener = Listener::new(folder.0.path());
    folder.write(PROJECT_JSON, "{}");
    assert!(
        listener
            .until(ChangeKind::Settings)
            .iter()
            .any(|change| change.file.starts_with("settings"))
    );
}

#[test]
fn one_file_is_still_heard_after_it_was_replaced() {
    let folder = Folder::new();
    let path = folder.0.path().join("level.ron");
    fs::write(&path, "first").unwrap();
    let listener = Listener::new(&path);
    for text in ["second", "third"] {
        folder.write("other.ron", text);
        write_atomically(&path, text).unwrap();
        assert_eq!(
            listener.until(ChangeKind::Scene),
            [Change {
                kind: ChangeKind::Scene,
                file: "level.ron".into()
            }]
        );
    }
}

#[test]
fn saves_are_still_heard_after_a_watched_folder_was_replaced() {
    for replaced in ["game", "game/assets", "game/assets/scripts"] {
        let folder = Folder::new();
        let path = |name: &str| folder.0.path().join(name);
        folder.write("game/assets/scripts/Hero.ts", "first");
        let of_project = Listener::new(&path("game"));
        let of_file = Listener::new(&path("game/assets/scripts/Hero.ts"));
        fs::rename(path(replaced), path("aside")).unwrap();
        for text in ["second", "the third"] {
            folder.write("game/assets/scripts/Hero.ts", text);
            of_project.hears_of("assets/scripts/Hero.ts");
            of_file.hears_of("Hero.ts");
        }
        folder.write("game/assets/scripts/Last.ts", "new");
        of_project.hears_of("assets/scripts/Last.ts");
    }
}

#[test]
fn saves_and_removals_are_heard_where_no_events_come() {
    let folder = Folder::new();
    folder.write("assets/Hero.ts", "first");
    let listener = Listener::without_events(folder.0.path());
    folder.write("assets/Hero.ts", "longer");
    listener.hears_of("assets/Hero.ts");
    fs::remove_file(folder.0.path().join("assets/Hero.ts")).unwrap();
    listener.hears_of("assets/Hero.ts");
}
