//! Written by `tuning/levels.rs`.

/// The most points by which each level misjudges a move, weakest first.
pub static NOISE: [f32; 4] = [2.0, 1.3, 0.8, 0.3];
