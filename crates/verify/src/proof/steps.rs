//! The steps by which a [`Circuit`](ktour_graph::Circuit) is shown to have no Hamiltonian cycle.
//!
//! An edge is *live* until a deduction drops it. Each deduction holds for every Hamiltonian cycle. The names of the
//! variants are those in proof files.

use ktour_problem::Vertex;
use serde::{Deserialize, Serialize};

use super::Asymmetry;

/// A step that forces edges or drops them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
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
    /// These pockets and the known ends make two, so the outside's open edges to other squares are dropped.
    Pockets(Vec<Pocket>),
}

/// A contradiction that can be seen without search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Obstruction {
    /// The tour is closed, and there are fewer than three squares.
    FewSquares,
    /// The tour is closed, and its given end is not one move from its given start.
    EndsApart,
    /// A knight's board has one or two lines and more than one square, so it is not connected.
    Narrow,
    /// A knight's board has four lines, and the tour is closed or has an end on an inner one. Outer squares lead only
    /// to inner ones and are as many, so such a tour would alternate between them. It alternates colours too, and so
    /// would meet outer squares of one colour only.
    FourLines,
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
    /// These pockets and the known ends make more than two.
    Pockets(Vec<Pocket>),
    /// The `needy` vertices cannot have two edges each, even if the `supply` gives them all that it has.
    Shortage {
        /// The vertices that lack edges.
        needy: Vec<Vertex>,
        /// Their neighbours, apart from those whose edges are counted one by one.
        supply: Vec<Vertex>,
    },
}

/// Squares among which an open tour has an end, though none of them is a known end or in another pocket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pocket {
    /// The squares, ascending.
    pub squares: Vec<Vertex>,
    /// What follows once their edges to the outside are dropped.
    pub deductions: Vec<Deduction>,
    /// The contradiction that it leads to.
    pub obstruction: Obstruction,
}

/// A line of a clausal proof. Literals are numbered as in DIMACS, over the [`EdgeFormula`](crate::EdgeFormula).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Inference {
    /// A clause whose negation leads to a conflict by unit propagation. The empty one ends the proof.
    Lemma(Vec<i32>),
    /// A clause that is not needed again.
    Delete(Vec<i32>),
}

/// The reason for a clause against short cycles. It names only *joints*, which are vertices with under two forced edges,
/// each once and not all of them. A path of forced edges counts as one edge between its ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Subtour {
    /// The edge between the `ends` is unused, or an edge leads from the `inner` joints to one not named. Else the
    /// tour would enter and leave the inner ones by the ends, and close there.
    Closed {
        /// The ends of an open edge.
        ends: [Vertex; 2],
        /// The other joints of the cycle.
        inner: Vec<Vertex>,
    },
    /// An edge from the `pivot` to one of its `mates` is unused, or one leads from the rest of `own` to a joint not in
    /// `other`. Else `own` would use up all the edges of `other`, which is as large.
    Even {
        /// One of `own`.
        pivot: Vertex,
        /// As many of `other` as the pivot lacks edges, ascending.
        mates: Vec<Vertex>,
        /// Every second joint of the cycle, ascending.
        own: Vec<Vertex>,
        /// The rest of them, ascending.
        other: Vec<Vertex>,
    },
}

/// A step of a proof.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// Narrows the circuit.
    Deduce(Deduction),
    /// Ends the proof with a witness.
    Conclude(Obstruction),
    /// As the only step, shows that no drawing has the symmetry asked for.
    Asymmetry(Asymmetry),
    /// As the only step, names two steps with clues, the start and the end included. No walk leads from the one to the
    /// other in the moves between them: they are too far apart, or the parity is wrong. If the second is the lower,
    /// the tour is closed and the moves are counted through the closing one.
    CluesApart(u64, u64),
    /// Ends the proof with an order of all the vertices. The dynamic program that eliminates them in this order finds
    /// no cycle.
    Eliminate(Vec<Vertex>),
    /// Begins a clausal proof about the edge formula of these vertices, or with `None` of all. If the drawing must be
    /// symmetric, the formula [says so](crate::EdgeFormula::add_symmetry).
    Search(Option<Vec<Vertex>>),
    /// As the first step, begins a clausal proof about the window of the [shortened](super::geometry::shortened) board.
    SearchShortened,
    /// Like a search of all the vertices of a board's plain form, with the [numbering](super::numbering) added.
    SearchNumbered,
    /// Adds to that formula that a tour enters and leaves this set. Cuts come before inferences.
    Cut(Vec<Vertex>),
    /// Adds to that formula a clause against short cycles. Rings come after the cuts, and before inferences.
    #[serde(rename = "ring")]
    Subtour(Box<Subtour>),
    /// Goes on with the clausal proof.
    Infer(Inference),
}
