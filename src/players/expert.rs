//! Searches over the hidden cards.

use std::time::Duration;

use super::advise;
use crate::moves::Move;
use crate::view::View;
use crate::watch::{Stopped, Watch};

pub fn choose(view: &View, seed: u64, _: Option<Duration>, watch: &mut Watch) -> Result<Move, Stopped> {
    Ok(advise(view, 1, None, seed, watch)?[0].mv)
}
