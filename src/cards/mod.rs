//! Cards, sets of cards and the stock. Nothing here knows a rule.

mod card;
mod set;
mod stock;

pub use card::{ACE, Card, KING};
pub use set::CardSet;
pub use stock::Stock;
