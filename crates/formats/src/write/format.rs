//! The formats that a tour can be written in, and what each can hold.

use ktour_problem::{Domain, Problem};
use ktour_stop::Bytes;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::squares;
use crate::error::UnknownName;
use crate::message::{Message, Setting, message};
use crate::moves::ALPHABET;

/// A way to write an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", parse_err_ty = UnknownName, parse_err_fn = UnknownName::new)]
#[non_exhaustive]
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
    pub const ALL: &'static [Self] = Self::VARIANTS;

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The file extensions that stand for it.
    pub fn extensions(self) -> impl Iterator<Item = &'static str> {
        let usual = [(Self::Tsplib, "tour"), (Self::Asp, "lp")].into_iter().find(|usual| usual.0 == self);
        [self.name()].into_iter().chain(usual.map(|usual| usual.1))
    }

    /// Tests whether a tour of `problem` can be written in this format within `memory` bytes.
    ///
    /// # Errors
    /// If it cannot, so that no search is wasted.
    pub fn admit(self, problem: &Problem, memory: u64) -> Result<(), Unwritable> {
        match (problem.domain(), self) {
            (Domain::Graph(_), Self::Algebraic | Self::Moves | Self::Asp) => Err(Unwritable::NeedsBoard(self)),
            (Domain::Cuboid(_), Self::Algebraic | Self::Asp) => Err(Unwritable::NeedsRectangle(self)),
            (Domain::Grid(_) | Domain::Cuboid(_), Self::Grid) if squares::grid_memory(problem.board()) > memory => {
                Err(Unwritable::GridTooLarge { needed: squares::grid_memory(problem.board()), memory })
            }
            (Domain::Grid(_) | Domain::Cuboid(_), Self::Moves) if problem.moves().max_degree() > ALPHABET.len() => {
                Err(Unwritable::TooManyMoves(problem.moves().max_degree()))
            }
            _ => Ok(()),
        }
    }

    /// The characters in a line of the grid of `problem`. It is 0 for a graph, whose one line may wrap.
    #[doc(hidden)]
    pub fn grid_width(problem: &Problem) -> u64 {
        if problem.network().is_some() {
            0
        } else {
            problem.board().cols().saturating_mul(squares::cell_width(problem)) - 1
        }
    }

    /// Roughly how many bytes a tour of `problem` takes.
    #[doc(hidden)]
    pub fn size(self, problem: &Problem) -> u64 {
        let mean_length = |side: u64, base: u64| {
            let powers = std::iter::successors(Some(1u64), |power| power.checked_mul(base));
            powers.map(|power| (side + 1).saturating_sub(power) as f64).sum::<f64>() / side as f64
        };
        let (rows, cols) = (problem.board().rows(), problem.board().cols());
        let each = match self {
            _ if problem.network().is_some() => squares::cell_width(problem) as f64,
            Self::Grid | Self::Tsplib => squares::cell_width(problem) as f64,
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
#[error("{}", self.message())]
#[non_exhaustive]
pub enum Unwritable {
    /// A grid needs a number for every cell in memory at once.
    GridTooLarge {
        /// The bytes that it would take.
        needed: u64,
        /// The memory limit, in bytes.
        memory: u64,
    },
    /// The piece has this many moves, which is more than the moves format has letters for.
    TooManyMoves(usize),
    /// This format names squares by their place on a board, and the problem is on a graph.
    NeedsBoard(Format),
    /// This format has no names for the layers of a box.
    NeedsRectangle(Format),
}

impl Unwritable {
    /// The cause in words, with the formats that would do. `Display` shows this.
    pub fn message(&self) -> Message {
        let instead = |first: Format, others| message!["; use ", Setting::Format.set_to(first), others];
        match *self {
            Self::GridTooLarge { needed, memory } => {
                let [needed, memory] = [needed, memory].map(|bytes| Bytes(bytes.into()));
                let fault =
                    format!("this board is too large for a grid, which needs {needed} of memory where the limit (");
                let instead = instead(Format::Moves, ", list, algebraic or json, which need none");
                message![fault, Setting::Memory, format!(") is {memory}"), instead]
            }
            Self::TooManyMoves(count) => message![
                format!("this piece has {count} moves, and the moves format has letters for {}", ALPHABET.len()),
                instead(Format::List, ", algebraic or json"),
            ],
            Self::NeedsRectangle(format) => message![
                format!("the {format} format needs a rectangle, and this is a box"),
                instead(Format::List, ", grid, json, moves or tsplib"),
            ],
            Self::NeedsBoard(format) => message![
                format!("the {format} format needs a board, and this is a graph"),
                instead(Format::List, ", json or tsplib"),
            ],
        }
    }
}
