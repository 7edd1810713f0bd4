//! What the panels of the Groups workspace show, as plain data.

mod bits;
mod changes;
mod kinds;
mod mask_working;
mod matrix;
mod rules;
mod side_effects;
#[cfg(test)]
mod tests;
mod why;
mod why_candidates;

pub use bits::{BitColumn, BitGrid, MaskField, new_kind};
pub use changes::{ChangeList, ChangeRow};
pub use kinds::{KindForm, KindListRow, KindRow, draw_kind, kind_list};
pub use mask_working::MaskWorking;
pub use matrix::{GroupHeader, MatrixCell, MatrixView, Tick};
pub use rules::{RuleSetRow, rule_set_rows};
pub use side_effects::{Preview, SideEffects, counts_of_run};
pub use why::{FixMethod, OfferView, VariantRow, WhyQuestion, WhyView};
pub use why_candidates::{why_candidate_label, why_candidates};
