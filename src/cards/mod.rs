//! Cards, the numbers that they can count, sets of either, and the stock. Nothing here knows a rule.

mod card;
mod rank;
mod set;
mod stock;
mod value;
mod value_set;

pub use card::Card;
pub use rank::Rank;
pub use set::CardSet;
pub use stock::Stock;
pub use value::Value;
pub use value_set::ValueSet;
