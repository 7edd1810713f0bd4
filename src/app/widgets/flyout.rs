//! A small panel under a button. Unlike egui's popups, it stays open while a list inside it is
//! used.

use egui::{Area, Frame, Key, Order, Response, Ui};

pub fn flyout<T>(button: &Response, content: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let (ctx, id) = (&button.ctx, button.id.with("flyout"));
    let is_open = ctx.data(|data| data.get_temp(id)).unwrap_or(false) ^ button.clicked();
    ctx.data_mut(|data| data.insert_temp(id, is_open));
    let had_list = ctx.memory(|memory| memory.any_popup_open());
    let area = Area::new(id)
        .order(Order::Foreground)
        .fixed_pos(button.rect.left_bottom() + egui::vec2(0.0, 2.0));
    let shown = is_open.then(|| {
        area.show(ctx, |ui| {
            Frame::popup(ui.style())
                .inner_margin(10)
                .show(ui, content)
                .inner
        })
    })?;
    let is_dismissed = shown.response.clicked_elsewhere() && !button.clicked() && !had_list;
    if is_dismissed || ctx.input(|input| input.key_pressed(Key::Escape)) {
        close_flyout(button);
    }
    Some(shown.inner)
}

pub fn close_flyout(button: &Response) {
    button
        .ctx
        .data_mut(|data| data.insert_temp(button.id.with("flyout"), false));
}
