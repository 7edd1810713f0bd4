//! The scripts of what is open, each with its switch.

use crate::{
    message::Message,
    view::short_name,
    workspace::{Workspace, scripting::Command},
};

pub struct ScriptList<'a> {
    workspace: &'a Workspace,
    /// Those whose paths hold the search text.
    files: Vec<&'a str>,
}

pub struct ScriptRow<'a> {
    pub file: &'a str,
    pub name: &'a str,
    pub switch: ScriptSwitch,
    /// Its own switch is on, and so is the one for all scripts.
    pub runs: bool,
    /// The Source panel has it.
    pub is_shown: bool,
}

/// The tick that decides whether the engine calls a script.
pub struct ScriptSwitch {
    pub is_on: bool,
    /// What a click on it sends.
    pub toggle: Command,
    /// Why it is greyed.
    pub refusal: Option<Message>,
}

impl<'a> ScriptList<'a> {
    /// The error is what to say when there are no scripts at all.
    pub fn of(workspace: &'a Workspace, search: &str) -> Result<Self, Message> {
        let mut files = all_scripts(workspace);
        if files.is_empty() {
            return Err(msg!("scripts-empty"));
        }
        let search = search.to_lowercase();
        files.retain(|file| file.to_lowercase().contains(&search));
        Ok(Self { workspace, files })
    }

    pub fn row_count(&self) -> usize {
        self.files.len()
    }

    pub fn row(&self, index: usize) -> ScriptRow<'a> {
        let file = self.files[index];
        let switch = ScriptSwitch::of(self.workspace, file);
        let shown = self.workspace.scripting.shown.as_ref();
        ScriptRow {
            file,
            name: short_name(file),
            runs: switch.is_on && self.workspace.preferences.scripts,
            switch,
            is_shown: shown.is_some_and(|shown| shown.file == file),
        }
    }
}

/// The project's scripts, or else those that a recording has brought.
fn all_scripts(workspace: &Workspace) -> Vec<&str> {
    if let Some(project) = workspace.project() {
        return project.scripts().iter().map(String::as_str).collect();
    }
    // Until the survey of what was opened is done, the library is still the last project's.
    let library = &workspace.findings.knowledge.library;
    if library.project.is_some() {
        return Vec::new();
    }
    library
        .reading
        .files
        .iter()
        .map(|file| file.path.as_str())
        .collect()
}

impl ScriptSwitch {
    pub(super) fn of(workspace: &Workspace, file: &str) -> Self {
        let is_on = !workspace.scripting.options.switched_off.contains(file);
        let toggle = Command::Switch(file.to_owned(), !is_on);
        let refusal = match workspace.allows_command(&toggle.clone().into()) {
            Err(why) => Some(why),
            Ok(()) if workspace.project().is_none() => Some(msg!("scripts-empty")),
            Ok(()) => None,
        };
        Self {
            is_on,
            toggle,
            refusal,
        }
    }
}
