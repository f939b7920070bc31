//! Chooses moves across the borders of tiles, so that each tile can then be matched alone.
//!
//! A move within a tile joins its two colours. So a tile can be completed only if its squares of one colour lack as
//! many edges as those of the other. The difference is the tile's *surplus*, and each move across a border changes it
//! by one.

use std::ops::Range;

use ktour_graph::Vertex;
use ktour_stop::{Stop, Stopped};

use super::cells::CellGraph;
use super::currents::{Border, currents};
use super::tiles::Tiling;
use crate::repair::adjacency::Adjacency;
use crate::repair::factor::Factor;

/// A move to a later tile.
struct Crossing {
    ends: [Vertex; 2],
    /// The colours of the ends.
    colours: [bool; 2],
    /// The later tile.
    tile: u32,
}

impl Crossing {
    /// See [`Border::sign`].
    fn sign(&self) -> i64 {
        if self.colours[0] == self.colours[1] { 1 } else { -1 }
    }

    /// Which of its own tile's `borders` the move crosses.
    fn border(&self, borders: &[Border]) -> Option<usize> {
        borders.iter().position(|border| border.tiles[1] == self.tile as usize && border.sign == self.sign())
    }
}

/// Adds to `factor` the moves across borders that cancel the surplus of every tile, as nearly as they can.
pub(super) fn cross_borders(
    graph: &CellGraph,
    tiling: &Tiling,
    factor: &mut Factor,
    stop: &Stop,
) -> Result<(), Stopped> {
    let crossings = crossings(graph, tiling, stop)?;
    relieve_rims(graph, &crossings, factor);
    let borders: Vec<_> = crossings.iter().enumerate().flat_map(|(tile, own)| borders_of(tile, own)).collect();
    let currents = currents(&borders, surpluses(graph, tiling, factor), stop)?;
    let mut first = 0;
    for own in borders.chunk_by(|a, b| a.tiles[0] == b.tiles[0]) {
        stop.check()?;
        let wanted = &currents[first..first + own.len()];
        first += own.len();
        let (mut seen, mut taken) = (vec![0; own.len()], vec![0; own.len()]);
        // The first pass uses only squares that have no move yet. The second makes up for those that it passed over.
        for room in [2, 1] {
            for crossing in &crossings[own[0].tiles[0]] {
                let Some(at) = crossing.border(own).filter(|&at| crossing.colours[0] == (wanted[at] > 0)) else {
                    continue;
                };
                seen[at] += 1;
                let moves = i64::from(own[at].moves[usize::from(crossing.colours[0])]);
                // Moves are taken in step with the crossings seen, and a quarter ahead, to spread them along the
                // border.
                let due = wanted[at].abs().min((5 * seen[at] * wanted[at].abs() + 2 * moves) / (4 * moves));
                let [a, b] = crossing.ends;
                let fits = |end| factor.lacks(end) >= room && graph.adjacent_to(end).len() > 2;
                if taken[at] < due && fits(a) && fits(b) && !factor.uses(a, b) {
                    factor.link(a, b);
                    taken[at] += 1;
                }
            }
        }
    }
    Ok(())
}

/// The moves from each tile to later ones.
fn crossings(graph: &CellGraph, tiling: &Tiling, stop: &Stop) -> Result<Vec<Vec<Crossing>>, Stopped> {
    let band_of = |bands: &[Range<u32>]| -> Vec<u32> {
        (0..).zip(bands).flat_map(|(band, lines)| lines.clone().map(move |_| band)).collect()
    };
    let (of_row, of_col, across) = (band_of(&tiling.rows), band_of(&tiling.cols), tiling.cols.len() as u32);
    // Only squares near the bottom or the right of a tile have moves to a later tile, and those whose moves cross a
    // seam at the top or the left of the board. The other, inner squares are skipped.
    let inner = |lines: &Range<u32>| if lines.start == 0 { graph.reach() } else { lines.start }..lines.end.saturating_sub(graph.reach());
    let tiles = tiling.rows.iter().flat_map(|rows| tiling.cols.iter().map(move |cols| (rows, cols)));
    let of_tile = |(tile, (rows, cols)): (u32, (&Range<u32>, &Range<u32>))| {
        stop.check()?;
        let mut found = Vec::new();
        for row in rows.clone() {
            let skipped = Some(inner(cols)).filter(|cols| inner(rows).contains(&row) && !cols.is_empty());
            let skipped = skipped.unwrap_or(cols.end..cols.end);
            for col in (cols.start..skipped.start).chain(skipped.end..cols.end) {
                let from = row * graph.cols + col;
                for to in graph.adjacent_to(from) {
                    let (to_row, to_col) = (to / graph.cols, to % graph.cols);
                    let other = of_row[to_row as usize] * across + of_col[to_col as usize];
                    if other > tile {
                        let colours = [row + col, to_row + to_col].map(|sum| sum % 2 == 1);
                        found.push(Crossing { ends: [from, to], colours, tile: other });
                    }
                }
            }
        }
        found.shrink_to_fit();
        Ok(found)
    };
    (0..).zip(tiles).map(of_tile).collect()
}

/// Gives a move across a border to each square that has none to spare within its tile, as happens on a rim near holes.
fn relieve_rims(graph: &CellGraph, crossings: &[Vec<Crossing>], factor: &mut Factor) {
    let mut outward = vec![0u8; graph.vertex_count()];
    crossings.iter().flatten().flat_map(|crossing| crossing.ends).for_each(|end| outward[end as usize] += 1);
    for &Crossing { ends, .. } in crossings.iter().flatten() {
        let is_tight = |end: Vertex| {
            (graph.adjacent_to(end).len() - usize::from(outward[end as usize])..=2).contains(&factor.lacks(end))
        };
        let can_relieve = |end, other| factor.lacks(end) > 0 && is_tight(end) && factor.lacks(other) == 2;
        if (can_relieve(ends[0], ends[1]) || can_relieve(ends[1], ends[0])) && !factor.uses(ends[0], ends[1]) {
            factor.link(ends[0], ends[1]);
        }
    }
}

/// A tile's borders with later ones, the widest last. Very narrow ones, as where tiles meet at a corner, are left out.
fn borders_of(tile: usize, crossings: &[Crossing]) -> Vec<Border> {
    let mut borders = Vec::new();
    for crossing in crossings {
        let at = crossing.border(&borders).unwrap_or_else(|| {
            borders.push(Border { tiles: [tile, crossing.tile as usize], sign: crossing.sign(), moves: [0; 2] });
            borders.len() - 1
        });
        borders[at].moves[usize::from(crossing.colours[0])] += 1;
    }
    borders.sort_by_key(Border::width);
    let widest = borders.last().map_or(0, Border::width);
    borders.retain(|border| 8 * border.width() >= widest);
    borders
}

/// For each tile, the edges that its odd squares lack less those that its even ones do.
fn surpluses(graph: &CellGraph, tiling: &Tiling, factor: &Factor) -> Vec<i64> {
    let signed =
        |row: u32, col: u32| factor.lacks(row * graph.cols + col) as i64 * (i64::from((row + col) % 2) * 2 - 1);
    let of_tile = |rows: &Range<u32>, cols: &Range<u32>| -> i64 {
        rows.clone().map(|row| cols.clone().map(|col| signed(row, col)).sum::<i64>()).sum()
    };
    tiling.rows.iter().flat_map(|rows| tiling.cols.iter().map(move |cols| of_tile(rows, cols))).collect()
}
