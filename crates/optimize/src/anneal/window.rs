//! Chooses the window of vertices to anneal next.

use fastrand::Rng;
use ktour_graph::ball;
use ktour_problem::{Grid, Seam, Square, Vertex};
use ktour_verify::Objective;

use super::cover::CycleCover;
use crate::instance::{Goal, Instance, NONE};

/// A rectangle holds too few of a piece's moves if they are longer than this.
const SHORT_LEAP: u64 = 3;

/// How far a move can go along a row or a column.
fn reach(grid: &Grid) -> u64 {
    grid.piece().leaps().iter().map(|leap| u64::from(leap.1)).max().unwrap_or(1)
}

/// About `size` vertices, in ascending order. Seven times in eight, they lie around a square that adds to the cost.
pub(super) fn choose(instance: &Instance, cover: &CycleCover, size: usize, rng: &mut Rng) -> Vec<Vertex> {
    if instance.count as usize <= size {
        return instance.graph.vertices().collect();
    }
    let tries = if rng.u8(..8) == 0 { 0 } else { instance.count.min(2000) };
    let costly = (0..tries).map(|_| rng.u32(..instance.count)).find(|&square| is_costly(instance, cover, square));
    let centre = costly.unwrap_or_else(|| rng.u32(..instance.count));
    let mut window = match instance.problem.grid().filter(|grid| reach(grid) <= SHORT_LEAP) {
        Some(grid) => {
            rectangle(grid, instance.square(centre), size as f64, rng).filter_map(|at| instance.vertex(at)).collect()
        }
        None => ball([centre], size, |square| instance.around(square).iter().copied().take(size)),
    };
    if !instance.is_closed {
        // With both ends in the window, a path that could close can be opened somewhere else.
        window.extend(cover.0[instance.count as usize].into_iter().chain([instance.count]));
    }
    for place in 0..if instance.image.is_empty() { 0 } else { window.len() } {
        let orbit = std::iter::successors(Some(window[place]), |&vertex| instance.image.get(vertex as usize).copied());
        window.extend(orbit.take(4).filter(|&image| image != NONE));
    }
    window.sort_unstable();
    window.dedup();
    window
}

fn is_costly(instance: &Instance, cover: &CycleCover, square: Vertex) -> bool {
    let [a, b] = cover.0[square as usize];
    match instance.goal {
        Goal::Longest => a == square && instance.around(square).iter().any(|&other| cover.visits(other)),
        _ if a.max(b) == instance.count => true,
        Goal::Minimize(Objective::Distance) => instance.leap(square, a).1 != instance.leap(square, b).1,
        Goal::Minimize(_) => {
            let [a, b, at] = [a, b, square].map(|vertex| instance.square(vertex));
            a.row() + b.row() != 2 * at.row() || a.col() + b.col() != 2 * at.col()
        }
    }
}

/// The cells of a rectangle of random shape that holds about `size` squares.
fn rectangle(grid: &Grid, centre: Square, size: f64, rng: &mut Rng) -> impl Iterator<Item = Square> {
    let (board, [row_seam, col_seam]) = (grid.board(), grid.seams());
    let size = size * (board.rows() * board.cols()) as f64 / board.square_count() as f64;
    let height = (size.sqrt() * (rng.f64() * 1.2 - 0.6).exp()).max(size / board.cols() as f64);
    let height = (height as u64).clamp(1, board.rows());
    let width = (size as u64 / height).clamp(1, board.cols());
    let span = |middle: u64, len: u64, side: u64, seam: Seam| {
        let first = match seam {
            Seam::Open => middle.saturating_sub(len / 2).min(side - len),
            Seam::Straight | Seam::Twisted => middle + side - len / 2,
        };
        (first..first + len).map(move |at| at % side)
    };
    let cols = span(centre.col(), width, board.cols(), col_seam);
    span(centre.row(), height, board.rows(), row_seam)
        .flat_map(move |row| cols.clone().map(move |col| Square::new(row, col)))
}

/// The squares from which a move might cross one within `window`, on a flat grid.
pub(super) fn within_reach(instance: &Instance, grid: &Grid, window: &[Vertex]) -> Vec<Vertex> {
    let squares = || window.iter().filter(|&&vertex| vertex < instance.count).map(|&vertex| instance.square(vertex));
    let span = |along: fn(Square) -> u64, side: u64| {
        let (low, high) = (squares().map(along).min().unwrap_or(0), squares().map(along).max().unwrap_or(0));
        low.saturating_sub(reach(grid))..(high + reach(grid) + 1).min(side)
    };
    let (rows, cols) = (span(Square::row, grid.board().rows()), span(Square::col, grid.board().cols()));
    rows.flat_map(|row| cols.clone().filter_map(move |col| instance.vertex(Square::new(row, col)))).collect()
}
