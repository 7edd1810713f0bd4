//! The Inspector as a card over the scene, so that it hides no panel.

use egui::{Align, Area, Context, Frame, Id, Label, Layout, Order, Ui, vec2};

use crate::{
    app::{Cx, Features, icons, viewport::Viewport, widgets},
    geometry::Vec2,
    view::{contacts::ContactAnswer, item_name, queries::Chain, world},
    workspace::{Item, Overlay, Panel, Tool, Workspace},
};

const WIDTH: f32 = 284.0;
const LEAST_HEIGHT: f32 = 80.0;
const MOST_HEIGHT: f32 = 380.0;
/// A contact has no fields to move under the pointer, and is best read without scrolling.
const MOST_HEIGHT_FOR_CONTACT: f32 = 640.0;
/// Round the card's content, and again between the card and the scene's edge.
const MARGIN: f32 = 8.0;
/// Between the card and the selection, for the labels of that.
const CLEARANCE: f32 = 130.0;

#[derive(Default)]
pub struct InspectorCard {
    visibility: Visibility,
    /// The selection that `is_at_left` was chosen for.
    selection: Vec<Item>,
    is_at_left: bool,
    pub is_shown: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Visibility {
    /// It is there while something is selected.
    #[default]
    WithSelection,
    /// The user has asked for it, so it is there whatever is selected, until that changes.
    Open,
    /// The user has closed it, so it stays away until they ask.
    Closed,
}

impl InspectorCard {
    pub fn open(&mut self) {
        self.visibility = Visibility::Open;
    }

    pub fn close(&mut self) {
        self.visibility = Visibility::Closed;
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        viewport: &Viewport,
        features: &mut Features,
        cx: &mut Cx,
    ) {
        if self.selection != cx.workspace.selection {
            self.follow_selection(viewport, cx.workspace);
        }
        self.is_shown = self.should_show(cx.workspace.tool);
        if !self.is_shown {
            return;
        }
        let scene = viewport.rect();
        let left = if self.is_at_left {
            scene.left() + MARGIN
        } else {
            scene.right() - WIDTH - 3.0 * MARGIN
        };
        let floor = viewport.floor_between(ctx, (left..=left + WIDTH + 2.0 * MARGIN).into());
        let room = floor - scene.top() - 4.0 * MARGIN;
        let is_contact = cx.workspace.selected_contact().is_some();
        let most_height = if is_contact {
            MOST_HEIGHT_FOR_CONTACT
        } else {
            MOST_HEIGHT
        };
        let size = vec2(WIDTH, room.clamp(LEAST_HEIGHT, most_height));
        let title = if is_contact {
            tr!("contact-title", frame = cx.workspace.frame().number())
        } else {
            card_title(cx.workspace)
        };
        // It would cover the boxes that the click was meant to show.
        let is_folded = self.visibility == Visibility::WithSelection
            && cx.workspace.shows(Overlay::Tree)
            && !is_contact
            && Chain::exists_for_selection(cx.workspace);
        let area = Area::new(Id::new("inspector card"))
            .order(Order::Middle)
            .fixed_pos([left, scene.top() + MARGIN]);
        area.show(ctx, |ui| {
            Frame::popup(ui.style())
                .inner_margin(MARGIN)
                .show(ui, |ui| {
                    ui.set_min_width(size.x);
                    ui.set_max_size(size);
                    ui.horizontal(|ui| self.title_row(ui, title, is_folded));
                    if is_folded {
                        return;
                    }
                    features.of_panel(Panel::Inspector, cx.workspace).panel(
                        Panel::Inspector,
                        ui,
                        cx,
                    );
                });
        });
    }

    fn follow_selection(&mut self, viewport: &Viewport, workspace: &Workspace) {
        self.selection.clone_from(&workspace.selection);
        // It keeps to the right of the scene, unless it would cover the selection there.
        let scene = viewport.rect();
        let covered_from = (scene.right() - WIDTH - CLEARANCE).max(scene.center().x);
        let place = place_of_selection(workspace);
        self.is_at_left = place.is_some_and(|at| viewport.on_screen(at).x > covered_from);
        if self.visibility == Visibility::Open && self.is_shown {
            self.visibility = Visibility::WithSelection;
        }
    }

    fn should_show(&self, tool: Tool) -> bool {
        let is_inspectable = |item: &Item| !matches!(item, Item::Group(_) | Item::Probe(_));
        match self.visibility {
            Visibility::Open => true,
            // With any other tool it would be in the way of the next drag.
            Visibility::WithSelection => {
                tool == Tool::Select && self.selection.iter().any(is_inspectable)
            }
            Visibility::Closed => false,
        }
    }

    fn title_row(&mut self, ui: &mut Ui, title: String, is_folded: bool) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, icons::X, tr!("inspector-close")).clicked() {
                self.close();
            }
            if is_folded && ui.button(tr!("inspector-unfold")).clicked() {
                self.open();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(widgets::strong(title)).truncate());
            });
        });
    }
}

/// The name field has only a node's own name, so what tells it from its twins is said here.
fn card_title(workspace: &Workspace) -> String {
    if let [node] = workspace.selected_nodes()[..] {
        let name = item_name(workspace, &Item::Node(node));
        if *name != *workspace.frame().node(node).name {
            return tr!("inspector-title", name = name);
        }
    }
    tr!("panel-inspector")
}

/// For a contact it is not the middle of both colliders, since one may be a long floor.
fn place_of_selection(workspace: &Workspace) -> Option<Vec2> {
    let frame = workspace.frame();
    if let Some(pair) = workspace.selected_contact()
        && let Some(reading) = frame.contacts_between(pair).first()
        && let Some(manifold) = ContactAnswer::of(workspace, *reading).manifold()
    {
        return Some(manifold.points[0]);
    }
    Some(world::selection_bounds(workspace)?.center())
}
