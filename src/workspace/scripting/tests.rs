//! Finding and starting a code editor. Only a mock is ever started.

use std::{fs, path::Path};

use tempfile::TempDir;

use super::{
    Command, Editor,
    known_editors::{ProgramFolders, windows_folders},
};
use crate::workspace::samples::{Shooter, with_scene};

/// The program and its arguments, parted by `|`, or else the id of the refusal.
fn command_line(setting: &str) -> String {
    match Editor::of_setting(setting) {
        Ok(editor) => words_to_start(&editor),
        Err(why) => why.id.into_owned(),
    }
}

fn words_to_start(editor: &Editor) -> String {
    let command = editor.command(Path::new("/my game/{line}.ts"), 7);
    let mut words = vec![command.get_program().to_string_lossy()];
    words.extend(
        command
            .get_args()
            .map(|argument| argument.to_string_lossy()),
    );
    words.join("|")
}

#[test]
fn a_common_editor_needs_only_its_path_and_another_takes_arguments() {
    let cases = [
        ("code", "code|--goto|/my game/{line}.ts:7"),
        ("code -r", "code|-r|--goto|/my game/{line}.ts:7"),
        (
            r#""C:\My Tools\webstorm64.exe""#,
            r"C:\My Tools\webstorm64.exe|--line|7|/my game/{line}.ts",
        ),
        ("gvim +{line} {file}", "gvim|+7|/my game/{line}.ts"),
        ("gedit", "gedit|/my game/{line}.ts"),
        (" \"\" ", "editor-needs-program"),
    ];
    for (setting, expected) in cases {
        assert_eq!(command_line(setting), expected);
    }
}

#[test]
fn shells_and_batch_files_are_refused() {
    let settings = [
        r"C:\Code\bin\code.cmd",
        r#""C:\Tools\EDIT.BAT. " {file}"#,
        r#"/bin/sh -c "vim {file}""#,
        r#"env bash -c "vim {file}""#,
        "CMD.EXE /c start {file}",
    ];
    for setting in settings {
        assert_eq!(command_line(setting), "editor-no-shell", "{setting}");
    }
}

#[test]
fn on_windows_the_program_is_found_and_not_its_batch_file() {
    let disk = TempDir::new().unwrap();
    let files = [
        "VS Code/bin/code",
        "VS Code/bin/code.cmd",
        "VS Code/Code.exe",
        "JetBrains/WebStorm 2025.1/bin/webstorm64.exe",
    ];
    for file in files.map(|file| disk.path().join(file)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
    let folders = windows_folders(
        &[disk.path().join("VS Code/bin")],
        &[disk.path().join("JetBrains")],
    );
    let found = ProgramFolders {
        folders,
        is_windows: true,
    }
    .editors();
    let programs: Vec<_> = found.iter().map(|editor| editor.program.clone()).collect();
    assert_eq!(
        programs,
        [disk.path().join(files[2]), disk.path().join(files[3])]
    );
    for editor in found {
        assert_eq!(Editor::of_setting(&editor.setting()), Ok(editor));
    }
}

#[test]
fn only_a_file_of_the_project_is_opened() {
    let shooter = Shooter::copy();
    fs::write(shooter.path("../outside.ts"), "").unwrap();
    let outside = shooter.path("../outside.ts").display().to_string();
    let mut workspace = shooter.open(1);
    workspace.preferences.editor = Some(shooter.path("no-editor").display().to_string());
    for file in ["../outside.ts", &outside, "assets/Gone.ts", "assets", ""] {
        workspace.toasts.clear();
        workspace.send(Command::OpenInEditor(file.to_owned(), 1));
        assert_eq!(workspace.toasts[0].message.id, "file-not-found", "{file}");
    }

    let (mut workspace, _home) = with_scene("");
    workspace.send(Command::OpenInEditor("scene.ron".to_owned(), 1));
    assert_eq!(workspace.toasts[0].message.id, "editor-no-project");
}

/// One test, since a program can't be started while another thread's child has it open to write.
#[test]
#[cfg(unix)]
fn a_mock_editor_gets_any_name_as_one_argument_and_its_failures_are_told() {
    use std::os::unix::fs::PermissionsExt;

    use crate::workspace::samples::wait;

    let shooter = Shooter::copy();
    let folder = TempDir::new().unwrap();
    let mock = folder.path().join("my editor");
    let heard = folder.path().join("my editor.heard");
    let script = "#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$0.heard\"\n[ \"$1\" != +13 ]\n";
    fs::write(&mock, script).unwrap();
    fs::set_permissions(&mock, fs::Permissions::from_mode(0o755)).unwrap();
    let mut workspace = shooter.open(1);
    let root = workspace.project().unwrap().root().to_owned();

    // An editor that isn't there leads to the question, and the answer opens the line.
    workspace.preferences.editor = Some(folder.path().join("gone").display().to_string());
    workspace.send(Command::OpenInEditor(
        "assets/scripts/Gun.ts".to_owned(),
        13,
    ));
    let question = workspace.scripting.editor_question.as_ref().unwrap();
    assert_eq!(question.reason.as_ref().unwrap().id, "editor-cannot-start");
    let setting = format!("\"{}\" +{{line}} {{file}}", mock.display());
    workspace.send(Command::SetEditor(Some(setting)));
    wait(&mut workspace, |workspace| {
        workspace.scripting.launched.is_empty()
    });
    assert_eq!(workspace.toasts.last().unwrap().message.id, "editor-failed");

    let names = [
        "two words.ts",
        "it's \"so\".ts",
        "$(echo a)`echo b`.ts",
        "a; echo b & c.ts",
        "坦克 脚本.ts",
        "--help",
        "{line}%PATH%*.ts",
    ];
    for name in names {
        fs::write(root.join(name), "").unwrap();
        workspace.send(Command::OpenInEditor(name.to_owned(), 7));
        wait(&mut workspace, |workspace| {
            workspace.scripting.launched.is_empty()
        });
        let expected = format!("+7\n{}/{name}\n", root.display());
        assert_eq!(fs::read_to_string(&heard).unwrap(), expected);
    }
}
