//! The warm start: Warnsdorff's rule applied to edges instead of a walk.
//!
//! Each vertex in turn takes the neighbours with the fewest choices left. A vertex left with no choice to spare
//! goes first, as in Karp and Sipser's matching heuristic.

use fastrand::Rng;
use ktour_board::{Graph, Vertex};
use ktour_stop::{Stop, Stopped};

use crate::Factor;

/// Adds edges among the vertices below `inside` until no more fit.
pub(crate) fn fill(
    graph: &Graph,
    factor: &mut Factor,
    inside: Vertex,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    // A vertex's edges that are chosen or may still be, as far as a byte counts.
    let mut choices: Vec<u8> = graph.vertices().map(|v| graph.neighbours(v).len().min(255) as u8).collect();
    let mut urgent = Vec::new();
    for next in 0..inside {
        stop.check_at(next as usize)?;
        urgent.push(next);
        while let Some(&vertex) = urgent.last() {
            let (mates, row) = (factor.mates[vertex as usize], graph.neighbours(vertex));
            if factor.lacks(vertex) == 0 {
                urgent.pop();
                continue;
            }
            let noise = rng.u32(..) | 1;
            let rank = |other: Vertex| u32::from(choices[other as usize]) << 8 | other.wrapping_mul(noise) >> 24;
            let fits = |&other: &Vertex| other < inside && !mates.contains(&other) && factor.lacks(other) > 0;
            let Some(best) = row.iter().copied().filter(fits).min_by_key(|&other| rank(other)) else {
                urgent.pop();
                continue;
            };
            factor.link(vertex, best);
            for full in [vertex, best].into_iter().filter(|&end| factor.lacks(end) == 0) {
                for &other in graph.neighbours(full).iter().filter(|&&other| !factor.uses(full, other)) {
                    choices[other as usize] = choices[other as usize].saturating_sub(1);
                    if choices[other as usize] == 2 && other < inside && factor.lacks(other) > 0 {
                        urgent.push(other);
                    }
                }
            }
        }
    }
    Ok(())
}
