//! Repair for a tour whose drawing has a symmetry. It can find a tour, and proves nothing.
//!
//! Such a tour is fixed by its course through the *quotient graph*, which has a vertex for each orbit of squares. An
//! attempt repairs a 2-factor of the quotient into a Hamiltonian cycle, and unfolds that onto the board.
//!
//! A cycle of orbits unfolds into one tour only if it winds an odd number of times round the centre, or crosses the
//! mirror an odd number of times. Exchanges far from there cannot change that, so after a miss the edges near the
//! centre are drawn afresh, and the rest are kept.

mod circuits;
mod orbits;
mod unfold;

use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use ktour_graph::ball;
use ktour_problem::{Invariant, Problem, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Tour;

use super::{Factor, Joiner, complete_factor};
use crate::Halt;
use circuits::Quotient;
use orbits::Orbits;

/// The number of vertices whose edges are drawn afresh, after each miss in turn.
const PERTURBATIONS: [usize; 12] = [16, 16, 24, 24, 32, 32, 48, 64, 128, 256, 1024, 4096];

/// The quotient graphs of a problem. The repair engine and the SAT engine can share one.
#[derive(Debug)]
pub struct QuotientRepair {
    /// There are none if the board itself lacks the symmetry.
    orbits: Option<Orbits>,
    /// The quotients that are not yet known to lack a 2-factor, which take turns from the last, and the random numbers.
    state: Mutex<(Vec<Quotient>, Rng)>,
}

impl QuotientRepair {
    /// Builds a quotient for each way in which a tour could have the symmetry.
    pub fn new(problem: &Problem, invariant: Invariant, mut rng: Rng, stop: &Stop) -> Result<Self, Stopped> {
        let orbits = Orbits::new(problem, invariant, stop)?;
        let quotients = orbits.as_ref().map_or(Ok(Vec::new()), |orbits| Quotient::all(orbits, &mut rng, stop))?;
        Ok(Self { orbits, state: Mutex::new((quotients, rng)) })
    }

    /// Makes one attempt, which keeps what it can of `moves` between vertices of the plain circuit.
    pub(crate) fn attempt(&self, moves: &[(Vertex, Vertex)], stop: &Stop) -> Result<Option<Tour>, Stopped> {
        stop.check()?;
        let Some(orbits) = &self.orbits else { return Ok(None) };
        let (quotients, rng) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some(quotient) = quotients.pop() {
            match repair(orbits, &quotient, moves, rng, stop) {
                Ok(tour) => {
                    quotients.insert(0, quotient);
                    return Ok(tour);
                }
                Err(Halt::Obstructed(_)) => {}
                Err(Halt::Stopped(stopped)) => return Err(stopped),
            }
        }
        Ok(None)
    }
}

fn repair(
    orbits: &Orbits,
    quotient: &Quotient,
    moves: &[(Vertex, Vertex)],
    rng: &mut Rng,
    stop: &Stop,
) -> Result<Option<Tour>, Halt> {
    let circuit = &quotient.circuit;
    let kept = moves.iter().map(|&(from, to)| quotient.edge(orbits.label(from), orbits.label(to)));
    let mut factor = Factor::from_edges(circuit, kept);
    for size in PERTURBATIONS {
        complete_factor(circuit, &mut factor, quotient.inside, rng, stop)?;
        let mut joiner = Joiner::new(&circuit.graph, factor, rng.fork(), stop)?;
        if !joiner.run(5000 + 5 * circuit.graph.len() as u64, stop)? {
            break;
        }
        if let Some(squares) = quotient.unfold(orbits, joiner.factor()) {
            stop.report("verifying", 0, None);
            // A path leaves the directions of given moves to chance, so a fault here is only a miss.
            return Ok(Tour::verify(orbits.legend.problem(), orbits.legend.squares_of(squares)).ok());
        }
        if size > 4 * circuit.graph.len() {
            break;
        }
        let centre = orbits.innermost();
        factor = perturbed(quotient, joiner.factor(), quotient.edge(centre, centre).1, size, rng);
    }
    Ok(None)
}

/// `factor`, with random edges in place of those among about `size` vertices around `centre`.
fn perturbed(quotient: &Quotient, factor: &Factor, centre: Vertex, size: usize, rng: &mut Rng) -> Factor {
    let graph = &quotient.circuit.graph;
    let mut ball = ball([centre], size, |vertex| graph.adjacent_to(vertex));
    let mut is_loose = vec![false; graph.len()];
    ball.iter().for_each(|&vertex| is_loose[vertex as usize] = true);
    let kept = factor.edges().filter(|&(a, b)| !(is_loose[a as usize] && is_loose[b as usize]));
    rng.shuffle(&mut ball);
    let drawn = ball.iter().filter_map(|&vertex| Some((vertex, *rng.choice(graph.neighbours(vertex))?)));
    Factor::from_edges(&quotient.circuit, kept.chain(drawn))
}
