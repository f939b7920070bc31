//! The stored form of a problem, which every file that ktour writes for itself carries.
//!
//! Squares in it are `[row, column]` or `[layer, row, column]` from 1, whatever the origin of the text around it, and
//! vertices are their numbers from 1, whatever their names. Unknown keys are refused: a rule that this version would
//! ignore must not be dropped silently.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Board, BoardError, Domain, Network, NetworkError, Piece, PieceError, Problem, ProblemBuilder, ProblemError, Rule,
    Square, UnknownInvariant,
};

const VERSION: u32 = 1;

/// A problem as plain data. Two problems ask the same question exactly when these are equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SerialProblem {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layers: Option<u64>,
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
    r#use: Vec<[Place; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    begin: Vec<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    through: Vec<Place>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    magic: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    uncrossed: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    holes: Vec<Coordinates>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    graph: Option<SerialNetwork>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a square is [row, column] or [layer, row, column], and a vertex is a number")]
enum Place {
    Cell(Coordinates),
    Vertex(u64),
}

impl Place {
    fn square(self, board: &Board) -> Result<Square, SerialError> {
        match self {
            Self::Cell(cell) => cell.square(board),
            Self::Vertex(number) => Coordinates { layer: None, row: 1, col: number }.square(board),
        }
    }
}

/// A cell, from 1. This is no untagged enum, which would be slow to read on millions of holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Coordinates {
    layer: Option<u64>,
    row: u64,
    col: u64,
}

impl Coordinates {
    fn of(square: Square, board: &Board) -> Self {
        let [layer, row, col] = board.locate(square).map(|number| number + 1);
        Self { layer: board.layers().map(|_| layer), row, col }
    }

    fn square(self, board: &Board) -> Result<Square, SerialError> {
        let numbers = [self.layer.unwrap_or(1), self.row, self.col];
        match (self.layer, board.layers()) {
            _ if numbers.contains(&0) => Err(SerialError::ZeroCoordinate),
            (None, None) => Ok(Square::new(self.row - 1, self.col - 1)),
            (Some(_), Some(_)) => board.square_in_layer(numbers.map(|number| number - 1)).ok_or(SerialError::Layers),
            _ => Err(SerialError::Layers),
        }
    }
}

impl Serialize for Coordinates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.layer.into_iter().chain([self.row, self.col]))
    }
}

