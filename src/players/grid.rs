//! Numbers the combinations of a few small numbers, so that a table can have an entry for each.

/// How many combinations there are of numbers below these bounds.
pub const fn cells(bounds: &[u32]) -> usize {
    match bounds {
        [] => 1,
        [first, rest @ ..] => *first as usize * cells(rest),
    }
}

/// The number of a combination. A value past its bound counts as the highest.
#[inline(always)]
pub fn cell<const N: usize>(bounds: [u32; N], values: [u32; N]) -> usize {
    (0..N).fold(0, |index, i| index * bounds[i] + values[i].min(bounds[i] - 1)) as usize
}

/// As `std::array::from_fn`, but always inlined, so that it becomes a few vector instructions.
#[inline(always)]
pub fn lanes<T: Copy + Default, const N: usize>(lane: impl Fn(usize) -> T) -> [T; N] {
    let mut lanes = [T::default(); N];
    for (index, each) in lanes.iter_mut().enumerate() {
        *each = lane(index);
    }
    lanes
}
