//! The ring of kinds in the scene's place. Clicking two of them asks Why.

use std::sync::Arc;

use super::{CodePanels, Key};
use crate::{
    app::{Cx, Pointer},
    view::{Drawing, code::Diagram, corners},
    workspace::{
        Tool, Workspace,
        code::{Command, Tuning},
    },
};

/// The ring gives way to whatever is dropped or drawn in the scene.
pub(super) fn tuning_to_draw(workspace: &Workspace) -> Option<&Arc<Tuning>> {
    let is_scene_empty = workspace.frame().colliders().next().is_none();
    workspace.tuning().filter(|_| is_scene_empty)
}

impl CodePanels {
    /// The grid and the screen's outline would be taken for a part of it.
    pub fn draw_under(drawing: &mut Drawing, cx: &Cx) {
        if tuning_to_draw(cx.workspace).is_some() {
            drawing.fill(corners(drawing.camera.visible()), cx.palette.canvas);
        }
    }

    pub fn draw(&mut self, drawing: &mut Drawing, cx: &Cx) {
        self.diagram_camera = None;
        if let Some(tuning) = tuning_to_draw(cx.workspace) {
            let diagram = self
                .diagram
                .get(Key::of(tuning), || Diagram::of(&tuning.kinds));
            diagram.draw(drawing, &cx.workspace.code.asked);
            self.diagram_camera = Some(drawing.camera);
        }
    }

    pub fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        let (Some(camera), Some(tuning), Tool::Select) = (
            self.diagram_camera,
            cx.workspace.tuning(),
            cx.workspace.tool,
        ) else {
            return false;
        };
        let diagram = self
            .diagram
            .get(Key::of(tuning), || Diagram::of(&tuning.kinds));
        let name = diagram
            .dot_at(pointer.at, camera)
            .map(|dot| diagram.dots[dot].names[0].clone());
        if name.is_some() {
            pointer
                .response
                .ctx
                .set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        if pointer.clicked() {
            cx.send(Command::Ask(match (&cx.workspace.code.asked, name) {
                ([Some(first), None], Some(second)) => [Some(first.clone()), Some(second)],
                (_, name) => [name, None],
            }));
        }
        true
    }
}
