//! Doing independent pieces of work on every core.
//!
//! Results come back in the order of the work, so nothing that a caller prints depends on how many
//! cores there are. `RAYON_NUM_THREADS` sets another number. A piece that panics does so in the
//! caller too.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

/// For any thread that reads scenes or runs them: readers recurse as deep as nodes nest, and
/// scripts may take a megabyte besides. Only the part that is used takes memory.
pub const STACK_BYTES: usize = 64 << 20;

/// None if the system gives no threads. The caller then does all the work itself.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    ThreadPoolBuilder::new()
        .stack_size(STACK_BYTES)
        .thread_name(|number| format!("core {number}"))
        .build()
        .ok()
});

pub fn map<Item: Send, Outcome: Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> Outcome + Send + Sync,
) -> Vec<Outcome> {
    let Some(pool) = &*POOL else {
        return items.into_iter().map(work).collect();
    };
    // One scene may take a hundred times as long as the next, so they are shared out singly.
    let items = Vec::from_iter(items).into_par_iter().with_max_len(1);
    pool.install(|| items.panic_fuse().map(work).collect())
}

pub fn join<First: Send, Second: Send>(
    first: impl FnOnce() -> First + Send,
    second: impl FnOnce() -> Second + Send,
) -> (First, Second) {
    match &*POOL {
        Some(pool) => pool.join(first, second),
        None => (first(), second()),
    }
}

#[cfg(test)]
mod tests {
    use std::{hint::black_box, panic};

    use super::*;

    #[test]
    fn results_come_in_the_order_of_the_work() {
        let doubled = map(0..1000, |number| 2 * number);
        assert_eq!(doubled, Vec::from_iter((0..2000).step_by(2)));
    }

    #[test]
    fn a_panic_reaches_the_caller() {
        let outcome = panic::catch_unwind(|| map(0..100, |number| assert_ne!(number, 70)));
        assert!(outcome.is_err());
    }

    #[test]
    fn work_has_more_stack_than_a_thread_usually_does() {
        const BYTES: usize = 10 << 20;
        let sizes = map(0..2, |_| black_box(&[0_u8; BYTES].clone()).len());
        assert_eq!(sizes, [BYTES; 2]);
    }
}
