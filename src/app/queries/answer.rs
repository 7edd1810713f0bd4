//! What a probe returns, what it leaves out, and what all the probes cost.

use egui::{Grid, RichText, Ui};

use crate::{
    app::{Cx, widgets},
    frame::{Hit, MissReason},
    rules::Query,
    view::queries::{Report, reason_words},
    workspace::Item,
};

const MOST_ROWS: usize = 60;

pub fn hits(ui: &mut Ui, report: &Report, cx: &mut Cx) {
    let (frame, answer) = (cx.workspace.frame(), &report.inquiry.answer);
    let is_ray = matches!(report.query, Query::Ray { .. });
    ui.horizontal(|ui| {
        ui.label(widgets::strong(tr!(
            "probe-hits",
            count = answer.hits.len()
        )));
        ui.weak(tr!(
            "probe-cost",
            nodes = report.inquiry.walk.len(),
            shapes = report.inquiry.shape_tests()
        ))
        .on_hover_text(tr!("probe-cost-tip"));
    });
    if answer.throws {
        widgets::callout(ui, cx.palette.error, |ui| ui.label(tr!("probe-throws")));
    }
    if let Some(other) = answer.point_taken_from {
        let name = crate::view::item_name(cx.workspace, &Item::Collider(other));
        widgets::callout(ui, cx.palette.warning, |ui| {
            ui.label(tr!("probe-stale-point", name = name))
        });
    }
    Grid::new("hits")
        .min_col_width(10.0)
        .min_row_height(16.0)
        .spacing([7.0, 1.0])
        .striped(true)
        .show(ui, |ui| {
            if is_ray && !answer.hits.is_empty() {
                for title in ["", "collider", "fraction", "point", "normal", "fixture"] {
                    ui.label(RichText::new(title).size(11.0).color(cx.palette.weak));
                }
                ui.end_row();
            }
            for (place, hit) in answer.hits.iter().enumerate().take(MOST_ROWS) {
                ui.weak(format!("[{place}]"));
                ui.allocate_ui(egui::vec2(if is_ray { 90.0 } else { 170.0 }, 18.0), |ui| {
                    widgets::item_link(ui, cx, Item::Collider(hit.collider))
                });
                if is_ray {
                    ray_cells(
                        ui,
                        hit,
                        answer.hits[..place]
                            .iter()
                            .any(|earlier| earlier.collider == hit.collider),
                        cx,
                    );
                } else if report.is_by_box_only(frame, hit) {
                    widgets::pill(ui, tr!("probe-box-only"), cx.palette.warning)
                        .on_hover_text(tr!("probe-box-only-tip"));
                }
                ui.end_row();
            }
        });
    if answer.hits.len() > MOST_ROWS {
        ui.weak(tr!("list-more", count = answer.hits.len() - MOST_ROWS));
    }
    let other = frame.rules().counterpart().filter(|_| !is_ray);
    if let Some((other, count)) = other
        .map(|it| (it, frame.answer_under(it, &report.query).hits.len()))
        .filter(|it| it.1 != answer.hits.len())
    {
        let outcome = msg!("probe-hits", count = count);
        ui.label(
            RichText::new(tr!(
                "rules-other-says",
                rules = other.title(),
                outcome = outcome
            ))
            .color(cx.palette.note),
        );
    }
}

fn ray_cells(ui: &mut Ui, hit: &Hit, is_repeat: bool, cx: &Cx) {
    let small = |text: String| RichText::new(text).size(11.5);
    let tidy = |number: f64, unit: f64| (number * unit).round() / unit + 0.0;
    ui.label(small(format!("{:.3}", hit.fraction)).color(cx.palette.probe))
        .on_hover_text(hit.fraction.to_string());
    ui.label(small(format!(
        "{}, {}",
        tidy(hit.point.x, 1.0),
        tidy(hit.point.y, 1.0)
    )))
    .on_hover_text(format!("{:.3}", hit.point));
    ui.label(small(format!(
        "{}, {}",
        tidy(hit.normal.x, 10.0),
        tidy(hit.normal.y, 10.0)
    )))
    .on_hover_text(format!("{:.4}", hit.normal));
    match is_repeat {
        true => ui
            .label(
                small(format!("{} {}", hit.piece, tr!("probe-repeat"))).color(cx.palette.warning),
            )
            .on_hover_text(tr!("probe-repeat-tip")),
        false => ui.label(small(hit.piece.to_string())),
    };
}

pub fn misses(ui: &mut Ui, report: &Report, cx: &mut Cx) {
    if !report.misses.is_empty() {
        widgets::section(ui, tr!("probe-misses"));
    }
    for miss in report.misses.iter().take(MOST_ROWS) {
        ui.horizontal_wrapped(|ui| {
            widgets::item_link(ui, cx, Item::Collider(miss.collider));
            let color = if miss.reason == MissReason::LostByAllClosest {
                cx.palette.error
            } else {
                cx.palette.weak
            };
            ui.label(
                RichText::new(
                    reason_words(miss.reason, cx.workspace.frame())
                        .1
                        .to_string(),
                )
                .size(12.0)
                .color(color),
            );
        });
    }
}

/// The rays together, against the boxes together.
pub fn costs(ui: &mut Ui, cx: &Cx) {
    let (frame, probes @ [_, _, ..]) = (cx.workspace.frame(), &cx.workspace.scene().probes[..])
    else {
        return;
    };
    let mut totals = [[0; 3]; 2];
    for probe in probes {
        let inquiry = frame.inquire(&frame.query_of(probe));
        let [count, nodes, shapes] =
            &mut totals[usize::from(!matches!(probe.query, Query::Ray { .. }))];
        (*count, *nodes, *shapes) = (
            *count + 1,
            *nodes + inquiry.walk.len(),
            *shapes + inquiry.shape_tests(),
        );
    }
    widgets::section(ui, tr!("probe-all-costs"));
    let cost = |[_, nodes, shapes]: [usize; 3]| msg!("probe-cost", nodes = nodes, shapes = shapes);
    ui.label(tr!(
        "probe-rays-cost",
        count = totals[0][0],
        cost = cost(totals[0])
    ));
    ui.label(tr!(
        "probe-areas-cost",
        count = totals[1][0],
        cost = cost(totals[1])
    ));
}
