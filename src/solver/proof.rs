//! What a null-window search asks, and what it answers.

use super::key::Key;

/// A value that a team can force, and how much worse it could stand in other respects and still force it.
///
/// The same fields also hold how a team stands. Taking margins from that leaves what the proof needs, and taking those
/// needs from how the team stands at another node gives the margins there.
pub trait Margins: Copy + Send + Sync + 'static {
    /// The margins of a proof that relies on nothing.
    const MAX: Self;
    /// How many words they are packed into.
    const WORDS: usize;

    fn value(self) -> i16;

    /// Whether no margin is negative.
    fn hold(self) -> bool;

    fn min(self, other: Self) -> Self;

    /// It saturates.
    fn minus(self, other: Self) -> Self;

    /// Whether these needs ask for as much as the `other`. It only decides what the table keeps.
    fn is_at_least(self, other: Self) -> bool;

    /// The margins before a capture, which makes it no matter who captured last until then.
    fn before_capture(self) -> Self;

    /// What is left of them if the loose spades are `now` these, and were `then` those. Each is a set of bits.
    fn with_spades(self, then: u32, now: u32) -> Self;

    /// The top byte of the last word is left for the table.
    fn pack(self) -> Packed;

    fn unpack(words: Packed) -> Self;
}

pub type Packed = [u32; 9];

/// That `team` reaches its goal.
#[derive(Clone, Copy, Debug)]
pub struct Proof<M> {
    pub team: u8,
    pub margins: M,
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

    #[inline(always)]
    pub fn goal(self, team: usize) -> i16 {
        self.0[team % 2]
    }
}

/// A proof, restated so that it serves any node with its key where the team's standing meets its `needs`.
#[derive(Clone, Copy)]
pub struct Entry<M> {
    pub key: Key,
    pub team: u8,
    pub needs: M,
}

impl<M: Margins> Entry<M> {
    /// The proof that it gives for a node, if any. `standing` says how a team stands there.
    #[inline(always)]
    pub fn proof(self, key: Key, standing: impl Fn(usize) -> M, window: NullWindow) -> Option<Proof<M>> {
        if !self.key.matches(key) {
            return None;
        }
        let margins = standing(self.team.into()).minus(self.needs).with_spades(self.key.spades(), key.spades());
        (margins.hold() & (margins.value() >= window.goal(self.team.into())))
            .then_some(Proof { team: self.team, margins })
    }
}
