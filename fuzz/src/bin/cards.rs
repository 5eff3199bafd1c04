//! Cards, builds and rules; and a hand and a table, with `|` between them.

#![no_main]

use casino::cards::{Card, CardSet};
use casino::notation::{HandAndTable, choose_suits};
use casino::round::Build;
use casino::rules::Rules;
use casino_fuzz::{accepted, read};

libfuzzer_sys::fuzz_target!(|text: &str| {
    read::<Card>(text);
    read::<CardSet>(text);
    read::<Build>(text);
    read::<Rules>(text);

    let (hand, table) = text.split_once('|').unwrap_or(("", text));
    let moves = |hand: &str, table: &str| {
        let known = accepted(HandAndTable::read(hand, table, Rules::STANDARD))?;
        Some(known.mover().iter_moves().take(20).collect::<Vec<_>>())
    };
    let suited = accepted(choose_suits(hand, table, "")).and_then(|suited| moves(&suited.hand, &suited.table));
    if let Some(as_typed) = moves(hand, table) {
        assert_eq!(suited, Some(as_typed), "choosing suits changed cards that had them");
    }
});
