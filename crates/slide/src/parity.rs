//! The parity argument for the 15-puzzle and its kin (Johnson and Story 1879).

use crate::puzzle::{Cell, Movement, Puzzle, gap};

/// A tray of up to this many cells is searched whole in a moment, which also counts its positions.
const SMALL_FLOOR: usize = 9;

/// Whether the puzzle has one gap among single tiles, a place for each tile, and the wrong parity.
///
/// Each step swaps the gap with a tile, and takes the gap to the other colour of a chessboard. So the goal must be an
/// even permutation of the start just if the gap ends on its own colour.
pub(crate) fn rules_out(puzzle: &Puzzle) -> bool {
    let (floor, tiles) = (puzzle.floor(), puzzle.pieces.len());
    let is_tiled = puzzle.movement == Movement::Blocks && puzzle.pieces.iter().all(|piece| piece.cells.len() == 1);
    if !is_tiled || floor.len() != tiles + 1 || puzzle.goal.len() != tiles || floor.len() <= SMALL_FLOOR {
        return false;
    }
    let [start, goal] = [&puzzle.pieces, &puzzle.goal].map(|tiles| {
        let mut tiles = tiles.clone();
        tiles.sort_unstable_by_key(|tile| tile.name);
        let mut cells: Vec<Cell> = tiles.iter().map(|tile| tile.cells[0]).collect();
        cells.extend(floor.iter().find(|cell| !tiles.iter().any(|tile| tile.cells[0] == **cell)));
        cells
    });
    let inversions = |cells: &[Cell]| {
        (0..cells.len()).map(|at| cells[..at].iter().filter(|&&before| before > cells[at]).count()).sum::<usize>()
    };
    let [down, across] = gap(start[tiles], goal[tiles]);
    (inversions(&start) + inversions(&goal)) % 2 != (down + across).rem_euclid(2) as usize
}
