//! Lets the caller stop long work.

/// The work was stopped before it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped")]
pub struct Stopped;

/// Asks a callback now and then whether to go on. It counts work down, so that hot loops never read a clock.
pub struct Watch<'a> {
    countdown: u32,
    poll: Option<&'a mut dyn FnMut() -> Result<(), Stopped>>,
}

impl<'a> Watch<'a> {
    /// Units of work between polls. A unit is about one position visited, so this is a millisecond or less.
    pub const PERIOD: u32 = 4096;

    pub fn new(poll: &'a mut dyn FnMut() -> Result<(), Stopped>) -> Watch<'a> {
        Watch { countdown: Watch::PERIOD, poll: Some(poll) }
    }

    /// A watch that never stops the work.
    pub fn never() -> Watch<'static> {
        Watch { countdown: Watch::PERIOD, poll: None }
    }

    #[inline(always)]
    pub fn tick(&mut self, work: u32) -> Result<(), Stopped> {
        if work < self.countdown {
            self.countdown -= work;
            return Ok(());
        }
        self.poll()
    }

    /// Asks the callback at once.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        self.countdown = Watch::PERIOD;
        self.poll.as_mut().map_or(Ok(()), |poll| poll())
    }
}
