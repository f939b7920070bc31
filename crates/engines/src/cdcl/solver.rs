//! The CDCL loop: propagate, and then either learn from a conflict and backjump, or decide.
//!
//! A decision gives a variable the value that it last had (phase saving: Pipatsrisawat and Darwiche 2007). Restarts
//! follow the Luby sequence, and reuse the trail (van der Tak, Ramos and Heule 2011).

use std::cmp::Reverse;

use fastrand::Rng;
use ktour_graph::Circuit;
use ktour_model::edge::EdgeFormula;
use ktour_problem::Vertex;
use ktour_stop::{Counter, Stop, Stopped};
use ktour_verify::proof::Step;

use super::analysis::Analysis;
use super::clause_db::ClauseDb;
use super::implication::ImplicationGraph;
use super::phases::Phases;
use super::proof_log::ProofLog;
use super::sharing::Mailbox;
use super::subtours::CyclePropagator;
use super::trail::{Conflict, Lit, Reason, Trail};
use super::vivify::vivify;
use super::vsids::Vsids;
use crate::SearchResult;
use crate::luby::luby;
use crate::repair::Factor;

/// The target phases are forgotten after this many conflicts, times the next term of the Luby sequence.
const REPHASE_UNIT: u64 = 1000;

/// The number of conflicts between two reductions is this times the square root of the number of reductions.
const REDUCTION_UNIT: u64 = 700;

/// The LBD that a cut is given when it is kept as a clause. It is low, so that the cut survives some reductions unused.
const CUT_LBD: u32 = 3;

/// Probing may take one part in this many of the work of the search, and vivification one in the second figure.
const PROBING_PARTS: u64 = 20;
const VIVIFICATION_PARTS: u64 = 5;

/// The work between two checks of the stop condition.
const POLL_EVERY: u64 = 50_000;

/// The settings of a search. Each configuration is many times faster than the other on some graphs.
#[derive(Clone, Copy, Debug)]
pub struct Configuration {
    /// Whether an edge that would close a subtour is made false at once. Otherwise it is a conflict once it is true.
    eager_subtours: bool,
    /// Subtour cuts of at most this many edges are kept as learnt clauses.
    max_cut_len: usize,
    /// The factor by which VSIDS activities decay at each conflict.
    decay: f64,
    /// The number of conflicts between two restarts is this times the next term of the Luby sequence.
    restart_unit: u64,
}

impl Configuration {
    /// Every configuration, the best overall first.
    pub const ALL: [Self; 2] = [
        Self { eager_subtours: true, max_cut_len: 0, decay: 0.92, restart_unit: 16 },
        Self { eager_subtours: false, max_cut_len: 100, decay: 0.95, restart_unit: 100 },
    ];
}

/// A CDCL search for a Hamiltonian cycle, which can be paused and resumed.
#[derive(Debug)]
pub struct Cdcl {
    graph: ImplicationGraph,
    vsids: Vsids,
    analysis: Analysis,
    config: Configuration,
    phases: Phases,
    is_unsat: bool,
    conflicts: u64,
    decisions: u64,
    restarts: Periodic,
    rephases: Periodic,
    reductions: Periodic,
    /// The work that had been done when the latest inprocessing ended.
    inprocessed_at: u64,
    /// The number of probes made. They go round the literals.
    probes: usize,
    mailbox: Option<Mailbox>,
    /// How much of each of [`Self::COUNTERS`] has been published.
    published: [u64; Self::COUNTERS.len()],
}

/// How often something has been done, and the number of conflicts at which it is next due.
#[derive(Debug)]
struct Periodic {
    count: u64,
    due: u64,
}

impl Periodic {
    fn reschedule(&mut self, conflicts: u64, interval: impl Fn(u64) -> u64) {
        self.count += 1;
        self.due = conflicts + interval(self.count);
    }
}

impl Cdcl {
    /// The bytes that a search takes for each edge, without its learnt clauses.
    pub const BYTES_PER_EDGE: u64 = 200;

    /// What the search counts.
    pub const COUNTERS: [Counter; 4] =
        [Counter::Conflicts, Counter::Decisions, Counter::Propagations, Counter::Restarts];

