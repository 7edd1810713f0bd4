//! The physics system's queries: `raycast(from, to, mode, mask)`, `testPoint(point)` and
//! `testAABB(box)`.
//!
//! They all take world coordinates. The fact says so if one was given a node's local position.

use super::{EvaluatedCall, Interpreter, Value};
use crate::{
    rules::RayMode,
    script::reading::{Act, GroupUse, NodeRef, QueryKind},
};

const MODE_ARGUMENT: usize = 2;
const MASK_ARGUMENT: usize = 3;
const EVERY_GROUP: f64 = u32::MAX as f64;

impl Interpreter<'_> {
    pub fn query_call(&mut self, call: &EvaluatedCall) -> Option<Value> {
        match call.name {
            "raycast" => {
                let mode = ray_mode(call.argument(MODE_ARGUMENT));
                self.record_query(QueryKind::Ray(mode), call);
                Some(Value::collection_of(Value::Unknown))
            }
            "testPoint" | "testAABB" => {
                self.record_query(QueryKind::Area, call);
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
        let masked = call.arguments.len() > MASK_ARGUMENT && mask.numbers() != [EVERY_GROUP];
        let query = Act::Query {
            kind,
            masked,
            local_to,
        };
        self.record(call.site, query);
        if masked {
            let code = &call.argument_code[MASK_ARGUMENT];
            self.record_group_use(GroupUse::RayMask, mask, code, call.site);
        }
    }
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
