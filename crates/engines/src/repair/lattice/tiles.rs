//! Cuts a grid into tiles, and matches each on a copy small enough to stay in cache.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::grid::Grid;
use crate::repair::factor::{VACANT, replace};
use crate::repair::{Adjacency, Factor, greedy, push_relabel};

/// The side of a tile for a knight. Smaller tiles are matched faster, but leave more vertices short.
const SIDE: u32 = 40;

/// In a tile's copy, a mate outside the tile.
const ELSEWHERE: Vertex = VACANT - 1;

/// Bands of rows and of columns. Tiles are numbered row by row.
pub(super) struct Tiling {
    pub rows: Vec<Range<u32>>,
    pub cols: Vec<Range<u32>>,
}

impl Tiling {
    pub fn new(grid: &Grid) -> Self {
        let side = SIDE.max(grid.reach().saturating_mul(12));
        let bands = |len: u32| {
            let count = u64::from((len / side).max(1));
            let border = |band: u64| (band * u64::from(len) / count) as u32;
            (0..count).map(|band| border(band)..border(band + 1)).collect()
        };
        Self { rows: bands(grid.rows), cols: bands(grid.cols) }
    }
}

/// Adds as many edges as fit inside each tile. The result does not depend on the number of threads.
pub(super) fn match_each(
    grid: &Grid,
    tiling: &Tiling,
    factor: &mut Factor,
    threads: NonZeroUsize,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    let mut rest = &mut factor.mates[..];
    let bands = tiling.rows.iter().enumerate().map(|(done, rows)| {
        stop.report("choosing moves", done as u64, Some(tiling.rows.len() as u64));
        (rows, rest.split_off_mut(..rows.len() * grid.cols as usize).unwrap_or_default(), rng.fork())
    });
    let bands = Mutex::new(bands);
    let work = || {
        let mut scratch = HashMap::new();
        loop {
            let Some((rows, mates, mut rng)) = bands.lock().unwrap_or_else(PoisonError::into_inner).next() else {
                return Ok(());
            };
            for cols in &tiling.cols {
                let tile = scratch.entry(cols.len()).or_insert_with(|| grid.scratch(cols.len() as u32));
                tile.load(grid, rows.clone(), cols.clone());
                match_tile(tile, (grid.cols, rows.start, cols.start), mates, &mut rng, stop)?;
            }
        }
    };
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads.get().min(tiling.rows.len())).map(|_| scope.spawn(work)).collect();
        let own = work();
        others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .fold(own, Result::and)
    })
}

/// Matches the tile at `top` and `left` of a board `width` wide. `band` holds the mates of the tile's rows.
fn match_tile(
    tile: &Grid,
    (width, top, left): (u32, u32, u32),
    band: &mut [[Vertex; 2]],
    rng: &mut Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    let mut places = Vec::with_capacity(tile.order());
    let mut sides = Vec::with_capacity(tile.order());
    for row in 0..tile.rows {
        places.extend((0..tile.cols).map(|col| row * width + left + col));
        sides.extend((0..tile.cols).map(|col| (row + col) % 2 == 1));
    }
    // Earlier mates stay. One inside the tile keeps its name there, or the edge to it could be chosen twice.
    let rename = |mate: Vertex| {
        let (row, col) = ((mate / width).wrapping_sub(top), (mate % width).wrapping_sub(left));
        if row < tile.rows && col < tile.cols { row * tile.cols + col } else { ELSEWHERE }
    };
    let mut local = Factor::empty(tile.order());
    for (vertex, &at) in places.iter().enumerate() {
        for &mate in band[at as usize].iter().filter(|&&mate| mate != VACANT) {
            replace(&mut local.mates[vertex], VACANT, rename(mate));
            local.pinned[vertex] += 1;
        }
    }
    greedy::fill(tile, &mut local, tile.order() as Vertex, rng, stop)?;
    push_relabel::maximise(tile, &mut local, &sides, tile.order() as Vertex, stop)?;
    for (vertex, &at) in (0..).zip(&places) {
        local
            .loose(vertex)
            .for_each(|mate| replace(&mut band[at as usize], VACANT, top * width + places[mate as usize]));
    }
    Ok(())
}
