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
