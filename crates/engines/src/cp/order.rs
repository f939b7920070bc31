//! The propagator for an order of squares.
//!
//! The waypoints, with the outside of an open tour, must come round the cycle in their order or in its reverse. That is
//! so just if each *leg*, a stretch from one of them to the next, joins two that are neighbours in the order. Which of
//! the two directions a cycle takes is checked at the leaves.

use ktour_graph::{Legend, waypoints};
use ktour_problem::Vertex;
use ktour_stop::Stop;

use super::edges::{Conflict, Edge, EdgeStore, Interrupt, Propagator, Value};

pub(super) struct Order {
    waypoints: Vec<Vertex>,
    /// For each vertex, its place among the waypoints.
    places: Vec<Option<usize>>,
    /// The same for each vertex that included edges join to a waypoint, with no other between them.
    owners: Vec<Option<usize>>,
    /// Leg `i` goes from waypoint `i` to the next.
    legs: Vec<Leg>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Leg {
    /// No way has been seen to make it.
    Cut,
    Possible,
    Made,
}

impl Order {
    /// The circuit must have the plain form, with this many vertices.
    pub fn new(legend: &Legend, vertices: usize) -> Result<Self, Conflict> {
        let squares = waypoints(legend.problem()).ok_or(Conflict(0))?;
        let outside = (!legend.problem().is_closed()).then_some(legend.inside());
        let waypoints = Vec::from_iter(squares.into_iter().map(|square| legend.vertex(square)).chain(outside));
        let mut places = vec![None; vertices];
        waypoints.iter().enumerate().for_each(|(place, &vertex)| places[vertex as usize] = Some(place));
        Ok(Self { legs: vec![Leg::Cut; waypoints.len()], waypoints, owners: places.clone(), places })
    }

    /// The leg between two waypoints, if they are neighbours in the order.
    fn leg(&self, a: usize, b: usize) -> Option<usize> {
        [(a, b), (b, a)].into_iter().find(|(from, to)| (from + 1) % self.legs.len() == *to).map(|(from, _)| from)
    }

    /// Follows the included edges from each waypoint.
    fn follow_paths(&mut self, edges: &EdgeStore) -> Result<(), Conflict> {
        self.owners.clone_from(&self.places);
        self.legs.fill(Leg::Cut);
        for place in 0..self.waypoints.len() {
            for first in edges.with_value(self.waypoints[place], Value::Included) {
                let onward = |edge: &Edge| edges.with_value(edge.to, Value::Included).find(|next| next.to != edge.from);
                for Edge { to, .. } in std::iter::successors(Some(first), onward) {
                    if let Some(other) = self.places[to as usize] {
                        let leg = self.leg(place, other).ok_or(Conflict(to))?;
                        self.legs[leg] = Leg::Made;
                        break;
                    }
                    self.owners[to as usize] = Some(place);
                }
            }
        }
        Ok(())
    }

    /// Notes that a leg could be made between two waypoints, and says whether one is needed there.
    fn offer(&mut self, a: usize, b: usize) -> bool {
        let leg = self.leg(a, b).filter(|&leg| self.legs[leg] != Leg::Made);
        leg.inspect(|&leg| self.legs[leg] = Leg::Possible).is_some()
    }

    /// Each component of the vertices that no waypoint owns must lie on some leg that is yet to be made.
    fn check_components(&mut self, edges: &EdgeStore) -> Result<(), Conflict> {
        let mut is_seen = Vec::from_iter(self.owners.iter().map(Option::is_some));
        for root in edges.graph.vertices() {
            if std::mem::replace(&mut is_seen[root as usize], true) {
                continue;
            }
            let (mut stack, mut touched) = (vec![root], Vec::new());
            while let Some(vertex) = stack.pop() {
                for Edge { to, .. } in edges.possible(vertex) {
                    touched.extend(self.owners[to as usize]);
                    stack.extend((!std::mem::replace(&mut is_seen[to as usize], true)).then_some(to));
                }
            }
            touched.sort_unstable();
            touched.dedup();
            let neighbours = touched.iter().zip(touched.iter().cycle().skip(1));
            if neighbours.filter(|&(&a, &b)| self.offer(a, b)).count() == 0 {
                return Err(Conflict(root));
            }
        }
        Ok(())
    }
}

impl Propagator for Order {
    fn propagate(&mut self, edges: &mut EdgeStore, _: &Stop) -> Result<(), Interrupt> {
        // Every cycle takes three vertices in their order or in its reverse.
        if self.waypoints.len() <= 3 {
            return Ok(());
        }
        self.follow_paths(edges)?;
        let mut wrong = Vec::new();
        for from in edges.graph.vertices() {
            let Some(own) = self.owners[from as usize] else { continue };
            let is_wrong = |edge: &Edge| self.owners[edge.to as usize].is_some_and(|other| !self.offer(own, other));
            wrong.extend(edges.with_value(from, Value::Free).filter(is_wrong));
        }
        wrong.into_iter().try_for_each(|edge| edges.exclude(edge))?;
        self.check_components(edges)?;
        let cut = self.legs.iter().position(|&leg| leg == Leg::Cut);
        Ok(cut.map_or(Ok(()), |leg| Err(Conflict(self.waypoints[leg])))?)
    }
}
