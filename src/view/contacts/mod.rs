//! What the window tells and draws about contacts, as plain data.

mod answer;
mod calls;
mod facts;
mod figure;
mod hearing;
mod inset;
mod lists;
mod marks;
mod sheet;
#[cfg(test)]
mod tests;
mod words;

pub use answer::ContactAnswer;
pub use calls::{CallLine, CallSearch};
pub use facts::Fact;
pub use figure::draw_in_full;
pub use inset::{Inset, KeyEntry};
pub use lists::{ContactLists, ContactRow, LastTouch};
pub use marks::{ContactMark, marks_in, marks_without_live_manifold, pick};
pub use sheet::{ContactSheet, PairSheet, TouchLink};
pub use words::Heading;
