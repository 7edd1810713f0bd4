//! The Source, Console and Scripts panels, and the banner over an incomplete level.

mod banner;
#[cfg(all(test, feature = "scripts"))]
mod banner_tests;
mod console;
mod list;
mod remark;
mod source;
#[cfg(test)]
mod tests;

pub use banner::{Banner, Gap, Offer, colliders_on_bones};
pub use console::{ConsoleDetails, ConsoleKey, ConsoleLog, ConsoleOptions, ConsoleRow};
pub use list::{ScriptList, ScriptRow, ScriptSwitch};
pub use remark::remark_words;
pub use source::{CodeLine, NoteKind, SourceHeader, SourceView};
