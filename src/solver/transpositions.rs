//! The table of proofs already found. It starts small and grows with the work, and threads share it without locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};

use super::contest::{Contest, Goals, Proof, Standing};
use super::key::Key;
use crate::watch::{Stopped, Watch};

/// A proof, restated so that it serves any node with its key. Taking the proof's amounts from the team's standing
/// gives `needs`; taking `needs` from another standing gives the amounts for that node, which hold if none of the
/// amounts to spare is negative.
#[derive(Clone, Copy)]
struct Fact {
    key: Key,
    team: u8,
    needs: Standing,
    /// The plays left: a measure of the work that it saves. 0 in an empty slot.
    left: u8,
}

/// A fact in two words. The second has the key's check and the team (32 bits), the plays left and the need for the
/// last capture (6 and 2), and the other needs (24). The first is the main key XOR the second, so that a read which
/// overlaps a write matches no key.
#[derive(Default)]
struct Slot([AtomicU64; 2]);

impl Slot {
    #[inline(always)]
    fn load(&self) -> Fact {
        let (first, second) = (self.0[0].load(Relaxed), self.0[1].load(Relaxed));
        let [points, cards, spades, rest] = (second as u32).to_le_bytes();
        let check = (second >> 32) as u32;
        Fact {
            key: Key { main: first ^ second, check: check & !1 },
            team: check as u8 & 1,
            needs: Standing([points as i8, cards as i8, spades as i8, (rest & 3) as i8 - 1]),
            left: rest >> 2,
        }
    }

    #[inline(always)]
    fn store(&self, fact: Fact) {
        let [points, cards, spades, last] = fact.needs.0;
        let rest = fact.left << 2 | (last.max(-1) + 1) as u8;
        let low = u32::from_le_bytes([points as u8, cards as u8, spades as u8, rest]);
        let second = u64::from(fact.key.check | u32::from(fact.team)) << 32 | u64::from(low);
        self.0[0].store(fact.key.main ^ second, Relaxed);
        self.0[1].store(second, Relaxed);
    }
}

const SLOTS: usize = 4;

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; SLOTS]);

struct Buckets(Vec<Bucket>);

impl Buckets {
    #[inline(always)]
    fn of(&self, key: Key) -> &Bucket {
        &self.0[((u128::from(key.main) * self.0.len() as u128) >> 64) as usize]
    }

    /// Replaces a fact that the new one implies, or else the one that saves the least work.
    #[inline(always)]
    fn insert(&self, fact: Fact) {
        let slots = &self.of(fact.key).0;
        let mut cheapest = u16::MAX;
        for (i, slot) in slots.iter().enumerate() {
            let old = slot.load();
            if old.key.main == fact.key.main && old.team == fact.team && old.needs.is_at_least(fact.needs) {
                return slot.store(fact);
            }
            cheapest = cheapest.min(u16::from(old.left) << 2 | i as u16);
        }
        slots[usize::from(cheapest & 3)].store(fact);
    }

    /// A copy with `len` buckets, if the system has the memory.
    fn resized(&self, len: usize, watch: &mut Watch) -> Result<Option<Buckets>, Stopped> {
        const STEP: usize = 1024;
        let mut larger = Buckets(Vec::new());
        if larger.0.try_reserve_exact(len).is_err() {
            return Ok(None);
        }
        prefer_huge_pages(&mut larger.0);
        while larger.0.len() < len {
            watch.tick(STEP as u32)?;
            larger.0.resize_with(len.min(larger.0.len() + STEP), Bucket::default);
        }
        for bucket in &self.0 {
            watch.tick(1)?;
            bucket.0.iter().map(Slot::load).filter(|fact| fact.left != 0).for_each(|fact| larger.insert(fact));
        }
        Ok(Some(larger))
    }
}

