//! The real numbers in a record: finding them, and guessing each from its earlier values.
//!
//! The guesses are part of the format. A reader must make the very same ones as the writer did.

use rmp::Marker;

const REAL_BYTES: usize = size_of::<f64>();

/// The values that one number has had in the records of one template.
#[derive(Clone, Copy, Debug)]
pub(super) struct Series {
    /// The newest first.
    last: [f64; 3],
    /// Which of [`Self::guesses`] came nearest last time. It is the one to use next.
    best_guess: usize,
}

impl Series {
    pub fn starting_at(value: f64) -> Self {
        Self {
            last: [value; 3],
            best_guess: 0,
        }
    }

    /// For the writer: what to store for the next value.
    pub fn error_of(&mut self, value: f64) -> u64 {
        let error = error_between(self.guesses()[self.best_guess], value);
        self.take_in(value);
        error
    }

    /// For the reader: the next value, from what was stored.
    pub fn value_of(&mut self, error: u64) -> f64 {
        // This undoes the zigzag of `error_between`.
        let difference = (error >> 1) ^ (error & 1).wrapping_neg();
        let guess = self.guesses()[self.best_guess];
        let value = f64::from_bits(guess.to_bits().wrapping_add(difference));
        self.take_in(value);
        value
    }

    /// That it stays as it is, that it goes on at a steady speed, and that it speeds up steadily.
    fn guesses(&self) -> [f64; 3] {
        let [last, before, earliest] = self.last;
        let speed = last - before;
        let guesses = [last, last + speed, earliest + 3.0 * speed];
        // Processors differ in the bits of a NaN that they work out, so none may be a guess.
        guesses.map(|guess| if guess.is_nan() { 0.0 } else { guess })
    }

    fn take_in(&mut self, value: f64) {
        let errors = self.guesses().map(|guess| error_between(guess, value));
        self.best_guess = 0;
        for guess in 1..errors.len() {
            if errors[guess] < errors[self.best_guess] {
                self.best_guess = guess;
            }
        }
        self.last = [value, self.last[0], self.last[1]];
    }
}

/// Numbers that are near each other have bit patterns that are near each other too. Their
/// difference is zigzagged (0, -1, 1, -2… become 0, 1, 2, 3…), so that a small one of either sign
/// has zeros in its high bytes.
fn error_between(guess: f64, value: f64) -> u64 {
    let difference = value.to_bits().wrapping_sub(guess.to_bits()).cast_signed();
    ((difference << 1) ^ (difference >> 63)).cast_unsigned()
}

/// Where each 64-bit real number starts in some MessagePack. None if it is cut short, or has a type
/// that records never use.
pub(super) fn places_of_reals(bytes: &[u8]) -> Option<Vec<usize>> {
    let mut places = Vec::new();
    let mut rest = bytes;
    while let Some((&first, after_marker)) = rest.split_first() {
        let payload = match Marker::from_u8(first) {
            Marker::F64 => {
                places.push(bytes.len() - after_marker.len());
                REAL_BYTES
            }
            Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => {
                let length = rmp::decode::read_str_len(&mut rest).ok()?;
                rest = rest.get(length as usize..)?;
                continue;
            }
            // The items of a list or a map simply follow, so only its count is stepped over.
            Marker::FixArray(_) | Marker::FixMap(_) => 0,
            Marker::Null | Marker::True | Marker::False | Marker::FixPos(_) | Marker::FixNeg(_) => {
                0
            }
            Marker::U8 | Marker::I8 => 1,
            Marker::U16 | Marker::I16 | Marker::Array16 | Marker::Map16 => 2,
            Marker::U32 | Marker::I32 | Marker::F32 | Marker::Array32 | Marker::Map32 => 4,
            Marker::U64 | Marker::I64 => 8,
            _ => return None,
        };
        rest = after_marker.get(payload..)?;
    }
    Some(places)
}

pub(super) fn read_real(bytes: &[u8], place: usize) -> f64 {
    let mut real = [0; REAL_BYTES];
    real.copy_from_slice(&bytes[place..place + REAL_BYTES]);
    f64::from_be_bytes(real)
}

pub(super) fn write_real(bytes: &mut [u8], place: usize, value: f64) {
    bytes[place..place + REAL_BYTES].copy_from_slice(&value.to_be_bytes());
}
