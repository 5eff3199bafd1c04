//! Written by `tuning/levels.rs`.

/// The most points by which each level misjudges a move, weakest first.
pub static NOISE: [f32; 4] = [3.51, 2.13, 1.12, 0.28];
