//! Where the panels are. Each workspace has its own layout, in which the user can move, close and
//! reopen them.

mod arrangement;
mod inspector_card;
mod tab_viewer;

use arrangement::LISTS;
pub use arrangement::{Arrangement, Arrangements, above, beside, tabs};
use egui::Context;
use egui_dock::{DockArea, DockState, NodeIndex};
use inspector_card::InspectorCard;
use tab_viewer::PanelTabs;

use super::{Cx, Features, contacts, theme, viewport::Viewport};
use crate::workspace::{Panel, Topic};

/// What is left to the rest of the window when a panel opens in a new place at its right.
const SHARE_BESIDE_NEW_PLACE: f32 = 0.72;

pub struct Layout {
    pub topic: Topic,
    /// Whether the rules are cocos2d-x's, for which the Groups workspace has another layout.
    pub has_bits: bool,
    groups: DockState<Panel>,
    bits: DockState<Panel>,
    queries: DockState<Panel>,
    callbacks: DockState<Panel>,
    /// While one panel fills the window, this is the dock that shows it.
    enlarged: Option<DockState<Panel>>,
    inspector_card: InspectorCard,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(&Arrangements::default())
    }
}

fn dock_of(arrangement: &Arrangement) -> DockState<Panel> {
    let mut dock = DockState::new(vec![Panel::Viewport]);
    arrangement.build(dock.main_surface_mut(), NodeIndex::root());
    dock
}

fn arrangement_of(dock: &DockState<Panel>) -> Arrangement {
    Arrangement::of(dock.main_surface(), NodeIndex::root())
}

impl Layout {
    /// An unsound arrangement gives the default one.
    pub fn new(saved: &Arrangements) -> Self {
        let usual = Arrangements::default();
        let dock = |saved: &Arrangement, usual: &Arrangement| {
            dock_of(if saved.is_sound() { saved } else { usual })
        };
        Self {
            topic: saved.topic,
            has_bits: false,
            groups: dock(&saved.groups, &usual.groups),
            bits: dock(&saved.bits, &usual.bits),
            queries: dock(&saved.queries, &usual.queries),
            callbacks: dock(&saved.callbacks, &usual.callbacks),
            enlarged: None,
            inspector_card: InspectorCard::default(),
        }
    }

    pub fn arrangements(&self) -> Arrangements {
        Arrangements {
            topic: self.topic,
            groups: arrangement_of(&self.groups),
            bits: arrangement_of(&self.bits),
            queries: arrangement_of(&self.queries),
            callbacks: arrangement_of(&self.callbacks),
        }
    }

    fn dock(&self) -> &DockState<Panel> {
        match self.topic {
            Topic::Groups if self.has_bits => &self.bits,
            Topic::Groups => &self.groups,
            Topic::Queries => &self.queries,
            Topic::Callbacks => &self.callbacks,
        }
    }

    fn dock_mut(&mut self) -> &mut DockState<Panel> {
        match self.topic {
            Topic::Groups if self.has_bits => &mut self.bits,
            Topic::Groups => &mut self.groups,
            Topic::Queries => &mut self.queries,
            Topic::Callbacks => &mut self.callbacks,
        }
    }

    pub fn switch_to(&mut self, topic: Topic) {
        self.topic = topic;
        self.enlarged = None;
    }

    /// Of the workspace on show.
    pub fn reset(&mut self) {
        let usual = Self {
            topic: self.topic,
            has_bits: self.has_bits,
            ..Self::default()
        };
        *self.dock_mut() = usual.dock().clone();
        self.enlarged = None;
    }

    /// In the workspace on show.
    pub fn has(&self, panel: Panel) -> bool {
        self.dock().find_tab(&panel).is_some()
    }

    pub fn has_lists(&self) -> bool {
        LISTS.into_iter().any(|panel| self.has(panel))
    }

    pub fn toggle_lists(&mut self) {
        if self.has_lists() {
            for panel in LISTS {
                self.close(panel);
            }
            return;
        }
        let mut lists = LISTS.to_vec();
        // The list of kinds goes with the matrix.
        if self.topic != Topic::Groups || self.has_bits {
            lists.retain(|&panel| panel != Panel::Kinds);
        }
        let arrangement = arrangement_of(self.dock()).with_lists(&lists);
        *self.dock_mut() = dock_of(&arrangement);
    }

