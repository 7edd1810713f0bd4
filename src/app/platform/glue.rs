//! egui-macroquad, mended. tests/window/glue.sh holds each of these in a real window:
//!
//! 1. On X11 Ctrl+letter also types the letter.
//! 2. On X11 modifiers lag by one key.
//! 3. The wheel's speed is right on no platform.
//! 4. egui is not told the display's scale at start.
//! 5. Function keys, punctuation and the keypad never arrive, and a paste arrives as typing.
//! 6. On X11 a drag that leaves the window is lost.
//!
//! So the glue keeps only the pointer and the painting. Keys and the wheel are read here, from the
//! same events.

use egui::{Event, Key, Modifiers, Vec2};
use macroquad::{
    input::{self, KeyCode, MouseButton},
    miniquad::{self, KeyMods},
};

use super::keys::egui_key;

/// Points to scroll for each unit that miniquad reports: Windows counts 120 a notch, macOS points,
/// X11 notches.
const WHEEL_SCALE: f32 = if cfg!(windows) {
    48.0 / 120.0
} else if cfg!(target_os = "macos") {
    1.0
} else {
    48.0
};

pub struct Glue {
    subscriber: usize,
    heard: PendingInput,
    first_scale: f32,
    scale_has_changed: bool,
    ime_at: Option<egui::Pos2>,
}

/// The keys and the wheel since the last frame.
#[derive(Default)]
struct PendingInput {
    events: Vec<Event>,
    wheel: Vec2,
    modifiers: Modifiers,
    held: std::collections::HashSet<Key>,
    /// The modifiers at each press or release of a button, in order.
    at_buttons: Vec<Modifiers>,
    anything: bool,
}

impl Glue {
    pub fn new(set_up: impl FnOnce(&egui::Context)) -> Self {
        egui_macroquad::cfg(|ctx| {
            ctx.options_mut(|options| options.line_scroll_speed = 0.0);
            set_up(ctx);
        });
        miniquad::window::set_ime_enabled(false);
        Self {
            subscriber: input::utils::register_input_subscriber(),
            heard: PendingInput::default(),
            first_scale: miniquad::window::dpi_scale(),
            scale_has_changed: false,
            ime_at: None,
        }
    }

    /// Whether the next frame will have any.
    pub fn has_input(&mut self) -> bool {
        input::utils::repeat_all_miniquad_input(&mut self.heard, self.subscriber);
        self.heard.anything
    }

    /// Runs and paints one frame, magnified by the user's `zoom`. Returns whether there was any
    /// input.
    pub fn frame(&mut self, zoom: f32, mut show: impl FnMut(&egui::Context)) -> bool {
        input::utils::repeat_all_miniquad_input(&mut self.heard, self.subscriber);
        // From the first change on, the glue does tell egui the scale.
        self.scale_has_changed |= miniquad::window::dpi_scale() != self.first_scale;
        let zoom = if self.scale_has_changed {
            zoom
        } else {
            zoom * self.first_scale
        };
        egui_macroquad::cfg(|ctx| ctx.options_mut(|options| options.zoom_factor = zoom));
        egui_macroquad::ui(|ctx| {
            ctx.input_mut(|input| self.heard.replace(input));
            show(ctx);
            self.place_ime(ctx);
        });
        egui_macroquad::draw();
        // macroquad ends X11's own grab at every frame, so a release outside would go unheard. Keep
        // the drag inside.
        let is_dragging = [MouseButton::Left, MouseButton::Middle, MouseButton::Right]
            .map(input::is_mouse_button_down);
        if cfg!(target_os = "linux") && is_dragging.contains(&true) {
            miniquad::window::set_cursor_grab(true);
        }
        std::mem::take(&mut self.heard.anything)
    }

    /// The input method is on only in a text field, or it would swallow the shortcuts and the
    /// game's keys.
    fn place_ime(&mut self, ctx: &egui::Context) {
        let at = ctx.output(|output| output.ime.map(|ime| ime.cursor_rect.left_bottom()));
        if at.is_some() != self.ime_at.is_some() {
            miniquad::window::set_ime_enabled(at.is_some());
        }
        if let Some(at) = at
            .filter(|at| Some(*at) != self.ime_at)
            .map(|at| at * ctx.pixels_per_point())
        {
            miniquad::window::set_ime_position(at.x as i32, at.y as i32);
        }
        self.ime_at = at;
    }
}

impl PendingInput {
    /// Puts what we heard in the place of what the glue heard.
    fn replace(&mut self, input: &mut egui::InputState) {
        input
            .events
            .retain(|event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. }));
        let mut at_buttons = self.at_buttons.drain(..);
        input.modifiers = self.modifiers;
        for event in &mut input.events {
            if let Event::PointerButton { modifiers, .. } = event {
                *modifiers = at_buttons.next().unwrap_or(self.modifiers);
                // A slow frame can hold a whole Shift+click, with Shift up again by its end.
                input.modifiers = *modifiers;
            }
        }
        input.events.append(&mut self.events);
        input.keys_down = self.held.iter().copied().collect();
        input.raw_scroll_delta = std::mem::take(&mut self.wheel);
        input.smooth_scroll_delta = input.raw_scroll_delta;
    }

    fn key(&mut self, code: KeyCode, reported: KeyMods, pressed: bool) {
        self.anything = true;
        self.modifiers = modifiers_after(code, reported, pressed);
        let Some(key) = egui_key(code) else { return };
        let was_held = if pressed {
            !self.held.insert(key)
        } else {
            self.held.remove(&key)
        };
        let repeat = pressed && was_held;
        self.events.push(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat,
            modifiers: self.modifiers,
        });
        if pressed && self.modifiers.command && !self.modifiers.alt {
            self.events.extend(match key {
                Key::C => Some(Event::Copy),
                Key::X => Some(Event::Cut),
                Key::V => miniquad::window::clipboard_get().map(Event::Paste),
                _ => None,
            });
        }
    }

    fn button(&mut self) {
        self.anything = true;
        self.at_buttons.push(self.modifiers);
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
    let mac_cmd = cfg!(target_os = "macos") && held.logo;
    let command = if cfg!(target_os = "macos") {
        held.logo
    } else {
        held.ctrl
    };
    Modifiers {
        alt: held.alt,
        ctrl: held.ctrl,
        shift: held.shift,
        mac_cmd,
        command,
    }
}

impl miniquad::EventHandler for PendingInput {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, _x: f32, _y: f32) {
        self.anything = true;
    }

    fn mouse_button_down_event(&mut self, _button: MouseButton, _x: f32, _y: f32) {
        self.button();
    }

    fn mouse_button_up_event(&mut self, _button: MouseButton, _x: f32, _y: f32) {
        self.button();
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.anything = true;
        self.wheel += WHEEL_SCALE
            * if self.modifiers.shift {
                Vec2::new(x + y, 0.0)
            } else {
                Vec2::new(x, y)
            };
    }

    fn char_event(&mut self, character: char, held: KeyMods, _repeat: bool) {
        // Windows reports AltGr as Ctrl+Alt. macOS sends arrows and function keys as private
        // characters.
        let is_shortcut = (held.ctrl && !held.alt) || held.logo;
        if !is_shortcut
            && !character.is_control()
            && !('\u{e000}'..='\u{f8ff}').contains(&character)
        {
            self.anything = true;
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
        let release = |key| Event::Key {
            key,
            physical_key: None,
            pressed: false,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.events.extend(self.held.drain().map(release));
    }
}
