//! Goes through the cycles of a web, one of each class, by taking or leaving out one edge at a time.
//!
//! Given a first cycle, the search follows it and so never fails on the way there. Edges are decided from far to near
//! a focus, so that the next cycles differ from it in a small compact region, however large the board.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::ControlFlow;

use ktour_problem::Square;
use ktour_stop::Stop;
use ktour_verify::Tour;

use crate::choices::Choices;
use crate::readings::{distinct, group};
use crate::web::{Demands, Edge, Map, Web, orbits};
use crate::{Halt, Merge};

/// What is shown each tour. It may end the search.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[Square]) -> Result<ControlFlow<()>, Halt>;

/// Shows `visit` one reading of one tour of each class.
pub(crate) fn each_class(web: &Web, merge: Merge, guide: Option<&Tour>, stop: &Stop, visit: Visit) -> Result<(), Halt> {
    let problem = web.legend.problem();
    let mut maps = Vec::new();
    for symmetry in distinct(problem, group(problem, merge)) {
        // In a directed graph the reverse of only some tours is a tour, so each image is tested.
        let ways = [false, true].into_iter().filter(|&reverses| !reverses || web.legend.is_directed());
        maps.extend(ways.map(|reverses| web.map(|square| symmetry.apply(square), reverses)));
    }
    maps.remove(0);
    let mut preferred = vec![guide.is_none(); web.ends.len()];
    let cycle = guide.map(|tour| web.cycle_of(tour.squares())).unwrap_or_default();
    cycle.iter().for_each(|&edge| preferred[edge as usize] = true);
    let keeps =
        |map: &Map| cycle.iter().all(|&edge| web.image(map, edge).is_some_and(|image| preferred[image as usize]));
    let mut cases = web.cases();
    cases.sort_by_key(|case| !case.maps.iter().all(keeps));
    for case in &cases {
        let Some(choices) = Choices::new(web, case) else { continue };
        let (order, marked) = (inwards(web, case), vec![false; web.ends.len()]);
        let mut search =
            Search { web, choices, order, preferred: &preferred, decisions: Vec::new(), maps: &maps, marked };
        if search.run(stop, visit)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// The edges, those farthest from the last square and its images first.
fn inwards(web: &Web, case: &Demands) -> Vec<Edge> {
    let (legend, inside) = (&web.legend, web.legend.inside());
    let mut distance = vec![0; web.graph.len()];
    if legend.problem().network().is_some() {
        let mut queue = VecDeque::from([inside - 1]);
        distance[inside as usize - 1] = 1;
        while let Some(vertex) = queue.pop_front() {
            for &next in web.graph.neighbours(vertex) {
                if next < inside && distance[next as usize] == 0 {
                    distance[next as usize] = distance[vertex as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
    } else if let Some(focus) = legend.square(inside - 1) {
        for (distance, at) in distance.iter_mut().zip((0..inside).filter_map(|vertex| legend.square(vertex))) {
            *distance = at.row().abs_diff(focus.row()).pow(2) + at.col().abs_diff(focus.col()).pow(2);
        }
    }
    orbits(
        distance.len(),
        case.maps.len(),
        |map, vertex| Some(case.maps[map][vertex as usize]),
        |orbit, _| {
            let least = orbit.iter().map(|&vertex| distance[vertex as usize]).min().unwrap_or(0);
            orbit.iter().for_each(|&vertex| distance[vertex as usize] = least);
        },
    );
    let mut order: Vec<_> = web.edges().collect();
    order.sort_by_cached_key(|&edge| {
        Reverse(web.ends[edge as usize].map(|end| (distance[end as usize], end)).into_iter().max())
    });
    order
}

struct Decision {
    /// The edge's place in the order.
    place: usize,
    mark: usize,
    /// Whether all cycles with the preferred value have been seen.
    is_second: bool,
}

struct Search<'a> {
    web: &'a Web,
    choices: Choices<'a>,
    order: Vec<Edge>,
    preferred: &'a [bool],
    decisions: Vec<Decision>,
    /// The maps to the other members of a cycle's class.
    maps: &'a [Map],
    /// All false between uses.
    marked: Vec<bool>,
}

impl Search<'_> {
    fn run(&mut self, stop: &Stop, visit: Visit) -> Result<ControlFlow<()>, Halt> {
        let (mut place, mut sound) = (0, true);
        for turn in 0.. {
            stop.check_at(turn)?;
            if sound && self.choices.is_complete() {
                stop.check()?;
                let cycle = self.choices.taken();
                if self.maps.iter().all(|map| !self.was_seen(map, &cycle))
                    && visit(&self.web.squares_of(&cycle))?.is_break()
                {
                    return Ok(ControlFlow::Break(()));
                }
                sound = false;
            }
            let mut open = (place..self.order.len()).filter(|&place| self.choices.value(self.order[place]).is_none());
            let decision = match sound.then(|| open.next()).flatten() {
                Some(place) => Decision { place, mark: self.choices.mark(), is_second: false },
                None => {
                    let Some(last) = std::iter::from_fn(|| self.decisions.pop()).find(|last| !last.is_second) else {
                        break;
                    };
                    self.choices.undo(last.mark);
                    Decision { is_second: true, ..last }
                }
            };
            place = decision.place;
            sound = self
                .choices
                .decide(self.order[place], self.preferred[self.order[place] as usize] != decision.is_second);
            self.decisions.push(decision);
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Whether the image of the current cycle is a tour that came earlier. It did if the first decision at which they
    /// part is on its second branch, so nothing need be remembered.
    fn was_seen(&mut self, map: &Map, cycle: &[Edge]) -> bool {
        let image = cycle.iter().map(|&edge| self.web.image(map, edge)).collect::<Option<Vec<_>>>();
        let Some(image) = image else { return false };
        image.iter().for_each(|&edge| self.marked[edge as usize] = true);
        let differs = |edge: Edge| Some(self.marked[edge as usize]) != self.choices.value(edge);
        let parting = self.decisions.iter().find(|decision| differs(self.order[decision.place]));
        let is_tour = self.web.forced.iter().all(|&edge| self.marked[edge as usize]);
        let seen = is_tour && parting.is_some_and(|decision| decision.is_second);
        image.iter().for_each(|&edge| self.marked[edge as usize] = false);
        seen
    }
}
