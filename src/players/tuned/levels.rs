//! Written by `tuning/levels.rs`.

/// The most points by which each level misjudges a move, weakest first.
pub static NOISE: [f32; 4] = [3.43, 2.05, 1.07, 0.23];
