//! Several threads on one search. They all search the same tree and share the table, and each puts off a move that
//! another is already searching (the ABDADA scheme), so they spread out over the moves that must all be tried.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::key::Key;
use crate::cancel::Cancelled;

/// What the threads know of each other's work.
pub struct SharedWork {
    /// The keys being searched. A collision costs only time.
    busy: Vec<AtomicU64>,
    is_done: AtomicBool,
}

impl SharedWork {
    /// Whether a node has enough work under it to be worth dividing.
    #[inline(always)]
    pub fn divides(left: u8) -> bool {
        left >= 14
    }

    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.busy[key.main as usize % self.busy.len()]
    }

    pub fn is_busy_with(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.main
    }

    pub fn start(&self, key: Key) -> Result<(), Cancelled> {
        self.slot(key).store(key.main, Relaxed);
        self.go_on()
    }

    pub fn finish(&self, key: Key) {
        self.slot(key).store(0, Relaxed);
    }

    /// Stops a thread once another has ended.
    pub fn go_on(&self) -> Result<(), Cancelled> {
        if self.is_done.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}

/// Runs `own` on this thread and each of `helpers` on another, and returns the result of the first to end.
pub fn first_to_end<T: Copy + Send + Sync>(
    own: impl FnOnce(&SharedWork) -> T,
    helpers: impl Iterator<Item: FnOnce(&SharedWork) -> T + Send>,
) -> T {
    let shared = SharedWork { busy: (0..4096).map(|_| AtomicU64::new(0)).collect(), is_done: AtomicBool::new(false) };
    let first = OnceLock::new();
    let end = |result: T| {
        let result = *first.get_or_init(|| result);
        shared.is_done.store(true, Relaxed);
        result
    };
    thread::scope(|scope| {
        for help in helpers {
            // If the system has no thread to give, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, || end(help(&shared)));
        }
        end(own(&shared))
    })
}
