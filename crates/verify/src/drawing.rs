//! Whether the drawing of a path has a symmetry.

use std::collections::HashMap;

use ktour_board::Square;

/// The first move of `path` whose image is not a move of it in either direction, if there is one. The squares of
/// `path` are distinct, and the move from the last to the first counts if `closed`.
pub fn unmatched_move(path: &[Square], closed: bool, image: impl Fn(Square) -> Square) -> Option<(Square, Square)> {
    if maps_onto_itself(path, closed, &image) {
        return None;
    }
    let places: HashMap<_, _> = path.iter().zip(0usize..).collect();
    let is_drawn = |a, b| {
        let gap = places.get(&a).zip(places.get(&b)).map(|(a, &b)| a.abs_diff(b));
        gap == Some(1) || closed && gap == Some(path.len() - 1)
    };
    let closing = path.last().zip(path.first()).filter(|_| closed).map(|(&last, &first)| (last, first));
    let mut moves = path.windows(2).map(|pair| (pair[0], pair[1])).chain(closing);
    moves.find(|&(from, to)| !is_drawn(image(from), image(to)))
}

/// Whether the images, in order, are the path itself backwards or, if it is closed, from another square on. That is
/// how a drawing is symmetric, and it takes no table to see.
fn maps_onto_itself(path: &[Square], closed: bool, image: impl Fn(Square) -> Square) -> bool {
    let images = || path.iter().map(|&square| image(square));
    let first = images().next();
    let Some(place) = path.iter().position(|&square| Some(square) == first) else { return false };
    let backwards = path[..=place].iter().rev().chain(path[place + 1..].iter().rev());
    let forwards = path[place..].iter().chain(&path[..place]);
    (closed || place + 1 == path.len()) && images().eq(backwards.copied()) || closed && images().eq(forwards.copied())
}
