//! How many frames real time calls for, and how many it gets.

use std::time::{Duration, Instant};

pub struct Pace {
    pub is_playing: bool,
    pub speed: f64,
    pub real_speed: Option<f64>,
    /// Seconds of the game's time that are due.
    owed: f64,
    /// Seconds of the game's time and of real time since the speed was last worked out.
    lately: [f64; 2],
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            is_playing: false,
            speed: 1.0,
            real_speed: None,
            owed: 0.0,
            lately: [0.0; 2],
        }
    }
}

impl Pace {
    pub fn set_speed(&mut self, speed: f64) {
        *self = Self {
            is_playing: self.is_playing,
            speed,
            ..Self::default()
        };
    }

    pub fn let_pass(&mut self, elapsed: Duration) {
        if self.lately[1] > 0.5 {
            let [game, real] = std::mem::take(&mut self.lately);
            self.real_speed = Some(game / real);
        }
        let due = elapsed.as_secs_f64() * self.speed;
        self.owed += due;
        self.lately = [self.lately[0] + due, self.lately[1] + elapsed.as_secs_f64()];
    }

    /// Whether to run a frame of this many seconds now.
    pub fn take_frame(&mut self, length: f64, deadline: Instant) -> bool {
        // Half a frame early, so that jitter in the display's timing does not give two frames and
        // then none.
        if self.owed < length / 2.0 {
            return false;
        }
        if Instant::now() > deadline {
            self.lately[0] -= std::mem::take(&mut self.owed);
            return false;
        }
        self.owed -= length;
        true
    }
}
