//! How an attachment stands, and what a page has sent beside its frames.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    io::Cursor,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use image::{ImageFormat, RgbaImage};

use super::limits;
use crate::{frame::Answer, geometry::Vec2, message::Message, rules::Query};

/// Ten seconds' worth, so that a window which lags still finds its frame's.
const ANSWERED_FRAMES: usize = 600;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Connection {
    /// No page has been opened yet.
    #[default]
    Awaited,
    /// A page is open, but its engine has not finished a frame.
    Loading,
    Open,
    /// The browser runs no frames for a page that can't be seen.
    Hidden,
    Closed,
    /// The probe has stopped, or we have stopped listening to it. The game plays on.
    Failed(Message),
}

#[derive(Default)]
pub struct Status {
    pub connection: Connection,
    /// How many pages have connected.
    pub pages: u32,
    /// The last frame at which the probe has paused the game for a breakpoint.
    pub stopped_at: Option<u32>,
    /// The scripts that places name, as their source maps have them, by file.
    pub code: Arc<BTreeMap<String, String>>,
    /// Those of them whose files in the project have other text.
    pub changed_scripts: BTreeSet<String>,
    /// Goes up when answers come for a frame that has been handed on already.
    pub late_answers: u64,
    answers: VecDeque<(u32, Vec<(Query, Answer)>)>,
    /// By frame.
    pictures: BTreeMap<u32, Arc<GamePicture>>,
    picture_bytes: usize,
}

/// What the game drew in one frame.
pub struct GamePicture {
    pub frame: u32,
    /// In the world, anticlockwise from the lower left.
    pub corners: [Vec2; 4],
    pub(super) jpeg: Vec<u8>,
}

impl GamePicture {
    /// None unless it is a JPEG within the limits.
    pub fn decode(&self) -> Option<RgbaImage> {
        let mut bounds = image::io::Limits::default();
        bounds.max_image_width = Some(limits::PICTURE_SIDE);
        bounds.max_image_height = Some(limits::PICTURE_SIDE);
        let mut reader = image::io::Reader::with_format(Cursor::new(&self.jpeg), ImageFormat::Jpeg);
        reader.limits(bounds);
        Some(reader.decode().ok()?.into_rgba8())
    }

    /// With what it takes to keep it, so that empty ones count too.
    fn bytes(&self) -> usize {
        self.jpeg.len() + 2 * size_of::<Self>()
    }
}

impl Status {
    /// The last one that was taken in this frame or before it.
    pub fn picture_at(&self, frame: u32) -> Option<Arc<GamePicture>> {
        let (_, picture) = self.pictures.range(..=frame).next_back()?;
        Some(picture.clone())
    }

    /// What the engine itself said, if it was asked just this at the end of that frame.
    pub fn answer_at(&self, frame: u32, query: &Query) -> Option<&Answer> {
        let (_, answers) = self.answers.iter().rfind(|(number, _)| *number == frame)?;
        let (_, answer) = answers.iter().find(|(asked, _)| asked == query)?;
        Some(answer)
    }

    pub(super) fn add_picture(&mut self, picture: GamePicture) {
        self.picture_bytes += picture.bytes();
        let replaced = self.pictures.insert(picture.frame, Arc::new(picture));
        self.picture_bytes -= replaced.map_or(0, |old| old.bytes());
        while self.picture_bytes > limits::ALL_PICTURE_BYTES
            && let Some((_, oldest)) = self.pictures.pop_first()
        {
            self.picture_bytes -= oldest.bytes();
        }
    }

    pub(super) fn add_answers(&mut self, frame: u32, answers: Vec<(Query, Answer)>) {
        if answers.is_empty() {
            return;
        }
        self.answers.retain(|(number, _)| *number != frame);
        self.answers.push_back((frame, answers));
        let hits = |answers: &[(Query, Answer)]| -> usize {
            answers.iter().map(|(_, answer)| answer.hits.len()).sum()
        };
        let mut all_hits: usize = self.answers.iter().map(|(_, kept)| hits(kept)).sum();
        while (self.answers.len() > ANSWERED_FRAMES || all_hits > limits::QUESTIONS * limits::HITS)
            && let Some((_, oldest)) = self.answers.pop_front()
        {
            all_hits -= hits(&oldest);
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct SharedStatus(Arc<Mutex<Status>>);

impl SharedStatus {
    /// It is as good after another thread's panic as before it.
    pub fn lock(&self) -> MutexGuard<'_, Status> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
