//! Opening a line in the user's editor, and asking which editor that is.

use std::{
    io,
    path::{self, Component, Path, PathBuf},
    process::ExitStatus,
    sync::mpsc,
};

use super::{Editor, ShownLine, known_editors::ProgramFolders};
use crate::{
    message::Message,
    workspace::{Workspace, in_background},
};

/// The dialog in which the editor is chosen.
pub struct EditorQuestion {
    pub installed: Vec<Editor>,
    /// Why it is asked, unless the user opened it.
    pub reason: Option<Message>,
    /// What to open once it is answered.
    waiting: Option<ShownLine>,
}

/// An editor that was started, and has not ended yet.
pub(super) struct Launched {
    name: String,
    ending: mpsc::Receiver<io::Result<ExitStatus>>,
}

impl Workspace {
    /// The folder that scripts' files are in. The error is why no editor can open them.
    pub fn folder_to_edit(&self) -> Result<&Path, Message> {
        match (self.project(), self.tuning()) {
            (Some(project), _) => Ok(project.root()),
            (None, Some(tuning)) => Ok(&tuning.kinds.project.folder),
            (None, None) => Err(msg!("editor-no-project")),
        }
    }

    /// Absolute, and inside the project.
    fn file_to_edit(&self, file: &str) -> Result<PathBuf, Message> {
        let mut path = self.folder_to_edit()?.to_owned();
        let missing = || msg!("file-not-found", file = file);
        for part in Path::new(file).components() {
            let Component::Normal(name) = part else {
                return Err(missing());
            };
            path.push(name);
        }
        if !path.is_file() {
            return Err(missing());
        }
        path::absolute(path).map_err(|_| missing())
    }

    pub(super) fn open_in_editor(&mut self, wanted: ShownLine) {
        let path = match self.file_to_edit(&wanted.file) {
            Ok(path) => path,
            Err(why) => {
                self.toast(why);
                return;
            }
        };
        if let Err(why) = self.launch_editor(&path, wanted.line) {
            self.ask_for_editor(Some(why), Some(wanted));
        }
    }

    fn launch_editor(&mut self, path: &Path, line: u32) -> Result<(), Message> {
        let editor = match &self.preferences.editor {
            Some(setting) => Editor::of_setting(setting)?,
            None => {
                let likeliest = ProgramFolders::of_system().editors().into_iter().next();
                likeliest.ok_or_else(|| msg!("editor-none-found"))?
            }
        };
        let mut child = editor.command(path, line).spawn().map_err(|error| {
            let program = editor.program.display().to_string();
            msg!(
                "editor-cannot-start",
                program = program,
                cause = error.to_string()
            )
        })?;
        if editor.can_go_to_line() {
            self.toast(msg!("editor-opening", editor = &editor.name, line = line));
        } else {
            self.toast(msg!(
                "editor-opening-file",
                editor = &editor.name,
                line = line
            ));
        }
        self.scripting.launched.push(Launched {
            name: editor.name,
            ending: in_background(move || child.wait()),
        });
        Ok(())
    }

    pub(super) fn ask_for_editor(&mut self, reason: Option<Message>, waiting: Option<ShownLine>) {
        self.scripting.editor_question = Some(EditorQuestion {
            installed: ProgramFolders::of_system().editors(),
            reason,
            waiting,
        });
    }

    pub(super) fn set_editor(&mut self, setting: Option<String>) {
        self.preferences.editor = setting;
        let question = self.scripting.editor_question.take();
        if let Some(wanted) = question.and_then(|question| question.waiting) {
            self.open_in_editor(wanted);
        }
    }

    /// An editor that fails would otherwise just not appear.
    pub(super) fn report_failed_editors(&mut self) {
        for launched in std::mem::take(&mut self.scripting.launched) {
            match launched.ending.try_recv() {
                Err(mpsc::TryRecvError::Empty) => self.scripting.launched.push(launched),
                Ok(Ok(status)) if !status.success() => {
                    let cause = status.to_string();
                    self.toast(msg!("editor-failed", editor = launched.name, cause = cause));
                }
                _ => {}
            }
        }
    }
}
