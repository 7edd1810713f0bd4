//! Each command that writes a file, checked by reading that file back. Saving to the project and
//! reverting it are in `collisions/tests.rs`.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use ron::Value;

use super::{Command as Editing, SaveAnswer, SaveQuestion};
use crate::{
    diagnose::kinds::Proposal,
    scene::{self, Edit, Handler, Scene},
    workspace::{
        Command, Source, Workspace, gallery,
        samples::{Shooter, opened, with_scene},
    },
};

const BALL: &str = r#"nodes: [(name: "Ball", components: [Collider(shape: Circle(radius: 9))])]"#;

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap()
}

fn read_scene(file: &Path) -> Scene {
    scene::read(&read(file), "saved").unwrap()
}

/// Those in one folder of the user's data, once all is written.
fn data_files(workspace: &Workspace, folder: &str) -> Vec<PathBuf> {
    workspace.editing.writer.flush();
    let Ok(entries) = fs::read_dir(workspace.home.join(folder)) else {
        return Vec::new();
    };
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().unwrap() == "ron");
    files
}

fn only_data_file(workspace: &Workspace, folder: &str) -> PathBuf {
    let mut files = data_files(workspace, folder);
    assert_eq!(files.len(), 1, "{files:?}");
    files.remove(0)
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn save_writes_the_scene_and_keeps_the_heading_and_the_line_ends() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("a.ron");
    fs::write(&file, format!("// Mine.\r\n\r\n(version: 1, {BALL})\r\n")).unwrap();
    let mut workspace = opened(home.path(), Source::File(file.clone()));
    workspace.send(Edit::SetName("Saved".into()));
    workspace.send(Editing::Save);

    let saved = read_scene(&file);
    assert_eq!(saved.name, "Saved");
    assert_eq!(saved, *workspace.scene());
    let body = scene::write(&saved).replace('\n', "\r\n");
    assert_eq!(read(&file), format!("// Mine.\r\n\r\n{body}"));
    assert!(!workspace.has_unsaved_work());
}

#[test]
fn save_asks_before_it_drops_a_comment_but_not_for_a_slash_in_a_name() {
    let (mut workspace, home) = with_scene(r#"name: "a\"/b""#);
    workspace.send(Edit::SetName("New".into()));
    workspace.send(Editing::Save);
    assert_eq!(read_scene(&home.path().join("scene.ron")).name, "New");

    let (mut workspace, home) = with_scene("/* Mine. */");
    let file = home.path().join("scene.ron");
    workspace.send(Edit::SetName("New".into()));
    workspace.send(Editing::Save);
    assert_eq!(
        workspace.editing.question(),
        Some(&SaveQuestion::LosesComments(file.clone()))
    );
    assert_eq!(read(&file), "(version: 1, /* Mine. */)");
    workspace.send(Editing::Answer(SaveAnswer::Yes));
    assert_eq!(read_scene(&file).name, "New");
}

#[test]
fn save_as_adds_the_extension_asks_before_replacing_and_leaves_the_old_file() {
    let (mut workspace, home) = with_scene(BALL);
    let old_file = home.path().join("scene.ron");
    let old_text = read(&old_file);
    let copy = home.path().join("copy.ron");
    fs::write(&copy, "(version: 1)").unwrap();
    workspace.send(Edit::SetName("Copy".into()));
    workspace.send(Editing::SaveAs);
    workspace.send(Editing::Answer(SaveAnswer::File(home.path().join("copy"))));
    assert_eq!(
        workspace.editing.question(),
        Some(&SaveQuestion::Replace(copy.clone()))
    );
    assert_eq!(read(&copy), "(version: 1)");

    workspace.send(Editing::Answer(SaveAnswer::Yes));
    assert_eq!(read_scene(&copy).name, "Copy");
    assert_eq!(read_scene(&copy), *workspace.scene());
    assert_eq!(workspace.own_file(), Some(&copy));
    assert_eq!(read(&old_file), old_text);
}

#[test]
fn save_as_copies_a_creator_scene_and_leaves_its_project() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    let copy = shooter.path("../level.ron");
    workspace.send(Editing::SaveAs);
    workspace.send(Editing::Answer(SaveAnswer::File(copy.clone())));
    assert!(!workspace.scene().nodes.is_empty());
    assert_eq!(read_scene(&copy).nodes, workspace.scene().nodes);
    assert_eq!(read_scene(&copy).matrix, workspace.scene().matrix);
    assert!(shooter.changed_files().is_empty());
}

