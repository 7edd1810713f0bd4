//! Watching a game that runs in the real engine.
//!
//! ```text
//! browser ──► server ──► the build's folder, or the preview
//!    │ probe     │ one thread
//!    └─ socket ──┴──► listener ──► frames ──► whoever attached
//!                     another thread
//! ```
//!
//! The `server` adds the probe, a script from `assets/probe`, to the game's page. The probe sends a
//! `report` of each frame, and does what the user's `steering` says. Nothing that a page sends is
//! trusted: it is held to `limits`, and its ids get the same checks as a file's.

mod frames;
mod limits;
mod listener;
mod places;
mod probe_script;
mod recorder;
mod report;
mod rows;
#[cfg(test)]
#[cfg_attr(not(feature = "attach"), allow(dead_code))]
pub mod samples;
#[cfg(feature = "attach")]
mod server;
#[cfg(not(feature = "attach"))]
#[path = "no_server.rs"]
mod server;
mod source_maps;
mod stacks;
mod status;
mod steering;
mod target;
#[cfg(test)]
mod tests;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, MutexGuard, mpsc},
};

use listener::Listener;
pub use recorder::{Recorder, attachments};
use server::Server;
use status::SharedStatus;
pub use status::{Connection, GamePicture, Status};
pub use steering::Steering;
pub use target::Target;

use crate::{creator::Project, frame::Frame, message::Message, scene};

/// What a plugin file's first line is, by which we know that one is ours to replace.
const PLUGIN_MARK: &str = "// Contact Lens's probe.";
pub const PLUGIN_FILE_NAME: &str = "contact-lens-probe.js";

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    /// None takes our usual one, or any if that is in use.
    pub port: Option<u16>,
    /// It gives names to scenes, prefabs and scripts.
    pub project: Option<Arc<Project>>,
    /// Where to write the probe as a script for the project. It connects to this run alone.
    pub plugin_file: Option<PathBuf>,
    /// Nobody is watching, so a long wait is better than a gap. It also hears Ctrl+C.
    pub is_for_recording: bool,
}

impl Options {
    /// To watch, with no project.
    pub fn of(target: Target) -> Self {
        Self {
            target,
            port: None,
            project: None,
            plugin_file: None,
            is_for_recording: false,
        }
    }
}

/// The server stops when this is dropped. A page that is open plays on by itself.
pub struct Attachment {
    /// None once it has been stopped.
    server: Option<Server>,
    status: SharedStatus,
}

impl Attachment {
    /// `take` is given each frame, on a thread of its own. They are numbered from 0.
    pub fn start(
        options: Options,
        take: impl FnMut(Arc<Frame>) + Send + 'static,
    ) -> Result<Self, Message> {
        let (sender, incoming) = mpsc::channel();
        let server = Server::start(&options, sender)?;
        if let Some(path) = &options.plugin_file {
            save_plugin(path, &server)?;
        }
        let status = SharedStatus::default();
        let files = server.game_files();
        let listener = Listener::new(options.project, files, status.clone(), Box::new(take));
        listener.spawn(incoming, server.page_closer())?;
        Ok(Self {
            server: Some(server),
            status,
        })
    }

    /// What has come so far can still be looked at.
    pub fn stop(&mut self) {
        self.server = None;
    }

    pub fn is_serving(&self) -> bool {
        self.server.is_some()
    }

    /// What to open in a browser. It holds the run's secret. None once it has been stopped.
    pub fn address(&self) -> Option<String> {
        self.server.as_ref().map(Server::address)
    }

    pub fn open_in_browser(&self) -> Result<(), Message> {
        match self.address() {
            Some(address) => server::open_in_browser(&address),
            None => Ok(()),
        }
    }

    pub fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock()
    }

    /// The page hears of it at once, and so does any page that opens later.
    pub fn steer(&self, steering: &Steering) {
        if let Some(server) = &self.server {
            server.steer(steering);
        }
    }

    /// Whether the user has pressed Ctrl+C, for an attachment that records.
    pub fn is_interrupted(&self) -> bool {
        self.server.as_ref().is_some_and(Server::is_interrupted)
    }
}

fn save_plugin(path: &Path, server: &Server) -> Result<(), Message> {
    let name = path.display().to_string();
    if path.extension().is_none_or(|extension| extension != "js") {
        return Err(msg!("attach-plugin-extension", file = name));
    }
    if path.exists() && !scene::read_bytes(path, &name)?.starts_with(PLUGIN_MARK.as_bytes()) {
        return Err(msg!("attach-plugin-not-ours", file = name));
    }
    let script = probe_script::for_plugin(&server.let_plugin_in());
    let text = format!("{PLUGIN_MARK} It does nothing in a release build.\n{script}");
    scene::write_atomically(path, text.as_bytes())
}
