//! The `backtrack` engine: depth-first search over the paths, with the squares in reading order.

use std::ops::Range;

use ktour_graph::MoveGraph;
use ktour_problem::{Problem, Vertex};
use ktour_stop::{Counter, Stop};

use crate::walk_rules::WalkRules;
use crate::{Answer, Candidate, Capabilities, Domains, Engine, EngineKind, Job, Options, Refutation};
use crate::{SolveError, Termination, memory};

/// The most nodes in one step, after which the counters are published.
const NODES_PER_STEP: u64 = 4096;

/// A depth-first search. A node of its tree is a path, and counts for one unit of work.
#[derive(Debug)]
pub struct BacktrackEngine<'a> {
    rules: WalkRules<'a>,
    /// The squares that are still to be tried as the first.
    firsts: Range<Vertex>,
    path: Vec<Vertex>,
    /// For each square of the path, how many of its neighbours have been tried.
    tried: Vec<u32>,
    is_visited: Vec<bool>,
    nodes: u64,
}

impl<'a> BacktrackEngine<'a> {
    fn new(problem: &'a Problem, moves: &'a MoveGraph) -> Self {
        let (rules, len) = (WalkRules::new(problem, moves), moves.graph.len());
        let firsts = match rules.first {
            Some(first) => first..first + 1,
            // A cycle passes through every square, so one start is enough unless a rule numbers it.
            None if problem.is_closed() && !problem.has_rule_about_steps() => 0..1,
            None => 0..len as Vertex,
        };
        Self { rules, firsts, path: Vec::new(), tried: Vec::new(), is_visited: vec![false; len], nodes: 0 }
    }

    /// The next square that has not yet been tried at the end of the path, and that the rules allow there.
    fn next_square(&mut self) -> Option<Vertex> {
        let (rules, walked) = (&self.rules, self.path.len());
        let due = rules.clue_after(walked);
        let (Some(&at), Some(tried)) = (self.path.last(), self.tried.last_mut()) else {
            return self.firsts.find(|&first| rules.is_in_turn(first, due));
        };
        let kept = rules.last.filter(|_| walked + 1 < self.is_visited.len());
        let untried = &rules.moves.graph.neighbours(at)[*tried as usize..];
        let place = untried.iter().position(|&to| {
            !self.is_visited[to as usize] && Some(to) != kept && rules.is_in_turn(to, due) && rules.allows(at, to)
        })?;
        *tried += place as u32 + 1;
        Some(untried[place])
    }

    /// Searches until there is an answer, or it has visited `limit` nodes in all.
    fn search(&mut self, limit: u64) -> Option<Answer> {
        while self.nodes < limit {
            if let Some(square) = self.next_square() {
                self.nodes += 1;
                self.is_visited[square as usize] = true;
                self.path.push(square);
                self.tried.push(0);
                if self.path.len() == self.is_visited.len() && self.rules.is_tour(&self.path) {
                    let tour = Candidate::Squares(self.rules.squares(&self.path));
                    return Some(Answer::Feasible(EngineKind::Backtrack, tour));
                }
            } else if let Some(dead_end) = self.path.pop() {
                self.is_visited[dead_end as usize] = false;
                self.tried.pop();
            } else {
                return Some(Answer::Infeasible(EngineKind::Backtrack, Refutation::Exhausted { work: self.nodes }));
            }
        }
        None
    }

    /// Every node that is no longer on the path has been taken back.
    fn backtracks(&self) -> u64 {
        self.nodes - self.path.len() as u64
    }
}

impl Engine for BacktrackEngine<'_> {
    fn capabilities(_: &Problem, _: &Options) -> Capabilities {
        Capabilities {
            name: "the backtrack engine",
            domains: Domains::All,
            // Every path is tried, and the verifier judges each whole one.
            honours: |_| true,
            is_complete: true,
            gives_proofs: false,
        }
    }

    fn check_size(problem: &Problem, options: &Options) -> Result<(), SolveError> {
        memory::check_graph(problem, options)
    }

    fn counters(_: &Options) -> &'static [Counter] {
        &[Counter::Nodes, Counter::Backtracks]
    }

    fn solve(job: &mut Job) -> Result<Answer, Termination> {
        job.test_obstructions()?;
        let moves = MoveGraph::new(job.problem);
        BacktrackEngine::new(job.problem, &moves).run(job.options.work_budget, job.stop)
    }

    fn step(&mut self, budget: u64, stop: &Stop) -> Result<Option<Answer>, Termination> {
        stop.report("backtracking", self.nodes, None);
        stop.check()?;
        let (nodes, backtracks) = (self.nodes, self.backtracks());
        let answer = self.search(nodes + budget.min(NODES_PER_STEP));
        stop.count(Counter::Nodes, self.nodes - nodes);
        stop.count(Counter::Backtracks, self.backtracks() - backtracks);
        Ok(answer)
    }

    fn work(&self) -> u64 {
        self.nodes
    }
}
