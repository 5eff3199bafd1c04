//! The checks that the fuzz targets share.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use casino::error::{Error, Result};

/// The value, if there is one. A refusal must be fit to show on a terminal.
pub fn accepted<T>(result: Result<T>) -> Option<T> {
    if let Err(error) = &result {
        let message = error.to_string();
        assert!(message.len() < 3000 && !message.contains(char::is_control), "{message:?}");
    }
    result.ok()
}

/// Reads `text`. What it gives must survive its own notation.
pub fn read<T: FromStr<Err = Error> + Display + Debug + PartialEq>(text: &str) -> Option<T> {
    let value: T = accepted(text.parse())?;
    assert_eq!(value.to_string().parse::<T>().as_ref(), Ok(&value));
    Some(value)
}
