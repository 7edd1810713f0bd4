//! The physics system's queries: `raycast(from, to, mode, mask)`, `testPoint(point)` and
//! `testAABB(box)`.
//!
//! They all take world coordinates. The fact says so if one was given a node's local position, and
//! a fact of its own tells of arguments that can't be what was meant.

use oxc::syntax::operator::BinaryOperator;

use super::{EvaluatedCall, Interpreter, Value, groups::spelling_of};
use crate::{
    rules::RayMode,
    script::reading::{
        Act, GroupSpelling, GroupUse, NodeRef, QueryKind, RayMistake,
        syntax::{Expr, ExprKind},
    },
};

const MODE_ARGUMENT: usize = 2;
const MASK_ARGUMENT: usize = 3;
const EVERY_GROUP: [f64; 2] = [u32::MAX as f64, -1.0];

impl Interpreter<'_> {
    pub fn query_call(&mut self, call: &EvaluatedCall) -> Option<Value> {
        match call.name {
            "raycast" => {
                let mistake = self.ray_mistake(call);
                let mode = match mistake {
                    Some(RayMistake::MaskForMode) => None,
                    _ => ray_mode(call.argument(MODE_ARGUMENT)),
                };
                self.record_query(QueryKind::Ray(mode), call);
                if let Some(mistake) = mistake {
                    self.record(call.site, Act::RayArguments(mistake));
                }
                Some(Value::RayHits(call.site))
            }
            "testPoint" | "testAABB" => {
                self.record_query(QueryKind::Area, call);
                if let Value::BoxFromCentre(made_at) = call.argument(0) {
                    self.record(*made_at, Act::BoxFromCentre);
                }
                let query = self.run.area_queries.len();
                self.run.area_queries.push(call.site);
                Some(Value::AreaResults { query })
            }
            _ => None,
        }
    }

    fn record_query(&mut self, kind: QueryKind, call: &EvaluatedCall) {
        let position_count = match kind {
            QueryKind::Ray(_) => 2,
            QueryKind::Area => 1,
        };
        let mut positions = call.arguments.iter().take(position_count);
        let local_to = positions.find_map(local_to);

        let mask = call.argument(MASK_ARGUMENT);
        let takes_all = matches!(mask, Value::Number(bits) if EVERY_GROUP.contains(bits));
        let masked = *mask != Value::Null && !takes_all;
        let query = Act::Query {
            kind,
            masked,
            local_to,
        };
        self.record(call.site, query);
        self.note_query_asked(kind, call.site);
        if masked {
            let code = &call.argument_code[MASK_ARGUMENT];
            self.record_group_use(GroupUse::RayMask, mask, code, call.site);
        }
    }

    fn ray_mistake(&self, call: &EvaluatedCall) -> Option<RayMistake> {
        let [from, to, rest @ ..] = call.argument_code else {
            return None;
        };
        if let Some(start) = self.vector_behind(from)
            && let Some(end) = self.vector_behind(to)
            && start.is(&end)
        {
            return Some(RayMistake::OneVector(end.shared_at));
        }
        let starts_at_node = matches!(
            call.argument(0),
            Value::WorldPosition { .. } | Value::LocalPosition(_)
        );
        if starts_at_node && *call.argument(1) == Value::Direction {
            return Some(RayMistake::DirectionForEnd);
        }
        match rest {
            [mode] if is_mask(call.argument(MODE_ARGUMENT), mode) => Some(RayMistake::MaskForMode),
            _ => None,
        }
    }
}

/// By its value, its spelling or its name.
fn is_mask(value: &Value, code: &Expr) -> bool {
    let name = code.member_name().unwrap_or_default().to_ascii_lowercase();
    matches!(value, Value::Number(number) if *number >= RayMode::ALL.len() as f64)
        || matches!(code.kind, ExprKind::Binary(BinaryOperator::BitwiseOR, _))
        || matches!(
            spelling_of(value, code),
            GroupSpelling::Bits | GroupSpelling::Layer
        )
        || name.contains("mask")
        || name.contains("group")
}

/// None where we can't tell.
fn ray_mode(argument: &Value) -> Option<RayMode> {
    match argument {
        Value::Null => Some(RayMode::Closest),
        Value::Number(number) => RayMode::ALL.get(*number as usize).copied(),
        _ => None,
    }
}

/// The node whose local position this is.
fn local_to(position: &Value) -> Option<NodeRef> {
    match position {
        Value::LocalPosition(node) => Some(node.clone()),
        _ => None,
    }
}
