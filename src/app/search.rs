//! The list of every command with its shortcut, narrowed by typing in either language.

use egui::{Align2, Context, Id, Key, Modifiers, ScrollArea, TextEdit, Ui, vec2};

use super::{MenuEntry, menus, widgets};
use crate::text::Language;

#[derive(Default)]
pub struct Search {
    typed: String,
    lit: usize,
}

/// Gives the index of the entry that was chosen.
pub fn show(open: &mut Option<Search>, ctx: &Context, entries: &[MenuEntry]) -> Option<usize> {
    let search = open.as_mut()?;
    let id = Id::new("command search");
    let area = egui::Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
    let modal = egui::Modal::new(id)
        .area(area)
        .show(ctx, |ui| search.show(ui, entries));
    if modal.inner.is_some() || modal.should_close() {
        *open = None;
    }
    modal.inner
}

impl Search {
    fn show(&mut self, ui: &mut Ui, entries: &[MenuEntry]) -> Option<usize> {
        ui.set_width(480.0);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|it| it.consume_key(Modifiers::NONE, key)));
        let field = TextEdit::singleline(&mut self.typed)
            .hint_text(tr!("search-hint"))
            .frame(false)
            .margin(vec2(8.0, 8.0));
        let field = ui.add(
            field
                .font(egui::FontId::proportional(15.0))
                .desired_width(f32::INFINITY),
        );
        field.request_focus();
        ui.separator();

        let found = matching(entries, &self.typed);
        let lit = if field.changed() {
            0
        } else {
            (self.lit + usize::from(down)).saturating_sub(usize::from(up))
        };
        self.lit = lit.min(found.len().saturating_sub(1));
        if found.is_empty() {
            ui.weak(tr!("search-nothing"));
        }
        let mut chosen = found.get(self.lit).copied().filter(|_| enter);
        ScrollArea::vertical()
            .max_height(380.0)
            .min_scrolled_height(380.0)
            .show(ui, |ui| {
                for (place, &index) in found.iter().enumerate() {
                    let response = row(ui, &entries[index], place == self.lit);
                    if place == self.lit && (up || down || field.changed()) {
                        response.scroll_to_me(None);
                    }
                    chosen = chosen.or(response.clicked().then_some(index));
                }
            });
        chosen
    }
}

/// The entries that hold every word typed. Those whose title starts with it come first.
fn matching(entries: &[MenuEntry], typed: &str) -> Vec<usize> {
    let typed = typed.to_lowercase();
    let rank = |entry: &MenuEntry| {
        let titles = Language::ALL.map(|language| language.say(&entry.title).to_lowercase());
        let words = format!("{} {}", titles.join(" "), menus::title(entry.menu)).to_lowercase();
        let holds = entry.enabled && typed.split_whitespace().all(|word| words.contains(word));
        holds.then(|| {
            (
                !titles.iter().any(|title| title.starts_with(&typed)),
                entry.menu as u8,
            )
        })
    };
    let mut found: Vec<_> = entries
        .iter()
        .enumerate()
        .filter_map(|(index, entry)| Some((rank(entry)?, index)))
        .collect();
    found.sort_unstable();
    found.into_iter().map(|(_, index)| index).collect()
}

fn row(ui: &mut Ui, entry: &MenuEntry, is_lit: bool) -> egui::Response {
    let (title, palette) = (entry.title.to_string(), super::theme::palette(ui));
    let response = widgets::row(ui, &title, is_lit, false);
    let (line, font) = (
        response.rect.shrink2(vec2(8.0, 0.0)),
        egui::TextStyle::Body.resolve(ui.style()),
    );
    let write = |at, align, text, color: crate::view::Color| {
        ui.painter()
            .text(at, align, text, font.clone(), color.into())
    };
    write(
        line.left_center(),
        Align2::LEFT_CENTER,
        menus::title(entry.menu).to_string(),
        palette.weak,
    );
    let end = write(
        line.left_center() + vec2(72.0, 0.0),
        Align2::LEFT_CENTER,
        title,
        palette.text,
    )
    .right_center();
    if entry.checked {
        write(
            end + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            super::icons::CHECK.to_owned(),
            palette.accent,
        );
    }
    write(
        line.right_center(),
        Align2::RIGHT_CENTER,
        entry.shortcut.map(menus::spell).unwrap_or_default(),
        palette.weak,
    );
    response
}
