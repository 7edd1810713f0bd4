//! Stepping through a query's walk of the tree, by hand or by the clock.

const SECONDS_A_STEP: f64 = 0.6;

/// Times are in seconds, by the window's clock.
#[derive(Default)]
pub struct WalkPlayer {
    /// How many steps the walk has.
    length: usize,
    /// The step that it is stopped at. With none, the query's answer is shown.
    step: Option<usize>,
    /// While it plays: when it took its last step.
    stepped_at: Option<f64>,
}

impl WalkPlayer {
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn step(&self) -> Option<usize> {
        self.step
    }

    pub fn is_playing(&self) -> bool {
        self.stepped_at.is_some()
    }

    /// The walk changes as the probe is dragged. A step past its new end becomes its last.
    pub fn set_length(&mut self, length: usize) {
        self.length = length;
        if self.step.is_some_and(|step| step >= length) {
            self.step = length.checked_sub(1);
        }
    }

    /// If it is playing, it plays on from there.
    pub fn go_to(&mut self, step: Option<usize>) {
        self.step = step;
    }

    pub fn pause(&mut self) {
        self.stepped_at = None;
    }

    /// From the answer or the last step, it starts over.
    pub fn toggle_playing(&mut self, now: f64) {
        self.stepped_at = if self.is_playing() { None } else { Some(now) };
        if self.following_step().is_none() {
            self.step = Some(0);
        }
    }

    /// It stays at the last step.
    pub fn step_forward(&mut self) {
        if self.step.is_none() {
            self.step = Some(0);
        } else if let Some(following) = self.following_step() {
            self.step = Some(following);
        }
    }

    /// From the first step it goes to the answer, and from there to the last step.
    pub fn step_back(&mut self) {
        self.step = self.step.unwrap_or(self.length).checked_sub(1);
    }

    /// While it plays, takes a step if one is due. It stops playing at the end.
    pub fn tick(&mut self, now: f64) {
        let Some(stepped_at) = self.stepped_at else {
            return;
        };
        let Some(following) = self.following_step() else {
            self.pause();
            return;
        };
        if now - stepped_at > SECONDS_A_STEP {
            self.step = Some(following);
            self.stepped_at = Some(now);
        }
    }

    fn following_step(&self) -> Option<usize> {
        let following = self.step? + 1;
        (following < self.length).then_some(following)
    }
}

#[cfg(test)]
mod tests {
    use super::WalkPlayer;

    fn player(length: usize) -> WalkPlayer {
        let mut player = WalkPlayer::default();
        player.set_length(length);
        player
    }

    #[test]
    fn it_plays_to_the_end_and_then_starts_over() {
        let mut player = player(2);
        player.toggle_playing(10.0);
        player.tick(10.5);
        assert_eq!(player.step(), Some(0));
        player.tick(10.7);
        assert_eq!(player.step(), Some(1));
        player.tick(10.8);
        assert!(!player.is_playing());
        player.toggle_playing(11.0);
        assert_eq!(player.step(), Some(0));
    }

    #[test]
    fn it_steps_back_from_the_answer_through_every_step() {
        let mut player = player(2);
        for expected in [Some(1), Some(0), None] {
            player.step_back();
            assert_eq!(player.step(), expected);
        }
    }

    #[test]
    fn the_step_stays_inside_a_walk_that_shrinks() {
        let mut player = player(3);
        for _ in 0..5 {
            player.step_forward();
        }
        assert_eq!(player.step(), Some(2));
        player.set_length(2);
        assert_eq!(player.step(), Some(1));
        player.set_length(0);
        assert_eq!(player.step(), None);
    }
}
