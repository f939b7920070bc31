//! The problem flags, and how they join a board or a stored problem.

use ktour_problem::{
    Board, Invariant, Network, Origin, Piece, Problem, ProblemBuilder, ProblemError, Square, Wrap, notation,
};

use crate::{Cause, ReadError, StatedBoard};

/// What the user says about a problem apart from its board. `None` means that the flag was not given.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    /// Whether the tour must be closed.
    pub closed: bool,
    /// The first square, in any notation.
    pub start: Option<String>,
    /// The last square, in any notation.
    pub end: Option<String>,
    /// The piece.
    pub piece: Option<Piece>,
    /// Which edges adjoin.
    pub wrap: Option<Wrap>,
    /// The symmetry that the drawing must have.
    pub invariant: Option<Invariant>,
    /// Whether a graph's edges are arcs.
    pub directed: bool,
    /// Where rows and columns are counted from.
    pub origin: Option<Origin>,
    /// The mark of a hole in a map or a grid.
    pub hole: Option<char>,
}

impl Flags {
    /// The problem that these flags state on a board. An error with a line points into the board's file.
    pub fn problem(&self, stated: &StatedBoard) -> Result<Problem, ReadError> {
        stated.piece.as_ref().map_or(Ok(()), |piece| agree("--piece", self.piece.as_ref(), piece))?;
        stated.wrap.map_or(Ok(()), |wrap| agree("--wrap", self.wrap, wrap))?;
        let network = stated.graph.as_ref().map(|graph| graph.network(self.directed)).transpose()?;
        let builder = match &network {
            Some(network) => Problem::on_network(network.clone()),
            None if self.directed => {
                return Err(Cause::Ambiguous("--directed is for graphs, and this is a board").into());
            }
            None => Problem::builder(stated.board.clone()),
        };
        let builder = builder
            .piece(self.piece.clone().or(stated.piece.clone()).unwrap_or_default())
            .wrap(self.wrap.or(stated.wrap).unwrap_or_default());
        self.add_demands(builder, stated, network.as_deref())
    }

    /// The problem that a file carries, with the demands that the flags and `stated` add. They may not change it.
    pub fn tighten(&self, stored: &Problem, stated: Option<&StatedBoard>) -> Result<Problem, ReadError> {
        let (board, network) = (stored.board(), stored.network());
        if let Some(stated) = stated.filter(|stated| !stated.has_ground_of(stored)) {
            return Err(Cause::Contradiction { flag: "--board".into(), stored: ground(stored, Some(stated)) }.into());
        } else if self.directed && !network.is_some_and(Network::is_directed) {
            return Err(Cause::Contradiction { flag: "--directed".into(), stored: ground(stored, None) }.into());
        }
        let mut stated = stated.cloned().unwrap_or_else(|| board.clone().into());
        let of_board = (stated.piece.as_ref(), stated.wrap, stated.invariant);
        for (by, (piece, wrap, invariant)) in
            [("", (self.piece.as_ref(), self.wrap, self.invariant)), ("--board with ", of_board)]
        {
            let blame = |cause| match cause {
                Cause::Contradiction { flag, stored } => Cause::Contradiction { flag: format!("{by}{flag}"), stored },
                other => other,
            };
            agree("--piece", piece, stored.piece()).map_err(blame)?;
            agree("--wrap", wrap, stored.wrap()).map_err(blame)?;
            stored.invariant().map_or(Ok(()), |fixed| agree("--invariant", invariant, fixed)).map_err(blame)?;
        }
        let name = |square| stored.name(square);
        for (flag, text, fixed) in [("--start", &self.start, stored.start()), ("--end", &self.end, stored.end())] {
            if let Some(fixed) = fixed {
                agree(flag, self.square(flag, text, board, network)?.map(name), name(fixed))?;
            }
        }
        stated.closed |= stored.is_closed();
        self.add_demands(stored.to_builder(), &stated, network).map_err(|error| ReadError { line: None, ..error })
    }

