//! A layer's `<data>`, checked before the `tiled` crate sees it. The crate unpacks with no limit,
//! trusts that there is a tile for each cell, and does not read the oldest encoding.

use std::io::{self, Read};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};

use super::xml::Element;
use crate::message::Message;

const BYTES_PER_TILE: u64 = 4;

pub(super) struct TileData {
    pub xml: String,
    /// How many tiles it holds.
    pub count: usize,
}

impl TileData {
    pub fn empty() -> Self {
        Self::from_numbers(["0"].into_iter())
    }

    /// It may hold `most` tiles.
    pub fn of(data: &Element, most: usize) -> Result<Self, Message> {
        let tiles = match data.get("encoding") {
            Some("base64") => Self::from_base64(data, most)?,
            Some("csv") => Self::from_numbers(data.text.split(',').take(most + 1)),
            None | Some("") if data.child("tile").is_none() => Self::empty(),
            None | Some("") => {
                Self::from_numbers(data.all("tile").map(|tile| tile.get("gid").unwrap_or("0")))
            }
            Some(other) => return Err(msg!("map-unknown-encoding", name = other)),
        };
        if tiles.count > most {
            return Err(msg!("map-too-many-cells"));
        }
        Ok(tiles)
    }

    /// As in the engine, what is no number is an empty cell.
    fn from_numbers<'a>(numbers: impl Iterator<Item = &'a str>) -> Self {
        let mut list = String::new();
        let mut count = 0;
        for number in numbers {
            if count > 0 {
                list.push(',');
            }
            // Some tools write a flipped tile as a negative number.
            let gid = number.trim().parse::<i64>().unwrap_or(0) as u32;
            list += &gid.to_string();
            count += 1;
        }
        Self {
            xml: format!(r#"<data encoding="csv">{list}</data>"#),
            count,
        }
    }

    fn from_base64(data: &Element, most: usize) -> Result<Self, Message> {
        let text: String = data.text.split_whitespace().collect();
        let packed = STANDARD.decode(&text).map_err(damaged)?;
        let packed = packed.as_slice();
        let compression = data.get("compression").unwrap_or_default();
        let unpacked: Box<dyn Read + '_> = match compression {
            "" => Box::new(packed),
            "zlib" => Box::new(ZlibDecoder::new(packed)),
            "gzip" => Box::new(GzDecoder::new(packed)),
            #[cfg(feature = "zstd")]
            "zstd" => Box::new(zstd::Decoder::new(packed).map_err(damaged)?),
            other => return Err(msg!("map-unknown-encoding", name = other)),
        };
        let mut limited = unpacked.take((most as u64 + 1) * BYTES_PER_TILE);
        let bytes = io::copy(&mut limited, &mut io::sink()).map_err(damaged)?;
        let attribute = match compression {
            "" => String::new(),
            name => format!(r#" compression="{name}""#),
        };
        Ok(Self {
            xml: format!(r#"<data encoding="base64"{attribute}>{text}</data>"#),
            count: (bytes / BYTES_PER_TILE) as usize,
        })
    }
}

fn damaged(error: impl std::error::Error) -> Message {
    msg!("map-damaged-tiles", cause = error.to_string())
}
