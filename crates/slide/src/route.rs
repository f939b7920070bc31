//! From the ends of each move to the named piece that makes it, and its way.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::puzzle::{add, gap};
use crate::{Cell, Metric, Move, Puzzle};

/// Each move takes the fewest steps. Ends that make no move are left for the replay to reject.
pub(crate) fn moves(puzzle: &Puzzle, metric: Metric, ends: impl Iterator<Item = [Cell; 2]>) -> Vec<Move> {
    let mut free: HashSet<Cell> = puzzle.floor().into_iter().collect();
    let mut pieces = puzzle.pieces.clone();
    free.retain(|cell| !pieces.iter().any(|piece| piece.cells.contains(cell)));
    let make = |[from, to]: [Cell; 2]| {
        let index = pieces.iter().position(|piece| piece.cells[0] == from)?;
        let piece = &mut pieces[index];
        let (shape, mut steps) = (piece.shape(), puzzle.steps(piece));
        if puzzle.counting(metric) == Metric::Slides {
            steps = vec![gap(from, to).map(i32::signum)];
        }
        free.extend(&piece.cells);
        let (mut onward, mut queue) = (HashMap::from([(to, None)]), VecDeque::from([to]));
        while let Some(at) = queue.pop_front().filter(|_| !onward.contains_key(&from)) {
            for before in steps.iter().map(|&step| gap(step, at)) {
                if shape.iter().all(|&cell| free.contains(&add(before, cell))) && !onward.contains_key(&before) {
                    onward.insert(before, Some(at));
                    queue.push_back(before);
                }
            }
        }
        *piece = piece.moved_to(to);
        free.retain(|cell| !piece.cells.contains(cell));
        Some(Move { piece: index, path: std::iter::successors(Some(from), |at| *onward.get(at)?).collect() })
    };
    ends.map_while(make).collect()
}
