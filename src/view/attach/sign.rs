//! How the connection to a game stands: the sign in the top bar, and the card before its first frame.

use crate::{
    attach::{Connection, Target},
    frame::{RealBackEnd, RealEngine},
    workspace::{Source, Workspace},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    Live,
    Waiting,
    Lost,
}

#[derive(Debug, PartialEq)]
pub struct GameSign {
    pub text: String,
    pub health: Health,
    pub explanation: String,
    /// What to open in a browser. None if nothing is served.
    pub address: Option<String>,
    pub can_detach: bool,
}

/// It stands in the scene's place until there is a frame to show.
#[derive(Debug, PartialEq)]
pub struct WaitingCard {
    pub title: String,
    pub explanation: String,
    pub address: Option<String>,
}

/// `Creator 3.8.6, box2d`.
pub fn engine_name(engine: &RealEngine) -> String {
    let back_end = match engine.back_end {
        RealBackEnd::Box2d => ", box2d",
        RealBackEnd::Wasm => ", box2d-wasm",
        RealBackEnd::Builtin => ", builtin",
        RealBackEnd::None => "",
    };
    format!("Creator {}{back_end}", engine.version)
}

impl GameSign {
    /// None unless a running game is on show.
    pub fn of(workspace: &Workspace) -> Option<Self> {
        let attachment = &workspace.run.attached()?.attachment;
        let connection = attachment.status().connection.clone();
        let plugin_file = match &workspace.source {
            Source::Game(options) | Source::BackToGame(options)
                if options.target == Target::Plugin =>
            {
                options
                    .plugin_file
                    .as_ref()
                    .map(|path| path.display().to_string())
            }
            _ => None,
        };
        let is_serving = attachment.is_serving();
        let (health, text, explanation) = match connection {
            _ if !is_serving => (
                Health::Lost,
                tr!("attach-sign-detached"),
                tr!("attach-detached-tip"),
            ),
            Connection::Awaited => {
                let explanation = match &plugin_file {
                    Some(file) => tr!("attach-awaited-plugin-tip", file = file),
                    None => tr!("attach-awaited-tip"),
                };
                (Health::Waiting, tr!("attach-sign-awaited"), explanation)
            }
            Connection::Loading => (
                Health::Waiting,
                tr!("attach-sign-loading"),
                tr!("attach-loading-tip"),
            ),
            Connection::Hidden => (
                Health::Waiting,
                tr!("attach-sign-hidden"),
                tr!("attach-hidden-tip"),
            ),
            Connection::Closed => (
                Health::Lost,
                tr!("attach-sign-closed"),
                tr!("attach-closed-tip"),
            ),
            Connection::Failed(why) => (Health::Lost, tr!("attach-sign-failed"), why.to_string()),
            Connection::Open if workspace.run.history().newest().system().paused => (
                Health::Waiting,
                tr!("attach-sign-director"),
                tr!("attach-director-tip"),
            ),
            Connection::Open if !workspace.run.is_at_end() => (
                Health::Waiting,
                tr!("attach-sign-past"),
                tr!("attach-past-tip"),
            ),
            Connection::Open if workspace.run.is_playing() => (
                Health::Live,
                tr!("attach-sign-live"),
                tr!("attach-live-tip"),
            ),
            Connection::Open => (
                Health::Live,
                tr!("attach-sign-paused"),
                tr!("attach-paused-tip"),
            ),
        };
        Some(Self {
            text,
            health,
            explanation,
            address: attachment.address().filter(|_| plugin_file.is_none()),
            can_detach: is_serving,
        })
    }
}

impl WaitingCard {
    pub fn of(workspace: &Workspace) -> Option<Self> {
        if workspace.run.attached()?.has_frames() {
            return None;
        }
        let sign = GameSign::of(workspace)?;
        Some(Self {
            title: sign.text,
            explanation: sign.explanation,
            address: sign.address,
        })
    }
}
