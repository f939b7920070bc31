//! What the caller states about a problem, and how that is joined with what a file states.
//!
//! A new setting of the problem is added here, with a variant of [`Setting`] to name it. Every command, the comments of
//! a formula and the runs of a benchmark then take it from this file.

use std::collections::HashSet;
use std::fmt::Display;

use ktour_problem::{
    Board, Domain, Invariant, Network, Origin, Piece, Problem, ProblemBuilder, ProblemError, Rule, Square, Wrap,
    notation,
};

use crate::graph::line::tuple_spellings;
use crate::message::{Message, Setting, message};
use crate::{BoardFile, BoardKind, Cause, ReadError, ReadErrorKind};

/// What the caller states about a problem apart from its board, and how to read the board's file.
///
/// Whatever is not set is taken from the file, or else has its default. A setting that differs from the file is an
/// error. Each setter that takes an `Option` takes a plain value too.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ProblemSpec {
    pub(crate) closed: bool,
    pub(crate) start: Option<String>,
    pub(crate) end: Option<String>,
    pub(crate) piece: Option<Piece>,
    pub(crate) wrap: Option<Wrap>,
    pub(crate) invariant: Option<Invariant>,
    pub(crate) avoid: Vec<String>,
    pub(crate) directed: bool,
    pub(crate) origin: Option<Origin>,
    pub(crate) hole: Option<char>,
    pub(crate) input: Option<BoardKind>,
}

