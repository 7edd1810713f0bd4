//! Which bodies touch which in this step, packed closely for the search for islands.

use super::{BodyId, ContactId, arena::Id, lists::push_if};

/// A contact, as one of its two bodies sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub contact: ContactId,
    pub other: BodyId,
}

#[derive(Debug, Default)]
pub(super) struct TouchGraph {
    /// Newest first.
    touches: Vec<(ContactId, [BodyId; 2])>,
    /// Each body's lie together, newest first.
    edges: Vec<Edge>,
    /// By body: where its edges start. They end where the next body's do.
    starts: Vec<u32>,
}

impl TouchGraph {
    pub fn clear(&mut self) {
        self.touches.clear();
    }

    /// Newest first. It is left out unless `is_touching`.
    #[inline]
    pub fn add_if(&mut self, is_touching: bool, contact: ContactId, bodies: [BodyId; 2]) {
        push_if(&mut self.touches, (contact, bodies), is_touching);
    }

    /// A counting sort, by body. `body_slots` is above the id of any.
    pub fn sort(&mut self, body_slots: usize) {
        self.starts.clear();
        self.starts.resize(body_slots + 1, 0);
        for (_, [a, b]) in &self.touches {
            self.starts[a.index()] += 1;
            self.starts[b.index()] += 1;
        }
        // For now each is the end of its body's edges.
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        let blank = Edge {
            contact: ContactId::from_slot(0),
            other: BodyId::from_slot(0),
        };
        self.edges.resize(total as usize, blank);
        for &(contact, [a, b]) in self.touches.iter().rev() {
            for (own, other) in [(a, b), (b, a)] {
                let start = &mut self.starts[own.index()];
                *start -= 1;
                self.edges[*start as usize] = Edge { contact, other };
            }
        }
    }

    #[inline]
    pub fn edges_of(&self, body: BodyId) -> &[Edge] {
        let start = self.starts[body.index()] as usize;
        let end = self.starts[body.index() + 1] as usize;
        &self.edges[start..end]
    }
}
