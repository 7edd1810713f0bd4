//! How often frames come: smoothly while something moves, and rarely enough to cost almost nothing
//! otherwise.
//!
//! miniquad's blocking loop would cost nothing at all, but no other thread can wake it, so a file
//! that changed on disk would wait for the mouse.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

/// Holds the rate down where the display does not.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);
/// Long enough for a tooltip to come up.
const AWAKE_AFTER_ACTIVITY: Duration = Duration::from_millis(900);
const ASLEEP_AFTER: Duration = Duration::from_secs(2);
/// Dozing for this many times a frame's CPU time keeps an idle window near 3% of a core, on any
/// graphics card.
const DOZE_RATIO: u32 = 32;
const LONGEST_DOZE: Duration = Duration::from_millis(500);
/// A doze is at most the idle time so far, divided by this. So it lengthens gradually, and a user
/// who has only stopped to read is answered at once.
const IDLE_TIME_PER_DOZE: u32 = 12;

pub struct FramePacer {
    frame_began: Instant,
    last_frame: Duration,
    last_activity: Instant,
    cpu_at_last_frame: ProcessTime,
}

impl Default for FramePacer {
    fn default() -> Self {
        Self {
            frame_began: Instant::now(),
            last_frame: Duration::ZERO,
            last_activity: Instant::now(),
            cpu_at_last_frame: ProcessTime::now(),
        }
    }
}

impl FramePacer {
    pub fn begin_frame(&mut self) {
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.frame_began.elapsed()));
        self.last_frame = self.frame_began.elapsed();
        self.frame_began = Instant::now();
    }

    pub fn last_frame(&self) -> Duration {
        self.last_frame
    }

    pub fn is_asleep(&self) -> bool {
        self.last_activity.elapsed() > ASLEEP_AFTER
    }

    pub fn wake(&mut self) {
        self.last_activity = Instant::now();
    }

    pub fn end_frame(&mut self, is_active: bool) {
        let cpu_cost = self.cpu_at_last_frame.elapsed();
        self.cpu_at_last_frame = ProcessTime::now();
        if is_active {
            self.wake();
            return;
        }
        let idle_time = self.last_activity.elapsed();
        if idle_time > AWAKE_AFTER_ACTIVITY {
            let longest = LONGEST_DOZE.min(idle_time / IDLE_TIME_PER_DOZE);
            std::thread::sleep((cpu_cost * DOZE_RATIO).min(longest));
        }
    }
}
