//! Runs a job without the GIL, until it ends or a signal handler raises an exception.
//!
//! Rayon's global pool is never used: an interrupt must reach only its own call, and a forked process has no threads.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::monitor::{Monitor, TICK_INTERVAL};
use crate::commands::{Failure, Outcome};
use crate::interrupt::replace_hook;

/// That of a process's main thread, on which the command line runs its jobs.
const STACK_BYTES: usize = 8 << 20;

/// The pool of the last call, with the id of its process. It is locked only under the GIL, so never during a fork.
static IDLE_POOL: Mutex<Option<(u32, Pool)>> = Mutex::new(None);

pub struct Pool {
    threads: ThreadPool,
    is_interrupted: Arc<AtomicBool>,
}

impl Pool {
    /// A `thread_count` of 0 stands for all cores.
    pub fn new(thread_count: usize) -> Outcome<Self> {
        let is_interrupted = Arc::new(AtomicBool::new(false));
        let flag = is_interrupted.clone();
        let install_hook = move |_| {
            let flag = flag.clone();
            replace_hook(Some(Arc::new(move || flag.load(Ordering::Relaxed))));
        };
        let builder = ThreadPoolBuilder::new().num_threads(thread_count).stack_size(STACK_BYTES);
        let threads = builder.start_handler(install_hook).build();
        let threads = threads.map_err(|error| Failure::Computation(format!("cannot start the threads: {error}")))?;
        Ok(Self { threads, is_interrupted })
    }

    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        monitor: &Monitor,
        job: impl Send + FnOnce() -> Outcome<T>,
    ) -> PyResult<T> {
        let run_and_wait = || {
            let (sender, receiver) = sync_channel(1);
            self.threads
                .in_place_scope(|scope| {
                    scope.spawn(move |_| drop(sender.send(job())));
                    loop {
                        match receiver.recv_timeout(TICK_INTERVAL) {
                            Err(RecvTimeoutError::Timeout) => {
                                self.is_interrupted.store(monitor.tick(), Ordering::Relaxed)
                            }
                            result => break result.ok(),
                        }
                    }
                })
                .expect("the scope resumes the unwinding of a job that has no result")
        };
        finish_call(py, monitor, py.detach(|| catch_unwind(AssertUnwindSafe(run_and_wait))))
    }
}

/// Runs `job` on all cores. The threads are kept for the next call, with their caches of quadrature rules.
pub fn run_in_pool<T: Send>(py: Python<'_>, monitor: &Monitor, job: impl Send + FnOnce() -> Outcome<T>) -> PyResult<T> {
    let (process_id, idle_pool) = (std::process::id(), IDLE_POOL.lock().expect("no holder panics").take());
    let pool = match idle_pool {
        Some((owner_id, pool)) if owner_id == process_id => pool,
        inherited => {
            // Dropping a pool signals its threads, whose locks a fork may have left held.
            std::mem::forget(inherited);
            Pool::new(0)?
        }
    };
    let result = pool.run(py, monitor, job);
    pool.is_interrupted.store(false, Ordering::Relaxed);
    *IDLE_POOL.lock().expect("no holder panics") = Some((process_id, pool));
    result
}

/// Runs `job` on the calling thread, which saves two context switches. The job must not use rayon.
pub fn run_inline<T: Send>(
    py: Python<'_>,
    monitor: &Arc<Monitor>,
    job: impl Send + FnOnce() -> Outcome<T>,
) -> PyResult<T> {
    let hook_monitor = monitor.clone();
    let outer_hook = replace_hook(Some(Arc::new(move || hook_monitor.tick())));
    let result = py.detach(|| catch_unwind(AssertUnwindSafe(job)));
    replace_hook(outer_hook);
    finish_call(py, monitor, result)
}

/// A job that was interrupted has left an exception in the `monitor`. Any other unwinding is a bug, which PyO3 raises.
fn finish_call<T>(py: Python<'_>, monitor: &Monitor, result: std::thread::Result<Outcome<T>>) -> PyResult<T> {
    monitor.finish(py)?;
    Ok(result.unwrap_or_else(|payload| resume_unwind(payload))?)
}
