//! Goes through the Hamiltonian cycles of a circuit, one of each class, by taking or leaving out one edge at a time.
//!
//! Given a *guide*, a tour that is already known, the search tries the guide's value first for each edge, and so
//! reaches it without a conflict. Edges are decided from far to near one corner. The next cycles therefore differ from
//! the guide in a small, compact region, however large the board is.

use std::cmp::Reverse;

use ktour_graph::{UNREACHED, distances};
use ktour_problem::Domain;
use ktour_stop::Stop;
use ktour_verify::Tour;

use crate::canonical::group;
use crate::circuit::{Edge, IndexedCircuit, VertexMap};
use crate::guide;
use crate::propagate::{Decision, EdgeStates};
use crate::restriction::Restriction;
use crate::shard::Part;
use crate::task::{Abort, Task, Visitor};

/// Shows `visit` one sequence of each class of a part.
pub(crate) fn each_class(
    task: Task,
    circuit: &IndexedCircuit,
    part: &Part,
    guide: Option<&Tour>,
    visit: Visitor,
) -> Result<(), Abort> {
    let group = group(task.problem, task.up_to).into_iter();
    // The first map is the identity.
    let maps: Vec<_> = group.flat_map(|symmetry| circuit.vertex_maps(move |at| symmetry.apply(at))).skip(1).collect();
    let (folded, mut cubes) = (part.fold.restriction().banned.into_iter().map(|edge| (edge, false)), Vec::new());
    let whole_guide = guide.map(|tour| circuit.cycle_of(tour.squares()));
    let members = |cycle: Option<&Vec<Edge>>| {
        let mut has = vec![cycle.is_none(); circuit.ends.len()];
        cycle.into_iter().flatten().for_each(|&edge| has[edge as usize] = true);
        has
    };
    for orbit in &part.orbits {
        let cube: Vec<_> = folded.clone().chain(orbit[0].iter().copied()).collect();
        let is_outside = guide.is_some() && !agrees(&cube, &members(whole_guide.as_ref()));
        let own_guide = if is_outside { guide::within(task, circuit, &cube)? } else { None };
        task.stop.report("", 0, None);
        let cycle = own_guide.as_ref().or(whole_guide.as_ref());
        let preferred = members(cycle);
        let keeps_guide = |map: &VertexMap| {
            let is_kept = |&edge| circuit.image(map, edge).is_some_and(|image| preferred[image as usize]);
            cycle.into_iter().flatten().all(is_kept)
        };
        // The restriction that the guide meets is searched first.
        let mut restrictions = Restriction::all_of(circuit);
        restrictions.sort_by_key(|restriction| !restriction.symmetries.iter().all(keeps_guide));
        for restriction in &restrictions {
            let Some(mut states) = EdgeStates::new(circuit, restriction) else { continue };
            if !states.decide_all(&cube) {
                continue;
            }
            let mut backtracker = Backtracker {
                circuit,
                states,
                order: branching_order(circuit, restriction),
                preferred: &preferred,
                decisions: Vec::new(),
                maps: &maps,
                cube: &cube,
                searched: &cubes,
                marked: vec![false; circuit.ends.len()],
            };
            backtracker.run(task.stop, &mut |cycle| {
                visit(&circuit.squares_of(cycle))?;
                part.fold.copies(cycle).try_for_each(|map| {
                    let copy: Vec<_> = cycle.iter().filter_map(|&edge| circuit.image(map, edge)).collect();
                    visit(&circuit.squares_of(&copy))
                })
            })?;
        }
        cubes.push(cube);
    }
    Ok(())
}

/// Whether the cycle that has these edges lies in a cube.
fn agrees(cube: &[Decision], has: &[bool]) -> bool {
    cube.iter().all(|&(edge, take)| has[edge as usize] == take)
}

