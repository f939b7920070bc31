//! Matches each tile and joins the subtours within it, on a copy small enough to stay in cache.
//!
//! Tiles of one size differ only in their holes and in the moves that cross their borders. So a tile without holes is
//! matched first, and the others start from its edges.

use std::num::NonZeroUsize;

use fastrand::Rng;
use ktour_graph::Vertex;
use ktour_stop::{Stop, Stopped, threads};

use super::cells::CellGraph;
use super::residual::Residual;
use super::tiling::Tiling;
use crate::repair::adjacency::Adjacency;
use crate::repair::factor::{Factor, VACANT};
use crate::repair::join::{Scan, join_by_exchanges};
use crate::repair::{greedy, push_relabel};

/// In a tile's copy, a mate outside the tile.
const ELSEWHERE: Vertex = VACANT - 1;

/// Adds as many edges as fit inside each tile. The result does not depend on the number of threads.
pub(super) fn match_each(
    graph: &CellGraph,
    tiling: &Tiling,
    factor: &mut Factor,
    thread_count: NonZeroUsize,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    let templates = tiling.blanks.iter().map(|blank| Template::new(blank, graph, rng, stop));
    let templates = templates.collect::<Result<Vec<_>, _>>()?;
    // Each band of rows is one job, with its own part of the mates and its own random numbers.
    let mut rest = &mut factor.mates[..];
    let bands = tiling.rows.iter().enumerate().map(|(done, rows)| {
        stop.report("choosing moves", done as u64, Some(tiling.rows.len() as u64));
        (rows, rest.split_off_mut(..rows.len() * graph.cols as usize).unwrap_or_default(), rng.fork())
    });
    let results = threads::map(thread_count, bands, |(rows, mates, mut rng)| {
        tiling.cols.iter().try_for_each(|cols| {
            let template = &templates[tiling.shape(rows, cols)];
            template.match_tile(rows.start * graph.cols + cols.start, &mut mates[cols.start as usize..], &mut rng, stop)
        })
    });
    results.into_iter().collect()
}

/// What all tiles of one size share.
struct Template<'a> {
    board: &'a CellGraph,
    blank: &'a CellGraph,
    /// A maximum 2-matching of `blank` with few subtours, if [`Residual`] suits such a tile.
    matched: Option<Residual>,
    /// How far each cell is from the tile's first one, in the numbering of the board.
    places: Vec<Vertex>,
}

impl<'a> Template<'a> {
    fn new(blank: &'a CellGraph, board: &'a CellGraph, rng: &mut Rng, stop: &Stop) -> Result<Self, Stopped> {
        let places = (0..blank.rows).flat_map(|row| (0..blank.cols).map(move |col| row * board.cols + col)).collect();
        let mut matched = None;
        if Residual::suits(blank) {
            let mut factor = match_afresh(blank, &[], rng, stop)?;
            join_by_exchanges(blank, &mut factor, Scan::MinorSubtours, stop)?;
            matched = Some(Residual::new(blank, factor));
        }
        Ok(Self { board, blank, matched, places })
    }

    /// Matches the tile whose first cell is `corner`. `mates` are those of the board, from that cell on.
    fn match_tile(&self, corner: Vertex, mates: &mut [[Vertex; 2]], rng: &mut Rng, stop: &Stop) -> Result<(), Stopped> {
        let (tile, pins) = (self.board.tile(self.blank, corner), self.pins(corner, mates));
        let mut local = match self.matched.clone() {
            Some(mut residual) => {
                pins.iter().for_each(|&(vertex, mates)| residual.pin(vertex, self.blank.moves(vertex), mates));
                residual.maximise()
            }
            None => match_afresh(&tile, &pins, rng, stop)?,
        };
        join_by_exchanges(&tile, &mut local, Scan::MinorSubtours, stop)?;
        for (line, own) in mates.chunks_mut(self.board.cols as usize).zip(local.mates.chunks(tile.cols as usize)) {
            for (mate, &own) in line.as_flattened_mut().iter_mut().zip(own.as_flattened()) {
                if let Some(place) = self.places.get(own as usize) {
                    *mate = corner + place;
                }
            }
        }
        Ok(())
    }

    /// The holes of a tile and the squares that have edges already, each with its mates, in the tile's numbering.
    fn pins(&self, corner: Vertex, mates: &[[Vertex; 2]]) -> Vec<(Vertex, [Vertex; 2])> {
        // The loop has no branch that depends on the mates, so that it can wait for many of them at once.
        let (mut pinned, mut count) = (vec![0; self.places.len()], 0);
        for (vertex, &place) in (0..).zip(&self.places) {
            pinned[count] = vertex;
            count += usize::from(mates[place as usize][0] != VACANT);
        }
        let rename = |mate: Vertex| {
            let place = mate.wrapping_sub(corner);
            let (row, col) = (place / self.board.cols, place % self.board.cols);
            let is_inside = mate >= corner && row < self.blank.rows && col < self.blank.cols;
            if is_inside { row * self.blank.cols + col } else { mate.max(ELSEWHERE) }
        };
        let pin = |&vertex: &Vertex| (vertex, mates[self.places[vertex as usize] as usize].map(rename));
        pinned[..count].iter().map(pin).collect()
    }
}

/// A maximum 2-matching of a tile that keeps the `pins`, by the methods that serve any graph.
fn match_afresh(
    tile: &CellGraph,
    pins: &[(Vertex, [Vertex; 2])],
    rng: &mut Rng,
    stop: &Stop,
) -> Result<Factor, Stopped> {
    let mut factor = Factor::empty(tile.vertex_count());
    pins.iter().for_each(|&(vertex, mates)| factor.pin_to(vertex, mates));
    let colours: Vec<_> = tile.vertices().map(|vertex| tile.colour(vertex)).collect();
    greedy::fill(tile, &mut factor, tile.vertices().end, rng, stop)?;
    push_relabel::maximise(tile, &mut factor, &colours, tile.vertices().end, stop)?;
    Ok(factor)
}
