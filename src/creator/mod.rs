//! The `creator` layer.
