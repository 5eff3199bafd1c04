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

#[inline(always)]
pub fn k(i: usize, default: i32) -> i32 {
    static K: std::sync::LazyLock<[Option<i32>; 16]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|i| std::env::var(format!("K{i}")).ok().map(|s| s.parse().unwrap()))
    });
    K[i].unwrap_or(default)
} //KNOB
pub fn kw(default: &'static solver::weights::Weights) -> &'static solver::weights::Weights {
    static W: std::sync::LazyLock<Option<&'static solver::weights::Weights>> = std::sync::LazyLock::new(|| {
        std::env::var("KW").ok().map(|p| (&*std::fs::read(p).unwrap().leak()).try_into().unwrap())
    });
    W.unwrap_or(default)
} //KNOB
