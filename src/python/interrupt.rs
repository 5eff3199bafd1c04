//! Runs long work without the GIL, and lets Ctrl-C stop it.

use std::time::{Duration, Instant};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::cancel::{Cancellation, Cancelled};

/// Looking for a signal takes the GIL, so it is not done at every poll.
const SIGNAL_PERIOD: Duration = Duration::from_millis(30);

/// Looks for signals on behalf of work that is detached from Python, and keeps the error that a handler raises.
/// Python handles signals on its main thread only, so work on another runs to its end.
pub struct Signals {
    looked: Instant,
    raised: PyResult<()>,
}

impl Signals {
    pub fn new() -> Signals {
        Signals { looked: Instant::now(), raised: Ok(()) }
    }

    /// Whenever it takes the GIL, it also calls `report`, which may raise too.
    pub fn poll(&mut self, report: impl FnOnce(Python) -> PyResult<()>) -> Result<(), Cancelled> {
        if self.raised.is_ok() && self.looked.elapsed() >= SIGNAL_PERIOD {
            // There is nothing to attach to while Python shuts down around a daemon thread.
            self.raised = Python::try_attach(|py| py.check_signals().and_then(|()| report(py))).unwrap_or(Ok(()));
            self.looked = Instant::now();
        }
        if self.raised.is_ok() { Ok(()) } else { Err(Cancelled) }
    }

    pub fn finish(self) -> PyResult<()> {
        self.raised
    }
}

impl From<Cancelled> for PyErr {
    fn from(_: Cancelled) -> PyErr {
        PyKeyboardInterrupt::new_err(())
    }
}

/// Runs `work` detached from Python. If a signal handler raises meanwhile, the work is cancelled and that error
/// is returned.
pub fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(&mut Cancellation) -> Result<T, Cancelled> + Send,
) -> PyResult<T> {
    let mut signals = Signals::new();
    let result = py.detach(|| work(&mut Cancellation::new(&mut || signals.poll(|_| Ok(())))));
    signals.finish()?;
    Ok(result?)
}

/// As [`interruptible`] if the work `may_be_long`. Otherwise it just runs, at no cost.
#[inline]
pub fn interruptible_if<T: Send>(
    may_be_long: bool,
    py: Python,
    work: impl FnOnce(&mut Cancellation) -> Result<T, Cancelled> + Send,
) -> PyResult<T> {
    if may_be_long {
        return interruptible(py, work);
    }
    Ok(work(&mut Cancellation::never())?)
}