    /// The problem that a file settles, which the flags and `stated` may repeat but not add to.
    pub fn confirm(&self, stored: &Problem, stated: Option<&StatedBoard>) -> Result<Problem, ReadError> {
        let asked = Self { origin: self.origin.or(Some(stored.origin())), ..self.clone() }.tighten(stored, stated)?;
        let additions = [
            (asked.is_closed() != stored.is_closed(), "--closed", "a tour that need not be closed"),
            (asked.start() != stored.start(), "--start", "no start"),
            (asked.end() != stored.end(), "--end", "no end"),
            (asked.invariant() != stored.invariant(), "--invariant", "no symmetry"),
            (asked.given_moves() != stored.given_moves(), "--board", "other given moves"),
            (asked.clues() != stored.clues(), "--board", "other clues"),
        ];
        match additions.into_iter().find(|addition| addition.0) {
            Some((_, flag, stored)) => Err(Cause::Contradiction { flag: flag.into(), stored: stored.into() }.into()),
            None => Ok(asked),
        }
    }

    fn add_demands(
        &self,
        builder: ProblemBuilder,
        stated: &StatedBoard,
        network: Option<&Network>,
    ) -> Result<Problem, ReadError> {
        if let Some(invariant) = stated.invariant {
            agree("--invariant", self.invariant, invariant)?;
        }
        let mut builder = builder.closed(self.closed || stated.closed).origin(self.origin.unwrap_or_default());
        if let Some(start) = self.square("--start", &self.start, &stated.board, network)? {
            builder = builder.start(start);
        }
        if let Some(end) = self.square("--end", &self.end, &stated.board, network)? {
            builder = builder.end(end);
        }
        if let Some(invariant) = self.invariant.or(stated.invariant) {
            builder = builder.invariant(invariant);
        }
        let builder = stated.given.iter().fold(builder, |builder, given| builder.given_move(given.from, given.to));
        let builder = stated.clues.iter().fold(builder, |builder, clue| builder.clue(clue.step, clue.square));
        builder.build().map_err(|error| {
            let line = match error {
                ProblemError::BadGivenMove { position, .. } => stated.given.get(position).map(|given| given.line),
                ProblemError::BadClue { step, .. } => {
                    stated.clues.iter().find(|clue| clue.step == step).map(|clue| clue.line)
                }
                _ => None,
            };
            ReadError { line, ..error.into() }
        })
    }

    fn square(
        &self,
        flag: &'static str,
        text: &Option<String>,
        board: &Board,
        network: Option<&Network>,
    ) -> Result<Option<Square>, Cause> {
        if let Some((name, network)) = text.as_deref().zip(network) {
            let vertex = network.vertex(name).or_else(|| network.vertex(name.trim()));
            return vertex
                .map(|vertex| Some(Network::square(vertex)))
                .ok_or_else(|| Cause::NoVertex(flag, name.into()));
        }
        let parse = |text| notation::parse(text, board, self.origin.unwrap_or_default());
        text.as_deref().map(parse).transpose().map_err(|error| Cause::Square(flag, error))
    }
}

/// What `problem` is on, in words that set it apart from `other`.
fn ground(problem: &Problem, other: Option<&StatedBoard>) -> String {
    let board = problem.board();
    let is_alike = other.is_some_and(|other| {
        let has_shape = (other.board.rows(), other.board.cols()) == (board.rows(), board.cols());
        has_shape && other.graph.is_some() == problem.network().is_some()
    });
    let (ground, difference) = match problem.network() {
        Some(network) => {
            let kind = if network.is_directed() { "a directed" } else { "an undirected" };
            (format!("{kind} graph of {} vertices", network.vertex_count()), " with other edges or names")
        }
        None => (format!("a board of {}x{}", board.rows(), board.cols()), " with other holes"),
    };
    ground + if is_alike { difference } else { "" }
}

/// Fails if a flag was given with another value than the one that a file stores.
pub(crate) fn agree<T: PartialEq + std::fmt::Display>(flag: &str, given: Option<T>, stored: T) -> Result<(), Cause> {
    match given.filter(|given| *given != stored) {
        Some(given) => {
            Err(Cause::Contradiction { flag: format!("{flag} {given}"), stored: format!("{flag} {stored}") })
        }
        None => Ok(()),
    }
}
