//! The calling thread's part in a long call: Python's signal handlers and the progress bar.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

pub const TICK_INTERVAL: Duration = Duration::from_millis(100);
/// A shorter call shows no progress bar.
const BAR_DELAY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Default)]
struct Count {
    completed: u64,
    total: u64,
    unit: &'static str,
}

struct TickState {
    last_tick: Instant,
    bar: Option<Py<PyAny>>,
    /// What a signal handler or the bar has raised.
    error: Option<PyErr>,
}

pub struct Monitor {
    start_time: Instant,
    shows_progress: bool,
    count: Mutex<Count>,
    state: Mutex<TickState>,
}

impl Monitor {
    pub fn new(shows_progress: bool) -> Arc<Self> {
        let start_time = Instant::now();
        let state = Mutex::new(TickState { last_tick: start_time, bar: None, error: None });
        Arc::new(Self { start_time, shows_progress, count: Mutex::default(), state })
    }

    pub fn set_count(&self, completed: u64, total: u64, unit: &'static str) {
        *self.count.lock().expect("no holder panics") = Count { completed, total, unit };
    }

    pub fn advance(&self, step_count: u64) {
        self.count.lock().expect("no holder panics").completed += step_count;
    }

    /// Runs the signal handlers and draws the bar, at most once an interval. Returns whether the call is to stop.
    pub fn tick(&self) -> bool {
        // A signal handler that calls the library gets here with the lock held.
        let Ok(mut state) = self.state.try_lock() else { return false };
        if state.error.is_none() && state.last_tick.elapsed() >= TICK_INTERVAL {
            let result = Python::try_attach(|py| py.check_signals().and_then(|()| self.draw_bar(py, &mut state.bar)));
            (state.error, state.last_tick) = (result.and_then(Result::err), Instant::now());
        }
        state.error.is_some()
    }

    fn draw_bar(&self, py: Python<'_>, bar: &mut Option<Py<PyAny>>) -> PyResult<()> {
        if !self.shows_progress || self.start_time.elapsed() < BAR_DELAY {
            return Ok(());
        }
        let bar = match bar {
            Some(bar) => bar,
            None => bar.insert(py.import("sparse_limits._progress")?.call_method0("ProgressBar")?.unbind()),
        };
        let Count { completed, total, unit } = *self.count.lock().expect("no holder panics");
        bar.call_method1(py, "draw", (completed, total, unit)).map(drop)
    }

    /// Removes the bar, and raises the exception that stopped the call.
    pub fn finish(&self, py: Python<'_>) -> PyResult<()> {
        let mut state = self.state.lock().expect("no holder panics");
        let closed = state.bar.take().map_or(Ok(()), |bar| bar.call_method0(py, "close").map(drop));
        state.error.take().map_or(closed, Err)
    }
}
