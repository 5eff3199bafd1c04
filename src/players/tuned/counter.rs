//! Written by `tuning/counter.rs`.

/// For the games in which points are good, and for `misere`.
pub static COUNTER: [[f32; 4]; 2] = [[-1.5, 1.0, 0.2, 0.5], [-1.0, 0.5, 0.2, 0.0]];
