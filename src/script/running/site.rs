//! A place in the game's code, in the form that crosses into JavaScript.

const LINE_BITS: u32 = 32;

/// A script's number and a line of it, as one number that JavaScript can hold. It is `Site` in
/// `assets/cc/src/core/guard.ts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScriptSite(u64);

impl ScriptSite {
    /// Scripts count from 1, so this is in none of them.
    pub const NOWHERE: Self = Self(0);

    pub fn new(script: usize, line: u32) -> Self {
        Self((script as u64) << LINE_BITS | u64::from(line))
    }

    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub fn to_bits(self) -> u64 {
        self.0
    }

    pub fn script(self) -> usize {
        (self.0 >> LINE_BITS) as usize
    }

    pub fn line(self) -> u32 {
        self.0 as u32
    }

    /// This site, unless it is nowhere.
    pub fn or(self, other: Self) -> Self {
        if self == Self::NOWHERE { other } else { self }
    }
}
