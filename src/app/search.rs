//! The list of every command with its shortcut, narrowed by typing in either language.

use egui::{
    Align2, Context, FontId, Id, Key, Modal, Modifiers, Response, ScrollArea, TextEdit, TextStyle,
    Ui, vec2,
};

use super::{Cx, MenuEntry, icons, menus, theme, unless_refused, widgets};
use crate::{text::Language, view::Color};

const WIDTH: f32 = 480.0;
const LIST_HEIGHT: f32 = 380.0;
const GAP_ABOVE: f32 = 70.0;
/// The room for the menu's name, at the left of a row.
const MENU_COLUMN_WIDTH: f32 = 72.0;

#[derive(Default)]
pub struct CommandSearch {
    typed: String,
    /// The row that Enter chooses.
    highlighted: usize,
}

/// Shows the search if it is open, and closes it when it is done.
pub fn show(open: &mut Option<CommandSearch>, ctx: &Context, entries: &[MenuEntry], cx: &mut Cx) {
    let Some(search) = open else {
        return;
    };
    let id = Id::new("command search");
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, GAP_ABOVE));
    let modal = Modal::new(id)
        .area(area)
        .show(ctx, |ui| search.show(ui, entries));
    if let Some(chosen) = modal.inner {
        cx.send(chosen.command.clone());
    }
    if modal.inner.is_some() || modal.should_close() {
        *open = None;
    }
}

impl CommandSearch {
    /// Gives the entry that was chosen. Enter chooses even a greyed one, so that a user of the
    /// keyboard is told the reason too, in a toast.
    fn show<'e>(&mut self, ui: &mut Ui, entries: &'e [MenuEntry]) -> Option<&'e MenuEntry> {
        ui.set_width(WIDTH);
        // These are taken before the text field can have them.
        let take_key = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let pressed_up = take_key(Key::ArrowUp);
        let pressed_down = take_key(Key::ArrowDown);
        let pressed_enter = take_key(Key::Enter);
        let has_typed = self.text_field(ui).changed();
        ui.separator();

        let found = matching(entries, &self.typed);
        if has_typed {
            self.highlighted = 0;
        } else if pressed_down {
            self.highlighted += 1;
        } else if pressed_up {
            self.highlighted = self.highlighted.saturating_sub(1);
        }
        self.highlighted = self.highlighted.min(found.len().saturating_sub(1));

        let has_highlight_moved = has_typed || pressed_down || pressed_up;
        let clicked = self.list(ui, &found, has_highlight_moved);
        if pressed_enter {
            found.get(self.highlighted).copied()
        } else {
            clicked
        }
    }

    fn text_field(&mut self, ui: &mut Ui) -> Response {
        let field = TextEdit::singleline(&mut self.typed)
            .hint_text(tr!("search-hint"))
            .frame(false)
            .margin(vec2(8.0, 8.0))
            .font(FontId::proportional(15.0))
            .desired_width(f32::INFINITY);
        let response = ui.add(field);
        response.request_focus();
        response
    }

    /// Gives the entry that was clicked.
    fn list<'e>(
        &self,
        ui: &mut Ui,
        found: &[&'e MenuEntry],
        scrolls_to_highlight: bool,
    ) -> Option<&'e MenuEntry> {
        if found.is_empty() {
            ui.weak(tr!("search-nothing"));
        }
        let mut clicked = None;
        let list = ScrollArea::vertical()
            .max_height(LIST_HEIGHT)
            .min_scrolled_height(LIST_HEIGHT);
        list.show(ui, |ui| {
            for (place, &entry) in found.iter().enumerate() {
                let is_highlighted = place == self.highlighted;
                let response = unless_refused(ui, entry.refusal.as_ref(), |ui| {
                    row(ui, entry, is_highlighted)
                });
                if is_highlighted && scrolls_to_highlight {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    clicked = Some(entry);
                }
            }
        });
        clicked
    }
}

/// The entries that hold every word typed, by menu. Those whose title starts with it come first.
fn matching<'e>(entries: &'e [MenuEntry], typed: &str) -> Vec<&'e MenuEntry> {
    let typed = typed.to_lowercase();
    let mut starting = Vec::new();
    let mut holding = Vec::new();
    for entry in entries {
        // One with nothing to do is left out. A refused one is listed, so that it can say why.
        if !entry.enabled && entry.refusal.is_none() {
            continue;
        }
        let titles = Language::ALL.map(|language| language.say(&entry.title).to_lowercase());
        let words = format!("{} {}", titles.join(" "), menus::title(entry.menu)).to_lowercase();
        if titles.iter().any(|title| title.starts_with(&typed)) {
            starting.push(entry);
        } else if typed.split_whitespace().all(|word| words.contains(word)) {
            holding.push(entry);
        }
    }
    starting.sort_by_key(|entry| entry.menu as u8);
    holding.sort_by_key(|entry| entry.menu as u8);
    [starting, holding].concat()
}

/// Its menu, its title, a tick if it is checked, and at the far right its shortcut.
fn row(ui: &mut Ui, entry: &MenuEntry, is_highlighted: bool) -> Response {
    let palette = theme::palette(ui);
    let title = entry.title.to_string();
    let response = widgets::row(ui, &title, is_highlighted, false);
    let font = TextStyle::Body.resolve(ui.style());
    let paint = |at, align, text: &str, color: Color| {
        ui.painter()
            .text(at, align, text, font.clone(), color.into())
    };

    let line = response.rect.shrink2(vec2(8.0, 0.0));
    let menu = menus::title(entry.menu).to_string();
    paint(line.left_center(), Align2::LEFT_CENTER, &menu, palette.weak);
    let title_start = line.left_center() + vec2(MENU_COLUMN_WIDTH, 0.0);
    let title_rect = paint(title_start, Align2::LEFT_CENTER, &title, palette.text);
    if entry.checked {
        let tick_start = title_rect.right_center() + vec2(6.0, 0.0);
        paint(
            tick_start,
            Align2::LEFT_CENTER,
            icons::CHECK,
            palette.accent,
        );
    }
    if let Some(shortcut) = entry.shortcut {
        let keys = menus::shortcut_text(shortcut);
        paint(
            line.right_center(),
            Align2::RIGHT_CENTER,
            &keys,
            palette.weak,
        );
    }
    response
}
