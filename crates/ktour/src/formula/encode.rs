//! A problem as DIMACS, as a pseudo-Boolean formula or as a MiniZinc model.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use ktour_certificate::{PbFormula, TooManyMoves};
use ktour_formats::formula::Recipe;
use ktour_formats::{variable_map, write_buffered};
use ktour_model::{MAX_MINIZINC_SQUARES, Model, ModelOptions, Size, earliest_version, export};
use ktour_problem::{Problem, Square};
use ktour_solve::{Encoding, Options, model_options};
use ktour_stop::{Bytes, Stopped};
use ktour_verify::{Fault, Tour};

use crate::solver::Solver;

/// The largest DIMACS file, by estimate.
const MAX_BYTES: u128 = 16 << 30;

/// The most variables that readers of DIMACS allow.
const MAX_VARIABLES: u128 = i32::MAX as u128;

impl Solver {
    /// Makes a CNF formula whose every model is a tour of `problem`. No obstruction is looked for, so a problem
    /// without a tour gives an unsatisfiable formula.
    ///
    /// [`Solver::encoding`], [`Solver::amo`] and [`Solver::break_symmetry`] shape it. This call only counts the
    /// clauses, and [`Dimacs::write`] makes them again, so a formula need not fit in memory.
    ///
    /// # Errors
    /// For [`Encoding::Edge`], for a file [estimated](Solver::estimate_formula) at over 16 GiB, and at a limit.
    pub fn encode(&self, problem: &Problem) -> Result<Dimacs, EncodeError> {
        let options = self.options();
        let shape = admit(problem, options)?;
        let (model, size) = export::count_clauses(problem, &shape, &self.stop())?;
        let recipe = Recipe {
            version: earliest_version(problem, &shape),
            encoding: options.encoding.to_string(),
            amo: shape.amo.to_string(),
            symmetry: shape.breaking.to_string(),
            problem: problem.clone(),
            clauses: Some(size.clauses as u64),
        };
        Ok(Dimacs {
            solver: self.clone(),
            recipe,
            shape,
            model,
            size,
            board_file: PathBuf::new(),
            hole: None,
            show: true,
        })
    }

    /// Bounds the size of the formula that [`Solver::encode`] would make, without making it. It takes constant time
    /// on a board, and linear time on a graph. For [`Encoding::Elimination`] it may take about a second.
    ///
    /// # Errors
    /// For [`Encoding::Edge`].
    pub fn estimate_formula(&self, problem: &Problem) -> Result<Estimate, EncodeError> {
        let shape = model_options(self.options()).ok_or(EncodeError::LazyEncoding)?;
        Ok(Estimate(ktour_model::estimate(problem, &shape)))
    }

    /// Makes the pseudo-Boolean formula that [certificates](crate::Certificate) refute. Its models are exactly the tours
    /// of `problem`, and no setting shapes it.
    ///
    /// # Errors
    /// If the problem may have over 2²³ moves, counting each direction.
    pub fn encode_opb(&self, problem: &Problem) -> Result<Opb, EncodeError> {
        let too_many_moves = |TooManyMoves { moves, limit }| EncodeError::TooManyMoves { moves, limit };
        Ok(Opb { solver: self.clone(), formula: PbFormula::new(problem).map_err(too_many_moves)? })
    }

    /// Makes a MiniZinc model of `problem`, which prints a tour as a list that [`io`](crate::io) reads. Of the
    /// settings, only [`Solver::break_symmetry`] shapes it.
    ///
    /// # Errors
    /// If the problem has over a million squares.
    pub fn encode_minizinc(&self, problem: &Problem) -> Result<MiniZinc, EncodeError> {
        let squares = problem.square_count();
        if squares > MAX_MINIZINC_SQUARES {
            return Err(EncodeError::TooManySquares { squares, limit: MAX_MINIZINC_SQUARES });
        }
        let options = Options { encoding: Encoding::default(), ..self.options().clone() };
        Ok(MiniZinc { problem: problem.clone(), shape: model_options(&options).ok_or(EncodeError::LazyEncoding)? })
    }
}

