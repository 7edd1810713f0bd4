//! Where the panels are. The user can move, close and reopen them.

use egui::{Context, Ui, WidgetText};
use egui_dock::{DockArea, DockState, Node, NodeIndex, SurfaceIndex, TabStyle};
use serde::{Deserialize, Serialize};

use super::{Cx, Features, names, theme, viewport::Viewport};
use crate::workspace::Panel;

/// The layout as it is saved: without sizes in points, and without anything of egui_dock's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arrangement {
    Tabs {
        panels: Vec<Panel>,
        front: usize,
    },
    /// The first part's share, and the left and right parts.
    Beside(f32, Box<(Self, Self)>),
    /// The first part's share, and the upper and lower parts.
    Above(f32, Box<(Self, Self)>),
}

impl Default for Arrangement {
    fn default() -> Self {
        use Panel::*;
        let tabs = |panels: &[Panel]| Self::Tabs { panels: panels.to_vec(), front: 0 };
        let beside = |share, left, right| Self::Beside(share, Box::new((left, right)));
        let above = |share, upper, lower| Self::Above(share, Box::new((upper, lower)));
        let lists = above(0.33, tabs(&[Project, Scripts]), tabs(&[Nodes, Overlays, Changes]));
        let history = beside(0.46, tabs(&[Timeline, Console, Breakpoints]), tabs(&[Callbacks, WhatIf]));
        let tools = above(0.54, tabs(&[Matrix, Inspector, Why, Bits, Source]), tabs(&[Queries, Findings, Tree, Rules]));
        beside(0.72, above(0.7, beside(0.235, lists, tabs(&[Viewport])), history), tools)
    }
}

impl Arrangement {
    fn panels(&self) -> Vec<Panel> {
        match self {
            Self::Tabs { panels, .. } => panels.clone(),
            Self::Beside(_, parts) | Self::Above(_, parts) => [parts.0.panels(), parts.1.panels()].concat(),
        }
    }

    /// Has the viewport, no panel twice, no empty place and no impossible share.
    fn is_sound(&self) -> bool {
        let panels = self.panels();
        let is_single = |panel: &Panel| panels.iter().filter(|other| *other == panel).count() == 1;
        panels.contains(&Panel::Viewport) && panels.iter().all(is_single) && self.has_sound_parts()
    }

    fn has_sound_parts(&self) -> bool {
        match self {
            Self::Tabs { panels, front } => *front < panels.len(),
            Self::Beside(share, parts) | Self::Above(share, parts) => {
                (0.0..=1.0).contains(share) && parts.0.has_sound_parts() && parts.1.has_sound_parts()
            }
        }
    }

    /// Turns the leaf at `index` into this arrangement.
    fn build(&self, tree: &mut egui_dock::Tree<Panel>, index: NodeIndex) {
        let (parts, [first, second]) = match self {
            Self::Tabs { panels, front } => {
                tree[index] = Node::leaf_with(panels.clone());
                return tree.set_active_tab(index, egui_dock::TabIndex(*front));
            }
            Self::Beside(share, parts) => (parts, tree.split_right(index, *share, vec![Panel::Viewport])),
            Self::Above(share, parts) => (parts, tree.split_below(index, *share, vec![Panel::Viewport])),
        };
        parts.0.build(tree, first);
        parts.1.build(tree, second);
    }

    fn of(tree: &egui_dock::Tree<Panel>, index: NodeIndex) -> Self {
        let parts = || Box::new((Self::of(tree, index.left()), Self::of(tree, index.right())));
        match &tree[index] {
            Node::Leaf { tabs, active, .. } => Self::Tabs { panels: tabs.clone(), front: active.0 },
            Node::Horizontal { fraction, .. } => Self::Beside(*fraction, parts()),
            Node::Vertical { fraction, .. } => Self::Above(*fraction, parts()),
            Node::Empty => Self::Tabs { panels: Vec::new(), front: 0 },
        }
    }
}

pub struct Layout {
    dock: DockState<Panel>,
    /// While one panel fills the window, this is the dock that shows it.
    enlarged: Option<DockState<Panel>>,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(&Arrangement::default())
    }
}

impl Layout {
    /// An unsound arrangement gives the default one.
    pub fn new(arrangement: &Arrangement) -> Self {
        if !arrangement.is_sound() {
            return Self::default();
        }
        let mut dock = DockState::new(vec![Panel::Viewport]);
        arrangement.build(dock.main_surface_mut(), NodeIndex::root());
        Self { dock, enlarged: None }
    }

