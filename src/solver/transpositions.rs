//! The table of proofs already found. It starts small and grows with the work, and threads share it without locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::key::Key;
use super::lookahead::Estimates;
use super::proof::{Margins, NullWindow, PACKED_BITS, Packed, Proof};
use crate::cancel::{Cancellation, Cancelled};

/// A proof, restated so that it serves any node with its key where the team's standing meets its `needs`.
#[derive(Clone, Copy)]
struct Entry<M> {
    key: Key,
    team: u8,
    needs: M,
    /// The plays left: a measure of the work that it saves. 0 in an empty slot.
    left: u8,
}

/// The words of an entry. The second has, from the top, the key's check, the team, the plays left (6 bits) and the
/// start of the needs, which go on in any further words. The first is the main key XOR all the others, so that a read
/// which overlaps a write matches no key.
#[derive(Clone, Copy)]
struct Slot<'a>(&'a [AtomicU64]);

impl Slot<'_> {
    const TEAM_BIT: u32 = PACKED_BITS + 6;
    const CHECK_BIT: u32 = u64::BITS - Key::CHECK_BITS;

    #[inline(always)]
    fn load<M: Margins>(self) -> Entry<M> {
        let (mut main, mut words) = (self.0[0].load(Relaxed), Packed::default());
        for (word, stored) in words.iter_mut().zip(&self.0[1..M::WORDS]) {
            *word = stored.load(Relaxed);
            main ^= *word;
        }
        Entry {
            key: Key { main, check: (words[0] >> Slot::CHECK_BIT) as u32 },
            team: (words[0] >> Slot::TEAM_BIT) as u8 & 1,
            needs: M::unpack(words),
            left: (words[0] >> PACKED_BITS) as u8 & 63,
        }
    }

    #[inline(always)]
    fn store<M: Margins>(self, Entry { key, team, needs, left }: Entry<M>) {
        let (mut first, mut words) = (key.main, needs.pack());
        words[0] |= u64::from(key.check) << Slot::CHECK_BIT
            | u64::from(team) << Slot::TEAM_BIT
            | u64::from(left) << PACKED_BITS;
        for (word, stored) in words.into_iter().zip(&self.0[1..M::WORDS]) {
            stored.store(word, Relaxed);
            first ^= word;
        }
        self.0[0].store(first, Relaxed);
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Line([AtomicU64; Line::WORDS]);

impl Line {
    const WORDS: usize = 8;
}

/// The slots in a bucket, which is one line or more.
const SLOTS: usize = 4;

struct Buckets(Vec<Line>);

impl Buckets {
    #[inline(always)]
    fn lines<M: Margins>(&self, key: Key) -> &[Line] {
        let size = SLOTS * M::WORDS / Line::WORDS;
        let bucket = ((u128::from(key.main) * (self.0.len() / size) as u128) >> 64) as usize;
        &self.0[bucket * size..][..size]
    }

    #[inline(always)]
    fn slot<M: Margins>(lines: &[Line], index: usize) -> Slot<'_> {
        let start = index * M::WORDS;
        Slot(&lines[start / Line::WORDS].0[start % Line::WORDS..][..M::WORDS])
    }

    fn capacity<M: Margins>(&self) -> usize {
        self.0.len() * Line::WORDS / M::WORDS
    }

    /// Replaces an entry that the new one implies, or else the one that saves the least work.
    #[inline(always)]
    fn insert<M: Margins>(&self, entry: Entry<M>) {
        let (lines, mut cheapest) = (self.lines::<M>(entry.key), u16::MAX);
        for i in 0..SLOTS {
            let slot = Buckets::slot::<M>(lines, i);
            let old = slot.load::<M>();
            if old.key.main == entry.key.main && old.team == entry.team && old.needs.is_at_least(entry.needs) {
                return slot.store(entry);
            }
            cheapest = cheapest.min(u16::from(old.left) << 2 | i as u16);
        }
        Buckets::slot::<M>(lines, usize::from(cheapest & 3)).store(entry);
    }

    /// A copy with `len` lines, if the system has the memory.
    fn resized<M: Margins>(&self, len: usize, cancel: &mut Cancellation) -> Result<Option<Buckets>, Cancelled> {
        const STEP: usize = 1024;
        let mut larger = Buckets(Vec::new());
        if larger.0.try_reserve_exact(len).is_err() {
            return Ok(None);
        }
        prefer_huge_pages(&mut larger.0);
        while larger.0.len() < len {
            cancel.tick(STEP as u32)?;
            larger.0.resize_with(len.min(larger.0.len() + STEP), Line::default);
        }
        for index in 0..self.capacity::<M>() {
            cancel.tick(u32::from(index % SLOTS == 0))?;
            let entry = Buckets::slot::<M>(&self.0, index).load::<M>();
            if entry.left != 0 {
                larger.insert(entry);
            }
        }
        Ok(Some(larger))
    }
}

