//! The flags of every command that searches.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::time::Duration;

use ktour::Solver;

use super::supervisor::Supervisor;
use super::values;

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
    #[arg(long, value_name = "N", value_parser = values::positive::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
    /// Decides every random choice [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl LimitArgs {
    /// A solver with this memory, these threads and this seed. The time limit is the supervisor's to keep.
    pub fn solver(&self) -> Solver {
        let mut solver = Solver::new().seed(self.seed.unwrap_or(0));
        if let Some(bytes) = self.memory {
            solver = solver.memory(bytes);
        }
        if let Some(threads) = self.threads {
            solver = solver.threads(threads);
        }
        solver
    }

    /// A supervisor that holds a task to all these limits.
    pub fn supervisor(&self) -> anyhow::Result<Supervisor> {
        Supervisor::new(self.solver(), self.timeout)
    }

    /// The seed that was given, or else a random one that is short enough to type again.
    pub fn seed_or_drawn(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}
