//! Decoding what pages send, on a thread of its own, so that the server never waits for it.

use std::{
    sync::{Arc, mpsc::Receiver},
    thread,
};

use super::{
    frames::FrameMaker,
    limits,
    places::Places,
    report::{Fault, FrameReport, PageMessage},
    source_maps::GameFiles,
    status::{Connection, GamePicture, SharedStatus},
};
use crate::{creator::Project, frame::Frame, message::Message, scene::limits::MAGNITUDE};

/// A project's scenes are read here, and their reader recurses.
const STACK_BYTES: usize = 64 << 20;

/// Each names its page by a number that counts up. A new page takes the place of the last.
pub enum Incoming {
    Opened(u64),
    Sent {
        page: u64,
        text: String,
        /// What came just before the text.
        bytes: Vec<u8>,
        /// The server reads on as these are dropped.
        _room: Box<dyn Send>,
    },
    /// It has sent a message over the limit.
    Overran(u64),
    Closed(u64),
}

pub struct Listener {
    maker: FrameMaker,
    status: SharedStatus,
    take: Box<dyn FnMut(Arc<Frame>) + Send>,
    /// The one that is listened to.
    page: Option<u64>,
}

impl Listener {
    pub fn new(
        project: Option<Arc<Project>>,
        files: Box<dyn GameFiles>,
        status: SharedStatus,
        take: Box<dyn FnMut(Arc<Frame>) + Send>,
    ) -> Self {
        Self {
            maker: FrameMaker::new(project.clone(), Places::new(project, files)),
            status,
            take,
            page: None,
        }
    }

    /// It runs until the server has gone. `close` tells a page to stay away.
    pub fn spawn(
        mut self,
        incoming: Receiver<Incoming>,
        close: Box<dyn Fn(u64) + Send>,
    ) -> Result<(), Message> {
        let work = move || {
            for event in incoming {
                if let Some(refused) = self.hear(event) {
                    close(refused);
                }
            }
        };
        match thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            Ok(_) => Ok(()),
            Err(error) => Err(msg!("attach-cannot-start", cause = error.to_string())),
        }
    }

    /// Returns the page that it will hear no more of, if there is one.
    pub fn hear(&mut self, event: Incoming) -> Option<u64> {
        let why = match event {
            Incoming::Opened(page) => {
                self.page = Some(page);
                self.maker.begin_page();
                let mut status = self.status.lock();
                status.connection = Connection::Loading;
                status.pages += 1;
                return None;
            }
            Incoming::Closed(page) if self.page == Some(page) => {
                self.page = None;
                self.status.lock().connection = Connection::Closed;
                return None;
            }
            Incoming::Overran(page) if self.page == Some(page) => Fault::TooMuch("bytes").message(),
            Incoming::Sent {
                page, text, bytes, ..
            } if self.page == Some(page) => self.read(&text, bytes).err()?,
            Incoming::Closed(_) | Incoming::Overran(_) | Incoming::Sent { .. } => return None,
        };
        self.status.lock().connection = Connection::Failed(why);
        self.page.take()
    }

    fn read(&mut self, text: &str, bytes: Vec<u8>) -> Result<(), Message> {
        let message = serde_json::from_str(text).map_err(|error| {
            let mut cause = error.to_string();
            limits::shorten(&mut cause, limits::NAME);
            Fault::Malformed(cause).message()
        })?;
        match message {
            PageMessage::Frame(report) => {
                let outcome = self.read_frame(*report, &bytes);
                outcome.map_err(|fault| fault.message())?;
            }
            PageMessage::Answers(answers) => {
                if let Some(frame) = self.maker.last_of_page() {
                    let mut status = self.status.lock();
                    status.add_answers(frame, self.maker.answers(answers));
                    status.late_answers += 1;
                }
            }
            PageMessage::Picture { frame, corners } => {
                let is_sound = bytes.len() <= limits::PICTURE_BYTES
                    && corners
                        .iter()
                        .all(|corner| corner.abs().max_element() <= MAGNITUDE);
                if let Some(frame) = self.maker.number_in_run(frame).filter(|_| is_sound) {
                    self.status.lock().add_picture(GamePicture {
                        frame,
                        corners,
                        jpeg: bytes,
                    });
                }
            }
            PageMessage::Hidden(true) => self.status.lock().connection = Connection::Hidden,
            PageMessage::Hidden(false) if self.maker.last_of_page().is_none() => {
                self.status.lock().connection = Connection::Loading;
            }
            PageMessage::Hidden(false) => self.status.lock().connection = Connection::Open,
            PageMessage::Fault(mut cause) => {
                limits::shorten(&mut cause, limits::TEXT);
                return Err(msg!("attach-probe-failed", cause = cause));
            }
        }
        Ok(())
    }

    fn read_frame(&mut self, mut report: FrameReport, numbers: &[u8]) -> Result<(), Fault> {
        let answers = std::mem::take(&mut report.answers);
        let has_stopped = report.has_stopped;
        let frame = self.maker.make(report, numbers)?;

        let mut status = self.status.lock();
        status.add_answers(frame.number(), self.maker.answers(answers));
        if has_stopped {
            status.stopped_at = Some(frame.number());
        }
        if status.connection == Connection::Loading {
            status.connection = Connection::Open;
        }
        let sources = self.maker.places().sources();
        status.code = sources.code.clone();
        status.changed_scripts.clone_from(&sources.changed);
        drop(status);
        (self.take)(frame);
        Ok(())
    }
}
