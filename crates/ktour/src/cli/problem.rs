//! The flags that state a problem, which are the same for every command.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::Context;
use ktour::host::Boards;
use ktour::io::{BoardFile, BoardKind, ProblemSpec, ReadErrorKind, parse_size};
use ktour::{Board, Invariant, Origin, Piece, Problem, Wrap};

use super::process::remark;
use super::{input, values};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// The last square is one move from the first
    #[arg(long)]
    closed: bool,
    /// The first square: 3,5 (row, column), e4 (chess) or 20 (index from 0); in a box, 2,3,5 (layer, row,
    /// column); in a graph, a vertex's name
    #[arg(long, value_name = "SQ", value_hint = clap::ValueHint::Other)]
    start: Option<String>,
    /// The last square
    #[arg(long, value_name = "SQ", value_hint = clap::ValueHint::Other)]
    end: Option<String>,
    /// knight (default), camel, zebra, giraffe, king, wazir, ferz, alfil, dabbaba, antelope, fiveleaper, gnu, emperor,
    /// a leap such as 2,5, or several joined by +
    #[arg(long, value_name = "P", value_hint = clap::ValueHint::Other)]
    pub piece: Option<Piece>,
    /// Join opposite edges into a cylinder, a torus, a Möbius strip or a Klein bottle
    #[arg(long, value_name = "EDGES", value_parser = values::choice(Wrap::ALL, Wrap::name))]
    pub wrap: Option<Wrap>,
    /// Only tours whose drawing has this symmetry; mirror is left to right, and flip top to bottom
    #[arg(long, value_name = "SYMMETRY", value_parser = values::choice(Invariant::ALL, Invariant::name))]
    invariant: Option<Invariant>,
    /// Never make this move, in either direction, such as b1-c3 or 8,2-6,3; the flag repeats
    #[arg(long, value_name = "A-B", value_hint = clap::ValueHint::Other)]
    avoid: Vec<String>,
    /// Make this move, in either direction; the flag repeats
    #[arg(long = "use", value_name = "A-B", value_hint = clap::ValueHint::Other)]
    used: Vec<String>,
    /// Begin with these squares, as in 'a1 b3 c5', or with the path in @FILE
    #[arg(long, value_name = "SQUARES", value_parser = input::text_or_file, value_hint = clap::ValueHint::Other)]
    begin: Option<String>,
    /// Visit these squares in this order
    #[arg(long, value_name = "SQUARES", value_parser = input::text_or_file, value_hint = clap::ValueHint::Other)]
    through: Option<String>,
    /// The numbers of a grid give only an order, from the start to the end
    #[arg(long)]
    ordered: bool,
    /// The steps of each row have one sum, and so have those of each column
    #[arg(long)]
    magic: bool,
    /// No two moves cross; mostly used with --longest
    #[arg(long)]
    uncrossed: bool,
    /// Read the rows of a map or a grid as so many layers of a box
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    layers: Option<u64>,
    /// Read each edge of a graph as an arc, from its first vertex to its second
    #[arg(long)]
    directed: bool,
    /// The character that marks a hole [default: #]
    #[arg(long, value_name = "CHAR", value_parser = values::mark)]
    pub hole: Option<char>,
    /// The kind of board file [default: told from its content]
    #[arg(long, value_name = "KIND", value_parser = values::choice(BoardKind::ALL, BoardKind::name))]
    input: Option<BoardKind>,
    /// Count rows and columns from this number, in and out [default: 1]
    #[arg(long, value_name = "N", value_parser = values::choice(&[Origin::Zero, Origin::One], origin_name))]
    origin: Option<Origin>,
}

fn origin_name(origin: Origin) -> &'static str {
    if origin == Origin::Zero { "0" } else { "1" }
}

impl ProblemArgs {
    /// What the flags state. Every command takes its problem from this, so a new flag is added only here.
    pub fn spec(&self) -> ProblemSpec {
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
            ordered,
            magic,
            uncrossed,
            layers,
            directed,
            hole,
            input,
            origin,
        } = self.clone();
        ProblemSpec::new()
            .closed(closed)
            .start(start.as_deref())
            .end(end.as_deref())
            .piece(piece)
            .wrap(wrap)
            .invariant(invariant)
            .avoid(avoid)
            .use_moves(used)
            .begin(begin.as_deref())
            .through(through.as_deref())
            .ordered(ordered)
            .magic(magic)
            .uncrossed(uncrossed)
            .layers(layers)
            .directed(directed)
            .hole(hole)
            .input(input)
            .origin(origin)
    }

    /// The name of the first given flag that is a demand on a tour, and not part of the board.
    pub fn tour_flag(&self) -> Option<&'static str> {
        use ktour::io::Setting::{Directed, Hole, Input, Layers, Origin, Piece, Wrap};
        let mut given = self.spec().settings().into_iter().map(|(setting, _)| setting);
        given
            .find(|setting| !matches!(setting, Piece | Wrap | Directed | Hole | Input | Layers | Origin))
            .map(|setting| setting.name())
    }

    /// Reads a BOARD argument, which is a size, a file or `-`, and prints the notes on it.
    pub fn board(&self, path: &Path) -> anyhow::Result<BoardFile> {
        match self.boards(path)? {
            Boards::One(board) => Ok(board),
            Boards::Many(graphs) => graphs.into_only().with_context(|| input::name(path)),
        }
    }

    /// [`ProblemArgs::board`] for a command that takes a list of graphs too.
    pub fn boards(&self, path: &Path) -> anyhow::Result<Boards<'static>> {
        if let Some(size) = path.to_str().filter(|_| self.input.is_none()).and_then(parse_size) {
            let board = size?;
            let board =
                self.layers.filter(|_| board.layers().is_none()).into_iter().try_fold(board, Board::with_layers)?;
            return Ok(Boards::One(board.into()));
        }
        let (spec, name) = (self.spec(), input::name(path));
        let boards = if input::is_stdin(path) {
            Boards::read(std::io::stdin().lock(), &spec)
        } else {
            Boards::open(path, &spec)
        };
        let is_absent = boards.as_ref().is_err_and(|error| error.kind() == ReadErrorKind::Io(ErrorKind::NotFound));
        let hint = if is_absent && self.input.is_none() { " is not a size such as 8 or 5x6, nor a file" } else { "" };
        let boards = boards.with_context(|| format!("{name}{hint}"))?;
        if let Boards::One(board) = &boards {
            board.notes().iter().for_each(|note| remark(format_args!("note: {name}: {}", input::with_flags(note))));
        }
        Ok(boards)
    }

    /// The problem on a BOARD argument.
    pub fn problem(&self, path: &Path) -> anyhow::Result<Problem> {
        self.problem_on(&self.board(path)?, path)
    }

    /// The problem on a board that was read from `path`. A note says if the file asks a different question.
    pub fn problem_on(&self, board: &BoardFile, path: &Path) -> anyhow::Result<Problem> {
        let problem = self.problem_without_note(board, path)?;
        if let Some(note) = board.note_on(&problem) {
            remark(format_args!("note: {}: {}", input::name(path), input::with_flags(&note)));
        }
        Ok(problem)
    }

    /// [`ProblemArgs::problem_on`] for a command that seeks no tour.
    pub fn problem_without_note(&self, board: &BoardFile, path: &Path) -> anyhow::Result<Problem> {
        self.spec().problem(board).map_err(|error| {
            if error.is_in_board_file() { anyhow::Error::new(error).context(input::name(path)) } else { error.into() }
        })
    }
}
