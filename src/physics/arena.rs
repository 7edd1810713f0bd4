//! Ids, and the storage that they index.

use std::{
    marker::PhantomData,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Serialize};

pub(super) trait Id: Copy {
    fn from_slot(slot: u32) -> Self;
    fn slot(self) -> u32;
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        /// A small number. Once its owner is gone, it may be given out again. A contact's also
        /// changes, at the start of a step or in a teleport.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(u32);

        impl $name {
            #[allow(dead_code, reason = "not every kind of id is used as an index")]
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Id for $name {
            #[inline]
            fn from_slot(slot: u32) -> Self {
                Self(slot)
            }

            #[inline]
            fn slot(self) -> u32 {
                self.0
            }
        }
    )*};
}

ids!(BodyId, FixtureId, ContactId, JointId);

/// A removed item stays readable until its slot is reused, so a callback may finish with what it
/// has destroyed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Arena<I, T> {
    items: Vec<T>,
    is_live: Vec<bool>,
    free: Vec<u32>,
    id: PhantomData<I>,
}

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            is_live: Vec::new(),
            free: Vec::new(),
            id: PhantomData,
        }
    }
}

impl<I: Id, T> Arena<I, T> {
    pub fn insert(&mut self, item: T) -> I {
        if let Some(slot) = self.free.pop() {
            self.items[slot as usize] = item;
            self.is_live[slot as usize] = true;
            return I::from_slot(slot);
        }
        self.items.push(item);
        self.is_live.push(true);
        I::from_slot(self.items.len() as u32 - 1)
    }

    pub fn remove(&mut self, id: I) {
        if std::mem::take(&mut self.is_live[id.slot() as usize]) {
            self.free.push(id.slot());
        }
    }

    pub fn contains(&self, id: I) -> bool {
        self.is_live.get(id.slot() as usize) == Some(&true)
    }

    pub fn len(&self) -> usize {
        self.items.len() - self.free.len()
    }

    /// Every slot, removed ones too.
    pub fn slots(&self) -> &[T] {
        &self.items
    }

    pub fn slots_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<I: Id, T> Index<I> for Arena<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.slot() as usize]
    }
}

impl<I: Id, T> IndexMut<I> for Arena<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.slot() as usize]
    }
}

impl<I, T> Arena<I, T> {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + self.is_live.len() + size_of_val(&self.free[..])
    }
}
