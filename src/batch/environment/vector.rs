//! Works on many episodes in one call, and writes what their learners see straight into arrays.

use super::actions::Actions;
use super::episode::{Episode, Transition};
use super::observation::LEN;
use crate::batch::workers::Workers;
use crate::cancel::{Cancellation, Cancelled};

/// The shortest chunk worth handing out. An opponent that searches can make it long work.
const SHORTEST_CHUNK: usize = 16;

/// Calls `change` with each episode and its row, and then fills that row of `observations`, which hold zeros, and of
/// `masks`. There is at least one episode.
pub fn change_all<E: From<Cancelled> + Send>(
    episodes: &mut [Episode],
    (observations, masks): (&mut [i8], &mut [i8]),
    workers: &mut Workers,
    change: impl Fn(usize, &mut Episode, &mut Cancellation) -> Result<Transition, E> + Sync,
) -> Result<Vec<Transition>, E> {
    let (actions, len) =
        (Actions::count(episodes[0].position.rules), workers.chunk_len(episodes.len(), SHORTEST_CHUNK));
    let mut transitions = vec![Transition::default(); episodes.len()];
    let outputs = observations.as_chunks_mut::<LEN>().0.chunks_mut(len).zip(masks.chunks_mut(len * actions));
    let chunks = episodes.chunks_mut(len).zip(transitions.chunks_mut(len)).zip(outputs).enumerate();
    workers.run(
        chunks,
        |(chunk, ((episodes, transitions), (observations, masks))), cancel| {
            for (index, (episode, mask)) in episodes.iter_mut().zip(masks.chunks_exact_mut(actions)).enumerate() {
                transitions[index] = change(chunk * len + index, episode, cancel)?;
                episode.observe(&mut observations[index]);
                episode.allowed().write(mask);
            }
            Ok::<_, E>(())
        },
        Ok,
    )?;
    Ok(transitions)
}