impl ProblemSpec {
    /// States nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the last square must be one move from the first.
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// The first square, as `3,5` (row and column), `e4` (chess) or `20` (index), or the name of a vertex.
    pub fn start<'a>(self, square: impl Into<Option<&'a str>>) -> Self {
        Self { start: square.into().map(String::from), ..self }
    }

    /// The last square, named as for [`ProblemSpec::start`].
    pub fn end<'a>(self, square: impl Into<Option<&'a str>>) -> Self {
        Self { end: square.into().map(String::from), ..self }
    }

    /// The piece. The default is the knight.
    pub fn piece(self, piece: impl Into<Option<Piece>>) -> Self {
        Self { piece: piece.into(), ..self }
    }

    /// Which edges of the board are glued.
    pub fn wrap(self, wrap: impl Into<Option<Wrap>>) -> Self {
        Self { wrap: wrap.into(), ..self }
    }

    /// The symmetry that the tour's drawing must have.
    pub fn invariant(self, invariant: impl Into<Option<Invariant>>) -> Self {
        Self { invariant: invariant.into(), ..self }
    }

    /// Adds moves that the tour must not make in either direction. Each is two squares joined by `-`, such as `b1-c3`.
    pub fn avoid(mut self, moves: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.avoid.extend(moves.into_iter().map(Into::into));
        self
    }

    /// Whether each edge of a graph is an arc from its first vertex to its second.
    pub fn directed(self, directed: bool) -> Self {
        Self { directed, ..self }
    }

    /// Where rows and columns are counted from. The default is 1.
    pub fn origin(self, origin: impl Into<Option<Origin>>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// The character that marks a hole in a map or a grid, besides `#`.
    pub fn hole(self, mark: impl Into<Option<char>>) -> Self {
        Self { hole: mark.into(), ..self }
    }

    /// The kind of board file. By default it is detected from the content.
    pub fn input(self, kind: impl Into<Option<BoardKind>>) -> Self {
        Self { input: kind.into(), ..self }
    }

    /// Whether the settings say that the file holds a graph.
    pub(crate) fn declares_graph(&self) -> bool {
        self.directed || self.input.is_some_and(BoardKind::can_be_graph)
    }

    /// The settings that are given, each with its value unless it is a switch.
    #[doc(hidden)]
    pub fn settings(&self) -> Vec<(Setting, Option<String>)> {
        let Self { closed, start, end, piece, wrap, invariant, avoid, directed, origin, hole, input } = self;
        let switch = |setting, is_on: bool| is_on.then_some((setting, None));
        let all = [
            valued(Setting::Input, *input),
            valued(Setting::Hole, *hole),
            switch(Setting::Directed, *directed),
            switch(Setting::Closed, *closed),
            valued(Setting::Start, start.as_ref()),
            valued(Setting::End, end.as_ref()),
            valued(Setting::Piece, piece.as_ref()),
            valued(Setting::Wrap, *wrap),
            valued(Setting::Invariant, *invariant),
            valued(Setting::Origin, origin.map(Origin::first)),
        ];
        all.into_iter().chain(avoid.iter().map(|text| valued(Setting::Avoid, Some(text)))).flatten().collect()
    }

    /// The problem that these settings state on a board.
    ///
    /// # Errors
    /// If a setting contradicts the file, or the problem is ill formed. A line in the error is one of the board's file.
    pub fn problem(&self, file: &BoardFile) -> Result<Problem, ReadError> {
        agree(Setting::Piece, self.piece.as_ref(), file.piece.as_ref())?;
        agree(Setting::Wrap, self.wrap, file.wrap)?;
        let network = file.graph.as_ref().map(|graph| graph.network(self.directed)).transpose()?;
        let builder = match &network {
            Some(network) => Problem::on_network(network.clone()),
            None if self.directed => {
                return Err(Cause::malformed(message![Setting::Directed, " is for graphs, and this is a board"]).into());
            }
            None => Problem::builder(file.board.clone()),
        };
        let builder = builder
            .piece(self.piece.clone().or(file.piece.clone()).unwrap_or_default())
            .wrap(self.wrap.or(file.wrap).unwrap_or_default());
        self.add_demands(builder, file, network.as_deref())
    }

    /// A `stored` problem, with the further demands of these settings and of a board's `file`.
    ///
    /// # Errors
    /// If they would change the stored problem, and not only add to it.
    pub fn tighten(&self, stored: &Problem, file: Option<&BoardFile>) -> Result<Problem, ReadError> {
        let (board, network) = (stored.board(), stored.network());
        if file.is_some_and(|file| !file.has_domain_of(stored)) {
            return Err(contradiction(Setting::Board, Setting::Board, describe_domain(stored, file)).into());
        } else if self.directed && !network.is_some_and(Network::is_directed) {
            return Err(contradiction(Setting::Directed, Setting::Directed, describe_domain(stored, None)).into());
        }
        let mut file = file.cloned().unwrap_or_else(|| board.clone().into());
        agree_on_geometry(self.piece.as_ref(), self.wrap, self.invariant, stored)?;
        agree_on_geometry(file.piece.as_ref(), file.wrap, file.invariant, stored).map_err(|cause| {
            let how = message![Setting::Board, " with ", cause.message()];
            Cause::Worded(ReadErrorKind::Contradiction(Setting::Board), how)
        })?;
        for (setting, name, fixed) in
            [(Setting::Start, &self.start, stored.start()), (Setting::End, &self.end, stored.end())]
        {
            if let (Some(name), Some(fixed)) = (name, fixed) {
                let given = self.square(setting, name, board, network)?;
                agree(setting, Some(stored.name(given)), Some(stored.name(fixed)))?;
            }
        }
        let avoided = self.avoid.iter().map(|text| self.square_pair(Setting::Avoid, text, board, network));
        let avoided = avoided.collect::<Result<HashSet<_>, _>>()?;
        let is_left_out = |&&(a, b): &&(Square, Square)| !avoided.contains(&(a, b)) && !avoided.contains(&(b, a));
        if let Some(&(a, b)) = stored.avoided_moves().iter().find(is_left_out).filter(|_| !avoided.is_empty()) {
            let stored_move = format!("an avoided move between {} and {} as well", stored.name(a), stored.name(b));
            return Err(contradiction(Setting::Avoid, Setting::Avoid, stored_move).into());
        }
        file.closed |= stored.is_closed();
        self.add_demands(stored.to_builder(), &file, network).map_err(|error| error.moved_to(None, None))
    }

    /// The settings of a `stored` problem that neither these nor the board's `file` state. The three must
    /// [agree](ProblemSpec::tighten).
    #[doc(hidden)]
    pub fn unstated(&self, stored: &Problem, file: &BoardFile) -> Vec<(Setting, Option<String>)> {
        let has_clue = |step| file.clues.iter().any(|clue| clue.step == step);
        let stated_by_file = [
            (Setting::Closed, file.closed),
            (Setting::Start, has_clue(1)),
            (Setting::End, has_clue(stored.square_count())),
            (Setting::Piece, file.piece.is_some()),
            (Setting::Wrap, file.wrap.is_some()),
            (Setting::Invariant, file.invariant.is_some()),
            (Setting::Directed, file.graph.as_ref().is_some_and(|graph| graph.has_arcs)),
        ];
        let by_flags = self.settings().into_iter().map(|(setting, _)| setting);
        let stated: Vec<_> = by_flags.chain(stated_by_file.into_iter().filter(|it| it.1).map(|it| it.0)).collect();
        let first = self.origin.unwrap_or_default().first();
        let name = |square: Square| match stored.network() {
            Some(network) => network.name(square.col() as u32),
            None => format!("{},{}", square.row() + first, square.col() + first),
        };
        let mut settings = spec_of(stored, &name).origin(None).settings();
        settings.retain(|(setting, _)| !stated.contains(setting));
        settings
    }

    /// A `stored` problem, which these settings and a board's `file` may repeat but not add to.
    #[doc(hidden)]
    pub fn confirm(&self, stored: &Problem, file: Option<&BoardFile>) -> Result<Problem, ReadError> {
        let asked = self.clone().origin(self.origin.or(Some(stored.origin()))).tighten(stored, file)?;
        let added_rule = asked.rules().iter().find(|rule| !stored.rules().contains(rule));
        let (setting, stored_instead) = match added_rule {
            _ if asked.is_closed() != stored.is_closed() => (Setting::Closed, "a tour that need not be closed"),
            _ if asked.start() != stored.start() => (Setting::Start, "no start"),
            _ if asked.end() != stored.end() => (Setting::End, "no end"),
            Some(Rule::Invariant(_)) => (Setting::Invariant, "no symmetry"),
            Some(Rule::AvoidedMoves(_)) => (Setting::Avoid, "fewer avoided moves"),
            Some(Rule::GivenMoves(_)) => (Setting::Board, "other given moves"),
            Some(Rule::Clues(_)) => (Setting::Board, "other clues"),
            Some(Rule::FixedEdges(_)) => (Setting::Board, "other fixed edges"),
            None => return Ok(asked),
        };
        Err(contradiction(setting, setting, stored_instead).into())
    }

    /// These settings with the origin that a file stores, which they must not contradict.
    pub(crate) fn with_stored_origin(&self, stored: Option<Origin>) -> Result<Self, Cause> {
        agree(Setting::Origin, self.origin.map(Origin::first), stored.map(Origin::first))?;
        Ok(self.clone().origin(stored.or(self.origin)))
    }

    /// The settings that name a square by its row and column, and so depend on the origin, if any do.
    pub(crate) fn dependent_on_origin(&self) -> Option<Message> {
        let has_pair = |name: &String| name.contains(',');
        if self.start.iter().chain(&self.end).any(has_pair) {
            return Some(message![Setting::Start, " or ", Setting::End]);
        }
        self.avoid.iter().any(has_pair).then(|| Setting::Avoid.into())
    }

    /// Adds the ends and the rules that these settings and `file` state, and builds the problem.
    fn add_demands(
        &self,
        builder: ProblemBuilder,
        file: &BoardFile,
        network: Option<&Network>,
    ) -> Result<Problem, ReadError> {
        // The piece, the wrap and `directed` are part of the domain, and `hole` and `input` only affect the reading.
        let Self { closed, start, end, invariant, avoid, origin, piece: _, wrap: _, directed: _, hole: _, input: _ } =
            self;
        agree(Setting::Invariant, *invariant, file.invariant)?;
        let mut builder = builder.closed(*closed || file.closed).origin(origin.unwrap_or_default());
        if let Some(name) = start {
            builder = builder.start(self.square(Setting::Start, name, &file.board, network)?);
        }
        if let Some(name) = end {
            builder = builder.end(self.square(Setting::End, name, &file.board, network)?);
        }
        if let Some(invariant) = invariant.or(file.invariant) {
            builder = builder.invariant(invariant);
        }
        for text in avoid {
            let (a, b) = self.square_pair(Setting::Avoid, text, &file.board, network)?;
            builder = builder.avoid(a, b);
        }
        let builder = file.given.iter().fold(builder, |builder, given| builder.given_move(given.from, given.to));
        let builder = file.clues.iter().fold(builder, |builder, clue| builder.clue(clue.step, clue.square));
        builder.build().map_err(|error| {
            let line = match error {
                ProblemError::BadGivenMove { position, .. } => file.given.get(position).map(|given| given.line),
                ProblemError::BadClue { step, .. } => {
                    file.clues.iter().find(|clue| clue.step == step).map(|clue| clue.line)
                }
                _ => None,
            };
            ReadError::from(error).moved_to(line, None)
        })
    }

    /// The two squares in `A-B`. The name of a vertex may have a hyphen too, so each hyphen is tried as the divider.
    fn square_pair(
        &self,
        setting: Setting,
        text: &str,
        board: &Board,
        network: Option<&Network>,
    ) -> Result<(Square, Square), Cause> {
        let square = |name| self.square(setting, name, board, network);
        let split_at = |(at, _)| Ok((square(&text[..at])?, square(&text[at + 1..])?));
        let (mut pairs, mut faults): (Vec<_>, Vec<_>) = text.match_indices('-').map(split_at).partition(Result::is_ok);
        let malformed = |fault| Err(Cause::malformed(message![setting, format!(": {text:?} {fault}")]));
        match (pairs.len(), faults.len()) {
            (1, _) => pairs.remove(0),
            (0, 1) => faults.remove(0),
            (0, _) => malformed("is not two squares or vertices joined by a hyphen, such as b1-c3"),
            _ => malformed("can be split into the names of two vertices in more than one way"),
        }
    }

    /// The square or vertex that `name`, the value of `setting`, stands for.
    fn square(&self, setting: Setting, name: &str, board: &Board, network: Option<&Network>) -> Result<Square, Cause> {
        let square = match network {
            Some(network) => (network.vertex(name).or_else(|| loosely_named(network, name)).map(Network::square))
                .ok_or_else(|| format!("the graph has no vertex named {name:?}")),
            None => notation::parse(name, board, self.origin.unwrap_or_default()).map_err(|error| error.to_string()),
        };
        square.map_err(|fault| Cause::malformed(message![setting, ": ", fault]))
    }
}

