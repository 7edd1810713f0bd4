//! The `geometry` layer.
