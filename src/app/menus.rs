//! Entries as menus and as keys. Both give the index of the entry that was chosen.

use egui::{Button, Context, Event, Key, KeyboardShortcut, Modifiers, Ui};

use super::{Menu, MenuEntry, icons};
use crate::message::Message;

pub fn title(menu: Menu) -> Message {
    match menu {
        Menu::File => msg!("menu-file"),
        Menu::Edit => msg!("menu-edit"),
        Menu::View => msg!("menu-view"),
        Menu::Run => msg!("menu-run"),
        Menu::Help => msg!("menu-help"),
        Menu::Panels => msg!("menu-panels"),
        Menu::Overlays => msg!("panel-overlays"),
        Menu::Tools => msg!("menu-tools"),
        Menu::Rules => msg!("menu-rules"),
    }
}

pub fn bar(ui: &mut Ui, entries: &[MenuEntry]) -> Option<usize> {
    let menus = [Menu::File, Menu::Edit, Menu::View, Menu::Run, Menu::Help];
    let chosen = menus.map(|menu| {
        ui.menu_button(title(menu).to_string(), |ui| items(ui, menu, entries))
            .inner
    });
    chosen.into_iter().flatten().flatten().next()
}

pub fn items(ui: &mut Ui, menu: Menu, entries: &[MenuEntry]) -> Option<usize> {
    ui.set_min_width(210.0);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;
    let mut chosen = None;
    let mut last_rank = None;
    for (index, entry) in entries
        .iter()
        .enumerate()
        .filter(|(_, entry)| entry.menu == menu)
    {
        if last_rank
            .replace(entry.rank)
            .is_some_and(|last| last / 10 != entry.rank / 10)
        {
            ui.separator();
        }
        let keys = entry.shortcut.map(spell).unwrap_or_default();
        let button = Button::new(ticked(ui, entry.checked, &entry.title)).shortcut_text(keys);
        let response = ui.add_enabled(entry.enabled, button);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Button, entry.enabled, &entry.title)
        });
        if response.clicked() {
            chosen = Some(index);
            ui.close_menu();
        }
    }
    let submenus: &[Menu] = match menu {
        Menu::Edit => &[Menu::Tools],
        Menu::View => &[Menu::Panels, Menu::Overlays],
        Menu::Run => &[Menu::Rules],
        _ => return chosen,
    };
    ui.separator();
    for &submenu in submenus {
        let inner = ui
            .menu_button(ticked(ui, false, &title(submenu)), |ui| {
                items(ui, submenu, entries)
            })
            .inner;
        chosen = chosen.or(inner.flatten());
    }
    chosen
}

/// The title after a tick, or after the room for one.
fn ticked(ui: &Ui, checked: bool, title: &Message) -> egui::text::LayoutJob {
    let font = egui::TextStyle::Button.resolve(ui.style());
    let tick = if checked {
        ui.visuals().hyperlink_color
    } else {
        egui::Color32::TRANSPARENT
    };
    let mut job = egui::text::LayoutJob::default();
    job.append(
        icons::CHECK,
        0.0,
        egui::TextFormat::simple(font.clone(), tick),
    );
    job.append(
        &title.to_string(),
        6.0,
        egui::TextFormat::simple(font, egui::Color32::PLACEHOLDER),
    );
    job
}

/// As this platform writes a shortcut.
pub fn spell(shortcut: KeyboardShortcut) -> String {
    let held = egui::ModifierNames::NAMES.format(&shortcut.modifiers, cfg!(target_os = "macos"));
    let key = match shortcut.logical_key {
        Key::Period => ".",
        Key::Comma => ",",
        Key::Minus => "-",
        key => key.symbol_or_name(),
    };
    if held.is_empty() {
        key.to_owned()
    } else {
        format!("{held}+{key}")
    }
}

/// Takes the key of an entry out of the input. Plain keys are left to a text field, or to a game
/// that is being played.
pub fn pressed(ctx: &Context, entries: &[MenuEntry], game_has_keys: bool) -> Option<usize> {
    if ctx.memory(|memory| memory.top_modal_layer().is_some()) {
        return None;
    }
    let is_typing = ctx.wants_keyboard_input();
    let is_ours = |key: Key, held: Modifiers| {
        let is_function_key = (Key::F1..=Key::F12).contains(&key);
        let edits_text =
            matches!(key, Key::A | Key::C | Key::V | Key::X | Key::Y | Key::Z) || key < Key::Colon;
        is_function_key
            || if held.command {
                !(is_typing && edits_text)
            } else {
                !is_typing && !game_has_keys
            }
    };
    let entry_for = |event: &Event| {
        let &Event::Key {
            key,
            modifiers,
            pressed: true,
            ..
        } = event
        else {
            return None;
        };
        let matches = |keys: KeyboardShortcut| {
            keys.logical_key == key && modifiers.matches_exact(keys.modifiers)
        };
        entries.iter().position(|entry| {
            entry.enabled && entry.shortcut.is_some_and(matches) && is_ours(key, modifiers)
        })
    };
    ctx.input_mut(|input| {
        let (place, entry) = input
            .events
            .iter()
            .enumerate()
            .find_map(|(place, event)| Some((place, entry_for(event)?)))?;
        input.events.remove(place);
        Some(entry)
    })
}