/// The vertex that `name` stands for, but for blanks round it. A tuple may also lack its blanks or its parentheses.
fn loosely_named(network: &Network, name: &str) -> Option<u32> {
    let name = name.trim();
    network.vertex(name).or_else(|| tuple_spellings(name).iter().find_map(|tuple| network.vertex(tuple)))
}

/// The settings that state `problem` on its board, with each square named by `name`. Defaults are left out.
pub(crate) fn spec_of(problem: &Problem, name: &dyn Fn(Square) -> String) -> ProblemSpec {
    let mut spec = ProblemSpec {
        closed: problem.is_closed(),
        start: problem.start().map(name),
        end: problem.end().map(name),
        origin: Some(problem.origin()).filter(|&origin| origin != Origin::default()),
        ..ProblemSpec::new()
    };
    for rule in problem.rules() {
        match rule {
            Rule::Invariant(invariant) => spec.invariant = Some(*invariant),
            Rule::AvoidedMoves(moves) => spec = spec.avoid(moves.iter().map(|&(a, b)| name(a) + "-" + &name(b))),
            // The board's file states these.
            Rule::GivenMoves(_) | Rule::Clues(_) | Rule::FixedEdges(_) => {}
        }
    }
    match problem.domain() {
        Domain::Graph(network) => spec.directed(network.is_directed()),
        Domain::Grid(grid) => spec
            .piece(Some(grid.piece().clone()).filter(|piece| *piece != Piece::default()))
            .wrap(Some(grid.wrap()).filter(|_| !grid.is_flat())),
    }
}

