//! Who changed a contact: this frame's calls on it, and the earlier ones whose work still shows.

use super::{answer::is_let_through_by_masks, facts::Mixed};
use crate::{
    frame::{Action, ActionEntry, Actor, ContactKind, ContactReading, Frame, LogEntry, Place},
    message::Message,
    rules::{ContactCall, Verdict},
    timeline::History,
    view::{item_name, line_name},
    workspace::{Item, Workspace},
};

/// So many frames are read for each frame of the window, so that a long touch never stalls it.
const FRAMES_AT_ONCE: u32 = 60;

/// A call on the contact, and the frame that it was made in.
#[derive(Clone)]
struct DatedCall {
    frame: u32,
    call: ContactCall,
    actor: Actor,
    verdict: Verdict,
}

pub struct CallLine {
    pub text: Message,
    pub verdict: Verdict,
    /// Of the script that made the call.
    pub place: Option<Place>,
}

/// A way in which a contact is not as the engine made it.
#[derive(Clone, Copy)]
enum Change {
    Friction(f64),
    Restitution(f64),
    TangentSpeed(f64),
    SwitchedOff,
}

impl Change {
    fn all_of(frame: &Frame, reading: &ContactReading) -> Vec<Self> {
        let material = reading.material;
        let mut changes = Vec::new();
        if let Some([friction, restitution]) = Mixed::of(frame, reading) {
            if friction.is_changed() {
                changes.push(Self::Friction(material.friction));
            }
            if restitution.is_changed() {
                changes.push(Self::Restitution(material.restitution));
            }
        }
        if material.tangent_speed != 0.0 {
            changes.push(Self::TangentSpeed(material.tangent_speed));
        }
        if reading.kind == ContactKind::Solid
            && !material.enabled
            && !is_let_through_by_masks(frame, reading)
        {
            changes.push(Self::SwitchedOff);
        }
        changes
    }

    fn is_made_by(self, dated: &DatedCall) -> bool {
        /// A tangent speed is converted to the core's unit and back.
        const ROUNDING: f64 = 1e-6;
        let is_match = match (self, dated.call) {
            (Self::Friction(value), ContactCall::SetFriction(asked))
            | (Self::Restitution(value), ContactCall::SetRestitution(asked))
            | (Self::TangentSpeed(value), ContactCall::SetTangentSpeed(asked)) => {
                (value - asked).abs() < ROUNDING
            }
            (Self::SwitchedOff, call) => matches!(
                call,
                ContactCall::SetDisabled(true)
                    | ContactCall::SetDisabledOnce(true)
                    | ContactCall::SetEnabled(false)
                    | ContactCall::ReturnFalse
                    | ContactCall::Ignore
            ),
            _ => false,
        };
        is_match && dated.verdict.takes_hold()
    }
}

fn calls_in(frame: &Frame, serial: u64) -> Vec<DatedCall> {
    let mut calls = Vec::new();
    for entry in frame.log() {
        if let LogEntry::Action(ActionEntry {
            action: Action::Contact(target, call),
            actor,
            verdict,
            ..
        }) = entry
            && *target == serial
            && *call != ContactCall::ReadImpulse
        {
            calls.push(DatedCall {
                frame: frame.number(),
                call: *call,
                actor: actor.clone(),
                verdict: *verdict,
            });
        }
    }
    calls
}

/// Reads a touch's frames from its beginning, only until each change has been accounted for. Most
/// are made in BEGIN or in every PRE_SOLVE, so that is seldom far.
#[derive(Default)]
pub struct CallSearch {
    /// The run's generation, the contact's serial number, and the frame in which it began.
    subject: Option<(u64, u64, u32)>,
    next_frame: u32,
    /// Every call in the frames that have been read, oldest first.
    earlier: Vec<DatedCall>,
    is_busy: bool,
}

impl CallSearch {
    /// Whether it should be asked again soon.
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Oldest first. `began` is None if that was before the oldest frame that is kept.
    pub(super) fn lines(
        &mut self,
        workspace: &Workspace,
        reading: &ContactReading,
        began: Option<u32>,
    ) -> Vec<CallLine> {
        let frame = workspace.frame();
        let history = workspace.run.history();
        let began = began.unwrap_or(history.start());
        let subject = Some((workspace.run.generation, reading.serial, began));
        if self.subject != subject {
            *self = Self {
                subject,
                next_frame: began,
                ..Self::default()
            };
        }

        let of_this_frame = calls_in(frame, reading.serial);
        let mut changes = Change::all_of(frame, reading);
        changes.retain(|change| !of_this_frame.iter().any(|call| change.is_made_by(call)));
        self.read_on(history, frame.number(), reading.serial, &changes);

        let mut calls: Vec<&DatedCall> = changes
            .iter()
            .filter_map(|&change| self.maker_of(change, frame.number()))
            .collect();
        calls.sort_by_key(|call| call.frame);
        calls.extend(&of_this_frame);
        let mut lines: Vec<_> = calls.into_iter().map(|call| call.line(workspace)).collect();
        // A contact that is solved several times in a frame gets the same calls each time.
        lines.dedup_by(|a, b| a.text == b.text && a.verdict == b.verdict);
        lines
    }

    fn maker_of(&self, change: Change, now: u32) -> Option<&DatedCall> {
        let mut calls = self.earlier.iter();
        calls.rfind(|call| call.frame < now && change.is_made_by(call))
    }

    fn has_more_to_read(&self, now: u32, changes: &[Change]) -> bool {
        let is_unexplained = |&change: &Change| self.maker_of(change, now).is_none();
        self.next_frame < now && changes.iter().any(is_unexplained)
    }

    fn read_on(&mut self, history: &dyn History, now: u32, serial: u64, changes: &[Change]) {
        self.next_frame = self.next_frame.max(history.start());
        if self.has_more_to_read(now, changes) {
            let stop = self.next_frame.saturating_add(FRAMES_AT_ONCE);
            let mut cursor = history.cursor(self.next_frame);
            while self.next_frame < stop && self.has_more_to_read(now, changes) {
                while cursor.number() < self.next_frame {
                    history.advance(&mut cursor);
                }
                self.earlier.extend(calls_in(cursor.frame(), serial));
                self.next_frame += 1;
            }
        }
        self.is_busy = self.has_more_to_read(now, changes);
    }
}

impl DatedCall {
    fn line(&self, workspace: &Workspace) -> CallLine {
        let mut place = None;
        let who = match &self.actor {
            Actor::Script(Some(line)) => {
                place = Some(line.clone());
                msg!("window-verbatim", text = line_name(&line.file, line.line))
            }
            Actor::Script(None) => msg!("contact-by-script"),
            Actor::Handler {
                collider: Some(collider),
                ..
            } => {
                let name = item_name(workspace, &Item::Collider(*collider));
                msg!("contact-by-handler", name = name)
            }
            Actor::Handler { collider: None, .. } => msg!("contact-by-system-handler"),
            Actor::User => msg!("contact-by-user"),
        };
        let outcome = self.verdict.outcome().title();
        CallLine {
            text: msg!(
                "contact-call",
                code = self.call.code(),
                who = who,
                frame = self.frame,
                outcome = outcome
            ),
            verdict: self.verdict,
            place,
        }
    }
}
