//! A script's code, with verdicts and findings in the margin.

use egui::{Align2, FontId, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use crate::{
    app::{Cx, icons, widgets},
    view::{
        self,
        scripting::{Note, notes_at},
    },
    workspace::{self, scripting::Command},
};

const LINE_HEIGHT: f32 = 17.0;
const MARGIN: f32 = 48.0;
/// Minified code is cut here, since all of a line is laid out to show any of it.
const LONGEST_LINE: usize = 400;

#[derive(Default)]
pub struct SourcePanel {
    /// The request that was last scrolled to.
    visit: u64,
    /// The line whose notes are spelled out.
    line: u32,
}

impl SourcePanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (workspace, scripting) = (cx.workspace, &cx.workspace.scripting);
        let reading = &workspace.findings.knowledge.library.reading;
        let Some((file, wanted)) = scripting
            .shown
            .as_ref()
            .and_then(|(path, line)| Some((reading.file(path)?, *line)))
        else {
            return widgets::empty_state(ui, icons::CODE, tr!("source-empty"));
        };
        let is_new_visit = std::mem::replace(&mut self.visit, scripting.visits) != scripting.visits;
        if is_new_visit {
            self.line = wanted;
        }
        self.header(ui, &file.path, cx);

        let mut list = ScrollArea::both().auto_shrink(false);
        if is_new_visit {
            let code = file.line(wanted).unwrap_or_default();
            let indent = shown_code(code)
                .chars()
                .take_while(|it| *it == ' ')
                .count()
                .saturating_sub(8);
            let top = wanted as f32 * LINE_HEIGHT - ui.available_height() * 0.5;
            list = list.scroll_offset(vec2(indent as f32 * 7.0, top.max(0.0)));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, LINE_HEIGHT, file.line_count(), |ui, visible| {
            for number in visible.map(|index| index as u32 + 1) {
                let notes = notes_at(workspace, &file.path, number, cx.palette);
                if line(
                    ui,
                    number,
                    file.line(number).unwrap_or_default(),
                    &notes,
                    number == self.line,
                    cx,
                ) {
                    self.line = number;
                }
            }
        });
    }

    fn header(&self, ui: &mut Ui, path: &str, cx: &mut Cx) {
        ui.horizontal(|ui| {
            ui.label(widgets::strong(view::line_name(path, self.line)))
                .on_hover_text(path);
            if widgets::icon_button(ui, icons::ARROWS_OUT, tr!("panel-enlarge")).clicked() {
                cx.send(workspace::Request::Enlarge(workspace::Panel::Source));
            }
            if let Some(project) = cx.workspace.project()
                && widgets::icon_button(ui, icons::COPY, tr!("source-copy-path")).clicked()
            {
                ui.ctx()
                    .copy_text(project.root().join(path).display().to_string());
            }
            let mut is_on = !cx.workspace.scripting.options.switched_off.contains(path);
            if ui
                .checkbox(&mut is_on, tr!("source-runs"))
                .on_hover_text(tr!("source-runs-tip"))
                .changed()
            {
                cx.send(Command::Switch(path.to_owned(), is_on));
            }
        });
        // Findings have their own panel, which is in view beside this one.
        for note in notes_at(cx.workspace, path, self.line, cx.palette)
            .iter()
            .filter(|it| !it.is_finding)
            .take(2)
        {
            let label =
                egui::Label::new(RichText::new(&note.text).size(12.0).color(note.color)).wrap();
            if ui
                .add(label.sense(Sense::click()))
                .on_hover_text(tr!("source-go-to-frame"))
                .clicked()
            {
                note.frame
                    .into_iter()
                    .for_each(|frame| cx.send(workspace::Command::Seek(frame)));
            }
        }
    }
}

fn shown_code(code: &str) -> String {
    code.chars()
        .take(LONGEST_LINE)
        .collect::<String>()
        .replace('\t', "    ")
}

/// Returns whether it was clicked.
fn line(ui: &mut Ui, number: u32, code: &str, notes: &[Note], is_current: bool, cx: &Cx) -> bool {
    let is_comment = ["//", "/*", "*"]
        .iter()
        .any(|start| code.trim_start().starts_with(start));
    let ink = if is_comment {
        cx.palette.weak
    } else {
        cx.palette.text
    };
    let galley = ui
        .painter()
        .layout_no_wrap(shown_code(code), FontId::monospace(11.5), ink.into());
    let width = (MARGIN + galley.size().x + 12.0).max(ui.available_width());
    let (rect, _) = ui.allocate_exact_size(vec2(width, LINE_HEIGHT), Sense::hover());
    let in_view = Rect::from_x_y_ranges(ui.clip_rect().x_range(), rect.y_range());
    let response = ui.interact(in_view, ui.id().with(number), Sense::click());
    widgets::name_with(&response, || format!("{number} {}", code.trim()));

    let painter = ui.painter();
    let tint = notes.first().map_or(cx.palette.accent, |note| note.color);
    if is_current || notes.iter().any(|note| note.is_finding) {
        painter.rect_filled(
            in_view,
            0.0,
            tint.faded(if is_current { 0.22 } else { 0.1 }),
        );
    }
    painter.galley(
        rect.left_center() + vec2(MARGIN, -galley.size().y / 2.0),
        galley,
        ink.into(),
    );
    // The margin stays put while the code scrolls sideways.
    painter.rect_filled(
        in_view.with_max_x(in_view.left() + MARGIN),
        0.0,
        cx.palette.panel,
    );
    let at = |x: f32| in_view.left_center() + vec2(x, 0.0);
    painter.text(
        at(30.0),
        Align2::RIGHT_CENTER,
        number,
        FontId::monospace(10.5),
        cx.palette.weak.into(),
    );
    if let Some(note) = notes.first() {
        let icon = if note.is_sound {
            icons::CHECK
        } else {
            icons::WARNING
        };
        painter.text(
            at(39.0),
            Align2::CENTER_CENTER,
            icon,
            FontId::proportional(12.0),
            note.color.into(),
        );
        response.clone().on_hover_ui(|ui| {
            notes
                .iter()
                .for_each(|note| _ = ui.colored_label(note.color, &note.text))
        });
    }
    response.clicked()
}
