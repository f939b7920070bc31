//! The warm start: Warnsdorff's rule applied to edges instead of a walk.
//!
//! Each vertex in turn takes the neighbours with the fewest choices left. A vertex left with no choice to spare
//! goes first, as in Karp and Sipser's matching heuristic.

use fastrand::Rng;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::repair::{Adjacency, Factor};

/// In place of a count of choices, for a vertex that takes no more edges.
const FULL: u8 = u8::MAX;

/// Adds edges among the vertices below `inside` until no more fit.
pub(crate) fn fill(
    graph: &impl Adjacency,
    factor: &mut Factor,
    inside: Vertex,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    // A vertex's edges that are chosen or may still be, as far as a byte counts.
    let count = |v: Vertex| if v < inside && factor.lacks(v) > 0 { graph.around(v).len().min(254) as u8 } else { FULL };
    let mut choices: Vec<_> = (0..graph.order() as Vertex).map(count).collect();
    let mut urgent = Vec::new();
    for next in 0..inside {
        stop.check_at(next as usize)?;
        while choices[next as usize] != FULL || !urgent.is_empty() {
            let vertex = urgent.pop().unwrap_or(next);
            if choices[vertex as usize] == FULL {
                continue;
            }
            // The loops over neighbours have no branches, which could not be predicted.
            let (noise, [first, second]) = (rng.u32(..) | 1, factor.mates[vertex as usize]);
            let rank = |other: Vertex| {
                let choices =
                    choices[other as usize] | (u8::from(other == first) | u8::from(other == second)).wrapping_neg();
                u64::from(u32::from(choices) << 24 | other.wrapping_mul(noise) >> 8) << 32 | u64::from(other)
            };
            let best = graph.around(vertex).map(rank).fold(u64::MAX, u64::min);
            if (best >> 56) as u8 == FULL {
                choices[vertex as usize] = FULL;
                continue;
            }
            factor.link(vertex, best as Vertex);
            urgent.extend((vertex != next && factor.lacks(vertex) > 0).then_some(vertex));
            for full in [vertex, best as Vertex].into_iter().filter(|&end| factor.lacks(end) == 0) {
                choices[full as usize] = FULL;
                let [first, second] = factor.mates[full as usize];
                for other in graph.around(full) {
                    let left = &mut choices[other as usize];
                    let loses = (*left != FULL) & (other != first) & (other != second);
                    *left = left.saturating_sub(loses.into());
                    if loses & (*left == 2) {
                        urgent.push(other);
                    }
                }
            }
        }
    }
    Ok(())
}
