//! Contact Lens, a desktop debugger for Cocos 2D physics.
//!
//! The product's interfaces are its command line and its file formats. The library offers only
//! [`run`].

// A build without the window or scripts leaves out the only users of some things.
#![cfg_attr(
    not(all(feature = "window", feature = "scripts")),
    allow(dead_code, unused_imports)
)]

// Each module uses only those listed before it. See docs/architecture.md.
#[macro_use]
mod message;

mod geometry;

mod physics;

mod rules;

mod scene;

mod creator;

mod frame;

mod simulation;

mod script;

mod timeline;

mod diagnose;

#[macro_use]
mod text;

#[cfg(feature = "window")]
mod workspace;

#[cfg(feature = "window")]
mod view;

#[cfg(feature = "window")]
mod app;

mod cli;

pub use cli::run;
