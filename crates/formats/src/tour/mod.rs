//! Tours in: telling the format from the content.

mod claim;
mod grid;
mod list;
mod numbering;
mod placing;
mod table;

pub use claim::{BoardSource, BoardTaken, Claim, Invalid};
use ktour_board::Origin;
use placing::Listed;
use table::Table;

use crate::write::{NONE_PREFIX, UNKNOWN_PREFIX};
use crate::{Cause, Flags, ReadError, StatedBoard, flags, json};

impl Claim {
    /// Reads a tour in any format. Without `board`, the text implies one.
    pub fn parse(text: &str, board: Option<&StatedBoard>, flags: &Flags) -> Result<Self, ReadError> {
        let start = text.trim_start();
        let head = &start.as_bytes()[..start.len().min(256)];
        if [NONE_PREFIX, UNKNOWN_PREFIX, "=====UN"].iter().any(|verdict| start.starts_with(verdict)) {
            Err(Cause::NoTour(start.chars().take_while(|&c| c != '\n').take(200).collect()).into())
        } else if start.starts_with('{') && text.contains(':') {
            from_json(text, board, flags)
        } else if head.contains(&b'(') {
            placing::claim(Listed::Pairs(list::pairs(without_minizinc_rules(text))?), board, None, flags)
        } else if head.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit()) {
            placing::claim(Listed::Chess(list::chess_names(text)?), board, None, flags)
        } else {
            from_table(Table::parse(text, flags.hole)?, start.starts_with("[["), board, flags)
        }
    }
}

/// MiniZinc rules a line under a solution, and a double one under a finished search.
fn without_minizinc_rules(text: &str) -> &str {
    ["\n==========", "\n----------"].iter().fold(text, |text, rule| text.trim_end().strip_suffix(rule).unwrap_or(text))
}

fn from_json(text: &str, board: Option<&StatedBoard>, flags: &Flags) -> Result<Claim, ReadError> {
    let stored = json::read_tour(text)?;
    if let Some(origin) = stored.origin {
        flags::agree("--origin", flags.origin.map(Origin::first), origin.first())?;
    }
    let flags = Flags { origin: stored.origin.or(flags.origin), ..flags.clone() };
    placing::claim(Listed::Pairs(stored.pairs), board, stored.problem.as_ref(), &flags)
}

/// Rows of two numbers are either a grid of two columns or a list of coordinates.
fn from_table(table: Table, nested: bool, board: Option<&StatedBoard>, flags: &Flags) -> Result<Claim, ReadError> {
    let Some(pairs) = table.as_pairs() else { return grid::claim(&table, board, flags) };
    let is_grid = match board {
        Some(stated) => table.fits(&stated.board),
        None => numbering::order(&table).is_ok(),
    };
    if is_grid {
        grid::claim(&table, board, flags)
    } else if nested || board.is_some() {
        placing::claim(Listed::Pairs(pairs), board, None, flags)
    } else {
        Err(Cause::Ambiguous("two numbers a line may be a grid or a list of squares; --board settles which").into())
    }
}
