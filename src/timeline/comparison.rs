//! Finding where two runs part ways.

use super::{Cursor, History};
use crate::{
    frame::{CallbackEntry, Frame},
    rules::PIXELS_PER_METRE,
};

/// Bodies nearer than this, in pixels, are in the same place.
const SAME_PLACE: f64 = 0.01;

/// The first callback that is not the same in both. Arrays have the old run's entry, then the new
/// one's.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    pub frame: u32,
    /// Its place among the frame's callbacks, from 0.
    pub index: usize,
}

/// It replays both, a frame at a time, so that the window can spread the work.
pub struct Comparison {
    cursors: [Cursor; 2],
    pub divergence: Option<Divergence>,
    /// The first frame in which a body is elsewhere.
    pub motion_differs_at: Option<u32>,
}

impl Comparison {
    pub fn new(sessions: [&dyn History; 2]) -> Self {
        let start = sessions[0].start().max(sessions[1].start());
        Self {
            cursors: sessions.map(|it| it.cursor(start)),
            divergence: None,
            motion_differs_at: None,
        }
    }

    /// The runs have the same callbacks up to here.
    pub fn frame(&self) -> u32 {
        self.cursors[0].number().min(self.cursors[1].number())
    }

    /// False if there is nothing to do until the runs are longer.
    pub fn advance(&mut self, sessions: [&dyn History; 2]) -> bool {
        let frame = self.frame();
        let is_known = self.divergence.is_some() && self.motion_differs_at.is_some();
        if is_known
            || sessions
                .iter()
                .any(|it| it.end() <= frame || it.start() > frame)
        {
            return false;
        }
        for (cursor, session) in self
            .cursors
            .iter_mut()
            .zip(sessions)
            .filter(|(it, _)| it.number() == frame)
        {
            session.advance(cursor);
        }
        let [old, new] = self.cursors.each_ref().map(Cursor::frame);
        if old.number() == new.number() {
            let first = || {
                first_difference(old, new).map(|index| Divergence {
                    frame: new.number(),
                    index,
                })
            };
            self.divergence = self.divergence.take().or_else(first);
            self.motion_differs_at = self
                .motion_differs_at
                .or_else(|| moves_otherwise(old, new).then(|| new.number()));
        }
        true
    }
}

fn first_difference(old: &Frame, new: &Frame) -> Option<usize> {
    let is_near = |a: f64, b: f64| (a - b).abs() <= 1e-6 * a.abs().max(1.0);
    let is_same = |a: &CallbackEntry, b: &CallbackEntry| {
        (a.callback, a.colliders, a.audience.ok()) == (b.callback, b.colliders, b.audience.ok())
            && is_near(a.material.friction, b.material.friction)
            && is_near(a.material.restitution, b.material.restitution)
            && is_near(
                a.normal_impulse().unwrap_or(0.0),
                b.normal_impulse().unwrap_or(0.0),
            )
    };
    let counts = [old, new].map(|it| it.callbacks().count());
    let unlike = old
        .callbacks()
        .zip(new.callbacks())
        .position(|(a, b)| !is_same(a, b));
    unlike.or((counts[0] != counts[1]).then(|| counts[0].min(counts[1])))
}

fn moves_otherwise(old: &Frame, new: &Frame) -> bool {
    let mut pairs = old.bodies().zip(new.bodies());
    old.bodies().count() != new.bodies().count()
        || pairs.any(|((_, a), (_, b))| {
            a.position().distance(b.position()) * PIXELS_PER_METRE > SAME_PLACE
        })
}
