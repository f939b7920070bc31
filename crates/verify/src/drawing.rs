//! The drawing of a path, which is the set of its moves whatever their direction, and its symmetries.

use std::collections::HashMap;
use std::fmt;

use ktour_problem::{Board, Square};

/// The moves of a path in order, with the one from the last square to the first if it is `closed`.
pub(crate) fn moves(path: &[Square], closed: bool) -> impl Iterator<Item = (Square, Square)> + Clone {
    let closing = path.last().zip(path.first()).filter(|_| closed).map(|(&last, &first)| (last, first));
    path.windows(2).map(|pair| (pair[0], pair[1])).chain(closing)
}

/// The first move of `path` whose image is not a move of it in either direction, if there is one. The squares of
/// `path` are distinct, and the move from the last to the first counts if `closed`.
pub(crate) fn unmatched_move(
    path: &[Square],
    closed: bool,
    image: impl Fn(Square) -> Square,
) -> Option<(Square, Square)> {
    if maps_onto_itself(path, closed, &image) {
        return None;
    }
    let places: HashMap<_, _> = path.iter().zip(0usize..).collect();
    let is_drawn = |a, b| {
        let gap = places.get(&a).zip(places.get(&b)).map(|(a, &b)| a.abs_diff(b));
        gap == Some(1) || closed && gap == Some(path.len() - 1)
    };
    moves(path, closed).find(|&(from, to)| !is_drawn(image(from), image(to)))
}

/// Whether the images of the squares, in order, are the path itself: backwards or, if it is closed, from any square on
/// in either direction. This is the quick test for a symmetric drawing, as it needs no lookup table.
fn maps_onto_itself(path: &[Square], closed: bool, image: impl Fn(Square) -> Square) -> bool {
    let images = || path.iter().map(|&square| image(square));
    let first = images().next();
    let Some(place) = path.iter().position(|&square| Some(square) == first) else { return false };
    let backwards = path[..=place].iter().rev().chain(path[place + 1..].iter().rev());
    let forwards = path[place..].iter().chain(&path[..place]);
    (closed || place + 1 == path.len()) && images().eq(backwards.copied()) || closed && images().eq(forwards.copied())
}

/// Each name, with whether it flips the rows, flips the columns, and then exchanges the two.
const MOTIONS: [(&str, [bool; 3]); 6] = [
    ("rot180", [true, true, false]),
    ("rot90", [true, false, true]),
    ("mirror", [false, true, false]),
    ("flip", [true, false, false]),
    ("diagonal", [false, false, true]),
    ("antidiagonal", [true, true, true]),
];

/// The rotations and reflections of a board's rectangle that keep a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetries([bool; MOTIONS.len()]);

impl Symmetries {
    pub(crate) fn of(path: &[Square], closed: bool, board: &Board) -> Self {
        Self(MOTIONS.map(|(_, [flips_rows, flips_cols, transposes])| {
            let image = |at: Square| {
                let row = if flips_rows { board.rows() - 1 - at.row() } else { at.row() };
                let col = if flips_cols { board.cols() - 1 - at.col() } else { at.col() };
                if transposes { Square::new(col, row) } else { Square::new(row, col) }
            };
            (!transposes || board.rows() == board.cols())
                && (maps_onto_itself(path, closed, image) || path.iter().all(|&at| image(at) == at))
        }))
    }

    /// Their names, out of `rot180`, `rot90`, `mirror` (left to right), `flip` (top to bottom), `diagonal` (about the
    /// one from the top left) and `antidiagonal`.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        MOTIONS.into_iter().zip(self.0).filter(|&(_, keeps)| keeps).map(|((name, _), _)| name)
    }
}

impl fmt::Display for Symmetries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.names().collect();
        if names.is_empty() { f.write_str("none") } else { f.write_str(&names.join(", ")) }
    }
}

impl serde::Serialize for Symmetries {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.names())
    }
}
