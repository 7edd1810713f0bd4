//! Contact Lens, a desktop debugger for Cocos 2D physics.
//!
//! The product's interfaces are its command line and its file formats. The library offers only
//! [`run`].

// A build without some feature leaves out the only users of some things.
#![cfg_attr(
    not(all(
        feature = "window",
        feature = "scripts",
        feature = "attach",
        feature = "cocos2dx"
    )),
    allow(dead_code, unused_imports)
)]

// Each module uses only those listed before it. See docs/architecture.md.
#[macro_use]
mod message;

mod home;

mod cores;

#[allow(clippy::disallowed_methods, reason = "its shape is tuned for speed")]
mod geometry;

#[allow(clippy::disallowed_methods, reason = "its shape is tuned for speed")]
mod physics;

mod rules;

mod scene;

mod creator;

mod cocos2dx;

mod frame;

mod simulation;

mod capture;

mod script;

mod timeline;

mod diagnose;

#[macro_use]
mod text;

mod recording;

mod attach;

#[cfg(feature = "window")]
mod workspace;

#[cfg(feature = "window")]
mod view;

#[cfg(feature = "window")]
mod app;

mod cli;

pub use cli::run;
