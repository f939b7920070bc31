//! The best tour, and the longest path.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
//!
//! Every goal is a whole-number cost to be minimised. The cost of a path is the number of squares that it leaves out.
//! Three methods take turns in a portfolio, and share the incumbent and the best lower bound:
//!
//! * Simulated annealing (`anneal`) improves the incumbent.
//! * Relaxations (`bound`, `longest`) raise the lower bound.
//! * Branch and bound (`branch`) makes the two meet, if the problem is small.
//!
//! The longest uncrossed path has methods of its own, in `uncrossed`.

mod anneal;
mod bound;
mod branch;
mod geometry;
mod incumbent;
mod instance;
mod longest;
mod planner;
mod uncrossed;

pub use incumbent::Best;
pub use instance::Goal;
pub use planner::optimize;
