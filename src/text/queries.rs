//! Words for queries and their answers.
