//! The frame, used as a person would use it.
