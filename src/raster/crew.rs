//! Sharing work out among the cores. The caller does its part, since waking a thread and waiting for it is slow.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex, PoisonError};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

/// The last item is done sooner than a caller that went to sleep would wake.
const MOST_SPINS: usize = 2000;

/// A thread for each core but the caller's. With one more, they would keep taking each other's cores.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let count = Some(rayon::current_num_threads() - 1).filter(|&count| count > 0)?;
    ThreadPoolBuilder::new().num_threads(count).build().ok()
});

/// A caller that is in a pool already has none, since the other cores have work of their own.
fn helpers() -> Option<&'static ThreadPool> {
    if rayon::current_thread_index().is_some() { None } else { HELPERS.as_ref() }
}

/// Has each helper start on some work, and does not wait for it.
pub fn set_going(work: impl Fn() + Clone + Send + 'static) {
    if let Some(pool) = helpers() {
        (0..pool.current_num_threads()).for_each(|_| pool.spawn(work.clone()));
    }
}

/// The caller works from the front and the others from the back, so that each item tends to stay in one core's cache.
pub fn share_out<Item>(items: impl DoubleEndedIterator<Item = Item> + Send, work: impl Fn(Item) + Sync) {
    let Some(pool) = helpers() else { return items.for_each(work) };
    let (items, busy) = (Mutex::new(items), AtomicUsize::new(pool.current_num_threads()));
    let rest = || items.lock().unwrap_or_else(PoisonError::into_inner);
    let help = |_: &Scope| {
        std::iter::from_fn(|| rest().next_back()).for_each(&work);
        busy.fetch_sub(1, Relaxed);
    };
    pool.in_place_scope(|scope| {
        (0..pool.current_num_threads()).for_each(|_| scope.spawn(help));
        std::iter::from_fn(|| rest().next()).for_each(&work);
        (0..MOST_SPINS).take_while(|_| busy.load(Relaxed) > 0).for_each(|_| std::hint::spin_loop());
    });
}