#[cfg(target_os = "linux")]
fn prefer_huge_pages(buckets: &mut Vec<Bucket>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = buckets.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = (buckets.capacity() * size_of::<Bucket>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies inside the allocation, and the advice changes no contents. It is worth `unsafe`
        // because it spares most page faults and TLB misses.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages(_: &mut Vec<Bucket>) {}

/// The table of one solve.
pub struct Transpositions {
    current: Mutex<Arc<Buckets>>,
    /// Held by the thread that is making a larger table. The others carry on with the old one meanwhile.
    growing: Mutex<()>,
    /// The most buckets that the old and the new table may have between them.
    budget: AtomicUsize,
    stored: AtomicUsize,
}

impl Transpositions {
    const GROWTH: usize = 4;

    pub fn new(plays_left: usize, bytes: usize) -> Transpositions {
        let buckets = Buckets((0..8 << (plays_left / 3).min(8)).map(|_| Bucket::default()).collect());
        Transpositions {
            current: Mutex::new(Arc::new(buckets)),
            growing: Mutex::new(()),
            budget: AtomicUsize::new(bytes / size_of::<Bucket>()),
            stored: AtomicUsize::new(0),
        }
    }

    /// Leaves some of the memory for another use.
    pub fn set_aside(&self, bytes: usize) {
        self.budget.fetch_sub(bytes / size_of::<Bucket>(), Relaxed);
    }

    pub fn handle(&self) -> Handle<'_> {
        Handle { shared: self, buckets: self.buckets(), unreported: 0 }
    }

    fn buckets(&self) -> Arc<Buckets> {
        Arc::clone(&self.current.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Grows the table once it has been given a fact for each slot. Sooner, the new memory costs more than it saves.
    fn grow(&self, watch: &mut Watch) -> Result<(), Stopped> {
        let Ok(_growing) = self.growing.try_lock() else { return Ok(()) };
        let old = self.buckets();
        let room = self.budget.load(Relaxed).saturating_sub(old.0.len());
        // The last step takes all the room, since no later one could.
        let next = Self::GROWTH * old.0.len();
        let len = if 3 * next > room { room } else { next };
        if self.stored.load(Relaxed) < SLOTS * old.0.len() || len <= old.0.len() {
            return Ok(());
        }
        match old.resized(len, watch)? {
            Some(larger) => *self.current.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(larger),
            None => self.budget.store(0, Relaxed),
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
    /// Facts stored between looks at the table's size.
    const BATCH: usize = 256;

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch only hints. It is worth `unsafe` because it lets the
        // cache misses of a node's children overlap.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(self.buckets.of(key)).cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = key;
    }

    /// A proof for either team, if a stored fact gives one.
    #[inline(always)]
    pub fn find(&self, key: Key, contest: &impl Contest, goals: Goals) -> Option<Proof> {
        for slot in &self.buckets.of(key).0 {
            let fact = slot.load();
            if fact.key.main == key.main && fact.key.check == key.check {
                let mut amounts = contest.standing(fact.team.into()).minus(fact.needs);
                amounts.0[3] = if fact.needs.0[3] < 0 { Proof::ANY } else { amounts.0[3] };
                if let Some(proof) = goals.proof(fact.team.into(), amounts)
                    && amounts.is_at_least(Standing([i8::MIN, 0, 0, 0]))
                {
                    return Some(proof);
                }
            }
        }
        None
    }

    #[inline(always)]
    pub fn store(
        &mut self,
        key: Key,
        contest: &impl Contest,
        left: u8,
        proof: Proof,
        watch: &mut Watch,
    ) -> Result<(), Stopped> {
        let needs = contest.standing(proof.team.into()).minus(proof.amounts);
        self.buckets.insert(Fact { key, team: proof.team, needs, left });
        self.unreported += 1;
        if self.unreported < Self::BATCH { Ok(()) } else { self.report(watch) }
    }

    #[cold]
    fn report(&mut self, watch: &mut Watch) -> Result<(), Stopped> {
        self.shared.stored.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
        self.refresh();
        self.shared.grow(watch)?;
        self.refresh();
        Ok(())
    }

    /// Moves on to the newest table.
    pub fn refresh(&mut self) {
        self.buckets = self.shared.buckets();
    }
}
