//! Jobs done on two threads, whose results are used in order on one.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

/// The most results that each thread makes before their turn.
const AHEAD: usize = 32;

/// Passes `take` the results of jobs `0..jobs` in order, until it breaks. The first of the `workers` is this thread's,
/// which does a job whenever the next result is not ready. A second one gets a thread of its own.
pub(crate) fn relay<W: Send, R: Send, B>(
    jobs: usize,
    workers: &mut [W],
    work: impl Fn(&mut W, usize) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let [own, other] = workers else { return (0..jobs).try_for_each(|job| take(work(&mut workers[0], job))) };
    let next = AtomicUsize::new(0);
    let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < jobs);
    std::thread::scope(|scope| {
        let ((send, results), work) = (mpsc::sync_channel(AHEAD), &work);
        // If no thread can be had, this one claims every job.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            std::iter::from_fn(claim).try_for_each(|job| send.send(work(other, job)).ok())
        });
        let mut early = VecDeque::new();
        for job in 0..jobs {
            let result = loop {
                if let Some((_, result)) = early.pop_front_if(|(own_job, _)| *own_job == job) {
                    break result;
                }
                // Each thread's jobs come in rising order, so the other's next result is for this one.
                if let Ok(result) = results.try_recv() {
                    break result;
                }
                match (early.len() < AHEAD).then(claim).flatten() {
                    Some(claimed) => early.push_back((claimed, work(own, claimed))),
                    None => break results.recv().expect("the other thread does the jobs that it claims"),
                }
            };
            take(result)?;
        }
        ControlFlow::Continue(())
    })
}
