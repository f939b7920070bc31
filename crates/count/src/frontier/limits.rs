//! Holds the dynamic program to its stop condition, and to the memory limit by counting the bytes of each table.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ktour_stop::{Stop, Stopped};

pub(super) struct Limits<'a> {
    pub stop: &'a Stop,
    /// The bytes in use, and their limit.
    used: Arc<AtomicU64>,
    limit: u64,
}

/// An array that counts against the memory limit while it lives.
pub(super) struct Charged<T> {
    items: Box<[T]>,
    used: Arc<AtomicU64>,
}

impl<'a> Limits<'a> {
    pub fn new(limit: u64, stop: &'a Stop) -> Self {
        Self { stop, used: Arc::default(), limit }
    }

    /// Fails if the work must stop, or if there is no room for this many more bytes. An eighth of the memory is kept
    /// back for the splice tables and for the allocator's waste.
    pub fn check(&self, bytes: usize) -> Result<(), Stopped> {
        self.stop.check()?;
        let fits = self.used.load(Ordering::Relaxed) + bytes as u64 <= self.limit - self.limit / 8;
        if fits { Ok(()) } else { Err(Stopped::Memory(self.limit)) }
    }

    pub fn charge<T>(&self, items: Vec<T>) -> Result<Charged<T>, Stopped> {
        let bytes = size_of_val(&items[..]);
        self.check(bytes)?;
        self.used.fetch_add(bytes as u64, Ordering::Relaxed);
        Ok(Charged { items: items.into(), used: Arc::clone(&self.used) })
    }
}

impl<T> std::ops::Deref for Charged<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> Drop for Charged<T> {
    fn drop(&mut self) {
        self.used.fetch_sub(size_of_val(&*self.items) as u64, Ordering::Relaxed);
    }
}
