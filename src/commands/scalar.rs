//! Options that take one number or one set, written in any form that [`parse_number`] reads.

use crate::commands::sweep::List;
use crate::estimators::Alphabet;
use crate::numerics::{Real, parse_number};

const MAX_ALPHABET_SIZE: usize = 1 << 16;

/// A set such as `1,-1` or `1,2,...,16`.
pub fn alphabet(text: &str) -> Result<Alphabet, String> {
    let list = List::parse(text)?;
    if list.len() > MAX_ALPHABET_SIZE {
        return Err(format!("its size {} exceeds the limit {MAX_ALPHABET_SIZE}", list.len()));
    }
    // Bad endpoints are refused before a range is expanded.
    let endpoints: Option<Vec<_>> = list.endpoints().collect();
    let checked = Alphabet::new(endpoints.ok_or("its points must be finite")?);
    checked.and_then(|_| Alphabet::new(list.iter().flatten())).map_err(|error| error.to_string())
}

/// A number in the normal range of `f64`, or 0.
pub fn real(text: &str) -> Result<f64, String> {
    let exact = parse_number(text).map_err(|error| error.to_string())?;
    let value = f64::exact(&exact);
    if value.is_normal() || exact == 0 { Ok(value) } else { Err("it is beyond the range of double precision".into()) }
}

/// A non-negative integer.
pub fn count(text: &str) -> Result<usize, String> {
    let exact = parse_number(text).map_err(|error| error.to_string())?;
    exact.numer().to_usize().filter(|_| exact.is_integer()).ok_or("it must be a whole number from 0 to 2^64 − 1".into())
}