impl<'de> Deserialize<'de> for Coordinates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// Two numbers, and perhaps a third.
        #[derive(Deserialize)]
        #[serde(expecting = "[row, column] or [layer, row, column]")]
        struct Numbers(u64, u64, #[serde(default)] Option<u64>);
        Ok(match Numbers::deserialize(deserializer)? {
            Numbers(row, col, None) => Self { layer: None, row, col },
            Numbers(layer, row, Some(col)) => Self { layer: Some(layer), row, col },
        })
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
    /// A square has a layer and the board has none, or the other way round, or it lies outside the box.
    #[error("a square of a stored problem is [row, column], or in a box [layer, row, column] within its sides")]
    Layers,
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
        let board = problem.board();
        let place = |square: Square| match problem.network() {
            Some(_) => Place::Vertex(square.col() + 1),
            None => Place::Cell(Coordinates::of(square, board)),
        };
        let pairs = |moves: &[(Square, Square)]| moves.iter().map(|&(a, b)| [place(a), place(b)]).collect();
        let mut stored = Self {
            version: VERSION,
            closed: problem.is_closed(),
            start: problem.start().map(place),
            end: problem.end().map(place),
            ..Self::default()
        };
        for rule in problem.rules() {
            match rule {
                Rule::GivenMoves(moves) => stored.given = pairs(moves),
                Rule::Clues(clues) => stored.clues = clues.iter().map(|&(step, at)| (step, place(at))).collect(),
                Rule::Invariant(invariant) => stored.invariant = Some(invariant.to_string()),
                Rule::AvoidedMoves(moves) => stored.avoid = pairs(moves),
                Rule::UsedMoves(moves) => stored.r#use = pairs(moves),
                Rule::Beginning(path) => stored.begin = path.iter().copied().map(place).collect(),
                Rule::Order(squares) => stored.through = squares.iter().copied().map(place).collect(),
                Rule::Magic => stored.magic = true,
                Rule::Uncrossed => stored.uncrossed = true,
                // These are stored inside the graph.
                Rule::FixedEdges(_) => {}
            }
        }
        match problem.domain() {
            Domain::Graph(network) => Self { graph: Some(SerialNetwork::of(network, problem.fixed_edges())), ..stored },
            Domain::Grid(_) | Domain::Cuboid(_) => Self {
                layers: board.layers(),
                rows: Some(board.sides()[1]),
                cols: Some(board.cols()),
                piece: problem.domain().piece().map(Piece::to_string),
                wrap: Some(problem.domain().wrap().to_string()),
                holes: board.holes().map(|hole| Coordinates::of(hole, board)).collect(),
                ..stored
            },
        }
    }

    /// The problem that this describes.
    pub fn to_problem(&self) -> Result<Problem, SerialError> {
        if self.version != VERSION {
            return Err(SerialError::Version(self.version));
        }
        let domain = self.domain()?;
        let board = domain.board().clone();
        let all = |places: &[Place]| places.iter().map(|place| place.square(&board)).collect::<Result<Vec<_>, _>>();
        let builder = domain.closed(self.closed).magic(self.magic).uncrossed(self.uncrossed);
        let mut builder = builder.begin(all(&self.begin)?).through(all(&self.through)?);
        if let Some(start) = self.start {
            builder = builder.start(start.square(&board)?);
        }
        if let Some(end) = self.end {
            builder = builder.end(end.square(&board)?);
        }
        if let Some(invariant) = &self.invariant {
            builder = builder.invariant(invariant.parse()?);
        }
        for [from, to] in &self.given {
            builder = builder.given_move(from.square(&board)?, to.square(&board)?);
        }
        for (step, place) in &self.clues {
            builder = builder.clue(*step, place.square(&board)?);
        }
        for [a, b] in &self.avoid {
            builder = builder.avoid(a.square(&board)?, b.square(&board)?);
        }
        for [a, b] in &self.r#use {
            builder = builder.use_move(a.square(&board)?, b.square(&board)?);
        }
        Ok(builder.build()?)
    }

    fn domain(&self) -> Result<ProblemBuilder, SerialError> {
        match (&self.graph, self.rows, self.cols, &self.piece, &self.wrap) {
            (Some(graph), None, None, None, None) if self.holes.is_empty() && self.layers.is_none() => {
                Ok(Problem::on_network(graph.to_network()?))
            }
            (None, Some(rows), Some(cols), Some(piece), Some(wrap)) => {
                let full = self.layers.map_or(Board::new(rows, cols), |layers| Board::cuboid(layers, rows, cols))?;
                let holes = self.holes.iter().map(|hole| hole.square(&full)).collect::<Result<Vec<_>, _>>()?;
                let board = full.with_holes(holes)?;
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
    fn version_1_holds_boxes_and_the_later_rules() {
        let cuboid = r#""layers":2,"rows":3,"cols":4,"piece":"knight","wrap":"none","closed":false,"start":[1,1,1]"#;
        let rules = r#""use":[[[1,1,2],[2,3,2]]],"begin":[[1,1,1],[2,1,3]],"through":[[2,2,2]],"holes":[[2,3,4]]"#;
        let flat = r#""rows":4,"cols":4,"piece":"king","wrap":"none","closed":true,"magic":true,"uncrossed":true"#;
        for rest in [format!("{cuboid},{rules}"), flat.into()] {
            let text = format!(r#"{{"version":1,{rest}}}"#);
            assert_eq!(serde_json::to_string(&SerialProblem::of(&read(&text).unwrap())).unwrap(), text);
        }
        for hole in ["[1,4,1]", "[1,1]"] {
            let text = format!(r#"{{"version":1,{cuboid},"holes":[{hole}]}}"#);
            assert!(read(&text).unwrap_err().contains("within its sides"), "{hole}");
        }
    }

    #[test]
    fn what_cannot_be_honoured_is_refused() {
        assert!(read(&VERSION_1.replace("\"version\":1", "\"version\":2")).unwrap_err().contains("version 2"));
        assert!(read(&VERSION_1.replace("\"holes\"", "\"walls\"")).unwrap_err().contains("walls"));
        assert!(read(&VERSION_1.replace("[5,6]", "[0,6]")).unwrap_err().contains("count from 1"));
    }
}
