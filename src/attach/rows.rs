//! The numbers that come with a frame's report: rows of 64-bit floats, each with a tag, a key and a
//! length. `assets/probe/src/rows.ts` writes them.

use super::report::Fault;
use crate::{
    frame::{EndReason, Phase},
    geometry::Vec2,
    rules::{Callback, Listener, Silence},
    scene::limits::MAGNITUDE,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Pose,
    Body,
    Fixture,
    Tree,
    Contact,
    Joint,
    Outline,
    Overlap,
    // The rest are the log's.
    Callback,
    Handler,
    Note,
}

// Each of these travels as its index in the list.
const TAGS: [Tag; 11] = [
    Tag::Pose,
    Tag::Body,
    Tag::Fixture,
    Tag::Tree,
    Tag::Contact,
    Tag::Joint,
    Tag::Outline,
    Tag::Overlap,
    Tag::Callback,
    Tag::Handler,
    Tag::Note,
];
pub const CALLBACKS: [Callback; 4] = Callback::ALL;
pub const LISTENERS: [Listener; 3] = [Listener::A, Listener::B, Listener::System];
pub const PHASES: [Phase; 9] = [
    Phase::Loading,
    Phase::Update,
    Phase::NodesToBodies,
    Phase::Collide,
    Phase::Solve,
    Phase::TimeOfImpact,
    Phase::Queued,
    Phase::AfterPhysics,
    Phase::BetweenFrames,
];
pub const AUDIENCES: [Result<[bool; 2], Silence>; 6] = [
    Err(Silence::ListenersOff),
    Ok([true, false]),
    Ok([false, true]),
    Ok([true, true]),
    Err(Silence::ListenerLate),
    Err(Silence::SwitchedOff),
];
pub const ENDINGS: [Option<EndReason>; 6] = [
    None,
    Some(EndReason::Parted),
    Some(EndReason::Filtered),
    Some(EndReason::Rebuilt),
    Some(EndReason::SwitchedOff),
    Some(EndReason::Destroyed),
];

pub struct Row<'a> {
    pub tag: Tag,
    pub key: u32,
    /// None, for a length of -1, if what had this key is gone.
    pub values: Option<Values<'a>>,
}

/// A row's values, read from the front.
#[derive(Clone, Copy)]
pub struct Values<'a>(&'a [[u8; 8]]);

pub fn rows_in(bytes: &[u8]) -> Result<Vec<Row<'_>>, Fault> {
    let (numbers, rest) = bytes.as_chunks();
    if !rest.is_empty() {
        return Err(bad_row());
    }
    let mut rest = Values(numbers);
    let mut rows = Vec::new();
    while !rest.is_empty() {
        let tag = rest.one_of(&TAGS)?;
        let key = rest.whole()?;
        let values = match rest.whole_or_none()? {
            Some(length) => Some(rest.take(length as usize)?),
            None => None,
        };
        rows.push(Row { tag, key, values });
    }
    Ok(rows)
}

fn bad_row() -> Fault {
    Fault::malformed("rows")
}

/// The item of a list that a number stands for.
pub fn item_at<T: Copy>(list: &[T], index: usize) -> Result<T, Fault> {
    list.get(index).copied().ok_or_else(bad_row)
}

impl<'a> Values<'a> {
    pub fn len(self) -> usize {
        self.0.len()
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    fn take(&mut self, count: usize) -> Result<Self, Fault> {
        let (taken, rest) = self.0.split_at_checked(count).ok_or_else(bad_row)?;
        self.0 = rest;
        Ok(Self(taken))
    }

    fn raw(&mut self) -> Result<f64, Fault> {
        Ok(f64::from_le_bytes(self.take(1)?.0[0]))
    }

    /// A game's numbers can blow up. Not-a-number stays, since that is what the user must see.
    pub fn real(&mut self) -> Result<f64, Fault> {
        Ok(self.raw()?.clamp(-MAGNITUDE, MAGNITUDE))
    }

    pub fn point(&mut self) -> Result<Vec2, Fault> {
        Ok(Vec2::new(self.real()?, self.real()?))
    }

    pub fn whole(&mut self) -> Result<u32, Fault> {
        whole_number(self.raw()?)
    }

    /// None for -1.
    pub fn whole_or_none(&mut self) -> Result<Option<u32>, Fault> {
        let number = self.raw()?;
        if number == -1.0 {
            return Ok(None);
        }
        Ok(Some(whole_number(number)?))
    }

    pub fn one_of<T: Copy>(&mut self, list: &[T]) -> Result<T, Fault> {
        item_at(list, self.whole()? as usize)
    }

    /// One number's bits, the lowest first.
    pub fn flags<const COUNT: usize>(&mut self) -> Result<[bool; COUNT], Fault> {
        let bits = self.whole()?;
        Ok(std::array::from_fn(|bit| bits & (1 << bit) != 0))
    }
}

fn whole_number(number: f64) -> Result<u32, Fault> {
    let whole = number as u32;
    if f64::from(whole) == number {
        Ok(whole)
    } else {
        Err(bad_row())
    }
}
