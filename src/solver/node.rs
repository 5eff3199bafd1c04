//! A position as the search holds it: the cards in play, and what has been captured.

use super::board::{Board, Builds, is_capture};
use super::context::Context;
use super::key::Key;
use super::objective::Objective;
use super::proof::{Entry, Margins, Proof};
use super::pruning::Pruning;
use crate::round::{Move, Position};

#[derive(Clone, Copy)]
pub struct Node<'a, O> {
    pub board: Board<'a>,
    pub objective: O,
}

impl<'a, O: Objective> Node<'a, O> {
    pub fn new(position: &Position, room: &'a mut Builds, context: &Context) -> Self {
        Node { board: Board::new(position, room), objective: O::new(position, context) }
    }

    #[inline(always)]
    pub fn after<'b>(&self, mv: Move, room: &'b mut Builds, context: &Context) -> Node<'b, O>
    where
        'a: 'b,
    {
        let (ply, board, mut objective) =
            (self.board.ply(context), self.board.after(mv, room, context), self.objective);
        if is_capture(mv) {
            let is_sweep = O::rules(context).is_sweep(board.table(), ply.stock_size.into());
            objective.capture(ply.side, mv.all_cards(), is_sweep, context);
        }
        Node { board, objective }
    }

    /// All that can still matter, but for the standing.
    #[inline(always)]
    pub fn key(&self, context: &Context) -> Key {
        let (mut hasher, spades) = self.board.hash(O::rules(context), context);
        self.objective.hash(&mut hasher, self.board.dead, context);
        if !context.uses(Pruning::Dominance) {
            self.standing(0, context).pack().into_iter().for_each(|word| hasher.add(word.into()));
        }
        hasher.finish(spades)
    }

    #[inline(always)]
    pub fn standing(&self, team: usize, context: &Context) -> O::Margins {
        self.objective.standing(team, self.board.dead, context)
    }

    /// What a table keeps of its proof.
    #[inline(always)]
    pub fn entry(&self, key: Key, Proof { team, margins }: Proof<O::Margins>, context: &Context) -> Entry<O::Margins> {
        Entry { key, team, needs: self.standing(team.into(), context).minus(margins) }
    }
}

/// The answer for a node, as its moves are tried.
pub struct Answer<M> {
    mover: u8,
    /// What the other team has against every move so far.
    against: M,
}

impl<M: Margins> Answer<M> {
    #[inline(always)]
    pub fn new(mover: usize) -> Self {
        Answer { mover: mover as u8, against: M::MAX }
    }

    /// Takes in the proof for the node after `mv`, and returns one for this node if it is the mover's.
    #[inline(always)]
    pub fn add(&mut self, mv: Move, Proof { team, margins }: Proof<M>) -> Option<Proof<M>> {
        let margins = if is_capture(mv) { margins.before_capture() } else { margins };
        if team == self.mover {
            return Some(Proof { team, margins });
        }
        self.against = self.against.min(margins);
        None
    }

    /// The other team's proof, once every move has failed.
    #[inline(always)]
    pub fn loss(self) -> Proof<M> {
        Proof { team: self.mover ^ 1, margins: self.against }
    }
}
