//! The Source, Console and Scripts panels.

mod console;
mod list;
mod source;
#[cfg(test)]
mod tests;

pub use console::{ConsoleLog, ConsoleRow, remark_words};
pub use list::{ScriptList, ScriptRow, ScriptSwitch};
pub use source::{CodeLine, NoteKind, SourceHeader, SourceView};
