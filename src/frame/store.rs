//! The ids of nodes and components, and the lists that they index.

use std::{
    ops::{Index, IndexMut},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

/// Counts up in the order of creation and is never reused. A scene's nodes come first, in
/// [`crate::scene::walk`]'s order, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The scene itself.
    pub const ROOT: Self = Self(0);
}

/// Counts up in the order of creation and is never reused.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct ComponentId(pub u32);

impl From<NodeId> for usize {
    fn from(id: NodeId) -> Self {
        id.0 as usize
    }
}

impl From<ComponentId> for usize {
    fn from(id: ComponentId) -> Self {
        id.0 as usize
    }
}

const CHUNK: usize = 64;

/// A list whose clones share the chunks that neither has changed, which keeps keyframes small.
#[derive(Clone, Debug)]
pub struct SharedVec<T>(Vec<Arc<Vec<T>>>);

impl<T> Default for SharedVec<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> SharedVec<T> {
    pub fn len(&self) -> usize {
        self.0
            .last()
            .map_or(0, |last| (self.0.len() - 1) * CHUNK + last.len())
    }

    pub fn push(&mut self, item: T) {
        match self.0.last_mut() {
            Some(last) if last.len() < CHUNK => Arc::make_mut(last).push(item),
            _ => self.0.push(Arc::new(vec![item])),
        }
    }

    pub fn get(&self, index: impl Into<usize>) -> Option<&T> {
        let index = index.into();
        self.0.get(index / CHUNK)?.get(index % CHUNK)
    }

    /// The indices at which it may differ from a clone that was made earlier.
    pub fn changed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let changed_chunks = self.0.iter().enumerate().filter(|(place, chunk)| {
            earlier
                .0
                .get(*place)
                .is_none_or(|old| !Arc::ptr_eq(old, chunk))
        });
        changed_chunks.flat_map(|(place, chunk)| place * CHUNK..place * CHUNK + chunk.len())
    }

    /// Of the chunks that only this list and one clone hold.
    pub fn new_bytes(&self) -> usize {
        let new = self.0.iter().filter(|chunk| Arc::strong_count(chunk) <= 2);
        size_of_val(&self.0[..]) + new.map(|chunk| size_of_val(&chunk[..])).sum::<usize>()
    }
}

impl<T, I: Into<usize>> Index<I> for SharedVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: I) -> &T {
        let index = index.into();
        &self.0[index / CHUNK][index % CHUNK]
    }
}

impl<T: Clone, I: Into<usize>> IndexMut<I> for SharedVec<T> {
    #[inline]
    fn index_mut(&mut self, index: I) -> &mut T {
        let index = index.into();
        &mut Arc::make_mut(&mut self.0[index / CHUNK])[index % CHUNK]
    }
}
