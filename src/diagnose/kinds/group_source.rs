//! What puts a collider in its group: its file, a line of code, or something that only a run shows.

use crate::{diagnose::pairs::ScriptLine, scene::file_name};

#[derive(Clone, Debug, PartialEq)]
pub enum GroupSource {
    /// Its scene or prefab, at this line if the file has lines to point at.
    Saved(String, Option<u32>),
    /// These lines of the scripts.
    Code(Vec<ScriptLine>),
    /// Reading did not tell, but a run showed it: at this line, if that is known.
    Run(Option<ScriptLine>),
}

impl GroupSource {
    pub fn lines(&self) -> &[ScriptLine] {
        match self {
            Self::Saved(..) => &[],
            Self::Code(lines) => lines,
            Self::Run(line) => line.as_slice(),
        }
    }

    pub fn is_saved(&self) -> bool {
        matches!(self, Self::Saved(..))
    }

    /// The file and the first line that decide.
    pub fn place(&self) -> Option<(&str, Option<u32>)> {
        if let Self::Saved(file, line) = self {
            return Some((file, *line));
        }
        let first = self.lines().first()?;
        Some((&first.file, Some(first.number)))
    }

    /// As JSON spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Saved(..) => "saved",
            Self::Code(_) => "code",
            Self::Run(_) => "run",
        }
    }

    /// `Bullet.prefab:131`, or `Bullet.ts:245, 247`.
    pub fn label(&self) -> String {
        match self {
            Self::Saved(file, Some(line)) => ScriptLine::new(file, *line).to_string(),
            Self::Saved(file, None) => file_name(file).to_owned(),
            Self::Code(_) | Self::Run(_) => ScriptLine::list(self.lines()),
        }
    }
}
