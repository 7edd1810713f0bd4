//! The Source panel.

use egui::{
    Align2, FontId, Rect, Response, ScrollArea, Sense, TextFormat, Ui, Vec2, text::LayoutJob, vec2,
};

use crate::{
    app::{Cx, icons, unless_refused, widgets},
    view::{
        Palette,
        scripting::{CodeLine, NoteKind, SourceHeader, SourceView},
    },
    workspace::{Command, Panel, Request, scripting},
};

const LINE_HEIGHT: f32 = 17.0;
const NOTE_SIZE: f32 = 12.0;
const CODE_SIZE: f32 = 11.5;
/// Roughly, at that size.
const CHARACTER_WIDTH: f32 = 7.0;
const ROOM_AFTER_CODE: f32 = 12.0;
/// The margin has the line's number and then an icon. These are from its left edge.
const NUMBER_END: f32 = 30.0;
const ICON_CENTER: f32 = 39.0;
const MARGIN_WIDTH: f32 = 48.0;
/// The opacity of the colour behind a line.
const CURRENT_LINE_TINT: f32 = 0.22;
const FINDING_TINT: f32 = 0.1;

#[derive(Default)]
pub struct SourcePanel {
    /// The request that was last scrolled to.
    visit: u64,
    /// The line whose notes are spelled out.
    current_line: u32,
}

impl SourcePanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let source = match SourceView::of(cx.workspace) {
            Ok(source) => source,
            Err(why_empty) => {
                widgets::empty_state(ui, icons::CODE, why_empty.to_string());
                // JavaScript is run without being read, and an editor can still show it.
                if let Some(shown) = &cx.workspace.scripting.shown
                    && cx.workspace.folder_to_edit().is_ok()
                    && widgets::centered_button(ui, tr!("editor-open")).clicked()
                {
                    cx.send(scripting::Command::OpenInEditor(
                        shown.file.clone(),
                        shown.line,
                    ));
                }
                return;
            }
        };
        let palette = cx.palette;
        let is_new_visit = self.visit != cx.workspace.scripting.visits;
        if is_new_visit {
            self.visit = cx.workspace.scripting.visits;
            self.current_line = source.wanted_line;
        }
        let header = source.header(self.current_line, palette);
        ui.horizontal_wrapped(|ui| title_row(ui, &header, cx));
        verdicts(ui, &header, cx);

        let mut list = ScrollArea::both().auto_shrink(false);
        if is_new_visit {
            let line = source.line(source.wanted_line, palette);
            list = list.scroll_offset(offset_to_show(&line, ui.available_height()));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, LINE_HEIGHT, source.line_count(), |ui, visible| {
            for index in visible {
                let line = source.line(index as u32 + 1, palette);
                let is_current = line.number == self.current_line;
                if show_line(ui, &line, is_current, palette).clicked() {
                    self.current_line = line.number;
                }
            }
        });
    }
}

/// Puts the line half way down, and scrolls past most of a deep indent, since the panel is narrow.
fn offset_to_show(line: &CodeLine, panel_height: f32) -> Vec2 {
    const INDENT_LEFT_IN_VIEW: usize = 8;
    let hidden_spaces = line.indent().saturating_sub(INDENT_LEFT_IN_VIEW);
    let top = line.number as f32 * LINE_HEIGHT - panel_height / 2.0;
    vec2(hidden_spaces as f32 * CHARACTER_WIDTH, top.max(0.0))
}

fn title_row(ui: &mut Ui, header: &SourceHeader, cx: &mut Cx) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.label(widgets::strong(&header.title))
        .on_hover_text(header.path);
    if widgets::icon_button(ui, icons::ARROWS_OUT, tr!("panel-enlarge")).clicked() {
        cx.send(Request::Enlarge(Panel::Source));
    }
    widgets::editor_button(ui, header.path, header.line, cx);
    if let Some(path) = &header.path_on_disk
        && widgets::icon_button(ui, icons::COPY, tr!("source-copy-path")).clicked()
    {
        ui.ctx().copy_text(path.display().to_string());
    }
    // C++ and Lua are only read.
    if cx.workspace.tuning().is_some() {
        return;
    }
    let switch = &header.switch;
    let mut is_on = switch.is_on;
    let tick = unless_refused(ui, switch.refusal.as_ref(), |ui| {
        ui.checkbox(&mut is_on, tr!("source-runs"))
    });
    if tick.on_hover_text(tr!("source-runs-tip")).changed() {
        cx.send(switch.toggle.clone());
    }
}

fn verdicts(ui: &mut Ui, header: &SourceHeader, cx: &mut Cx) {
    for verdict in &header.verdicts {
        let label = widgets::prose(ui, &verdict.text, NOTE_SIZE, verdict.color);
        if let Some(frame) = verdict.frame
            && label.on_hover_text(tr!("source-go-to-frame")).clicked()
        {
            cx.send(Command::Seek(frame));
        }
    }
}

fn show_line(ui: &mut Ui, line: &CodeLine, is_current: bool, palette: &Palette) -> Response {
    let mut job = LayoutJob::default();
    for (code, highlight) in &line.pieces {
        let ink = palette.code(*highlight);
        job.append(
            code,
            0.0,
            TextFormat::simple(FontId::monospace(CODE_SIZE), ink.into()),
        );
    }
    let code = ui.painter().layout_job(job);
    let width = (MARGIN_WIDTH + code.size().x + ROOM_AFTER_CODE).max(ui.available_width());
    let (whole, _) = ui.allocate_exact_size(vec2(width, LINE_HEIGHT), Sense::hover());
    // The tint, the margin and the click keep to the view while the code scrolls sideways.
    let in_view = Rect::from_x_y_ranges(ui.clip_rect().x_range(), whole.y_range());
    let response = ui.interact(in_view, ui.id().with(line.number), Sense::click());
    widgets::name_with(&response, || {
        format!("{} {}", line.number, line.code().trim())
    });

    let tint = line.notes.first().map_or(palette.accent, |note| note.color);
    if is_current {
        ui.painter()
            .rect_filled(in_view, 0.0, tint.faded(CURRENT_LINE_TINT));
    } else if line.has_fault() {
        ui.painter()
            .rect_filled(in_view, 0.0, tint.faded(FINDING_TINT));
    }
    let corner = whole.left_center() + vec2(MARGIN_WIDTH, -code.size().y / 2.0);
    ui.painter().galley(corner, code, palette.text.into());
    paint_margin(
        ui,
        in_view.with_max_x(in_view.left() + MARGIN_WIDTH),
        line,
        palette,
    );

    if line.notes.is_empty() {
        return response;
    }
    response.on_hover_ui(|ui| {
        for note in &line.notes {
            widgets::prose(ui, &note.text, NOTE_SIZE, note.color);
        }
    })
}

fn paint_margin(ui: &Ui, margin: Rect, line: &CodeLine, palette: &Palette) {
    let painter = ui.painter();
    painter.rect_filled(margin, 0.0, palette.panel);
    painter.text(
        margin.left_center() + vec2(NUMBER_END, 0.0),
        Align2::RIGHT_CENTER,
        line.number,
        FontId::monospace(10.5),
        palette.weak.into(),
    );
    if let Some(worst) = line.notes.first() {
        let icon = if worst.kind == NoteKind::Applied {
            icons::CHECK
        } else {
            icons::WARNING
        };
        painter.text(
            margin.left_center() + vec2(ICON_CENTER, 0.0),
            Align2::CENTER_CENTER,
            icon,
            FontId::proportional(12.0),
            worst.color.into(),
        );
    }
}
