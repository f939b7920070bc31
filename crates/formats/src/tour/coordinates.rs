//! Places the items of a list on a board. It settles the origin, the bounding rectangle if no board is given, and
//! whether the list returns to its first square.

use ktour_problem::{Board, Origin, Problem, Square, notation};

use super::list::Notation;
use super::unverified::{RETURNS_TO_START, UnverifiedTour};
use super::verdict::{BoardSource, BoardUsed, InvalidTour};
use crate::message::{Notes, Setting, message};
use crate::{BoardFile, Cause, ProblemSpec, ReadError};

pub(super) const NOT_FOR_A_BOX: &str =
    "a tour of a box is a grid of its layers, or a list of layers, rows and columns such as (1,1,1) (1,2,3)";

/// The most cells above, below and to the left of a bounding rectangle. Each is stored as a hole.
const MAX_MARGIN: u64 = 1 << 22;

/// The square of an item, unless it lies above or to the left of the board, where no [`Square`] can be.
#[inline]
pub(super) fn square(notation: Notation, [a, b]: [u64; 2], rows: u64, origin: Origin) -> Option<Square> {
    match notation {
        Notation::Pairs => Some(Square::new(a.checked_sub(origin.first())?, b.checked_sub(origin.first())?)),
        Notation::Chess => (1..=rows).contains(&a).then(|| Square::new(rows - a, b)),
    }
}

/// The fault of an item that has no [`square`].
pub(super) fn off_board(notation: Notation, [a, b]: [u64; 2], rows: u64, step: u64) -> InvalidTour {
    let reason = match notation {
        Notation::Pairs => {
            let fault = format!("({a},{b}) is off the board, whose rows and columns count from 1 without ");
            message![fault, Setting::Origin.set_to(0)]
        }
        Notation::Chess => {
            let mut file = Vec::new();
            notation::push_file(&mut file, b);
            format!("{}{a} is off the board, whose ranks run from 1 to {rows}", String::from_utf8_lossy(&file)).into()
        }
    };
    InvalidTour::at_step(step, "off-board", reason)
}

/// The tour that `items` list, for the `stored` problem if their file has one.
pub(super) fn read(
    notation: Notation,
    items: Vec<[u64; 2]>,
    board_file: Option<&BoardFile>,
    stored: Option<&Problem>,
    spec: &ProblemSpec,
) -> Result<UnverifiedTour, ReadError> {
    let known = stored.map(Problem::board).or(board_file.map(|board_file| &board_file.board));
    if spec.layers.or(known.and_then(Board::layers)).is_some() {
        return Err(Cause::malformed(NOT_FOR_A_BOX).into());
    }
    let (mut spec, mut notes) = settle_origin(spec, notation == Notation::Pairs && counts_from_zero(&items, known))?;
    let rows = match (notation, known) {
        (_, Some(board)) => board.rows(),
        (Notation::Chess, None) => items.iter().map(|name| name[0]).max().unwrap_or(0),
        (Notation::Pairs, None) => 0,
    };
    let (mut squares, fault) = place(notation, items, rows, spec.origin.unwrap_or_default());
    if fault.is_none() && squares.len() > 3 && squares.first() == squares.last() {
        squares.pop();
        spec.closed = true;
        notes.add(RETURNS_TO_START);
    }
    let tour = match (UnverifiedTour::on_known_board(stored, board_file, &spec)?, &fault) {
        (Some(tour), _) => tour,
        (None, Some(fault)) => return Err(Cause::no_tour(fault.message()).into()),
        (None, None) => {
            let (padded, rectangle) = bounding_rectangle(&squares, rows)?;
            let tour = UnverifiedTour::new(spec.problem(&padded.into())?, BoardSource::BoundingRectangle);
            UnverifiedTour { board: BoardUsed::grid(&rectangle, BoardSource::BoundingRectangle), ..tour }
        }
    };
    Ok(UnverifiedTour { notes, squares, fault, ..tour })
}

/// The settings to read a list with, if it `counts_from_zero`, and the note that says so.
pub(super) fn settle_origin(spec: &ProblemSpec, counts_from_zero: bool) -> Result<(ProblemSpec, Notes), Cause> {
    if spec.origin.is_some() || !counts_from_zero {
        return Ok((spec.clone(), Notes::default()));
    }
    if let Some(settings) = spec.dependent_on_origin() {
        return Err(Cause::ambiguous(message![
            "the list counts from 0, and ",
            settings,
            " from 1; give ",
            Setting::Origin
        ]));
    }
    let note = message!["the list has a 0, so it is read as with ", Setting::Origin.set_to(0)];
    Ok((spec.clone().origin(Origin::Zero), Notes(vec![note])))
}

/// Whether counting from 0 is the only way to put the list on the board.
fn counts_from_zero(pairs: &[[u64; 2]], board: Option<&Board>) -> bool {
    pairs.as_flattened().contains(&0)
        && board.is_none_or(|board| pairs.iter().all(|&[row, col]| row < board.rows() && col < board.cols()))
}

/// The squares up to the first item that has none.
fn place(notation: Notation, items: Vec<[u64; 2]>, rows: u64, origin: Origin) -> (Vec<Square>, Option<InvalidTour>) {
    let square = |item| square(notation, item, rows, origin);
    let stray = items.iter().zip(1..).find(|&(&item, _)| square(item).is_none());
    let fault = stray.map(|(&item, step)| off_board(notation, item, rows, step));
    (items.into_iter().map_while(square).collect(), fault)
}

/// The board that a list implies, with at least `min_rows`, and the smallest rectangle around its `squares`.
///
/// The board is the rectangle, padded with holes up to the edges that coordinates count from. So each square keeps the
/// name that the list gives it.
fn bounding_rectangle(squares: &[Square], min_rows: u64) -> Result<(Board, Board), ReadError> {
    let span = |of: fn(Square) -> u64| {
        let values = squares.iter().copied().map(of);
        Some(values.clone().min()?..values.max()?.saturating_add(1))
    };
    let (rows, cols) = span(Square::row).zip(span(Square::col)).ok_or_else(|| Cause::no_tour("the list is empty"))?;
    let whole = Board::new(rows.end.max(min_rows), cols.end)?;
    let rectangle = Board::new(rows.end - rows.start, cols.end - cols.start)?;
    if whole.square_count() - rectangle.square_count() > MAX_MARGIN {
        let fault = message!["the list lies far from the corner of any board; name one with ", Setting::Board];
        return Err(Cause::ambiguous(fault).into());
    }
    let beside = (0..cols.start).flat_map(|col| rows.clone().map(move |row| Square::new(row, col)));
    let outer_rows = (0..rows.start).chain(rows.end..whole.rows());
    let margin = outer_rows.flat_map(|row| (0..cols.end).map(move |col| Square::new(row, col))).chain(beside);
    Ok((whole.with_holes(margin)?, rectangle))
}
