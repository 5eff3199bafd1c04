//! What a null-window search asks, and what it answers.

/// A value that a team can force, and how much worse it could stand in other respects and still force it.
///
/// The same fields also hold how a team stands. Taking margins from that leaves what the proof needs, and taking those
/// needs from how the team stands at another node gives the margins there.
pub trait Margins: Copy + Send + Sync + 'static {
    /// The margins of a proof that relies on nothing.
    const MAX: Self;
    /// How many words a table entry takes: 2, 4 or 8.
    const WORDS: usize;

    fn value(self) -> i16;

    /// Whether no margin is negative.
    fn hold(self) -> bool;

    fn min(self, other: Self) -> Self;

    /// It saturates.
    fn minus(self, other: Self) -> Self;

    fn is_at_least(self, other: Self) -> bool;

    /// The margins before a capture, which makes it no matter who captured last until then.
    fn before_capture(self) -> Self;

    /// A proof's needs, in the low [`PACKED_BITS`] of the first word and in `WORDS - 2` more.
    fn pack(self) -> Packed;

    fn unpack(words: Packed) -> Self;
}

pub type Packed = [u64; 7];
pub const PACKED_BITS: u32 = 34;

/// That `team` reaches its goal.
#[derive(Clone, Copy, Debug)]
pub struct Proof<M> {
    pub team: u8,
    pub margins: M,
}

impl<M: Margins> Proof<M> {
    #[inline(always)]
    pub fn before_capture(self) -> Proof<M> {
        Proof { margins: self.margins.before_capture(), ..self }
    }
}

/// The value that each team must reach. Exactly one of them can.
#[derive(Clone, Copy)]
pub struct NullWindow([i16; 2]);

impl NullWindow {
    /// Asks whether `team` can force `goal`.
    #[inline(always)]
    pub fn new(team: usize, goal: i32) -> NullWindow {
        let (own, other) = (goal as i16, 1 - goal as i16);
        NullWindow(if team == 0 { [own, other] } else { [other, own] })
    }

    /// A proof, if the margins reach the team's goal.
    #[inline(always)]
    pub fn proof<M: Margins>(self, team: usize, margins: M) -> Option<Proof<M>> {
        (margins.value() >= self.0[team % 2]).then_some(Proof { team: team as u8, margins })
    }
}
