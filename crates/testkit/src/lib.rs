//! Random small problems, and brute force to judge them by. For tests only.

mod brute_force;
mod random;

pub use brute_force::{all_tours, each_tour, has_tour, moves};
pub use random::{random_graph_problem, random_graph_problem_without, random_problem, random_problem_without};
