//! Shares work among threads, so that no result depends on how many there are.
//!
//! The threads last for one call. A pool that outlived it would hang in a child that Python's `multiprocessing` forks.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::error::BatchError;
use super::memory::{self, reserved};
use crate::cancel::{Cancellation, Cancelled};

/// The least work that pays for starting threads.
const WORTH_SHARING: Duration = Duration::from_micros(400);
/// How long the calling thread waits for the others before it polls the cancellation again.
const PATIENCE: Duration = Duration::from_millis(10);
/// The most rows in a chunk, so that what it makes stays in the cache until it is gathered.
const LONGEST_CHUNK: usize = 1024;
/// With this many chunks each, the threads end at about the same time.
const CHUNKS_A_THREAD: usize = 64;

/// The calling thread, which alone polls `cancel`, and up to `threads - 1` others.
pub struct Workers<'a, 'w> {
    pub threads: usize,
    pub cancel: &'a mut Cancellation<'w>,
}

impl Workers<'_, '_> {
    /// The shortest chunk worth handing out when a row takes well under a microsecond.
    pub const QUICK_ROWS: usize = 256;

    /// How many of `rows` to hand out at a time: at least `shortest`.
    pub fn chunk_len(&self, rows: usize, shortest: usize) -> usize {
        let chunks = if self.threads == 1 { 1 } else { self.threads * CHUNKS_A_THREAD };
        (rows / chunks).clamp(shortest, LONGEST_CHUNK)
    }

    /// As [`Workers::run`], on the numbers below `rows` in chunks of at least `shortest`.
    pub fn run_rows<T: Send, E: From<Cancelled> + Send>(
        &mut self,
        rows: usize,
        shortest: usize,
        work: impl Fn(Range<usize>, &mut Cancellation) -> Result<T, E> + Sync,
        gather: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let len = self.chunk_len(rows, shortest);
        self.run((0..rows).step_by(len).map(|start| start..rows.min(start + len)), work, gather)
    }

    /// What `work` gives for each of the numbers below `rows`, which a thread takes at least `shortest` at a time.
    pub fn map<T: Send>(
        &mut self,
        rows: usize,
        shortest: usize,
        work: impl Fn(usize, &mut Cancellation) -> Result<T, Cancelled> + Sync,
    ) -> Result<Vec<T>, BatchError> {
        let mut results = reserved(rows)?;
        let work = |rows: Range<usize>, cancel: &mut Cancellation| {
            let mut part = reserved(rows.len())?;
            for row in rows {
                part.push(work(row, cancel)?);
            }
            Ok(part)
        };
        self.run_rows(rows, shortest, work, |part| memory::extend(&mut results, part))?;
        Ok(results)
    }

    /// Does `work` on each chunk, and hands the results to `gather` in order. The error is the first in that order.
    /// Other threads start only once the chunks so far show that they will pay.
    pub fn run<C: Send, T: Send, E: From<Cancelled> + Send>(
        &mut self,
        mut chunks: impl ExactSizeIterator<Item = C> + Send,
        work: impl Fn(C, &mut Cancellation) -> Result<T, E> + Sync,
        mut gather: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let count = chunks.len();
        if self.threads == 1 || count == 1 {
            return chunks.try_for_each(|chunk| {
                self.cancel.poll()?;
                gather(work(chunk, self.cancel)?)
            });
        }
        let (queue, has_ended) = (Mutex::new(chunks.enumerate()), AtomicBool::new(false));
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || queue().next();
        let help = |results: mpsc::Sender<_>| {
            let mut poll = || if has_ended.load(Relaxed) { Err(Cancelled) } else { Ok(()) };
            while let Some((index, chunk)) = poll().ok().and_then(|()| take()) {
                let _ = results.send((index, work(chunk, &mut Cancellation::new(&mut poll))));
            }
        };
        thread::scope(|scope| {
            let ((sender, results), started) = (mpsc::channel(), Instant::now());
            let mut unshared = Some(sender);
            let mut poll = || {
                let pays = |left: usize| {
                    left < count && started.elapsed().mul_f64(left as f64 / (count - left) as f64) > WORTH_SHARING
                };
                if let Some(sender) = unshared.take_if(|_| pays(queue().len())) {
                    let helpers = queue().len().min(self.threads - 1);
                    for sender in std::iter::repeat_n(sender, helpers) {
                        // If the system has no thread to give, the others do its share.
                        let _ = thread::Builder::new().spawn_scoped(scope, || help(sender));
                    }
                }
                self.cancel.poll()
            };
            let mut done = BTreeMap::new();
            let outcome = (0..count).try_for_each(|wanted| {
                loop {
                    done.extend(results.try_iter());
                    if let Some(result) = done.remove(&wanted) {
                        return gather(result?);
                    }
                    poll()?;
                    done.extend(match take() {
                        Some((index, chunk)) => Some((index, work(chunk, &mut Cancellation::new(&mut poll)))),
                        None => match results.recv_timeout(PATIENCE) {
                            // Only a helper that panicked leaves a chunk undone, and the scope passes that on.
                            Err(RecvTimeoutError::Disconnected) => return Err(Cancelled.into()),
                            received => received.ok(),
                        },
                    });
                }
            });
            has_ended.store(true, Relaxed);
            outcome
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[derive(Debug, PartialEq)]
    struct Failed(Option<usize>);

    impl From<Cancelled> for Failed {
        fn from(_: Cancelled) -> Failed {
            Failed(None)
        }
    }

    #[test]
    fn results_and_the_first_error_come_in_order() {
        let (mut gathered, mut threads) = (vec![], HashSet::new());
        let work = |index: usize, _: &mut Cancellation| {
            thread::sleep(Duration::from_millis(if index == 30 { 30 } else { 2 }));
            if index < 30 { Ok((index, thread::current().id())) } else { Err(Failed(Some(index))) }
        };
        let outcome = Workers { threads: 3, cancel: &mut Cancellation::never() }.run(0..40, work, |(index, thread)| {
            gathered.push(index);
            threads.insert(thread);
            Ok(())
        });
        assert_eq!((outcome, gathered), (Err(Failed(Some(30))), (0..30).collect()));
        assert!(threads.len() > 1);
    }

    #[test]
    fn the_watch_stops_every_thread() {
        let started = Instant::now();
        let mut poll = || if started.elapsed() < Duration::from_millis(20) { Ok(()) } else { Err(Cancelled) };
        let endless = |_, cancel: &mut Cancellation| std::iter::repeat(1).try_for_each(|work| cancel.tick(work));
        assert_eq!(
            Workers { threads: 3, cancel: &mut Cancellation::new(&mut poll) }.run(0..9, endless, Ok),
            Err(Cancelled)
        );
    }
}
