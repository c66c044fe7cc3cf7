//! Stops a long computation from outside, as Ctrl-C does in Python.
//!
//! Inner loops poll this thread's hook, and unwind if it returns `true`. Without a hook, nothing is interrupted.
//!
//! ```
//! use std::sync::Arc;
//!
//! use sparse_limits::interrupt::{Interrupted, replace_hook};
//! use sparse_limits::numerics::{Interval, Real};
//!
//! replace_hook(Some(Arc::new(|| true)));
//! let result = std::panic::catch_unwind(|| (0..1_000_000).fold(Interval::of(0.0), |sum, _| sum + 1.0));
//! assert!(result.unwrap_err().is::<Interrupted>());
//! ```

use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// [`poll_periodically`] runs the hook once in this many calls.
const POLL_PERIOD: u32 = 1 << 10;

/// Returns whether the computation is to stop.
pub type Hook = Arc<dyn Fn() -> bool + Send + Sync>;

/// The payload with which an interrupted computation unwinds.
pub struct Interrupted;

thread_local! {
    static HOOK: RefCell<Option<Hook>> = const { RefCell::new(None) };
    static CALL_COUNT: Cell<u32> = const { Cell::new(0) };
}

/// Sets the hook of this thread, and returns the previous one.
pub fn replace_hook(hook: Option<Hook>) -> Option<Hook> {
    HOOK.replace(hook)
}

pub(crate) fn get_hook() -> Option<Hook> {
    HOOK.with_borrow(Clone::clone)
}

/// Unwinds if the hook returns `true`. It must not be called from `Drop`, or under a lock that outlives the computation.
#[cold]
pub(crate) fn poll() {
    if get_hook().is_some_and(|hook| hook()) {
        std::panic::resume_unwind(Box::new(Interrupted));
    }
}

/// The same for a step of less than a microsecond.
#[inline]
pub(crate) fn poll_periodically() {
    if CALL_COUNT.replace(CALL_COUNT.get().wrapping_add(1)).is_multiple_of(POLL_PERIOD) {
        poll();
    }
}
