//! Local search for a tour that meets the clues, which is what the `repair` engine runs on a clue grid.
//!
//! The clues cut a tour into *stretches* of known length, which compete for the squares. Two methods settle that
//! contest. Both are incomplete: they can find a tour, but never show that there is none.
//!
//! | File | Job |
//! |---|---|
//! | `stretch` | The clues and the stretches between them |
//! | `router` | Routing, which mends one walk. It suits every piece, and sparse clues best |
//! | `walk`, `costs` | Its state, and what it minimises |
//! | `untangle`, `detour`, `exchange` | Its moves |
//! | `beliefs` | Belief propagation, which weighs all walks at once. It suits leapers whose clues leave few tours |
//! | `trellis`, `forward_backward` | Its state, and the sum over the walks of a stretch |

mod beliefs;
mod costs;
mod detour;
mod exchange;
mod forward_backward;
mod router;
mod stretch;
mod trellis;
mod untangle;
mod walk;

use fastrand::Rng;
use ktour_graph::MoveGraph;
use ktour_problem::{Problem, RuleKind, Square};
use ktour_stop::{Stop, Stopped};

use self::beliefs::BeliefPropagation;
use self::router::Router;
use self::stretch::Outline;

/// Belief propagation is used if at least one in this many squares is a clue.
const SPARSE: usize = 14;

/// It is not used if its trellises would have more than this many nodes for each square, each of about this size.
const MAX_NODES: u64 = 400;
const BYTES_PER_NODE: u64 = 64;

/// Where both methods run, belief propagation goes first with this much work for each square, and routing follows with a
/// quarter as much.
const BELIEF_TURN: u64 = 6000;

/// The local search, which can be paused and resumed. A unit of its work takes some tens of nanoseconds.
pub struct ClueRepair<'a> {
    moves: &'a MoveGraph,
    router: Router<'a>,
    beliefs: Option<BeliefPropagation<'a>>,
    work: u64,
}

impl<'a> ClueRepair<'a> {
    /// Whether the search keeps this kind of rule.
    pub fn supports(kind: RuleKind) -> bool {
        kind == RuleKind::Clues || MoveGraph::expresses(kind)
    }

    /// Sets up a search whose trellises take at most `memory` bytes. Returns `None` if no step is known, if no walk
    /// joins two of the clues, or if the problem has a rule that is not supported.
    pub fn new(
        problem: &Problem,
        moves: &'a MoveGraph,
        memory: u64,
        mut rng: Rng,
        stop: &Stop,
    ) -> Result<Option<Self>, Stopped> {
        let (graph, is_supported) = (&moves.graph, problem.rules().iter().all(|rule| Self::supports(rule.kind())));
        let Some(outline) = Outline::new(problem, moves).filter(|_| is_supported) else { return Ok(None) };
        let mut beliefs = None;
        if SPARSE * problem.clues().len() >= graph.len() && BeliefPropagation::suits(graph) {
            let max_nodes = (MAX_NODES * graph.len() as u64).min(memory / BYTES_PER_NODE).min(u32::MAX.into());
            beliefs = BeliefPropagation::new(graph, outline.clone(), max_nodes as usize, rng.fork(), stop)?;
        }
        Ok(Router::new(graph, outline, rng, stop)?.map(|router| Self { moves, router, beliefs, work: 0 }))
    }

    /// Searches for about `work` units, and returns a tour if it finds one.
    pub fn run(&mut self, work: u64, stop: &Stop) -> Result<Option<Vec<Square>>, Stopped> {
        let (limit, turn) = (self.work.saturating_add(work), BELIEF_TURN * self.moves.graph.len() as u64);
        let round = turn + turn / 4;
        while self.work < limit {
            let done = self.work % round;
            let budget = (if done < turn { turn } else { round } - done).min(limit - self.work);
            self.work += budget;
            let path = match self.beliefs.as_mut().filter(|_| done < turn) {
                Some(beliefs) => beliefs.run(budget, stop)?,
                None => self.router.run(budget, stop)?,
            };
            if let Some(path) = path {
                return Ok(Some(path.into_iter().map(|vertex| self.moves.squares.square(vertex)).collect()));
            }
        }
        Ok(None)
    }
}
