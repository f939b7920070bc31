//! Counts tours. Classes are counted by Burnside's lemma: their number is the mean, over the symmetries, of the number
//! of tours that each symmetry maps to themselves.

use ktour_problem::Symmetry;
use ktour_solve::{Outcome, SolveError};
use ktour_stop::Shard;
use num_bigint::BigUint;

use crate::canonical::{Canonizer, forward_group, group};
use crate::circuit::IndexedCircuit;
use crate::enumerate::Enumerator;
use crate::fold::Fold;
use crate::frontier::Passes;
use crate::restriction::Restriction;
use crate::shard::Part;
use crate::task::{Abort, Task, outcome};
use crate::{rules, screen};

/// How many tours, or classes of tours, a problem has. The default is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Count {
    tours: BigUint,
    directed: BigUint,
}

impl Count {
    /// The number with a tour and its reverse counted as one.
    pub fn tours(&self) -> &BigUint {
        &self.tours
    }

    /// The number with a tour and its reverse counted apart, where both satisfy the problem.
    pub fn directed(&self) -> &BigUint {
        &self.directed
    }
}

impl Task<'_> {
    /// Counts the classes of a shard. A count of zero is [`Outcome::Impossible`], with its reason.
    pub fn count(self, shard: Shard) -> Result<Outcome<Count>, SolveError> {
        outcome(nonzero_count(self, shard))
    }
}

fn nonzero_count(task: Task, shard: Shard) -> Result<Count, Abort> {
    screen::presolve(task)?;
    let by_program = || {
        let circuit = &IndexedCircuit::new(task.problem);
        let part = match shard {
            Shard::WHOLE => Part::whole(Fold::new(circuit)),
            _ => Part::new(task, circuit, shard)?,
        };
        Burnside { task, circuit, part, cache: Vec::new() }.count()
    };
    let count = match (rules::fit_circuit(task.problem) && task.problem.square_count() > 1).then(by_program) {
        None | Some(Err(Abort::TooWide)) => one_by_one(task, shard)?,
        Some(count) => count?,
    };
    if count.tours == BigUint::ZERO { Err(Abort::exhausted(shard)) } else { Ok(count) }
}

/// Counts each class at its canonical form, so that one shard has all of it.
fn one_by_one(task @ Task { problem, up_to, .. }: Task, shard: Shard) -> Result<Count, Abort> {
    let (canonizer, forward) = (Canonizer::new(problem, up_to), forward_group(problem, up_to));
    let mut count = Count::default();
    Enumerator::new(task, shard)?.each_sequence(&mut |sequence| {
        if canonizer.is_canonical(sequence)? {
            let members = canonizer.class_of(sequence).map(|tour| Vec::from_iter(tour.squares()));
            count.tours += 1u32;
            count.directed += members.filter(|member| canonizer.is_least_under(member, &forward)).count();
        }
        Ok(())
    })?;
    Ok(count)
}

/// Counts by the dynamic program.
struct Burnside<'a> {
    task: Task<'a>,
    circuit: &'a IndexedCircuit,
    part: Part,
    cache: Vec<(Restriction, BigUint)>,
}

impl Burnside<'_> {
    fn count(&mut self) -> Result<Count, Abort> {
        let Self { circuit, task: Task { problem, up_to, .. }, .. } = *self;
        let (group, forward) = (group(problem, up_to), forward_group(problem, up_to));
        let (mut tours, mut directed) = (self.fixed_cycles(&group, false)?, self.fixed_cycles(&forward, true)?);
        match (rules::fix_direction(problem), circuit.legend.is_directed()) {
            (true, _) => {}
            (false, false) => directed *= 2u32,
            (false, true) => {
                // In a directed graph, a tour all of whose arcs go both ways has been counted once in each direction.
                let reversal = circuit.vertex_map(|square| square, true);
                let banned = circuit.edges().filter(|&edge| circuit.image(&reversal, edge).is_none()).collect();
                tours -= exact_quotient(self.cycles(Restriction { banned, ..Restriction::default() })?, 2)?;
            }
        }
        Ok(Count { tours: exact_quotient(tours, group.len())?, directed: exact_quotient(directed, forward.len())? })
    }

    /// The sum, over `group`, of the cycles that each symmetry maps to themselves. If `keeps_direction` is set, a cycle
    /// that is mapped to its reverse does not count.
    fn fixed_cycles(&mut self, group: &[Symmetry], keeps_direction: bool) -> Result<BigUint, Abort> {
        let (circuit, restrictions, mut sum) = (self.circuit, Restriction::all_of(self.circuit), BigUint::ZERO);
        for symmetry in group {
            let map = circuit.vertex_map(|square| symmetry.apply(square), symmetry.reverses());
            let fixed = circuit.fixed_vertices(&map);
            // A symmetry other than the identity reverses a cycle exactly if it fixes one of its vertices, or swaps the
            // ends of one of its edges.
            if keeps_direction && (1..map.len()).contains(&fixed) {
                continue;
            }
            let is_swapped = |[a, b]: [u32; 2]| keeps_direction && map[a as usize] == b && map[b as usize] == a;
            for mut restriction in restrictions.iter().cloned() {
                restriction.symmetries.extend((fixed < map.len()).then(|| map.clone()));
                restriction.banned.extend(circuit.edges().filter(|&edge| is_swapped(circuit.ends[edge as usize])));
                sum += self.cycles(restriction)?;
            }
        }
        Ok(sum)
    }

    /// The cycles of the part that meet a restriction.
    fn cycles(&mut self, restriction: Restriction) -> Result<BigUint, Abort> {
        if let Some((_, count)) = self.cache.iter().find(|(known, _)| *known == restriction) {
            return Ok(count.clone());
        }
        // Only with no restriction do the cubes of an orbit have equal counts, and does the fold apply.
        let is_plain = restriction == Restriction::default();
        let folded = if is_plain { self.part.fold.restriction() } else { restriction.clone() };
        let mut count = BigUint::ZERO;
        if let Some(mut passes) = Passes::new(self.task, self.circuit, &folded)? {
            for orbit in &self.part.orbits {
                count += match &orbit[..] {
                    [_, _, ..] if is_plain => {
                        let sizes = orbit.iter().map(|cube| (passes.size(cube), cube));
                        let (_, cheapest) = sizes.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the orbit has cubes");
                        passes.count(cheapest)? * orbit.len()
                    }
                    cubes => cubes.iter().map(|cube| passes.count(cube)).sum::<Result<BigUint, _>>()?,
                };
            }
        }
        self.cache.push((restriction, count.clone()));
        Ok(count)
    }
}

/// Every division here is exact in theory, so a remainder shows that one of the counts is wrong.
fn exact_quotient(sum: BigUint, divisor: usize) -> Result<BigUint, Abort> {
    if &sum % divisor != BigUint::ZERO {
        return Err(Abort::internal(format!("the symmetric tours add up to {sum}, which {divisor} does not divide")));
    }
    Ok(sum / divisor)
}
