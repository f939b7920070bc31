//! Counts Hamiltonian cycles by a frontier-based dynamic program, which is also known as the transfer-matrix method.
//!
//! The program finishes one vertex at a time, by choosing the rest of its two edges. The *frontier* is the set of
//! unfinished vertices that have a finished neighbour. A *state* is all that the edges chosen so far mean for the rest:
//!
//! * a *pattern*, which gives the degree of each frontier vertex;
//! * a *pairing* of the frontier vertices of degree one, which says which two are the ends of one path.
//!
//! A *layer* holds the count of every state between two transitions. Patterns are few, so they are worked out first,
//! and only those that lie on a 2-factor are kept. Each pattern then pulls the counts of its pairings from the few
//! patterns before it, which needs no lock and no large hash table.
//!
//! Where the cycle must be symmetric, a transition finishes a whole orbit of vertices and chooses whole orbits of
//! edges.
//!
//! The stages are `quotient`, `order`, `transition`, `patterns` and `sweep`, whose inner loop is `accumulate`.
//! `passes` runs them several times if the memory is short.

mod accumulate;
mod group;
mod layer;
mod limits;
mod order;
mod pairing;
mod passes;
mod patterns;
mod quotient;
mod splice;
mod sweep;
mod traceback;
mod transition;

pub(crate) use order::Order;
pub(crate) use passes::Passes;
pub(crate) use sweep::FrontierProgram;
pub(crate) use traceback::{CycleSampler, uniform_below};
