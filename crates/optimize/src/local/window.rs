//! Which vertices to anneal next.

use fastrand::Rng;
use ktour_problem::{Square, Vertex};
use ktour_verify::Objective;

use super::cover::Cover;
use crate::Goal;
use crate::space::{NONE, Space};

/// A rectangle holds too few of a piece's moves if they are longer than this.
const SHORT_LEAP: u64 = 3;

/// How far a move can go along a row or a column.
fn reach(space: &Space) -> u64 {
    space.problem.piece().leaps().iter().map(|leap| u64::from(leap.1)).max().unwrap_or(1)
}

/// About `size` vertices, ascending, as a rule around a square where something is to be gained.
pub(super) fn choose(space: &Space, cover: &Cover, size: usize, rng: &mut Rng) -> Vec<Vertex> {
    if space.count as usize <= size {
        return space.graph.vertices().collect();
    }
    let tries = if rng.u8(..8) == 0 { 0 } else { space.count.min(2000) };
    let costly = (0..tries).map(|_| rng.u32(..space.count)).find(|&square| is_costly(space, cover, square));
    let centre = costly.unwrap_or_else(|| rng.u32(..space.count));
    let mut window = if space.problem.network().is_none() && reach(space) <= SHORT_LEAP {
        rectangle(space, space.square(centre), size as f64, rng)
    } else {
        ball(space, centre, size)
    };
    if !space.is_closed() {
        // With both ends in it, a path that is nearly a ring can be opened elsewhere.
        window.extend(cover.0[space.count as usize].into_iter().chain([space.count]));
    }
    for place in 0..if space.image.is_empty() { 0 } else { window.len() } {
        let orbit = std::iter::successors(Some(window[place]), |&vertex| space.image.get(vertex as usize).copied());
        window.extend(orbit.take(4).filter(|&image| image != NONE));
    }
    window.sort_unstable();
    window.dedup();
    window
}

fn is_costly(space: &Space, cover: &Cover, square: Vertex) -> bool {
    let [a, b] = cover.0[square as usize];
    match space.goal {
        Goal::Longest => a == square && space.around(square).iter().any(|&other| cover.visits(other)),
        _ if a.max(b) == space.count => true,
        Goal::Least(Objective::Distance) => space.leap(square, a).1 != space.leap(square, b).1,
        Goal::Least(_) => {
            let [a, b, at] = [a, b, square].map(|vertex| space.square(vertex));
            a.row() + b.row() != 2 * at.row() || a.col() + b.col() != 2 * at.col()
        }
    }
}

fn rectangle(space: &Space, centre: Square, size: f64, rng: &mut Rng) -> Vec<Vertex> {
    let (board, wrap) = (space.problem.board(), space.problem.wrap());
    let size = size * (board.rows() * board.cols()) as f64 / f64::from(space.count);
    let height = (size.sqrt() * (rng.f64() * 1.2 - 0.6).exp()).max(size / board.cols() as f64);
    let height = (height as u64).clamp(1, board.rows());
    let width = (size as u64 / height).clamp(1, board.cols());
    let span = |middle: u64, len: u64, side: u64, wraps: bool| {
        let first = if wraps { middle + side - len / 2 } else { middle.saturating_sub(len / 2).min(side - len) };
        (first..first + len).map(move |at| at % side)
    };
    let cols = span(centre.col(), width, board.cols(), wrap.cols());
    let rows = span(centre.row(), height, board.rows(), wrap.rows());
    rows.flat_map(|row| cols.clone().filter_map(move |col| space.vertex(Square::new(row, col)))).collect()
}

fn ball(space: &Space, centre: Vertex, size: usize) -> Vec<Vertex> {
    let (mut ball, mut seen, mut next) = (vec![centre], std::collections::HashSet::from([centre]), 0);
    while let Some(&from) = ball.get(next).filter(|_| ball.len() < size) {
        ball.extend(space.around(from).iter().filter(|&&other| seen.insert(other)).take(size));
        next += 1;
    }
    ball
}

/// The squares from which a move might cross one within `window`.
pub(super) fn within_reach(space: &Space, window: &[Vertex]) -> impl Iterator<Item = Vertex> {
    let squares = || window.iter().filter(|&&vertex| vertex < space.count).map(|&vertex| space.square(vertex));
    let (board, reach) = (space.problem.board(), reach(space));
    let span = |along: fn(Square) -> u64, side: u64| {
        let (low, high) = (squares().map(along).min().unwrap_or(0), squares().map(along).max().unwrap_or(0));
        low.saturating_sub(reach)..(high + reach + 1).min(side)
    };
    let cols = span(Square::col, board.cols());
    span(Square::row, board.rows())
        .flat_map(move |row| cols.clone().filter_map(move |col| space.vertex(Square::new(row, col))))
}
