//! The one rule of an easy puzzle, like a "single" in Sudoku: a number goes on the only empty square that is a move
//! from the placed numbers next to it.

use ktour_graph::Graph;
use ktour_problem::Vertex;

/// Whether the rule finds every step of `path` from those that are `given`.
pub(crate) fn suffice(graph: &Graph, closed: bool, path: &[Vertex], given: &[bool]) -> bool {
    let len = path.len();
    let mut placed = given.to_vec();
    let mut is_empty = vec![true; len];
    path.iter().zip(given).for_each(|(&square, given)| is_empty[square as usize] = !given);
    let mut missing: Vec<_> = (0..len).filter(|&step| !given[step]).collect();
    loop {
        let before = missing.len();
        missing.retain(|&step| {
            let sides = [
                step.checked_sub(1).or(closed.then_some(len - 1)),
                Some((step + 1) % len).filter(|&next| closed || next > 0),
            ];
            let mut known = sides.into_iter().flatten().filter(|&side| placed[side]).map(|side| path[side]);
            let (Some(one), other) = (known.next(), known.next()) else { return true };
            let fits =
                |&&square: &&Vertex| is_empty[square as usize] && other.is_none_or(|at| graph.adjacent(at, square));
            // The square of the solution always fits, so if only one square fits, it is that one.
            placed[step] = graph.neighbours(one).iter().filter(fits).count() == 1;
            is_empty[path[step] as usize] = !placed[step];
            !placed[step]
        });
        if missing.is_empty() || missing.len() == before {
            return missing.is_empty();
        }
        // Deductions spread along the tour in both directions, so the passes alternate.
        missing.reverse();
    }
}
