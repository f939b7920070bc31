//! The settings that a caller can give.

use std::fmt::Display;

use ktour_problem::{Invariant, Origin, Piece, Wrap};

use crate::message::{Message, Setting, message};
use crate::{BoardKind, Cause, ReadErrorKind};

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
    pub(crate) used: Vec<String>,
    pub(crate) begin: Option<String>,
    pub(crate) through: Option<String>,
    pub(crate) magic: bool,
    pub(crate) uncrossed: bool,
    pub(crate) ordered: bool,
    pub(crate) layers: Option<u64>,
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

    /// The first square, as `3,5` (row and column), `e4` (chess) or `20` (index), or the name of a vertex. In a box
    /// it is `2,3,5` (layer, row and column) or an index.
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

    /// Adds moves that the tour must make, in either direction. They are written as for [`ProblemSpec::avoid`].
    pub fn use_moves(mut self, moves: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.used.extend(moves.into_iter().map(Into::into));
        self
    }

    /// The squares that the tour begins with: names with blanks between them, or any text that a
    /// [`TourReader`](crate::TourReader) reads.
    pub fn begin<'a>(self, squares: impl Into<Option<&'a str>>) -> Self {
        Self { begin: squares.into().map(String::from), ..self }
    }

    /// Squares that the tour visits in this order. They are written as for [`ProblemSpec::begin`].
    pub fn through<'a>(self, squares: impl Into<Option<&'a str>>) -> Self {
        Self { through: squares.into().map(String::from), ..self }
    }

    /// Whether the steps of each row must have one sum, and those of each column too.
    pub fn magic(self, magic: bool) -> Self {
        Self { magic, ..self }
    }

    /// Whether no two moves may cross.
    pub fn uncrossed(self, uncrossed: bool) -> Self {
        Self { uncrossed, ..self }
    }

    /// Whether a grid's numbers give only an order, in which the lowest is the start and the highest the end.
    pub fn ordered(self, ordered: bool) -> Self {
        Self { ordered, ..self }
    }

    /// Makes the board a box: its rows are so many layers of equal height.
    pub fn layers(self, layers: impl Into<Option<u64>>) -> Self {
        Self { layers: layers.into(), ..self }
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
        let Self {
            closed,
            start,
            end,
            piece,
            wrap,
            invariant,
            avoid,
            used,
            begin,
            through,
            magic,
            uncrossed,
            ordered,
            layers,
            directed,
            origin,
            hole,
            input,
        } = self;
        let switch = |setting, is_on: bool| is_on.then_some((setting, None));
        let all = [
            valued(Setting::Input, *input),
            valued(Setting::Hole, *hole),
            valued(Setting::Layers, *layers),
            switch(Setting::Ordered, *ordered),
            switch(Setting::Directed, *directed),
            switch(Setting::Closed, *closed),
            valued(Setting::Start, start.as_ref()),
            valued(Setting::End, end.as_ref()),
            valued(Setting::Piece, piece.as_ref()),
            valued(Setting::Wrap, *wrap),
            valued(Setting::Invariant, *invariant),
            valued(Setting::Begin, begin.as_ref()),
            valued(Setting::Through, through.as_ref()),
            switch(Setting::Magic, *magic),
            switch(Setting::Uncrossed, *uncrossed),
            valued(Setting::Origin, origin.map(Origin::first)),
        ];
        let moves = [(Setting::Avoid, avoid), (Setting::Use, used)];
        let moves =
            moves.into_iter().flat_map(|(setting, all)| all.iter().map(move |text| valued(setting, Some(text))));
        all.into_iter().chain(moves).flatten().collect()
    }

    /// The settings that name a square by its row and column, and so depend on the origin, if any do.
    pub(crate) fn dependent_on_origin(&self) -> Option<Message> {
        let has_pair = |name: &String| name.contains(',');
        if self.start.iter().chain(&self.end).any(has_pair) {
            return Some(message![Setting::Start, " or ", Setting::End]);
        }
        let others = [
            (Setting::Avoid, &self.avoid[..]),
            (Setting::Use, &self.used[..]),
            (Setting::Begin, self.begin.as_slice()),
            (Setting::Through, self.through.as_slice()),
        ];
        others.into_iter().find(|(_, values)| values.iter().any(has_pair)).map(|(setting, _)| setting.into())
    }
}

/// The settings of `spec` that say how to read a board's file, and none that say anything about the problem.
pub fn file_settings(spec: &ProblemSpec) -> ProblemSpec {
    ProblemSpec::new().hole(spec.hole).input(spec.input).layers(spec.layers).ordered(spec.ordered)
}

fn valued(setting: Setting, value: Option<impl Display>) -> Option<(Setting, Option<String>)> {
    value.map(|value| (setting, Some(value.to_string())))
}

pub(super) fn contradiction(setting: Setting, given: impl Into<Message>, stored: impl Into<Message>) -> Cause {
    Cause::Worded(ReadErrorKind::Contradiction(setting), message![given, " contradicts the file, which has ", stored])
}

/// Fails if the caller and a file both give a setting, with different values.
pub(super) fn agree<T: PartialEq + Display>(
    setting: Setting,
    given: Option<T>,
    stored: Option<T>,
) -> Result<(), Cause> {
    match given.zip(stored).filter(|(given, stored)| given != stored) {
        Some((given, stored)) => Err(contradiction(setting, setting.set_to(given), setting.set_to(stored))),
        None => Ok(()),
    }
}
