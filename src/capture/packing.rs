//! Packing records into blocks of little size, and unpacking them bit for bit.
//!
//! From one frame to the next, most records differ only in their real numbers: the same body, a
//! little further on. So each record, written as MessagePack, is split in two.
//!
//! - Its *template* is the record with every real number left out. A block spells out each template
//!   once, and from then on gives its index.
//! - Each real number is guessed from the values that it had in that template before. Only the
//!   error of the guess is stored, which for steady motion is a byte or none.
//!
//! Both streams are then compressed.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Damage, compress, decompress,
    real_numbers::{Series, places_of_reals, read_real, write_real},
};

/// Of one block's records, and so of what unpacking it takes in memory.
const MOST_BLOCK_BYTES: u64 = 1 << 30;
/// Of lists and maps in one record. A node takes two for each level, and a saved value three.
const MOST_NESTING: usize = 300;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Block {
    frames: u32,
    /// Of all its records as MessagePack.
    record_bytes: u64,
    /// For each record: its template, then how many bytes the error of each of its numbers takes.
    #[serde(with = "serde_bytes")]
    structure: Vec<u8>,
    #[serde(with = "serde_bytes")]
    errors: Vec<u8>,
}

impl Block {
    pub fn frames(&self) -> u32 {
        self.frames
    }

    pub fn record_bytes(&self) -> u64 {
        self.record_bytes
    }

    pub fn packed_bytes(&self) -> usize {
        self.structure.len() + self.errors.len()
    }

