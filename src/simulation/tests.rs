//! Behaviour that the engine's recordings do not cover.
