//! A round at one moment, with every card known.

use std::ops::Deref;

use super::Setup;

/// A [`Setup`] that the rules allow. Anyone may read its fields, but it comes only from dealing, playing, sampling a
/// view or [`Position::new`].
///
/// ```
/// use casino::round::Position;
/// use casino::rules::Side;
///
/// let mut position: Position = "hands: 8C / 2S; table: 3H 5S KD".parse()?;
/// assert_eq!(position.play("8C takes 3H 5S".parse()?).won.len(), 3);
/// assert_eq!(position.play("2S trails".parse()?).leftovers.to_string(), "2S KD");
/// assert!(position.is_over());
/// assert_eq!(position.lead(Side::new(0)), 5);
/// # Ok::<(), casino::error::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(super) Setup);

impl Position {
    pub fn into_setup(self) -> Setup {
        self.0
    }
}

impl Deref for Position {
    type Target = Setup;

    #[inline(always)]
    fn deref(&self) -> &Setup {
        &self.0
    }
}
