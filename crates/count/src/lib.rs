//! Counts, lists and samples tours.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
//!
//! Here a *tour* is a set of moves, and a *sequence* is one order in which its squares can be written down. A path has
//! two sequences and a cycle has two for each first square, though the problem may allow only some of them. A *class*
//! is the set of tours that count as one under [`UpTo`].
//!
//! | Method | Module | Used for |
//! |---|---|---|
//! | frontier-based dynamic program | `frontier` | counting and sampling |
//! | backtracking over edges | `backtrack` | listing |
//! | one sequence at a time | `enumerate` | problems that are too wide for the dynamic program, or whose rules it cannot keep |
//!
//! `rules` says which of them can honour a problem's rules, and `shard` divides the work among processes.

mod backtrack;
mod canonical;
mod circuit;
mod count;
mod enumerate;
mod fold;
mod frontier;
mod guide;
mod list;
mod propagate;
mod restriction;
mod rules;
mod sample;
mod screen;
mod shard;
mod task;
mod variations;

pub use count::Count;
pub use num_bigint::BigUint;
pub use task::{Task, UpTo};
