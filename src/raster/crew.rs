//! Sharing work out among the cores. The caller does its part, since waking a thread and waiting for it is slow.

use std::sync::{Mutex, PoisonError};

/// How many threads there are besides the caller's.
pub fn helpers() -> usize {
    rayon::current_num_threads() - 1
}

/// The caller works from the front and the others from the back, so that each item tends to stay in one core's cache.
pub fn share_out<Item>(items: impl DoubleEndedIterator<Item = Item> + Send, work: impl Fn(Item) + Sync) {
    if helpers() == 0 {
        return items.for_each(work);
    }
    let items = Mutex::new(items);
    let rest = || items.lock().unwrap_or_else(PoisonError::into_inner);
    rayon::in_place_scope(|scope| {
        for _ in 0..helpers() {
            scope.spawn(|_| std::iter::from_fn(|| rest().next_back()).for_each(&work));
        }
        std::iter::from_fn(|| rest().next()).for_each(&work);
    });
}
