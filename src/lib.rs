//! The core of an engine for the card game Casino. Only the Python package is public; this crate may change freely.

pub mod build;
pub mod card;
pub mod card_set;
mod cpu;
pub mod deal;
pub mod movegen;
pub mod moves;
pub mod perft;
pub mod position;
pub mod rules;
pub mod score;
pub mod stock;
pub mod table;
#[cfg(test)]
mod testing;
pub mod watch;
