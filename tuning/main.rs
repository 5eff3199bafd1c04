//! Makes the tuned numbers in `src/`. `make tune` runs every part, in the order in which they build on each other.

mod chances;
mod counter;
mod levels;
mod network;
mod ordering;
mod play;

use std::process::ExitCode;

use casino::players::network::NetworkKind;
use casino::players::tuned;

const USAGE: &str = "usage: cargo run --release --example tune -- PART...
where a part is ordering, counter, chances, levels, or a network: standard, faces, numbers or misere";

/// A file in `src/`, and how to make its contents.
type Part = (String, Box<dyn Fn() -> Vec<u8> + Sync>);

fn part(name: &str) -> Option<Part> {
    let file = |extension| format!("players/tuned/{name}.{extension}");
    Some(match name {
        "ordering" => ("solver/weights.bin".into(), Box::new(ordering::tune)),
        "counter" => (file("rs"), Box::new(|| counter::tune().into_bytes())),
        "levels" => (file("rs"), Box::new(|| levels::tune().into_bytes())),
        "chances" => (file("bin"), Box::new(chances::fit)),
        _ => {
            let kind = NetworkKind::ALL.into_iter().find(|kind| format!("{kind:?}").to_lowercase() == name)?;
            (file("bin"), Box::new(move || tuned::write(network::train(kind).numbers())))
        }
    })
}

/// The parts that are named together run side by side.
fn main() -> std::io::Result<ExitCode> {
    let parts: Option<Vec<Part>> = std::env::args().skip(1).map(|name| part(&name)).collect();
    let Some(parts) = parts.filter(|parts| !parts.is_empty()) else {
        eprintln!("{USAGE}");
        return Ok(ExitCode::from(2));
    };
    std::thread::scope(|scope| {
        let write = |(path, make): &Part| std::fs::write(format!("{}/src/{path}", env!("CARGO_MANIFEST_DIR")), make());
        let threads: Vec<_> = parts.iter().map(|part| scope.spawn(move || write(part))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("it has said what went wrong"))
    })?;
    Ok(ExitCode::SUCCESS)
}
