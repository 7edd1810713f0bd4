//! A small panel under a button. Unlike egui's popups, it stays open while a list inside it is
//! used.

use egui::{Area, Frame, Id, Key, Order, Response, Ui, vec2};

/// Gives what `content` does, while it is open.
pub fn flyout<T>(button: &Response, content: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let ctx = &button.ctx;
    let mut is_open = ctx
        .data(|data| data.get_temp(id_of(button)))
        .unwrap_or(false);
    if button.clicked() {
        is_open = !is_open;
        set_open(button, is_open);
    }
    if !is_open {
        return None;
    }
    // A drop-down list of ours may reach outside, and a click on it is no click elsewhere.
    let had_open_list = ctx.memory(|memory| memory.any_popup_open());
    let area = Area::new(id_of(button))
        .order(Order::Foreground)
        .fixed_pos(button.rect.left_bottom() + vec2(0.0, 2.0));
    let shown = area.show(ctx, |ui| {
        let frame = Frame::popup(ui.style()).inner_margin(10);
        frame.show(ui, content).inner
    });
    let is_dismissed = shown.response.clicked_elsewhere() && !button.clicked() && !had_open_list;
    if is_dismissed || ctx.input(|input| input.key_pressed(Key::Escape)) {
        close_flyout(button);
    }
    Some(shown.inner)
}

pub fn close_flyout(button: &Response) {
    set_open(button, false);
}

fn set_open(button: &Response, is_open: bool) {
    button
        .ctx
        .data_mut(|data| data.insert_temp(id_of(button), is_open));
}

fn id_of(button: &Response) -> Id {
    button.id.with("flyout")
}
