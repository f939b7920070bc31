//! Shares the threads among rivals by counts of work, so that a run on one thread can be repeated.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use ktour_stop::{Stop, Stopped};

use super::Found;
use crate::case::End;

/// The shortest turn, which is about a millisecond.
const LEAST_TURN: u64 = 20_000;

/// A search that can be broken off. A unit of its work takes some tens of nanoseconds.
pub(super) trait Rival: Send {
    /// Works for about `effort` units.
    fn turn(&mut self, effort: u64, stop: &Stop) -> Result<Turn, End>;
}

/// What a turn came to, short of a refutation.
pub(super) enum Turn {
    Found(Found),
    /// It took this much work.
    Worked(u64),
    /// The rival can do no more.
    Retired,
}

pub(super) struct Entry<'a> {
    rival: Box<dyn Rival + 'a>,
    share: u64,
    spent: u64,
}

impl<'a> Entry<'a> {
    /// A rival that gets work in proportion to `share`, and whose first turn waits until it is owed `setup`.
    pub fn new(rival: impl Rival + 'a, share: u64, setup: u64) -> Self {
        Self { rival: Box::new(rival), share, spent: setup }
    }
}

/// The first answer of any rival, or `None` if all retire.
pub(super) fn run(entries: Vec<Entry>, threads: NonZeroUsize, stop: &Stop) -> Result<Option<Found>, End> {
    let helpers = threads.get().min(entries.len()).saturating_sub(1);
    let (waiting, shared) = (Mutex::new(entries), stop.child());
    let work = || {
        let mut ending = Ending(Some(&shared));
        let result = take_turns(&waiting, &shared).transpose();
        ending.0.take_if(|_| result.is_none());
        result
    };
    let results: Vec<_> = std::thread::scope(|scope| {
        // Where the system has no more threads to give, fewer do the work.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (0..helpers).map_while(spawn).collect();
        let own = work();
        let joined = helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|e| std::panic::resume_unwind(e)));
        joined.chain([own]).flatten().collect()
    });
    let rank = |result: &Result<Found, End>| match result {
        Err(End::Stopped(Stopped::Cancelled)) => 2,
        Err(End::Stopped(_)) => 1,
        _ => 0,
    };
    results.into_iter().min_by_key(rank).transpose()
}

/// Cancels the other threads however one ends, even by a panic, unless it merely ran out of rivals.
struct Ending<'a>(Option<&'a Stop>);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.inspect(|stop| stop.raise(Stopped::Cancelled));
    }
}

/// Gives the next turn to whichever rival has had least for its share, until there is an answer or none is waiting.
fn take_turns(waiting: &Mutex<Vec<Entry>>, stop: &Stop) -> Result<Option<Found>, End> {
    let mut resting = None;
    loop {
        let mut entry = {
            let mut waiting = waiting.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.extend(resting.take());
            let next = (0..waiting.len()).min_by_key(|&at| waiting[at].spent / waiting[at].share);
            let Some(next) = next else { return Ok(None) };
            waiting.swap_remove(next)
        };
        stop.check()?;
        match entry.rival.turn(LEAST_TURN.max(entry.spent / 8), stop)? {
            Turn::Found(found) => return Ok(Some(found)),
            Turn::Worked(work) => resting = Some(Entry { spent: entry.spent.saturating_add(work.max(1)), ..entry }),
            Turn::Retired => {}
        }
    }
}
