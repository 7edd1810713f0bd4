//! Which C++ files include which.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Mutex,
};

use super::{Source, Span, syntax::Items};
use crate::scene::file_name;

#[derive(Debug, Default)]
pub struct Includes {
    /// For each file, those that it names, with the lines that do so.
    direct: BTreeMap<usize, Vec<(usize, Span)>>,
    /// Worked out for a file when it is first asked about.
    reached: Mutex<BTreeMap<usize, BTreeSet<usize>>>,
}

impl Includes {
    pub fn of(sources: &[Source], files: &[(usize, Items)]) -> Self {
        let mut by_name = BTreeMap::<String, Vec<usize>>::new();
        for &(file, _) in files {
            let name = file_name(&sources[file].path).to_lowercase();
            by_name.entry(name).or_default().push(file);
        }
        let mut includes = Self::default();
        for (file, items) in files {
            for (path, span) in &items.includes {
                let namesakes = by_name.get(&file_name(path).to_lowercase());
                let rank = |&&other: &&usize| {
                    let other = &sources[other];
                    (
                        other.path.ends_with(path),
                        other.nearness_to(&sources[*file]),
                    )
                };
                if let Some(&included) = namesakes.into_iter().flatten().max_by_key(rank) {
                    let direct = includes.direct.entry(*file).or_default();
                    direct.push((included, *span));
                }
            }
        }
        includes
    }

    /// Whether what the other file defines can be used in this one.
    pub fn reaches(&self, file: usize, other: usize) -> bool {
        let Ok(mut reached) = self.reached.lock() else {
            return false;
        };
        let all = reached.entry(file).or_insert_with(|| {
            let mut all = BTreeSet::new();
            let mut waiting = vec![file];
            while let Some(next) = waiting.pop() {
                if all.insert(next) {
                    waiting.extend(self.named_in(next).iter().map(|(file, _)| file));
                }
            }
            all
        });
        all.contains(&other)
    }

    fn named_in(&self, file: usize) -> &[(usize, Span)] {
        self.direct.get(&file).map_or(&[], Vec::as_slice)
    }

    /// A line that closes a circle of includes, none of which has a guard to end it.
    pub fn endless_loop(&self, sources: &[Source]) -> Option<Span> {
        let has_guard = |file: usize| {
            let text = &sources[file].text;
            ["pragma once", "ifndef", "!defined", "#import"]
                .iter()
                .any(|guard| text.contains(guard))
        };
        let mut finished = BTreeSet::new();
        for &first in self.direct.keys() {
            // Each file on the way down, with how many of its includes have been tried.
            let mut way = vec![(first, 0)];
            let mut on_way = BTreeSet::from([first]);
            while let Some((file, tried)) = way.pop() {
                let is_dead_end = finished.contains(&file) || (tried == 0 && has_guard(file));
                let Some(&(next, span)) = self.named_in(file).get(tried).filter(|_| !is_dead_end)
                else {
                    finished.insert(file);
                    on_way.remove(&file);
                    continue;
                };
                if !on_way.insert(next) {
                    return Some(span);
                }
                way.extend([(file, tried + 1), (next, 0)]);
            }
        }
        None
    }
}
