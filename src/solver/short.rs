//! A node in the last few plays. Its moves are ordered, and then played one at a time until one wins.

use super::contest::{Contest, Proof};
use super::key::Key;
use super::ordering::{Judge, bring_forward};
use super::round::Node;
use super::search::{Question, Search, Verdict, prove};
use super::settle::settle;
use crate::cpu::fast;
use crate::watch::Stopped;

fast! {
    /// The table is not crowded.
    pub fn prove_node<C: Contest, const N: usize>(
        search: &mut Search<C>,
        node: &Node<C, N>,
        question: &mut Question,
    ) -> Result<Proof, Stopped> {
        let (round, first) = (search.round, search.moves.len());
        // With two plays left, a move is as quick to try as to judge.
        let judge = if node.left > 2 { Some(Judge::new(node, round)) } else { None };
        node.mover(round).generate(
            node.filter(round),
            #[inline(always)]
            |mv| search.moves.push((mv, if let Some(judge) = &judge { judge.promise(mv) } else { 0 })),
        );
        let end = search.moves.len();
        question.watch.tick((end - first) as u32)?;
        let mut verdict = Verdict::new(node.ply(round).team);
        for i in 0..end - first {
            let (mv, _) = bring_forward(&mut search.moves[first..end], i, |&(_, promise)| promise);
            if let Some((proof, mv)) = verdict.add(mv, answer(search, &node.after(mv, round), question)?) {
                search.moves.truncate(first);
                search.best_move = mv;
                return Ok(proof);
            }
        }
        search.moves.truncate(first);
        Ok(verdict.loss())
    }
}

/// The proof for a node: from its score, from the table, or else from its moves.
#[inline(always)]
fn answer<C: Contest, const N: usize>(
    search: &mut Search<C>,
    node: &Node<C, N>,
    question: &mut Question,
) -> Result<Proof, Stopped> {
    search.nodes += 1;
    if let Some(proof) = settle(node, question.goals, search.round) {
        return Ok(proof);
    }
    if !search.is_stored(node.left) {
        return prove(search, node, question);
    }
    let key = Key::of(node, search.round);
    if let Some(proof) = search.table.find(key, &node.contest, question.goals) {
        return Ok(proof);
    }
    let proof = prove(search, node, question)?;
    search.table.store(key, &node.contest, node.left, proof, question.watch)?;
    Ok(proof)
}
