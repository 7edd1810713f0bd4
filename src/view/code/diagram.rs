//! Who meets whom, at a glance: the kinds in a ring, with a line for each pair that does something.

use std::f64::consts::TAU;

use crate::{
    diagnose::{code::CodeKinds, pairs::Wish},
    geometry::Vec2,
    view::{Camera, Drawing, Label, LabelStyle, Marker, Pen},
};

const MOST_KINDS: usize = 120;
/// With more kinds, those that do the same share a dot.
const CROWD: usize = 10;
/// The ring's share of the view's width and height.
const RING_SHARE: Vec2 = Vec2::new(0.62, 0.52);
/// In points of screen.
const DOT_RADIUS: f32 = 7.0;
const LOOP_RADIUS: f64 = 13.0;
const NAME_DISTANCE: f64 = 46.0;
const HALF_LETTER: f64 = 3.0;
const NAME_MARGIN: f64 = 8.0;
const LEGEND_STEP: f64 = 17.0;

pub struct Diagram {
    pub dots: Vec<Dot>,
    /// By places in `dots`. Pairs that do nothing are left out.
    pub links: Vec<([usize; 2], Wish)>,
}

/// One kind or, in a crowd, all that do the same as each other.
pub struct Dot {
    pub names: Vec<String>,
    /// For its colour.
    category: u32,
}

impl Dot {
    pub fn title(&self) -> String {
        match self.names.len() {
            0..=2 => self.names.join(", "),
            count => format!("{} +{}", self.names[0], count - 1),
        }
    }
}

impl Diagram {
    pub fn of(code: &CodeKinds) -> Self {
        let known = code.in_use().filter(|(_, kind)| kind.shape().is_some());
        let known: Vec<usize> = known.map(|(place, _)| place).take(MOST_KINDS).collect();
        let outcome = |pair| {
            if code.game().can_meet(pair) {
                code.meeting(pair).into()
            } else {
                Wish::NEITHER
            }
        };
        let mut dots = Vec::<Dot>::new();
        // The first kind of each dot, and what it does with every kind.
        let mut firsts = Vec::<(usize, Vec<Wish>)>::new();
        for &place in &known {
            let kind = &code.kinds[place];
            let row: Vec<Wish> = known.iter().map(|&other| outcome([place, other])).collect();
            let twin = firsts.iter().position(|(_, other)| *other == row);
            if let Some(twin) = twin.filter(|_| known.len() > CROWD) {
                dots[twin].names.push(kind.name.clone());
                continue;
            }
            firsts.push((place, row));
            dots.push(Dot {
                names: vec![kind.name.clone()],
                category: kind.shape_at_best().masks.category,
            });
        }
        let mut links = Vec::new();
        for second in 0..dots.len() {
            for first in 0..=second {
                links.push((
                    [first, second],
                    outcome([firsts[first].0, firsts[second].0]),
                ));
            }
        }
        links.retain(|&(_, outcome)| outcome != Wish::NEITHER);
        Self { dots, links }
    }

    /// From the middle of the ring towards a kind.
    fn direction(&self, dot: usize) -> Vec2 {
        Vec2::from_angle(TAU * (0.25 - dot as f64 / self.dots.len() as f64))
    }

    /// The ring stays where it is on the screen, wherever the camera goes.
    fn place(&self, dot: usize, camera: Camera) -> Vec2 {
        camera.center + self.direction(dot) * camera.size * RING_SHARE / (2.0 * camera.zoom)
    }

    /// Its middle. A name that does not fit in the view would not be drawn.
    fn place_of_name(&self, dot: usize, camera: Camera) -> Vec2 {
        let half_width = HALF_LETTER * self.dots[dot].title().chars().count() as f64;
        let direction = self.direction(dot);
        let from_middle = (self.place(dot, camera) - camera.center) * camera.zoom;
        let mut at = from_middle + direction * (NAME_DISTANCE + half_width * direction.x.abs());
        let furthest = (camera.size.x / 2.0 - half_width - NAME_MARGIN).max(0.0);
        if at.x.abs() > furthest {
            // There is no room beside the dot, so it goes above or below.
            at.x = furthest.copysign(at.x);
            at.y = from_middle.y + (NAME_DISTANCE / 2.0).copysign(direction.y);
        }
        camera.center + at / camera.zoom
    }

    /// The nearest, if the point is on it or on its name.
    pub fn dot_at(&self, point: Vec2, camera: Camera) -> Option<usize> {
        let distance = |dot: usize| {
            let middle =
                self.place(dot, camera) + self.direction(dot) * NAME_DISTANCE / (2.0 * camera.zoom);
            point.distance(middle) * camera.zoom
        };
        let nearest = (0..self.dots.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|&dot| distance(dot) <= NAME_DISTANCE)
    }

    /// Lines of other kinds than those that are asked about fade.
    pub fn draw(&self, drawing: &mut Drawing, asked: &[Option<String>; 2]) {
        let camera = drawing.camera;
        let is_asked = |dot: usize| {
            asked
                .iter()
                .flatten()
                .any(|name| self.dots[dot].names.contains(name))
        };
        let has_focus = (0..self.dots.len()).any(is_asked);
        for &([first, second], outcome) in &self.links {
            let mut pen = pen_of(outcome, drawing);
            if has_focus && !is_asked(first) && !is_asked(second) {
                pen.color = pen.color.faded(0.2);
            }
            let from = self.place(first, camera);
            if first == second {
                let radius = drawing.span(LOOP_RADIUS);
                drawing.circle(from + self.direction(first) * radius, radius, pen);
            } else {
                drawing.line(from, self.place(second, camera), pen);
            }
        }
        for (place, dot) in self.dots.iter().enumerate() {
            let at = self.place(place, camera);
            drawing.marker(
                at,
                Marker::Dot,
                DOT_RADIUS,
                drawing.palette.category(dot.category),
            );
            if is_asked(place) {
                drawing.marker(at, Marker::Ring, DOT_RADIUS + 4.0, drawing.palette.text);
            }
            drawing.label(Label {
                at: self.place_of_name(place, camera),
                text: dot.title(),
                color: drawing.palette.text,
                style: LabelStyle::Name,
                priority: 1,
            });
        }
        draw_legend(drawing);
    }
}

fn pen_of(outcome: Wish, drawing: &Drawing) -> Pen {
    let pen = Pen::new(
        drawing.palette.outcome(outcome),
        if outcome == Wish::BOTH { 2.4 } else { 1.4 },
    );
    if outcome.pushes { pen } else { pen.dashed() }
}

/// At the right, above the switches.
fn draw_legend(drawing: &mut Drawing) {
    let visible = drawing.camera.visible();
    let corner = Vec2::new(visible.max.x, visible.min.y);
    for (row, outcome) in [Wish::CALLBACK, Wish::PUSH, Wish::BOTH]
        .into_iter()
        .enumerate()
    {
        let at = |left: f64| {
            corner + Vec2::new(-left, 34.0 + LEGEND_STEP * row as f64) / drawing.camera.zoom
        };
        let [from, to, words] = [140.0, 110.0, 58.0].map(at);
        drawing.line(from, to, pen_of(outcome, drawing));
        drawing.label(Label {
            at: words,
            text: outcome.result().to_string(),
            color: drawing.palette.outcome(outcome),
            style: LabelStyle::Name,
            priority: 2,
        });
    }
}
