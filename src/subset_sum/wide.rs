//! The sum search for up to sixteen pieces: the bitmap of [`Word`], with one word for each subset of the pieces
//! after the sixth.

use arrayvec::ArrayVec;

use super::word::{Word, join};
use super::{Leave, Piece, Pool, Query, Target, bits, submasks};
use crate::cards::CardSet;

/// The bitmap doubles with each piece. Past this many, searching rank counts is the cheaper way.
pub const MAX_PIECES: usize = 16;
/// The seed may be one more piece.
const MAX_WORDS: usize = 1 << (MAX_PIECES + 1 - Word::PIECES);

type SmallPool = Pool<{ MAX_PIECES + 1 }>;
type Words = ArrayVec<u64, MAX_WORDS>;

/// Finds the subsets that split into groups. Each further piece doubles the bitmap: a subset that holds it is one
/// group that holds it, joined to a subset found before.
#[inline(always)]
fn fill(words: &mut Words, word: &Word, further: &[Piece], target: Target) {
    words.push(word.splitting(Query { target, seed: None, leave: Leave::Anything }));
    // The subsets of the further pieces so far that leave room in a group, each with that room.
    let mut starts = ArrayVec::<(u16, u8), MAX_WORDS>::new();
    starts.push((0, target.sum.get()));
    for piece in further {
        let half = words.len();
        words.extend(std::iter::repeat_n(0, half));
        let (without, with) = words.split_at_mut(half);
        if target.is_met_by(piece.value) {
            with.copy_from_slice(without);
        }
        for i in 0..starts.len() {
            let (start, room) = starts[i];
            let Some(room) = room.checked_sub(piece.value.get()) else { continue };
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

/// Fills `words` with the subsets of `pieces` that answer the query, and returns the word of the first six.
#[inline(always)]
fn search(words: &mut Words, pieces: &[Piece], query: Query) -> Word {
    const WITH_FIRST_PIECE: u64 = 0xAAAA_AAAA_AAAA_AAAA;
    let word = Word::new(pieces);
    fill(words, &word, pieces.get(Word::PIECES..).unwrap_or(&[]), query.target);
    if query.seed.is_some() {
        words.iter_mut().for_each(|subsets| *subsets &= WITH_FIRST_PIECE);
    }
    if query.leave != Leave::Anything {
        for (index, subsets) in (0..).zip(words) {
            for subset in bits(*subsets) {
                let left = bits(((1 << pieces.len()) - 1) ^ (index << Word::PIECES | u64::from(subset)));
                *subsets &= !(u64::from(!query.may_leave(left.map(|i| pieces[i as usize].value))) << subset);
            }
        }
    }
    word
}

/// How many subsets answer the query.
#[inline(always)]
pub fn count(pool: &SmallPool) -> u64 {
    let mut words = Words::new();
    search(&mut words, &pool.parts, pool.query);
    words.iter().map(|subsets| u64::from(subsets.count_ones())).sum::<u64>() << pool.wholes.len()
}

/// Hands over the cards of each of those subsets.
#[inline(always)]
pub fn expand(pool: &SmallPool, mut push: impl FnMut(CardSet)) {
    let (pieces, mut words) = (&pool.parts, Words::new());
    let word = search(&mut words, pieces, pool.query);
    for (index, &subsets) in (0..).zip(&words) {
        for subset in bits(subsets) {
            let cards = word.cards(subset) | bits(index).map(|i| pieces[Word::PIECES + i as usize].cards).collect();
            for chosen in 0..1 << pool.wholes.len() {
                push(cards | bits(chosen).map(|i| pool.wholes[i as usize]).collect());
            }
        }
    }
}
