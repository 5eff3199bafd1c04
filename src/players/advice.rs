//! Moves ranked by the lead that they can be expected to bring.

use super::reason::reason;
use super::{candidates, counter, rollout};
use crate::movegen::Everything;
use crate::moves::Move;
use crate::view::View;
use crate::watch::{Stopped, Watch};

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub mv: Move,
    /// The final lead of the mover's side over the best other side.
    pub value: f32,
    /// Whether the value can be forced, and is no estimate.
    pub exact: bool,
    pub reason: String,
}

/// The best `limit` moves, best first, and then `include` if it is not among them. `include` is a legal move.
pub fn advise(
    view: &View,
    limit: usize,
    include: Option<Move>,
    seed: u64,
    watch: &mut Watch,
) -> Result<Vec<Advice>, Stopped> {
    let mut moves = candidates::list(&view.mover(), Everything, watch)?;
    moves.sort_by(|&a, &b| counter::score(view, b).total_cmp(&counter::score(view, a)));
    moves.truncate(limit.max(20));
    moves.extend(include.filter(|mv| !moves.contains(mv)));
    let sampler = crate::sample::Sampler::new(view);
    let exact = sampler.is_certain() && !view.mover().is_crowded();
    let values = if exact {
        let (deal, side) = (sampler.sample(&mut crate::deal::Rng::new(0)), view.rules.side_of(view.seat));
        let value = |&mv| crate::solver::value(&deal.after(mv), side, watch).map(|value| value as f32);
        moves.iter().map(value).collect::<Result<_, _>>()?
    } else {
        rollout::estimate(view, &moves, seed, watch)?
    };
    let mut ranked: Vec<_> = moves.into_iter().zip(values).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let wanted = ranked.into_iter().enumerate().filter(|&(place, (mv, _))| place < limit || Some(mv) == include);
    Ok(wanted.map(|(_, (mv, value))| Advice { mv, value, exact, reason: reason(view, mv) }).collect())
}
