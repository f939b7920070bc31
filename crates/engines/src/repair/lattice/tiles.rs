//! Cuts a grid into tiles, and matches each on a copy small enough to stay in cache.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use ktour_graph::Vertex;
use ktour_stop::{Stop, Stopped, threads};

use super::cells::CellGraph;
use crate::repair::adjacency::Adjacency;
use crate::repair::factor::{Factor, VACANT, replace};
use crate::repair::{greedy, push_relabel};

/// The side of a tile for a knight. Smaller tiles are matched faster, but leave more vertices deficient.
const SIDE: u32 = 40;

/// In a tile's copy, a mate outside the tile.
const ELSEWHERE: Vertex = VACANT - 1;

/// Bands of rows and of columns. Tiles are numbered row by row.
pub(super) struct Tiling {
    pub rows: Vec<Range<u32>>,
    pub cols: Vec<Range<u32>>,
}

impl Tiling {
    pub fn new(graph: &CellGraph) -> Self {
        let side = SIDE.max(graph.reach().saturating_mul(12));
        let bands = |len: u32| {
            let count = u64::from((len / side).max(1));
            let border = |band: u64| (band * u64::from(len) / count) as u32;
            (0..count).map(|band| border(band)..border(band + 1)).collect()
        };
        Self { rows: bands(graph.rows), cols: bands(graph.cols) }
    }
}

/// Adds as many edges as fit inside each tile. The result does not depend on the number of threads.
pub(super) fn match_each(
    graph: &CellGraph,
    tiling: &Tiling,
    factor: &mut Factor,
    thread_count: NonZeroUsize,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    // Each band of rows is one job, with its own part of the mates and its own random numbers.
    let mut rest = &mut factor.mates[..];
    let bands = tiling.rows.iter().enumerate().map(|(done, rows)| {
        stop.report("choosing moves", done as u64, Some(tiling.rows.len() as u64));
        (rows, rest.split_off_mut(..rows.len() * graph.cols as usize).unwrap_or_default(), rng.fork())
    });
    let bands = Mutex::new(bands);
    let work = |_| {
        let mut buffers = HashMap::new();
        loop {
            let Some((rows, mates, mut rng)) = bands.lock().unwrap_or_else(PoisonError::into_inner).next() else {
                return Ok(());
            };
            for cols in &tiling.cols {
                let tile = buffers.entry(cols.len()).or_insert_with(|| graph.tile_buffer(cols.len() as u32));
                tile.load_tile(graph, rows.clone(), cols.clone());
                match_tile(tile, (graph.cols, rows.start, cols.start), mates, &mut rng, stop)?;
            }
        }
    };
    threads::each(0..thread_count.get().min(tiling.rows.len()), work).into_iter().collect()
}

/// Matches the tile at `top` and `left` of a board `width` wide. `band` holds the mates of the tile's rows.
fn match_tile(
    tile: &CellGraph,
    (width, top, left): (u32, u32, u32),
    band: &mut [[Vertex; 2]],
    rng: &mut Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    let mut places = Vec::with_capacity(tile.vertex_count());
    let mut colours = Vec::with_capacity(tile.vertex_count());
    for row in 0..tile.rows {
        places.extend((0..tile.cols).map(|col| row * width + left + col));
        colours.extend((0..tile.cols).map(|col| (row + col) % 2 == 1));
    }
    // Edges chosen earlier are pinned. A mate inside the tile gets its number there, so that the edge is not chosen
    // again.
    let rename = |mate: Vertex| {
        let (row, col) = ((mate / width).wrapping_sub(top), (mate % width).wrapping_sub(left));
        if row < tile.rows && col < tile.cols { row * tile.cols + col } else { ELSEWHERE }
    };
    let mut local = Factor::empty(tile.vertex_count());
    for (vertex, &at) in places.iter().enumerate() {
        for &mate in band[at as usize].iter().filter(|&&mate| mate != VACANT) {
            replace(&mut local.mates[vertex], VACANT, rename(mate));
            local.pinned[vertex] += 1;
        }
    }
    greedy::fill(tile, &mut local, tile.vertex_count() as Vertex, rng, stop)?;
    push_relabel::maximise(tile, &mut local, &colours, tile.vertex_count() as Vertex, stop)?;
    for (vertex, &at) in (0..).zip(&places) {
        local
            .releasable(vertex)
            .for_each(|mate| replace(&mut band[at as usize], VACANT, top * width + places[mate as usize]));
    }
    Ok(())
}
