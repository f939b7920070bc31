//! A greedy 2-matching, which leaves few vertices for the exact methods.
//!
//! Each vertex in turn takes the neighbours that have the fewest choices left, as in Warnsdorff's rule. A vertex that
//! needs all its remaining choices goes first, as in Karp and Sipser's matching heuristic (1981).

use fastrand::Rng;
use ktour_graph::Vertex;
use ktour_stop::{Stop, Stopped};

use super::adjacency::Adjacency;
use super::factor::Factor;

/// In place of a count of choices, for a vertex that takes no more edges.
const FULL: u8 = u8::MAX;

/// Adds edges among the vertices below `inside` until no more fit.
pub(super) fn fill(
    graph: &impl Adjacency,
    factor: &mut Factor,
    inside: Vertex,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    // A vertex's choices are its edges that are chosen or may still be. The count stops at 254.
    let count =
        |v: Vertex| if v < inside && factor.lacks(v) > 0 { graph.adjacent_to(v).len().min(254) as u8 } else { FULL };
    let mut choices: Vec<_> = graph.vertices().map(count).collect();
    let mut urgent = Vec::new();
    for next in 0..inside {
        stop.check_at(next as usize)?;
        while choices[next as usize] != FULL || !urgent.is_empty() {
            let vertex = urgent.pop().unwrap_or(next);
            if choices[vertex as usize] == FULL {
                continue;
            }
            // The loops over neighbours avoid branches, since the processor could not predict them. A neighbour's rank
            // packs its choices (`FULL` for a present mate), a random tie-break and the neighbour itself into one word.
            let (noise, [first, second]) = (rng.u32(..) | 1, factor.mates[vertex as usize]);
            let rank = |other: Vertex| {
                let choices =
                    choices[other as usize] | (u8::from(other == first) | u8::from(other == second)).wrapping_neg();
                u64::from(u32::from(choices) << 24 | other.wrapping_mul(noise) >> 8) << 32 | u64::from(other)
            };
            let best = graph.adjacent_to(vertex).map(rank).fold(u64::MAX, u64::min);
            if (best >> 56) as u8 == FULL {
                choices[vertex as usize] = FULL;
                continue;
            }
            factor.link(vertex, best as Vertex);
            urgent.extend((vertex != next && factor.lacks(vertex) > 0).then_some(vertex));
            for full in [vertex, best as Vertex].into_iter().filter(|&end| factor.lacks(end) == 0) {
                choices[full as usize] = FULL;
                let [first, second] = factor.mates[full as usize];
                for other in graph.adjacent_to(full) {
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
