//! Walks through the steps of a proof that the checker has accepted, and writes the same argument for VeriPB.

use std::io::{self, Write};

use ktour_stop::Stop;
use ktour_verify::proof::{self, Clausal, EdgeState, EdgeStates, Obstruction, Proof, ProofError, ProofGraph, Step};
use ktour_verify::proof::{Symmetry, chess_colour};

use crate::action::Action;
use crate::circuit::CircuitRows;
use crate::clausal::ClausalProof;
use crate::counting;
use crate::formula::{PbFormula, TooManyMoves};
use crate::log::Log;
use crate::numbering::{MAX_PAIRS, Numbering, Reach};
use crate::symmetry;

/// Why a proof has no translation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TranslationError {
    /// The checker did not accept the proof.
    #[error(transparent)]
    Proof(#[from] ProofError),
    /// The proof is not [translatable](is_translatable).
    #[error("cutting planes cannot follow {0}")]
    Unsupported(&'static str),
    /// The formula would be too large.
    #[error(transparent)]
    TooManyMoves(#[from] TooManyMoves),
    /// The proof needs a variable for each step and square, and those would be too many.
    #[error(
        "an argument about clues or a symmetric drawing pairs each step with each move, and is limited to {MAX_PAIRS} pairs"
    )]
    TooManyPairs,
}

/// Succeeds if every step of a proof has a translation, and otherwise names the argument that has none.
///
/// No such argument uses clues or a symmetric drawing, so the problem has no tour even without them.
pub fn is_translatable(proof: &Proof) -> Result<(), &'static str> {
    proof::steps(proof).iter().try_for_each(|step| match step {
        Step::Eliminate(_) => Err("a dynamic program"),
        Step::Contract(_) => Err("a contraction"),
        Step::Conclude(Obstruction::EvenSubtours) => Err("Rankin's argument"),
        Step::SearchShortened | Step::Conclude(Obstruction::Narrow | Obstruction::FourLines) => {
            Err("an argument about boards of every length")
        }
        Step::Deduce(_) | Step::Conclude(_) | Step::Asymmetry(_) | Step::CluesApart(..) => Ok(()),
        Step::Search(_) | Step::SearchNumbered | Step::Cut(_) | Step::Subtour(_) | Step::Infer(_) => Ok(()),
    })
}

/// A checked proof, ready to be written as a refutation of its problem's formula.
#[derive(Debug)]
pub struct Translation {
    formula: PbFormula,
    proof: Proof,
    clausal: Option<Clausal>,
    /// Where each step of a tour may be, if the proof is about clues or a symmetric drawing.
    reach: Option<Reach>,
}

impl Translation {
    /// Checks a proof, and that it can be translated.
    pub fn new(proof: Proof, stop: &Stop) -> Result<Self, TranslationError> {
        let formula = PbFormula::new(proof.problem())?;
        let clausal = proof::check(&proof, stop)?;
        is_translatable(&proof).map_err(TranslationError::Unsupported)?;
        let is_directed = proof::is_directed(&proof) && ProofGraph::new(proof.problem(), true)?.is_directed();
        let needs_numbering = |step: &Step| match step {
            Step::Asymmetry(_) | Step::CluesApart(..) | Step::SearchNumbered => true,
            Step::Search(_) => is_directed && proof.problem().invariant().is_some(),
            _ => false,
        };
        let needs_numbering = proof::steps(&proof).iter().any(needs_numbering) && !has_lopsided_holes(&formula);
        let reach = needs_numbering.then(|| Reach::new(&formula).ok_or(TranslationError::TooManyPairs)).transpose()?;
        Ok(Self { formula, proof, clausal, reach })
    }

    /// The formula that it refutes.
    pub fn formula(&self) -> &PbFormula {
        &self.formula
    }

    /// Writes the proof for VeriPB. At a limit it fails with an error that holds the cause.
    pub fn write(&self, out: &mut dyn Write, stop: &Stop) -> io::Result<()> {
        stop.report("writing the certificate", 0, None);
        let mut log = Log::begin(&self.formula, out, stop);
        // In these two cases some square has no move that it could make, and the formula is in conflict as it stands.
        if self.formula.len() > 1 && !has_lopsided_holes(&self.formula) {
            self.place_ends(&mut log);
            match proof::steps(&self.proof) {
                // No move is left that could enter the start.
                [Step::Conclude(Obstruction::EndsApart)] => Ok(()),
                [Step::CluesApart(..)] => {
                    let graph = ProofGraph::new(self.proof.problem(), false).map_err(io::Error::other)?;
                    self.number(&mut log)?.link_all(&mut log, &|a, b| graph.has_edge(a, b))
                }
                [Step::Asymmetry(_)] => {
                    let numbering = self.number(&mut log)?;
                    symmetry::write(&mut log, &numbering, &[Action::Shift, Action::Reflection])
                }
                steps => self.write_steps(&mut log, steps),
            }?;
        }
        log.end()
    }

