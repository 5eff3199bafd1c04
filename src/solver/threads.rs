//! Several threads on one question. They all search the same tree and share the table, and each puts off a move that
//! another is already searching (the ABDADA scheme), so they spread out over the moves that must all be tried.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::contest::{Contest, Goals, Proof};
use super::key::Key;
use super::round::Node;
use super::search::{Question, Search, prove};
use crate::round::Move;
use crate::watch::{Stopped, Watch};

pub struct Crew {
    /// The keys being searched. A collision costs only time.
    busy: Vec<AtomicU64>,
    answer: OnceLock<Result<(Proof, Move), Stopped>>,
}

impl Crew {
    /// Whether a node has enough work under it to be worth dividing.
    #[inline(always)]
    pub fn shares(left: u8) -> bool {
        left >= 14
    }

    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.busy[key.main as usize % self.busy.len()]
    }

    pub fn is_busy_with(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.main
    }

    pub fn start(&self, key: Key) -> Result<(), Stopped> {
        self.slot(key).store(key.main, Relaxed);
        self.go_on()
    }

    pub fn finish(&self, key: Key) {
        self.slot(key).store(0, Relaxed);
    }

    fn go_on(&self) -> Result<(), Stopped> {
        if self.answer.get().is_some() { Err(Stopped) } else { Ok(()) }
    }

    /// Searches until this thread or another has the answer, or `poll` stops them all.
    fn work<C: Contest, const N: usize>(
        &self,
        search: &mut Search<C>,
        node: &Node<C, N>,
        goals: Goals,
        mut poll: impl FnMut() -> Result<(), Stopped>,
    ) -> Result<(Proof, Move), Stopped> {
        let mut poll = || self.go_on().and_then(|()| poll());
        let proof = prove(search, node, &mut Question { goals, watch: &mut Watch::new(&mut poll), crew: Some(self) });
        *self.answer.get_or_init(|| proof.map(|proof| (proof, search.best_move)))
    }
}

/// Like [`prove`], with `helpers` more threads. Only the calling thread calls `poll`.
pub fn prove_together<C: Contest, const N: usize>(
    search: &mut Search<C>,
    node: &Node<C, N>,
    goals: Goals,
    helpers: usize,
    poll: impl FnMut() -> Result<(), Stopped>,
) -> Result<Proof, Stopped> {
    let crew = Crew { busy: (0..4096).map(|_| AtomicU64::new(0)).collect(), answer: OnceLock::new() };
    let (round, table, nodes) = (search.round, search.table.shared, AtomicU64::new(0));
    let help = || {
        let mut search = Search::new(round, table);
        let _ = crew.work(&mut search, node, goals, || Ok(()));
        nodes.fetch_add(search.nodes, Relaxed);
    };
    let answer = thread::scope(|scope| {
        for _ in 0..helpers {
            // If the system has no thread to give, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, help);
        }
        crew.work(search, node, goals, poll)
    });
    search.nodes += nodes.into_inner();
    let proof;
    (proof, search.best_move) = answer?;
    Ok(proof)
}
