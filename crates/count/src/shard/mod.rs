//! Divides the classes of a problem among shards. Each shard works out its own part, from the problem alone, so that
//! all agree whatever their threads, seed and memory.
//!
//! `cubes` divides the cycles of a circuit, with the help of `marginals`. `prefixes` divides the problems that only the
//! CP engine can go through.

mod cubes;
mod marginals;
mod prefixes;

pub(crate) use cubes::Part;
pub(crate) use prefixes::subproblems;
