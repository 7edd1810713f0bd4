//! The list of all keys. It is made from the menus' entries, so it can't fall behind them.

use egui::{Context, Grid, ScrollArea, Ui};

use super::{Menu, MenuEntry, menus, widgets};
use crate::workspace::Command;

const DIALOG_WIDTH: f32 = 900.0;
/// Of the window's height.
const MOST_LIST_SHARE: f32 = 0.72;
const COLUMNS: [&[Menu]; 3] = [
    &[Menu::File, Menu::Edit, Menu::Help],
    &[Menu::Tools, Menu::Run, Menu::Rules, Menu::Lessons],
    &[Menu::View, Menu::Panels, Menu::Overlays],
];

/// Returns whether the user has closed it.
pub fn show(ctx: &Context, entries: &[MenuEntry]) -> bool {
    let modal = widgets::dialog(ctx, &tr!("command-shortcuts"), |ui| {
        widgets::set_dialog_width(ui, DIALOG_WIDTH);
        let most_height = ctx.screen_rect().height() * MOST_LIST_SHARE;
        let area = ScrollArea::vertical()
            .min_scrolled_height(most_height)
            .max_height(most_height);
        area.show(ui, |ui| {
            ui.columns(COLUMNS.len(), |columns| {
                for (ui, menus) in columns.iter_mut().zip(COLUMNS) {
                    for &menu in menus {
                        section(ui, menus::title(menu).to_string(), &keys_in(menu, entries));
                    }
                }
                section(
                    &mut columns[1],
                    tr!("shortcuts-scene"),
                    &keys_outside_menus(),
                );
            });
        });
        widgets::dialog_buttons(ui, |ui| {
            widgets::primary_button(ui, tr!("window-close")).clicked()
        })
    });
    modal.inner || modal.should_close()
}

/// Each with what it does.
fn keys_in(menu: Menu, entries: &[MenuEntry]) -> Vec<[String; 2]> {
    let mut rows = Vec::new();
    for entry in entries.iter().filter(|entry| entry.menu == menu) {
        if let Some(shortcut) = entry.shortcut {
            // Its title is that of whichever it would do now.
            let title = match entry.command {
                Command::Play(_) => tr!("shortcuts-play"),
                _ => entry.title.to_string(),
            };
            rows.push([menus::shortcut_text(shortcut), title]);
        }
    }
    rows
}

fn keys_outside_menus() -> [[String; 2]; 3] {
    [
        [tr!("shortcuts-right-drag"), tr!("shortcuts-pan")],
        [tr!("shortcuts-wheel"), tr!("shortcuts-zoom")],
        ["Esc".to_owned(), tr!("shortcuts-escape")],
    ]
}

fn section(ui: &mut Ui, title: String, rows: &[[String; 2]]) {
    const KEYS_WIDTH: f32 = 88.0;
    if rows.is_empty() {
        return;
    }
    widgets::section(ui, &title);
    let grid = Grid::new(title)
        .num_columns(2)
        .min_col_width(KEYS_WIDTH)
        .min_row_height(0.0);
    grid.spacing([6.0, 3.0]).show(ui, |ui| {
        for [keys, what] in rows {
            ui.label(widgets::strong(keys));
            ui.add(egui::Label::new(what).wrap());
            ui.end_row();
        }
    });
}
