//! The core of an engine for the card game Casino. Only the Python package is public; this crate may change freely.

pub mod build;
pub mod card;
pub mod card_set;
mod cpu;
pub mod deal;
pub mod error;
pub mod movegen;
pub mod moves;
pub mod notation;
pub mod perft;
pub mod players;
pub mod position;
#[cfg(feature = "python")]
mod python;
pub mod rules;
pub mod sample;
mod schedule;
pub mod score;
pub mod solver;
pub mod stock;
pub mod table;
#[cfg(test)]
mod testing;
mod validity;
pub mod view;
pub mod watch;
