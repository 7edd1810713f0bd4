//! The switches of the four main overlays, and the tree's legend. They float over the foot of the
//! scene, where neither a tool's options nor the Inspector's card is.

use egui::{
    Align2, Area, Button, Frame, Id, Margin, Rect, RichText, Stroke, Ui, WidgetInfo, WidgetType,
    vec2,
};

use crate::{
    app::{Cx, icons, names, platform::report, queries::TreeState},
    workspace::{Command, Overlay},
};

/// From the edges of the scene to the plate, and from that to its content.
const INSET: egui::Vec2 = vec2(8.0, 16.0);
const MARGIN: Margin = Margin::symmetric(5, 3);
const SWITCH_RADIUS: u8 = 4;
const GAP: egui::Vec2 = vec2(4.0, 2.0);

const AREA_NAME: &str = "overlay switches";

/// As they were last shown.
pub fn switches_rect(ctx: &egui::Context) -> Rect {
    ctx.memory(|memory| memory.area_rect(Id::new(AREA_NAME)))
        .unwrap_or(Rect::NOTHING)
}

/// `ui` is the viewport's, and `scene` is where the scene was last drawn in it.
pub fn show(ui: &Ui, scene: Rect, tree: &mut TreeState, cx: &mut Cx) {
    tree.watch_leaves(ui.ctx(), cx.workspace);
    tree.keep_labels_in_sight(ui.ctx(), scene);

    let room = ui.max_rect().shrink2(INSET);
    let width = room.width() - MARGIN.sum().x;
    let area = Area::new(Id::new(AREA_NAME))
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(room.left_bottom())
        .default_width(width)
        .constrain(false);
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style())
            .inner_margin(MARGIN)
            .show(ui, |ui| {
                ui.set_max_width(width);
                ui.spacing_mut().item_spacing = GAP;
                tree.legend(ui, cx);
                ui.horizontal_wrapped(|ui| {
                    switch(ui, Overlay::Tree, tr!("switch-tree"), cx);
                    switch(ui, Overlay::Contacts, tr!("switch-contacts"), cx);
                    switch(ui, Overlay::Sensors, tr!("switch-sensors"), cx);
                    switch(ui, Overlay::Sprites, tr!("switch-sprites"), cx);
                    tree.hint(ui, cx);
                });
            });
    });
}

fn switch(ui: &mut Ui, overlay: Overlay, word: String, cx: &mut Cx) {
    let is_on = cx.workspace.shows(overlay);
    let text = if is_on {
        RichText::new(format!("{} {word}", icons::EYE))
    } else {
        RichText::new(format!("{} {word}", icons::EYE_SLASH)).color(cx.palette.weak)
    };
    let button = Button::new(text)
        .selected(is_on)
        .corner_radius(SWITCH_RADIUS)
        .stroke(Stroke::NONE);
    let response = ui.add(button.wrap_mode(egui::TextWrapMode::Extend));

    // The word alone would be taken for a panel's, by a screen reader or a test.
    let name = tr!("viewport-overlay", name = word);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_on, &name));
    report::name(ui.ctx(), response.rect.center(), || name.clone());
    let (_, tooltip) = names::of_overlay(overlay);
    if response.on_hover_text(tooltip.to_string()).clicked() {
        cx.send(Command::Overlay(overlay, !is_on));
    }
}
