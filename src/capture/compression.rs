//! Compressing bytes with LZMA2.
//!
//! Records repeat each other over long distances: a spawn spells out the same prefab as one seconds
//! before. So a long reach matters, and Deflate's 32 KB gives files nearly twice the size.

use std::io::{Read, Write};

use lzma_rust2::{Lzma2Options, Lzma2Reader, Lzma2Writer};

use super::Damage;

/// How far back a repeat can be, in bytes. It is part of the format.
const LONGEST_REACH: usize = 8 << 20;
const SHORTEST_REACH: usize = 4 << 10;
/// From 0 to 9. Higher ones take much longer, and win little on records.
const EFFORT: u32 = 2;

pub fn compress(plain: &[u8]) -> Vec<u8> {
    let mut options = Lzma2Options::with_preset(EFFORT);
    // The encoder's tables grow with its reach, so it gets no more than it can use.
    options.lzma_options.dict_size = plain.len().clamp(SHORTEST_REACH, LONGEST_REACH) as u32;
    let mut encoder = Lzma2Writer::new(Vec::new(), options);
    encoder
        .write_all(plain)
        .expect("writing to memory can't fail");
    encoder.finish().expect("writing to memory can't fail")
}

/// Stops at `most_bytes`, so that a few bytes can't ask for all of memory.
pub fn decompress(packed: &[u8], most_bytes: u64) -> Result<Vec<u8>, Damage> {
    let mut plain = Vec::new();
    let mut decoder = Lzma2Reader::new(packed, LONGEST_REACH as u32, None).take(most_bytes + 1);
    decoder
        .read_to_end(&mut plain)
        .map_err(Damage::unreadable)?;
    if plain.len() as u64 > most_bytes {
        return Err(Damage::TooLarge);
    }
    Ok(plain)
}
