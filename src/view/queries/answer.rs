//! What a probe returns and what it leaves out, as the rows of the Queries panel.

use super::{
    Report,
    costs::tested,
    report::{miss_color, miss_explanation},
};
use crate::{
    frame::{ComponentId, Frame, Hit},
    geometry::Vec2,
    rules::RuleSet,
    view::{Color, Palette, attach::EngineAnswer, item_name},
    workspace::{Item, Workspace},
};

/// Of hits, and of misses.
const MOST_ROWS: usize = 60;
const MOST_NAMES: usize = 5;

pub struct AnswerView {
    pub hit_count: String,
    pub cost: String,
    /// That the engine raises an exception instead of answering.
    pub error: Option<String>,
    /// That the engine gives the point of another collider.
    pub warning: Option<String>,
    /// For a frame of the real engine: whether this is its own answer, or our prediction.
    pub author: Option<String>,
    /// What we would have said, if that is not what the engine said.
    pub disagreement: Option<String>,
    pub is_ray: bool,
    pub hits: Vec<HitRow>,
    /// How many hits are not listed, if any.
    pub more: Option<String>,
    /// For a box or a point: how many the tutorial's rules or the engine's return, if that
    /// differs.
    pub counterpart: Option<String>,
}

pub struct HitRow {
    pub collider: ComponentId,
    pub detail: HitDetail,
}

pub enum HitDetail {
    Ray(Box<RayCells>),
    /// The query meets its box in the tree, but not its shape.
    BoxOnly,
    None,
}

pub struct RayCells {
    pub fraction: RoundedValue,
    pub point: RoundedValue,
    pub normal: RoundedValue,
    pub fixture: String,
    /// An earlier hit is on another piece of the same collider.
    pub is_repeat: bool,
}

pub struct RoundedValue {
    pub short: String,
    /// For its tooltip.
    pub precise: String,
}

impl AnswerView {
    pub fn of(workspace: &Workspace, report: &Report) -> Self {
        let frame = workspace.frame();
        let answer = &report.inquiry.answer;
        let count = answer.hits.len();
        let mut view = Self {
            hit_count: tr!("probe-hits", count = count),
            cost: tr!(
                "probe-cost",
                tested = tested(report.inquiry.walk.len(), report.inquiry.shape_tests())
            ),
            error: None,
            warning: None,
            author: report.engine.as_ref().map(author),
            disagreement: None,
            is_ray: report.is_ray(),
            hits: hit_rows(frame, report),
            more: None,
            counterpart: counterpart_note(workspace, report),
        };
        if answer.throws {
            view.error = Some(tr!("probe-throws"));
        }
        if let Some(other) = answer.point_taken_from {
            let name = item_name(workspace, &Item::Collider(other));
            view.warning = Some(tr!("probe-stale-point", name = name));
        }
        if let Some(EngineAnswer::Differs(ours)) = &report.engine {
            let name = |hit: &Hit| item_name(workspace, &Item::Collider(hit.collider));
            let names: Vec<String> = ours.hits.iter().take(MOST_NAMES).map(name).collect();
            view.disagreement = Some(tr!(
                "attach-answer-differs",
                count = ours.hits.len(),
                names = names.join(", ")
            ));
        }
        if count > MOST_ROWS {
            view.more = Some(tr!("list-more", count = count - MOST_ROWS));
        }
        view
    }
}

fn author(engine: &EngineAnswer) -> String {
    match engine {
        EngineAnswer::NotAsked => tr!("attach-answer-predicted"),
        EngineAnswer::Same => tr!("attach-answer-same"),
        EngineAnswer::Differs(_) => tr!("attach-answer-engines"),
    }
}

fn hit_rows(frame: &Frame, report: &Report) -> Vec<HitRow> {
    let mut rows: Vec<HitRow> = Vec::new();
    for hit in report.inquiry.answer.hits.iter().take(MOST_ROWS) {
        let detail = if report.is_ray() {
            let is_repeat = rows.iter().any(|row| row.collider == hit.collider);
            HitDetail::Ray(Box::new(RayCells::of(hit, is_repeat)))
        } else if report.is_by_box_only(frame, hit) {
            HitDetail::BoxOnly
        } else {
            HitDetail::None
        };
        rows.push(HitRow {
            collider: hit.collider,
            detail,
        });
    }
    rows
}

impl RayCells {
    fn of(hit: &Hit, is_repeat: bool) -> Self {
        let fixture = if is_repeat {
            format!("{} {}", hit.piece, tr!("probe-repeat"))
        } else {
            hit.piece.to_string()
        };
        Self {
            fraction: RoundedValue {
                short: format!("{:.3}", hit.fraction),
                precise: hit.fraction.to_string(),
            },
            point: RoundedValue {
                short: rounded_pair(hit.point, 0),
                precise: format!("{:.3}", hit.point),
            },
            normal: RoundedValue {
                short: rounded_pair(hit.normal, 1),
                precise: format!("{:.4}", hit.normal),
            },
            fixture,
            is_repeat,
        }
    }
}

/// With at most so many decimals, and no trailing zeros.
fn rounded_pair(vector: Vec2, decimals: i32) -> String {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    let rounded = (vector * scale).round() / scale + 0.0;
    format!("{}, {}", rounded.x, rounded.y)
}

/// A ray's other answer has a lane of its own among the modes.
fn counterpart_note(workspace: &Workspace, report: &Report) -> Option<String> {
    if report.is_ray() {
        return None;
    }
    let counterpart = workspace.rules_to_compare()?;
    let count = workspace
        .frame()
        .answer_under(counterpart, &report.query)
        .hits
        .len();
    if count == report.inquiry.answer.hits.len() {
        return None;
    }
    Some(hit_count_under(counterpart, count))
}

pub fn hit_count_under(rules: RuleSet, count: usize) -> String {
    let outcome = msg!("probe-hits", count = count);
    tr!("rules-other-says", rules = rules.title(), outcome = outcome)
}

pub struct MissRow {
    pub collider: ComponentId,
    /// It follows the collider's name.
    pub explanation: String,
    pub color: Color,
}

pub fn miss_rows(frame: &Frame, report: &Report, palette: &Palette) -> Vec<MissRow> {
    let listed = report.misses.iter().take(MOST_ROWS);
    listed
        .map(|miss| MissRow {
            collider: miss.collider,
            explanation: miss_explanation(miss.reason, frame).to_string(),
            color: miss_color(miss.reason, palette),
        })
        .collect()
}