    /// Derives that no move enters the start, unless it is the closing move. That one comes from the end, if it is given.
    fn place_ends(&self, log: &mut Log) {
        let (formula, problem) = (&self.formula, self.proof.problem());
        let [start, end] = [problem.start(), problem.end()].map(|end| end.and_then(|end| formula.vertex(end)));
        let Some(start) = start.filter(|_| !problem.is_closed() || end.is_some()) else { return };
        let is_closing = |arc: usize| problem.is_closed() && Some(formula.arcs()[arc].0) == end;
        formula.entering(start).filter(|&arc| !is_closing(arc)).for_each(|arc| _ = log.clause([!formula.made(arc)]));
    }

    fn number(&self, log: &mut Log) -> io::Result<Numbering<'_>> {
        Numbering::new(log, &self.formula, self.reach.as_ref().expect("the steps that need a numbering are known"))
    }

    /// Translates a proof about the checker's graph.
    fn write_steps(&self, log: &mut Log, steps: &[Step]) -> io::Result<()> {
        let is_by_colours = steps == [Step::Conclude(Obstruction::Colours)];
        let is_directed = proof::is_directed(&self.proof) && !is_by_colours;
        let graph = ProofGraph::new(self.proof.problem(), is_directed).map_err(io::Error::other)?;
        let Some(rows) = self.circuit(log, &graph, is_by_colours)? else { return Ok(()) };
        let mut states = EdgeStates::new(&graph);
        log.comment("The steps of the proof.");
        for (index, step) in steps.iter().enumerate() {
            match step {
                Step::Deduce(deduction) => counting::deduce(log, &rows, &mut states, deduction)?,
                Step::Conclude(obstruction) => return counting::conclude(log, &rows, &states, obstruction),
                _ => return self.write_search(log, &rows, &states, &steps[index..]),
            }
        }
        unreachable!("a translatable proof ends in an obstruction or a search")
    }

    /// Translates the `steps` of a clausal proof, of which the first begins the search.
    fn write_search(&self, log: &mut Log, rows: &CircuitRows, states: &EdgeStates, steps: &[Step]) -> io::Result<()> {
        let (graph, clausal) = (states.graph(), self.clausal.as_ref().expect("a search has clauses"));
        let search = ClausalProof { rows, states, clausal, steps };
        if steps[0] == Step::SearchNumbered {
            let numbering = self.number(log)?;
            numbering.link_all(log, &|a, b| graph.has_edge(a, b) && states.state(a, b) != EdgeState::Dropped)?;
            return search.write(log, Some(&numbering));
        }
        // In the directed form, the clauses of a symmetric drawing say in which direction the image of a move is made.
        if let Some(symmetry) = Symmetry::of(graph.problem()).filter(|_| graph.is_directed()) {
            let actions = [(Action::Shift, symmetry.may_shift()), (Action::Reflection, symmetry.may_reflect())];
            let impossible = Vec::from_iter(actions.into_iter().filter(|it| !it.1).map(|it| it.0));
            let numbering = self.number(log)?;
            symmetry::write(log, &numbering, &impossible)?;
        }
        search.write(log, None)
    }

    /// The rows of the checker's graph. It gives none if the colours, the ends or a required move are in conflict already.
    fn circuit(&self, log: &mut Log, graph: &ProofGraph, is_by_colours: bool) -> io::Result<Option<CircuitRows<'_>>> {
        let (formula, outside) = (&self.formula, graph.inside()..graph.vertices().end);
        let mut rows =
            if graph.is_directed() { CircuitRows::directed(log, formula) } else { CircuitRows::plain(log, formula) }?;
        let (colours, is_closed) = (graph.square_colours(), graph.problem().is_closed());
        let clash = colours.clone().filter(|colours| graph.cannot_alternate(colours));
        // A board that falls apart has several colourings, and a lone step may be about that of the chessboard.
        let chessboard = || formula.vertices().map(|square| chess_colour(formula.square(square))).collect();
        if let Some(colours) = clash.or_else(|| is_by_colours.then(chessboard)) {
            rows.count_colours(log, &colours);
            return Ok(None);
        }
        if outside.clone().any(|vertex| graph.neighbours(vertex).is_empty()) {
            return Ok(None);
        }
        if let Some(colours) = colours.filter(|_| !is_closed) {
            rows.count_colours(log, &colours);
            if outside.len() == 2 {
                let first = colours[graph.neighbours(outside.start)[0] as usize];
                rows.split_outside(log, &Vec::from_iter(colours.iter().map(|&colour| colour == first)));
            }
        }
        Ok(Some(rows))
    }
}

/// Whether the drawing must be symmetric, and the image of some square is a hole.
fn has_lopsided_holes(formula: &PbFormula) -> bool {
    formula.problem().invariant().is_some() && formula.vertices().any(|square| formula.image(square).is_none())
}
