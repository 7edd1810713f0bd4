//! What a probe returns, what it leaves out, and what all the probes cost.

use egui::{Grid, RichText, Ui, Vec2, vec2};

use crate::{
    app::{Cx, widgets},
    view::queries::{AnswerView, HitDetail, HitRow, RayCells, Report, cost_lines, miss_rows},
    workspace::Item,
};

/// As a ray's result has them in code. The first is for the index.
const RAY_COLUMNS: [&str; 6] = ["", "collider", "fraction", "point", "normal", "fixture"];
const LEAST_CELL: Vec2 = vec2(10.0, 16.0);
const CELL_GAP: Vec2 = vec2(7.0, 1.0);
/// A collider's name has less room beside a ray's many columns.
const NAME_CELL: Vec2 = vec2(170.0, 18.0);
const RAY_NAME_CELL: Vec2 = vec2(90.0, 18.0);

const HEADING_TEXT_SIZE: f32 = 11.0;
const CELL_TEXT_SIZE: f32 = 11.5;
const MISS_TEXT_SIZE: f32 = 12.0;

pub fn hits(ui: &mut Ui, report: &Report, cx: &mut Cx) {
    let answer = AnswerView::of(cx.workspace, report);
    ui.horizontal(|ui| {
        ui.label(widgets::strong(&answer.hit_count));
        ui.weak(&answer.cost).on_hover_text(tr!("probe-cost-tip"));
    });
    if let Some(author) = &answer.author {
        widgets::hint(ui, author);
    }
    if let Some(disagreement) = &answer.disagreement {
        widgets::callout(ui, cx.palette.warning, |ui| ui.label(disagreement));
    }
    if let Some(error) = &answer.error {
        widgets::callout(ui, cx.palette.error, |ui| ui.label(error));
    }
    if let Some(warning) = &answer.warning {
        widgets::callout(ui, cx.palette.warning, |ui| ui.label(warning));
    }
    hit_table(ui, &answer, cx);
    if let Some(more) = answer.more {
        ui.weak(more);
    }
    if let Some(counterpart) = answer.counterpart {
        ui.label(RichText::new(counterpart).color(cx.palette.note));
        widgets::hint(ui, tr!("rules-tutorial-what"));
    }
}

fn hit_table(ui: &mut Ui, answer: &AnswerView, cx: &mut Cx) {
    let table = Grid::new("hits")
        .min_col_width(LEAST_CELL.x)
        .min_row_height(LEAST_CELL.y)
        .spacing(CELL_GAP)
        .striped(true);
    table.show(ui, |ui| {
        if answer.is_ray && !answer.hits.is_empty() {
            for title in RAY_COLUMNS {
                let heading = RichText::new(title).size(HEADING_TEXT_SIZE);
                ui.label(heading.color(cx.palette.weak));
            }
            ui.end_row();
        }
        let name_cell = if answer.is_ray {
            RAY_NAME_CELL
        } else {
            NAME_CELL
        };
        for (index, hit) in answer.hits.iter().enumerate() {
            ui.weak(format!("[{index}]"));
            ui.allocate_ui(name_cell, |ui| {
                widgets::item_link(ui, cx, Item::Collider(hit.collider));
            });
            detail_cells(ui, hit, cx);
            ui.end_row();
        }
    });
}

fn detail_cells(ui: &mut Ui, hit: &HitRow, cx: &Cx) {
    match &hit.detail {
        HitDetail::Ray(cells) => ray_cells(ui, cells, cx),
        HitDetail::BoxOnly => {
            widgets::pill(ui, tr!("probe-box-only"), cx.palette.warning)
                .on_hover_text(tr!("probe-box-only-tip"));
        }
        HitDetail::None => {}
    }
}

fn ray_cells(ui: &mut Ui, cells: &RayCells, cx: &Cx) {
    let small = |text: &str| RichText::new(text).size(CELL_TEXT_SIZE);
    ui.label(small(&cells.fraction.short).color(cx.palette.probe))
        .on_hover_text(&cells.fraction.precise);
    ui.label(small(&cells.point.short))
        .on_hover_text(&cells.point.precise);
    ui.label(small(&cells.normal.short))
        .on_hover_text(&cells.normal.precise);
    if cells.is_repeat {
        ui.label(small(&cells.fixture).color(cx.palette.warning))
            .on_hover_text(tr!("probe-repeat-tip"));
    } else {
        ui.label(small(&cells.fixture));
    }
}

pub fn misses(ui: &mut Ui, report: &Report, cx: &mut Cx) {
    let rows = miss_rows(cx.workspace.frame(), report, cx.palette);
    if !rows.is_empty() {
        widgets::section(ui, tr!("probe-misses"));
    }
    for row in rows {
        ui.horizontal_wrapped(|ui| {
            widgets::item_link(ui, cx, Item::Collider(row.collider));
            let explanation = RichText::new(row.explanation).size(MISS_TEXT_SIZE);
            ui.label(explanation.color(row.color));
        });
    }
}

pub fn costs(ui: &mut Ui, cx: &Cx) {
    let Some(lines) = cost_lines(cx.workspace.frame(), &cx.workspace.scene().probes) else {
        return;
    };
    widgets::section(ui, tr!("probe-all-costs"));
    for line in lines {
        ui.label(line);
    }
}
