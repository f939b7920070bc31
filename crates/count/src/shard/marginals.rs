//! Estimates what share of the cycles use each edge, by iterative scaling as in Sinkhorn's method.
//!
//! Each vertex has a factor, and the odds of an undecided edge are the product of the factors of its ends. The factors
//! are adjusted until every vertex has an expected degree of two. Only exactly rounded arithmetic is used, so every
//! machine gets the same figures.

use ktour_stop::{Stop, Stopped};

use crate::circuit::IndexedCircuit;
use crate::propagate::EdgeStates;

/// About how many edges are looked at in all the rounds, and the most rounds.
const WORK: usize = 4_000_000;
const MAX_ROUNDS: usize = 100;

/// The probability of each edge, given that it is undecided.
pub(super) fn marginals(circuit: &IndexedCircuit, states: &EdgeStates, stop: &Stop) -> Result<Vec<f64>, Stopped> {
    let mut factors = vec![0.6; circuit.graph.len()];
    let probability = |factors: &[f64], [a, b]: [u32; 2]| {
        let odds = factors[a as usize] * factors[b as usize];
        odds / (1.0 + odds)
    };
    for _ in 0..(WORK / circuit.ends.len()).clamp(2, MAX_ROUNDS) {
        stop.check()?;
        for vertex in circuit.graph.vertices() {
            let (mut lacking, mut expected) = (2.0, 0.0);
            for &edge in circuit.edges_at(vertex) {
                match states.value(edge) {
                    None => expected += probability(&factors, circuit.ends[edge as usize]),
                    Some(is_taken) => lacking -= f64::from(u8::from(is_taken)),
                }
            }
            if expected > 0.0 {
                factors[vertex as usize] = (factors[vertex as usize] * lacking / expected).clamp(1e-7, 1e7);
            }
        }
    }
    Ok(circuit.ends.iter().map(|&ends| probability(&factors, ends)).collect())
}
