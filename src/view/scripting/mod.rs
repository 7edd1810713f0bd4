//! The Source, Console and Scripts panels.

mod console;
mod list;
mod remark;
mod source;
#[cfg(test)]
mod tests;

pub use console::{ConsoleDetails, ConsoleKey, ConsoleLog, ConsoleOptions, ConsoleRow};
pub use list::{ScriptList, ScriptRow, ScriptSwitch};
pub use remark::remark_words;
pub use source::{CodeLine, NoteKind, SourceHeader, SourceView};