    /// A search of `circuit`, whose forced edges must have been [propagated](crate::presolve::propagate).
    /// `hint` gives the initial phases, and the learnt clauses take at most about `memory` bytes.
    pub fn new(circuit: &Circuit, hint: Option<&Factor>, config: Configuration, memory: u64, mut rng: Rng) -> Self {
        let cycle = CyclePropagator::new(circuit, config.eager_subtours);
        let vars = cycle.var_count();
        let is_hinted = |(a, b)| hint.is_none_or(|factor| factor.uses(a, b));
        let (trail, clauses) = (Trail::new(vars), ClauseDb::new(vars, memory));
        Self {
            phases: Phases::new((0..vars).map(|var| is_hinted(cycle.edge(var))).collect()),
            graph: ImplicationGraph { trail, cycle, clauses, proof: None, work: 0, undone: 0 },
            vsids: Vsids::new((0..vars).map(|_| rng.f64() * 1e-3).collect()),
            analysis: Analysis::new(vars, config.max_cut_len),
            config,
            is_unsat: false,
            conflicts: 0,
            decisions: 0,
            restarts: Periodic { count: 1, due: config.restart_unit },
            rephases: Periodic { count: 1, due: REPHASE_UNIT },
            reductions: Periodic { count: 4, due: 2 * REDUCTION_UNIT },
            inprocessed_at: 0,
            probes: 0,
            mailbox: None,
            published: Default::default(),
        }
    }

    /// Makes a new search log what [`Self::refutation`] needs. A log that outgrows `memory` bytes is dropped.
    #[must_use]
    pub fn recording(mut self, memory: u64) -> Self {
        self.graph.proof = Some(ProofLog::new(memory));
        self
    }

    /// Makes a new search share clauses with others. Their clauses have no proof, so it must not be recording.
    #[must_use]
    pub fn sharing(mut self, mailbox: Mailbox) -> Self {
        self.mailbox = Some(mailbox);
        self
    }

    /// The work done so far. A unit is about one assignment, or some tens of nanoseconds.
    pub fn work(&self) -> u64 {
        self.graph.work + self.graph.clauses.work
    }

    /// Searches for about `budget` units of work. A tour is given as its edges, without the forced ones.
    pub fn run(&mut self, budget: u64, stop: &Stop) -> Result<SearchResult<Vec<(Vertex, Vertex)>>, Stopped> {
        let result = self.search(budget, stop);
        self.publish(stop);
        result
    }

    fn publish(&mut self, stop: &Stop) {
        // The conflict that refutes the circuit teaches nothing, and the restarts are numbered from 1.
        let (conflicts, restarts) = (self.conflicts + u64::from(self.is_unsat), self.restarts.count - 1);
        let implied = self.graph.undone + self.graph.trail.lits.len() as u64 - self.decisions;
        for (at, total) in [conflicts, self.decisions, implied, restarts].into_iter().enumerate() {
            stop.count_up_to(Self::COUNTERS[at], total, &mut self.published[at]);
        }
    }

    fn search(&mut self, budget: u64, stop: &Stop) -> Result<SearchResult<Vec<(Vertex, Vertex)>>, Stopped> {
        let (limit, mut next_poll) = (self.work().saturating_add(budget), 0);
        while !self.is_unsat {
            if self.work() >= next_poll {
                next_poll = self.work() + POLL_EVERY;
                self.publish(stop);
                stop.check()?;
            }
            let propagated = self.graph.propagate();
            self.graph.log_units();
            match propagated {
                Err(Conflict(lit, reason)) => self.learn(lit, reason),
                Ok(()) if self.most_active().is_none() => return Ok(self.cycle()),
                Ok(()) if self.work() >= limit => return Ok(SearchResult::Paused),
                Ok(()) if self.conflicts >= self.reductions.due || self.graph.clauses.is_full() => {
                    self.inprocess(stop)?
                }
                Ok(()) => self.decide(),
            }
        }
        Ok(SearchResult::Infeasible)
    }

    /// Whether it has a log that has not been dropped.
    pub fn has_record(&self) -> bool {
        self.graph.proof.is_some()
    }

    /// The steps that refute the edge formula of `circuit`, which is the one searched. This takes the log away.
    /// Returns `None` unless the search ended infeasible and still has its log.
    pub fn refutation(&mut self, circuit: &Circuit) -> Option<Vec<Step>> {
        let proof = self.graph.proof.take_if(|_| self.is_unsat)?;
        let all: Vec<_> = circuit.graph.vertices().collect();
        let (formula, cycle) = (EdgeFormula::new(circuit, &all), &self.graph.cycle);
        let number = |(a, b)| formula.variable(a, b).map(|variable| variable.index() as i32 + 1);
        let dimacs: Vec<_> = (0..cycle.var_count()).map(|var| number(cycle.edge(var))).collect::<Option<_>>()?;
        Some(proof.into_steps(&dimacs))
    }

    fn cycle(&self) -> SearchResult<Vec<(Vertex, Vertex)>> {
        let true_edges = self.graph.trail.lits.iter().filter(|lit| lit.is_positive());
        SearchResult::Tour(true_edges.map(|lit| self.graph.cycle.edge(lit.var())).collect())
    }

