//! What the panels of the Groups workspace show, as plain data.

mod bits;
mod changes;
mod kinds;
mod matrix;
mod rules;
mod side_effects;
#[cfg(test)]
mod tests;
mod why;

pub use bits::{BitGrid, MaskField, and_in_words, new_kind};
pub use changes::{ChangeList, ChangeRow};
pub use kinds::{KindForm, KindListRow, KindRow, draw_kind, kind_list};
pub use matrix::{Cell, GroupHeader, MatrixView, Tick};
pub use rules::{RuleSetRow, rule_set_rows};
pub use side_effects::{Preview, SideEffects, counts_of_run};
pub use why::{Making, OfferView, VariantRow, WhyQuestion, WhyView};