#[test]
fn the_record_of_a_project_save_holds_the_old_and_the_new_text() {
    let shooter = Shooter::copy();
    let settings = shooter.path("settings/v2/packages/project.json");
    let old_text = read(&settings);
    let mut workspace = shooter.open(1);
    workspace.send(Proposal::of_cells([([0, 2], true)]));
    workspace.send(Editing::SaveToProject);
    workspace.send(Editing::ConfirmProjectSave(true));

    let record = read(&only_data_file(&workspace, "saves"));
    assert_ne!(read(&settings), old_text);
    for text in [old_text, read(&settings)] {
        assert!(
            record.contains(&ron::to_string(&Value::String(text)).unwrap()),
            "{record}"
        );
    }
}

#[test]
fn notes_are_written_outside_the_project_and_removed_with_the_last_of_them() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    workspace.send(Edit::SetBitNames([(3, "WALL".to_owned())].into()));
    workspace.send(Edit::SetHandlers(vec![Handler::default()]));
    let notes = without_spaces(&read(&only_data_file(&workspace, "notes")));
    assert!(notes.starts_with("(version:1,scene:"), "{notes}");
    assert!(notes.contains(r#"bit_names:{3:"WALL",}"#), "{notes}");
    assert!(notes.contains("handlers:[(to:None,handler:("), "{notes}");
    assert!(shooter.changed_files().is_empty());
    assert_eq!(shooter.open(1).scene(), workspace.scene());

    workspace.send(Command::Undo);
    workspace.send(Command::Undo);
    assert!(data_files(&workspace, "notes").is_empty());
}

#[test]
fn a_stray_handler_stays_in_the_notes_until_it_is_forgotten() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    workspace.send(Edit::SetHandlers(vec![Handler::default()]));
    let file = only_data_file(&workspace, "notes");
    drop(workspace);
    fs::write(
        &file,
        read(&file).replace("to: None", r#"to: Some(("Gone", 0))"#),
    )
    .unwrap();

    let mut workspace = shooter.open(1);
    workspace.send(Edit::SetBitNames([(3, "WALL".to_owned())].into()));
    assert_eq!(workspace.editing.stray_handlers(), ["Gone"]);
    assert!(read(&only_data_file(&workspace, "notes")).contains("Gone"));
    workspace.send(Editing::ForgetStrayHandlers);
    let notes = read(&only_data_file(&workspace, "notes"));
    assert!(notes.contains("WALL") && !notes.contains("Gone"), "{notes}");
}

#[test]
fn the_recovery_copy_holds_the_work_and_its_base_until_it_is_saved() {
    #[derive(serde::Deserialize)]
    struct Scenes {
        scene: String,
        saved: String,
    }
    let (mut workspace, home) = with_scene(BALL);
    let original = read_scene(&home.path().join("scene.ron"));
    workspace.send(Edit::SetName("Unsaved".into()));
    let copy: Scenes = ron::from_str(&read(&only_data_file(&workspace, "recovery"))).unwrap();
    assert_eq!(scene::read(&copy.scene, "").unwrap(), *workspace.scene());
    assert_eq!(scene::read(&copy.saved, "").unwrap(), original);

    workspace.send(Editing::Save);
    assert!(data_files(&workspace, "recovery").is_empty());
}

#[test]
fn abandoned_work_is_kept_for_later_and_removed_when_discarded() {
    let (mut crashed, home) = with_scene(BALL);
    crashed.send(Edit::SetName("Unsaved".into()));
    let copy = only_data_file(&crashed, "recovery");
    let text = read(&copy);
    drop(crashed);
    let launch_and = |command: Editing| {
        let mut workspace = opened(home.path(), Source::Untitled);
        workspace.tick(Duration::ZERO);
        assert!(workspace.editing.abandoned().is_some());
        workspace.send(command);
    };
    launch_and(Editing::RecoverLater);
    assert_eq!(read(&copy), text);
    launch_and(Editing::DiscardRecovered);
    assert!(!copy.exists());
}

#[test]
fn a_gallery_project_is_copied_whole_and_the_users_changes_to_it_stay() {
    let home = tempfile::tempdir().unwrap();
    let platformer = Source::Gallery(gallery::named("platformer").unwrap());
    let workspace = opened(home.path(), platformer.clone());
    let root = workspace.project().unwrap().root();
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes/platformer");
    for entry in walkdir::WalkDir::new(&original) {
        let file = entry.unwrap().into_path();
        if file.is_file() {
            let copy = root.join(file.strip_prefix(&original).unwrap());
            assert_eq!(
                fs::read(copy).unwrap(),
                fs::read(&file).unwrap(),
                "{file:?}"
            );
        }
    }

    let script = root.join("assets/scripts/Player.ts");
    let mended = read(&script) + "// Mended.\n";
    fs::write(&script, &mended).unwrap();
    opened(home.path(), platformer);
    assert_eq!(read(&script), mended);
}
