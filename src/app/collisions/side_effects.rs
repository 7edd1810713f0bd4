//! The card that shows what a change would do, before the click that makes it.

use egui::{Align2, Area, Context, Frame, Id, Order, Rect, Ui, pos2};

use crate::{
    app::{Cx, memo::Memo, widgets},
    diagnose::kinds::Proposal,
    rules::Matrix,
    view::groups::{SideEffects, counts_of_run},
    workspace::{
        Ability,
        collisions::{Command, ForecastSubject},
    },
};

const WIDTH: f32 = 350.0;
/// The pointer rests this many seconds on a change before the run is played again for it.
const REST: f64 = 0.2;
const MOST_PAIRS: usize = 9;
const MOST_LINES: usize = 5;

#[derive(Default)]
pub struct SideEffectsCard {
    side_effects: Memo<SideEffectsKey, SideEffects>,
    /// When the pointer came to this change.
    since: Memo<Proposal, f64>,
}

/// All that the side effects depend on.
#[derive(PartialEq)]
struct SideEffectsKey {
    kinds_revision: u64,
    proposal: Proposal,
    matrix_in_force: Matrix,
}

impl SideEffectsCard {
    pub fn show(&mut self, ctx: &Context, cx: &mut Cx) {
        let Some((preview, beside)) = cx.previewed.take() else {
            return;
        };
        let workspace = cx.workspace;
        let key = SideEffectsKey {
            kinds_revision: workspace.collisions.kinds_revision,
            proposal: preview.proposal.clone(),
            matrix_in_force: workspace.frame().matrix().clone(),
        };
        let side_effects = self
            .side_effects
            .get(key, || preview.side_effects(workspace));
        let now = ctx.input(|input| input.time);
        let has_rested = now - self.since.get(preview.proposal.clone(), || now) >= REST;
        if !has_rested {
            ctx.request_repaint();
        }
        let (pivot, corner) = place(ctx, beside);
        let area = Area::new(Id::new("side effects"))
            .order(Order::Tooltip)
            .interactable(false)
            .fade_in(false);
        area.pivot(pivot).fixed_pos(corner).show(ctx, |ui| {
            Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.label(widgets::strong(preview.title.to_string()));
                widgets::effect_lines(ui, &preview.about, MOST_LINES + 2, cx);
                widgets::section(ui, tr!("effects-title"));
                if workspace.run.is_far_behind() {
                    widgets::hint(ui, tr!("clock-wait"));
                    return;
                }
                widgets::effect_lines(ui, &side_effects.code, MOST_LINES, cx);
                widgets::effect_lines(ui, &side_effects.pairs, MOST_PAIRS, cx);
                if side_effects.pairs.is_empty() {
                    widgets::hint(ui, tr!("effect-none"));
                }
                // The game itself does not run here, so there is nothing to count.
                if workspace.tuning().is_some() {
                    return;
                }
                show_counts(
                    ui,
                    ForecastSubject::Proposal(Box::new(preview.proposal.clone())),
                    has_rested,
                    cx,
                );
            });
        });
    }
}

/// Beside what it must not cover or, where that fills the window, in the corner away from the
/// pointer.
fn place(ctx: &Context, beside: Rect) -> (Align2, egui::Pos2) {
    const GAP: f32 = 8.0;
    let screen = ctx.screen_rect();
    let room = WIDTH + 4.0 * GAP;
    if beside.left() - screen.left() >= room {
        (
            Align2::RIGHT_TOP,
            pos2(beside.left() - GAP, beside.top() + GAP),
        )
    } else if screen.right() - beside.right() >= room {
        (
            Align2::LEFT_TOP,
            pos2(beside.right() + GAP, beside.top() + GAP),
        )
    } else if ctx
        .pointer_latest_pos()
        .is_some_and(|pointer| pointer.x > screen.center().x)
    {
        (Align2::LEFT_TOP, beside.left_top())
    } else {
        (Align2::RIGHT_TOP, beside.right_top())
    }
}

/// The counts of the whole run before and after. With `may_begin`, they are worked out if they are
/// not yet known.
pub fn show_counts(ui: &mut Ui, subject: ForecastSubject, may_begin: bool, cx: &mut Cx) {
    let run = &cx.workspace.run;
    widgets::section(ui, tr!("counts-title"));
    widgets::effect_lines(ui, &counts_of_run(cx.workspace, &subject), MOST_LINES, cx);
    let end = run.history().end();
    let is_due = match cx.workspace.collisions.forecast(&subject) {
        // A run that plays on is counted again as it doubles, and once more when it pauses.
        Some(forecast) => {
            !forecast.is_busy()
                && forecast.frames != end
                && (!run.is_playing() || end > 2 * forecast.frames)
        }
        None => true,
    };
    let can_run_again = cx.workspace.allows(Ability::WhatIf).is_ok();
    if may_begin && is_due && can_run_again && end > 0 && run.is_settled() {
        cx.send(Command::Forecast(subject));
    }
}
