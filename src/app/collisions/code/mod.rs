//! The Groups workspace on a cocos2d-x project.

mod diagram;
mod lists;
mod patch;
mod why;

use std::{path::PathBuf, sync::Arc};

use egui::{Button, RichText, Ui};

use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    diagnose::pairs::{ScriptLine, Wish},
    text::{Language, effects::EffectLine},
    view::{
        Camera,
        code::{CodeOverview, Diagram},
        findings::PatchRow,
        groups::WhyView,
    },
    workspace::{
        Command, Panel,
        code::{self, Tuning},
    },
};

/// Of the errors and warnings, above the grid.
const MOST_ALARMS: usize = 2;

#[derive(Default)]
pub struct CodePanels {
    page: Page,
    /// Of the project that the page was chosen in.
    folder: PathBuf,
    overview: Memo<Key, CodeOverview>,
    diagram: Memo<Key, Diagram>,
    /// As it was when the diagram was last drawn. None while that is hidden.
    diagram_camera: Option<Camera>,
    patch: Memo<Key, Vec<PatchRow>>,
    why: Memo<(Key, [usize; 2], Option<Wish>), WhyView>,
    /// With the pair that it was said of.
    wish: ([usize; 2], Option<Wish>),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Pairs,
    Kinds,
    Listeners,
}

/// Every change makes a new `Arc`.
struct Key(Arc<Tuning>, Language);

impl Key {
    fn of(tuning: &Arc<Tuning>) -> Self {
        Self(tuning.clone(), Language::current())
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

impl CodePanels {
    fn overview(&mut self, tuning: &Arc<Tuning>) -> &CodeOverview {
        self.overview
            .get(Key::of(tuning), || CodeOverview::of(&tuning.kinds))
    }

    /// Returns whether the grid is to follow. Otherwise another page has taken its place.
    pub fn show_above_grid(&mut self, ui: &mut Ui, tuning: &Arc<Tuning>, cx: &mut Cx) -> bool {
        if self.folder != tuning.kinds.project.folder {
            self.folder.clone_from(&tuning.kinds.project.folder);
            self.page = Page::Pairs;
        }
        ui.horizontal_wrapped(|ui| self.header(ui, tuning, cx));
        if tuning.has_changes() {
            let text = RichText::new(tr!("code-not-applied")).size(12.0);
            ui.label(text.color(cx.palette.accent));
        }
        if diagram::tuning_to_draw(cx.workspace).is_none() {
            way_back_to_ring(ui, cx);
        }
        match self.page {
            Page::Kinds => self.show_kinds(ui, tuning, cx),
            Page::Listeners => self.show_listeners(ui, tuning, cx),
            Page::Pairs => {
                alarms(ui, cx);
                self.what_is_missing(ui, tuning, cx);
            }
        }
        self.page == Page::Pairs
    }

    fn header(&mut self, ui: &mut Ui, tuning: &Tuning, cx: &mut Cx) {
        let kinds = &tuning.kinds;
        for (page, title) in [
            (Page::Pairs, tr!("code-page-pairs")),
            (
                Page::Kinds,
                tr!("code-page-kinds", count = kinds.part.kinds.len()),
            ),
            (
                Page::Listeners,
                tr!("code-page-listeners", count = kinds.part.listeners.len()),
            ),
        ] {
            ui.selectable_value(&mut self.page, page, title);
        }
        let has_choice = tuning
            .parts
            .iter()
            .any(|part| part.kinds != kinds.part.kinds || part.game != kinds.part.game);
        if has_choice {
            let mut name = kinds.part.name.clone();
            let all = tuning.parts.iter().map(|part| {
                let title = if part.is_whole_game {
                    tr!("code-whole-game", name = &part.name)
                } else {
                    part.name.clone()
                };
                (part.name.clone(), title)
            });
            let picker = widgets::choice(ui, "code part", &mut name, all);
            if picker.on_hover_text(tr!("code-part-tip")).changed() {
                cx.send(code::Command::Narrow(name));
            }
        }
        if tuning.has_changes() {
            let label = RichText::new(format!("{} {}", icons::GIT_DIFF, tr!("code-show-patch")));
            if ui
                .add(Button::new(label.color(cx.palette.accent)))
                .clicked()
            {
                cx.send(Command::Show(Panel::Changes));
            }
        }
    }

    fn what_is_missing(&mut self, ui: &mut Ui, tuning: &Arc<Tuning>, cx: &Cx) {
        let overview = self.overview(tuning);
        let incomplete = overview.incomplete().count();
        let gaps = overview
            .caveats
            .iter()
            .filter(|caveat| caveat.is_warning)
            .count();
        for (count, text) in [
            (incomplete, tr!("code-left-out", count = incomplete)),
            (gaps, tr!("code-has-gaps", count = gaps)),
        ] {
            let text = RichText::new(format!("{} {text}", icons::QUESTION))
                .size(12.0)
                .color(cx.palette.note);
            if count > 0 && ui.add(Button::new(text).frame(false).wrap()).clicked() {
                self.page = Page::Kinds;
            }
        }
    }
}

fn way_back_to_ring(ui: &mut Ui, cx: &mut Cx) {
    ui.horizontal_wrapped(|ui| {
        // Restarting leaves what the user has drawn.
        if cx.workspace.scene().nodes.is_empty() && ui.button(tr!("code-back-to-ring")).clicked() {
            cx.send(Command::Restart);
            cx.send(Command::Play(false));
        }
        widgets::hint(ui, tr!("code-stand-ins"));
    });
}

fn alarms(ui: &mut Ui, cx: &mut Cx) {
    let mut lines = Vec::new();
    for finding in cx
        .workspace
        .findings
        .all
        .iter()
        .filter(|finding| finding.is_alarm())
    {
        if let Some(place) = &finding.place {
            let line = ScriptLine::new(&place.file, place.line);
            lines.push(EffectLine {
                text: msg!(
                    "file-at",
                    place = line.to_string(),
                    cause = finding.message.clone()
                ),
                is_warning: true,
                line: Some(line),
            });
        }
    }
    widgets::effect_lines(ui, &lines, MOST_ALARMS, cx);
}
