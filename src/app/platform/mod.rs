//! The real window: its loop, and all that differs between systems.

mod fonts;
mod glue;
mod icon;
mod idle_picture;
mod input;
mod keys;
mod main_loop;
mod pace;
pub(super) mod report;
mod screenshot;
mod startup;
mod view_picture;

pub use screenshot::Screenshot;

use crate::{message::Message, rules::RuleSet, workspace::Source};

pub struct Launch {
    pub source: Option<Source>,
    pub rules: Option<RuleSet>,
    /// Take a picture and close, leaving the user's settings unread and unchanged.
    pub shot: Option<Screenshot>,
}

/// Returns when the window has closed.
pub fn open_window(launch: Launch) -> Result<(), Message> {
    let Launch {
        source,
        rules,
        shot,
    } = launch;
    if let Some(screenshot) = shot {
        return screenshot.take(source, rules);
    }
    let is_open_elsewhere = startup::relaunch_without_console();
    if is_open_elsewhere {
        return Ok(());
    }
    startup::run(main_loop::run(source, rules))
}