    pub fn arrangement(&self) -> Arrangement {
        Arrangement::of(self.dock.main_surface(), NodeIndex::root())
    }

    pub fn has(&self, panel: Panel) -> bool {
        self.dock.find_tab(&panel).is_some()
    }

    /// Brings a panel to the front, opening it first beside its kin if it is closed.
    pub fn reveal(&mut self, panel: Panel) {
        self.enlarged.take_if(|alone| alone.find_tab(&panel).is_none());
        if let Some(place) = self.dock.find_tab(&panel) {
            return self.dock.set_active_tab(place);
        }
        let neighbour = kin(panel).iter().find_map(|other| self.dock.find_main_surface_tab(other));
        let tree = self.dock.main_surface_mut();
        match neighbour {
            Some((node, _)) => tree[node].append_tab(panel),
            None => _ = tree.split_right(NodeIndex::root(), 0.72, vec![panel]),
        }
    }

    pub fn enlarge(&mut self, panel: Panel) {
        self.enlarged = self.enlarged.is_none().then(|| DockState::new(vec![panel]));
    }

    pub fn show(&mut self, ctx: &Context, viewport: &mut Viewport, features: &mut Features, cx: &mut Cx) {
        let style = theme::dock_style(&ctx.style(), cx.palette);
        let mut viewer = Viewer { viewport, features, cx, to_enlarge: None, to_close: None };
        DockArea::new(self.enlarged.as_mut().unwrap_or(&mut self.dock))
            .style(style)
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show(ctx, &mut viewer);
        viewer.to_enlarge.into_iter().for_each(|panel| self.enlarge(panel));
        if let Some(place) = viewer.to_close.and_then(|panel| self.dock.find_tab(&panel)) {
            self.dock.remove_tab(place);
            self.enlarged = None;
        }
    }
}

/// The panels that a panel opens beside, by preference.
fn kin(panel: Panel) -> &'static [Panel] {
    use Panel::*;
    match panel {
        Project | Scripts => &[Project, Scripts, Nodes],
        Nodes | Overlays | Changes => &[Nodes, Overlays, Changes, Project],
        Timeline | Console | Breakpoints | StepTimes => &[Timeline, Console, Callbacks],
        Callbacks | WhatIf => &[Callbacks, WhatIf, Timeline],
        Viewport | Matrix | Inspector | Why | Bits | Source => &[Matrix, Inspector, Why, Bits, Queries],
        Queries | Findings | Tree | Rules => &[Queries, Findings, Tree, Rules, Inspector],
    }
}

struct Viewer<'a, 'w> {
    viewport: &'a mut Viewport,
    features: &'a mut Features,
    cx: &'a mut Cx<'w>,
    to_enlarge: Option<Panel>,
    to_close: Option<Panel>,
}

impl egui_dock::TabViewer for Viewer<'_, '_> {
    type Tab = Panel;

    fn title(&mut self, panel: &mut Panel) -> WidgetText {
        let workspace = self.cx.workspace;
        match panel {
            Panel::Viewport if workspace.document.is_modified() => format!("{} •", workspace.title()).into(),
            Panel::Viewport => workspace.title().to_string().into(),
            _ => names::of_panel(*panel).0.to_string().into(),
        }
    }

    fn id(&mut self, panel: &mut Panel) -> egui::Id {
        egui::Id::new(*panel)
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        match *panel {
            Panel::Viewport => self.viewport.show(ui, self.features, self.cx),
            panel => self.features.of_panel(panel).panel(panel, ui, self.cx),
        }
    }

    fn on_tab_button(&mut self, panel: &mut Panel, response: &egui::Response) {
        if super::widgets::double_clicked(response) {
            self.to_enlarge = Some(*panel);
        }
        if response.middle_clicked() && *panel != Panel::Viewport {
            self.to_close = Some(*panel);
        }
        response.clone().on_hover_ui(|ui| {
            ui.label(names::of_panel(*panel).1.to_string());
            ui.weak(tr!("panel-tab-tip"));
        });
    }

    fn context_menu(&mut self, ui: &mut Ui, panel: &mut Panel, _surface: SurfaceIndex, _node: NodeIndex) {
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
        (*panel == Panel::Viewport).then(|| {
            let mut style = style.clone();
            style.tab_body.inner_margin = egui::Margin::ZERO;
            style
        })
    }
}
