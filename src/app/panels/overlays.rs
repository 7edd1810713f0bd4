//! A switch for each overlay, beside a sample of what it draws, and the colours of the groups.

use egui::{Rect, ScrollArea, Ui, WidgetInfo, WidgetType, vec2};

use crate::{
    app::{Cx, icons, names, paint, queries::level_slider, widgets},
    geometry::Vec2,
    view::{
        Camera, Drawing,
        panels::{DepthSlider, OverlaySwitch, OverlaysView},
        world,
    },
    workspace::{Command, Overlay},
};

const GAP_AFTER_HEADING: f32 = 2.0;
const GROUP_LINE_GAP: f32 = 3.0;
const ROW_MARGIN: f32 = 3.0;
const CHECKBOX_WIDTH: f32 = 18.0;
const SAMPLE_WIDTH: f32 = 28.0;
/// Beside the slider, for its name and its number.
const SLIDER_TEXT_WIDTH: f32 = 95.0;
const LEAST_SLIDER_WIDTH: f32 = 30.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let view = OverlaysView::of(cx.workspace);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for switch in &view.switches {
            if let Some(heading) = &switch.heading {
                widgets::section(ui, heading.to_string());
                ui.add_space(GAP_AFTER_HEADING);
            }
            switch_row(ui, switch, cx);
            if let Some(slider) = switch.depth_slider {
                ui.horizontal(|ui| depth_slider(ui, slider, cx));
            }
        }
        if let Some(groups) = view.groups {
            ui.spacing_mut().item_spacing.y = GROUP_LINE_GAP;
            widgets::section(ui, tr!("overlays-groups"));
            ui.horizontal_wrapped(|ui| {
                for group in groups {
                    widgets::group_chip(ui, cx, group);
                }
            });
        }
    });
}

fn switch_row(ui: &mut Ui, switch: &OverlaySwitch, cx: &mut Cx) {
    let (title, tip) = names::of_overlay(switch.overlay);
    let title = title.to_string();
    let response = widgets::row(ui, &title, false, false);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, switch.is_on, &title));
    if ui.is_rect_visible(response.rect) {
        let inside = response.rect.shrink2(vec2(ROW_MARGIN, 0.0));
        let (left, right) = inside.split_left_right_at_x(inside.right() - SAMPLE_WIDTH);
        paint_checkbox(ui, left, &title, switch.is_on, cx);
        paint_sample(ui, right, switch.overlay, cx);
    }
    let response = response.on_hover_ui(|ui| {
        ui.label(widgets::strong(&title));
        ui.label(tip.to_string());
    });
    if response.clicked() {
        cx.send(Command::Overlay(switch.overlay, !switch.is_on));
    }
}

fn paint_checkbox(ui: &Ui, rect: Rect, title: &str, is_on: bool, cx: &Cx) {
    let title_rect = rect.with_min_x(rect.left() + CHECKBOX_WIDTH);
    if is_on {
        widgets::clipped_text(ui, rect, icons::CHECK_SQUARE, cx.palette.accent);
        widgets::clipped_text(ui, title_rect, title, cx.palette.text);
    } else {
        widgets::clipped_text(ui, rect, icons::SQUARE, cx.palette.weak);
        widgets::clipped_text(ui, title_rect, title, cx.palette.weak);
    }
}

fn paint_sample(ui: &Ui, rect: Rect, overlay: Overlay, cx: &Cx) {
    let camera = Camera {
        size: Vec2::new(rect.width().into(), rect.height().into()),
        ..Camera::default()
    };
    let mut drawing = Drawing::new(camera, cx.palette);
    world::sample(&mut drawing, overlay);
    paint::paint(ui.painter(), rect, &drawing, &[]);
}

fn depth_slider(ui: &mut Ui, slider: DepthSlider, cx: &mut Cx) {
    // In line with the titles of the switches.
    ui.add_space(ROW_MARGIN + CHECKBOX_WIDTH);
    let width = ui.available_width() - SLIDER_TEXT_WIDTH;
    ui.spacing_mut().slider_width = width.max(LEAST_SLIDER_WIDTH);
    level_slider(ui, slider, cx);
}
