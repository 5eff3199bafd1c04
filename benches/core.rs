//! The core alone, on one thread. Each time is for a whole set in `seeds/bench`.

use std::hint::black_box;
use std::time::Duration;

use casino::cancel::Cancellation;
use casino::movegen::perft;
use casino::round::Position;
use casino::solver::{self, Options};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

fn positions(set: &str) -> Vec<Position> {
    let path = format!("{}/seeds/bench/{set}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).expect("the set exists");
    text.lines().map(|line| line.parse().expect("a line is a position")).collect()
}

/// Times `work` on every position of each set.
fn on_sets<T>(criterion: &mut Criterion, name: &str, sets: &[&str], mut work: impl FnMut(&Position) -> T) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for &set in sets {
        let positions = positions(set);
        group.throughput(Throughput::Elements(positions.len() as u64));
        group.bench_function(set, |bencher| {
            bencher.iter(|| {
                for position in &positions {
                    black_box(work(black_box(position)));
                }
            });
        });
    }
    group.finish();
}

fn moves(criterion: &mut Criterion) {
    let mut moves = Vec::new();
    on_sets(criterion, "list", &["typical", "crowded"], |position| {
        moves.clear();
        position.mover().list(&mut moves, &mut Cancellation::never()).expect("the moves fit in a list");
        black_box(&moves).len()
    });
    on_sets(criterion, "count", &["typical", "crowded"], |position| {
        position.mover().count_moves(&mut Cancellation::never())
    });
    on_sets(criterion, "perft-7", &["whole-round"], |position| perft(position, 7, &mut Cancellation::never()));
}

fn solving(criterion: &mut Criterion) {
    on_sets(criterion, "solve", &["last-deal", "four-last-deal", "three-deals"], |position| {
        solver::solve(position, Options::default(), &mut |_| Ok(())).expect("nothing stops the solve")
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3));
    targets = moves, solving
}
criterion_main!(benches);
