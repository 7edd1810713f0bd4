//! The `diagnose` layer.
