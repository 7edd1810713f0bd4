//! Asking for memory before it is needed. It never changes a result.
//!
//! A large world does not fit in the processor's cache, and the engine's order of work jumps about
//! in it. A loop that knows what it will visit asks for that a few turns ahead, and so seldom waits.

const CACHE_LINE: usize = 64;
/// How many turns of a loop ahead to ask.
pub const AHEAD: usize = 8;

/// Only its first line of the cache.
#[inline(always)]
pub(super) fn prefetch_start<T>(value: &T) {
    branches::prefetch_read_data::<T, 0>(value);
}

#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    for line in 0..size_of::<T>().div_ceil(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(line * CACHE_LINE));
    }
}

/// The first and the last, which is all of a short list.
#[inline(always)]
pub(super) fn prefetch_items<T>(items: &[T]) {
    let range = items.as_ptr_range();
    branches::prefetch_read_data::<T, 0>(range.start);
    branches::prefetch_read_data::<T, 0>(range.end.wrapping_sub(1));
}