    pub fn check_limits(&self) -> Result<(), Damage> {
        if self.frames == 0 || self.record_bytes > MOST_BLOCK_BYTES {
            return Err(Damage::TooLarge);
        }
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Packer {
    /// Each template's index, and the series of its numbers.
    templates: FxHashMap<Vec<u8>, (u32, Vec<Series>)>,
    structure: Vec<u8>,
    errors: Vec<u8>,
    record_bytes: u64,
}

impl Packer {
    pub fn push(&mut self, record: &impl Serialize) {
        // Fields go by name, so that a later version can add one without moving the others.
        let bytes = rmp_serde::to_vec_named(record).expect("records are plain data");
        self.push_message_pack(&bytes);
    }

    pub fn push_message_pack(&mut self, bytes: &[u8]) {
        self.record_bytes += bytes.len() as u64;
        let places = places_of_reals(bytes).unwrap_or_default();
        let mut template = bytes.to_vec();
        for &place in &places {
            write_real(&mut template, place, 0.0);
        }

        if let Some((index, series)) = self.templates.get_mut(&template) {
            write_count(&mut self.structure, *index);
            for (&place, series) in places.iter().zip(series) {
                let error = series.error_of(read_real(bytes, place));
                let length = size_of::<u64>() - error.leading_zeros() as usize / 8;
                self.structure.push(length as u8);
                self.errors.extend(&error.to_le_bytes()[..length]);
            }
        } else {
            // The first index not yet in use announces a new template. It is spelled out with its
            // numbers in it, and they start its series.
            let index = self.templates.len() as u32;
            write_count(&mut self.structure, index);
            write_count(&mut self.structure, bytes.len() as u32);
            self.structure.extend(bytes);
            self.templates
                .insert(template, (index, first_series(bytes, &places)));
        }
    }

    /// Whether more frames could take it past what a reader accepts.
    pub fn is_nearly_full(&self) -> bool {
        self.record_bytes > MOST_BLOCK_BYTES / 4
    }

    pub fn finish(self, frames: u32) -> Block {
        Block {
            frames,
            record_bytes: self.record_bytes,
            structure: compress(&self.structure),
            errors: compress(&self.errors),
        }
    }
}

struct Template {
    /// With the numbers that it had last.
    bytes: Vec<u8>,
    places: Vec<usize>,
    series: Vec<Series>,
}

#[derive(Default)]
pub(super) struct Unpacker {
    templates: Vec<Template>,
    structure: Stream,
    errors: Stream,
    /// What the block has declared, less what has been read.
    record_bytes_left: u64,
}

impl Unpacker {
    pub fn new(block: &Block) -> Result<Self, Damage> {
        // A record of one byte can take eleven here: its index, its length and itself.
        let most_bytes = (11 * block.record_bytes).min(MOST_BLOCK_BYTES);
        Ok(Self {
            templates: Vec::new(),
            structure: Stream::decompressed(&block.structure, most_bytes)?,
            errors: Stream::decompressed(&block.errors, block.record_bytes)?,
            record_bytes_left: block.record_bytes,
        })
    }

    pub fn next<T: DeserializeOwned>(&mut self) -> Result<T, Damage> {
        let mut decoder = rmp_serde::Deserializer::from_read_ref(self.next_message_pack()?);
        decoder.set_max_depth(MOST_NESTING);
        T::deserialize(&mut decoder).map_err(Damage::unreadable)
    }

    pub fn next_message_pack(&mut self) -> Result<&[u8], Damage> {
        let index = self.structure.take_count()?;
        if index == self.templates.len() {
            self.read_template()?;
        } else {
            self.read_numbers(index)?;
        }
        let bytes = &self.templates[index].bytes;
        self.record_bytes_left = self
            .record_bytes_left
            .checked_sub(bytes.len() as u64)
            .ok_or(Damage::TooLarge)?;
        Ok(bytes)
    }

    fn read_template(&mut self) -> Result<(), Damage> {
        let length = self.structure.take_count()?;
        let bytes = self.structure.take(length)?.to_vec();
        let places =
            places_of_reals(&bytes).ok_or_else(|| Damage::unreadable("bad MessagePack"))?;
        let series = first_series(&bytes, &places);
        self.templates.push(Template {
            bytes,
            places,
            series,
        });
        Ok(())
    }

    fn read_numbers(&mut self, index: usize) -> Result<(), Damage> {
        let template = self
            .templates
            .get_mut(index)
            .ok_or_else(|| Damage::unreadable("unknown template"))?;
        let lengths = self.structure.take(template.places.len())?;
        for (number, &length) in lengths.iter().enumerate() {
            let mut error = [0; size_of::<u64>()];
            let Some(stored) = error.get_mut(..usize::from(length)) else {
                return Err(Damage::unreadable("overlong number"));
            };
            stored.copy_from_slice(self.errors.take(stored.len())?);
            let value = template.series[number].value_of(u64::from_le_bytes(error));
            write_real(&mut template.bytes, template.places[number], value);
        }
        Ok(())
    }
}

/// Bytes that are read from the front.
#[derive(Default)]
struct Stream {
    bytes: Vec<u8>,
    position: usize,
}

impl Stream {
    fn decompressed(packed: &[u8], most_bytes: u64) -> Result<Self, Damage> {
        Ok(Self {
            bytes: decompress(packed, most_bytes)?,
            position: 0,
        })
    }

    fn take(&mut self, count: usize) -> Result<&[u8], Damage> {
        let taken = self.bytes[self.position..]
            .get(..count)
            .ok_or_else(|| Damage::unreadable("block ends early"))?;
        self.position += count;
        Ok(taken)
    }

    fn take_count(&mut self) -> Result<usize, Damage> {
        let mut rest = &self.bytes[self.position..];
        let count: u32 = rmp::decode::read_int(&mut rest).map_err(Damage::unreadable)?;
        self.position = self.bytes.len() - rest.len();
        Ok(count as usize)
    }
}

fn first_series(bytes: &[u8], places: &[usize]) -> Vec<Series> {
    places
        .iter()
        .map(|&place| Series::starting_at(read_real(bytes, place)))
        .collect()
}

fn write_count(stream: &mut Vec<u8>, count: u32) {
    rmp::encode::write_uint(stream, count.into()).expect("writing to memory can't fail");
}
