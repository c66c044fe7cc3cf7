//! The working precision of [`Interval`](super::Interval) and [`BigFloat`](super::BigFloat).

use std::cell::Cell;

const DEFAULT_BITS: u32 = 128;
/// The highest precision: five million digits.
pub(super) const MAX_BITS: u32 = 1 << 24;
/// How far [`raise_precision`] goes beyond its starting precision.
const MAX_DOUBLINGS: u32 = 7;

thread_local!(static BITS: Cell<u32> = const { Cell::new(DEFAULT_BITS) });

/// The bits to which this thread rounds multi-precision results: 128 outside [`with_precision`].
pub fn working_precision() -> u32 {
    BITS.get()
}

/// Runs `compute` at a working precision of `bits`, clamped between 2 and 2²⁴, on this thread only.
///
/// ```
/// use sparse_limits::numerics::{Interval, Real, with_precision};
///
/// let pi = with_precision(200, Interval::pi);
/// assert!(pi.to_decimal(50).unwrap().ends_with("93993751"));
/// ```
pub fn with_precision<R>(bits: u32, compute: impl FnOnce() -> R) -> R {
    struct Restore(u32);
    impl Drop for Restore {
        fn drop(&mut self) {
            BITS.set(self.0);
        }
    }
    let _restore = Restore(BITS.replace(bits.clamp(2, MAX_BITS)));
    compute()
}

/// Doubles the precision from `bits`, at most seven times, until `decide` gives an answer.
///
/// ```
/// use sparse_limits::numerics::{Interval, Real, raise_precision};
///
/// let tiny = Interval::of(2.0).powi(-500);
/// let order = raise_precision(64, || tiny.exp().partial_cmp(&(&tiny + 1.0)));
/// assert_eq!(order, Some(std::cmp::Ordering::Greater));
/// ```
pub fn raise_precision<R>(bits: u32, mut decide: impl FnMut() -> Option<R>) -> Option<R> {
    (0..=MAX_DOUBLINGS).find_map(|doublings| with_precision(bits.saturating_mul(1 << doublings), &mut decide))
}

/// A precision that carries `digits` decimal digits with 32 bits to spare.
///
/// ```
/// use sparse_limits::numerics::{bits_for_digits, with_precision, working_precision};
///
/// // 2⁹ < 10³ < 2¹⁰.
/// assert_eq!(with_precision(bits_for_digits(3), working_precision), 10 + 32);
/// assert_eq!(working_precision(), 128);
/// ```
pub fn bits_for_digits(digits: u32) -> u32 {
    ((f64::from(digits) * std::f64::consts::LOG2_10).ceil() + 32.0) as u32
}

/// Precisions that about double from that of a rough estimate to `bits`: one for each step of Newton's method.
pub(super) fn precision_ladder(bits: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(bits), |&bits| (bits > 100).then_some(bits / 2 + 24))
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
}