#[cfg(target_os = "linux")]
fn prefer_huge_pages(lines: &mut Vec<Line>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = lines.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = (lines.capacity() * size_of::<Line>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies inside the allocation, and the advice changes no contents. It is worth `unsafe`
        // because it spares most page faults and TLB misses.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages(_: &mut Vec<Line>) {}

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
        let buckets = Buckets((0..8 << (plays_left / 3).min(8)).map(|_| Line::default()).collect());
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
        self.budget.store(bytes / size_of::<Line>(), Relaxed);
    }

    pub fn bytes(&self) -> usize {
        self.buckets().0.len() * size_of::<Line>() + self.estimates.get().map_or(0, Estimates::bytes)
    }

    pub fn estimates(&self) -> &Estimates {
        self.estimates.get_or_init(|| Estimates::within(self.budget.load(Relaxed) * size_of::<Line>() / 8))
    }

    pub fn handle(&self) -> Handle<'_> {
        Handle { shared: self, buckets: self.buckets(), unreported: 0 }
    }

    fn buckets(&self) -> Arc<Buckets> {
        Arc::clone(&self.current.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Grows the table once it has been given an entry for each slot. Sooner, the new memory costs more than it saves.
    fn grow<M: Margins>(&self, cancel: &mut Cancellation) -> Result<(), Cancelled> {
        let Ok(_growing) = self.growing.try_lock() else { return Ok(()) };
        let old = self.buckets();
        let room = self.budget.load(Relaxed).saturating_sub(self.bytes() / size_of::<Line>());
        // The last step takes all the room, since no later one could.
        let next = Self::GROWTH * old.0.len();
        let len = if 3 * next > room { room } else { next };
        if self.stored.load(Relaxed) < old.capacity::<M>() || len <= old.0.len() {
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
        for line in self.buckets.lines::<M>(key) {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: every x86-64 processor has SSE, and a prefetch only hints. It is worth `unsafe` because it lets
            // the cache misses of a node's children overlap.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(line).cast()) };
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = key;
    }

    /// A proof for either team, if an entry gives one. `standing` says how a team stands at the node.
    #[inline(always)]
    pub fn find<M: Margins>(&self, key: Key, standing: impl Fn(usize) -> M, window: NullWindow) -> Option<Proof<M>> {
        let lines = self.buckets.lines::<M>(key);
        for i in 0..SLOTS {
            let entry = Buckets::slot::<M>(lines, i).load::<M>();
            if entry.key.main == key.main && entry.key.check == key.check {
                let margins = standing(entry.team.into()).minus(entry.needs);
                if let Some(proof) = window.proof(entry.team.into(), margins)
                    && margins.hold()
                {
                    return Some(proof);
                }
            }
        }
        None
    }

    /// `standing` is that of the proof's team.
    #[inline(always)]
    pub fn store<M: Margins>(
        &mut self,
        key: Key,
        standing: M,
        left: u8,
        proof: Proof<M>,
        cancel: &mut Cancellation,
    ) -> Result<(), Cancelled> {
        self.buckets.insert(Entry { key, team: proof.team, needs: standing.minus(proof.margins), left });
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
