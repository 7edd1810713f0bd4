//! What scripts have logged and thrown, by frame.

use egui::{Align2, CursorIcon, FontId, ScrollArea, Ui, vec2};

use crate::{
    app::{Cx, icons, widgets},
    frame::{Actor, Remark},
    timeline::DatedRemark,
    view,
    workspace::{self, Panel, Run, scripting::Command},
};

#[derive(Default)]
pub struct Console {
    /// The run's generation and first frame when `lines` was begun, and how much of its remarks
    /// has been read.
    read: ((u64, u32), usize),
    lines: Vec<Line>,
    failures: usize,
}

/// Remarks that say the same, one after the other.
struct Line {
    /// The first one's place on the remarks.
    place: usize,
    count: usize,
}

impl Console {
    fn catch_up(&mut self, run: &Run) {
        let remarks = run.history().remarks().all();
        let identity = (run.generation, run.history().start());
        if self.read.0 != identity || self.read.1 > remarks.len() {
            *self = Self {
                read: (identity, 0),
                ..Self::default()
            };
        }
        for (place, dated) in remarks
            .iter()
            .enumerate()
            .skip(std::mem::replace(&mut self.read.1, remarks.len()))
        {
            let is_failure = matches!(dated.remark, Remark::Exception(_) | Remark::Stopped(_));
            self.failures += usize::from(is_failure);
            match self.lines.last_mut() {
                Some(last)
                    if (&remarks[last.place].remark, &remarks[last.place].actor)
                        == (&dated.remark, &dated.actor) =>
                {
                    last.count += 1;
                }
                _ => self.lines.push(Line { place, count: 1 }),
            }
        }
    }

    /// A script that has thrown has left work undone, which the user must know even with the
    /// console hidden.
    pub fn alarm(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.catch_up(&cx.workspace.run);
        if self.failures > 0 {
            let pill = widgets::pill(
                ui,
                format!("{} {}", icons::BUG, self.failures),
                cx.palette.error,
            );
            let pill = pill.on_hover_text(tr!("console-failures", count = self.failures));
            if pill.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                cx.send(workspace::Command::Show(Panel::Console));
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.catch_up(&cx.workspace.run);
        if self.lines.is_empty() {
            return widgets::empty_state(ui, icons::TERMINAL, tr!("console-empty"));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let remarks = cx.workspace.run.history().remarks().all();
        let list = ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true);
        list.show_rows(ui, widgets::ROW_HEIGHT, self.lines.len(), |ui, visible| {
            self.lines[visible]
                .iter()
                .for_each(|line| row(ui, &remarks[line.place], line.count, cx));
        });
    }
}

fn row(ui: &mut Ui, dated: &DatedRemark, count: usize, cx: &mut Cx) {
    const FRAME_ROOM: f32 = 44.0;
    let remark = &dated.remark;
    let (palette, frame) = (cx.palette, cx.workspace.run.playhead());
    let (text, color) = view::scripting::remark_words(remark, palette);
    let response = widgets::row(ui, &text, false, dated.frame == frame);
    let (rect, painter) = (response.rect, ui.painter());
    let number_end = rect.left_center() + vec2(FRAME_ROOM - 8.0, 0.0);
    painter.text(
        number_end,
        Align2::RIGHT_CENTER,
        dated.frame,
        FontId::monospace(11.0),
        palette.weak.into(),
    );
    let place = if let Actor::Script(place) = &dated.actor {
        place.as_ref()
    } else {
        None
    };
    let origin = place
        .map(|it| view::line_name(&it.file, it.line))
        .unwrap_or_default();
    let end = rect.right_center() - vec2(10.0, 0.0);
    let origin = painter.text(
        end,
        Align2::RIGHT_CENTER,
        origin,
        FontId::proportional(11.5),
        palette.accent.into(),
    );
    let shown = if count > 1 {
        format!("×{count}  {text}")
    } else {
        text.clone()
    };
    let room = rect
        .with_min_x(rect.left() + FRAME_ROOM)
        .with_max_x(origin.left() - 6.0);
    widgets::clipped_text(
        ui,
        room,
        shown,
        color.faded(if dated.frame > frame { 0.5 } else { 1.0 }),
    );
    if response.on_hover_text(text).clicked() {
        cx.send(workspace::Command::Seek(dated.frame));
        place
            .into_iter()
            .for_each(|place| cx.send(Command::Show(place.file.to_string(), place.line)));
    }
}
