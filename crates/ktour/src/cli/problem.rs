//! The flags that state a problem, which are the same for every command.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::Context;
use ktour_formats::{BoardKind, Cause, Flags, StatedBoard, parse_size, text};
use ktour_problem::{Invariant, Origin, Piece, Problem, Wrap};

use super::{input, remark, values};

#[derive(clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// The last square is one move from the first
    #[arg(long)]
    closed: bool,
    /// The first square: 3,5 (row, column), e4 (chess) or 20 (index from 0); in a graph, a vertex's name
    #[arg(long, value_name = "SQ", value_hint = clap::ValueHint::Other)]
    start: Option<String>,
    /// The last square
    #[arg(long, value_name = "SQ", value_hint = clap::ValueHint::Other)]
    end: Option<String>,
    /// knight (default), camel, zebra, giraffe, king, wazir, a leap such as 2,5, or several joined by +
    #[arg(long, value_name = "P", value_hint = clap::ValueHint::Other)]
    piece: Option<Piece>,
    /// Join opposite edges into a cylinder or a torus
    #[arg(long, value_name = "EDGES", value_parser = values::choice(&[Wrap::Cols, Wrap::Rows, Wrap::Both, Wrap::None], Wrap::name))]
    wrap: Option<Wrap>,
    /// Only tours whose drawing has this symmetry; mirror is left to right
    #[arg(long, value_name = "SYMMETRY", value_parser = values::choice(&[Invariant::Rot180, Invariant::Rot90, Invariant::Mirror], Invariant::name))]
    invariant: Option<Invariant>,
    /// Read each edge of a graph as an arc, from its first vertex to its second
    #[arg(long)]
    directed: bool,
    /// The character that marks a hole [default: #]
    #[arg(long, value_name = "CHAR", value_parser = values::mark)]
    hole: Option<char>,
    /// The kind of board file [default: told from its content]
    #[arg(long, value_name = "KIND", value_parser = values::choice(BoardKind::ALL, BoardKind::name))]
    pub input: Option<BoardKind>,
    /// Count rows and columns from this number, in and out [default: 1]
    #[arg(long, value_name = "N", value_parser = values::choice(&[Origin::Zero, Origin::One], origin_name))]
    origin: Option<Origin>,
}

fn origin_name(origin: Origin) -> &'static str {
    if origin == Origin::Zero { "0" } else { "1" }
}

impl ProblemArgs {
    pub fn flags(&self) -> Flags {
        Flags {
            closed: self.closed,
            start: self.start.clone(),
            end: self.end.clone(),
            piece: self.piece.clone(),
            wrap: self.wrap,
            invariant: self.invariant,
            directed: self.directed,
            origin: self.origin,
            hole: self.hole,
        }
    }

    /// Reads a BOARD argument: a size, a file or `-`.
    pub fn board(&self, board: &Path) -> anyhow::Result<StatedBoard> {
        if let Some(size) = board.to_str().filter(|_| self.input.is_none()).and_then(parse_size) {
            return Ok(size?.into());
        }
        let text = input::read(board, text::BOARD_LIMIT).map_err(|error| {
            let absent = matches!(&*error.cause, Cause::Io(cause) if cause.kind() == ErrorKind::NotFound);
            let hint = if absent && self.input.is_none() { " is not a size such as 8 or 5x6, nor a file" } else { "" };
            anyhow::Error::new(error).context(input::name(board) + hint)
        })?;
        let stated = StatedBoard::read(&text, self.input, &self.flags()).with_context(|| input::name(board))?;
        for note in stated.remarks() {
            remark(format_args!("note: {}: {note}", input::name(board)));
        }
        Ok(stated)
    }

    /// The problem on a BOARD argument.
    pub fn problem(&self, board: &Path) -> anyhow::Result<Problem> {
        self.flags().problem(&self.board(board)?).map_err(|error| {
            if error.is_in_board_file() { anyhow::Error::new(error).context(input::name(board)) } else { error.into() }
        })
    }
}
