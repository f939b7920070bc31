//! Answers out, in each format. Only a grid takes memory for each square.

use std::io::{self, BufWriter, Write};

use ktour_board::{Moves, Problem};
use ktour_stop::Bytes;
use ktour_verify::Tour;

use crate::json::{self, Cost};
use crate::{moves, spell};

/// A way to write an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// The board, with each square's step number.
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
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] = &[Self::Grid, Self::List, Self::Algebraic, Self::Json, Self::Moves];

    /// The name that `--format` takes, which is also the extension that picks it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::List => "list",
            Self::Algebraic => "algebraic",
            Self::Json => "json",
            Self::Moves => "moves",
        }
    }

    /// Fails if no tour of `problem` could be written in this format, within `memory` bytes.
    pub fn admit(self, problem: &Problem, memory: u64) -> Result<(), Unwritable> {
        let (needed, count) = (spell::grid_memory(problem.board()), Moves::of(problem).max_degree());
        match self {
            Self::Grid if needed > memory => Err(Unwritable::Grid { needed, memory }),
            Self::Moves if count > moves::ALPHABET.len() => Err(Unwritable::Moves(count)),
            _ => Ok(()),
        }
    }

    /// The characters in a line of the grid of `problem`.
    pub fn grid_width(problem: &Problem) -> u64 {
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
            Self::Grid => spell::cell_width(problem) as f64,
            Self::List => mean_length(rows, 10) + mean_length(cols, 10) + 5.0,
            Self::Json => mean_length(rows, 10) + mean_length(cols, 10) + 4.0,
            Self::Algebraic => mean_length(rows, 10) + mean_length(cols, 26) + 1.0,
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
        let mut out = BufWriter::with_capacity(1 << 16, out);
        match (self, format) {
            (_, Format::Json) => json::write_answer(&mut out, self, problem, cost),
            (Self::Found { tour, .. }, Format::Grid) => spell::grid(&mut out, tour),
            (Self::Found { tour, .. }, Format::List) => {
                spell::pairs(&mut out, tour, ["(", ")", ", "]).and_then(|()| writeln!(out))
            }
            (Self::Found { tour, .. }, Format::Algebraic) => {
                spell::algebraic(&mut out, tour).and_then(|()| writeln!(out))
            }
            (Self::Found { tour, .. }, Format::Moves) => moves::write(&mut out, tour),
            (Self::None { reason, .. }, _) => writeln!(out, "{NONE_PREFIX}{reason}"),
            (Self::Unknown { reason, .. }, _) => writeln!(out, "{UNKNOWN_PREFIX}{reason}"),
        }?;
        out.flush()
    }
}
