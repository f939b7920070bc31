//! The steps by which a [`Circuit`](crate::Circuit) is shown to have no Hamiltonian cycle.
//!
//! An edge is *live* until a deduction drops it. Each deduction holds for every Hamiltonian cycle.

use ktour_board::Vertex;

/// A step that forces edges or drops them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deduction {
    /// The vertex has just two live edges, so both are forced.
    TwoMoves(Vertex),
    /// The vertex has two forced edges, so its others are dropped.
    Full(Vertex),
    /// A forced path that leaves vertices out joins these two, so the edge between them is dropped.
    Shortcut(Vertex, Vertex),
    /// Weights on vertices, 0 where not listed; an edge weighs the sum of its ends. Any cycle through all vertices
    /// weighs twice their total. That is also the weight of the forced edges and the other positive ones together,
    /// so every positive edge is forced and every other negative one dropped.
    Weights(Vec<(Vertex, i64)>),
}

/// A contradiction that can be seen without search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstruction {
    /// The move graph has two colours, and the counts or the ends do not allow a tour to alternate them.
    Colours,
    /// The vertex has fewer than two live edges.
    FewMoves(Vertex),
    /// The vertex has more than two forced edges.
    Overfull(Vertex),
    /// The vertex lies on a forced cycle that leaves others out.
    ShortCircuit(Vertex),
    /// Removing these vertices leaves more pieces than a cycle has stretches between them.
    Separator(Vec<Vertex>),
    /// The `needy` vertices cannot have two edges each, even if the `supply` gives them all that it has.
    Shortage {
        /// The vertices that lack edges.
        needy: Vec<Vertex>,
        /// Their neighbours, apart from those whose edges are counted one by one.
        supply: Vec<Vertex>,
    },
}
