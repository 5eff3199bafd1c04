//! The yes/no search: which team reaches its goal?

use super::contest::{Contest, Goals, Proof, Standing};
use super::key::Key;
use super::ordering::{History, promise};
use super::round::{Node, Pruning, Round};
use super::threads::Crew;
use super::transpositions::{Handle, Transpositions};
use crate::card_set::CardSet;
use crate::cpu::fast;
use crate::movegen::Distinct;
use crate::moves::{Move, MoveKind};
use crate::rules::HouseRule;
use crate::watch::{Stopped, Watch};

/// With fewer plays left than this, searching again is quicker than the table.
const MIN_STORED: u8 = 3;
/// How many of a crowded table's moves are held at once.
const CHUNK: usize = 4096;

/// What the threads of one solve share.
pub struct Shared {
    pub table: Transpositions,
    history: History,
}

impl Shared {
    pub fn new(plays_left: usize, bytes: usize) -> Shared {
        Shared { table: Transpositions::new(plays_left, bytes), history: History::new() }
    }
}

/// A move that needs searching.
#[derive(Clone, Copy)]
struct Candidate<C> {
    mv: Move,
    /// The key and the captures of the node after it.
    key: Key,
    contest: C,
    promise: i32,
}

/// One thread's search.
pub struct Search<'a, C> {
    pub round: &'a Round,
    pub shared: &'a Shared,
    pub table: Handle<'a>,
    pub nodes: u64,
    /// After a proof for the mover, the move that it starts with.
    pub best_move: Move,
    /// The moves and the candidates of every node on the path.
    moves: Vec<Move>,
    candidates: Vec<Candidate<C>>,
}

/// The question in hand.
pub struct Question<'a, 'w> {
    pub goals: Goals,
    pub watch: &'a mut Watch<'w>,
    /// The other threads at work on it, if there are any.
    pub crew: Option<&'a Crew>,
}

/// The answer for a node, as its moves are tried.
struct Verdict {
    mover: usize,
    /// What the other team gets against every move so far.
    rival: Standing,
}

impl Verdict {
    /// Takes in the proof for the node after `mv`, and returns it if it settles this node for the mover.
    #[inline(always)]
    fn add(&mut self, mv: Move, proof: Proof) -> Option<(Proof, Move)> {
        let proof = if mv.kind() == MoveKind::Capture { proof.before_capture() } else { proof };
        if usize::from(proof.team) == self.mover {
            return Some((proof, mv));
        }
        self.rival = self.rival.min(proof.amounts);
        None
    }
}

fast! {
    /// Tries the moves of a node that has some.
    pub fn prove<C: Contest, const N: usize>(
        search: &mut Search<C>,
        node: &Node<C, N>,
        question: &mut Question,
    ) -> Result<Proof, Stopped> {
        let (round, turn) = (search.round, node.mover(search.round));
        let filter = Distinct::new(&turn, C::RICHER_IS_BETTER && round.uses(Pruning::RichestCapture));
        let filter = if round.uses(Pruning::EquivalentCards) { filter } else { filter.keeping_alike() };
        let mut verdict = Verdict { mover: node.ply(search.round).team, rival: Standing([i8::MAX; 4]) };
        let mut chunks = turn.is_crowded().then(|| turn.iter_filtered(filter));
        let first = search.candidates.len();
        loop {
            search.moves.clear();
            match &mut chunks {
                None => turn.generate(filter, |mv| search.moves.push(mv)),
                Some(moves) => {
                    question.watch.poll()?;
                    search.moves.extend(moves.take(CHUNK));
                }
            }
            let is_last_chunk = chunks.is_none() || search.moves.len() < CHUNK;
            question.watch.tick(search.moves.len() as u32)?;
            let mut win = search.sift(node, &mut verdict, question.goals);
            if win.is_none() {
                win = search.descend(node, first, &mut verdict, question)?;
            }
            search.candidates.truncate(first);
            if let Some((proof, mv)) = win {
                search.best_move = mv;
                return Ok(proof);
            }
            if is_last_chunk {
                return Ok(Proof { team: verdict.mover as u8 ^ 1, amounts: verdict.rival });
            }
        }
    }
}

