//! The `scene` layer.
