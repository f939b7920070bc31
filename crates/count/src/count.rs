//! Counts tours, and their classes by Burnside's lemma: the mean, over the symmetries, of the tours that each keeps.

use std::ops::ControlFlow;

use ktour_problem::{Problem, Symmetry};
use ktour_solve::Options;
use ktour_stop::Stop;
use num_bigint::BigUint;

use crate::choices::Choices;
use crate::frontier::Plan;
use crate::readings::{Readings, distinct, group};
use crate::web::{Demands, Web};
use crate::{Halt, Merge, list, screen};

/// How many tours, or classes of tours, a problem has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// With a tour and its reverse as one.
    pub tours: BigUint,
    /// With a tour and its reverse apart, where both satisfy the problem.
    pub directed: BigUint,
}

/// Counts the tours of a problem. A count of zero is [`Halt::Impossible`], with its reason.
pub fn count(problem: &Problem, merge: Merge, options: &Options, stop: &Stop) -> Result<Count, Halt> {
    screen::obstructions(problem, options, stop)?;
    let mut count = None;
    if problem.clues().is_empty() && problem.square_count() > 1 {
        count = Counter { web: &Web::new(problem), known: Vec::new(), options, stop }.count(merge)?;
    }
    let count = count.map_or_else(|| one_by_one(problem, merge, options, stop), Ok)?;
    if count.tours == BigUint::ZERO { Err(Halt::exhausted()) } else { Ok(count) }
}

fn keeping_direction(problem: &Problem, merge: Merge) -> Vec<Symmetry> {
    distinct(problem, group(problem, merge).into_iter().filter(|symmetry| !symmetry.reverses()))
}

fn one_by_one(problem: &Problem, merge: Merge, options: &Options, stop: &Stop) -> Result<Count, Halt> {
    let (readings, forward, mut count) =
        (Readings::new(problem, merge), keeping_direction(problem, merge), Count::default());
    list::one_by_one(problem, list::guide(problem, options, stop)?.as_ref(), stop, &mut |reading| {
        count.tours += u32::from(readings.is_smallest(reading)?);
        count.directed += u32::from(readings.is_smallest_under(reading, &forward));
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(count)
}

/// Each of its counts is `None` if the problem is too wide.
struct Counter<'a> {
    web: &'a Web,
    known: Vec<(Demands, BigUint)>,
    options: &'a Options,
    stop: &'a Stop,
}

impl Counter<'_> {
    fn count(&mut self, merge: Merge) -> Result<Option<Count>, Halt> {
        let (web, problem) = (self.web, self.web.legend.problem());
        let (all, forward) = (distinct(problem, group(problem, merge)), keeping_direction(problem, merge));
        let Some(mut tours) = self.kept(&all, false)? else { return Ok(None) };
        let Some(mut directed) = self.kept(&forward, true)? else { return Ok(None) };
        let has_direction = match (problem.start(), problem.end()) {
            (None, None) => !problem.given_moves().is_empty(),
            (Some(_), Some(_)) => true,
            _ => !problem.is_closed() || !problem.given_moves().is_empty(),
        };
        if !has_direction && !web.legend.is_directed() {
            directed *= 2u32;
        } else if !has_direction && problem.network().is_some() && problem.fixed_edges().is_empty() {
            // In a directed graph, the tours along arcs that go both ways have been counted in each direction.
            let reversal = web.map(|square| square, true);
            let banned = web.edges().filter(|&edge| web.image(&reversal, edge).is_none()).collect();
            let Some(twice) = self.cycles(Demands { maps: Vec::new(), banned })? else { return Ok(None) };
            tours -= twice / 2u32;
        }
        Ok(Some(Count { tours: tours / all.len(), directed: directed / forward.len() }))
    }

    /// The sum over `symmetries` of the cycles that each keeps: as drawings, or with their direction too.
    fn kept(&mut self, symmetries: &[Symmetry], with_direction: bool) -> Result<Option<BigUint>, Halt> {
        let (web, cases, mut sum) = (self.web, self.web.cases(), BigUint::ZERO);
        for symmetry in symmetries {
            let map = web.map(|square| symmetry.apply(square), symmetry.reverses());
            let fixed = web.graph.vertices().filter(|&vertex| map[vertex as usize] == vertex).count();
            // A symmetry that turns a cycle round keeps a vertex of it in place, or turns an edge of it round.
            if with_direction && (1..map.len()).contains(&fixed) {
                continue;
            }
            let is_turned = |[a, b]: [u32; 2]| map[a as usize] == b && map[b as usize] == a;
            for mut demands in cases.iter().cloned() {
                demands.maps.extend((fixed < map.len()).then(|| map.clone()));
                demands.banned.extend(web.edges().filter(|&edge| with_direction && is_turned(web.ends[edge as usize])));
                let Some(kept) = self.cycles(demands)? else { return Ok(None) };
                sum += kept;
            }
        }
        Ok(Some(sum))
    }

    fn cycles(&mut self, demands: Demands) -> Result<Option<BigUint>, Halt> {
        if let Some((_, count)) = self.known.iter().find(|(known, _)| *known == demands) {
            return Ok(Some(count.clone()));
        }
        let Some(root) = Choices::new(self.web, &demands) else { return Ok(Some(BigUint::ZERO)) };
        let Some(plan) = Plan::new(self.web, &demands, &root, self.stop)? else { return Ok(None) };
        let count = plan.count(self.options, self.stop)?;
        self.known.push((demands, count.clone()));
        Ok(Some(count))
    }
}
