//! For tests of the real window: when `CONTACT_LENS_REPORT` names a file, each frame lists there
//! all that it shows.
//!
//! A line is `X Y TEXT`, parted by tabs, with the middle of the text in pixels of the window. The
//! first line counts frames, and the one with `@camera` gives the place of the world's origin and
//! the pixels for each of the world's.

use std::{fmt::Write, path::PathBuf};

use egui::{Context, Id, Pos2, Rect, Shape};

/// Things that paint no words of their own, such as buttons with an icon.
#[derive(Clone, Default)]
struct NamedPlaces(Vec<(Pos2, String)>);

pub struct Report(PathBuf);

impl Report {
    pub fn if_asked_for() -> Option<Self> {
        std::env::var_os("CONTACT_LENS_REPORT").map(|path| Self(path.into()))
    }

    /// Call when the frame's widgets are all there.
    pub fn write(&self, ctx: &Context) {
        let NamedPlaces(mut lines) =
            ctx.data_mut(|data| std::mem::take(data.get_temp_mut_or_default(Id::NULL)));
        let mut layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().collect());
        layers.retain(|layer| *layer != egui::LayerId::background());
        for layer in std::iter::once(egui::LayerId::background()).chain(layers) {
            ctx.graphics(|graphics| {
                for entry in graphics
                    .get(layer)
                    .into_iter()
                    .flat_map(|list| list.all_entries())
                {
                    collect_text(&entry.shape, entry.clip_rect, &mut lines);
                }
            });
        }
        let mut report = format!("{}\n", ctx.cumulative_pass_nr());
        for (at, text) in lines {
            let at = at * ctx.pixels_per_point();
            let _ = writeln!(report, "{:.0}\t{:.0}\t{text}", at.x, at.y);
        }
        // Renamed into place, so that a reader never sees half. A test notices a report that fails
        // to come.
        let draft = self.0.with_extension("draft");
        let _ = std::fs::write(&draft, report).and_then(|()| std::fs::rename(&draft, &self.0));
    }
}

/// Puts a name for a place into the report, if one is being made.
pub fn name(ctx: &Context, at: Pos2, text: impl FnOnce() -> String) {
    if ctx.data(|data| data.get_temp::<NamedPlaces>(Id::NULL).is_some()) {
        let text = text();
        ctx.data_mut(|data| {
            data.get_temp_mut_or_default::<NamedPlaces>(Id::NULL)
                .0
                .push((at, text))
        });
    }
}

fn collect_text(shape: &Shape, clip: Rect, lines: &mut Vec<(Pos2, String)>) {
    match shape {
        Shape::Vec(shapes) => shapes
            .iter()
            .for_each(|shape| collect_text(shape, clip, lines)),
        Shape::Text(text) => {
            let visible = text
                .galley
                .rect
                .translate(text.pos.to_vec2())
                .intersect(clip);
            let is_icon = |character: char| ('\u{e000}'..='\u{f8ff}').contains(&character);
            let words = text
                .galley
                .text()
                .replace(is_icon, "")
                .replace(['\n', '\t'], " ");
            if visible.is_positive() && !words.trim().is_empty() {
                lines.push((visible.center(), words.trim().to_owned()));
            }
        }
        _ => {}
    }
}
