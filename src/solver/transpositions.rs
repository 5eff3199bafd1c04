//! The table of proofs already found. It starts small and grows with the work, and threads share it without locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::estimates::Estimates;
use super::key::Key;
use super::proof::{Entry, Margins, NullWindow, Packed, Proof};
use crate::cancel::{Cancellation, Cancelled};

/// The words in a cache line.
const LINE: usize = 16;
const LINE_BYTES: usize = LINE * size_of::<AtomicU32>();

/// An entry as it is stored: the key's tag, two words of main key, and the needs. The last byte has the team and the
/// plays left, which measure the work that it saves, and are 0 where nothing is stored. The main key is mixed with a
/// checksum of the rest, so that a read which overlaps a write matches no key.
#[derive(Clone, Copy)]
struct Stored<'a>(&'a [AtomicU32]);

impl Stored<'_> {
    const KEY_WORDS: usize = 3;
    const TEAM_BIT: u32 = 24;
    const LEFT_BIT: u32 = 25;

    #[inline(always)]
    fn checksum(tag: u32, words: &[u32]) -> u64 {
        words.iter().fold(tag.into(), |sum: u64, &word| sum.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ u64::from(word))
    }

    /// A quick test that most other keys fail.
    #[inline(always)]
    fn may_have(self, key: Key) -> bool {
        Key::check(self.0[0].load(Relaxed)) == Key::check(key.tag)
    }

    #[inline(always)]
    fn left(self) -> u8 {
        (self.0[self.0.len() - 1].load(Relaxed) >> Stored::LEFT_BIT) as u8
    }

    #[inline(always)]
    fn load<M: Margins>(self) -> Entry<M> {
        let (word, mut words) = (|i: usize| self.0[i].load(Relaxed), Packed::default());
        (0..M::WORDS).for_each(|i| words[i] = word(Stored::KEY_WORDS + i));
        let (tag, last) = (word(0), words[M::WORDS - 1]);
        let main = (u64::from(word(1)) << 32 | u64::from(word(2))) ^ Stored::checksum(tag, &words[..M::WORDS]);
        words[M::WORDS - 1] &= (1 << Stored::TEAM_BIT) - 1;
        Entry { key: Key { main, tag }, team: (last >> Stored::TEAM_BIT) as u8 & 1, needs: M::unpack(words) }
    }

    #[inline(always)]
    fn store<M: Margins>(self, Entry { key, team, needs }: Entry<M>, left: u8) {
        let (store, mut words) = (|i: usize, word: u32| self.0[i].store(word, Relaxed), needs.pack());
        words[M::WORDS - 1] |= u32::from(team) << Stored::TEAM_BIT | u32::from(left) << Stored::LEFT_BIT;
        let main = key.main ^ Stored::checksum(key.tag, &words[..M::WORDS]);
        store(0, key.tag);
        store(1, (main >> 32) as u32);
        store(2, main as u32);
        (0..M::WORDS).for_each(|i| store(Stored::KEY_WORDS + i, words[i]));
    }
}

/// A key has one bucket: the fewest cache lines that hold three entries.
struct Buckets {
    words: Vec<AtomicU32>,
    /// The first word that starts a line.
    start: usize,
    lines: usize,
}

impl Buckets {
    /// Empty ones, if the system has the memory.
    fn new(lines: usize, cancel: &mut Cancellation) -> Result<Option<Buckets>, Cancelled> {
        const STEP: usize = 1024;
        let (mut words, len) = (Vec::new(), (lines + 1) * LINE);
        if words.try_reserve_exact(len).is_err() {
            return Ok(None);
        }
        prefer_huge_pages(&mut words);
        while words.len() < len {
            cancel.tick(STEP as u32)?;
            words.resize_with(len.min(words.len() + STEP * LINE), AtomicU32::default);
        }
        Ok(Some(Buckets { start: words.as_ptr().align_offset(LINE_BYTES), words, lines }))
    }

