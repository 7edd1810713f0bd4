//! What all the probes cost: the rays together, against the boxes and points together.

use crate::{frame::Frame, message::Message, rules::Query, scene::Probe};

#[derive(Default)]
struct TotalCost {
    probes: usize,
    tree_nodes: usize,
    shape_tests: usize,
}

impl TotalCost {
    fn words(&self) -> Message {
        msg!(
            "probe-cost",
            tested = tested(self.tree_nodes, self.shape_tests)
        )
    }
}

/// "7 boxes, 2 shapes".
pub fn tested(boxes: usize, shapes: usize) -> Message {
    msg!("probe-tested", boxes = boxes, shapes = shapes)
}

/// None unless there are probes to compare.
pub fn cost_lines(frame: &Frame, probes: &[Probe]) -> Option<[String; 2]> {
    if probes.len() < 2 {
        return None;
    }
    let mut rays = TotalCost::default();
    let mut areas = TotalCost::default();
    for probe in probes {
        let total = match probe.query {
            Query::Ray { .. } => &mut rays,
            Query::Box { .. } | Query::Point { .. } => &mut areas,
        };
        let inquiry = frame.inquire(&frame.query_of(probe));
        total.probes += 1;
        total.tree_nodes += inquiry.walk.len();
        total.shape_tests += inquiry.shape_tests();
    }
    Some([
        tr!("probe-rays-cost", count = rays.probes, cost = rays.words()),
        tr!(
            "probe-areas-cost",
            count = areas.probes,
            cost = areas.words()
        ),
    ])
}
