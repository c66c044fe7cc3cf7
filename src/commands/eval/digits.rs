//! Raises the precision until a value's digits are settled.

use crate::claim::Evidence;
use crate::commands::{Row, row};
use crate::numerics::{BigFloat, Interval, Real, bits_for_digits, with_precision, working_precision};
use crate::{Error, Result};

/// The bits that are tried beyond those of the digits.
const GUARD_BITS: [u32; 6] = [0, 64, 256, 1024, 4096, 16_384];

/// The cells of a value, from an enclosure that narrows as the working precision grows.
pub fn enclosed(digits: u32, evidence: Evidence, enclose: impl Fn() -> Result<Interval>) -> Result<Row> {
    settled(digits, evidence, || Ok(enclose()?.to_decimal(digits as usize)))
}

/// The same, from the decimal that such an enclosure vouches for.
pub fn settled(digits: u32, evidence: Evidence, decimal: impl Fn() -> Result<Option<String>>) -> Result<Row> {
    let value = raise_guard_bits(digits, &GUARD_BITS, decimal)?;
    Ok(row! { "value": value, "evidence": evidence.to_string() })
}

/// The first rows that `compute` gives. Its integrals are too slow for the last two guards.
pub fn settle_rows(digits: u32, compute: impl Fn() -> Result<Option<Vec<Row>>>) -> Result<Vec<Row>> {
    raise_guard_bits(digits, &GUARD_BITS[..4], compute)
}

fn raise_guard_bits<R>(digits: u32, guards: &[u32], compute: impl Fn() -> Result<Option<R>>) -> Result<R> {
    let result = guards.iter().find_map(|guard| with_precision(bits_for_digits(digits) + guard, &compute).transpose());
    result.unwrap_or_else(|| Err(Error::not_converged(format!("{digits} digits could not be settled"))))
}

/// The same for a value without an enclosure. Its digits count once two precisions give them, with a digit to spare.
pub fn estimated(digits: u32, estimate: impl Fn() -> Result<BigFloat>) -> Result<Row> {
    enclosed(digits, Evidence::Numeric, || {
        let (coarse, fine) =
            (estimate()?.to_interval(), with_precision(working_precision() + 32, &estimate)?.to_interval());
        Ok(fine.widened(&((&fine - coarse) * 10.0)))
    })
}
