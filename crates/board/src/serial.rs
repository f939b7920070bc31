//! The stored form of a problem, which every file that ktour writes for itself carries.
//!
//! Squares in it are `[row, column]` from 1, whatever the origin of the text around it. Unknown keys are refused:
//! a rule that this version would ignore must not be dropped silently.

use serde::{Deserialize, Serialize};

use crate::{Board, BoardError, PieceError, Problem, ProblemError, Square};

const VERSION: u32 = 1;

/// A problem as plain data. Two problems ask the same question exactly when these are equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SerialProblem {
    version: u32,
    rows: u64,
    cols: u64,
    piece: String,
    wrap: String,
    closed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<[u64; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    end: Option<[u64; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    given: Vec<[[u64; 2]; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    holes: Vec<[u64; 2]>,
}

/// Why stored data is not a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SerialError {
    /// A later ktour wrote it.
    #[error("the problem is stored in version {0} of the format, and this ktour reads version {VERSION}")]
    Version(u32),
    /// A coordinate is 0.
    #[error("the squares of a stored problem count from 1, but one has a 0")]
    ZeroCoordinate,
    /// The board is ill formed.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The piece is ill formed.
    #[error(transparent)]
    Piece(#[from] PieceError),
    /// The parts do not fit together.
    #[error(transparent)]
    Problem(#[from] ProblemError),
}

impl SerialProblem {
    /// The stored form of `problem`.
    pub fn of(problem: &Problem) -> Self {
        let pair = |square: Square| [square.row() + 1, square.col() + 1];
        Self {
            version: VERSION,
            rows: problem.board().rows(),
            cols: problem.board().cols(),
            piece: problem.piece().to_string(),
            wrap: problem.wrap().to_string(),
            closed: problem.is_closed(),
            start: problem.start().map(pair),
            end: problem.end().map(pair),
            given: problem.given_moves().iter().map(|&(from, to)| [pair(from), pair(to)]).collect(),
            holes: problem.board().holes().map(pair).collect(),
        }
    }

    /// The problem that this describes.
    pub fn to_problem(&self) -> Result<Problem, SerialError> {
        if self.version != VERSION {
            return Err(SerialError::Version(self.version));
        }
        let square = |&[row, col]: &[u64; 2]| match (row, col) {
            (1.., 1..) => Ok(Square::new(row - 1, col - 1)),
            _ => Err(SerialError::ZeroCoordinate),
        };
        let holes = self.holes.iter().map(square).collect::<Result<Vec<_>, _>>()?;
        let mut builder = Problem::builder(Board::new(self.rows, self.cols)?.with_holes(holes)?)
            .piece(self.piece.parse()?)
            .wrap(self.wrap.parse()?)
            .closed(self.closed);
        if let Some(start) = &self.start {
            builder = builder.start(square(start)?);
        }
        if let Some(end) = &self.end {
            builder = builder.end(square(end)?);
        }
        for [from, to] in &self.given {
            builder = builder.given_move(square(from)?, square(to)?);
        }
        Ok(builder.build()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Users have this text in their files, so it must always read as it does here.
    const VERSION_1: &str = concat!(
        r#"{"version":1,"rows":5,"cols":6,"piece":"knight+2,5","wrap":"cols","closed":true,"#,
        r#""start":[1,1],"end":[2,3],"given":[[[1,1],[3,2]]],"holes":[[5,6]]}"#
    );

    fn read(text: &str) -> Result<Problem, String> {
        let serial: SerialProblem = serde_json::from_str(text).map_err(|error| error.to_string())?;
        serial.to_problem().map_err(|error| error.to_string())
    }

    #[test]
    fn version_1_reads_and_writes_back() {
        let problem = read(VERSION_1).unwrap();
        assert_eq!(problem.end(), Some(Square::new(1, 2)));
        assert!(!problem.board().contains(Square::new(4, 5)));
        assert_eq!(serde_json::to_string(&SerialProblem::of(&problem)).unwrap(), VERSION_1);
    }

    #[test]
    fn what_cannot_be_honoured_is_refused() {
        assert!(read(&VERSION_1.replace("\"version\":1", "\"version\":2")).unwrap_err().contains("version 2"));
        assert!(read(&VERSION_1.replace("\"holes\"", "\"walls\"")).unwrap_err().contains("walls"));
        assert!(read(&VERSION_1.replace("[5,6]", "[0,6]")).unwrap_err().contains("count from 1"));
    }
}
