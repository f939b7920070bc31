//! Answers out, in each format. Only a grid takes memory for each square.

use std::io::{self, BufWriter, Write};

use ktour_problem::Problem;
use ktour_stop::Bytes;
use ktour_verify::Tour;

use crate::json::{self, Cost};
use crate::{moves, spell, tsplib};

/// A way to write an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// The board, with each square's step number. For a graph, the names of the vertices on one line.
    #[default]
    Grid,
    /// `[(1,1), (2,3), ...]`
    List,
    /// `a8 c7 ...`
    Algebraic,
    /// One object that carries its problem.
    Json,
    /// A header that carries the problem, then one byte a move.
    Moves,
    /// A TSPLIB `.tour` file.
    Tsplib,
    /// A fact `move(R,C,R,C).` for each move.
    Asp,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] =
        &[Self::Grid, Self::List, Self::Algebraic, Self::Json, Self::Moves, Self::Tsplib, Self::Asp];

    /// The name that `--format` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::List => "list",
            Self::Algebraic => "algebraic",
            Self::Json => "json",
            Self::Moves => "moves",
            Self::Tsplib => "tsplib",
            Self::Asp => "asp",
        }
    }

    /// The extensions that pick it.
    pub fn extensions(self) -> impl Iterator<Item = &'static str> {
        let usual = [(Self::Tsplib, "tour"), (Self::Asp, "lp")].into_iter().find(|usual| usual.0 == self);
        [self.name()].into_iter().chain(usual.map(|usual| usual.1))
    }

    /// Fails if no tour of `problem` could be written in this format, within `memory` bytes.
    pub fn admit(self, problem: &Problem, memory: u64) -> Result<(), Unwritable> {
        if problem.network().is_some() {
            return if matches!(self, Self::Algebraic | Self::Moves | Self::Asp) {
                Err(Unwritable::NeedsBoard(self))
            } else {
                Ok(())
            };
        }
        let (needed, count) = (spell::grid_memory(problem.board()), problem.moves().max_degree());
        match self {
            Self::Grid if needed > memory => Err(Unwritable::Grid { needed, memory }),
            Self::Moves if count > moves::ALPHABET.len() => Err(Unwritable::Moves(count)),
            _ => Ok(()),
        }
    }

    /// The characters in a line of the grid of `problem`, or 0 for a graph, whose line may wrap.
    pub fn grid_width(problem: &Problem) -> u64 {
        if problem.network().is_some() {
            return 0;
        }
        problem.board().cols().saturating_mul(spell::cell_width(problem)) - 1
    }

    /// Roughly how many bytes a tour of `problem` takes.
    pub fn size(self, problem: &Problem) -> u64 {
        let mean_length = |side: u64, base: u64| {
            let powers = std::iter::successors(Some(1u64), |power| power.checked_mul(base));
            powers.map(|power| (side + 1).saturating_sub(power) as f64).sum::<f64>() / side as f64
        };
        let (rows, cols) = (problem.board().rows(), problem.board().cols());
        let each = match self {
            _ if problem.network().is_some() => spell::cell_width(problem) as f64,
            Self::Grid | Self::Tsplib => spell::cell_width(problem) as f64,
            Self::List => mean_length(rows, 10) + mean_length(cols, 10) + 5.0,
            Self::Json => mean_length(rows, 10) + mean_length(cols, 10) + 4.0,
            Self::Algebraic => mean_length(rows, 10) + mean_length(cols, 26) + 1.0,
            Self::Asp => 2.0 * (mean_length(rows, 10) + mean_length(cols, 10)) + 11.0,
            Self::Moves => 1.0,
        };
        (each * problem.square_count() as f64) as u64
    }
}

/// Why a format cannot hold the tours of a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message describes its variant and fields")]
pub enum Unwritable {
    #[error(
        "this board is too large for a grid, which needs {} of memory where the limit (--memory) is {}; use --format \
         moves, list, algebraic or json, which need none",
        Bytes(u128::from(*.needed)),
        Bytes(u128::from(*.memory))
    )]
    Grid { needed: u64, memory: u64 },
    #[error(
        "this piece has {0} moves, and the moves format has letters for {most}; use --format list, algebraic or json",
        most = moves::ALPHABET.len()
    )]
    Moves(usize),
    #[error("the {} format needs a board, and this is a graph; use --format list, json or tsplib", .0.name())]
    NeedsBoard(Format),
}

/// How good an optimised tour is. A whole number is written without a fraction.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Objective {
    /// The value of the tour.
    #[serde(serialize_with = "plainly")]
    pub value: f64,
    /// The best that any tour could have.
    #[serde(serialize_with = "plainly")]
    pub bound: f64,
    /// Whether no tour is better.
    pub optimal: bool,
}

fn plainly<S: serde::Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    let whole = *number as u64;
    if whole as f64 == *number { serializer.serialize_u64(whole) } else { serializer.serialize_f64(*number) }
}

/// The answer to a problem, as it is written.
#[derive(Clone, Debug)]
pub enum Answer<'a> {
    /// A tour.
    Found {
        /// The tour.
        tour: &'a Tour,
        /// The name of the engine that found it.
        engine: &'a str,
    },
    /// No tour exists.
    None {
        /// The stable word for the reason.
        code: &'a str,
        /// The reason in words.
        reason: String,
    },
    /// The question is still open.
    Unknown {
        /// The stable word for the reason.
        code: &'a str,
        /// The reason in words.
        reason: String,
    },
}

pub(crate) const NONE_PREFIX: &str = "no solution: ";
pub(crate) const UNKNOWN_PREFIX: &str = "unknown: ";

impl Answer<'_> {
    /// Writes and flushes the answer. A limit may be reached before there is a `problem`.
    pub fn write(&self, out: impl Write, format: Format, problem: Option<&Problem>, cost: Cost) -> io::Result<()> {
        self.write_with(out, format, problem, cost, None)
    }

    /// [`Answer::write`] with the value of an optimised tour, for which only JSON has a place.
    pub fn write_with(
        &self,
        out: impl Write,
        format: Format,
        problem: Option<&Problem>,
        cost: Cost,
        objective: Option<Objective>,
    ) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        match (self, format) {
            (_, Format::Json) => json::write_answer(&mut out, self, problem, cost, objective),
            (Self::Found { tour, .. }, Format::Tsplib) => tsplib::write_tour(&mut out, tour),
            (Self::Found { tour, .. }, _) if tour.problem().network().is_some() => {
                format.admit(tour.problem(), u64::MAX).map_err(io::Error::other)?;
                let marks = if format == Format::List { ["[", "]\n", ", "] } else { ["", "\n", " "] };
                spell::vertices(&mut out, tour, marks, false)
            }
            (Self::Found { tour, .. }, Format::Grid) => spell::grid(&mut out, tour),
            (Self::Found { tour, .. }, Format::List) => {
                spell::pairs(&mut out, tour, ["(", ")", ", "]).and_then(|()| writeln!(out))
            }
            (Self::Found { tour, .. }, Format::Algebraic) => {
                spell::algebraic(&mut out, tour).and_then(|()| writeln!(out))
            }
            (Self::Found { tour, .. }, Format::Moves) => moves::write(&mut out, tour),
            (Self::Found { tour, .. }, Format::Asp) => spell::facts(&mut out, tour),
            (Self::None { reason, .. }, _) => writeln!(out, "{NONE_PREFIX}{reason}"),
            (Self::Unknown { reason, .. }, _) => writeln!(out, "{UNKNOWN_PREFIX}{reason}"),
        }?;
        out.flush()
    }
}
