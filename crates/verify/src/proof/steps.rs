//! The steps of a proof that a graph has no Hamiltonian cycle through its forced edges.
//!
//! An edge is *live* until a deduction drops it, and *open* while it is neither forced nor dropped. The *outside* is
//! the vertices that are added to close an open tour. The serialised names are part of the proof format.

use ktour_problem::Vertex;
use serde::{Deserialize, Serialize};

/// A step that forces edges or drops them. It holds for every Hamiltonian cycle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Deduction {
    /// The vertex has just two live edges, so both are forced.
    TwoMoves(Vertex),
    /// The vertex has two forced edges, so its others are dropped.
    Full(Vertex),
    /// A forced path that leaves vertices out joins these two, so the edge between them is dropped.
    Shortcut(Vertex, Vertex),
    /// Weights on vertices, 0 where not listed. An edge weighs the sum of its ends, so every Hamiltonian cycle weighs
    /// twice the vertices' total. Here the forced and the positive edges together weigh just that much, so every
    /// positive edge is forced and every open negative one is dropped.
    Weights(Vec<(Vertex, i64)>),
    /// These pockets and the known ends account for both ends, so other squares lose their open edges to the outside.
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
    /// The vertex lies on a subtour of forced edges.
    #[serde(rename = "short-circuit")]
    Subtour(Vertex),
    /// Removing these vertices leaves more components than a cycle has paths between them.
    Separator(Vec<Vertex>),
    /// These pockets and the known ends would give the tour more than two ends.
    Pockets(Vec<Pocket>),
    /// The `needy` vertices cannot have two edges each, even if the `supply` gives them all that it has.
    Shortage {
        /// The vertices that lack edges.
        needy: Vec<Vertex>,
        /// Their neighbours, apart from those whose edges are counted one by one.
        supply: Vec<Vertex>,
    },
    /// The same, once each odd component of the other vertices has cost the `needy` one edge (Tutte's condition).
    OddShortage {
        /// The vertices that lack edges, ascending.
        needy: Vec<Vertex>,
        /// The vertices that give them all that they can, ascending.
        supply: Vec<Vertex>,
    },
    /// An edge weighs the sum of its ends and of the cuts that it leaves, so a Hamiltonian cycle weighs at least twice
    /// the total of the weights. The forced and the positive edges together weigh less.
    WeightedCuts {
        /// The vertices, ascending, whose weight is not 0.
        weights: Vec<(Vertex, i64)>,
        /// Sets of some vertices but not all, each ascending and with its weight.
        cuts: Vec<(Vec<Vertex>, u32)>,
    },
    /// Every 2-factor has an even number of subtours, by Rankin's argument.
    EvenSubtours,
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

/// A reason why the drawing cannot have the symmetry asked for.
///
/// A symmetry of the drawing that moves some square also acts on the tour. It reverses an open tour about a *pivot*: a
/// square that is its own image, or a move from a square to its image. It either *shifts* a closed tour along itself,
/// which fixes no square, or *reflects* it about two pivots. A quarter turn can only be a shift, because reversals and
/// reflections undo themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Asymmetry {
    /// The image of some hole is a square.
    Holes,
    /// The tour is open, and the symmetry is a quarter turn.
    OpenQuarterTurn,
    /// The tour is open, and a given end is its own image, or the given ends are not each other's.
    Ends,
    /// More squares are their own images than the tour has pivots: one if it is open, two if it is closed, and none
    /// under a quarter turn.
    FixedSquares,
    /// The tour needs a move from a square to its image, and there is none: it is open with no fixed square, or closed
    /// with just one.
    NoPivot,
    /// The tour is closed, and has too few pivots for a reflection or is to have a quarter turn. So the symmetry
    /// shifts it by a half or a quarter of its length. Every move changes colour, and the shift keeps the colours where
    /// the symmetry swaps them, or the other way round.
    Parity,
}

/// A line of a clausal proof, as in DRUP. Literals are variables of the edge formula, numbered as in DIMACS.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Inference {
    /// A clause that follows by reverse unit propagation (RUP). The empty one ends the proof.
    Lemma(Vec<i32>),
    /// A clause that is not needed again.
    Delete(Vec<i32>),
}

/// The reason for a subtour elimination clause.
///
/// It names only *joints*, which are vertices with fewer than two forced edges. It names each at most once, and leaves
/// some joint out. A path of forced edges counts as one edge between its ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Subtour {
    /// The edge between the `ends` is unused, or an edge leads from the `inner` joints to one not named. Otherwise
    /// the tour would enter and leave the inner joints by the ends, and close there.
    Closed {
        /// The ends of an open edge.
        ends: [Vertex; 2],
        /// The other joints of the subtour.
        inner: Vec<Vertex>,
    },
    /// An edge from the `pivot` to one of its `mates` is unused, or one leads from the rest of `own` to a joint not in
    /// `other`. Otherwise `own` would use up all the edges of `other`, which is as large.
    Even {
        /// One of `own`.
        pivot: Vertex,
        /// As many of `other` as the pivot lacks edges, ascending.
        mates: Vec<Vertex>,
        /// Every second joint of the subtour, ascending.
        own: Vec<Vertex>,
        /// The rest of them, ascending.
        other: Vec<Vertex>,
    },
}

/// A step of a proof.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// Forces or drops edges.
    Deduce(Deduction),
    /// Ends the proof with a witness.
    Conclude(Obstruction),
    /// As the only step, shows that no drawing has the symmetry asked for.
    Asymmetry(Asymmetry),
    /// As the only step, names two steps with clues, the start and the end included. No walk leads from the one to the
    /// other in the moves between them: they are too far apart, or the parity is wrong. If the second is the lower,
    /// the tour is closed and the moves are counted through the closing one.
    CluesApart(u64, u64),
    /// Replaces each of these sets by one vertex. The later steps are a proof about the graph that this leaves.
    Contract(Vec<Vec<Vertex>>),
    /// Ends the proof with an order of all the vertices. The dynamic program that eliminates them in this order finds
    /// no cycle.
    Eliminate(Vec<Vertex>),
    /// Begins a clausal proof about the edge formula of these vertices, or with `None` of all. If the drawing must be
    /// symmetric, the formula has clauses for that too.
    Search(Option<Vec<Vertex>>),
    /// As the first step, begins a clausal proof about a long knight's board with its middle lines taken out.
    SearchShortened,
    /// Like a search of all the vertices of the plain form, with variables for the square of each step added.
    SearchNumbered,
    /// Adds to that formula that a tour enters and leaves this set. Cuts come before inferences.
    Cut(Vec<Vertex>),
    /// Adds a subtour elimination clause to that formula. These come after the cuts, and before inferences.
    #[serde(rename = "ring")]
    Subtour(Box<Subtour>),
    /// Goes on with the clausal proof.
    Infer(Inference),
}

impl Step {
    /// The first version of the proof format that has this step.
    pub(super) fn version(&self) -> u64 {
        use Obstruction::{EvenSubtours, OddShortage, WeightedCuts};
        match self {
            Self::Contract(_) | Self::Conclude(OddShortage { .. } | WeightedCuts { .. } | EvenSubtours) => 2,
            _ => 1,
        }
    }
}
