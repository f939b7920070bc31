//! Chooses moves across the borders of tiles, so that each tile is left needing as many edges of either colour.
//!
//! The tiles are the nodes of an electrical network, each border conducts as well as it has moves, and each tile's
//! surplus is a current fed in. The resulting currents are the smoothest flow that balances all tiles, so no border
//! is crowded, and they cost next to nothing to find, because there are few tiles.

use std::ops::Range;

use ktour_board::Vertex;
use ktour_stop::{Stop, Stopped};

use super::grid::Grid;
use super::tiles::Tiling;
use crate::{Adjacency, Factor};

/// The moves from one tile to a later one, which either all change colour or, across an odd seam, all keep it.
struct Border {
    tiles: [usize; 2],
    /// What a unit of current takes from the second tile's surplus. From the first it takes 1.
    sign: f64,
    /// By the colour of the end in the first tile.
    moves: [u32; 2],
}

impl Border {
    fn width(&self) -> u32 {
        self.moves[0].min(self.moves[1])
    }

    fn current(&self, potentials: &[f64]) -> f64 {
        f64::from(self.width()) * (potentials[self.tiles[0]] + self.sign * potentials[self.tiles[1]])
    }
}

/// The tile of each row and of each column, whose sum is the tile of a cell.
struct Atlas<'a> {
    grid: &'a Grid,
    tiling: &'a Tiling,
    of_row: Vec<usize>,
    of_col: Vec<usize>,
}

/// A move to a later tile.
struct Crossing {
    ends: (Vertex, Vertex),
    side: bool,
    tile: usize,
    sign: f64,
}

impl Atlas<'_> {
    fn tile(&self, vertex: Vertex) -> usize {
        self.of_row[(vertex / self.grid.cols) as usize] + self.of_col[(vertex % self.grid.cols) as usize]
    }

    /// A square in the corner of a tile has few moves within it, and with holes near may have too few.
    fn feed_corners(&self, factor: &mut Factor) {
        let grid = self.grid;
        let rims = |bands: &[Range<u32>]| -> Vec<_> {
            let is_rim = |lines: &Range<u32>, line: u32| (line - lines.start).min(lines.end - 1 - line) < grid.reach();
            bands.iter().flat_map(|lines| lines.clone().filter(move |&line| is_rim(lines, line))).collect()
        };
        let cols = rims(&self.tiling.cols);
        for from in
            rims(&self.tiling.rows).into_iter().flat_map(|row| cols.iter().map(move |col| row * grid.cols + col))
        {
            let tile = self.tile(from);
            let within = grid.around(from).filter(|&to| self.tile(to) == tile).count();
            for to in grid.around(from).filter(|_| within <= 2) {
                if within <= factor.lacks(from)
                    && factor.lacks(from) > 0
                    && factor.lacks(to) == 2
                    && self.tile(to) != tile
                {
                    factor.link(from, to);
                }
            }
        }
    }

    fn crossings(&self, tile: usize, mut visit: impl FnMut(Crossing)) {
        let (grid, across) = (self.grid, self.tiling.cols.len());
        let (rows, cols, reach) = (&self.tiling.rows[tile / across], &self.tiling.cols[tile % across], grid.reach());
        let inner = |lines: &Range<u32>, first: bool| {
            lines.start + if first { reach } else { 0 }..lines.end.saturating_sub(reach)
        };
        // Moves up or to the left lead to earlier tiles, unless they wrap, and those met from here go diagonally.
        let (inner_rows, inner_cols) = (inner(rows, tile < across), inner(cols, tile.is_multiple_of(across)));
        for row in rows.clone() {
            let skipped = if inner_rows.contains(&row) && !inner_cols.is_empty() {
                inner_cols.clone()
            } else {
                cols.end..cols.end
            };
            for col in (cols.start..skipped.start).chain(skipped.end..cols.end) {
                let (from, side) = (row * grid.cols + col, (row + col) % 2 == 1);
                for to in grid.around(from) {
                    let (to_row, to_col) = (to / grid.cols, to % grid.cols);
                    let other = self.of_row[to_row as usize] + self.of_col[to_col as usize];
                    if other > tile {
                        let sign = if ((to_row + to_col) % 2 == 1) == side { 1.0 } else { -1.0 };
                        visit(Crossing { ends: (from, to), side, tile: other, sign });
                    }
                }
            }
        }
    }
}

