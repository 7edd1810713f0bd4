//! Newest-first lists of numbered slots, linked through one shared array.

use serde::{Deserialize, Serialize};

/// Ends a list. It is past the end of any array, so `get` tests for it and for bounds at once.
const END: u32 = u32::MAX;

/// The start of one list, or of what is left of it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct ListHead(u32);

impl Default for ListHead {
    fn default() -> Self {
        Self(END)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Link {
    newer: u32,
    older: u32,
}

/// The links of any number of lists. A slot is in at most one of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Links(Vec<Link>);

impl Links {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// Every list must be started afresh too.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn push(&mut self, list: &mut ListHead, slot: u32) {
        if self.0.len() <= slot as usize {
            self.0.resize(
                slot as usize + 1,
                Link {
                    newer: END,
                    older: END,
                },
            );
        }
        self.0[slot as usize] = Link {
            newer: END,
            older: list.0,
        };
        if let Some(head) = self.0.get_mut(list.0 as usize) {
            head.newer = slot;
        }
        list.0 = slot;
    }

    pub fn remove(&mut self, list: &mut ListHead, slot: u32) {
        let Link { newer, older } = self.0[slot as usize];
        if let Some(link) = self.0.get_mut(older as usize) {
            link.newer = newer;
        }
        match self.0.get_mut(newer as usize) {
            Some(link) => link.older = older,
            None => list.0 = older,
        }
    }

    /// Returns the first slot and moves `cursor` past it. That slot may then be removed without
    /// ending the walk.
    #[inline]
    pub fn next(&self, cursor: &mut ListHead) -> Option<u32> {
        let older = self.0.get(cursor.0 as usize)?.older;
        Some(std::mem::replace(&mut cursor.0, older))
    }

    #[inline]
    pub fn iter(&self, mut list: ListHead) -> impl Iterator<Item = u32> + '_ {
        std::iter::from_fn(move || self.next(&mut list))
    }
}

/// Pushes `item` only if `condition` holds. It always writes and then sets the length, since the
/// processor could not predict a branch on the condition.
#[inline(always)]
pub(super) fn push_if<T: Copy>(list: &mut Vec<T>, item: T, condition: bool) {
    let length = list.len() + usize::from(condition);
    list.push(item);
    list.truncate(length);
}
