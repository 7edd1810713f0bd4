//! One ray in all four modes, as lanes over the same ruler.

use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::change_probe;
use crate::{
    app::{Cx, widgets},
    frame::{ComponentId, Hit},
    rules::{Query, RayMode},
    scene::Probe,
    view::{Color, queries::Report, world},
    workspace::Item,
};

const NAME_WIDTH: f32 = 70.0;
const COST_WIDTH: f32 = 48.0;

fn with_mode(query: Query, mode: RayMode) -> Query {
    if let Query::Ray { from, to, mask, .. } = query {
        Query::Ray {
            from,
            to,
            mode,
            mask,
        }
    } else {
        query
    }
}

fn write(ui: &Ui, at: egui::Pos2, align: Align2, text: impl ToString, color: Color) {
    ui.painter()
        .text(at, align, text, FontId::proportional(11.0), color.into());
}

fn track_of(rect: Rect) -> Rect {
    rect.with_min_x(rect.left() + NAME_WIDTH + 8.0)
        .with_max_x(rect.right() - COST_WIDTH - 8.0)
}

pub fn lanes(ui: &mut Ui, index: usize, report: &Report, cx: &mut Cx) {
    let (frame, rules) = (cx.workspace.frame(), cx.workspace.frame().rules());
    let (Query::Ray { mode: current, .. }, true) = (
        report.query,
        rules.rays.exist && rules.rays.have_modes_and_masks,
    ) else {
        return;
    };
    let gap = std::mem::take(&mut ui.spacing_mut().item_spacing.y);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 13.0), Sense::hover());
    for fraction in [0.0, 0.25, 0.5, 0.75, 1.0] {
        write(
            ui,
            track_of(rect).lerp_inside(vec2(fraction, 0.5)),
            Align2::CENTER_CENTER,
            fraction,
            cx.palette.weak,
        );
    }
    write(
        ui,
        rect.right_center() - vec2(3.0, 0.0),
        Align2::RIGHT_CENTER,
        tr!("probe-cost-short"),
        cx.palette.weak,
    );
    response.on_hover_text(tr!("probe-cost-tip"));
    for mode in RayMode::ALL {
        let query = with_mode(report.query, mode);
        let (inquiry, row) = (
            frame.inquire(&query),
            widgets::row(ui, mode.name(), mode == current, false),
        );
        widgets::clipped_text(
            ui,
            row.rect.with_min_x(row.rect.left() + 3.0),
            mode.name(),
            cx.palette.text,
        );
        lane(ui, row.rect, &inquiry.answer.hits, inquiry.reach, cx);
        let cost = format!("{} + {}", inquiry.walk.len(), inquiry.shape_tests());
        write(
            ui,
            row.rect.right_center() - vec2(3.0, 0.0),
            Align2::RIGHT_CENTER,
            cost,
            cx.palette.weak,
        );
        if row.on_hover_text(about(mode)).clicked() {
            let probe = &cx.workspace.scene().probes[index];
            change_probe(
                index,
                Probe {
                    query: with_mode(probe.query, mode),
                    ..probe.clone()
                },
                cx,
            );
        }
        let colliders = |hits: &[Hit]| {
            hits.iter()
                .map(|hit| hit.collider)
                .collect::<Vec<ComponentId>>()
        };
        let other = rules
            .counterpart()
            .map(|other| (other, frame.answer_under(other, &query).hits));
        if let Some((other, hits)) =
            other.filter(|(_, hits)| colliders(hits) != colliders(&inquiry.answer.hits))
        {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
            let who = if other.is_tutorial {
                tr!("probe-tutorial")
            } else {
                tr!("probe-engine")
            };
            write(
                ui,
                rect.left_center() + vec2(12.0, 0.0),
                Align2::LEFT_CENTER,
                who,
                cx.palette.note,
            );
            lane(ui, rect, &hits, 1.0, cx);
            response.on_hover_text(tr!(
                "rules-other-says",
                rules = other.title(),
                outcome = msg!("probe-hits", count = hits.len())
            ));
        }
    }
    ui.spacing_mut().item_spacing.y = gap;
}

fn about(mode: RayMode) -> String {
    match mode {
        RayMode::Closest => tr!("probe-closest-tip"),
        RayMode::Any => tr!("probe-any-tip"),
        RayMode::AllClosest => tr!("probe-all-closest-tip"),
        RayMode::All => tr!("probe-all-tip"),
    }
}

/// Each hit is a dot of its collider's colour, with its place in the array if there is room.
fn lane(ui: &Ui, rect: Rect, hits: &[Hit], reach: f64, cx: &mut Cx) {
    let (track, painter) = (track_of(rect), ui.painter());
    let at = |fraction: f64| {
        pos2(
            track.left() + track.width() * fraction as f32,
            track.center().y,
        )
    };
    painter.line_segment([at(0.0), at(1.0)], Stroke::new(1.0, cx.palette.border));
    painter.line_segment(
        [at(0.0), at(reach)],
        Stroke::new(1.5, cx.palette.probe.faded(0.7)),
    );
    let radius = (track.width() / (2.8 * hits.len().max(1) as f32)).clamp(2.5, 7.0);
    for (place, hit) in hits.iter().enumerate() {
        painter.circle_filled(
            at(hit.fraction),
            radius,
            world::collider_color(cx.workspace.frame(), hit.collider, cx.palette),
        );
        if radius >= 6.0 {
            write(
                ui,
                at(hit.fraction),
                Align2::CENTER_CENTER,
                place,
                cx.palette.canvas,
            );
        }
        if ui.rect_contains_pointer(Rect::from_center_size(
            at(hit.fraction),
            vec2(2.0 * radius, 16.0),
        )) {
            cx.hover(Item::Collider(hit.collider));
        }
    }
}
