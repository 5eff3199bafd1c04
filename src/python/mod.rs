//! The `casino._core` module: thin classes over the core. `#[documented]` gives them the docstrings of `_core.pyi`.

mod args;
mod batch;
mod build;
mod callback;
mod card;
mod classes;
mod comparison;
mod errors;
mod fields;
mod functions;
mod history;
mod interrupt;
mod listing;
mod moves;
mod options;
mod players;
mod position;
mod record;
mod recycling;
mod rules;
mod score;
mod scoring;
mod solution;
mod solver;
mod state;
mod view;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyTuple};

use crate::cards::Card;
use crate::players::Strategy;
use crate::round::{HAND_SIZE, ROUND_PLAYS};
use crate::rules::{HouseRule, NAMED_GAMES};

// `recycling` reads reference counts, which only the GIL holds still.
#[pymodule(gil_used = true)]
fn _core(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("HOUSE_RULES", PyTuple::new(module.py(), HouseRule::WORDS.map(|(_, word)| word))?)?;
    module.add("NAMED_GAMES", NAMED_GAMES.into_py_dict(module.py())?)?;
    module.add("PACK_SIZE", Card::COUNT)?;
    module.add("HAND_SIZE", HAND_SIZE)?;
    module.add("ROUND_PLAYS", ROUND_PLAYS)?;
    module.add("MAX_TEXT", crate::notation::MAX_TEXT)?;
    module.add("PLAYER_NAMES", PyTuple::new(module.py(), Strategy::NAMES.map(|(_, name)| name))?)?;
    batch::register(module)?;
    module.add_class::<build::PyBuild>()?;
    module.add_class::<card::PyCard>()?;
    module.add_class::<classes::PyPosition>()?;
    module.add_class::<classes::PyState>()?;
    module.add_class::<classes::PyView>()?;
    module.add_class::<history::PyHistory>()?;
    module.add_class::<history::PyOutcome>()?;
    module.add_class::<history::PyPlay>()?;
    module.add_class::<moves::PyMove>()?;
    module.add_class::<players::PyPlayer>()?;
    module.add_class::<record::PyRecord>()?;
    module.add_class::<record::PyReplay>()?;
    module.add_class::<rules::PyRules>()?;
    module.add_class::<score::PyScore>()?;
    module.add_class::<solution::PySolution>()?;
    module.add_class::<solver::PyEvaluation>()?;
    module.add_class::<solver::PySolver>()?;
    module.add_function(wrap_pyfunction!(args::fresh_seed, module)?)?;
    module.add_function(wrap_pyfunction!(functions::choices, module)?)?;
    module.add_function(wrap_pyfunction!(functions::choose_suits, module)?)?;
    module.add_function(wrap_pyfunction!(functions::cores, module)?)?;
    module.add_function(wrap_pyfunction!(functions::count_moves, module)?)?;
    module.add_function(wrap_pyfunction!(functions::iter_moves, module)?)?;
    module.add_function(wrap_pyfunction!(functions::legal_moves, module)?)?;
    module.add_function(wrap_pyfunction!(functions::perft, module)?)?;
    module.add_function(wrap_pyfunction!(functions::check_choice, module)?)?;
    module.add_function(wrap_pyfunction!(record::check_names, module)?)?;
    module.add_function(wrap_pyfunction!(record::is_record, module)?)?;
    module.add_function(wrap_pyfunction!(record::outline, module)?)?;
    module.add_function(wrap_pyfunction!(record::transcript, module)?)?;
    module.add_function(wrap_pyfunction!(rules::build_values, module)?)?;
    module.add_function(wrap_pyfunction!(rules::card_values, module)?)?;
    module.add_function(wrap_pyfunction!(rules::deal_size, module)?)?;
    module.add_function(wrap_pyfunction!(rules::rule_numbers, module)?)?;
    module.add_function(wrap_pyfunction!(scoring::check_scores, module)?)?;
    module.add_function(wrap_pyfunction!(scoring::end_round, module)?)?;
    module.add_function(wrap_pyfunction!(scoring::leads, module)?)?;
    module.add_function(wrap_pyfunction!(scoring::round_rules, module)?)?;
    module.add_function(wrap_pyfunction!(solver::solve, module)?)?;
    module.add_function(wrap_pyfunction!(solver::solve_chunk, module)?)?;
    module.add_function(wrap_pyfunction!(players::rank_moves, module)?)?;
    module.add_function(wrap_pyfunction!(players::threats, module)?)?;
    module.add_function(wrap_pyfunction!(players::hand_chances, module)?)?;
    module.add_function(wrap_pyfunction!(players::likely_deals, module)?)?;
    module.add_function(wrap_pyfunction!(players::play_rounds, module)?)?;
    Ok(())
}
