//! Every thread that ktour starts. The system may refuse a thread, and each function says what happens then.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Builder, JoinHandle};
use std::time::Duration;
use std::{io, panic};

/// The number of threads that can run at once.
pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Runs `work` on each worker at once, the first on this thread, and gives the results in order.
///
/// A worker whose thread is refused is left out, so the first worker must be able to do the whole job.
pub fn each<W: Send, T: Send>(workers: impl IntoIterator<Item = W>, work: impl Fn(W) -> T + Sync) -> Vec<T> {
    let (mut workers, work) = (workers.into_iter(), &work);
    let Some(first) = workers.next() else { return Vec::new() };
    thread::scope(|scope| {
        let start = |worker| Builder::new().spawn_scoped(scope, move || work(worker)).ok();
        let others: Vec<_> = workers.filter_map(start).collect();
        let joined = others.into_iter().map(|other| other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        [work(first)].into_iter().chain(joined).collect()
    })
}

/// Does every job on up to `count` threads, and gives the results in the order of the jobs. A free thread takes the
/// next job.
pub fn map<J, T: Send>(
    count: NonZeroUsize,
    jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    let (workers, jobs) = (0..count.get().min(jobs.len()), Mutex::new(jobs.enumerate()));
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = |_| std::iter::from_fn(next).map(|(index, job)| (index, work(job))).collect::<Vec<_>>();
    let mut results: Vec<_> = each(workers, worker).into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Runs `main` on this thread while `background` runs on another, and waits for both.
///
/// If the thread is refused, `background` is dropped without being run.
pub fn beside<T>(background: impl FnOnce() + Send, main: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let _ = Builder::new().spawn_scoped(scope, background);
        main()
    })
}

/// Starts a thread that may outlive the caller, with a stack of this many bytes or else the usual one.
pub fn spawn<T: Send + 'static>(
    stack: Option<usize>,
    job: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    stack.map_or_else(Builder::new, |bytes| Builder::new().stack_size(bytes)).spawn(job)
}

/// Lets this thread wait.
pub fn sleep(time: Duration) {
    thread::sleep(time);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_worker_runs_here_and_results_keep_their_order() {
        let here = thread::current().id();
        let results = each(0..3, |worker| (worker, thread::current().id() == here));
        assert_eq!(results, [(0, true), (1, false), (2, false)]);
    }

    #[test]
    fn shared_jobs_are_each_done_once_and_keep_their_order() {
        let squares = map(NonZeroUsize::MIN.saturating_add(2), 0..1000, |job| job * job);
        assert!(squares.into_iter().eq((0..1000).map(|job| job * job)));
    }
}
