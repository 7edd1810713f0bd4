//! egui-macroquad, mended. These are its faults:
//!
//! 1. On X11 Ctrl+letter also types the letter.
//! 2. On X11 modifiers lag by one key.
//! 3. The wheel's speed is right on no platform.
//! 4. Function keys, punctuation and the keypad never arrive, and a paste arrives as typing.
//! 5. egui is not told the display's scale at start.
//! 6. On X11 a drag that leaves the window is lost.
//!
//! So egui-macroquad keeps only the pointer and the painting. [`PendingInput`] reads the keys and
//! the wheel from the same events, and its tests cover the first four, all but the paste. The last
//! two are mended here. They and the paste need a real window, and have no test.

use egui::{Context, FontDefinitions, Pos2};
use macroquad::{
    input::{self, MouseButton},
    miniquad::window,
};

use super::input::PendingInput;
use crate::app::theme;

pub struct Glue {
    /// Names our own copy of miniquad's events.
    subscriber: usize,
    pending: PendingInput,
    first_scale: f32,
    scale_has_changed: bool,
    /// Where the input method's window is, while it is on.
    ime_position: Option<Pos2>,
}

impl Glue {
    pub fn new(fonts: FontDefinitions) -> Self {
        egui_macroquad::cfg(|ctx| {
            // This makes nothing of the wheel events that egui-macroquad sends.
            ctx.options_mut(|options| options.line_scroll_speed = 0.0);
            theme::install(ctx, fonts);
        });
        window::set_ime_enabled(false);
        Self {
            subscriber: input::utils::register_input_subscriber(),
            pending: PendingInput::default(),
            first_scale: window::dpi_scale(),
            scale_has_changed: false,
            ime_position: None,
        }
    }

    /// Whether the next frame will have any.
    pub fn has_input(&mut self) -> bool {
        input::utils::repeat_all_miniquad_input(&mut self.pending, self.subscriber);
        self.pending.has_any()
    }

    /// Runs and paints one frame, magnified by the user's `zoom`. Returns whether there was any
    /// input.
    pub fn frame(&mut self, zoom: f32, mut show: impl FnMut(&Context)) -> bool {
        let had_input = self.has_input();
        self.set_zoom(zoom);
        egui_macroquad::ui(|ctx| {
            ctx.input_mut(|input| self.pending.deliver(input));
            show(ctx);
            self.place_ime(ctx);
        });
        egui_macroquad::draw();
        keep_drag_in_window();
        had_input
    }

    /// egui is told the display's scale only once that has changed. Until then the zoom makes up
    /// for it.
    fn set_zoom(&mut self, zoom: f32) {
        if window::dpi_scale() != self.first_scale {
            self.scale_has_changed = true;
        }
        let factor = if self.scale_has_changed {
            zoom
        } else {
            zoom * self.first_scale
        };
        egui_macroquad::cfg(|ctx| ctx.options_mut(|options| options.zoom_factor = factor));
    }

    /// The input method is on only in a text field, or it would swallow the shortcuts and the
    /// game's keys.
    fn place_ime(&mut self, ctx: &Context) {
        let position = ctx.output(|output| output.ime.map(|ime| ime.cursor_rect.left_bottom()));
        if position == self.ime_position {
            return;
        }
        if position.is_some() != self.ime_position.is_some() {
            window::set_ime_enabled(position.is_some());
        }
        if let Some(in_points) = position {
            let in_pixels = in_points * ctx.pixels_per_point();
            window::set_ime_position(in_pixels.x as i32, in_pixels.y as i32);
        }
        self.ime_position = position;
    }
}

/// macroquad ends X11's own grab at every frame, so a release outside would go unheard.
fn keep_drag_in_window() {
    let buttons = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
    if cfg!(target_os = "linux") && buttons.into_iter().any(input::is_mouse_button_down) {
        window::set_cursor_grab(true);
    }
}
