//! Runs long work without the GIL, and lets Ctrl-C stop it.

use std::time::{Duration, Instant};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::watch::{Stopped, Watch};

/// Looking for a signal takes the GIL, so it is not done at every poll.
const SIGNAL_PERIOD: Duration = Duration::from_millis(30);

/// Runs `work` detached from Python. If a signal handler raises meanwhile, the watch stops the work and that error
/// is returned. Python handles signals on its main thread only, so work on another runs to its end.
pub fn interruptible<T: Send>(py: Python, work: impl FnOnce(&mut Watch) -> Result<T, Stopped> + Send) -> PyResult<T> {
    py.detach(|| {
        let mut raised = None;
        let mut looked = Instant::now();
        let mut poll = || {
            if raised.is_none() && looked.elapsed() >= SIGNAL_PERIOD {
                // There is nothing to attach to while Python shuts down around a daemon thread.
                raised = Python::try_attach(|py| py.check_signals()).and_then(Result::err);
                looked = Instant::now();
            }
            if raised.is_some() { Err(Stopped) } else { Ok(()) }
        };
        let result = work(&mut Watch::new(&mut poll));
        raised.map_or_else(|| result.map_err(|Stopped| PyKeyboardInterrupt::new_err(())), Err)
    })
}

/// As [`interruptible`] if the work `may_be_long`. Otherwise it just runs, at no cost.
#[inline]
pub fn interruptible_if<T: Send>(
    may_be_long: bool,
    py: Python,
    work: impl FnOnce(&mut Watch) -> Result<T, Stopped> + Send,
) -> PyResult<T> {
    if may_be_long {
        return interruptible(py, work);
    }
    work(&mut Watch::never()).map_err(|Stopped| PyKeyboardInterrupt::new_err(()))
}
