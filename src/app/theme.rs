//! The palette as egui's style, and the sizes of text.

use egui::{
    Color32, CornerRadius, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle,
    style::{WidgetVisuals, Widgets},
    vec2,
};
use egui_dock::{TabInteractionStyle, TabStyle};

use crate::view::{Color, Palette};

/// The font of headings.
pub fn heavy() -> FontFamily {
    FontFamily::Name("heavy".into())
}

/// egui's fonts and the icons, which every system has.
pub fn built_in_fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    fonts
        .families
        .insert(heavy(), fonts.families[&FontFamily::Proportional].clone());
    fonts
}

pub fn palette(ui: &egui::Ui) -> &'static Palette {
    if ui.visuals().dark_mode {
        &Palette::DARK
    } else {
        &Palette::LIGHT
    }
}

pub fn install(ctx: &egui::Context, fonts: FontDefinitions) {
    ctx.set_fonts(fonts);
    ctx.set_style_of(egui::Theme::Dark, style(&Palette::DARK));
    ctx.set_style_of(egui::Theme::Light, style(&Palette::LIGHT));
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}

fn style(palette: &Palette) -> egui::Style {
    let mut style = egui::Style {
        visuals: visuals(palette),
        ..egui::Style::default()
    };
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
        (TextStyle::Heading, FontId::new(16.0, heavy())),
    ]
    .into();
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(7.0, 3.0);
    spacing.interact_size = vec2(36.0, 21.0);
    spacing.window_margin = Margin::same(14);
    spacing.menu_margin = Margin::same(6);
    spacing.indent = 14.0;
    spacing.tooltip_width = 340.0;
    spacing.slider_rail_height = 4.0;
    spacing.combo_height = 360.0;
    spacing.scroll.floating_width = 3.0;
    spacing.scroll.floating_allocated_width = 6.0;
    spacing.scroll.bar_width = 8.0;
    spacing.scroll.dormant_handle_opacity = 0.25;
    spacing.scroll.active_handle_opacity = 0.35;
    spacing.scroll.active_background_opacity = 0.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    // Less than the gap to a tooltip, which could otherwise open under the pointer and swallow the
    // wheel.
    style.interaction.interact_radius = 3.0;
    style
}

fn visuals(palette: &Palette) -> egui::Visuals {
    let mut visuals = if palette.is_dark {
        egui::Visuals::dark()
    } else {
        egui::Visuals::light()
    };
    style_widgets(&mut visuals.widgets, palette);
    let selection_strength = if palette.is_dark { 0.33 } else { 0.2 };
    visuals.selection.bg_fill = palette
        .panel
        .towards(palette.accent, selection_strength)
        .into();
    visuals.selection.stroke = Stroke::new(1.0, palette.accent.towards(palette.text, 0.6));
    visuals.hyperlink_color = palette.accent.into();
    visuals.warn_fg_color = palette.warning.into();
    visuals.error_fg_color = palette.error.into();
    visuals.panel_fill = palette.panel.into();
    let window_whiteness = if palette.is_dark { 0.02 } else { 0.7 };
    visuals.window_fill = palette.panel.towards(Color::WHITE, window_whiteness).into();
    visuals.extreme_bg_color = palette.canvas.into();
    visuals.faint_bg_color = palette.text.faded(0.03).into();
    visuals.code_bg_color = palette.raised.into();
    visuals.window_stroke = Stroke::new(1.0, palette.border);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(7);
    let shade = Color32::from_black_alpha(if palette.is_dark { 90 } else { 28 });
    visuals.window_shadow = Shadow {
        offset: [0, 8],
        blur: 28,
        spread: 0,
        color: shade,
    };
    visuals.popup_shadow = Shadow {
        offset: [0, 4],
        blur: 14,
        spread: 0,
        color: shade,
    };
    visuals.window_highlight_topmost = false;
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.accent);
    visuals
}

fn style_widgets(widgets: &mut Widgets, palette: &Palette) {
    let set = |widget: &mut WidgetVisuals, fill: Color, edge: Stroke| {
        widget.weak_bg_fill = fill.into();
        widget.bg_fill = fill.towards(palette.text, 0.06).into();
        widget.bg_stroke = edge;
        widget.fg_stroke = Stroke::new(1.3, palette.text);
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
    };
    let border = Stroke::new(1.0, palette.border);
    let hovered_fill = palette.raised.towards(palette.text, 0.1);
    let pressed_fill = palette.raised.towards(palette.accent, 0.3);
    set(&mut widgets.noninteractive, palette.panel, border);
    set(&mut widgets.inactive, palette.raised, Stroke::NONE);
    set(&mut widgets.hovered, hovered_fill, Stroke::NONE);
    set(
        &mut widgets.active,
        pressed_fill,
        Stroke::new(1.0, palette.accent),
    );
    set(&mut widgets.open, palette.raised, border);
    // egui makes weak text by mixing towards this colour. With the panel's own, it would be too
    // faint to read.
    widgets.noninteractive.weak_bg_fill = palette.panel.towards(palette.weak, 0.4).into();
}

pub fn dock_style(egui_style: &egui::Style, palette: &Palette) -> egui_dock::Style {
    let mut style = egui_dock::Style::from_egui(egui_style);
    style.main_surface_border_stroke = Stroke::NONE;
    style.separator.width = 1.0;
    style.separator.extra = 90.0;
    style.separator.extra_interact_width = 6.0;
    style.separator.color_idle = palette.border.into();
    style.separator.color_hovered = palette.accent.into();
    style.separator.color_dragged = palette.accent.into();
    style.tab_bar.bg_fill = palette.chrome.into();
    style.tab_bar.height = 27.0;
    style.tab_bar.corner_radius = CornerRadius::ZERO;
    style.tab_bar.hline_color = Color32::TRANSPARENT;
    style.tab_bar.show_scroll_bar_on_overflow = false;
    style.overlay.selection_color = palette.accent.faded(0.3).into();
    style_tabs(&mut style.tab, palette);
    style
}

fn style_tabs(tab: &mut TabStyle, palette: &Palette) {
    let set = |look: &mut TabInteractionStyle, fill: Color, text: Color| {
        look.bg_fill = fill.into();
        look.text_color = text.into();
        look.outline_color = Color32::TRANSPARENT;
        look.corner_radius = CornerRadius {
            nw: 5,
            ne: 5,
            sw: 0,
            se: 0,
        };
    };
    set(&mut tab.active, palette.panel, palette.text);
    set(&mut tab.focused, palette.panel, palette.text);
    set(&mut tab.hovered, palette.panel, palette.text);
    set(&mut tab.inactive, palette.chrome, palette.weak);
    set(&mut tab.active_with_kb_focus, palette.panel, palette.accent);
    set(
        &mut tab.focused_with_kb_focus,
        palette.panel,
        palette.accent,
    );
    set(
        &mut tab.inactive_with_kb_focus,
        palette.chrome,
        palette.accent,
    );
    tab.tab_body.bg_fill = palette.panel.into();
    tab.tab_body.stroke = Stroke::NONE;
    tab.tab_body.corner_radius = CornerRadius::ZERO;
    tab.tab_body.inner_margin = Margin::same(8);
}
