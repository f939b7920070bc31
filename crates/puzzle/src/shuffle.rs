//! A random walk among tours by 2-opt moves, which removes the bias of the engine that found the first tour.

use fastrand::Rng;
use ktour_graph::Graph;
use ktour_problem::{Problem, Vertex};
use ktour_stop::{Stop, Stopped};

/// The reversals tried, for each square.
const ROUNDS: usize = 60;

/// A reversal of `n` times this many squares is made with probability `1 / n`, so a try takes constant time on average.
const CHEAP_REVERSAL: usize = 200;

/// Changes `path` into another tour of `problem`, by reversing segments that hold no clue. Where the tour has a free
/// end, these include the backbite moves.
pub(crate) fn shuffle(
    problem: &Problem,
    graph: &Graph,
    path: &mut [Vertex],
    rng: &mut Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    let (len, closed) = (path.len(), problem.is_closed());
    let clues: Vec<_> = problem.known_steps().iter().map(|clue| clue.0 as usize - 1).collect();
    if clues.is_empty() {
        path.rotate_left(if closed { rng.usize(..len) } else { 0 });
        if rng.bool() {
            path.reverse();
        }
    }
    // One reversal would break a symmetric drawing.
    if problem.invariant().is_some() {
        return Ok(());
    }
    let mut steps = vec![0; len];
    (0..len).for_each(|step| steps[path[step] as usize] = step);
    for turn in 0..ROUNDS * len {
        stop.check_at(turn * 16)?;
        let anywhere = rng.usize(..len);
        let one = if closed { anywhere } else { [0, len - 1, anywhere, anywhere][rng.usize(..4)] };
        let Some(&next) = rng.choice(graph.neighbours(path[one])) else { continue };
        let (early, late) = (one.min(steps[next as usize]), one.max(steps[next as usize]));
        // Either reversal makes the two squares consecutive. It also needs a move between the two steps of `joint`,
        // unless the segment reaches an end of an open tour.
        let (segment, joint) = if rng.bool() {
            (early + 1..late + 1, (early + 1, Some((late + 1) % len).filter(|&after| closed || after > 0)))
        } else {
            (early..late, (late - 1, early.checked_sub(1).or(closed.then_some(len - 1))))
        };
        let holds_clue =
            clues.get(clues.partition_point(|&clue| clue < segment.start)).is_some_and(|&c| c < segment.end);
        let is_affordable = segment.len() <= CHEAP_REVERSAL || rng.usize(..segment.len()) < CHEAP_REVERSAL;
        if is_affordable && !holds_clue && joint.1.is_none_or(|beyond| graph.adjacent(path[joint.0], path[beyond])) {
            path[segment.clone()].reverse();
            segment.for_each(|step| steps[path[step] as usize] = step);
        }
    }
    Ok(())
}
