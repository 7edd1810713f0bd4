//! A total that remembers how it grew, so that it can be taken back to an earlier frame.

#[derive(Clone, Debug, Default)]
pub struct Counter {
    /// One for each frame in which it grew, in order.
    history: Vec<TotalAtFrame>,
}

#[derive(Clone, Copy, Debug)]
struct TotalAtFrame {
    frame: u32,
    total: u32,
}

impl Counter {
    pub fn total(&self) -> u32 {
        self.history.last().map_or(0, |last| last.total)
    }

    pub fn add_one(&mut self, frame: u32) {
        let total = self.total().saturating_add(1);
        match self.history.last_mut() {
            Some(last) if last.frame == frame => last.total = total,
            _ => self.history.push(TotalAtFrame { frame, total }),
        }
    }

    pub fn forget_after(&mut self, frame: u32) {
        let kept = self.history.partition_point(|entry| entry.frame <= frame);
        self.history.truncate(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::Counter;

    #[test]
    fn going_back_keeps_all_of_that_frame_and_nothing_later() {
        let mut counter = Counter::default();
        for frame in [2, 5, 5, 6] {
            counter.add_one(frame);
        }
        assert_eq!(counter.total(), 4);
        counter.forget_after(5);
        assert_eq!(counter.total(), 3);
        counter.forget_after(1);
        assert_eq!(counter.total(), 0);
    }
}
