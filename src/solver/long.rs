//! A node with much work under it. Every move is looked at before any is searched, in case one wins at once.

use super::contest::{Contest, Goals, Proof};
use super::key::Key;
use super::ordering::{Judge, bring_forward};
use super::round::Node;
use super::search::{Question, Search, Verdict, prove};
use super::settle::settle;
use super::threads::Crew;
use crate::cpu::fast;
use crate::round::Move;
use crate::watch::Stopped;

/// How many of a crowded table's moves are held at once.
const CHUNK: usize = 4096;

/// A move that needs searching.
#[derive(Clone, Copy)]
pub struct Candidate<C> {
    mv: Move,
    /// The key and the captures of the node after it.
    key: Key,
    contest: C,
    promise: i32,
}

fast! {
    pub fn prove_node<C: Contest, const N: usize>(
        search: &mut Search<C>,
        node: &Node<C, N>,
        question: &mut Question,
    ) -> Result<Proof, Stopped> {
        let (turn, filter) = (node.mover(search.round), node.filter(search.round));
        let mut verdict = Verdict::new(node.ply(search.round).team);
        let mut chunks = turn.is_crowded().then(|| turn.iter_filtered(filter));
        let first = search.candidates.len();
        let unsifted = |mv| Candidate { mv, key: Key::default(), contest: node.contest, promise: 0 };
        loop {
            match &mut chunks {
                None => turn.generate(filter, |mv| search.candidates.push(unsifted(mv))),
                Some(moves) => {
                    question.watch.poll()?;
                    search.candidates.extend(moves.take(CHUNK).map(unsifted));
                }
            }
            let count = search.candidates.len() - first;
            question.watch.tick(count as u32)?;
            let mut win = search.sift(node, first, &mut verdict, question.goals);
            if win.is_none() {
                win = search.descend(node, first, &mut verdict, question)?;
            }
            search.candidates.truncate(first);
            if let Some((proof, mv)) = win {
                search.best_move = mv;
                return Ok(proof);
            }
            if chunks.is_none() || count < CHUNK {
                return Ok(verdict.loss());
            }
        }
    }
}

impl<C: Contest> Search<'_, C> {
    /// Takes out the candidates from `first` on that the score or the table settles. The table is read in a pass of
    /// its own, so that the waits for memory overlap.
    #[inline(always)]
    fn sift<const N: usize>(
        &mut self,
        node: &Node<C, N>,
        first: usize,
        verdict: &mut Verdict,
        goals: Goals,
    ) -> Option<(Proof, Move)> {
        let (round, is_stored) = (self.round, self.is_stored(node.left - 1));
        let (table, nodes) = (&self.table, &mut self.nodes);
        let win = take_settled(
            &mut self.candidates,
            first,
            verdict,
            #[inline(always)]
            |candidate| {
                *nodes += 1;
                let next = node.after(candidate.mv, round);
                let proof = settle(&next, goals, round);
                if is_stored && proof.is_none() {
                    (candidate.key, candidate.contest) = (Key::of(&next, round), next.contest);
                    table.prefetch(candidate.key);
                }
                proof
            },
        );
        if win.is_some() || !is_stored {
            return win;
        }
        take_settled(
            &mut self.candidates,
            first,
            verdict,
            #[inline(always)]
            |each| table.find(each.key, &each.contest, goals),
        )
    }

    /// Searches the candidates from `first` on, most promising first, until one wins.
    #[inline(always)]
    fn descend<const N: usize>(
        &mut self,
        node: &Node<C, N>,
        first: usize,
        verdict: &mut Verdict,
        question: &mut Question,
    ) -> Result<Option<(Proof, Move)>, Stopped> {
        let (end, is_stored) = (self.candidates.len(), self.is_stored(node.left - 1));
        let crew = question.crew.filter(|_| Crew::shares(node.left));
        if end - first > 1 {
            let judge = Judge::new(node, self.round);
            for Candidate { mv, promise, .. } in &mut self.candidates[first..] {
                *promise = judge.promise(*mv) + judge.trust(self.history.bonus(node.left, *mv));
            }
        }
        let mut i = first;
        // The moves that are put off for another thread come after `end`.
        while i < self.candidates.len() {
            if i < end {
                bring_forward(&mut self.candidates[first..end], i - first, |candidate| candidate.promise);
            }
            let candidate @ Candidate { mv, key, contest, .. } = self.candidates[i];
            i += 1;
            // An earlier candidate's search may have answered for this one.
            let mut proof =
                if is_stored && i > first + 1 { self.table.find(key, &contest, question.goals) } else { None };
            if proof.is_none() {
                if let Some(crew) = crew {
                    // The first move usually settles a node or shows that all are needed. Only then is it split.
                    if i > first + 1 && i <= end && crew.is_busy_with(key) {
                        self.candidates.push(candidate);
                        continue;
                    }
                    crew.start(key)?;
                }
                let next = node.after(mv, self.round);
                let found = prove(self, &next, question)?;
                if is_stored {
                    self.table.store(key, &contest, next.left, found, question.watch)?;
                }
                crew.inspect(|crew| crew.finish(key));
                proof = Some(found);
            }
            if let Some(win) = proof.and_then(|proof| verdict.add(mv, proof)) {
                if i > first + 1 {
                    for tried in &self.candidates[first..i] {
                        self.history.learn(node.left, tried.mv, tried.mv == mv);
                    }
                }
                return Ok(Some(win));
            }
        }
        Ok(None)
    }
}

/// Moves the candidates from `first` on that have a proof into the verdict, and stops at one that wins.
#[inline(always)]
fn take_settled<C: Copy>(
    candidates: &mut Vec<Candidate<C>>,
    first: usize,
    verdict: &mut Verdict,
    mut proof_of: impl FnMut(&mut Candidate<C>) -> Option<Proof>,
) -> Option<(Proof, Move)> {
    let mut kept = first;
    for i in first..candidates.len() {
        let mut candidate = candidates[i];
        match proof_of(&mut candidate).map(|proof| verdict.add(candidate.mv, proof)) {
            Some(Some(win)) => return Some(win),
            Some(None) => {}
            None => {
                candidates[kept] = candidate;
                kept += 1;
            }
        }
    }
    candidates.truncate(kept);
    None
}
