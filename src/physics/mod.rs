//! The `physics` layer.