    /// The words in an entry, and in a bucket.
    #[inline(always)]
    const fn sizes<M: Margins>() -> (usize, usize) {
        let entry = Stored::KEY_WORDS + M::WORDS;
        (entry, (3 * entry).next_multiple_of(LINE))
    }

    #[inline(always)]
    fn len<M: Margins>(&self) -> usize {
        self.lines / (Buckets::sizes::<M>().1 / LINE)
    }

    fn capacity<M: Margins>(&self) -> usize {
        let (entry, bucket) = Buckets::sizes::<M>();
        self.len::<M>() * (bucket / entry)
    }

    #[inline(always)]
    fn index<M: Margins>(&self, key: Key) -> usize {
        ((u128::from(key.main) * self.len::<M>() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn words<M: Margins>(&self, index: usize) -> &[AtomicU32] {
        let size = Buckets::sizes::<M>().1;
        &self.words[self.start + index * size..][..size]
    }

    #[inline(always)]
    fn entries<M: Margins>(&self, index: usize) -> impl Iterator<Item = Stored<'_>> {
        let (words, size) = (self.words::<M>(index), Buckets::sizes::<M>().0);
        (0..words.len() / size).map(move |i| Stored(&words[i * size..][..size]))
    }

    /// Replaces an entry that the new one implies, or else the one that saves the least work.
    #[inline(always)]
    fn insert<M: Margins>(&self, new: Entry<M>, left: u8) {
        let (index, mut cheapest) = (self.index::<M>(new.key), usize::MAX);
        for (i, stored) in self.entries::<M>(index).enumerate() {
            if stored.may_have(new.key) {
                let old = stored.load::<M>();
                if old.key.tag == new.key.tag && old.team == new.team && old.needs.is_at_least(new.needs) {
                    return stored.store(new, left);
                }
            }
            cheapest = cheapest.min(usize::from(stored.left()) << 8 | i);
        }
        let size = Buckets::sizes::<M>().0;
        Stored(&self.words::<M>(index)[(cheapest & 0xFF) * size..][..size]).store(new, left);
    }

    /// A copy with so many `lines`, if the system has the memory.
    fn resized<M: Margins>(&self, lines: usize, cancel: &mut Cancellation) -> Result<Option<Buckets>, Cancelled> {
        let Some(larger) = Buckets::new(lines, cancel)? else { return Ok(None) };
        for index in 0..self.len::<M>() {
            cancel.tick(1)?;
            for stored in self.entries::<M>(index).filter(|stored| stored.left() != 0) {
                larger.insert(stored.load::<M>(), stored.left());
            }
        }
        Ok(Some(larger))
    }
}

#[cfg(target_os = "linux")]
fn prefer_huge_pages(words: &mut Vec<AtomicU32>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = words.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = (words.capacity() * size_of::<AtomicU32>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies inside the allocation, and the advice changes no contents. It is worth `unsafe`
        // because it spares most page faults and TLB misses.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages(_: &mut Vec<AtomicU32>) {}

/// All its entries have one type of margins.
pub struct Transpositions {
    current: Mutex<Arc<Buckets>>,
    /// Held by the thread that is making a larger table. The others carry on with the old one meanwhile.
    growing: Mutex<()>,
    /// The most lines that the old and the new table may have between them.
    budget: AtomicUsize,
    stored: AtomicUsize,
    /// The lookahead's, which are kept and shared with the proofs and come out of the same budget.
    estimates: OnceLock<Estimates>,
}

impl Transpositions {
    const GROWTH: usize = 4;

    pub fn new(plays_left: usize) -> Transpositions {
        let lines = 4 << (plays_left.saturating_sub(8) / 2).min(9);
        let buckets = Buckets::new(lines, &mut Cancellation::never()).ok().flatten().expect("it is small");
        Transpositions {
            current: Mutex::new(Arc::new(buckets)),
            growing: Mutex::new(()),
            budget: AtomicUsize::new(0),
            stored: AtomicUsize::new(0),
            estimates: OnceLock::new(),
        }
    }

    /// Lets it grow within this much memory.
    pub fn allow(&self, bytes: usize) {
        self.budget.store(bytes / LINE_BYTES, Relaxed);
    }

    pub fn bytes(&self) -> usize {
        self.buckets().lines * LINE_BYTES + self.estimates.get().map_or(0, Estimates::bytes)
    }

    pub fn estimates(&self) -> &Estimates {
        self.estimates.get_or_init(|| Estimates::within(self.budget.load(Relaxed) * LINE_BYTES / 8))
    }

    pub fn handle(&self) -> Handle<'_> {
        Handle { shared: self, buckets: self.buckets(), unreported: 0 }
    }

    fn buckets(&self) -> Arc<Buckets> {
        Arc::clone(&self.current.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Grows the table once it has been given as many entries as it holds. Sooner, the new memory costs more than it saves.
    fn grow<M: Margins>(&self, cancel: &mut Cancellation) -> Result<(), Cancelled> {
        let Ok(_growing) = self.growing.try_lock() else { return Ok(()) };
        let old = self.buckets();
        let room = self.budget.load(Relaxed).saturating_sub(self.bytes() / LINE_BYTES);
        // The last step takes all the room, since no later one could.
        let next = Self::GROWTH * old.lines;
        let len = if 3 * next > room { room } else { next };
        if self.stored.load(Relaxed) < old.capacity::<M>() || len <= old.lines {
            return Ok(());
        }
        match old.resized::<M>(len, cancel)? {
            Some(larger) => *self.current.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(larger),
            None => self.allow(0),
        }
        Ok(())
    }
}

/// One thread's access to the table.
pub struct Handle<'a> {
    pub shared: &'a Transpositions,
    buckets: Arc<Buckets>,
    unreported: usize,
}

impl Handle<'_> {
    /// Entries stored between looks at the table's size.
    const BATCH: usize = 256;

    #[inline(always)]
    pub fn prefetch<M: Margins>(&self, key: Key) {
        #[cfg(target_arch = "x86_64")]
        for line in self.buckets.words::<M>(self.buckets.index::<M>(key)).chunks(LINE) {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: every x86-64 processor has SSE, and a prefetch only hints. It is worth `unsafe` because it lets
            // the cache misses of a node's children overlap.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(line.as_ptr().cast()) };
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = key;
    }

    /// A proof for either team, if an entry gives one. `standing` says how a team stands at the node.
    #[inline(always)]
    pub fn find<M: Margins>(&self, key: Key, standing: impl Fn(usize) -> M, window: NullWindow) -> Option<Proof<M>> {
        for stored in self.buckets.entries::<M>(self.buckets.index::<M>(key)) {
            if stored.may_have(key)
                && let Some(proof) = stored.load().proof(key, &standing, window)
            {
                return Some(proof);
            }
        }
        None
    }

    #[inline(always)]
    pub fn store<M: Margins>(&mut self, entry: Entry<M>, left: u8, cancel: &mut Cancellation) -> Result<(), Cancelled> {
        self.buckets.insert(entry, left);
        self.unreported += 1;
        if self.unreported < Self::BATCH { Ok(()) } else { self.report::<M>(cancel) }
    }

    #[cold]
    fn report<M: Margins>(&mut self, cancel: &mut Cancellation) -> Result<(), Cancelled> {
        self.shared.stored.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
        self.refresh();
        self.shared.grow::<M>(cancel)?;
        self.refresh();
        Ok(())
    }

    /// Moves on to the newest table.
    pub fn refresh(&mut self) {
        self.buckets = self.shared.buckets();
    }
}

impl Drop for Handle<'_> {
    /// A table that is kept must also grow from many small solves.
    fn drop(&mut self) {
        self.shared.stored.fetch_add(self.unreported, Relaxed);
    }
}