impl<'a, C: Contest> Search<'a, C> {
    pub fn new(round: &'a Round, shared: &'a Shared) -> Self {
        let (moves, candidates) = (Vec::with_capacity(64), Vec::with_capacity(128));
        Search { round, shared, table: shared.table.handle(), nodes: 0, best_move: Move::default(), moves, candidates }
    }

    /// Forgets a search that was stopped part-way.
    pub fn reset(&mut self) {
        self.candidates.clear();
        self.table.refresh();
    }

    /// Settles the moves that need no search, by the score or by the table, and makes candidates of the rest.
    #[inline(always)]
    fn sift<const N: usize>(
        &mut self,
        node: &Node<C, N>,
        verdict: &mut Verdict,
        goals: Goals,
    ) -> Option<(Proof, Move)> {
        let (round, first, is_stored) = (self.round, self.candidates.len(), self.is_stored(node.left - 1));
        let mut next_hand = CardSet::EMPTY;
        for &mv in &self.moves {
            self.nodes += 1;
            let next = node.after(mv, round);
            if let Some(proof) = settle(&next, goals, round) {
                if let Some(win) = verdict.add(mv, proof) {
                    return Some(win);
                }
                continue;
            }
            let mut key = Key::default();
            if is_stored {
                key = Key::of(&next, round);
                self.table.prefetch(key);
            }
            next_hand = next.hand(round);
            self.candidates.push(Candidate { mv, key, contest: next.contest, promise: 0 });
        }

        let mut kept = first;
        for i in first..self.candidates.len() {
            let candidate = self.candidates[i];
            let Candidate { mv, key, contest, .. } = candidate;
            if is_stored && let Some(proof) = self.table.find(key, &contest, goals) {
                if let Some(win) = verdict.add(mv, proof) {
                    return Some(win);
                }
                continue;
            }
            let promise = promise(node, mv, next_hand, round)
                + self.shared.history.bonus(node.left, mv) * round.weights[usize::from(node.left <= 8)][20] / 128;
            self.candidates[kept] = Candidate { promise, ..candidate };
            kept += 1;
        }
        self.candidates.truncate(kept);
        None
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
            self.candidates[first..].sort_by_key(|candidate| -candidate.promise);
        }
        let mut i = first;
        while let Some(&candidate) = self.candidates.get(i) {
            let Candidate { mv, key, contest, .. } = candidate;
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
                        self.shared.history.learn(node.left, tried.mv, tried.mv == mv);
                    }
                }
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn is_stored(&self, left: u8) -> bool {
        left >= MIN_STORED && self.round.uses(Pruning::Transpositions)
    }
}

/// The proof for a node, if it needs no search. A finished round never does.
#[inline(always)]
pub fn settle<C: Contest, const N: usize>(node: &Node<C, N>, goals: Goals, round: &Round) -> Option<Proof> {
    let rules = node.rules(round);
    let takes_all_or_none = C::RICHER_IS_BETTER && !rules.has(HouseRule::Sweeps) && round.uses(Pruning::LastPlay);
    if node.left > u8::from(takes_all_or_none) {
        return round.uses(Pruning::Bounds).then(|| by_floor(node, goals, round))?;
    }
    // Any capture on the last play brings the leftovers with it.
    let captures = node.unplayed.first().is_some_and(|card| node.mover(round).has_capture(card));
    let mut end = Node::<C, N> { unplayed: CardSet::EMPTY, open: CardSet::EMPTY, left: 0, ..*node };
    if captures {
        end.contest.capture(node.ply(round), node.open, false, rules);
    } else {
        end.contest.award_leftovers(node.open, rules);
    }
    let mut proof = by_floor(&end, goals, round)?;
    proof.amounts.0[3] = if captures { Proof::ANY } else { 0 };
    Some(proof)
}

#[inline(always)]
fn by_floor<C: Contest, const N: usize>(node: &Node<C, N>, goals: Goals, round: &Round) -> Option<Proof> {
    match goals.proof(0, C::floor(node, 0, round)) {
        None => goals.proof(1, C::floor(node, 1, round)),
        proof => proof,
    }
}
