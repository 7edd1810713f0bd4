//! The frame's callbacks in firing order, and stepping through them.

use egui::{RichText, ScrollArea, Ui};

use super::{breakpoints::subject_menu, lines};
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    frame::LogEntry,
    rules::Callback,
    view::history::{self, Filter, Row},
    workspace::{self, Stamp, Workspace, history::Command},
};

#[derive(Default)]
pub struct CallbacksPanel {
    filter: Filter,
    rows: Memo<(Stamp, Filter), Vec<Row>>,
    /// The callback that was last brought into view.
    revealed: Option<(u32, u32)>,
}

/// The nearest frame before or after this one in which a touch begins or ends.
fn eventful_frame(workspace: &Workspace, filter: &Filter, forwards: bool) -> Option<u32> {
    let (playhead, frame) = (workspace.run.playhead(), workspace.run.whole_frame());
    let exists = |pair: [_; 2]| pair.iter().all(|id| *id < frame.next_component());
    let lanes = workspace
        .run
        .history()
        .lanes()
        .all
        .iter()
        .filter(|lane| lane.is_heard || filter.silent);
    let lanes = lanes
        .filter(|lane| !exists(lane.colliders) || filter.subject.covers(frame, lane.colliders));
    let edges = lanes
        .flat_map(|lane| &lane.spans)
        .flat_map(|span| [Some(span.begin), span.end()])
        .flatten();
    if forwards {
        edges.filter(|&it| it > playhead).min()
    } else {
        edges.filter(|&it| it < playhead).max()
    }
}

impl CallbacksPanel {
    pub fn rows(&mut self, workspace: &Workspace) -> &[Row] {
        let (run, filter) = (&workspace.run, &self.filter);
        self.rows.get((workspace.stamp(), filter.clone()), || {
            history::rows(run.whole_frame(), filter, run.callback())
        })
    }

    /// To the next or the previous callback in the list, or else to the next or the previous frame.
    pub fn stepping(&self, workspace: &Workspace, forwards: bool) -> workspace::Command {
        let (run, current) = (&workspace.run, workspace.run.callback());
        let mut numbers = run
            .whole_frame()
            .callbacks()
            .filter(|it| self.filter.lists(run.whole_frame(), it))
            .map(|entry| entry.number);
        let found = match forwards {
            true => numbers.find(|&number| Some(number) > current),
            false => {
                current.and_then(|current| numbers.take_while(|&number| number < current).last())
            }
        };
        match found {
            Some(number) => Command::StopAt(Some(number)).into(),
            None if forwards => workspace::Command::Step,
            None => workspace::Command::Seek(
                run.playhead().saturating_sub(u32::from(current.is_none())),
            ),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.horizontal(|ui| self.toolbar(ui, cx));
        let (run, workspace) = (&cx.workspace.run, cx.workspace);
        let current = run.callback().map(|number| (run.playhead(), number));
        let to_reveal =
            current.filter(|_| std::mem::replace(&mut self.revealed, current) != current);
        let (frame, rows) = (run.whole_frame(), self.rows(workspace));
        if rows.is_empty() {
            let unheard = frame
                .callbacks()
                .filter(|entry| entry.audience.is_err())
                .count();
            widgets::hint(
                ui,
                if unheard > 0 && !self.filter.silent {
                    tr!("callback-unheard", count = unheard)
                } else {
                    tr!("callback-none")
                },
            );
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let is_current = |row: &Row| matches!(row, Row::Callback(index) if matches!(&frame.log()[*index], LogEntry::Callback(it) if Some(it.number) == run.callback()));
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if let Some(place) = to_reveal.and_then(|_| rows.iter().position(is_current)) {
            list = list.vertical_scroll_offset((place as f32 - 1.0).max(0.0) * widgets::ROW_HEIGHT);
        }
        list.show_rows(ui, widgets::ROW_HEIGHT, rows.len(), |ui, visible| {
            rows[visible]
                .iter()
                .for_each(|row| lines::show(ui, frame, *row, is_current(row), cx));
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let buttons = [
            (
                icons::CARET_DOUBLE_LEFT,
                tr!("callback-previous-touch"),
                false,
                true,
            ),
            (icons::CARET_UP, tr!("callback-previous"), false, false),
            (icons::CARET_DOWN, tr!("callback-next"), true, false),
            (
                icons::CARET_DOUBLE_RIGHT,
                tr!("callback-next-touch"),
                true,
                true,
            ),
        ];
        for (icon, label, forwards, by_touch) in buttons {
            match (widgets::icon_button(ui, icon, label).clicked(), by_touch) {
                (true, true) => {
                    cx.send(eventful_frame(cx.workspace, &self.filter, forwards).map_or(
                        workspace::Command::Toast(msg!("callback-no-more")),
                        workspace::Command::Seek,
                    ))
                }
                (true, false) => cx.send(self.stepping(cx.workspace, forwards)),
                (false, _) => {}
            }
        }
        ui.separator();
        let rules = cx.workspace.scene().rules;
        ui.spacing_mut().button_padding.x = 4.0;
        for (callback, is_on) in Callback::ALL.into_iter().zip(&mut self.filter.kinds) {
            let color = if *is_on {
                history::callback_color(callback, cx.palette)
            } else {
                cx.palette.weak.faded(0.6)
            };
            let button = egui::Button::new(
                RichText::new(history::short_name(callback, rules))
                    .size(11.0)
                    .color(color),
            )
            .frame(*is_on);
            *is_on ^= ui
                .add(button)
                .on_hover_text(tr!("callback-kind-tip", name = callback.name_under(rules)))
                .clicked();
        }
        self.filter.silent ^= widgets::icon_toggle(
            ui,
            icons::BELL_SLASH,
            tr!("callback-silent"),
            self.filter.silent,
        )
        .clicked();
        subject_menu(ui, "callbacks", &mut self.filter.subject, cx);
    }
}
