//! Clause sharing among searches of the same formula, as in ManySAT (Hamadi, Jabbour and Sais 2009).

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::trail::Lit;

/// Only clauses up to this LBD and this length are shared.
const MAX_LBD: u32 = 4;
const MAX_LEN: usize = 40;

/// An inbox that nobody empties takes no more clauses than this.
const MAX_WAITING: usize = 10_000;

/// A clause with its LBD.
type Shared = (Box<[Lit]>, u32);

/// One search's place among several that pass their best learnt clauses to each other.
#[derive(Debug)]
pub struct Mailbox {
    inboxes: Arc<[Mutex<Vec<Shared>>]>,
    own: usize,
}

impl Mailbox {
    /// The mailboxes of `count` searches, which must all be given the same circuit.
    pub fn group(count: usize) -> impl Iterator<Item = Self> {
        let inboxes: Arc<[_]> = (0..count).map(|_| Mutex::default()).collect();
        (0..count).map(move |own| Self { inboxes: Arc::clone(&inboxes), own })
    }

    fn inbox(&self, owner: usize) -> MutexGuard<'_, Vec<Shared>> {
        self.inboxes[owner].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends a learnt clause to the others, if it is good enough.
    pub(super) fn send(&self, lits: &[Lit], lbd: u32) {
        if lbd > MAX_LBD || lits.len() > MAX_LEN {
            return;
        }
        for mut inbox in (0..self.inboxes.len()).filter(|&other| other != self.own).map(|other| self.inbox(other)) {
            if inbox.len() < MAX_WAITING {
                inbox.push((lits.into(), lbd));
            }
        }
    }

    /// Takes the clauses that the others have sent.
    pub(super) fn receive(&self) -> Vec<Shared> {
        std::mem::take(&mut self.inbox(self.own))
    }
}
