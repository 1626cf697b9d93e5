//! Doing one thing for each of many, on every core.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::workers::Threads;

/// In the items' order.
///
/// It has threads of its own. One of rayon's would start another item whenever it waited for its picture to be drawn, and
/// each of those holds a whole picture.
pub fn on_every_core<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    if Threads::USUAL == Threads::Forbidden {
        return items.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let share = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        places.map_while(|place| Some((place, work(items.get(place)?)))).collect::<Vec<_>>()
    };
    let mut done: Vec<(usize, R)> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..rayon::current_num_threads().min(items.len())).map(|_| scope.spawn(share)).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|why| std::panic::resume_unwind(why)))
            .collect()
    });
    done.sort_by_key(|&(place, _)| place);
    done.into_iter().map(|(_, result)| result).collect()
}
