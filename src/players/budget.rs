//! How much thinking is allowed.

use std::time::{Duration, Instant};

use crate::cancel::{Cancellation, Cancelled};

#[derive(Clone, Copy)]
pub enum Budget {
    /// Units of the cancellation's work, which are the same on every machine.
    Work(u32),
    Until(Instant),
}

impl Budget {
    /// The time limit from now, or else that much work.
    pub fn new(time_limit: Option<Duration>, work: u32) -> Budget {
        time_limit.and_then(|limit| Instant::now().checked_add(limit)).map_or(Budget::Work(work), Budget::Until)
    }

    /// Half of the time that is left, or with no time limit that much work.
    pub fn half_or(self, work: u32) -> Budget {
        match self {
            Budget::Work(_) => Budget::Work(work),
            Budget::Until(end) => Budget::new(Some(end.saturating_duration_since(Instant::now()) / 2), work),
        }
    }

    /// The result of `work`, or `None` if the budget runs out first. `Cancelled` comes only from `cancel`.
    pub fn run<T>(
        self,
        cancel: &mut Cancellation,
        work: impl FnOnce(&mut Cancellation) -> Result<T, Cancelled>,
    ) -> Result<Option<T>, Cancelled> {
        let (mut spent, mut outside) = (0, Ok(()));
        let mut poll = || {
            outside = cancel.tick(PERIOD);
            spent += PERIOD;
            let is_left = match self {
                Budget::Work(work) => spent < work,
                Budget::Until(end) => Instant::now() < end,
            };
            if is_left { outside } else { Err(Cancelled) }
        };
        let result = work(&mut Cancellation::every(PERIOD, &mut poll));
        outside.map(|()| result.ok())
    }
}

/// The work between looks at the budget: about a tenth of a millisecond.
const PERIOD: u32 = 256;
