//! A code editor, as a program and its arguments.
//!
//! A file's name can hold anything, so it is only ever one argument of a program that is started
//! directly. No shell reads it: not `sh`, and not the `cmd.exe` that Windows runs batch files in.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::{self, Stdio},
};

use super::known_editors::KNOWN;
use crate::message::Message;

pub(super) const FILE: &str = "{file}";
pub(super) const LINE: &str = "{line}";
const SHELLS: [&str; 12] = [
    "sh",
    "bash",
    "dash",
    "zsh",
    "ksh",
    "csh",
    "tcsh",
    "fish",
    "cmd",
    "powershell",
    "pwsh",
    "wsl",
];
const BATCH_FILE_ENDINGS: [&str; 2] = [".cmd", ".bat"];

#[derive(Clone, Debug, PartialEq)]
pub struct Editor {
    pub name: String,
    pub(super) program: PathBuf,
    /// With `{file}` in at least one.
    pub(super) arguments: Vec<String>,
}

/// In lower case, without its folder or its extension.
fn bare_name(program: &str) -> String {
    let name = program.rsplit(['/', '\\']).next().unwrap_or(program);
    name.split('.').next().unwrap_or(name).to_lowercase()
}

/// Double quotes keep a word's spaces. Nothing else is special, least of all a backslash.
fn words_of(setting: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    let mut is_quoted = false;
    for character in setting.chars() {
        if character == '"' {
            is_quoted = !is_quoted;
        } else if is_quoted || !character.is_whitespace() {
            word.push(character);
        } else if !word.is_empty() {
            words.push(std::mem::take(&mut word));
        }
    }
    if !word.is_empty() {
        words.push(word);
    }
    words
}

impl Editor {
    /// From what the user wrote: a program, and perhaps arguments with `{file}` and `{line}`.
    pub fn of_setting(setting: &str) -> Result<Self, Message> {
        let setting = setting.trim();
        // A path that is pasted alone needs no quotes.
        let words = if Path::new(setting).is_file() {
            vec![setting.to_owned()]
        } else {
            words_of(setting)
        };
        let Some((program, arguments)) = words.split_first() else {
            return Err(msg!("editor-needs-program"));
        };
        let name = bare_name(program);
        // Windows takes no notice of dots and spaces at the end of a name.
        let trimmed = program.trim_end_matches(['.', ' ']).to_lowercase();
        let is_batch_file = BATCH_FILE_ENDINGS
            .iter()
            .any(|ending| trimmed.ends_with(ending));
        // A shell may also come later, as in `env sh -c`.
        let has_shell = words
            .iter()
            .any(|word| SHELLS.contains(&bare_name(word).as_str()));
        if is_batch_file || has_shell {
            return Err(msg!("editor-no-shell"));
        }

        let known = KNOWN
            .iter()
            .find(|known| known.programs.iter().any(|path| bare_name(path) == name));
        let mut editor = match known {
            Some(known) => known.at(program.into()),
            None => Self {
                name,
                program: program.into(),
                arguments: vec![FILE.to_owned()],
            },
        };
        if arguments.iter().any(|argument| argument.contains(FILE)) {
            editor.arguments.clear();
        }
        editor.arguments.splice(..0, arguments.iter().cloned());
        Ok(editor)
    }

    /// What to keep in the preferences, to have this one chosen.
    pub fn setting(&self) -> String {
        format!(
            "\"{}\" {}",
            self.program.display(),
            self.arguments.join(" ")
        )
    }

    pub fn can_go_to_line(&self) -> bool {
        self.arguments
            .iter()
            .any(|argument| argument.contains(LINE))
    }

    /// `file` must be absolute, so that it can't be taken for an option.
    pub(super) fn command(&self, file: &Path, line: u32) -> process::Command {
        let mut command = process::Command::new(&self.program);
        for pattern in &self.arguments {
            // The line goes in first, since a file's name may itself hold `{line}`.
            let pattern = pattern.replace(LINE, &line.to_string());
            let parts: Vec<OsString> = pattern.split(FILE).map(OsString::from).collect();
            command.arg(parts.join(file.as_os_str()));
        }
        // Programs started from VS Code can inherit this, and with it Code.exe would run the file.
        command.env_remove("ELECTRON_RUN_AS_NODE");
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }
}
