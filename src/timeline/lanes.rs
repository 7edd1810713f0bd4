//! When each pair of colliders touched, and when each body slept.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    frame::{CallbackEntry, ComponentId, Frame, LogEntry},
    physics::{BodyKind, Contact},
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
    /// Where in `all` each pair is.
    places: FxHashMap<[ComponentId; 2], u32>,
    /// By the body's component.
    sleeps: Vec<Spans>,
    /// Of lanes and sleeps together, to reckon memory by.
    span_count: usize,
}

fn sorted([a, b]: [ComponentId; 2]) -> [ComponentId; 2] {
    [a.min(b), a.max(b)]
}

/// Begins a span or ends the last one, unless it is so already. Returns how many spans that adds.
fn set_open(spans: &mut Spans, should_be_open: bool, frame: u32) -> usize {
    let open_span = spans.last_mut().filter(|span| span.end == Span::OPEN);
    match open_span {
        Some(span) if !should_be_open => span.end = frame,
        None if should_be_open => {
            spans.push(Span {
                begin: frame,
                end: Span::OPEN,
            });
            return 1;
        }
        Some(_) | None => {}
    }
    0
}

impl Lanes {
    pub fn between(&self, pair: [ComponentId; 2]) -> Option<&Lane> {
        self.all.get(*self.places.get(&sorted(pair))? as usize)
    }

    pub fn sleeps_of(&self, body: ComponentId) -> &[Span] {
        self.sleeps
            .get(usize::from(body))
            .map_or(&[], |spans| spans)
    }

    /// Roughly: a map or a growing list takes about twice what it holds.
    pub(super) fn bytes(&self) -> usize {
        let each_lane = size_of::<Lane>() + 2 * size_of::<([ComponentId; 2], u32)>();
        self.all.capacity() * each_lane
            + self.sleeps.len() * size_of::<Spans>()
            + 2 * self.span_count * size_of::<Span>()
    }

    /// Takes in the frame's log from this entry on, and who is asleep at its end.
    pub(super) fn note(&mut self, frame: &Frame, first_entry: usize) {
        for entry in &frame.log()[first_entry..] {
            if let LogEntry::Callback(entry) = entry
                && matches!(entry.callback, Callback::Begin | Callback::End)
            {
                self.note_begin_or_end(entry, frame.number());
            }
        }
        if frame.is_interrupted() {
            self.follow_touches(frame);
        }
        self.sleeps
            .resize(frame.next_component().into(), Spans::new());
        for (id, body) in frame.bodies() {
            if body.kind() != BodyKind::Static {
                let sleeps = &mut self.sleeps[usize::from(id)];
                self.span_count += set_open(sleeps, !body.is_awake(), frame.number());
            }
        }
    }

    /// For a frame whose log may lack some BEGINs and ENDs.
    fn follow_touches(&mut self, frame: &Frame) {
        for lane in &mut self.all {
            lane.touching = 0;
        }
        for touch in frame.touches() {
            let contact = touch.contact.map(|id| frame.world().contact(id));
            let place = self.place_of(touch.colliders, contact.is_some_and(Contact::is_sensor));
            self.all[place].touching += 1;
        }
        for lane in &mut self.all {
            self.span_count += set_open(&mut lane.spans, lane.touching > 0, frame.number());
        }
        for (body, sleeps) in self.sleeps.iter_mut().enumerate() {
            if frame.body_id(ComponentId(body as u32)).is_none() {
                set_open(sleeps, false, frame.number());
            }
        }
    }

    /// Where in `all` the pair's lane is. It is added if there is none.
    fn place_of(&mut self, pair: [ComponentId; 2], is_sensor: bool) -> usize {
        let colliders = sorted(pair);
        let next_place = self.all.len() as u32;
        let place = *self.places.entry(colliders).or_insert(next_place);
        if place == next_place {
            self.all.push(Lane {
                colliders,
                spans: Spans::new(),
                is_sensor,
                is_heard: false,
                touching: 0,
            });
        }
        place as usize
    }

    fn note_begin_or_end(&mut self, entry: &CallbackEntry, number: u32) {
        let place = self.place_of(entry.colliders, entry.sensor);
        let lane = &mut self.all[place];
        if entry.callback == Callback::Begin {
            lane.touching += 1;
        } else {
            lane.touching = lane.touching.saturating_sub(1);
        }
        lane.is_heard |= entry.audience.is_ok();
        self.span_count += set_open(&mut lane.spans, lane.touching > 0, number);
    }

    /// `head` is the newest frame from now on. What ended after it is open again.
    pub(super) fn forget_after(&mut self, head: &Frame) {
        self.trim(|spans| {
            spans.retain(|span| span.begin <= head.number());
            if let Some(last) = spans.last_mut()
                && last.end > head.number()
            {
                last.end = Span::OPEN;
            }
        });
        for lane in &mut self.all {
            lane.touching = 0;
        }
        for touch in head.touches() {
            if let Some(&place) = self.places.get(&sorted(touch.colliders)) {
                self.all[place as usize].touching += 1;
            }
        }
    }

    pub(super) fn forget_before(&mut self, frame: u32) {
        self.trim(|spans| spans.retain(|span| span.end >= frame));
    }

    /// Trims every list of spans, and drops the lanes that are left with none.
    fn trim(&mut self, trim: impl Fn(&mut Spans)) {
        self.span_count = 0;
        let of_lanes = self.all.iter_mut().map(|lane| &mut lane.spans);
        for spans in of_lanes.chain(&mut self.sleeps) {
            trim(spans);
            self.span_count += spans.len();
        }
        self.all.retain(|lane| !lane.spans.is_empty());
        self.all.shrink_to_fit();
        self.places = self
            .all
            .iter()
            .map(|lane| lane.colliders)
            .zip(0..)
            .collect();
    }
}
