//! Vectors that grow with the rows. `Vec`'s own methods end the process if memory runs out; these return an error.

use super::error::Result;

/// An empty vector with room for `len`.
pub fn reserved<T>(len: usize) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(len)?;
    Ok(vector)
}

pub fn collected<T>(items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    extend(&mut vector, items).map(|()| vector)
}

#[inline(always)]
pub fn extend<T>(vector: &mut Vec<T>, items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> Result<()> {
    let items = items.into_iter();
    vector.try_reserve(items.len())?;
    vector.extend(items);
    Ok(())
}

#[inline(always)]
pub fn push<T>(vector: &mut Vec<T>, item: T) -> Result<()> {
    if vector.len() == vector.capacity() {
        vector.try_reserve(1)?;
    }
    vector.push(item);
    Ok(())
}
