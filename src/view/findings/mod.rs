//! The Findings panel and its badge, and what that list shares with the console.

mod details;
mod filter;
mod list;
mod patch;
mod prose;
mod summary;
#[cfg(test)]
mod tests;
mod titles;

pub use details::{CodeFix, FindingDetails, FixButton};
pub use filter::{ListFilter, SeverityCounts};
pub use list::{FindingKey, FindingList, FindingRow, GroupRow, ListOptions, ListRow};
pub use patch::{PatchRow, PatchView};
pub use prose::Prose;
pub use summary::{FindingsBadge, OtherScene, SyntaxNotice};
