//! The `simulation` layer.
