//! The numbers that `make tune` makes, and the form of their files.

mod counter;
mod levels;

pub use counter::COUNTER;
pub use levels::NOISE;

/// One for each [`NetworkKind`](super::network::NetworkKind).
pub static NETWORKS: [&[u8]; 4] = [
    include_bytes!("standard.bin"),
    include_bytes!("faces.bin"),
    include_bytes!("numbers.bin"),
    include_bytes!("misere.bin"),
];
pub static CHANCES: &[u8] = include_bytes!("chances.bin");

/// A file holds each number as a little-endian `i16`, in units of this.
const UNIT: f32 = 1.0 / 4096.0;

pub fn read<'a>(file: &[u8], numbers: impl Iterator<Item = &'a mut f32>) {
    numbers.zip(file.as_chunks().0).for_each(|(number, &bytes)| *number = f32::from(i16::from_le_bytes(bytes)) * UNIT);
}

pub fn write<'a>(numbers: impl Iterator<Item = &'a mut f32>) -> Vec<u8> {
    numbers.flat_map(|number| ((*number / UNIT).round() as i16).to_le_bytes()).collect()
}