/// Adds the moves to `factor`.
pub(super) fn cross_borders(grid: &Grid, tiling: &Tiling, factor: &mut Factor, stop: &Stop) -> Result<(), Stopped> {
    let band_of = |bands: &[Range<u32>], step| {
        bands.iter().enumerate().flat_map(|(band, lines)| lines.clone().map(move |_| band * step)).collect()
    };
    let atlas =
        Atlas { grid, tiling, of_row: band_of(&tiling.rows, tiling.cols.len()), of_col: band_of(&tiling.cols, 1) };
    atlas.feed_corners(factor);
    let mut surplus = surpluses(&atlas, factor);
    let mut borders = Vec::new();
    for tile in 0..surplus.len() {
        stop.check()?;
        let first = borders.len();
        atlas.crossings(tile, |crossing| {
            let known = place(&borders[first..], &crossing).unwrap_or_else(|| {
                borders.push(Border { tiles: [tile, crossing.tile], sign: crossing.sign, moves: [0; 2] });
                borders.len() - 1 - first
            });
            borders[first + known].moves[usize::from(crossing.side)] += 1;
        });
        // Tiles that meet only at a corner have too few moves to be relied on.
        borders[first..].sort_by_key(Border::width);
        let widest = borders.last().map_or(0, Border::width);
        borders.drain(first..first + borders[first..].partition_point(|border| 8 * border.width() < widest));
    }
    let potentials = potentials(&borders, &surplus, stop)?;
    for own in borders.chunk_by(|a, b| a.tiles[0] == b.tiles[0]) {
        stop.check()?;
        let tile = own[0].tiles[0];
        let mut wanted: Vec<_> = own.iter().map(|border| border.current(&potentials).round()).collect();
        // The widest border, which is last, takes up the errors of rounding and of the tiles before.
        wanted[own.len() - 1] += surplus[tile] - wanted.iter().sum::<f64>();
        let (mut seen, mut taken) = (vec![0.0; own.len()], vec![0.0; own.len()]);
        atlas.crossings(tile, |crossing| {
            let Some(at) = place(own, &crossing).filter(|&at| crossing.side == (wanted[at] > 0.0)) else { return };
            // Spread evenly, and aim to be done early, so that a move passed over can be made up for.
            seen[at] += 1.25 / f64::from(own[at].moves[usize::from(crossing.side)]);
            let (a, b) = crossing.ends;
            let roomy = |end| factor.lacks(end) == 2 && grid.around(end).len() > 2;
            if taken[at] + 0.5 < wanted[at].abs() * f64::min(seen[at], 1.0) && roomy(a) && roomy(b) {
                factor.link(a, b);
                taken[at] += 1.0;
            }
        });
        // A move that was not found leaves the two tiles short of it, so that a short walk can make it up.
        own.iter().zip(wanted).for_each(|(border, current)| surplus[border.tiles[1]] -= border.sign * current);
    }
    Ok(())
}

fn place(borders: &[Border], crossing: &Crossing) -> Option<usize> {
    borders.iter().position(|border| border.tiles[1] == crossing.tile && border.sign == crossing.sign)
}

/// For each tile, the edges that its odd squares lack less those that its even ones do.
fn surpluses(atlas: &Atlas, factor: &Factor) -> Vec<f64> {
    let Atlas { grid, tiling, .. } = atlas;
    let mut surplus = vec![0.0; tiling.rows.len() * tiling.cols.len()];
    for row in 0..grid.rows {
        for (band, cols) in tiling.cols.iter().enumerate() {
            let signed = |col| factor.lacks(row * grid.cols + col) as i32 * ((row + col) as i32 % 2 * 2 - 1);
            surplus[atlas.of_row[row as usize] + band] += f64::from(cols.clone().map(signed).sum::<i32>());
        }
    }
    surplus
}

/// Solves the network by conjugate gradients. A slight leak at each tile keeps it solvable when the surpluses do
/// not cancel.
fn potentials(borders: &[Border], surplus: &[f64], stop: &Stop) -> Result<Vec<f64>, Stopped> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let leak = 1e-3 / surplus.len() as f64;
    let (mut potentials, mut residue, mut direction) = (vec![0.0; surplus.len()], surplus.to_vec(), surplus.to_vec());
    let mut error = dot(&residue, &residue);
    for _ in 0..20 * surplus.len().isqrt() + 50 {
        stop.check()?;
        if error < 0.01 * surplus.len() as f64 {
            break;
        }
        let mut outflow: Vec<_> = direction.iter().map(|potential| leak * potential).collect();
        for border in borders {
            let current = border.current(&direction);
            outflow[border.tiles[0]] += current;
            outflow[border.tiles[1]] += border.sign * current;
        }
        let step = error / dot(&direction, &outflow);
        potentials.iter_mut().zip(&direction).for_each(|(potential, direction)| *potential += step * direction);
        residue.iter_mut().zip(&outflow).for_each(|(residue, outflow)| *residue -= step * outflow);
        let before = std::mem::replace(&mut error, dot(&residue, &residue));
        direction
            .iter_mut()
            .zip(&residue)
            .for_each(|(direction, residue)| *direction = residue + error / before * *direction);
    }
    Ok(potentials)
}
