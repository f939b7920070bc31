//! Whether the drawing of a path has a symmetry.

use std::collections::HashMap;

use ktour_board::Square;

/// The first move of `path` whose image is not a move of it in either direction, if there is one. The squares of
/// `path` are distinct, and the move from the last to the first counts if `closed`.
pub fn unmatched_move(path: &[Square], closed: bool, image: impl Fn(Square) -> Square) -> Option<(Square, Square)> {
    let places: HashMap<_, _> = path.iter().zip(0usize..).collect();
    let is_drawn = |a, b| {
        let gap = places.get(&a).zip(places.get(&b)).map(|(a, &b)| a.abs_diff(b));
        gap == Some(1) || closed && gap == Some(path.len() - 1)
    };
    let closing = path.last().zip(path.first()).filter(|_| closed).map(|(&last, &first)| (last, first));
    let mut moves = path.windows(2).map(|pair| (pair[0], pair[1])).chain(closing);
    moves.find(|&(from, to)| !is_drawn(image(from), image(to)))
}
