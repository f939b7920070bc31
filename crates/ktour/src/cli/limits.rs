//! The flags of every command that searches.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::time::Duration;

use ktour_solve::Options;

use super::values;
use crate::defaults;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Give up, with exit 3, after this much wall-clock time
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// The most memory to use, such as 512M or 8G [default: the machine's]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
    /// The most threads to search on [default: the cores]
    #[arg(long, value_name = "N", value_parser = super::values::positive::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
    /// Decides every random choice [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl LimitArgs {
    /// The default options, within these limits.
    pub fn options(&self) -> Options {
        let defaults = defaults::options();
        let (threads, memory) = (self.threads.unwrap_or(defaults.threads), self.memory.unwrap_or(defaults.memory));
        Options { seed: self.seed.unwrap_or(0), threads, memory, ..defaults }
    }

    /// The seed that was given, or else a random one that is short enough to type again.
    pub fn seed_or_drawn(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}
