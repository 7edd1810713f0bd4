//! A switch for each overlay, beside a sample of what it draws, and the colours of the groups.

use egui::{Rect, ScrollArea, Ui, WidgetInfo, WidgetType, vec2};

use crate::{
    app::{Cx, icons, names, paint, widgets},
    geometry::Vec2,
    message::Message,
    rules::Group,
    view::{Camera, Drawing, world},
    workspace::{Command, Overlay},
};

const SAMPLE_WIDTH: f32 = 28.0;

/// The heading of the part that begins with this overlay.
fn heading_before(overlay: Overlay) -> Option<Message> {
    match overlay {
        Overlay::Shapes => Some(msg!("overlays-colliders")),
        Overlay::Contacts => Some(msg!("overlays-contacts")),
        Overlay::Velocities => Some(msg!("overlays-motion")),
        Overlay::Probes => Some(msg!("overlays-queries")),
        Overlay::Grid => Some(msg!("overlays-world")),
        _ => None,
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for overlay in Overlay::ALL {
            if let Some(heading) = heading_before(overlay) {
                widgets::section(ui, heading.to_string());
                ui.add_space(2.0);
            }
            switch(ui, overlay, cx);
            if overlay == Overlay::Tree && cx.workspace.shows(overlay) {
                depth_slider(ui, cx);
            }
        }
        ui.spacing_mut().item_spacing.y = 3.0;
        if !cx.workspace.scene().rules.filters_by_masks() {
            widgets::section(ui, tr!("overlays-groups"));
            let rows = cx
                .workspace
                .scene()
                .matrix
                .named()
                .map(|(row, _)| Group::of_row(row));
            ui.horizontal_wrapped(|ui| {
                rows.for_each(|group| _ = widgets::group_chip(ui, cx, group))
            });
        }
    });
}

fn switch(ui: &mut Ui, overlay: Overlay, cx: &mut Cx) {
    let ((title, tip), is_on) = (names::of_overlay(overlay), cx.workspace.shows(overlay));
    let title = title.to_string();
    let response = widgets::row(ui, &title, false, false);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_on, &title));
    if ui.is_rect_visible(response.rect) {
        let line = response.rect.shrink2(vec2(3.0, 0.0));
        let (words, sample) = line.split_left_right_at_x(line.right() - SAMPLE_WIDTH);
        let (icon, tick, ink) = match is_on {
            true => (icons::CHECK_SQUARE, cx.palette.accent, cx.palette.text),
            false => (icons::SQUARE, cx.palette.weak, cx.palette.weak),
        };
        widgets::clipped_text(ui, words, icon, tick);
        widgets::clipped_text(ui, words.with_min_x(words.left() + 18.0), &title, ink);
        paint_sample(ui, sample, overlay, cx);
    }
    let response = response.on_hover_ui(|ui| {
        ui.label(widgets::strong(&title));
        ui.label(tip.to_string());
    });
    if response.clicked() {
        cx.send(Command::Overlay(overlay, !is_on));
    }
}

fn paint_sample(ui: &Ui, rect: Rect, overlay: Overlay, cx: &Cx) {
    let size = Vec2::new(rect.width().into(), rect.height().into());
    let mut drawing = Drawing::new(
        Camera {
            size,
            ..Camera::default()
        },
        cx.palette,
    );
    world::sample(&mut drawing, overlay);
    paint::paint(ui.painter(), rect, &drawing, &[]);
}

fn depth_slider(ui: &mut Ui, cx: &mut Cx) {
    let tree = cx.workspace.frame().world().tree();
    let deepest = tree.root().map_or(0, |root| tree.node(root).height).max(1);
    let mut depth = cx
        .workspace
        .preferences
        .tree_depth
        .map_or(deepest, |depth| depth.min(deepest));
    ui.horizontal(|ui| {
        ui.add_space(21.0);
        let label = ui.label(tr!("overlays-depth"));
        ui.spacing_mut().slider_width = (ui.available_width() - 50.0).max(30.0);
        let slider = ui
            .add(egui::Slider::new(&mut depth, 0..=deepest))
            .labelled_by(label.id);
        if slider.on_hover_text(tr!("overlays-depth-tip")).changed() {
            cx.send(
                cx.workspace
                    .preferences
                    .changed(|it| it.tree_depth = (depth < deepest).then_some(depth)),
            );
        }
    });
}
