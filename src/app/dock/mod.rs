//! Where the panels are. Each workspace has its own layout, in which the user can move, close and
//! reopen them.

mod arrangement;
mod inspector_card;
mod tabs;

use arrangement::LISTS;
pub use arrangement::{Arrangement, Arrangements};
use egui::Context;
use egui_dock::{DockArea, DockState, NodeIndex};
use inspector_card::InspectorCard;

use super::{Cx, Features, theme, viewport::Viewport};
use crate::workspace::{Panel, Topic};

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
    pub inspector_card: InspectorCard,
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
        let has_kinds = self.topic == Topic::Groups && !self.has_bits;
        let lists: Vec<_> = LISTS
            .into_iter()
            .filter(|&panel| panel != Panel::Kinds || has_kinds)
            .collect();
        *self.dock_mut() = dock_of(&arrangement_of(self.dock()).with_lists(&lists));
    }

    /// Brings a panel to the front. One that this workspace lacks is shown in its own, or else
    /// opened beside its kin.
    pub fn reveal(&mut self, panel: Panel) {
        self.enlarged
            .take_if(|alone| alone.find_tab(&panel).is_none());
        if !self.has(panel) {
            if panel == Panel::Inspector {
                return self.inspector_card.open();
            }
            self.topic = home_of(panel).unwrap_or(self.topic);
        }
        if LISTS.contains(&panel) && !self.has_lists() {
            self.toggle_lists();
        }
        let dock = self.dock_mut();
        if let Some(place) = dock.find_tab(&panel) {
            return dock.set_active_tab(place);
        }
        let neighbour = kin(panel)
            .iter()
            .find_map(|other| dock.find_main_surface_tab(other));
        let tree = dock.main_surface_mut();
        match neighbour {
            Some((node, _)) => tree[node].append_tab(panel),
            None => _ = tree.split_right(NodeIndex::root(), 0.72, vec![panel]),
        }
    }

    pub fn enlarge(&mut self, panel: Panel) {
        self.enlarged = self.enlarged.is_none().then(|| DockState::new(vec![panel]));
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
        let mut enlarged = self.enlarged.take();
        let dock = enlarged.as_mut().unwrap_or(self.dock_mut());
        let scene_place = dock.find_main_surface_tab(&Panel::Viewport);
        let is_scene_alone =
            scene_place.is_some_and(|(node, _)| dock.main_surface()[node].tabs_count() == 1);
        let mut viewer = tabs::Viewer {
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
            .show(ctx, &mut viewer);
        self.enlarged = enlarged;
        if let Some(panel) = viewer.to_enlarge {
            self.enlarge(panel);
        }
        if let Some(panel) = viewer.to_close {
            self.close(panel);
        }
        if scene_place.is_some() && !self.has(Panel::Inspector) {
            self.inspector_card.show(ctx, viewport, features, cx);
        }
    }
}

/// The workspace whose question a panel answers. The other panels open in any.
fn home_of(panel: Panel) -> Option<Topic> {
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
fn kin(panel: Panel) -> &'static [Panel] {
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
