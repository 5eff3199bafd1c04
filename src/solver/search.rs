//! The yes/no search: which team reaches its goal? `short` and `long` are its two ways of trying a node's moves.

use super::contest::{Contest, Goals, Proof, Standing};
use super::history::History;
use super::long::{self, Candidate};
use super::round::{Node, Pruning, Round};
use super::short;
use super::threads::Crew;
use super::transpositions::{Handle, Transpositions};
use crate::round::{Move, MoveKind};
use crate::watch::{Stopped, Watch};

/// With fewer plays left than this, searching again is quicker than the table.
const MIN_STORED: u8 = 3;
/// With no more plays left than this, a move is cheaper to search than to look at first.
const MAX_SHORT: u8 = 8;

/// One thread's search.
pub struct Search<'a, C> {
    pub round: &'a Round,
    pub table: Handle<'a>,
    pub history: History,
    pub nodes: u64,
    /// After a proof for the mover, the move that it starts with.
    pub best_move: Move,
    /// The moves of the short nodes on the path, each with its promise, and the candidates of the long ones.
    pub moves: Vec<(Move, i32)>,
    pub candidates: Vec<Candidate<C>>,
}

impl<'a, C: Contest> Search<'a, C> {
    pub fn new(round: &'a Round, table: &'a Transpositions) -> Self {
        Search {
            round,
            table: table.handle(),
            history: History::default(),
            nodes: 0,
            best_move: Move::default(),
            moves: Vec::with_capacity(60),
            candidates: Vec::new(),
        }
    }

    /// Forgets a search that was stopped part-way.
    pub fn reset(&mut self) {
        self.moves.clear();
        self.candidates.clear();
        self.table.refresh();
    }

    /// Whether the table holds nodes with this many plays left.
    #[inline(always)]
    pub fn is_stored(&self, left: u8) -> bool {
        left >= MIN_STORED && self.round.uses(Pruning::Transpositions)
    }
}

/// The question in hand.
pub struct Question<'a, 'w> {
    pub goals: Goals,
    pub watch: &'a mut Watch<'w>,
    /// The other threads at work on it, if there are any.
    pub crew: Option<&'a Crew>,
}

/// Tries the moves of a node that has some.
#[inline(always)]
pub fn prove<C: Contest, const N: usize>(
    search: &mut Search<C>,
    node: &Node<C, N>,
    question: &mut Question,
) -> Result<Proof, Stopped> {
    if node.left > MAX_SHORT || node.mover(search.round).is_crowded() {
        long::prove_node(search, node, question)
    } else {
        short::prove_node(search, node, question)
    }
}

/// The answer for a node, as its moves are tried.
pub struct Verdict {
    mover: usize,
    /// What the other team gets against every move so far.
    rival: Standing,
}

impl Verdict {
    #[inline(always)]
    pub fn new(mover: usize) -> Verdict {
        Verdict { mover, rival: Standing([i8::MAX; 4]) }
    }

    /// Takes in the proof for the node after `mv`, and returns it if it settles this node for the mover.
    #[inline(always)]
    pub fn add(&mut self, mv: Move, proof: Proof) -> Option<(Proof, Move)> {
        let proof = if mv.kind() == MoveKind::Capture { proof.before_capture() } else { proof };
        if usize::from(proof.team) == self.mover {
            return Some((proof, mv));
        }
        self.rival = self.rival.min(proof.amounts);
        None
    }

    /// The other team's proof, once every move has failed.
    #[inline(always)]
    pub fn loss(self) -> Proof {
        Proof { team: self.mover as u8 ^ 1, amounts: self.rival }
    }
}
