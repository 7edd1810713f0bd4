//! The file of queries that `trace --queries` answers.

use std::{collections::BTreeMap, ops::RangeInclusive, path::Path};

use serde::Deserialize;
use serde_json::Value;

use crate::{
    creator::JsonFault,
    geometry::Vec2,
    message::Message,
    rules::{Query, RayMode},
    scene::{limits, merge_conflict, read_text},
};

/// By frame, each beside its JSON, which the trace repeats.
#[derive(Debug, Default)]
pub struct Queries(BTreeMap<u32, Vec<(Query, Value)>>);

#[derive(Deserialize)]
struct Line {
    frame: u32,
    query: Asked,
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Asked(Query, Value);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    ray: Option<[f64; 4]>,
    point: Option<[f64; 2]>,
    aabb: Option<[f64; 4]>,
    #[serde(default)]
    mode: RayMode,
    mask: Option<i64>,
}

impl TryFrom<Value> for Asked {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let Fields {
            ray,
            point,
            aabb,
            mode,
            mask,
        } = Fields::deserialize(&written).map_err(|error| error.to_string())?;
        let mut numbers = ray
            .into_iter()
            .chain(aabb)
            .flatten()
            .chain(point.into_iter().flatten());
        if numbers.any(|number| number.abs() > limits::MAGNITUDE) {
            return Err(format!("a coordinate is beyond {:e}", limits::MAGNITUDE));
        }
        let mask = match mask.unwrap_or(-1) {
            mask @ -0x8000_0000..=0xffff_ffff => mask as u32,
            mask => return Err(format!("the mask {mask} does not fit in 32 bits")),
        };
        let query = match (ray, point, aabb) {
            (Some([x1, y1, x2, y2]), None, None) => Query::Ray {
                from: Vec2::new(x1, y1),
                to: Vec2::new(x2, y2),
                mode,
                mask,
            },
            (None, Some(at), None) => Query::Point { at: at.into() },
            (None, None, Some([x, y, width, height])) => Query::Box {
                corner: Vec2::new(x, y),
                size: Vec2::new(width, height),
            },
            _ => return Err("a query needs exactly one of `ray`, `point` and `aabb`".to_owned()),
        };
        Ok(Self(query, written))
    }
}

impl Queries {
    pub fn read(path: &Path) -> Result<Self, Message> {
        let file = path.display().to_string();
        let text = read_text(path, &file)?;
        let explain = |error| {
            let fault = JsonFault::of(&error, &text);
            let why = msg!("queries-file-broken", cause = &fault.cause);
            merge_conflict(&text, &file).unwrap_or_else(|| fault.placed(&file, why))
        };
        let lines: Vec<Line> = serde_json::from_str(&text).map_err(explain)?;
        let mut queries = Self::default();
        for Line {
            frame,
            query: Asked(query, written),
        } in lines
        {
            queries.0.entry(frame).or_default().push((query, written));
        }
        Ok(queries)
    }

    /// A warning, if any are for frames outside those that were run.
    pub fn unanswered(&self, run: RangeInclusive<u32>) -> Option<Message> {
        let mut frames = Vec::from_iter(self.0.keys().copied());
        frames.retain(|frame| !run.contains(frame));
        let count: usize = frames.iter().map(|&frame| self.at(frame).len()).sum();
        Some(msg!(
            "queries-file-unanswered",
            count = count,
            frame = *frames.last()?,
            first = *run.start(),
            last = *run.end()
        ))
    }

    pub fn at(&self, frame: u32) -> &[(Query, Value)] {
        self.0.get(&frame).map_or(&[], Vec::as_slice)
    }
}
