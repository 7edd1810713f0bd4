//! What each tab is called and shows, and what can be done to it.

use egui::{Rect, Ui, WidgetText};
use egui_dock::{NodeIndex, SurfaceIndex, TabStyle};

use crate::{
    app::{Cx, Features, names, viewport::Viewport, widgets},
    workspace::Panel,
};

pub struct PanelTabs<'a, 'w> {
    pub viewport: &'a mut Viewport,
    pub features: &'a mut Features,
    pub cx: &'a mut Cx<'w>,
    /// What the user has asked for. The dock can't be changed while it is being shown.
    pub to_enlarge: Option<Panel>,
    pub to_close: Option<Panel>,
    /// The scene is the only tab of its place, and so has the rest of the tab bar for its tools.
    pub is_scene_alone: bool,
    pub scene_tab: Option<Rect>,
}

impl egui_dock::TabViewer for PanelTabs<'_, '_> {
    type Tab = Panel;

    fn title(&mut self, panel: &mut Panel) -> WidgetText {
        let workspace = self.cx.workspace;
        let title = if *panel == Panel::Viewport {
            workspace.title()
        } else {
            let (title, _) = names::of_panel(*panel);
            title
        };
        let is_unsaved = match panel {
            Panel::Viewport => workspace.document.is_modified(),
            Panel::Changes => workspace.has_unsaved_work(),
            _ => false,
        };
        let mark = if is_unsaved { " •" } else { "" };
        format!("{title}{mark}").into()
    }

    fn id(&mut self, panel: &mut Panel) -> egui::Id {
        egui::Id::new(*panel)
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        match *panel {
            Panel::Viewport => self
                .viewport
                .show(ui, self.scene_tab, self.features, self.cx),
            panel => {
                let feature = self.features.of_panel(panel, self.cx.workspace);
                feature.panel(panel, ui, self.cx);
            }
        }
    }

    fn on_tab_button(&mut self, panel: &mut Panel, response: &egui::Response) {
        if *panel == Panel::Viewport && self.is_scene_alone {
            self.scene_tab = Some(response.rect);
        }
        if widgets::double_clicked(response) {
            self.to_enlarge = Some(*panel);
        }
        if response.middle_clicked() && *panel != Panel::Viewport {
            self.to_close = Some(*panel);
        }
        response.clone().on_hover_ui(|ui| {
            let (_, tooltip) = names::of_panel(*panel);
            ui.label(tooltip.to_string());
            ui.weak(tr!("panel-tab-tip"));
        });
    }

    fn context_menu(
        &mut self,
        ui: &mut Ui,
        panel: &mut Panel,
        _surface: SurfaceIndex,
        _node: NodeIndex,
    ) {
        if ui.button(tr!("panel-enlarge")).clicked() {
            self.to_enlarge = Some(*panel);
            ui.close_menu();
        }
        if *panel != Panel::Viewport && ui.button(tr!("window-close")).clicked() {
            self.to_close = Some(*panel);
            ui.close_menu();
        }
    }

    fn closeable(&mut self, _panel: &mut Panel) -> bool {
        false
    }

    fn allowed_in_windows(&self, _panel: &mut Panel) -> bool {
        false
    }

    fn scroll_bars(&self, _panel: &Panel) -> [bool; 2] {
        [false; 2]
    }

    fn tab_style_override(&self, panel: &Panel, style: &TabStyle) -> Option<TabStyle> {
        if *panel != Panel::Viewport {
            return None;
        }
        // The scene goes right to the edges of its place.
        let mut style = style.clone();
        style.tab_body.inner_margin = egui::Margin::ZERO;
        Some(style)
    }
}
