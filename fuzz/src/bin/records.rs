//! A record, with `|` for a line break. What is read must survive its own text, and a legal deal must fit it.

#![no_main]

use casino::record::{Record, is_record, outline};
use casino::round::Position;
use casino::rules::Seat;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let text = text.replace('|', "\n");
    let record = match Record::default().with_lines(&text) {
        Ok(record) => record,
        Err(error) => {
            assert!((1..=outline(&text).count()).contains(&(error.line as usize)), "{error}");
            assert!(error.cause.len() < 3000 && !error.cause.contains(char::is_control), "{error:?}");
            return;
        }
    };
    let canonical = record.to_string();
    let again = Record::default().with_lines(&canonical).unwrap();
    assert!(is_record(&canonical));
    assert_eq!(again.to_string(), canonical);
    for seat in Seat::all(record.names().players()) {
        let view = |record: &Record| record.view(Some(seat)).ok().map(|(view, past, _)| (view, past.plays(seat)));
        assert_eq!(view(&again), view(&record));
        Record::default().with_lines(&record.seen_by(seat)).unwrap();
    }
    for replay in (0..record.round_count()).filter_map(|index| record.replay(index)) {
        for (before, outcome) in replay.history.steps() {
            Position::new(before.clone().into_setup()).unwrap();
            before.mover().check(outcome.mv).unwrap();
        }
    }
});
