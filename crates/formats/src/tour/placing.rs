//! From a list to squares on a board: the origin, the bounding rectangle, and a return to the first square.

use ktour_problem::{Board, Origin, Problem, Square, notation};

use super::{BoardSource, BoardTaken, Claim, Invalid, list};
use crate::{Cause, Flags, ReadError, StatedBoard};

/// The most cells above, below and to the left of a bounding rectangle. Each is stored as a hole.
const MAX_MARGIN: u64 = 1 << 22;

pub(super) const RETURNS: &str = "the list ends on its first square, so it is read as a closed tour";

/// What the two numbers of a list's item are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    /// Row and column, from the origin.
    Pairs,
    /// Rank from 1 at the bottom, and column from 0.
    Chess,
}

impl Notation {
    /// The items in `text`, which may be only a part of a list.
    pub fn items(self, text: &str, is_end: bool) -> Result<Vec<[u64; 2]>, ReadError> {
        let text = if is_end { list::without_minizinc_rules(text) } else { text };
        match self {
            Self::Pairs => list::pairs(text),
            Self::Chess => list::chess_names(text),
        }
    }

    /// The square of an item, unless it lies above or to the left of the board, where no [`Square`] can be.
    #[inline]
    pub fn square(self, [a, b]: [u64; 2], rows: u64, origin: Origin) -> Option<Square> {
        match self {
            Self::Pairs => Some(Square::new(a.checked_sub(origin.first())?, b.checked_sub(origin.first())?)),
            Self::Chess => (1..=rows).contains(&a).then(|| Square::new(rows - a, b)),
        }
    }

    /// The fault of an item that has no square.
    pub fn stray(self, [a, b]: [u64; 2], rows: u64, step: u64) -> Invalid {
        let stray = match self {
            Self::Pairs => {
                format!("({a},{b}) is off the board, whose rows and columns count from 1 without --origin 0")
            }
            Self::Chess => {
                let mut file = Vec::new();
                notation::push_file(&mut file, b);
                format!("{}{a} is off the board, whose ranks run from 1 to {rows}", String::from_utf8_lossy(&file))
            }
        };
        Invalid { code: "off-board", step: Some(step), reason: format!("step {step}: {stray}") }
    }
}

pub(super) fn claim(
    notation: Notation,
    items: Vec<[u64; 2]>,
    stated: Option<&StatedBoard>,
    stored: Option<&Problem>,
    flags: &Flags,
) -> Result<Claim, ReadError> {
    let known = stored.map(Problem::board).or(stated.map(|stated| &stated.board));
    let (mut flags, mut remarks) = (flags.clone(), Vec::new());
    if notation == Notation::Pairs && flags.origin.is_none() && counts_from_zero(&items, known) {
        if [&flags.start, &flags.end].into_iter().flatten().any(|square| square.contains(',')) {
            return Err(Cause::Ambiguous("the list counts from 0, and --start or --end from 1; give --origin").into());
        }
        flags.origin = Some(Origin::Zero);
        remarks.push("the list has a 0, so it is read as with --origin 0");
    }
    let rows = match (notation, known) {
        (_, Some(board)) => board.rows(),
        (Notation::Chess, None) => items.iter().map(|name| name[0]).max().unwrap_or(0),
        (Notation::Pairs, None) => 0,
    };
    let (mut squares, flaw) = place(notation, items, rows, flags.origin.unwrap_or_default());
    if flaw.is_none() && squares.len() > 3 && squares.first() == squares.last() {
        squares.pop();
        flags.closed = true;
        remarks.push(RETURNS);
    }
    let (problem, board) = match (stored, stated) {
        (Some(stored), _) => (flags.tighten(stored, stated)?, BoardTaken::new(stored.board(), BoardSource::File)),
        (None, Some(stated)) => (flags.problem(stated)?, BoardTaken::new(&stated.board, BoardSource::Flag)),
        (None, None) => {
            if let Some(flaw) = flaw {
                return Err(Cause::NoTour(flaw.reason).into());
            }
            let (board, taken) = bounding_rectangle(&squares, rows)?;
            (flags.problem(&board.into())?, taken)
        }
    };
    Ok(Claim { remarks, squares, flaw, ..Claim::new(problem, board) })
}

/// Whether counting from 0 is the only way to put the list on the board.
fn counts_from_zero(pairs: &[[u64; 2]], board: Option<&Board>) -> bool {
    pairs.as_flattened().contains(&0)
        && board.is_none_or(|board| pairs.iter().all(|&[row, col]| row < board.rows() && col < board.cols()))
}

/// The squares up to the first item that has none.
fn place(notation: Notation, items: Vec<[u64; 2]>, rows: u64, origin: Origin) -> (Vec<Square>, Option<Invalid>) {
    let square = |item| notation.square(item, rows, origin);
    let stray = items.iter().zip(1..).find(|&(&item, _)| square(item).is_none());
    let flaw = stray.map(|(&item, step)| notation.stray(item, rows, step));
    (items.into_iter().map_while(square).collect(), flaw)
}

/// The smallest rectangle around `squares`, on a board of at least `min_rows`. The cells between it and the edges
/// that names count from are holes, so that each square keeps the name that the list gives it.
fn bounding_rectangle(squares: &[Square], min_rows: u64) -> Result<(Board, BoardTaken), ReadError> {
    let span = |of: fn(Square) -> u64| {
        let values = squares.iter().copied().map(of);
        Some(values.clone().min()?..values.max()?.saturating_add(1))
    };
    let (rows, cols) = span(Square::row).zip(span(Square::col)).ok_or(Cause::NoTour("the list is empty".into()))?;
    let whole = Board::new(rows.end.max(min_rows), cols.end)?;
    let taken =
        BoardTaken::new(&Board::new(rows.end - rows.start, cols.end - cols.start)?, BoardSource::BoundingRectangle);
    if whole.square_count() - taken.rows * taken.cols > MAX_MARGIN {
        return Err(Cause::Ambiguous("the list lies far from the corner of any board; name one with --board").into());
    }
    let beside = (0..cols.start).flat_map(|col| rows.clone().map(move |row| Square::new(row, col)));
    let outer_rows = (0..rows.start).chain(rows.end..whole.rows());
    let margin = outer_rows.flat_map(|row| (0..cols.end).map(move |col| Square::new(row, col))).chain(beside);
    Ok((whole.with_holes(margin)?, taken))
}
