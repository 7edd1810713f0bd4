//! When each pair of colliders touched, and when each body slept.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    frame::{ComponentId, Frame, LogEntry},
    physics::BodyKind,
    rules::Callback,
};

/// From its first frame, up to the frame in which it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub begin: u32,
    end: u32,
}

impl Span {
    const OPEN: u32 = u32::MAX;

    pub fn end(self) -> Option<u32> {
        (self.end != Self::OPEN).then_some(self.end)
    }
}

type Spans = SmallVec<[Span; 2]>;

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub colliders: [ComponentId; 2],
    pub spans: Spans,
    pub is_sensor: bool,
    pub is_heard: bool,
    /// How many pairs of their pieces touch now.
    touching: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Lanes {
    /// In the order in which they first touched.
    pub all: Vec<Lane>,
    places: FxHashMap<[ComponentId; 2], u32>,
    /// By the body's component.
    sleeps: Vec<Spans>,
    spans: usize,
}

fn sorted([a, b]: [ComponentId; 2]) -> [ComponentId; 2] {
    [a.min(b), a.max(b)]
}

fn is_open(spans: &Spans) -> bool {
    spans.last().is_some_and(|span| span.end().is_none())
}

/// Returns how many spans that adds.
fn set_open(spans: &mut Spans, open: bool, frame: u32) -> usize {
    match (is_open(spans), open, spans.last_mut()) {
        (true, false, Some(last)) => last.end = frame,
        (false, true, _) => {
            spans.push(Span {
                begin: frame,
                end: Span::OPEN,
            });
            return 1;
        }
        _ => {}
    }
    0
}

impl Lanes {
    pub fn sleeps_of(&self, body: ComponentId) -> &[Span] {
        self.sleeps
            .get(usize::from(body))
            .map_or(&[], |spans| spans)
    }

    pub(super) fn bytes(&self) -> usize {
        let each_lane = size_of::<Lane>() + 2 * size_of::<([ComponentId; 2], u32)>();
        self.all.capacity() * each_lane
            + self.sleeps.len() * size_of::<Spans>()
            + 2 * self.spans * size_of::<Span>()
    }

    /// Takes in the log from this entry on.
    pub(super) fn note(&mut self, frame: &Frame, first: usize) {
        let number = frame.number();
        for entry in &frame.log()[first..] {
            let LogEntry::Callback(entry) = entry else {
                continue;
            };
            if matches!(entry.callback, Callback::Begin | Callback::End) {
                let colliders = sorted(entry.colliders);
                let place = *self.places.entry(colliders).or_insert_with(|| {
                    let spans = Spans::new();
                    self.all.push(Lane {
                        colliders,
                        spans,
                        is_sensor: entry.sensor,
                        is_heard: false,
                        touching: 0,
                    });
                    self.all.len() as u32 - 1
                });
                let lane = &mut self.all[place as usize];
                lane.touching =
                    lane.touching
                        .saturating_add_signed(if entry.callback == Callback::End {
                            -1
                        } else {
                            1
                        });
                lane.is_heard |= entry.audience.is_ok();
                self.spans += set_open(&mut lane.spans, lane.touching > 0, number);
            }
        }
        self.sleeps
            .resize(frame.next_component().into(), Spans::new());
        for (id, body) in frame
            .bodies()
            .filter(|(_, body)| body.kind() != BodyKind::Static)
        {
            self.spans += set_open(&mut self.sleeps[usize::from(id)], !body.is_awake(), number);
        }
    }

    pub(super) fn cut(&mut self, head: &Frame) {
        self.trim(|spans| {
            spans.retain(|span| span.begin <= head.number());
            spans
                .iter_mut()
                .filter(|span| span.end > head.number())
                .for_each(|span| span.end = Span::OPEN);
        });
        self.all.iter_mut().for_each(|lane| lane.touching = 0);
        for place in head
            .touches()
            .filter_map(|touch| self.places.get(&sorted(touch.colliders)))
        {
            self.all[*place as usize].touching += 1;
        }
    }

    pub(super) fn forget_before(&mut self, frame: u32) {
        self.trim(|spans| spans.retain(|span| span.end >= frame));
    }

    fn trim(&mut self, trim: impl Fn(&mut Spans)) {
        self.all
            .iter_mut()
            .map(|lane| &mut lane.spans)
            .chain(&mut self.sleeps)
            .for_each(trim);
        self.all.retain(|lane| !lane.spans.is_empty());
        self.all.shrink_to_fit();
        self.places = self
            .all
            .iter()
            .zip(0..)
            .map(|(lane, place)| (lane.colliders, place))
            .collect();
        self.spans = self
            .all
            .iter()
            .map(|lane| &lane.spans)
            .chain(&self.sleeps)
            .map(|spans| spans.len())
            .sum();
    }
}