/// The shape of the formula that `options` ask for, unless no file could hold it.
pub(crate) fn admit(problem: &Problem, options: &Options) -> Result<ModelOptions, EncodeError> {
    let shape = model_options(options).ok_or(EncodeError::LazyEncoding)?;
    let estimate = Estimate(ktour_model::estimate(problem, &shape));
    if estimate.bytes() > MAX_BYTES || estimate.variables() > MAX_VARIABLES {
        return Err(EncodeError::TooLarge(estimate));
    }
    Ok(shape)
}

/// A CNF formula, ready to be written in the DIMACS format.
#[derive(Clone, Debug)]
#[must_use]
pub struct Dimacs {
    solver: Solver,
    recipe: Recipe,
    shape: ModelOptions,
    model: Model,
    size: Size,
    board_file: PathBuf,
    hole: Option<char>,
    show: bool,
}

impl Dimacs {
    /// The exact number of variables.
    pub fn variables(&self) -> u64 {
        self.size.variables as u64
    }

    /// The exact number of clauses.
    pub fn clauses(&self) -> u64 {
        self.size.clauses as u64
    }

    /// Says which file the board came from, and which character marked its holes if that was not the default. They
    /// appear only in a comment, in the command line that makes the formula again.
    pub fn source(self, board_file: impl Into<PathBuf>, hole: Option<char>) -> Self {
        Self { board_file: board_file.into(), hole, ..self }
    }

    /// Whether to write the `c t pmc` and `c p show` comments, which tell a model counter the variables that determine a
    /// tour. It is on by default. The second is one long line, which some solvers cannot read.
    pub fn show(self, show: bool) -> Self {
        Self { show, ..self }
    }

    /// Shows `visit` each clause, as the numbers that DIMACS has for its literals, until `visit` breaks.
    ///
    /// # Errors
    /// If `visit` breaks, and at one of the solver's limits.
    pub fn visit_clauses(&self, mut visit: impl FnMut(&[i32]) -> ControlFlow<()>) -> Result<(), Stopped> {
        export::visit_clauses(&self.recipe.problem, &self.shape, &mut visit, &self.solver.stop())
    }

    /// Each literal that says that the tour is on a square at a step, which counts from 1. Not every encoding has them.
    pub fn positions(&self) -> impl Iterator<Item = (i32, Square, u64)> + '_ {
        self.model.positions().map(|(lit, square, step)| (lit.dimacs(), square, step))
    }

    /// Each literal that says that the tour goes from one square straight to another. Not every encoding has them.
    pub fn moves(&self) -> impl Iterator<Item = (i32, Square, Square)> + '_ {
        self.model.moves().map(|(lit, from, to)| (lit.dimacs(), from, to))
    }

    /// The tour that a SAT solver's `model` stands for. The variables that it lists as positive are true, and the others
    /// false. Variables past those of the formula are ignored, so clauses may have been added.
    ///
    /// # Errors
    /// If the verifier rejects the tour, which shows that this is no model of the formula.
    pub fn decode(&self, model: &[i32]) -> Result<Tour, Fault> {
        Tour::verify(&self.recipe.problem, self.model.decode(&export::assignment(model, self.size)))
    }

    /// Writes what the variables mean, as JSON. Under `at` are those that say that the tour is on a square at a step,
    /// and under `move` those that say that it goes from one square straight to another.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_map(&self, out: &mut dyn Write) -> io::Result<()> {
        let (mut positions, mut moves) = (self.model.positions(), self.model.moves());
        write_buffered(
            out,
            Box::new(|out| variable_map::write(out, &self.recipe.problem, &mut *positions, &mut *moves)),
        )
    }

    /// Writes the comments, the header and the clauses. The same formula always gives the same bytes.
    ///
    /// # Errors
    /// If `out` fails, or at one of the solver's limits. In that case the error holds a [`Stopped`].
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (meaning, mut shown) = (self.model.describe(), export::shown(&self.model));
        write_buffered(
            out,
            Box::new(|out| {
                self.recipe.write(out, &self.board_file, self.hole, &meaning, self.show.then_some(&mut *shown))
            }),
        )?;
        export::write_dimacs(&self.recipe.problem, &self.shape, self.size, out, &self.solver.stop())
    }
}

