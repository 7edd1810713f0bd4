//! Entries as menus and as keys.

use egui::{
    Button, Color32, Context, Event, Key, KeyboardShortcut, ModifierNames, Modifiers, TextFormat,
    TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetType, text::LayoutJob,
};

use super::{Cx, Menu, MenuEntry, icons, widgets::FilePicker};
use crate::{message::Message, workspace::Tool};

const LEAST_WIDTH: f32 = 210.0;
const GAP_AFTER_TICK: f32 = 6.0;
/// Entries whose ranks are in the same ten have no line between them.
const RANKS_PER_SECTION: u8 = 10;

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
        Menu::Lessons => msg!("menu-lessons"),
    }
}

fn submenus_of(menu: Menu) -> &'static [Menu] {
    match menu {
        Menu::Edit => &[Menu::Tools],
        Menu::View => &[Menu::Panels, Menu::Overlays],
        Menu::Run => &[Menu::Rules],
        _ => &[],
    }
}

pub fn bar(ui: &mut Ui, entries: &[MenuEntry], cx: &mut Cx) {
    for menu in [Menu::File, Menu::Edit, Menu::View, Menu::Run, Menu::Help] {
        ui.menu_button(title(menu).to_string(), |ui| items(ui, menu, entries, cx));
    }
}

/// The inside of one menu. `entries` are those of all the menus.
pub fn items(ui: &mut Ui, menu: Menu, entries: &[MenuEntry], cx: &mut Cx) {
    ui.set_min_width(LEAST_WIDTH);
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;

    let mut last_section = None;
    for entry in entries.iter().filter(|entry| entry.menu == menu) {
        let section = entry.rank / RANKS_PER_SECTION;
        if last_section.is_some_and(|last| last != section) {
            ui.separator();
        }
        last_section = Some(section);
        item(ui, entry, cx);
    }

    let submenus = submenus_of(menu);
    if !submenus.is_empty() {
        ui.separator();
    }
    for &submenu in submenus {
        let label = title_after_tick(ui, false, &title(submenu));
        ui.menu_button(label, |ui| items(ui, submenu, entries, cx));
    }
}

fn item(ui: &mut Ui, entry: &MenuEntry, cx: &mut Cx) {
    let label = title_after_tick(ui, entry.checked, &entry.title);
    let keys = entry.shortcut.map(shortcut_text).unwrap_or_default();
    let is_enabled = entry.can_be_chosen();
    let response = ui.add_enabled(is_enabled, Button::new(label).shortcut_text(keys));
    // The name for screen readers and tests has no tick in it.
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_enabled, &entry.title));
    if response.clicked() {
        cx.send(entry.command.clone());
        ui.close_menu();
    }
    if let Some(reason) = &entry.refusal {
        response.on_disabled_hover_text(reason.to_string());
    }
}

/// An entry that is not checked has an invisible tick, so that the titles line up.
fn title_after_tick(ui: &Ui, is_checked: bool, title: &Message) -> LayoutJob {
    let font = TextStyle::Button.resolve(ui.style());
    let tick_color = if is_checked {
        ui.visuals().hyperlink_color
    } else {
        Color32::TRANSPARENT
    };
    let mut job = LayoutJob::default();
    job.append(
        icons::CHECK,
        0.0,
        TextFormat::simple(font.clone(), tick_color),
    );
    job.append(
        &title.to_string(),
        GAP_AFTER_TICK,
        TextFormat::simple(font, Color32::PLACEHOLDER),
    );
    job
}

/// As this platform writes a shortcut.
pub fn shortcut_text(shortcut: KeyboardShortcut) -> String {
    let held = ModifierNames::NAMES.format(&shortcut.modifiers, cfg!(target_os = "macos"));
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

/// Takes the first key that is an entry's shortcut out of the input, and sends its command. That
/// of a refused entry is sent too: a key has no tooltip, and the workspace says why in a toast.
pub fn send_shortcut(ctx: &Context, entries: &[MenuEntry], cx: &mut Cx) {
    if ctx.memory(|memory| memory.top_modal_layer().is_some()) || FilePicker::is_any_open(ctx) {
        return;
    }
    let rivals = KeyboardRivals {
        text_field: ctx.wants_keyboard_input(),
        game: cx.workspace.tool == Tool::Play,
    };
    ctx.input_mut(|input| {
        for (place, event) in input.events.iter().enumerate() {
            if let Event::Key {
                key,
                modifiers,
                pressed: true,
                ..
            } = *event
                && !rivals.want(key, modifiers)
                && let Some(entry) = entry_with_shortcut(entries, key, modifiers)
            {
                cx.send(entry.command.clone());
                input.events.remove(place);
                return;
            }
        }
    });
}

fn entry_with_shortcut(entries: &[MenuEntry], key: Key, held: Modifiers) -> Option<&MenuEntry> {
    let is_pressed = |shortcut: KeyboardShortcut| {
        shortcut.logical_key == key && held.matches_exact(shortcut.modifiers)
    };
    entries
        .iter()
        .find(|entry| entry.enabled && entry.shortcut.is_some_and(is_pressed))
}

/// What else is listening to the keyboard.
struct KeyboardRivals {
    text_field: bool,
    game: bool,
}

impl KeyboardRivals {
    /// Both take the plain keys. A text field also takes the shortcuts that edit text.
    fn want(&self, key: Key, held: Modifiers) -> bool {
        if (Key::F1..=Key::F12).contains(&key) {
            return false;
        }
        if !held.command {
            return self.text_field || self.game;
        }
        // egui lists the arrows, Home, Backspace and the like before the punctuation.
        let moves_or_deletes = key < Key::Colon;
        let is_editing_letter = matches!(key, Key::A | Key::C | Key::V | Key::X | Key::Y | Key::Z);
        self.text_field && (moves_or_deletes || is_editing_letter)
    }
}