    fn most_active(&mut self) -> Option<usize> {
        self.vsids.most_active(|var| self.graph.trail.value(Lit::new(var, true)) == 0)
    }

    /// Makes a restart if one is due, and then a decision. Some variable must be unassigned.
    fn decide(&mut self) {
        self.graph.work += 4;
        if self.conflicts >= self.rephases.due {
            self.rephases.reschedule(self.conflicts, |count| REPHASE_UNIT * luby(count));
            self.phases.forget_target();
        }
        if self.conflicts >= self.restarts.due {
            self.restarts.reschedule(self.conflicts, |count| self.config.restart_unit * luby(count));
            // Decisions that are more active than the next one would be made again, so they stay.
            let threshold = self.most_active().map_or(0.0, |var| self.vsids.activity(var));
            let trail = &self.graph.trail;
            let stays = |&&position: &&u32| self.vsids.activity(trail.lits[position as usize].var()) > threshold;
            self.backtrack(trail.decisions.iter().take_while(stays).count() as u32);
        }
        if let Some(var) = self.most_active() {
            self.decisions += 1;
            self.graph.trail.decide(self.phases.decision(var));
        }
    }

    /// Goes back to level 0 to reduce the clause database, to probe and vivify, and to take in shared clauses.
    fn inprocess(&mut self, stop: &Stop) -> Result<(), Stopped> {
        self.reductions.reschedule(self.conflicts, |count| REDUCTION_UNIT * count.isqrt());
        self.backtrack(0);
        self.graph.clauses.reduce(&self.graph.trail, self.graph.proof.as_mut());
        let searched = self.work() - self.inprocessed_at;
        let limit = self.work() + searched / PROBING_PARTS;
        for _ in 0..2 * self.phases.var_count() {
            if self.is_unsat || self.work() >= limit {
                break;
            }
            stop.check_at(self.probes)?;
            self.probes += 1;
            let lit = Lit((self.probes % (2 * self.phases.var_count())) as u32);
            if self.graph.trail.value(lit) == 0 {
                self.strengthen(&[lit], 2, 1);
            }
        }
        let (limit, mut clauses) = (self.work() + searched / VIVIFICATION_PARTS, self.graph.clauses.to_vivify());
        while let Some(clause) = clauses.pop().filter(|_| !self.is_unsat && self.work() < limit) {
            stop.check_at(clauses.len())?;
            let mut lits = self.graph.clauses.lits(clause).to_vec();
            lits.sort_by(|a, b| self.vsids.activity(b.var()).total_cmp(&self.vsids.activity(a.var())));
            self.graph.clauses.mark_vivified(clause);
            if self.strengthen(&lits, lits.len(), self.graph.clauses.lbd(clause)) {
                self.graph.clauses.mark_subsumed(clause);
            }
        }
        for (lits, lbd) in self.mailbox.as_ref().map(Mailbox::receive).unwrap_or_default() {
            self.add_at_root(&lits, lbd);
        }
        self.inprocessed_at = self.work();
        Ok(())
    }

    /// Vivifies `lits`, and learns the result if it has fewer than `below` literals. It says whether it did, and leaves
    /// the search at level 0 and propagated.
    fn strengthen(&mut self, lits: &[Lit], below: usize, lbd: u32) -> bool {
        let shorter = vivify(&mut self.graph, lits).filter(|shorter| shorter.len() < below);
        self.decisions += u64::from(self.graph.trail.decision_level());
        // The saved phases are those of the search, and must not be disturbed.
        self.graph.backtrack(0, |lit| self.vsids.insert(lit.var()));
        let Some(shorter) = shorter else { return false };
        let lbd = lbd.min(shorter.len() as u32 - 1).max(1);
        self.announce(&shorter, lbd);
        self.add_at_root(&shorter, lbd).into_iter().for_each(|clause| self.graph.clauses.mark_vivified(clause));
        let propagated = self.graph.propagate();
        self.graph.log_units();
        if let Err(Conflict(lit, reason)) = propagated {
            self.learn(lit, reason);
        }
        true
    }

    /// Adds a clause at level 0, without the literals that are false there. It returns the clause if it is stored.
    fn add_at_root(&mut self, lits: &[Lit], lbd: u32) -> Option<u32> {
        let ImplicationGraph { trail, clauses, .. } = &mut self.graph;
        let left: Vec<_> = lits.iter().copied().filter(|&lit| trail.value(lit) >= 0).collect();
        match left[..] {
            _ if left.iter().any(|&lit| trail.value(lit) > 0) => {}
            [] => self.is_unsat = true,
            [unit] => trail.assign(unit, Reason::None),
            _ => return Some(clauses.add(&left, lbd)),
        }
        None
    }

