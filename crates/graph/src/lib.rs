//! The compact [`Graph`], a problem as a Hamiltonian cycle instance ([`Circuit`]), and the textbook algorithms.
//!
//! | Algorithm | Where |
//! |---|---|
//! | Breadth-first search | [`Bfs`], [`distances`], [`ball`], [`WalkLengths`] |
//! | Connected components, bipartiteness | [`Graph::components_without`], [`Graph::two_colouring`] |
//! | Biconnected components | [`Graph::blocks`], [`Graph::articulation_points`], [`LowpointDfs`] |
//! | Local cut vertices | [`Graph::rooms`] |
//! | Strongly connected components | [`StrongComponents`] |
//! | Augmenting paths for a 2-matching | [`AlternatingTree`], [`augment_with_blossoms`] |
//! | Automorphisms | [`Graph::automorphisms`] |
//! | Elimination orders, by min-degree and min-fill | [`elimination`] |
//! | Disjoint sets and disjoint paths | [`UnionFind`], [`PathEnds`] |
//! | Crossing moves | [`Segment`], [`each_crossing`], [`Crossings`] |
//!
//! None of them recurses, so a graph's size is limited only by memory.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod alternating;
mod automorphism;
mod bfs;
mod biconnected;
mod blossom;
mod circuit;
pub mod colours;
mod cycle_problem;
mod disjoint;
pub mod elimination;
mod graph;
pub mod invariant;
mod move_graph;
mod rooms;
mod rules;
mod segment;
mod strong;

pub use alternating::{AlternatingTree, Augmentation, Role, TwoMatching};
pub use bfs::{Bfs, Depth, UNREACHED, WalkLengths, ball, distances};
pub use biconnected::LowpointDfs;
pub use blossom::{TutteBarrier, augment_with_blossoms};
pub use circuit::{Circuit, Legend};
pub use cycle_problem::{cycle_problem, cycle_vertices};
pub use disjoint::{PathEnds, UnionFind};
pub use graph::{Graph, path_edges};
pub use ktour_problem::Vertex;
pub use move_graph::{MoveGraph, Numbering};
pub use rooms::Rooms;
pub use rules::{forced_moves, required_moves, waypoints};
pub use segment::{Crossings, Segment, each_crossing};
pub use strong::StrongComponents;
