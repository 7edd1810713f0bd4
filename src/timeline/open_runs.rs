//! Where each contact's latest run of PRE_SOLVEs, and of POST_SOLVEs, stands in the log.
//!
//! A pile looks thousands of these up in each frame, in no order, and a large map would wait for
//! memory at each. So a small one leads to a list, whose items can be asked for ahead.

use rustc_hash::FxHashMap;

use crate::{physics::prefetch, rules::Callback};

/// Its frames are its entry's again: a pile's entries are scattered in memory, and waiting to read
/// one costs more than the rest.
#[derive(Clone, Copy)]
pub(super) struct OpenRun {
    pub index: usize,
    pub outline: u64,
    pub first_frame: u32,
    pub last_frame: u32,
}

#[derive(Clone, Default)]
#[repr(align(64))]
struct RunsOfContact {
    pre_solve: Option<OpenRun>,
    post_solve: Option<OpenRun>,
}

#[derive(Clone, Default)]
pub(super) struct OpenRuns {
    /// By the contact's serial number.
    places: FxHashMap<u64, u32>,
    runs: Vec<RunsOfContact>,
    free_places: Vec<u32>,
}

impl OpenRuns {
    /// Before so many lookups. A large step pushes the map out of the cache, and fetching it in one
    /// go costs less than waiting at each.
    pub fn prefetch_map(&self, lookups: usize) {
        if lookups >= self.places.len() {
            for place in self.places.values() {
                prefetch(place);
            }
        }
    }

    #[inline]
    pub fn prefetch(&self, serial: u64) {
        if let Some(&place) = self.places.get(&serial) {
            prefetch(&self.runs[place as usize]);
        }
    }

    /// For a PRE_SOLVE or a POST_SOLVE.
    #[inline]
    pub fn latest(&mut self, serial: u64, callback: Callback) -> &mut Option<OpenRun> {
        let place = match self.places.get(&serial) {
            Some(&place) => place,
            None => self.open(serial),
        };
        let runs = &mut self.runs[place as usize];
        match callback {
            Callback::PreSolve => &mut runs.pre_solve,
            _ => &mut runs.post_solve,
        }
    }

    fn open(&mut self, serial: u64) -> u32 {
        let place = self.free_places.pop().unwrap_or_else(|| {
            self.runs.push(RunsOfContact::default());
            self.runs.len() as u32 - 1
        });
        self.places.insert(serial, place);
        place
    }

    pub fn close(&mut self, serial: u64) {
        if let Some(place) = self.places.remove(&serial) {
            self.runs[place as usize] = RunsOfContact::default();
            self.free_places.push(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use fastrand::Rng;

    use super::*;

    #[test]
    fn they_are_found_as_in_a_plain_map() {
        let mut rng = Rng::with_seed(1);
        let mut runs = OpenRuns::default();
        let mut plain = HashMap::new();
        for index in 0..5000 {
            let serial = rng.u64(..40);
            runs.prefetch_map(index);
            runs.prefetch(serial);
            if rng.u8(..4) == 0 {
                runs.close(serial);
                plain.retain(|&(of, _), _| of != serial);
                continue;
            }
            let callback = [Callback::PreSolve, Callback::PostSolve][rng.usize(..2)];
            let run = OpenRun {
                index,
                outline: 0,
                first_frame: 0,
                last_frame: 0,
            };
            let earlier = runs.latest(serial, callback).replace(run);
            assert_eq!(
                earlier.map(|run| run.index),
                plain.insert((serial, callback), index)
            );
        }
        assert!(runs.runs.len() <= 40);
    }
}
