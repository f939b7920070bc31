//! Chooses moves across the borders of tiles, so that each tile can then be matched alone.
//!
//! A move within a tile joins its two colours. So a tile can be completed only if its squares of one colour lack as
//! many edges as those of the other. The difference is the tile's *surplus*, and each move across a border changes it
//! by one.

use std::collections::BTreeMap;

use ktour_graph::Vertex;
use ktour_stop::{Stop, Stopped};

use super::cells::CellGraph;
use super::currents::{Border, currents};
use super::tiling::Tiling;
use crate::repair::adjacency::Adjacency;
use crate::repair::factor::Factor;

/// Some of a cell's moves. The cell is given by its distance from the first cell of its tile, in the numbering of the
/// board.
#[derive(Clone, Copy)]
struct RimMoves {
    place: Vertex,
    moves: u8,
}

/// The moves that would leave a tile of one size, if the board had no holes and no edges.
struct Rim {
    /// Each cell that has such moves, with all of them.
    cells: Vec<RimMoves>,
    /// The single moves, in groups that lead to one tile with one [sign](Border::sign). Each group is divided by the
    /// colour of the move's cell, where the tile's first cell counts as even.
    sides: Vec<[Vec<RimMoves>; 2]>,
}

impl Rim {
    fn new(blank: &CellGraph, board_cols: u32) -> Self {
        let (mut cells, mut sides) = (Vec::new(), BTreeMap::<_, [Vec<_>; 2]>::new());
        let every_move = ((1u16 << blank.leaps().len()) - 1) as u8;
        for vertex in blank.vertices().filter(|&vertex| blank.moves(vertex) != every_move) {
            let (row, col) = (vertex / blank.cols, vertex % blank.cols);
            let (place, outward) = (row * board_cols + col, every_move & !blank.moves(vertex));
            cells.push(RimMoves { place, moves: outward });
            for (bit, [down, across]) in blank.leaps().iter().enumerate().filter(|(bit, _)| outward >> bit & 1 == 1) {
                let beyond = |at: u32, step: i64, len: u32| (i64::from(at) + step).div_euclid(len.into());
                let side = (beyond(row, *down, blank.rows), beyond(col, *across, blank.cols), (down + across) & 1);
                sides.entry(side).or_default()[usize::from(blank.colour(vertex))]
                    .push(RimMoves { place, moves: 1 << bit });
            }
        }
        Self { cells, sides: sides.into_values().collect() }
    }
}

/// The moves across a [`Border`].
struct Crossings<'a> {
    /// The first cell of the first tile.
    corner: Vertex,
    /// By the colour of their end in that tile. Holes may have removed some.
    moves: [&'a [RimMoves]; 2],
}

/// Adds to `factor` the moves across borders that cancel the surplus of every tile, as nearly as they can.
///
/// `taken` must list once each vertex that is a hole or has an edge already.
pub(super) fn cross_borders(
    graph: &CellGraph,
    tiling: &Tiling,
    factor: &mut Factor,
    taken: impl Iterator<Item = Vertex>,
    stop: &Stop,
) -> Result<(), Stopped> {
    let rims: Vec<_> = tiling.blanks.iter().map(|blank| Rim::new(blank, graph.cols)).collect();
    let tiles = || tiling.rows.iter().flat_map(|rows| tiling.cols.iter().map(move |cols| (rows, cols)));
    // The surplus counts the edges that odd squares lack, less those that even ones do.
    let sign = |vertex| if graph.colour(vertex) { 1 } else { -1 };
    let mut surpluses: Vec<_> = tiles()
        .map(|(rows, cols)| 2 * (rows.len() * cols.len() % 2) as i64 * sign(rows.start * graph.cols + cols.start))
        .collect();
    taken.for_each(|vertex| surpluses[tiling.tile_of(vertex)] -= (2 - factor.lacks(vertex) as i64) * sign(vertex));
    let (mut borders, mut crossings) = (Vec::new(), Vec::new());
    for (rows, cols) in tiles() {
        stop.check()?;
        let (corner, rim) = (rows.start * graph.cols + cols.start, &rims[tiling.shape(rows, cols)]);
        relieve_rim(graph, tiling, factor, corner, rim, |end| surpluses[tiling.tile_of(end)] -= sign(end));
        for (border, moves) in borders_of(graph, tiling, corner, rim) {
            borders.push(border);
            crossings.push(moves);
        }
    }
    for (turn, (crossings, current)) in crossings.iter().zip(currents(&borders, surpluses, stop)?).enumerate() {
        stop.check_at(turn)?;
        crossings.choose(graph, factor, current);
    }
    Ok(())
}

