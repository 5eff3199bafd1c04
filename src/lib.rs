//! The core of an engine for the card game Casino. Only the Python package is public; this crate may change freely.

pub mod batch;
pub mod cancel;
pub mod cards;
mod cpu;
pub mod error;
pub mod movegen;
pub mod notation;
pub mod players;
#[cfg(feature = "python")]
mod python;
pub mod record;
pub mod round;
pub mod rules;
pub mod solver;
mod subset_sum;
#[cfg(test)]
mod testing;
pub mod text;
