//! The stored form of a problem, which every file that ktour writes for itself carries.
//!
//! Squares in it are `[row, column]` from 1, whatever the origin of the text around it, and vertices are their numbers
//! from 1, whatever their names. Unknown keys are refused: a rule that this version would ignore must not be dropped
//! silently.

use serde::{Deserialize, Serialize};

use crate::{
    Board, BoardError, Domain, Network, NetworkError, PieceError, Problem, ProblemBuilder, ProblemError, Rule, Square,
    UnknownInvariant,
};

const VERSION: u32 = 1;

/// A problem as plain data. Two problems ask the same question exactly when these are equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SerialProblem {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rows: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cols: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    piece: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wrap: Option<String>,
    closed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Place>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    end: Option<Place>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    invariant: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    given: Vec<[Place; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    clues: Vec<(u64, Place)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    avoid: Vec<[Place; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    holes: Vec<[u64; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    graph: Option<SerialNetwork>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a square is [row, column], and a vertex is a number")]
enum Place {
    Cell([u64; 2]),
    Vertex(u64),
}

impl Place {
    fn square(self) -> Result<Square, SerialError> {
        match self {
            Self::Cell([row, col]) if row > 0 && col > 0 => Ok(Square::new(row - 1, col - 1)),
            Self::Vertex(number @ 1..) => Ok(Square::new(0, number - 1)),
            _ => Err(SerialError::ZeroCoordinate),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SerialNetwork {
    vertices: u64,
    directed: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    names: Vec<String>,
    edges: Vec<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fixed: Vec<[u32; 2]>,
}

impl SerialNetwork {
    fn of(network: &Network, fixed: &[(u32, u32)]) -> Self {
        let pair = |(a, b): (u32, u32)| [a + 1, b + 1];
        Self {
            vertices: network.vertex_count(),
            directed: network.is_directed(),
            names: network.names().to_vec(),
            edges: network.edges().map(pair).collect(),
            fixed: fixed.iter().copied().map(pair).collect(),
        }
    }

    fn to_network(&self) -> Result<Network, SerialError> {
        let pair = |&[a, b]: &[u32; 2]| a.checked_sub(1).zip(b.checked_sub(1)).ok_or(SerialError::ZeroCoordinate);
        let pairs = |edges: &[[u32; 2]]| edges.iter().map(pair).collect::<Result<Vec<_>, _>>();
        let network = Network::new(self.vertices, &pairs(&self.edges)?, &pairs(&self.fixed)?, self.directed)?;
        Ok(if self.names.is_empty() { network } else { network.with_names(self.names.clone())? })
    }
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
    /// It has neither a board nor a graph, or parts of both.
    #[error("a stored problem has either rows, cols, piece and wrap, or a graph")]
    Domain,
    /// The graph is ill formed.
    #[error(transparent)]
    Network(#[from] NetworkError),
    /// The symmetry is not known.
    #[error(transparent)]
    Invariant(#[from] UnknownInvariant),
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
        let place = |square: Square| match problem.network() {
            Some(_) => Place::Vertex(square.col() + 1),
            None => Place::Cell(pair(square)),
        };
        let mut stored = Self {
            version: VERSION,
            closed: problem.is_closed(),
            start: problem.start().map(place),
            end: problem.end().map(place),
            ..Self::default()
        };
        for rule in problem.rules() {
            match rule {
                Rule::GivenMoves(moves) => stored.given = moves.iter().map(|&(a, b)| [place(a), place(b)]).collect(),
                Rule::Clues(clues) => stored.clues = clues.iter().map(|&(step, at)| (step, place(at))).collect(),
                Rule::Invariant(invariant) => stored.invariant = Some(invariant.to_string()),
                Rule::AvoidedMoves(moves) => stored.avoid = moves.iter().map(|&(a, b)| [place(a), place(b)]).collect(),
                // These are stored inside the graph.
                Rule::FixedEdges(_) => {}
            }
        }
        match problem.domain() {
            Domain::Graph(network) => Self { graph: Some(SerialNetwork::of(network, problem.fixed_edges())), ..stored },
            Domain::Grid(grid) => Self {
                rows: Some(grid.board().rows()),
                cols: Some(grid.board().cols()),
                piece: Some(grid.piece().to_string()),
                wrap: Some(grid.wrap().to_string()),
                holes: grid.board().holes().map(pair).collect(),
                ..stored
            },
        }
    }

    /// The problem that this describes.
    pub fn to_problem(&self) -> Result<Problem, SerialError> {
        if self.version != VERSION {
            return Err(SerialError::Version(self.version));
        }
        let mut builder = self.domain()?.closed(self.closed);
        if let Some(start) = self.start {
            builder = builder.start(start.square()?);
        }
        if let Some(end) = self.end {
            builder = builder.end(end.square()?);
        }
        if let Some(invariant) = &self.invariant {
            builder = builder.invariant(invariant.parse()?);
        }
        for [from, to] in &self.given {
            builder = builder.given_move(from.square()?, to.square()?);
        }
        for (step, place) in &self.clues {
            builder = builder.clue(*step, place.square()?);
        }
        for [a, b] in &self.avoid {
            builder = builder.avoid(a.square()?, b.square()?);
        }
        Ok(builder.build()?)
    }

    fn domain(&self) -> Result<ProblemBuilder, SerialError> {
        match (&self.graph, self.rows, self.cols, &self.piece, &self.wrap) {
            (Some(graph), None, None, None, None) if self.holes.is_empty() => {
                Ok(Problem::on_network(graph.to_network()?))
            }
            (None, Some(rows), Some(cols), Some(piece), Some(wrap)) => {
                let holes = self.holes.iter().map(|&hole| Place::Cell(hole).square()).collect::<Result<Vec<_>, _>>()?;
                let board = Board::new(rows, cols)?.with_holes(holes)?;
                Ok(Problem::builder(board).piece(piece.parse()?).wrap(wrap.parse()?))
            }
            _ => Err(SerialError::Domain),
        }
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
    fn version_1_holds_clues_symmetries_and_graphs() {
        let board = r#""rows":5,"cols":5,"piece":"king","wrap":"none","closed":false,"invariant":"rot180""#;
        let graph =
            r#""graph":{"vertices":3,"directed":true,"names":["x","y","z"],"edges":[[1,2],[3,2]],"fixed":[[3,2]]}"#;
        for rest in [format!(r#"{board},"clues":[[4,[2,2]]]"#), format!(r#""closed":false,"start":3,{graph}"#)] {
            let text = format!(r#"{{"version":1,{rest}}}"#);
            assert_eq!(serde_json::to_string(&SerialProblem::of(&read(&text).unwrap())).unwrap(), text);
        }
    }

    #[test]
    fn what_cannot_be_honoured_is_refused() {
        assert!(read(&VERSION_1.replace("\"version\":1", "\"version\":2")).unwrap_err().contains("version 2"));
        assert!(read(&VERSION_1.replace("\"holes\"", "\"walls\"")).unwrap_err().contains("walls"));
        assert!(read(&VERSION_1.replace("[5,6]", "[0,6]")).unwrap_err().contains("count from 1"));
    }
}