    pub fn toggle_inspector(&mut self) {
        if self.inspector_card.is_shown {
            self.inspector_card.close();
        } else {
            self.reveal(Panel::Inspector);
        }
    }

    /// Brings a panel to the front. One that this workspace lacks is shown in its own, or else
    /// opened beside a panel like it.
    pub fn reveal(&mut self, panel: Panel) {
        let is_another_enlarged = self
            .enlarged
            .as_ref()
            .is_some_and(|dock| dock.find_tab(&panel).is_none());
        if is_another_enlarged {
            self.enlarged = None;
        }
        if !self.has(panel) {
            if panel == Panel::Inspector {
                self.inspector_card.open();
                return;
            }
            if let Some(topic) = topic_of(panel) {
                self.topic = topic;
            }
        }
        if LISTS.contains(&panel) && !self.has_lists() {
            self.toggle_lists();
        }
        match self.dock().find_tab(&panel) {
            Some(place) => self.dock_mut().set_active_tab(place),
            None => self.open(panel),
        }
    }

    fn open(&mut self, panel: Panel) {
        let dock = self.dock_mut();
        let neighbour = neighbours_for(panel)
            .iter()
            .find_map(|other| dock.find_main_surface_tab(other));
        let tree = dock.main_surface_mut();
        if let Some((leaf, _)) = neighbour {
            tree[leaf].append_tab(panel);
        } else {
            tree.split_right(NodeIndex::root(), SHARE_BESIDE_NEW_PLACE, vec![panel]);
        }
    }

    /// Has the panel fill the window or, if one does, brings the rest back.
    pub fn toggle_enlarged(&mut self, panel: Panel) {
        self.enlarged = match self.enlarged {
            Some(_) => None,
            None => Some(DockState::new(vec![panel])),
        };
    }

    fn close(&mut self, panel: Panel) {
        if let Some(place) = self.dock().find_tab(&panel) {
            self.dock_mut().remove_tab(place);
            self.enlarged = None;
        }
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        viewport: &mut Viewport,
        features: &mut Features,
        cx: &mut Cx,
    ) {
        let style = theme::dock_style(&ctx.style(), cx.palette);
        let dock = match &mut self.enlarged {
            Some(enlarged) => enlarged,
            None => self.dock_mut(),
        };
        let scene_place = dock.find_main_surface_tab(&Panel::Viewport);
        let is_scene_alone =
            scene_place.is_some_and(|(leaf, _)| dock.main_surface()[leaf].tabs_count() == 1);
        let mut panel_tabs = PanelTabs {
            viewport,
            features,
            cx,
            to_enlarge: None,
            to_close: None,
            is_scene_alone,
            scene_tab: None,
        };
        DockArea::new(dock)
            .style(style)
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show(ctx, &mut panel_tabs);
        if let Some(panel) = panel_tabs.to_enlarge {
            self.toggle_enlarged(panel);
        }
        if let Some(panel) = panel_tabs.to_close {
            self.close(panel);
        }
        if scene_place.is_none() {
            return;
        }
        contacts::name_places(ctx, viewport, cx.workspace);
        if !self.has(Panel::Inspector) {
            self.inspector_card.show(ctx, viewport, features, cx);
        }
    }
}

/// The workspace whose question a panel answers. The other panels open in any.
fn topic_of(panel: Panel) -> Option<Topic> {
    use Panel::*;
    match panel {
        Kinds | Matrix | Bits | Why | Changes => Some(Topic::Groups),
        Queries | Tree => Some(Topic::Queries),
        Timeline | Callbacks | Breakpoints | WhatIf | Findings | Console => Some(Topic::Callbacks),
        Viewport | Project | Nodes | Overlays | Inspector | Rules | StepTimes | Source
        | Scripts => None,
    }
}

/// The panels that a panel opens beside, by preference. None but Bits may hide the matrix.
fn neighbours_for(panel: Panel) -> &'static [Panel] {
    use Panel::*;
    match panel {
        Kinds | Project | Nodes | Overlays | Scripts => &[Nodes, Project, Kinds, Source, Why],
        Timeline | Console | Breakpoints | Callbacks | WhatIf => &[Callbacks, Timeline, Console],
        Matrix | Bits => &[Matrix, Bits],
        Queries | Tree => &[Queries, Tree],
        Viewport | Inspector | Why | Changes | Source | Findings | Rules | StepTimes => {
            &[Why, Changes, Source, Findings, Tree]
        }
    }
}
