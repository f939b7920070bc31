//! What a tour must satisfy beyond visiting each square once, with its ends as given.
//!
//! No code may ignore a rule by accident. Code that takes any problem matches on [`Rule`] with no wildcard, so the
//! compiler lists it for a new rule. Code that serves only some rules declares their [`RuleKind`]s, and refuses the
//! rest with [`Problem::rule_outside`](crate::Problem::rule_outside).

use strum::{EnumDiscriminants, VariantArray};

use crate::{Invariant, Square, Vertex};

/// One demand on a tour. A problem has at most one rule of each kind, and none that is empty.
#[derive(Clone, Debug, PartialEq, Eq, EnumDiscriminants)]
#[strum_discriminants(name(RuleKind), derive(PartialOrd, Ord, VariantArray), doc = "A [`Rule`] without its data.")]
pub enum Rule {
    /// A closed tour makes each of these moves, in its direction. They are sorted and distinct.
    GivenMoves(Vec<(Square, Square)>),
    /// These steps, counted from 1, fall on these squares. They ascend, and leave out the first step and the last.
    Clues(Vec<(u64, Square)>),
    /// The drawing of the tour has this symmetry.
    Invariant(Invariant),
    /// The tour uses these edges of a graph. They are sorted, and an undirected edge has its lower end first.
    FixedEdges(Vec<(Vertex, Vertex)>),
    /// The tour makes none of these moves, in either direction. They are sorted, and each has its lower square first.
    AvoidedMoves(Vec<(Square, Square)>),
    /// The tour makes each of these moves, in either direction. They are sorted, and each has its lower square first.
    UsedMoves(Vec<(Square, Square)>),
    /// The tour begins with this path. Its first square is the problem's start.
    Beginning(Vec<Square>),
    /// The tour visits these squares in this order. They are distinct.
    Order(Vec<Square>),
    /// The steps of each row have one sum, and so have those of each column. The board is a full rectangle.
    Magic,
    /// No two moves cross at a point inside both. The board is flat.
    Uncrossed,
}

impl Rule {
    /// Which rule this is.
    pub fn kind(&self) -> RuleKind {
        self.into()
    }
}

impl RuleKind {
    /// Every kind of rule. Tests draw from this list, so they cover a new rule without being edited.
    pub const ALL: &'static [Self] = Self::VARIANTS;

    /// What messages call the rule.
    pub fn name(self) -> &'static str {
        match self {
            Self::GivenMoves => "given moves",
            Self::Clues => "clues",
            Self::Invariant => "a symmetric drawing",
            Self::FixedEdges => "fixed edges",
            Self::AvoidedMoves => "avoided moves",
            Self::UsedMoves => "moves to use",
            Self::Beginning => "a beginning",
            Self::Order => "an order of squares",
            Self::Magic => "magic sums",
            Self::Uncrossed => "an uncrossed drawing",
        }
    }
}
