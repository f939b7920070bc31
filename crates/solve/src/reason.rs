//! Why there is no tour, or no answer, and how far that has been checked.

use std::sync::Arc;

use ktour_engines::EngineKind as Engine;
use ktour_stop::Stopped;
use ktour_verify::{Proof, Tour};

use crate::witness::{Witness, WitnessSource};

/// Why there is no tour, or no answer. It displays as a sentence.
#[derive(Clone, Debug)]
pub struct Reason {
    kind: ReasonKind,
    text: String,
    evidence: Option<Evidence>,
    engine: Option<Engine>,
    proof: Option<Arc<Proof>>,
    witness: Option<Arc<WitnessSource>>,
    walk: Option<Arc<Tour>>,
    completable: Option<u64>,
}

/// The kind of a [`Reason`]. Each has a [code](ReasonKind::code) that stays the same in every version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// Every move changes colour, and the colours are too unequal.
    ColourCount,
    /// A given end has the wrong colour.
    ColourEnds,
    /// A closed tour takes at least three squares.
    TooFewSquares,
    /// The given ends of a closed tour are not one move apart.
    EndsApart,
    /// A square has no way in and out, perhaps after forced moves.
    TooFewMoves,
    /// More moves are forced at a square than it can take.
    OverusedSquare,
    /// More than two places need an end of the tour.
    TooManyEnds,
    /// Forced moves close a subtour.
    ShortCircuit,
    /// The moves do not connect all the squares.
    Disconnected,
    /// Taking some squares away leaves more components than they can link.
    Separator,
    /// A set of squares needs more moves than its neighbours can take.
    MoveShortage,
    /// A complete search, of the whole problem or of a part, found no tour.
    Search,
    /// No drawing can have the symmetry asked for.
    Symmetry,
    /// Two clues are too far apart for their numbers.
    ClueDistance,
    /// Every way between two clues has the wrong parity, or a clue is on the wrong colour.
    ClueParity,
    /// A complete search refutes some of the clues.
    ClueConflict,
    /// An outside SAT solver answered UNSAT. Its evidence is [`Evidence::Unverified`].
    SolverUnsat,
    /// No path of any length keeps the rules, so there is no longest one.
    NoPath,
    /// The time limit was reached.
    Timeout,
    /// The memory limit was reached.
    Memory,
    /// The search was cancelled.
    Interrupted,
    /// An incomplete engine gave up.
    GaveUp,
    /// The problem is too wide for a count by dynamic programming.
    TooWide,
    /// A weighted count of the moves at squares and out of sets of squares rules out even a fractional tour.
    WeightedCount,
    /// Every choice of moves that covers the squares with circuits makes an even number of them.
    CircuitParity,
    /// The parity of the line sums rules out a magic tour.
    LineSums,
}

/// What stands behind the answer that there is no tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evidence {
    /// The proof checker accepted the [proof](Reason::proof) that comes with the reason.
    CheckedProof,
    /// The proof checker confirmed a short argument, such as a count of colours or a separator.
    CheckedWitness,
    /// One of ktour's complete engines searched every possibility, or presolve found a witness that is too large
    /// for the checker or is about line sums. Nothing has checked the work.
    CompleteSearch,
    /// An outside SAT solver says so, and nothing has checked it.
    Unverified,
}

impl Evidence {
    /// Its name, such as `checked-proof`, which stays the same in every version.
    pub fn name(self) -> &'static str {
        match self {
            Self::CheckedProof => "checked-proof",
            Self::CheckedWitness => "checked-witness",
            Self::CompleteSearch => "complete-search",
            Self::Unverified => "unverified",
        }
    }
}

impl ReasonKind {
    /// The word for this kind in JSON, such as `colour-count` or `timeout`.
    pub fn code(self) -> &'static str {
        self.into()
    }
}

