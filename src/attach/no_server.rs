//! What stands for the server in a build without the `attach` feature. None can be started.

use std::sync::mpsc::Sender;

use super::{Options, Steering, listener::Incoming, source_maps::GameFiles};
use crate::message::Message;

pub enum Server {}

impl Server {
    pub fn start(_options: &Options, _sender: Sender<Incoming>) -> Result<Self, Message> {
        Err(msg!("attach-not-built"))
    }

    pub fn address(&self) -> String {
        match *self {}
    }

    pub fn let_plugin_in(&self) -> String {
        match *self {}
    }

    pub fn game_files(&self) -> Box<dyn GameFiles> {
        match *self {}
    }

    pub fn page_closer(&self) -> Box<dyn Fn(u64) + Send> {
        match *self {}
    }

    pub fn steer(&self, _steering: &Steering) {
        match *self {}
    }

    pub fn is_interrupted(&self) -> bool {
        match *self {}
    }
}

pub fn open_in_browser(_address: &str) -> Result<(), Message> {
    Err(msg!("attach-not-built"))
}