/// The settings of `base`, which state `problem`, with those of `added` on top. It fails with the first setting to
/// which the two give different values.
pub fn combine(base: &ProblemSpec, problem: &Problem, added: &ProblemSpec) -> Result<ProblemSpec, Setting> {
    fn either<T: Clone + PartialEq>(setting: Setting, a: &Option<T>, b: &Option<T>) -> Result<Option<T>, Setting> {
        if a.is_some() && b.is_some() && a != b { Err(setting) } else { Ok(a.clone().or(b.clone())) }
    }
    let (board, network) = (problem.board(), problem.network());
    // An index means the same square under any origin.
    let index = |square: Square| match network {
        Some(network) => network.vertex_at(square).map(|vertex| network.name(vertex)),
        None => board.index_of(square).map(|index| index.to_string()),
    };
    let end = |setting, in_base: &Option<String>, fixed: Option<Square>, name: &Option<String>| match name {
        None => Ok(fixed.and_then(index)),
        Some(name) => match added.square(setting, name, board, network) {
            Ok(square) if in_base.is_some() && Some(square) != fixed => Err(setting),
            _ => Ok(Some(name.clone())),
        },
    };
    let avoided = problem.avoided_moves().iter().filter_map(|&(a, b)| Some(index(a)? + "-" + &index(b)?));
    Ok(ProblemSpec {
        closed: base.closed || added.closed,
        start: end(Setting::Start, &base.start, problem.start(), &added.start)?,
        end: end(Setting::End, &base.end, problem.end(), &added.end)?,
        piece: either(Setting::Piece, &base.piece, &added.piece)?,
        wrap: either(Setting::Wrap, &base.wrap, &added.wrap)?,
        invariant: either(Setting::Invariant, &base.invariant, &added.invariant)?,
        avoid: avoided.chain(added.avoid.iter().cloned()).collect(),
        directed: base.directed || added.directed,
        origin: added.origin,
        hole: added.hole,
        input: added.input,
    })
}

