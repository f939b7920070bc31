//! A first attempt at a tour through some squares in order. It can find a tour, and proves nothing.
//!
//! It joins each waypoint to the next by a shortest route, and has the general engines find a tour that uses those
//! moves. Where the piece has many moves that nearly always works, on a board of any size.

use std::collections::HashSet;

use fastrand::Rng;
use ktour_engines::{Answer, Candidate, EngineKind, Job, Options};
use ktour_graph::{Circuit, MoveGraph, distances, waypoints};
use ktour_problem::{Network, Problem, Rule, RuleKind, Square};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Tour;

use super::general;
use crate::Outcome;
use crate::conclude::{self, Settled};

const ATTEMPTS: u64 = 30;

/// The work budget of an attempt, for each square.
const WORK_PER_SQUARE: u64 = 500;

pub(crate) fn attempt(job: &mut Job) -> Settled {
    let Job { problem, options, stop, .. } = *job;
    let suits = problem.rules().iter().all(|rule| Circuit::expresses(rule.kind()) || rule.kind() == RuleKind::Order)
        && problem.given_moves().is_empty()
        && !problem.network().is_some_and(Network::is_directed);
    let Some(waypoints) = waypoints(problem).filter(|_| suits) else { return Ok(None) };
    let work_budget = Some(options.work_budget.unwrap_or(u64::MAX).min(WORK_PER_SQUARE * problem.square_count()));
    let (moves, options) = (MoveGraph::new(problem), Options { proof: false, work_budget, ..options.clone() });
    for _ in 0..ATTEMPTS {
        let routed = match with_routes(problem, &moves, &waypoints, &mut job.rng, stop) {
            Ok(Some(routed)) => routed,
            Ok(None) => continue,
            Err(stopped) => return Ok(Some(Outcome::Unknown(stopped.into()))),
        };
        let outcome = conclude::search(&mut Job::new(&routed, &options, &stop.unrecorded()), general::solve)?;
        let Some(Outcome::Found(solution)) = outcome else { continue };
        if let Some(tour) = in_order(problem, solution.tour().squares().collect()) {
            return conclude::search(job, |_| Ok(Answer::Feasible(EngineKind::Repair, Candidate::Verified(tour))));
        }
    }
    Ok(None)
}

/// The problem with random routes in place of its order, unless they get in each other's way.
fn with_routes(
    problem: &Problem,
    MoveGraph { graph, squares }: &MoveGraph,
    waypoints: &[Square],
    rng: &mut Rng,
    stop: &Stop,
) -> Result<Option<Problem>, Stopped> {
    let begun: HashSet<_> = problem.beginning().iter().collect();
    let stops = problem.beginning().last().into_iter().chain(waypoints.iter().filter(|square| !begun.contains(square)));
    let stops = Vec::from_iter(stops.filter_map(|&square| squares.vertex(square)));
    let mut is_taken = vec![false; graph.len()];
    let named = waypoints.iter().chain(problem.beginning()).filter_map(|&square| squares.vertex(square));
    named.for_each(|vertex| is_taken[vertex as usize] = true);
    let mut legs = Vec::from_iter(stops.windows(2));
    rng.shuffle(&mut legs);
    // Between two given ends, one leg must be left to take in all the other squares.
    legs.pop_if(|_| problem.start().and(problem.end()).is_some());
    let mut used = Vec::new();
    for leg in legs {
        stop.check()?;
        let (mut at, goal) = (leg[0], leg[1]);
        let onward = |square| graph.adjacent_to(square).filter(|&next| next == at || !is_taken[next as usize]);
        let distance = distances(graph.len(), [goal], onward);
        while at != goal {
            let is_nearer = |&next: &u32| distance[next as usize] < distance[at as usize];
            let Some(next) = rng.choice(Vec::from_iter(graph.adjacent_to(at).filter(is_nearer))) else {
                return Ok(None);
            };
            used.push((squares.square(at), squares.square(next)));
            (at, is_taken[next as usize]) = (next, true);
        }
    }
    let routed = problem.to_builder().without(RuleKind::Order).rule(Rule::UsedMoves(used));
    let may_begin_anywhere = problem.is_closed() && problem.start().or(problem.end()).is_none();
    Ok(if may_begin_anywhere { routed.start(waypoints[0]) } else { routed }.build().ok())
}

/// The tour as it is or backwards, whichever keeps the order. Backwards, a closed tour may keep its start or its end.
fn in_order(problem: &Problem, tour: Vec<Square>) -> Option<Tour> {
    let backwards = |shift| tour.iter().rev().cycle().skip(shift).take(tour.len()).copied();
    Tour::verify(problem, tour.iter().copied())
        .ok()
        .or_else(|| [0, 1, tour.len() - 1].into_iter().find_map(|shift| Tour::verify(problem, backwards(shift)).ok()))
}
