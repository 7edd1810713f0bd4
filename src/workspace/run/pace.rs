//! How many frames real time calls for, and how many it gets. Times are in seconds.

use std::time::{Duration, Instant};

/// The real speed is measured over so much real time.
const MEASURING_TIME: f64 = 0.5;
/// Below this share of the speed that was asked for, the user is told.
const NOTICEABLY_SLOW: f64 = 0.9;

pub struct Pace {
    pub is_playing: bool,
    pub speed: f64,
    real_speed: Option<f64>,
    /// The game's time that is due, and has yet to be run.
    owed: f64,
    /// Since the real speed was last worked out.
    game_time: f64,
    real_time: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            is_playing: false,
            speed: 1.0,
            real_speed: None,
            owed: 0.0,
            game_time: 0.0,
            real_time: 0.0,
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

    pub fn real_speed_if_behind(&self) -> Option<f64> {
        if !self.is_playing {
            return None;
        }
        self.real_speed
            .filter(|real| *real < NOTICEABLY_SLOW * self.speed)
    }

    pub fn let_pass(&mut self, elapsed: Duration) {
        if self.real_time > MEASURING_TIME {
            self.real_speed = Some(self.game_time / self.real_time);
            self.game_time = 0.0;
            self.real_time = 0.0;
        }
        let due = elapsed.as_secs_f64() * self.speed;
        self.owed += due;
        self.game_time += due;
        self.real_time += elapsed.as_secs_f64();
    }

    /// For frames that come at a pace of their own.
    pub fn forgive(&mut self) {
        self.owed = 0.0;
    }

    /// Whether to run a frame of this length now.
    pub fn take_frame(&mut self, length: f64, deadline: Instant) -> bool {
        // Half a frame early, so that jitter in the display's timing does not give two frames and
        // then none.
        if self.owed < length / 2.0 {
            return false;
        }
        if Instant::now() > deadline {
            // What there is no time for is given up, and does not count as run.
            self.game_time -= self.owed;
            self.owed = 0.0;
            return false;
        }
        self.owed -= length;
        true
    }
}
