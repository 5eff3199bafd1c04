//! Makes the tuned numbers in `src/`: `cargo run --release --example tune -- network|ordering`.

mod network;
mod ordering;

use std::process::ExitCode;

fn main() -> std::io::Result<ExitCode> {
    let (path, contents) = match std::env::args().nth(1).as_deref() {
        Some("ordering") => ("src/solver/weights.rs", ordering::tune().into_bytes()),
        Some("network") => ("src/players/network.bin", network::train().into_file()),
        _ => {
            eprintln!("usage: cargo run --release --example tune -- network|ordering");
            return Ok(ExitCode::from(2));
        }
    };
    std::fs::write(format!("{}/{path}", env!("CARGO_MANIFEST_DIR")), contents)?;
    Ok(ExitCode::SUCCESS)
}