/// The settings of `spec` that say how to read a board's file, and none that say anything about the problem.
pub fn file_settings(spec: &ProblemSpec) -> ProblemSpec {
    ProblemSpec::new().hole(spec.hole).input(spec.input)
}

fn valued(setting: Setting, value: Option<impl Display>) -> Option<(Setting, Option<String>)> {
    value.map(|value| (setting, Some(value.to_string())))
}

fn contradiction(setting: Setting, given: impl Into<Message>, stored: impl Into<Message>) -> Cause {
    Cause::Worded(ReadErrorKind::Contradiction(setting), message![given, " contradicts the file, which has ", stored])
}

/// Fails if the caller and a file both give a setting, with different values.
fn agree<T: PartialEq + Display>(setting: Setting, given: Option<T>, stored: Option<T>) -> Result<(), Cause> {
    match given.zip(stored).filter(|(given, stored)| given != stored) {
        Some((given, stored)) => Err(contradiction(setting, setting.set_to(given), setting.set_to(stored))),
        None => Ok(()),
    }
}

/// [`agree`] for the piece, the wrap and the symmetry. A graph counts as having the default piece and wrap.
fn agree_on_geometry(
    piece: Option<&Piece>,
    wrap: Option<Wrap>,
    invariant: Option<Invariant>,
    stored: &Problem,
) -> Result<(), Cause> {
    let (stored_piece, stored_wrap) = stored.grid().map(|grid| (grid.piece().clone(), grid.wrap())).unwrap_or_default();
    agree(Setting::Piece, piece, Some(&stored_piece))?;
    agree(Setting::Wrap, wrap, Some(stored_wrap))?;
    agree(Setting::Invariant, invariant, stored.invariant())
}

/// The board or graph of `problem`, in words that tell it apart from that of `other`.
fn describe_domain(problem: &Problem, other: Option<&BoardFile>) -> String {
    let (rows, cols) = (problem.board().rows(), problem.board().cols());
    let (domain, difference) = match problem.domain() {
        Domain::Graph(network) => {
            let kind = if network.is_directed() { "a directed" } else { "an undirected" };
            (format!("{kind} graph of {} vertices", network.vertex_count()), " with other edges or names")
        }
        Domain::Grid(_) => (format!("a board of {rows}x{cols}"), " with other holes"),
    };
    let looks_alike = other.is_some_and(|other| {
        (other.board.rows(), other.board.cols(), other.graph.is_none()) == (rows, cols, problem.grid().is_some())
    });
    domain + if looks_alike { difference } else { "" }
}
