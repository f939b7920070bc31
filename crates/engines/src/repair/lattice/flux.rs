//! Chooses moves across the borders of tiles, so that each tile is left needing as many edges of either colour.

use std::ops::Range;

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::grid::Grid;
use super::network::{Border, currents};
use super::tiles::Tiling;
use crate::repair::{Adjacency, Factor};

/// A move to a later tile.
struct Crossing {
    ends: [Vertex; 2],
    /// The colours of the ends.
    sides: [bool; 2],
    tile: u32,
}

impl Crossing {
    fn sign(&self) -> i64 {
        if self.sides[0] == self.sides[1] { 1 } else { -1 }
    }

    fn place(&self, borders: &[Border]) -> Option<usize> {
        borders.iter().position(|border| border.tiles[1] == self.tile as usize && border.sign == self.sign())
    }
}

/// Adds the moves to `factor`.
pub(super) fn cross_borders(grid: &Grid, tiling: &Tiling, factor: &mut Factor, stop: &Stop) -> Result<(), Stopped> {
    let crossings = crossings(grid, tiling, stop)?;
    feed_rims(grid, &crossings, factor);
    let borders: Vec<_> = crossings.iter().enumerate().flat_map(|(tile, own)| borders_of(tile, own)).collect();
    let currents = currents(&borders, surpluses(grid, tiling, factor), stop)?;
    let mut first = 0;
    for own in borders.chunk_by(|a, b| a.tiles[0] == b.tiles[0]) {
        stop.check()?;
        let wanted = &currents[first..first + own.len()];
        first += own.len();
        let (mut seen, mut taken) = (vec![0; own.len()], vec![0; own.len()]);
        // The first pass spreads the moves evenly, one to a square. The second makes up for those it passed over.
        for room in [2, 1] {
            for crossing in &crossings[own[0].tiles[0]] {
                let Some(at) = crossing.place(own).filter(|&at| crossing.sides[0] == (wanted[at] > 0)) else {
                    continue;
                };
                seen[at] += 1;
                let moves = i64::from(own[at].moves[usize::from(crossing.sides[0])]);
                let due = wanted[at].abs().min((5 * seen[at] * wanted[at].abs() + 2 * moves) / (4 * moves));
                let [a, b] = crossing.ends;
                let fits = |end| factor.lacks(end) >= room && grid.around(end).len() > 2;
                if taken[at] < due && fits(a) && fits(b) && !factor.uses(a, b) {
                    factor.link(a, b);
                    taken[at] += 1;
                }
            }
        }
    }
    Ok(())
}

/// The crossings from each tile.
fn crossings(grid: &Grid, tiling: &Tiling, stop: &Stop) -> Result<Vec<Vec<Crossing>>, Stopped> {
    let band_of = |bands: &[Range<u32>]| -> Vec<u32> {
        (0..).zip(bands).flat_map(|(band, lines)| lines.clone().map(move |_| band)).collect()
    };
    let (of_row, of_col, across) = (band_of(&tiling.rows), band_of(&tiling.cols), tiling.cols.len() as u32);
    // A move up or to the left leads to an earlier tile, unless it wraps or sets out from the bottom rows.
    let inner = |lines: &Range<u32>| if lines.start == 0 { grid.reach() } else { lines.start }..lines.end.saturating_sub(grid.reach());
    let tiles = tiling.rows.iter().flat_map(|rows| tiling.cols.iter().map(move |cols| (rows, cols)));
    let of_tile = |(tile, (rows, cols)): (u32, (&Range<u32>, &Range<u32>))| {
        stop.check()?;
        let mut found = Vec::new();
        for row in rows.clone() {
            let skipped = Some(inner(cols)).filter(|cols| inner(rows).contains(&row) && !cols.is_empty());
            let skipped = skipped.unwrap_or(cols.end..cols.end);
            for col in (cols.start..skipped.start).chain(skipped.end..cols.end) {
                let from = row * grid.cols + col;
                for to in grid.around(from) {
                    let (to_row, to_col) = (to / grid.cols, to % grid.cols);
                    let other = of_row[to_row as usize] * across + of_col[to_col as usize];
                    if other > tile {
                        let sides = [row + col, to_row + to_col].map(|sum| sum % 2 == 1);
                        found.push(Crossing { ends: [from, to], sides, tile: other });
                    }
                }
            }
        }
        found.shrink_to_fit();
        Ok(found)
    };
    (0..).zip(tiles).map(of_tile).collect()
}

/// A square on the rim of a tile has few moves within it, and with holes near may have none to spare.
fn feed_rims(grid: &Grid, crossings: &[Vec<Crossing>], factor: &mut Factor) {
    let mut outward = vec![0u8; grid.order()];
    crossings.iter().flatten().flat_map(|crossing| crossing.ends).for_each(|end| outward[end as usize] += 1);
    for &Crossing { ends, .. } in crossings.iter().flatten() {
        let starved = |end: Vertex| {
            (grid.around(end).len() - usize::from(outward[end as usize])..=2).contains(&factor.lacks(end))
        };
        let can_feed = |end, other| factor.lacks(end) > 0 && starved(end) && factor.lacks(other) == 2;
        if (can_feed(ends[0], ends[1]) || can_feed(ends[1], ends[0])) && !factor.uses(ends[0], ends[1]) {
            factor.link(ends[0], ends[1]);
        }
    }
}

/// A tile's borders with later ones, the widest last. Where tiles meet only at a corner there are too few moves.
fn borders_of(tile: usize, crossings: &[Crossing]) -> Vec<Border> {
    let mut borders = Vec::new();
    for crossing in crossings {
        let at = crossing.place(&borders).unwrap_or_else(|| {
            borders.push(Border { tiles: [tile, crossing.tile as usize], sign: crossing.sign(), moves: [0; 2] });
            borders.len() - 1
        });
        borders[at].moves[usize::from(crossing.sides[0])] += 1;
    }
    borders.sort_by_key(Border::width);
    let widest = borders.last().map_or(0, Border::width);
    borders.retain(|border| 8 * border.width() >= widest);
    borders
}

/// For each tile, the edges that its odd squares lack less those that its even ones do.
fn surpluses(grid: &Grid, tiling: &Tiling, factor: &Factor) -> Vec<i64> {
    let signed = |row: u32, col: u32| factor.lacks(row * grid.cols + col) as i64 * (i64::from((row + col) % 2) * 2 - 1);
    let of_tile = |rows: &Range<u32>, cols: &Range<u32>| -> i64 {
        rows.clone().map(|row| cols.clone().map(|col| signed(row, col)).sum::<i64>()).sum()
    };
    tiling.rows.iter().flat_map(|rows| tiling.cols.iter().map(move |cols| of_tile(rows, cols))).collect()
}
