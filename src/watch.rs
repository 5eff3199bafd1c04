//! Lets the caller stop long work.

/// The work was stopped before it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped")]
pub struct Stopped;

/// Asks a callback now and then whether to go on. It counts work down, so that hot loops never read a clock.
pub struct Watch<'a> {
    period: u32,
    countdown: u32,
    poll: Option<&'a mut dyn FnMut() -> Result<(), Stopped>>,
}

impl<'a> Watch<'a> {
    /// Units of work between polls. A unit is about one position visited, so this is a millisecond or less.
    pub const PERIOD: u32 = 4096;

    pub fn new(poll: &'a mut dyn FnMut() -> Result<(), Stopped>) -> Watch<'a> {
        Watch::every(Watch::PERIOD, poll)
    }

    pub fn every(period: u32, poll: &'a mut dyn FnMut() -> Result<(), Stopped>) -> Watch<'a> {
        Watch { period, countdown: period, poll: Some(poll) }
    }

    /// A watch that never stops the work.
    pub fn never() -> Watch<'static> {
        Watch { period: Watch::PERIOD, countdown: Watch::PERIOD, poll: None }
    }

    #[inline(always)]
    pub fn tick(&mut self, work: u32) -> Result<(), Stopped> {
        if work < self.countdown {
            self.countdown -= work;
            return Ok(());
        }
        self.catch_up(work)
    }

    /// Asks the callback at once.
    pub fn poll(&mut self) -> Result<(), Stopped> {
        self.catch_up(self.countdown)
    }

    /// Polls once for each period that `work` reaches into, so that a callback can count work by its calls.
    #[cold]
    fn catch_up(&mut self, work: u32) -> Result<(), Stopped> {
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
            let mut watch = Watch::every(10, &mut poll);
            pieces.iter().for_each(|&work| watch.tick(work).unwrap());
            assert_eq!(polls, 3, "{pieces:?}");
        }
    }
}
