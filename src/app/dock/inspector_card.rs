//! The Inspector as a card over the scene, so that it hides no panel.

use egui::{Align, Area, Context, Frame, Id, Layout, Order, vec2};

use crate::{
    app::{Cx, Features, icons, viewport::Viewport, widgets},
    view::world,
    workspace::{Item, Panel, Tool},
};

const WIDTH: f32 = 272.0;
const MOST_HEIGHT: f32 = 330.0;
const MARGIN: f32 = 8.0;

#[derive(Default)]
pub struct InspectorCard {
    state: State,
    /// The selection that `is_at_left` was chosen for.
    selection: Vec<Item>,
    is_at_left: bool,
    pub is_shown: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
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
        self.state = State::Open;
    }

    pub fn close(&mut self) {
        self.state = State::Closed;
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        viewport: &Viewport,
        features: &mut Features,
        cx: &mut Cx,
    ) {
        let workspace = cx.workspace;
        let scene = viewport.rect();
        if self.selection != workspace.selection {
            self.selection.clone_from(&workspace.selection);
            // It keeps to the side of the scene where the selection is not.
            let place = world::selection_bounds(workspace)
                .map(|bounds| viewport.on_screen(bounds.center()));
            self.is_at_left =
                place.is_some_and(|place| place.x > scene.right() - WIDTH - 2.0 * MARGIN);
            if self.state == State::Open && self.is_shown {
                self.state = State::WithSelection;
            }
        }
        let has_subject = self
            .selection
            .iter()
            .any(|item| !matches!(item, Item::Group(_) | Item::Probe(_)));
        self.is_shown = match self.state {
            State::Open => true,
            // With any other tool it would be in the way of the next drag.
            State::WithSelection => has_subject && workspace.tool == Tool::Select,
            State::Closed => false,
        };
        if !self.is_shown {
            return;
        }
        let left = if self.is_at_left {
            scene.left() + MARGIN
        } else {
            scene.right() - WIDTH - 3.0 * MARGIN
        };
        let area = Area::new(Id::new("inspector card"))
            .order(Order::Middle)
            .fixed_pos([left, scene.top() + MARGIN]);
        area.show(ctx, |ui| {
            Frame::popup(ui.style())
                .inner_margin(MARGIN)
                .show(ui, |ui| {
                    let size = vec2(
                        WIDTH,
                        MOST_HEIGHT.min(scene.height() - 4.0 * MARGIN).max(80.0),
                    );
                    ui.set_min_size(size);
                    ui.set_max_size(size);
                    ui.horizontal(|ui| {
                        ui.label(widgets::strong(tr!("panel-inspector")));
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            if widgets::icon_button(ui, icons::X, tr!("inspector-close")).clicked()
                            {
                                self.close();
                            }
                        });
                    });
                    features
                        .of_panel(Panel::Inspector)
                        .panel(Panel::Inspector, ui, cx);
                });
        });
    }
}
