//! For tests of the real window: when `CONTACT_LENS_REPORT` names a file, each frame lists there
//! all that it shows.
//!
//! A line is `X Y TEXT`, parted by tabs, with the middle of the text in pixels of the window. The
//! first line counts frames, and the one with `@camera` gives the place of the world's origin and
//! the pixels for each of the world's.

use std::{env, fs, mem, path::PathBuf};

use egui::{Context, Id, LayerId, Pos2, Rect, Shape, epaint::TextShape};

use super::input::PRIVATE_USE;

#[derive(Clone)]
struct PlacedText {
    /// In points.
    center: Pos2,
    text: String,
}

/// Things that paint no words of their own, such as buttons with an icon. It is kept in egui's
/// memory, and is there only while a report is being made.
#[derive(Clone, Default)]
struct NamedPlaces(Vec<PlacedText>);

pub struct ScreenReport {
    file: PathBuf,
}

impl ScreenReport {
    pub fn if_asked_for() -> Option<Self> {
        env::var_os("CONTACT_LENS_REPORT").map(|file| Self { file: file.into() })
    }

    /// Call when the frame's widgets are all there.
    pub fn write(&self, ctx: &Context) {
        // A test has no other way to a panic, since each that is known gets mended.
        let is_panic_wanted =
            cfg!(debug_assertions) && fs::remove_file(self.file.with_extension("panic")).is_ok();
        assert!(!is_panic_wanted, "a test has asked for a panic");
        let NamedPlaces(mut texts) =
            ctx.data_mut(|data| mem::take(data.get_temp_mut_or_default(Id::NULL)));
        for layer in layers_from_the_back(ctx) {
            collect_layer(ctx, layer, &mut texts);
        }
        let mut report = format!("{}\n", ctx.cumulative_pass_nr());
        for PlacedText { center, text } in texts {
            let in_pixels = center * ctx.pixels_per_point();
            report += &format!("{:.0}\t{:.0}\t{text}\n", in_pixels.x, in_pixels.y);
        }
        // Renamed into place, so that a reader never sees half. A test notices a report that fails
        // to come.
        let draft = self.file.with_extension("draft");
        if fs::write(&draft, report).is_ok() {
            let _ = fs::rename(&draft, &self.file);
        }
    }
}

/// Puts a name for a place into the report, if one is being made.
pub fn name(ctx: &Context, center: Pos2, text: impl FnOnce() -> String) {
    let is_reporting = ctx.data(|data| data.get_temp::<NamedPlaces>(Id::NULL).is_some());
    if !is_reporting {
        return;
    }
    let placed = PlacedText {
        center,
        text: text(),
    };
    ctx.data_mut(|data| {
        let NamedPlaces(places) = data.get_temp_mut_or_default(Id::NULL);
        places.push(placed);
    });
}

fn layers_from_the_back(ctx: &Context) -> Vec<LayerId> {
    let mut layers: Vec<LayerId> = ctx.memory(|memory| memory.layer_ids().collect());
    layers.retain(|&layer| layer != LayerId::background());
    layers.insert(0, LayerId::background());
    layers
}

fn collect_layer(ctx: &Context, layer: LayerId, texts: &mut Vec<PlacedText>) {
    ctx.graphics(|graphics| {
        let Some(painted) = graphics.get(layer) else {
            return;
        };
        for entry in painted.all_entries() {
            collect_shape(&entry.shape, entry.clip_rect, texts);
        }
    });
}

fn collect_shape(shape: &Shape, clip: Rect, texts: &mut Vec<PlacedText>) {
    match shape {
        Shape::Vec(shapes) => {
            for shape in shapes {
                collect_shape(shape, clip, texts);
            }
        }
        Shape::Text(text) => texts.extend(visible_words(text, clip)),
        _ => {}
    }
}

/// On one line, and without icons, which are private characters.
fn visible_words(shape: &TextShape, clip: Rect) -> Option<PlacedText> {
    let visible = shape
        .galley
        .rect
        .translate(shape.pos.to_vec2())
        .intersect(clip);
    let is_icon = |character: char| PRIVATE_USE.contains(&character);
    let words = shape
        .galley
        .text()
        .replace(is_icon, "")
        .replace(['\n', '\t'], " ");
    if !visible.is_positive() || words.trim().is_empty() {
        return None;
    }
    Some(PlacedText {
        center: visible.center(),
        text: words.trim().to_owned(),
    })
}