/// Gives a move across a border to each square of a tile that has none to spare within it, as happens near holes. It
/// shows `linked` both ends of each.
fn relieve_rim(
    graph: &CellGraph,
    tiling: &Tiling,
    factor: &mut Factor,
    corner: Vertex,
    rim: &Rim,
    mut linked: impl FnMut(Vertex),
) {
    for &RimMoves { place, moves } in &rim.cells {
        let (vertex, within) = (corner + place, graph.targets(corner + place, !moves).len());
        if within > 2 {
            continue;
        }
        for other in graph.targets(vertex, moves).filter(|&other| tiling.tile_of(other) != tiling.tile_of(corner)) {
            if factor.lacks(vertex) >= within.max(1) && factor.lacks(other) == 2 {
                factor.link(vertex, other);
                [vertex, other].into_iter().for_each(&mut linked);
            }
        }
    }
}

/// A tile's borders with later ones, the widest last. Very narrow ones, as where tiles meet at a corner, are left out.
fn borders_of<'a>(graph: &CellGraph, tiling: &Tiling, corner: Vertex, rim: &'a Rim) -> Vec<(Border, Crossings<'a>)> {
    let border = |side: &'a [Vec<RimMoves>; 2]| {
        let moves = [false, true].map(|colour| &side[usize::from(colour != graph.colour(corner))][..]);
        let crossings = Crossings { corner, moves };
        let ends = moves.into_iter().flatten().find_map(|&one| crossings.ends(graph, one))?;
        let tiles = Some(ends.map(|end| tiling.tile_of(end))).filter(|[own, other]| own < other)?;
        let exists = |one: &RimMoves| u32::from(graph.moves(corner + one.place) & one.moves != 0);
        let sign = if graph.colour(ends[0]) == graph.colour(ends[1]) { 1 } else { -1 };
        Some((Border { tiles, sign, moves: moves.map(|moves| moves.iter().map(exists).sum()) }, crossings))
    };
    let mut borders: Vec<_> = rim.sides.iter().filter_map(border).collect();
    borders.sort_by_key(|(border, _)| border.width());
    let widest = borders.last().map_or(0, |(border, _)| border.width());
    borders.retain(|(border, _)| 8 * border.width() >= widest);
    borders
}

impl Crossings<'_> {
    /// The ends of one move, if the board has it.
    #[inline]
    fn ends(&self, graph: &CellGraph, one: RimMoves) -> Option<[Vertex; 2]> {
        let from = self.corner + one.place;
        Some([from, graph.targets(from, one.moves).next()?])
    }

    /// Chooses moves that carry the `current`, or as much of it as fits, spread along the border.
    fn choose(&self, graph: &CellGraph, factor: &mut Factor, current: i64) {
        let (moves, wanted) = (self.moves[usize::from(current > 0)], current.unsigned_abs() as usize);
        let mut take = |one: RimMoves, room: usize| {
            let fits = |end| factor.lacks(end) >= room && graph.adjacent_to(end).len() > 2;
            let ends = self.ends(graph, one).filter(|&[a, b]| fits(a) && fits(b) && !factor.uses(a, b));
            ends.inspect(|&[a, b]| factor.link(a, b)).is_some()
        };
        // First each stretch of the border gives one move between squares that have none yet. Then any will do.
        let start = |stretch: usize| ((2 * stretch + 1) * moves.len() / (2 * wanted)).min(moves.len());
        let gives = |&stretch: &usize| moves[start(stretch)..start(stretch + 1)].iter().any(|&one| take(one, 2));
        let mut missing = wanted - (0..wanted).filter(gives).count();
        for room in [2, 1] {
            missing -= moves.iter().filter(|&&one| take(one, room)).take(missing).count();
        }
    }
}
