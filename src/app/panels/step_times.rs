//! The time that each phase of a step takes, as bars.

use egui::{Align2, FontId, ScrollArea, Sense, Ui, vec2};

use crate::{
    app::{Cx, icons, widgets},
    message::Message,
};

/// The share of a new step in the running mean.
const SMOOTHING: f64 = 0.1;

#[derive(Default)]
pub struct StepTimes {
    /// In milliseconds, in the order of [`phases`].
    means: [f64; 5],
    last_frame: u32,
}

/// A title and a tooltip for each.
fn phases() -> [(Message, Message); 5] {
    [
        (msg!("times-collide"), msg!("times-collide-tip")),
        (msg!("times-solve"), msg!("times-solve-tip")),
        (msg!("times-tree"), msg!("times-tree-tip")),
        (msg!("times-pairs"), msg!("times-pairs-tip")),
        (msg!("times-impact"), msg!("times-impact-tip")),
    ]
}

impl StepTimes {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx) {
        let frame = cx.workspace.frame();
        let times = frame.world().times();
        let latest = [
            times.collide,
            times.solve,
            times.tree,
            times.pairs,
            times.time_of_impact,
        ];
        if std::mem::replace(&mut self.last_frame, frame.number()) != frame.number() {
            let is_fresh = !cx.workspace.run.is_playing() || self.means == [0.0; 5];
            for (mean, time) in self.means.iter_mut().zip(latest) {
                *mean +=
                    (time.as_secs_f64() * 1e3 - *mean) * if is_fresh { 1.0 } else { SMOOTHING };
            }
        }
        let total: f64 = self.means.iter().sum();
        if total == 0.0 {
            return widgets::empty_state(ui, icons::TIMER, tr!("times-empty"));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.label(widgets::strong(tr!(
                "times-total",
                time = format!("{total:.3}")
            )))
            .on_hover_text(tr!("times-total-tip"));
            for (index, ((title, tip), mean)) in phases().into_iter().zip(self.means).enumerate() {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::hover());
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &title)
                });
                response.on_hover_text(tip.to_string());
                let (name, rest) = rect.split_left_right_at_x(rect.left() + 104.0);
                widgets::clipped_text(ui, name, title.to_string(), cx.palette.text);
                let track = rest.with_max_x(rest.right() - 76.0).shrink2(vec2(0.0, 4.0));
                ui.painter().rect_filled(track, 3.0, cx.palette.raised);
                let bar = track.split_left_right_at_fraction((mean / total) as f32).0;
                ui.painter().rect_filled(bar, 3.0, cx.palette.row(index));
                let (figure, font) = (format!("{mean:.3} ms"), FontId::monospace(11.5));
                ui.painter().text(
                    rect.right_center(),
                    Align2::RIGHT_CENTER,
                    figure,
                    font,
                    cx.palette.weak.into(),
                );
            }
        });
    }
}
