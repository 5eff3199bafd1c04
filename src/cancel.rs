//! Lets the caller stop long work.

/// The work was stopped before it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped")]
pub struct Cancelled;

/// Asks a callback now and then whether to go on. It counts work down, so that hot loops never read a clock.
pub struct Cancellation<'a> {
    period: u32,
    countdown: u32,
    poll: Option<&'a mut dyn FnMut() -> Result<(), Cancelled>>,
}

impl<'a> Cancellation<'a> {
    /// Units of work between polls. A unit is about one position visited, so this is a millisecond or less.
    pub const PERIOD: u32 = 4096;

    pub fn new(poll: &'a mut dyn FnMut() -> Result<(), Cancelled>) -> Cancellation<'a> {
        Cancellation::every(Cancellation::PERIOD, poll)
    }

    pub fn every(period: u32, poll: &'a mut dyn FnMut() -> Result<(), Cancelled>) -> Cancellation<'a> {
        Cancellation { period, countdown: period, poll: Some(poll) }
    }

    /// A cancellation that never stops the work.
    pub fn never() -> Cancellation<'static> {
        Cancellation { period: Cancellation::PERIOD, countdown: Cancellation::PERIOD, poll: None }
    }

    #[inline(always)]
    pub fn tick(&mut self, work: u32) -> Result<(), Cancelled> {
        if work < self.countdown {
            self.countdown -= work;
            return Ok(());
        }
        self.catch_up(work)
    }

    /// Asks the callback at once.
    pub fn poll(&mut self) -> Result<(), Cancelled> {
        self.catch_up(self.countdown)
    }

    /// Polls once for each period that `work` reaches into, so that a callback can count work by its calls.
    #[cold]
    fn catch_up(&mut self, work: u32) -> Result<(), Cancelled> {
        let beyond = work - self.countdown;
        self.countdown = self.period - beyond % self.period;
        let Some(poll) = &mut self.poll else { return Ok(()) };
        (0..=beyond / self.period).try_for_each(|_| poll())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_polls_once_a_period_however_the_work_comes() {
        for pieces in [&[1; 35][..], &[35], &[9, 1, 19, 6]] {
            let mut polls = 0;
            let mut poll = || {
                polls += 1;
                Ok(())
            };
            let mut cancel = Cancellation::every(10, &mut poll);
            pieces.iter().for_each(|&work| cancel.tick(work).unwrap());
            assert_eq!(polls, 3, "{pieces:?}");
        }
    }
}
