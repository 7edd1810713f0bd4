//! Groups, masks, why two things do or don't collide, and spawning, in the window.

mod bit_grid;
mod bits;
mod code;
mod group_actions;
mod kind_form;
mod kinds;
mod masks;
mod matrix;
mod matrix_cell;
mod matrix_header;
mod rules;
mod side_effects;
mod spawning;
#[cfg(test)]
mod tests;
mod why;
mod why_sides;

use egui::Ui;
pub use kind_form::kind_form;
pub use masks::{mask_text, masks_form};
pub use side_effects::show_counts;

use super::{Cx, Feature, Menu, MenuEntry, Pointer, memo::Memo};
use crate::{
    diagnose::pairs::Census,
    geometry::Vec2,
    view::{self, Drawing},
    workspace::{Command, Overlay, Panel, Stamp, Tool, Workspace},
};

#[derive(Default)]
pub struct State {
    census: Memo<Stamp, Census>,
    matrix: matrix::MatrixPanel,
    kinds: kinds::KindList,
    bits: bits::BitsPanel,
    code: code::CodePanels,
    side_effects: side_effects::SideEffectsCard,
    why: why::WhyPanel,
    spawner: spawning::Spawner,
    /// The middle of the viewport.
    center: Vec2,
}

/// While this stays the same, so does what is worked out from the run and the kinds.
#[derive(Clone, Copy, PartialEq)]
struct KindsStamp {
    stamp: Stamp,
    kinds_revision: u64,
}

impl KindsStamp {
    fn of(workspace: &Workspace) -> Self {
        Self {
            stamp: workspace.stamp(),
            kinds_revision: workspace.collisions.kinds_revision,
        }
    }

    /// For what is too costly to work out in every frame of a run that is playing.
    fn slow(workspace: &Workspace) -> Self {
        Self {
            stamp: workspace.slow_stamp(),
            ..Self::of(workspace)
        }
    }
}

/// In a crowded scene it is taken only a few times a second.
fn census<'a>(memo: &'a mut Memo<Stamp, Census>, workspace: &Workspace) -> &'a Census {
    const MOST_FIXTURES_IN_EVERY_FRAME: usize = 300;
    let is_crowded = workspace.frame().world().fixture_count() > MOST_FIXTURES_IN_EVERY_FRAME;
    let stamp = if is_crowded {
        workspace.slow_stamp()
    } else {
        workspace.stamp()
    };
    memo.get(stamp, || Census::of(workspace.frame()))
}

impl Feature for State {
    fn panel(&mut self, panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        if let Some(tuning) = cx.workspace.tuning() {
            match panel {
                Panel::Bits => {
                    if self.code.show_above_grid(ui, tuning, cx) {
                        self.bits.show(ui, self.center, cx);
                    }
                    return;
                }
                Panel::Kinds => return self.code.show_kinds(ui, tuning, cx),
                Panel::Why => return self.code.show_why(ui, tuning, self.center, cx),
                Panel::Changes => return self.code.show_patch(ui, tuning, cx),
                _ => {}
            }
        }
        match panel {
            Panel::Kinds => self.kinds.show(ui, cx),
            Panel::Matrix => self.matrix.show(
                ui,
                census(&mut self.census, cx.workspace),
                &mut self.kinds,
                cx,
            ),
            Panel::Bits => self.bits.show(ui, self.center, cx),
            Panel::Why => self.why.show(ui, cx),
            _ => rules::show(ui, cx),
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        self.code.pointer(pointer, cx) || self.spawner.pointer(pointer, cx)
    }

    fn tool_options(&mut self, _tool: Tool, ui: &mut Ui, cx: &mut Cx) {
        spawning::options(ui, cx);
    }

    fn draw_under(&mut self, drawing: &mut Drawing, cx: &Cx) {
        code::CodePanels::draw_under(drawing, cx);
    }

    fn draw(&mut self, drawing: &mut Drawing, cx: &Cx) {
        self.center = drawing.camera.center;
        if cx.workspace.shows(Overlay::FilteredPairs) {
            view::collisions::draw_filtered(
                drawing,
                cx.workspace,
                census(&mut self.census, cx.workspace),
            );
        }
        self.code.draw(drawing, cx);
        self.spawner.draw(drawing);
    }

    fn context_menu(&mut self, _at: Vec2, ui: &mut Ui, cx: &mut Cx) {
        if !cx.workspace.selected_nodes().is_empty() && ui.button(tr!("why-ask")).clicked() {
            cx.send(Command::Show(Panel::Why));
            ui.close_menu();
        }
    }

    fn entries(&self, _workspace: &Workspace) -> Vec<MenuEntry> {
        vec![
            MenuEntry::new(Menu::Help, msg!("why-ask"), Command::Show(Panel::Why))
                .key(egui::Modifiers::NONE, egui::Key::Y),
        ]
    }

    fn tick(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        self.why.sides.follow_selection(cx);
        self.side_effects.show(ctx, cx);
        group_actions::show_dragged_kind(ctx, cx);
    }
}