/// A pseudo-Boolean formula, ready to be written in the OPB format.
#[derive(Clone, Debug)]
#[must_use]
pub struct Opb {
    solver: Solver,
    formula: PbFormula,
}

impl Opb {
    /// Writes the variable of each move as JSON, as [`Dimacs::write_map`] does.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_map(&self, out: &mut dyn Write) -> io::Result<()> {
        let (problem, mut moves) = (self.formula.problem(), self.formula.moves());
        write_buffered(out, Box::new(|out| variable_map::write(out, problem, &mut std::iter::empty(), &mut moves)))
    }

    /// Writes the formula. The same problem always gives the same bytes.
    ///
    /// # Errors
    /// If `out` fails, or at one of the solver's limits. In that case the error holds a [`Stopped`].
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.formula.write(out, &self.solver.stop())
    }
}

/// A MiniZinc model, ready to be written.
#[derive(Clone, Debug)]
#[must_use]
pub struct MiniZinc {
    problem: Problem,
    shape: ModelOptions,
}

impl MiniZinc {
    /// Writes the model and its data as one file.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write_buffered(out, Box::new(|out| ktour_model::write_minizinc(&self.problem, self.shape.breaking, out)))
    }
}

/// An upper bound on the size of a formula. It is close on a large board with few holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate(Size);

impl Estimate {
    /// The variables.
    pub fn variables(&self) -> u128 {
        self.0.variables
    }

    /// The clauses.
    pub fn clauses(&self) -> u128 {
        self.0.clauses
    }

    /// The literals of all the clauses together.
    pub fn literals(&self) -> u128 {
        self.0.literals
    }

    /// The bytes of the clauses as DIMACS.
    pub fn bytes(&self) -> u128 {
        // A literal takes its digits, a space, and most often a sign. A clause ends in a 0 and a newline.
        let width = u128::from(self.variables().max(1).ilog10()) + 3;
        self.literals().saturating_mul(width).saturating_add(self.clauses().saturating_mul(2))
    }
}

/// Why a formula was not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The encoding is [`Encoding::Edge`], which adds its subtour elimination clauses lazily.
    #[error("the edge encoding adds clauses while it is solved, so no file can hold it")]
    LazyEncoding,
    /// The DIMACS file would be too large.
    #[error(
        "this formula is too large: it may have {:.1e} variables and {:.1e} clauses, which would take {}, and the limit is {}",
        .0.variables() as f64,
        .0.clauses() as f64,
        Bytes(.0.bytes()),
        Bytes(MAX_BYTES)
    )]
    TooLarge(Estimate),
    /// The MiniZinc model would be too large.
    #[error("a board of {squares} squares is too large for a MiniZinc model: the limit is {limit}")]
    #[non_exhaustive]
    TooManySquares {
        /// The squares of the problem.
        squares: u64,
        /// The most that a model may have.
        limit: u64,
    },
    /// The pseudo-Boolean formula would be too large.
    #[error("{}", TooManyMoves { moves: *.moves, limit: *.limit })]
    #[non_exhaustive]
    TooManyMoves {
        /// An upper bound on the moves of the problem, counting each direction.
        moves: u128,
        /// The most that a formula may have.
        limit: u64,
    },
    /// The time limit was reached, or the task was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl EncodeError {
    /// The kind of error, as a word that stays the same in every version.
    pub fn code(&self) -> &'static str {
        match self {
            Self::LazyEncoding => "usage",
            Self::TooLarge(_) | Self::TooManySquares { .. } | Self::TooManyMoves { .. } => "too-large",
            Self::Stopped(stopped) => stopped.code(),
        }
    }
}
