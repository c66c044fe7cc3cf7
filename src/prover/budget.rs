//! This thread's work counter and deadline.
//!
//! Limits on work, not on time, steer the search, so that a verdict does not depend on the load of the machine. Running
//! out only makes a step fail, and nothing is concluded from a failure.

use std::cell::Cell;
use std::time::Instant;

/// The clock is read once in this many units of work. A unit is about one interval operation in `f64`.
const CLOCK_PERIOD: u64 = 1 << 12;

thread_local! {
    static SPENT: Cell<u64> = const { Cell::new(0) };
    static LIMIT: Cell<u64> = const { Cell::new(u64::MAX) };
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
    static HAS_TIMED_OUT: Cell<bool> = const { Cell::new(false) };
}

/// Counts `units` of work, and returns `None` once the limit or the deadline has passed.
pub fn charge(units: u64) -> Option<()> {
    let before = SPENT.get();
    SPENT.set(before.saturating_add(units));
    if before / CLOCK_PERIOD != SPENT.get() / CLOCK_PERIOD {
        crate::interrupt::poll();
        HAS_TIMED_OUT.set(DEADLINE.get().is_some_and(|end| Instant::now() >= end));
    }
    (SPENT.get() < LIMIT.get() && !HAS_TIMED_OUT.get()).then_some(())
}

pub fn get_spent() -> u64 {
    SPENT.get()
}

pub fn has_timed_out() -> bool {
    HAS_TIMED_OUT.get()
}

pub fn set_deadline(deadline: Option<Instant>) {
    DEADLINE.set(deadline);
    HAS_TIMED_OUT.set(false);
}

/// The work that one search may take at a level of `effort`.
pub fn get_allowance(effort: u32) -> u64 {
    1_000_000 << (2 * effort.min(12))
}

/// Whether `attempt` succeeds for one of the `candidates`, none of which may starve the later ones.
pub fn try_each<T>(candidates: &[T], mut attempt: impl FnMut(&T) -> bool) -> bool {
    candidates.iter().zip((2..=candidates.len() as u64 + 1).rev()).any(|(candidate, divisor)| {
        with_limit(LIMIT.get().saturating_sub(SPENT.get()) / divisor * 2, || attempt(candidate))
    })
}

/// Runs `compute` with at most `units` of work, or with what is left if that is less.
pub fn with_limit<R>(units: u64, compute: impl FnOnce() -> R) -> R {
    let outer = LIMIT.replace(LIMIT.get().min(SPENT.get().saturating_add(units)));
    let result = compute();
    LIMIT.set(outer);
    result
}
