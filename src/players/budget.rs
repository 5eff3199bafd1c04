//! How much thinking is allowed.

use std::time::Instant;

use crate::watch::{Stopped, Watch};

#[derive(Clone, Copy)]
pub enum Budget {
    /// Units of the watch's work, which are the same on every machine.
    Work(u32),
    Until(Instant),
}

impl Budget {
    /// An even share of it, for the first of `parts` pieces of work.
    pub fn share(self, parts: u32) -> Budget {
        match self {
            Budget::Work(work) => Budget::Work(work / parts),
            Budget::Until(end) => {
                let now = Instant::now();
                Budget::Until(now + end.saturating_duration_since(now) / parts)
            }
        }
    }

    /// What is left after [`Budget::share`].
    pub fn rest(self, parts: u32) -> Budget {
        match self {
            Budget::Work(work) => Budget::Work(work - work / parts),
            until => until,
        }
    }

    /// The result of `work`, or `None` if the budget runs out first. `Stopped` comes only from `watch`.
    pub fn run<T>(
        self,
        watch: &mut Watch,
        work: impl FnOnce(&mut Watch) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let (mut spent, mut outside) = (0, Ok(()));
        let mut poll = || {
            outside = watch.tick(PERIOD);
            spent += PERIOD;
            let is_left = match self {
                Budget::Work(work) => spent < work,
                Budget::Until(end) => Instant::now() < end,
            };
            if is_left { outside } else { Err(Stopped) }
        };
        let result = work(&mut Watch::every(PERIOD, &mut poll));
        outside.map(|()| result.ok())
    }
}

/// The work between looks at the budget: about a tenth of a millisecond.
const PERIOD: u32 = 256;
