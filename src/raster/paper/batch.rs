//! The strips, each with the jobs that it has been handed. Any thread that is free draws them.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};

use super::queue::Queue;
use super::strip::Rows;
use crate::raster::crew::set_going;

pub struct Batch {
    strips: Vec<Mutex<(Box<dyn Rows>, Queue)>>,
    /// The first that no thread has begun.
    next: AtomicUsize,
}

impl Batch {
    pub fn new(strips: Vec<Box<dyn Rows>>) -> Arc<Self> {
        let next = strips.len().into();
        Self { strips: strips.into_iter().map(|strip| (strip, Queue::default()).into()).collect(), next }.into()
    }

    /// A strip, once it has drawn all that it was handed.
    fn drawn(&self, number: usize) -> MutexGuard<'_, (Box<dyn Rows>, Queue)> {
        let mut held = self.strips[number].lock().expect("drawing a strip does not fail");
        let (strip, queue) = &mut *held;
        strip.draw(queue);
        held
    }

    /// The same, once it has also drawn a `later` queue.
    pub fn with<T>(&self, number: usize, later: &mut Queue, work: impl FnOnce(&mut dyn Rows) -> T) -> T {
        let strip = &mut self.drawn(number).0;
        strip.draw(later);
        work(&mut **strip)
    }

    fn help(&self) {
        let next = || Some(self.next.fetch_add(1, Relaxed)).filter(|&number| number < self.strips.len());
        std::iter::from_fn(next).for_each(|number| drop(self.drawn(number)));
    }

    /// Finishes the last queues, swaps them for these, and has other threads start on those.
    pub fn send_off(self: &Arc<Self>, queues: &mut [Queue]) {
        self.help();
        for (number, queue) in queues.iter_mut().enumerate() {
            std::mem::swap(&mut self.drawn(number).1, queue);
        }
        self.next.store(0, Relaxed);
        let batch = Arc::clone(self);
        // A panic there would abort the program. Here it is met at the strip's lock, and pauses the sketch.
        set_going(move || drop(panic::catch_unwind(AssertUnwindSafe(|| batch.help()))));
    }

    /// No more strips are begun, since each is about to be asked for.
    pub fn call_off(&self) {
        self.next.store(self.strips.len(), Relaxed);
    }
}
