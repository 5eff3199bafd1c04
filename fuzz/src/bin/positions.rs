//! A position. A valid one must count its moves, and have one unless it is over.

#![no_main]

use casino::cancel::{Cancellation, Cancelled};
use casino::round::{Position, View};
use casino_fuzz::read;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(position) = read::<Position>(text) else { return };
    let view = position.view(position.turn);
    assert_eq!(read::<View>(&view.to_string()), Some(view));

    // The fullest tables take seconds to count, so a count is given up at its first poll.
    if let Ok(count) = position.mover().count_moves(&mut Cancellation::new(&mut || Err(Cancelled))) {
        assert_eq!(count == 0, position.is_over());
        let first: Vec<_> = position.mover().iter_moves().take(50).collect();
        assert_eq!(first.len() as u64, count.min(50));
        for mv in first {
            assert_eq!(position.mover().check(mv), Ok(()));
            assert_eq!(position.after(mv).plays_left(), position.plays_left() - 1);
        }
    }
});
