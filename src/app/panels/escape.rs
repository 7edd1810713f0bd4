//! Esc does one thing at a time. It closes what is open, or else it is the scene's.

use egui::{Context, Key, Order};

use crate::app::widgets::FilePicker;

#[derive(Default)]
pub struct Escape {
    /// egui takes the focus away before the frame begins, so by then it can't tell.
    was_typing: bool,
}

impl Escape {
    /// Whether it was pressed, and not to end a menu, a popup, a dialog, typing or a drag. Call it
    /// once in every frame, after the panels.
    pub fn is_for_scene(&mut self, ctx: &Context) -> bool {
        let is_typing = ctx.wants_keyboard_input();
        let is_taken = is_typing || self.was_typing || is_anything_open(ctx);
        self.was_typing = is_typing;
        !is_taken && ctx.input(|input| input.key_pressed(Key::Escape) && !input.pointer.any_down())
    }
}

/// In this frame or the last. Menus, popups and dialogs are all in the foreground.
fn is_anything_open(ctx: &Context) -> bool {
    let layers = ctx.memory(|memory| memory.areas().visible_layer_ids());
    FilePicker::is_any_open(ctx) || layers.iter().any(|layer| layer.order == Order::Foreground)
}