/// The edges, in descending order of their distance from the last square or the nearest of its images.
fn branching_order(circuit: &IndexedCircuit, restriction: &Restriction) -> Vec<Edge> {
    let (legend, inside) = (&circuit.legend, circuit.legend.inside());
    let mut distance = vec![0; circuit.graph.len()];
    match legend.problem().domain() {
        Domain::Grid(_) => {
            let squares = (0..inside).filter_map(|vertex| legend.square(vertex));
            let last = legend.square(inside - 1).expect("a problem has a square");
            for (distance, at) in distance.iter_mut().zip(squares) {
                *distance = at.row().abs_diff(last.row()).pow(2) + at.col().abs_diff(last.col()).pow(2);
            }
        }
        Domain::Cuboid(_) | Domain::Graph(_) => {
            let squares_next_to = |vertex| circuit.graph.adjacent_to(vertex).filter(|&next| next < inside);
            for (distance, moves) in distance.iter_mut().zip(distances(inside as usize, [inside - 1], squares_next_to))
            {
                // Zero is kept for the outside, whose edges are decided with the squares at their other ends.
                *distance = if moves == UNREACHED { 0 } else { u64::from(moves) + 1 };
            }
        }
    }
    restriction.vertex_orbits(circuit, |orbit| {
        let least = orbit.iter().map(|&vertex| distance[vertex as usize]).min().unwrap_or(0);
        orbit.iter().for_each(|&vertex| distance[vertex as usize] = least);
    });
    let mut order: Vec<_> = circuit.edges().collect();
    order.sort_by_cached_key(|&edge| {
        Reverse(circuit.ends[edge as usize].map(|end| (distance[end as usize], end)).into_iter().max())
    });
    order
}

struct Branching {
    /// The edge's place in the order.
    place: usize,
    /// The length of the trail before the decision.
    mark: usize,
    /// Whether all cycles with the preferred value have been seen.
    is_second_branch: bool,
}

struct Backtracker<'a> {
    circuit: &'a IndexedCircuit,
    states: EdgeStates<'a>,
    order: Vec<Edge>,
    /// The value that is tried first for each edge.
    preferred: &'a [bool],
    decisions: Vec<Branching>,
    /// The maps to the other members of a cycle's class.
    maps: &'a [VertexMap],
    /// The cube that is being searched, and those that have been.
    cube: &'a [Decision],
    searched: &'a [Vec<Decision>],
    /// Scratch space for the edges of an image. It is all false between uses.
    marked: Vec<bool>,
}

impl Backtracker<'_> {
    fn run(&mut self, stop: &Stop, visit: &mut dyn FnMut(&[Edge]) -> Result<(), Abort>) -> Result<(), Abort> {
        let (mut place, mut is_consistent) = (0, true);
        for turn in 0.. {
            stop.check_at(turn)?;
            if is_consistent && self.states.is_complete() {
                stop.check()?;
                let cycle = self.states.taken();
                if self.maps.iter().all(|map| !self.was_seen(map, &cycle)) {
                    visit(&cycle)?;
                }
                is_consistent = false;
            }
            let mut open = (place..self.order.len()).filter(|&place| self.states.value(self.order[place]).is_none());
            let decision = match is_consistent.then(|| open.next()).flatten() {
                Some(place) => Branching { place, mark: self.states.mark(), is_second_branch: false },
                None => {
                    let Some(last) = std::iter::from_fn(|| self.decisions.pop()).find(|last| !last.is_second_branch)
                    else {
                        break;
                    };
                    self.states.undo(last.mark);
                    Branching { is_second_branch: true, ..last }
                }
            };
            place = decision.place;
            is_consistent = self
                .states
                .decide(self.order[place], self.preferred[self.order[place] as usize] != decision.is_second_branch);
            self.decisions.push(decision);
        }
        Ok(())
    }

    /// Whether the image of the current cycle is a tour that the search has passed. Within one cube, that is so if the
    /// first decision on which the two differ is now on its second branch, so no earlier tour has to be remembered.
    fn was_seen(&mut self, map: &VertexMap, cycle: &[Edge]) -> bool {
        let image = cycle.iter().map(|&edge| self.circuit.image(map, edge)).collect::<Option<Vec<_>>>();
        let Some(image) = image else { return false };
        image.iter().for_each(|&edge| self.marked[edge as usize] = true);
        let differs = |edge: Edge| Some(self.marked[edge as usize]) != self.states.value(edge);
        let first_difference = self.decisions.iter().find(|decision| differs(self.order[decision.place]));
        // In the directed form, the reverse of a tour may lack an edge or miss a forced one.
        let is_tour = self.circuit.forced.iter().all(|&edge| self.marked[edge as usize]);
        let is_passed = first_difference.is_some_and(|first| first.is_second_branch) && agrees(self.cube, &self.marked);
        let seen = is_tour && (is_passed || self.searched.iter().any(|cube| agrees(cube, &self.marked)));
        image.iter().for_each(|&edge| self.marked[edge as usize] = false);
        seen
    }
}
