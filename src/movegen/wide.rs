//! The sum search for up to sixteen pieces: the bitmap of [`Word`], with one word for each subset of the pieces
//! after the sixth.

use arrayvec::ArrayVec;

use super::family::Family;
use super::word::{Word, join};
use super::{Piece, Turn, bits, submasks};
use crate::cards::CardSet;
use crate::cpu::fast;
use crate::round::Move;

/// The bitmap doubles with each piece. Past this many, searching rank counts is the cheaper way.
pub(super) const MAX_PIECES: usize = 16;
/// The played card may be one more piece.
const MAX_WORDS: usize = 1 << (MAX_PIECES + 1 - Word::PIECES);

type Pieces = ArrayVec<Piece, { MAX_PIECES + 1 }>;
type Words = ArrayVec<u64, MAX_WORDS>;

/// The played card, if it is in a group, and then the family's parts.
#[inline(always)]
fn pieces(turn: &Turn, family: &Family) -> Pieces {
    let mut pieces = Pieces::new();
    if family.seed != 0 {
        pieces.push(Piece { cards: CardSet::EMPTY, value: family.seed });
    }
    family.parts(turn).for_each(|piece| pieces.push(piece));
    pieces
}

/// The bits of a word that stand for moves: with a seed, the subsets that hold it.
fn wanted(family: &Family) -> u64 {
    if family.seed == 0 { !0 } else { 0xAAAA_AAAA_AAAA_AAAA }
}

/// Finds the subsets that split into groups of `value`. Each further piece doubles the bitmap: a subset that holds it
/// is one group that holds it, joined to a subset found before.
#[inline(always)]
fn fill(words: &mut Words, word: &Word, further: &[Piece], value: u8) {
    words.push(word.splitting(value, 0));
    // The subsets of the further pieces so far that leave room in a group, each with that room.
    let mut starts = ArrayVec::<(u16, u8), MAX_WORDS>::new();
    starts.push((0, value));
    for piece in further {
        let half = words.len();
        words.extend(std::iter::repeat_n(0, half));
        let (without, with) = words.split_at_mut(half);
        for i in 0..starts.len() {
            let (start, room) = starts[i];
            let Some(room) = room.checked_sub(piece.value) else { continue };
            starts.push((start | half as u16, room));
            for group in bits(word.adding_to(room)) {
                if start == 0 {
                    with.iter_mut().zip(&*without).for_each(|(with, &without)| *with |= join(without, group));
                } else {
                    for others in submasks((half as u32 - 1) ^ u32::from(start)) {
                        with[others as usize | usize::from(start)] |= join(without[others as usize], group);
                    }
                }
            }
        }
    }
}

fast! {
    /// How many moves the family has, counting the one without table cards.
    pub(super) fn count(turn: &Turn, family: &Family) -> u64 {
        let (pieces, mut words) = (pieces(turn, family), Words::new());
        fill(&mut words, &Word::new(&pieces), pieces.get(Word::PIECES..).unwrap_or(&[]), family.value);
        let wanted = wanted(family);
        let splitting: u64 = words.iter().map(|subsets| u64::from((subsets & wanted).count_ones())).sum();
        splitting << family.wholes(turn).count()
    }
}

fast! {
    /// Hands over the family's moves, and the one without table cards.
    pub(super) fn expand(turn: &Turn, family: &Family, push: &mut dyn FnMut(Move)) {
        let (pieces, mut words) = (pieces(turn, family), Words::new());
        let (word, further) = (Word::new(&pieces), pieces.get(Word::PIECES..).unwrap_or(&[]));
        fill(&mut words, &word, further, family.value);
        let wholes: Pieces = family.wholes(turn).collect();
        let cards_of = |pieces: &[Piece], subset: u64| bits(subset).map(|i| pieces[i as usize].cards).collect();
        for (index, subsets) in words.iter().enumerate() {
            for subset in bits(subsets & wanted(family)) {
                let mv = family.base.with(cards_of(further, index as u64)).with(word.cards(subset));
                for chosen in 0..1 << wholes.len() {
                    push(mv.with(cards_of(&wholes, chosen)));
                }
            }
        }
    }
}