    /// Tells the proof log and the other searches of a learnt clause.
    fn announce(&mut self, lits: &[Lit], lbd: u32) {
        self.graph.proof.iter_mut().for_each(|proof| proof.learn(lits));
        self.mailbox.iter().for_each(|mailbox| mailbox.send(lits, lbd.max(1)));
    }

    /// Learns a clause from a conflict, backjumps, and asserts the clause's first literal.
    fn learn(&mut self, lit: Lit, reason: Reason) {
        let Some(lbd) = self.analysis.analyse((lit, reason), &mut self.graph, &mut self.vsids) else {
            self.is_unsat = true;
            return;
        };
        self.conflicts += 1;
        let Trail { lits, decisions, .. } = &self.graph.trail;
        self.phases.offer_target(&lits[..decisions.last().map_or(0, |&latest| latest as usize)]);
        self.vsids.decay(self.config.decay);
        self.backtrack(self.analysis.learnt.get(1).map_or(0, |&second| self.graph.trail.info(second).level));
        let learnt = std::mem::take(&mut self.analysis.learnt);
        self.announce(&learnt, lbd);
        let ImplicationGraph { trail, clauses, .. } = &mut self.graph;
        // A cut is kept if the backjump has left it two literals to watch that are not false.
        for mut cut in self.analysis.cuts.drain(..) {
            let false_since = |&lit: &Lit| if trail.value(lit) < 0 { trail.info(lit).level } else { u32::MAX };
            cut.retain(|lit| false_since(lit) > 0);
            cut.sort_unstable_by_key(|lit| Reverse(false_since(lit)));
            if cut.get(1).is_some_and(|second| false_since(second) == u32::MAX) {
                clauses.add(&cut, CUT_LBD.min(cut.len() as u32));
            }
        }
        let reason = if learnt.len() > 1 { Reason::Clause(clauses.add(&learnt, lbd)) } else { Reason::None };
        trail.assign(learnt[0], reason);
        self.analysis.learnt = learnt;
    }

    fn backtrack(&mut self, level: u32) {
        self.graph.backtrack(level, |lit| {
            self.phases.save(lit);
            self.vsids.insert(lit.var());
        });
    }
}

#[cfg(test)]
mod tests {
    use ktour_graph::Graph;

    use super::*;
    use crate::presolve::{Journal, propagate};

    /// The cycle 0, 1, 2, … with random chords. With `step` 2 the graph is bipartite, and with 3 it has the shape that
    /// a directed graph has after its reduction to an undirected one.
    fn planted(len: u32, step: u32, rng: &mut Rng) -> Circuit {
        let mut ends: Vec<_> = (0..len).step_by(step as usize).collect();
        let mut edges: Vec<_> = (0..len).map(|from| (from, (from + 1) % len)).collect();
        for _ in 0..rng.u32(1..=step) {
            rng.shuffle(&mut ends);
            let chords = ends.iter().zip(0..).map(|(&from, to)| (from, to * step + step - 1));
            edges.extend(chords.filter(|&(a, b)| a != b && (step > 1 || a % 2 == 0)));
        }
        let mut circuit = Circuit { graph: Graph::from_edges(len as usize, edges), forced: Vec::new(), colours: None };
        propagate(&mut circuit, &mut Journal::default(), &Stop::never()).expect("a cycle was planted");
        circuit
    }

    /// An unsound clause seldom rules out every cycle of a graph, but soon rules out a given one.
    #[test]
    fn all_that_is_learnt_holds_of_a_planted_cycle() {
        let mut checked = 0;
        for seed in 0..20_000 {
            let mut rng = Rng::with_seed(seed);
            let len = 6 * rng.u32(2..30);
            let circuit = planted(len, rng.u32(1..=3), &mut rng);
            let mut cdcl = Cdcl::new(&circuit, None, Configuration::ALL[seed as usize % 2], 0, rng.fork());
            cdcl.reductions.due = 10;
            assert_ne!(cdcl.run(200_000, &Stop::never()), Ok(SearchResult::Infeasible), "seed {seed}");
            let ImplicationGraph { trail, cycle, clauses, .. } = &cdcl.graph;
            let holds = |lit: &Lit| {
                let (a, b) = cycle.edge(lit.var());
                lit.is_positive() == [1, len - 1].contains(&a.abs_diff(b))
            };
            assert!(trail.lits.iter().filter(|&&lit| trail.info(lit).level == 0).all(holds), "seed {seed}");
            assert!(clauses.clauses().all(|clause| clauses.lits(clause).iter().any(holds)), "seed {seed}");
            checked += clauses.clauses().count();
        }
        assert!(checked > 10_000, "{checked}");
    }
}
