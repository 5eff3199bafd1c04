//! Written by `tuning/levels.rs`.

/// The most points by which each level misjudges a move, weakest first.
pub static NOISE: [f32; 4] = [3.87, 2.32, 1.25, 0.43];
