//! The search knows only where each move begins and ends. This finds the piece that makes it, and its path.

use ktour_graph::Bfs;

use crate::puzzle::{Cell, Metric, Puzzle, add, gap};
use crate::solution::Move;

/// The moves between these pairs of cells, each by the fewest steps. A pair that is no move is left for the replay to
/// reject.
pub(crate) fn moves(puzzle: &Puzzle, metric: Metric, ends: &[[Cell; 2]]) -> Vec<Move> {
    let (floor, mut pieces) = (puzzle.floor(), puzzle.pieces.clone());
    let index_of = |cell: Cell| floor.binary_search(&cell).ok();
    let mut owners: Vec<_> =
        floor.iter().map(|cell| pieces.iter().position(|piece| piece.cells.contains(cell))).collect();
    let (mut bfs, mut onward) = (Bfs::<bool>::new(floor.len()), vec![0; floor.len()]);
    let make = |[from, to]: [Cell; 2]| {
        let (start, goal) = (index_of(from)?, index_of(to)?);
        let moving = owners[start]?;
        let (shape, mut steps) = (pieces[moving].shape(), puzzle.steps(&pieces[moving]));
        if puzzle.effective_metric(metric) == Metric::Slides {
            steps = vec![gap(from, to).map(i32::signum)];
        }
        let is_free = |cell: Cell| index_of(cell).is_some_and(|at| owners[at].is_none_or(|owner| owner == moving));
        // The search runs backwards, so that its tree leads forwards.
        bfs.restart([goal as u32]);
        while bfs.depth(start as u32).is_none() {
            let at = bfs.pop()?.0 as usize;
            let before = steps.iter().map(|&step| gap(step, floor[at]));
            for before in before.filter(|&first| shape.iter().all(|&cell| is_free(add(first, cell)))).flat_map(index_of)
            {
                if bfs.reach(before as u32, true) {
                    onward[before] = at;
                }
            }
        }
        for (first, owner) in [(from, None), (to, Some(moving))] {
            shape.iter().flat_map(|&cell| index_of(add(first, cell))).for_each(|at| owners[at] = owner);
        }
        pieces[moving] = pieces[moving].moved_to(to);
        let path = std::iter::successors(Some(start), |&at| (at != goal).then(|| onward[at]));
        Some(Move { piece: moving, path: path.map(|at| floor[at]).collect() })
    };
    ends.iter().copied().map_while(make).collect()
}
