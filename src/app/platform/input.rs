//! The keys and the wheel, from miniquad's events to egui's.

use std::{collections::HashSet, ops::RangeInclusive};

use egui::{Event, InputState, Key, Modifiers, Vec2};
use macroquad::{
    input::{KeyCode, MouseButton},
    miniquad::{self, EventHandler, KeyMods},
};

use super::keys::egui_key;

/// Points to scroll for each unit that miniquad reports: Windows counts 120 a notch, macOS points,
/// X11 notches.
const WHEEL_SCALE: f32 = if cfg!(windows) {
    POINTS_PER_NOTCH / 120.0
} else if cfg!(target_os = "macos") {
    1.0
} else {
    POINTS_PER_NOTCH
};
const POINTS_PER_NOTCH: f32 = 48.0;

/// The characters to which Unicode gives no meaning.
pub const PRIVATE_USE: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

/// What has come since the last frame.
#[derive(Default)]
pub struct PendingInput {
    events: Vec<Event>,
    wheel: Vec2,
    modifiers: Modifiers,
    held_keys: HashSet<Key>,
    /// The modifiers at each press or release of a button, in order.
    modifiers_at_buttons: Vec<Modifiers>,
    /// The pointer counts too.
    has_any: bool,
}

impl PendingInput {
    pub fn has_any(&self) -> bool {
        self.has_any
    }

    /// Puts it in the place of all that egui-macroquad has told egui, but for the pointer.
    pub fn deliver(&mut self, input: &mut InputState) {
        input
            .events
            .retain(|event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. }));
        input.modifiers = self.modifiers;
        let mut at_buttons = self.modifiers_at_buttons.drain(..);
        for event in &mut input.events {
            if let Event::PointerButton { modifiers, .. } = event {
                *modifiers = at_buttons.next().unwrap_or(self.modifiers);
                // A slow frame can hold a whole Shift+click, with Shift up again by its end.
                input.modifiers = *modifiers;
            }
        }
        input.events.append(&mut self.events);
        input.keys_down = self.held_keys.iter().copied().collect();
        input.raw_scroll_delta = self.wheel;
        input.smooth_scroll_delta = self.wheel;
        self.wheel = Vec2::ZERO;
        self.has_any = false;
    }

    fn key(&mut self, code: KeyCode, reported: KeyMods, pressed: bool) {
        self.has_any = true;
        self.modifiers = modifiers_after(code, reported, pressed);
        let Some(key) = egui_key(code) else {
            return;
        };
        let repeat = pressed && self.held_keys.contains(&key);
        if pressed {
            self.held_keys.insert(key);
        } else {
            self.held_keys.remove(&key);
        }
        let modifiers = self.modifiers;
        self.events.push(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat,
            modifiers,
        });
        if pressed && modifiers.command && !modifiers.alt {
            self.events.extend(clipboard_event(key));
        }
    }

    fn button(&mut self) {
        self.has_any = true;
        self.modifiers_at_buttons.push(self.modifiers);
    }
}

/// What the key means with Ctrl or Cmd held.
fn clipboard_event(key: Key) -> Option<Event> {
    match key {
        Key::C => Some(Event::Copy),
        Key::X => Some(Event::Cut),
        Key::V => miniquad::window::clipboard_get().map(Event::Paste),
        _ => None,
    }
}

/// X11 reports the modifiers as they were before the key, which matters when the key is one of
/// them.
fn modifiers_after(code: KeyCode, mut held: KeyMods, pressed: bool) -> Modifiers {
    match code {
        KeyCode::LeftShift | KeyCode::RightShift => held.shift = pressed,
        KeyCode::LeftControl | KeyCode::RightControl => held.ctrl = pressed,
        KeyCode::LeftAlt | KeyCode::RightAlt => held.alt = pressed,
        KeyCode::LeftSuper | KeyCode::RightSuper => held.logo = pressed,
        _ => {}
    }
    let is_mac = cfg!(target_os = "macos");
    Modifiers {
        alt: held.alt,
        ctrl: held.ctrl,
        shift: held.shift,
        mac_cmd: is_mac && held.logo,
        command: if is_mac { held.logo } else { held.ctrl },
    }
}

