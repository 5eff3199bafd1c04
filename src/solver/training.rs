//! What the move order is trained on: the work that each move of a position takes.

use super::board::{Board, Builds};
use super::context::Context;
use super::ordering::Scorer;
use super::picker;
pub use super::picker::MIN_SCORED;
use super::proof::NullWindow;
use super::prover::prover;
use super::pruning::Prunings;
use super::transpositions::Transpositions;
use super::weights::{FEATURES, WEIGHTS_A_MOMENT};
use crate::round::{Move, Position};
use crate::rules::Side;

/// A move, searched by itself with an empty table.
pub struct Example {
    pub mv: Move,
    /// The weights that add up to its score.
    pub features: [usize; FEATURES],
    /// Whether the mover's team reaches its goal with it.
    pub wins: bool,
    /// 0 if a bound answers for it.
    pub nodes: u64,
}

/// The moves that a search would try, to learn whether side 0 can force a lead of `goal`. A crowded table has none.
pub fn examples(position: &Position, goal: i32) -> Vec<Example> {
    let context = Context::new(position, Side::new(0), None, Prunings::ALL);
    let (context, window, mut room, mut moves) = (&context, NullWindow::new(0, goal), Builds::new(), vec![]);
    let board = Board::new(position, &mut room);
    let (ply, hints) = (board.ply(context), prover(position, context, &Transpositions::new(0), 1).hints(position));
    if !position.mover().is_crowded() {
        picker::list(&board, None, context, &mut moves);
    }
    let scorer = Scorer::new(&board, hints, context.rules, context);
    let example = |mv: Move| {
        let (next, table) = (position.after(mv), Transpositions::new(position.plays_left()));
        table.allow(1 << 28);
        let mut prover = prover(position, context, &table, 1);
        let bounds = prover.lower_bounds(&next, true);
        let team = (0..2).find(|&team| bounds[team] >= window.goal(team).into());
        let team = team.unwrap_or_else(|| prover.prove(&next, window, &mut || Ok(())).expect("nothing stops it").team);
        let features = scorer.features(mv).map(|index| usize::from(ply.moment) * WEIGHTS_A_MOMENT + index);
        Example { mv, features, wins: team == ply.team, nodes: prover.nodes() }
    };
    moves.iter().map(|scored| example(scored.mv)).collect()
}
