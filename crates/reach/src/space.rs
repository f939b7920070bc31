//! Where a piece moves, and the names of the places there.

use ktour_problem::{Network, Piece, Problem, Square, notation};

use crate::ReachError;

/// A row and a column: from 0 on a board, and as written on the infinite one. Vertex `v` of a graph is `[0, v]`.
///
/// It is wider than the squares that may be asked about, because a path may step beyond them.
pub type Place = [i128; 2];

/// What a piece moves on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Space {
    /// The board or the graph of a problem. What the problem demands of a tour plays no part.
    Finite(Problem),
    /// The board without edges.
    Infinite(Piece),
}

pub(crate) fn place(square: Square) -> Place {
    [square.row().into(), square.col().into()]
}

/// A place that no board has becomes a square that none has.
pub(crate) fn square(place: Place) -> Square {
    let [row, col] = place.map(|n| u64::try_from(n).unwrap_or(u64::MAX));
    Square::new(row, col)
}

pub(crate) fn add(a: Place, b: Place) -> Place {
    [a[0] + b[0], a[1] + b[1]]
}

/// The leaps of a piece in all their directions.
pub(crate) fn leaps(piece: &Piece) -> Vec<Place> {
    let turned = piece.leaps().iter().flat_map(|&(a, b)| [[a, b], [b, a]]).map(|leap| leap.map(i128::from));
    let mut all: Vec<_> = turned.flat_map(|[a, b]| [[a, b], [a, -b], [-a, b], [-a, -b]]).collect();
    all.sort_unstable();
    all.dedup();
    all
}

impl Space {
    /// Reads a square in any notation, the name of a vertex, or on the infinite board two 64-bit integers.
    pub fn parse(&self, text: &str) -> Result<Place, ReachError> {
        let found = match self {
            Self::Infinite(_) => parse_pair(text).ok_or_else(|| {
                let range = format!("each from {} to {}", i64::MIN, i64::MAX);
                format!("{text:?} is not a square of the infinite board; write row,column, such as -1,2, {range}")
            }),
            Self::Finite(problem) => match problem.network() {
                Some(network) => network
                    .vertex(text)
                    .map(|vertex| place(Network::square(vertex)))
                    .ok_or_else(|| format!("the graph has no vertex named {text:?}")),
                None => notation::parse(text, problem.board(), problem.origin()).map(place).map_err(|error| {
                    let negative = parse_pair(text).is_some_and(|pair| pair.iter().any(|&n| n < 0));
                    format!("{error}{}", if negative { "; negative squares need --board infinite" } else { "" })
                }),
            },
        };
        self.require(found.map_err(ReachError::BadSquare)?)
    }

    pub(crate) fn require(&self, at: Place) -> Result<Place, ReachError> {
        let fault = match self {
            Self::Infinite(_) if at.iter().all(|&n| i64::try_from(n).is_ok()) => return Ok(at),
            Self::Infinite(_) => "past the 64-bit integers".into(),
            Self::Finite(problem) if problem.board().contains(square(at)) => return Ok(at),
            Self::Finite(problem) => {
                let fault = if problem.board().index_of(square(at)).is_some() { "a hole" } else { "off the board" };
                format!("{fault}; {}", notation::help(problem.board(), problem.origin()))
            }
        };
        Err(ReachError::BadSquare(format!("{} is {fault}", self.name(at))))
    }

    /// A place as messages show it.
    pub fn name(&self, at: Place) -> String {
        match self {
            Self::Infinite(_) => format!("{},{}", at[0], at[1]),
            Self::Finite(problem) => problem.name(square(at)),
        }
    }

    pub(crate) fn network(&self) -> Option<&Network> {
        match self {
            Self::Infinite(_) => None,
            Self::Finite(problem) => problem.network(),
        }
    }

    pub(crate) fn piece(&self) -> &Piece {
        match self {
            Self::Infinite(piece) => piece,
            Self::Finite(problem) => problem.piece(),
        }
    }
}

fn parse_pair(text: &str) -> Option<Place> {
    let (row, col) = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',')?;
    let [row, col] = [row, col].map(|part| part.trim().parse::<i64>().ok());
    Some([row?.into(), col?.into()])
}