impl EventHandler for PendingInput {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, _x: f32, _y: f32) {
        self.has_any = true;
    }

    fn mouse_button_down_event(&mut self, _button: MouseButton, _x: f32, _y: f32) {
        self.button();
    }

    fn mouse_button_up_event(&mut self, _button: MouseButton, _x: f32, _y: f32) {
        self.button();
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.has_any = true;
        // Shift turns the wheel sideways.
        let turn = if self.modifiers.shift {
            Vec2::new(x + y, 0.0)
        } else {
            Vec2::new(x, y)
        };
        self.wheel += WHEEL_SCALE * turn;
    }

    fn char_event(&mut self, character: char, held: KeyMods, _repeat: bool) {
        // Windows reports AltGr as Ctrl+Alt.
        let is_shortcut = (held.ctrl && !held.alt) || held.logo;
        // macOS sends arrows and function keys as private characters.
        let is_printable = !character.is_control() && !PRIVATE_USE.contains(&character);
        if is_printable && !is_shortcut {
            self.has_any = true;
            self.events.push(Event::Text(character.to_string()));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, _repeat: bool) {
        self.key(code, held, true);
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.key(code, held, false);
    }

    /// Also sent when the window loses the focus, after which no key's release is heard.
    fn window_minimized_event(&mut self) {
        self.modifiers = Modifiers::NONE;
        for key in self.held_keys.drain() {
            self.events.push(Event::Key {
                key,
                physical_key: None,
                pressed: false,
                repeat: false,
                modifiers: Modifiers::NONE,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{PointerButton, Pos2};

    use super::*;

    const NONE: KeyMods = KeyMods {
        shift: false,
        ctrl: false,
        alt: false,
        logo: false,
    };
    const CTRL: KeyMods = KeyMods { ctrl: true, ..NONE };
    const SHIFT: KeyMods = KeyMods {
        shift: true,
        ..NONE
    };
    const ALT_GR: KeyMods = KeyMods { alt: true, ..CTRL };

    /// What egui is left with, after egui-macroquad has given it these events.
    fn delivered(pending: &mut PendingInput, events: Vec<Event>) -> InputState {
        let mut input = InputState::default();
        input.events = events;
        pending.deliver(&mut input);
        input
    }

    #[test]
    fn a_shortcut_types_nothing_but_alt_gr_does() {
        let mut pending = PendingInput::default();
        pending.char_event('z', CTRL, false);
        pending.char_event('\u{f700}', NONE, false);
        pending.char_event('@', ALT_GR, false);
        let input = delivered(&mut pending, vec![Event::Text("z".into())]);
        assert_eq!(input.events, [Event::Text("@".into())]);
    }

    #[test]
    fn a_modifier_counts_from_its_own_press_to_its_own_release() {
        let mut pending = PendingInput::default();
        pending.key_down_event(KeyCode::LeftShift, NONE, false);
        assert!(delivered(&mut pending, Vec::new()).modifiers.shift);
        pending.key_up_event(KeyCode::LeftShift, SHIFT);
        assert!(!delivered(&mut pending, Vec::new()).modifiers.shift);
    }

    #[test]
    fn a_click_keeps_a_modifier_that_is_released_in_the_same_frame() {
        let click = |modifiers| Event::PointerButton {
            pos: Pos2::ZERO,
            button: PointerButton::Primary,
            pressed: true,
            modifiers,
        };
        let mut pending = PendingInput::default();
        pending.key_down_event(KeyCode::LeftShift, NONE, false);
        pending.mouse_button_down_event(MouseButton::Left, 0.0, 0.0);
        pending.key_up_event(KeyCode::LeftShift, SHIFT);
        let input = delivered(&mut pending, vec![click(Modifiers::NONE)]);
        assert_eq!(input.events, [click(Modifiers::SHIFT)]);
        assert!(input.modifiers.shift);
    }

    #[test]
    fn the_wheel_is_scaled_is_delivered_once_and_goes_sideways_with_shift() {
        let mut pending = PendingInput::default();
        pending.mouse_wheel_event(0.0, 1.0);
        assert!(pending.has_any());
        let input = delivered(&mut pending, Vec::new());
        assert_eq!(input.smooth_scroll_delta, Vec2::new(0.0, WHEEL_SCALE));
        assert!(!pending.has_any());

        pending.key_down_event(KeyCode::LeftShift, NONE, false);
        pending.mouse_wheel_event(0.0, 1.0);
        let input = delivered(&mut pending, Vec::new());
        assert_eq!(input.smooth_scroll_delta, Vec2::new(WHEEL_SCALE, 0.0));
    }

    #[test]
    fn function_keys_punctuation_and_the_keypad_arrive_and_are_released_with_the_focus() {
        let mut pending = PendingInput::default();
        for code in [KeyCode::F5, KeyCode::Comma, KeyCode::Kp7] {
            pending.key_down_event(code, NONE, false);
        }
        let keys = [Key::F5, Key::Comma, Key::Num7];
        let input = delivered(&mut pending, Vec::new());
        assert!(
            keys.iter()
                .all(|&key| input.key_pressed(key) && input.key_down(key))
        );

        pending.window_minimized_event();
        let input = delivered(&mut pending, Vec::new());
        assert!(
            keys.iter()
                .all(|&key| input.key_released(key) && !input.key_down(key))
        );
    }
}
