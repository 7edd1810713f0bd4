//! The Findings panel.

use egui::{ScrollArea, Ui};

use super::{MESSAGE_SIZE, details, notices, patch};
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    text::Language,
    view::findings::{
        FindingDetails, FindingKey, FindingList, FindingRow, GroupRow, ListOptions, ListRow, Prose,
        SyntaxNotice,
    },
    workspace::findings::Command,
};

#[derive(Default)]
pub struct FindingsPanel {
    options: ListOptions,
    opened: Option<FindingKey>,
    /// By the findings' revision.
    list: Memo<(u64, Language, ListOptions), FindingList>,
    rows: widgets::OpeningList,
}

impl FindingsPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let findings = &cx.workspace.findings;
        let syntax_errors = SyntaxNotice::all(cx.workspace);
        notices::syntax_errors(ui, &syntax_errors, cx);
        notices::other_scene(ui, cx);
        patch::notice_of_trial(ui, cx);
        if findings.on_show.is_empty() {
            // A script that could not be checked is no ground for saying that all is well.
            if findings.is_busy() {
                widgets::empty_state(ui, icons::HOURGLASS, tr!("findings-reading"));
            } else if syntax_errors.is_empty() {
                widgets::empty_state(ui, icons::CHECK_CIRCLE, tr!("findings-none"));
            }
            return;
        }

        let key = (findings.revision, Language::current(), self.options.clone());
        let list = self
            .list
            .get(key, || FindingList::of(cx.workspace, &self.options));
        ui.horizontal(|ui| {
            let filter = &mut self.options.filter;
            widgets::filter_bar(
                ui,
                filter,
                list.counts,
                tr!("findings-notes-switch"),
                tr!("findings-search"),
            );
        });
        if list.rows.is_empty() {
            widgets::nothing_matches(ui, &mut self.options.filter);
            return;
        }

        let opened = self.opened.as_ref().and_then(|key| list.find(key));
        let mut clicked = None;
        self.rows.show(
            ui,
            ScrollArea::vertical(),
            list.rows.len(),
            opened,
            |ui, index| {
                let is_clicked = match &list.rows[index] {
                    ListRow::Group(group) => group_row(ui, group, cx),
                    ListRow::Finding(row) => finding_row(ui, row, opened == Some(index), cx),
                };
                if is_clicked {
                    clicked = Some(index);
                }
            },
        );
        match clicked.map(|index| &list.rows[index]) {
            Some(ListRow::Group(group)) => self.options.toggle(group),
            Some(ListRow::Finding(_)) if clicked == opened => self.opened = None,
            Some(ListRow::Finding(row)) => {
                self.opened = Some(row.key.clone());
                self.rows.reveal_opened();
                cx.send(Command::Visit(Box::new(
                    findings.on_show[row.index].clone(),
                )));
            }
            None => {}
        }
    }
}

/// Returns whether it was clicked.
fn group_row(ui: &mut Ui, group: &GroupRow, cx: &Cx) -> bool {
    let caret = if group.is_open {
        icons::CARET_DOWN
    } else {
        icons::CARET_RIGHT
    };
    let mut place = format!("{} {caret}", group.count);
    if group.has_out_of_date && !group.is_open {
        place = format!("{}  {place}", tr!("findings-out-of-date"));
    }
    let row = widgets::ListRow {
        icon: widgets::severity_icon(group.severity),
        color: cx.palette.severity(group.severity),
        title: Some(&group.title),
        words: &Prose::plain(&group.names),
        words_color: cx.palette.weak,
        keeps_end: false,
        repeats: 1,
        place: &place,
        place_color: cx.palette.text,
        is_lit: false,
    };
    row.show(ui).clicked()
}

/// Returns whether its line was clicked.
fn finding_row(ui: &mut Ui, row: &FindingRow, is_opened: bool, cx: &mut Cx) -> bool {
    let palette = cx.palette;
    let finding = &cx.workspace.findings.on_show[row.index];
    let out_of_date = tr!("findings-out-of-date");
    let mut line = widgets::ListRow {
        icon: "",
        color: palette.severity(row.severity),
        title: row.title.as_deref(),
        words: &row.words,
        words_color: palette.text,
        keeps_end: false,
        repeats: row.repeats as usize,
        place: &row.place,
        place_color: palette.weak,
        is_lit: is_opened,
    };
    if row.title.is_some() {
        line.icon = widgets::severity_icon(row.severity);
        line.words_color = palette.weak;
    }
    if row.is_out_of_date {
        line.words_color = palette.weak;
        line.place = &out_of_date;
        line.place_color = palette.warning;
    }
    let response = line.show(ui);
    if is_opened {
        let details = FindingDetails::of(finding, cx.workspace);
        widgets::opened_part(ui, |ui| details::show(ui, &details, cx));
        return response.clicked();
    }
    let with_tooltip = response.on_hover_ui(|ui| {
        widgets::prose(ui, &Prose::of(&finding.message), MESSAGE_SIZE, palette.text);
    });
    with_tooltip.clicked()
}
