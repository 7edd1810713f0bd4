//! Which frames the timeline shows, where each is across the panel, and which get a tick.

use std::ops::Range;

/// In frames. Zooming halves and doubles the first span, and so meets both limits exactly.
const FIRST_SPAN: f32 = 300.0;
const SHORTEST_SPAN: f32 = FIRST_SPAN / 16.0;
const LONGEST_SPAN: f32 = FIRST_SPAN * 256.0;

/// In points of screen: room for a tick's number.
const LEAST_TICK_GAP: f32 = 46.0;
/// In frames. From 30 on they are round times at 60 frames a second.
const TICK_STEPS: [u32; 11] = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600];
/// Five minutes, for when none of the others leaves room.
const LONGEST_TICK_STEP: u32 = 18_000;

/// The stretch of the run that is in view. It is counted in frames, and may begin between two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeWindow {
    first: f32,
    span: f32,
}

impl Default for TimeWindow {
    fn default() -> Self {
        Self {
            first: 0.0,
            span: FIRST_SPAN,
        }
    }
}

impl TimeWindow {
    /// It is at least one frame long.
    pub fn between(first: u32, last: u32) -> Self {
        Self {
            first: first as f32,
            span: (last - first).max(1) as f32,
        }
    }

    pub fn first_frame(self) -> u32 {
        self.first as u32
    }

    pub fn last_frame(self) -> u32 {
        (self.first + self.span) as u32
    }

    pub fn frames(self) -> Range<u32> {
        self.first_frame()..self.last_frame() + 1
    }

    /// Moves only if the playhead has left. A playing run then scrolls by with the playhead at the
    /// right edge, and a jump puts it in the middle.
    pub fn follow(&mut self, playhead: u32, is_playing: bool) {
        let frame = playhead as f32;
        if (self.first..=self.first + self.span).contains(&frame) {
            return;
        }
        if is_playing {
            self.first = (frame - self.span).max(0.0);
        } else {
            self.center_on(playhead);
        }
    }

    pub fn zoom_in(&mut self, playhead: u32) {
        self.span = (self.span / 2.0).max(SHORTEST_SPAN);
        self.center_on(playhead);
    }

    pub fn zoom_out(&mut self, playhead: u32) {
        self.span = (self.span * 2.0).min(LONGEST_SPAN);
        self.center_on(playhead);
    }

    fn center_on(&mut self, frame: u32) {
        self.first = (frame as f32 - self.span / 2.0).max(0.0);
    }
}

/// A window of frames, laid across a stretch of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeAxis {
    pub window: TimeWindow,
    /// In points of screen.
    pub left: f32,
    pub width: f32,
}

impl TimeAxis {
    pub fn frames(self) -> Range<u32> {
        self.window.frames()
    }

    /// A frame outside the window is at the nearer edge.
    pub fn x_of(self, frame: u32) -> f32 {
        let share = (frame as f32 - self.window.first) / self.window.span;
        self.left + share.clamp(0.0, 1.0) * self.width
    }

    /// The nearest frame. Past an edge the frames go on, so a drag can leave the window.
    pub fn frame_at(self, x: f32) -> u32 {
        let share = (x - self.left) / self.width;
        let frame = self.window.first + share * self.window.span;
        frame.round().max(0.0) as u32
    }

    /// The frames that the ruler numbers: the multiples of the shortest step that leaves room.
    pub fn ticks(self) -> impl Iterator<Item = u32> {
        let least_step = self.window.span / self.width * LEAST_TICK_GAP;
        let step = TICK_STEPS
            .into_iter()
            .find(|&step| step as f32 >= least_step)
            .unwrap_or(LONGEST_TICK_STEP);
        let frames = self.frames();
        (frames.start.next_multiple_of(step)..frames.end).step_by(step as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::{TimeAxis, TimeWindow};

    fn axis(first: u32, last: u32, width: f32) -> TimeAxis {
        TimeAxis {
            window: TimeWindow::between(first, last),
            left: 100.0,
            width,
        }
    }

    fn ticks(axis: TimeAxis) -> Vec<u32> {
        axis.ticks().collect()
    }

    #[test]
    fn frames_and_places_convert_both_ways() {
        let axis = axis(200, 300, 400.0);
        assert_eq!(axis.x_of(200), 100.0);
        assert_eq!(axis.x_of(225), 200.0);
        assert_eq!(axis.x_of(300), 500.0);
        for frame in axis.frames() {
            assert_eq!(axis.frame_at(axis.x_of(frame)), frame);
        }
    }

    #[test]
    fn drawing_stops_at_the_edges_but_dragging_goes_on_to_frame_zero() {
        let axis = axis(200, 300, 400.0);
        assert_eq!(axis.x_of(0), 100.0);
        assert_eq!(axis.x_of(999), 500.0);
        assert_eq!(axis.frame_at(540.0), 310);
        assert_eq!(axis.frame_at(-5000.0), 0);
    }

    #[test]
    fn ticks_are_round_and_thin_out_as_room_shrinks() {
        assert_eq!(ticks(axis(7, 12, 400.0)), [7, 8, 9, 10, 11, 12]);
        assert_eq!(ticks(axis(7, 32, 400.0)), [10, 15, 20, 25, 30]);
        assert_eq!(ticks(axis(0, 300, 400.0)), [0, 60, 120, 180, 240, 300]);
        assert_eq!(ticks(axis(0, 300, 100.0)), [0, 300]);
        assert_eq!(ticks(axis(0, 40_000, 400.0)), [0, 18_000, 36_000]);
    }

    #[test]
    fn the_window_follows_a_playhead_that_leaves_it() {
        let mut window = TimeWindow::default();
        window.follow(300, true);
        assert_eq!(window, TimeWindow::between(0, 300));
        window.follow(301, true);
        assert_eq!(window, TimeWindow::between(1, 301));
        window.follow(1000, false);
        assert_eq!(window, TimeWindow::between(850, 1150));
        window.follow(20, false);
        assert_eq!(window, TimeWindow::between(0, 300));
    }

    #[test]
    fn zooming_centres_the_playhead_and_has_limits() {
        let mut window = TimeWindow::default();
        window.zoom_in(100);
        assert_eq!(window, TimeWindow::between(25, 175));
        for _ in 0..20 {
            window.zoom_in(100);
        }
        assert_eq!(window.frames(), 90..110);
        for _ in 0..20 {
            window.zoom_out(100);
        }
        assert_eq!(window, TimeWindow::between(0, 76_800));
    }
}
