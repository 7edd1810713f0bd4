//! The run before a change, which the one on show is compared with.

use std::time::Instant;

use super::{Run, coming::Beside};
use crate::{
    frame::Frame,
    timeline::{Comparison, FieldHistory, History, Session},
    workspace::drop_in_background,
};

pub struct OldRun {
    session: Session,
    pub comparison: Comparison,
    is_busy: bool,
}

impl OldRun {
    pub(super) fn beside(session: Session, new: &Session) -> Self {
        Self {
            comparison: Comparison::new([&session, new]),
            session,
            is_busy: true,
        }
    }

    /// It follows the playhead.
    pub fn frame(&self) -> &Frame {
        self.session.shown()
    }

    pub fn fields(&self) -> &FieldHistory {
        self.session.fields()
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Goes to the new run's frame, and with what time is left looks for the first difference.
    pub(super) fn follow(&mut self, new: &Session, deadline: Instant) {
        let number = new.shown().number();
        self.session.approach(number);
        self.is_busy = true;
        while self.is_busy && Instant::now() < deadline {
            if self.session.shown().number() < number {
                self.session.step();
            } else {
                self.is_busy = self.comparison.advance([&self.session, new]);
            }
        }
    }
}

impl Run {
    /// Whether there is an old run, or will be one when the coming run is made.
    pub fn is_comparing(&self) -> bool {
        self.old.is_some()
            || self
                .coming()
                .is_some_and(|coming| !matches!(coming.beside, Beside::AsBefore))
    }

    pub(in crate::workspace) fn stop_comparing(&mut self) {
        self.forget_old_run();
        if let Some(coming) = &mut self.coming {
            coming.beside = Beside::AsBefore;
        }
    }

    pub(super) fn forget_old_run(&mut self) {
        if let Some(old) = self.old.take() {
            drop_in_background(old);
        }
    }

    /// For when the frames that the old run was compared with are gone.
    pub(super) fn compare_afresh(&mut self) {
        if let Some(old) = self.old.take() {
            self.old = Some(OldRun::beside(old.session, &self.session));
        }
    }
}
