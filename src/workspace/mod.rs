//! The `workspace` layer.