impl Reason {
    /// A reason that nothing has checked yet, for ktour's own crates.
    #[doc(hidden)]
    pub fn new(kind: ReasonKind, text: impl Into<String>) -> Self {
        use ReasonKind::{GaveUp, Interrupted, Memory, SolverUnsat, Timeout, TooWide};
        let evidence = match kind {
            Timeout | Memory | Interrupted | GaveUp | TooWide => None,
            SolverUnsat => Some(Evidence::Unverified),
            _ => Some(Evidence::CompleteSearch),
        };
        Self {
            kind,
            text: text.into(),
            evidence,
            engine: None,
            proof: None,
            witness: None,
            walk: None,
            completable: None,
        }
    }

    pub(crate) fn with_text(self, text: String) -> Self {
        Self { text, ..self }
    }

    pub(crate) fn with_engine(self, engine: Engine) -> Self {
        Self { engine: Some(engine), ..self }
    }

    pub(crate) fn with_evidence(self, evidence: Evidence) -> Self {
        Self { evidence: Some(evidence), ..self }
    }

    pub(crate) fn with_witness(self, source: WitnessSource) -> Self {
        Self { witness: Some(Arc::new(source)), ..self }
    }

    pub(crate) fn with_walk(self, walk: Tour) -> Self {
        Self { walk: Some(Arc::new(walk)), ..self }
    }

    pub(crate) fn with_completable(self, squares: u64) -> Self {
        Self { completable: Some(squares), ..self }
    }

    /// Adds a proof, which the checker must have accepted.
    pub(crate) fn with_proof(self, proof: Proof) -> Self {
        Self { proof: Some(Arc::new(proof)), ..self.with_evidence(Evidence::CheckedProof) }
    }

    /// The kind of reason.
    pub fn kind(&self) -> ReasonKind {
        self.kind
    }

    /// The kind of reason, as a word that stays the same in every version, such as `colour-count` or `timeout`.
    pub fn code(&self) -> &'static str {
        self.kind.code()
    }

    /// What shows that there is no tour. The reason for an unknown answer has no evidence.
    pub fn evidence(&self) -> Option<Evidence> {
        self.evidence
    }

    /// The engine whose search showed that there is no tour, which is never [`Engine::Auto`]. There is none if the
    /// answer took no search, or is unknown.
    pub fn engine(&self) -> Option<Engine> {
        self.engine
    }

    /// The checked proof that there is no tour, if one was asked for.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_deref()
    }

    /// The longest walk of [`Engine::Warnsdorff`], if that gave up. It is no tour of the problem that was asked.
    ///
    /// It is a verified path, usually [partial](Tour::is_partial), whose own problem has the same board and piece and
    /// no other demand. Its last square is the dead end. Where only the tour's end was given, the walk was made
    /// backwards from there, and its first square is the dead end.
    pub fn walk(&self) -> Option<&Tour> {
        self.walk.as_deref()
    }

    /// If the problem's [beginning](ktour_problem::Problem::beginning) cannot be finished, the most of its squares that
    /// can. It is 0 if not even the first can, and unknown if a limit was reached.
    pub fn completable(&self) -> Option<u64> {
        self.completable
    }

    /// The squares and moves that the reason speaks of, for a picture. Each call works them out.
    pub fn witness(&self) -> Witness {
        self.witness.as_ref().map_or_else(Witness::default, |source| source.build())
    }
}

/// Two reasons are equal if they say the same thing and have the same proof.
impl PartialEq for Reason {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.text, &self.proof) == (other.kind, &other.text, &other.proof)
    }
}

impl Eq for Reason {}

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl From<Stopped> for Reason {
    fn from(stopped: Stopped) -> Self {
        let kind = match stopped {
            Stopped::Timeout(_) => ReasonKind::Timeout,
            Stopped::Memory(_) => ReasonKind::Memory,
            _ => ReasonKind::Interrupted,
        };
        Self::new(kind, stopped.to_string())
    }
}
