//! A view. A valid one must give samples that are valid and that fit it.

#![no_main]

use casino::round::{Position, Rng, Sampler, View};
use casino_fuzz::read;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(view) = read::<View>(text) else { return };
    let (sampler, mut rng) = (Sampler::new(&view), Rng::new(0));
    let sample = sampler.sample(&mut rng);
    assert_eq!(read::<Position>(&sample.to_string()).as_ref(), Some(&sample));

    let seen = sample.view(view.seat);
    assert_eq!(View { piles: view.piles, tallies: view.tallies, ..seen.clone() }, view);
    assert_eq!(seen.pile_sizes(), view.pile_sizes());
    for (seat, tally) in view.tallies.into_iter().enumerate() {
        assert!(tally.is_met_by(sample.piles[seat] - view.piles[seat]));
    }
    assert!(!sampler.is_certain() || sampler.sample(&mut rng) == sample);
});
