//! Repair on a quotient, again and again until its cycle unfolds into a tour. It proves nothing.
//!
//! A cycle of the orbits unfolds into one circuit only if it winds an odd number of times round the centre, or
//! crosses the mirror an odd number of times. Trades far from there cannot change that, so after a miss the moves
//! near the centre are drawn afresh, and the rest are kept.

use std::collections::HashSet;

use fastrand::Rng;
use ktour_engines::Halt;
use ktour_engines::repair::{Factor, Joiner, complete};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};
use ktour_verify::Tour;

use super::orbits::Orbits;
use super::quotient::Quotient;

/// The vertices whose moves are drawn afresh after each miss in turn.
const SHAKES: [usize; 12] = [16, 16, 24, 24, 32, 32, 48, 64, 128, 256, 1024, 4096];

#[derive(Debug)]
pub(super) struct Repair {
    orbits: Orbits,
    /// Those that are not yet known to have no 2-factor. They take turns, the last first.
    quotients: Vec<Quotient>,
    rng: Rng,
}

impl Repair {
    pub fn new(orbits: Orbits, mut rng: Rng, stop: &Stop) -> Result<Self, Stopped> {
        Ok(Self { quotients: Quotient::all(&orbits, &mut rng, stop)?, orbits, rng })
    }

    /// Makes up to `count` attempts from nothing.
    pub fn search(&mut self, count: u64, stop: &Stop) -> Result<Option<Tour>, Stopped> {
        (0..count).find_map(|_| self.mend(&[], stop).transpose()).transpose()
    }

    /// Makes one attempt, which keeps what it can of `moves` between squares.
    pub fn mend(&mut self, moves: &[(Vertex, Vertex)], stop: &Stop) -> Result<Option<Tour>, Stopped> {
        stop.check()?;
        while let Some(quotient) = self.quotients.pop() {
            match self.attempt(&quotient, moves, stop) {
                Ok(tour) => {
                    self.quotients.insert(0, quotient);
                    return Ok(tour);
                }
                Err(Halt::Refuted(_)) => {}
                Err(Halt::Stopped(stopped)) => return Err(stopped),
            }
        }
        Ok(None)
    }

    fn attempt(&mut self, quotient: &Quotient, moves: &[(Vertex, Vertex)], stop: &Stop) -> Result<Option<Tour>, Halt> {
        let (Self { orbits, rng, .. }, circuit) = (self, &quotient.circuit);
        let kept = moves.iter().map(|&(from, to)| quotient.edge(orbits.label(from), orbits.label(to)));
        let mut factor = Factor::from_edges(circuit, kept);
        for size in SHAKES {
            if !complete(circuit, &mut factor, quotient.inside, rng, stop)? {
                break;
            }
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
            factor = shaken(quotient, joiner.factor(), quotient.edge(centre, centre).1, size, rng);
        }
        Ok(None)
    }
}

/// `factor`, with random edges in place of those among about `size` vertices around `centre`.
fn shaken(quotient: &Quotient, factor: &Factor, centre: Vertex, size: usize, rng: &mut Rng) -> Factor {
    let graph = &quotient.circuit.graph;
    let (mut ball, mut inner, mut done) = (vec![centre], HashSet::from([centre]), 0);
    while let Some(&vertex) = ball.get(done).filter(|_| ball.len() < size) {
        ball.extend(graph.neighbours(vertex).iter().filter(|&&other| inner.insert(other)));
        done += 1;
    }
    let mut loose = vec![false; graph.len()];
    ball.iter().for_each(|&vertex| loose[vertex as usize] = true);
    let kept = factor.edges().filter(|&(a, b)| !(loose[a as usize] && loose[b as usize]));
    rng.shuffle(&mut ball);
    let drawn = ball.iter().filter_map(|&vertex| Some((vertex, *rng.choice(graph.neighbours(vertex))?)));
    Factor::from_edges(&quotient.circuit, kept.chain(drawn))
}
