//! A move, by itself and against the position that follows it after a `|`.

#![no_main]

use casino::notation::resolve_move;
use casino::round::{Move, Position};
use casino_fuzz::{accepted, read};

const USUAL: &str = "hands: AS 3D 8C KS / 2S 9H 9S; table: 2C 2D 3H 5H 6S 8D KC KD [4C 5S =9 @1] [AC 7C =8 @0]";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (typed, position) = text.split_once('|').unwrap_or((text, USUAL));
    let exact = read::<Move>(typed);
    let Ok(position) = position.parse::<Position>() else { return };
    let resolved = accepted(resolve_move(position.mover(), typed));
    if let Some(mv) = resolved {
        assert_eq!(position.mover().check(mv), Ok(()));
    }
    // Only a position can tell whether a move is the raise that its verb says.
    let may_say_raise =
        !typed.is_ascii() || ["rais", "increase"].iter().any(|verb| typed.to_lowercase().contains(verb));
    if !may_say_raise && exact.is_some_and(|mv| position.mover().check(mv).is_ok()) {
        assert_eq!(resolved, exact);
    }
});
