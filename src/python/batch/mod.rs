//! The classes for many positions at once, and for the environments. Only these use NumPy.

mod arrays;
mod episodes;
mod moves;
mod positions;
mod solutions;
mod steps;
mod work;

use pyo3::prelude::*;

pub use positions::PyBatch;
pub use work::in_parallel;

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<episodes::PyEpisodes>()?;
    module.add_class::<moves::PyMoveBatch>()?;
    module.add_class::<positions::PyBatch>()?;
    module.add_class::<solutions::PyBatchSolution>()?;
    module.add_class::<steps::PySteps>()?;
    module.add_function(wrap_pyfunction!(episodes::episode_start, module)?)?;
    module.add_function(wrap_pyfunction!(steps::space_bounds, module)?)
}
