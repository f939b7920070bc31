//! A parallel map that keeps its order: jobs are done on two threads, and their results are consumed on one.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use ktour_stop::threads;

/// The most results that a thread may hold before they are consumed.
const AHEAD: usize = 32;

/// Passes the results of the jobs `0..jobs` to `consume` in order, until it breaks.
///
/// This thread consumes, and does a job with the first of the `workers` whenever the next result is not ready. A second
/// worker gets a thread of its own. If the system refuses that thread, this one does every job.
pub(super) fn map_in_order<W: Send, R: Send, B>(
    jobs: usize,
    workers: &mut [W],
    work: impl Fn(&mut W, usize) -> R + Sync,
    mut consume: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let [own, other] = workers else { return (0..jobs).try_for_each(|job| consume(work(&mut workers[0], job))) };
    let next = AtomicUsize::new(0);
    let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < jobs);
    let ((sender, results), work) = (mpsc::sync_channel(AHEAD), &work);
    let help = move || _ = std::iter::from_fn(claim).try_for_each(|job| sender.send(work(other, job)).ok());
    // This closure owns `results`, so that its return unblocks the other thread.
    threads::beside(help, move || {
        let mut ahead = VecDeque::new();
        for job in 0..jobs {
            let result = loop {
                if let Some((_, result)) = ahead.pop_front_if(|(own_job, _)| *own_job == job) {
                    break result;
                }
                // Each thread claims its jobs in rising order, so the other thread's next result is for this job.
                if let Ok(result) = results.try_recv() {
                    break result;
                }
                match (ahead.len() < AHEAD).then(claim).flatten() {
                    Some(claimed) => ahead.push_back((claimed, work(own, claimed))),
                    None => break results.recv().expect("the other thread does the jobs that it claims"),
                }
            };
            consume(result)?;
        }
        ControlFlow::Continue(())
    })
}
