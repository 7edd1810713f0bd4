//! The real window: its loop, and all that differs between systems.

mod drops;
mod faults;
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
#[cfg(windows)]
mod windows;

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
    #[cfg(windows)]
    windows::close_own_console();
    // The window may fail to open, or give up later.
    let outcome =
        startup::run(main_loop::run(source, rules)).and_then(|ending| ending.unwrap_or(Ok(())));
    #[cfg(windows)]
    if let Err(why) = &outcome {
        windows::show_if_unseen(&crate::text::Language::of_system().say(why));
    }
    outcome
}
