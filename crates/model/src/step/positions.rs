//! The position variables: which there are, and their numbers.
//!
//! They are numbered step by step, and within a step in one fixed order of the vertices, so a number is a matter of
//! arithmetic and needs no table. Where the colour of each step is known, a step has only the vertices of its colour.

use std::ops::Range;

use ktour_board::Vertex;
use ktour_cnf::{Lit, Sink};
use ktour_stop::{Stop, Stopped};

use super::route::{Route, distances};
use crate::Breaking;

#[derive(Clone, Debug)]
pub(super) struct Positions {
    /// The index of the first variable.
    base: usize,
    /// Step `t` draws on class `t % classes.len()`. There are two where colours are known, and otherwise one.
    classes: Vec<Vec<Vertex>>,
    /// The class of each vertex, and its place in that class.
    seats: Vec<(usize, usize)>,
    /// The steps at which each vertex is near enough to the fixed ones.
    windows: Vec<Range<usize>>,
}

impl Positions {
    /// Takes the variables from `sink`, and makes those outside their windows false. Where distances or colours
    /// already leave no tour, it takes none and gives `None`.
    pub(super) fn allocate(
        route: &Route,
        breaking: Breaking,
        sink: &mut (impl Sink + ?Sized),
        stop: &Stop,
    ) -> Result<Option<Self>, Stopped> {
        let Some((windows, classes)) = windows(route).zip(classes(route, breaking)) else { return Ok(None) };
        let mut seats = vec![(0, 0); windows.len()];
        for (class, members) in classes.iter().enumerate() {
            members.iter().enumerate().for_each(|(place, &vertex)| seats[vertex as usize] = (class, place));
        }
        let mut base = None;
        for (step, members) in classes.iter().cycle().take(windows.len()).enumerate() {
            stop.check()?;
            for &vertex in members {
                let lit = sink.fresh();
                base.get_or_insert(lit.index());
                if !windows[vertex as usize].contains(&step) {
                    sink.add(&[!lit]);
                }
            }
        }
        Ok(base.map(|base| Self { base, classes, seats, windows }))
    }

    /// The number of steps, which is that of the vertices.
    pub(super) fn steps(&self) -> usize {
        self.windows.len()
    }

    /// The variable for `vertex` at `step`, unless it cannot be there.
    #[inline]
    pub(super) fn get(&self, vertex: Vertex, step: usize) -> Option<Lit> {
        let (class, place) = self.seats[vertex as usize];
        let possible = class == step % self.classes.len() && self.windows[vertex as usize].contains(&step);
        possible.then(|| Lit::positive(self.start_of(step) + place))
    }

    /// The vertices that can be at `step`, each with its variable.
    pub(super) fn at_step(&self, step: usize) -> impl Iterator<Item = (Vertex, Lit)> + '_ {
        let members = &self.classes[step % self.classes.len()];
        members.iter().filter_map(move |&vertex| Some((vertex, self.get(vertex, step)?)))
    }

    /// The variables for the steps at which `vertex` can be.
    pub(super) fn of_vertex(&self, vertex: Vertex) -> impl Iterator<Item = Lit> + '_ {
        self.windows[vertex as usize].clone().filter_map(move |step| self.get(vertex, step))
    }

    /// Whether `a` and `b` are at steps of one parity, where that is known.
    pub(super) fn same_class(&self, a: Vertex, b: Vertex) -> bool {
        self.seats[a as usize].0 == self.seats[b as usize].0
    }

    /// Every variable, those that are false from the outset too.
    pub(super) fn variables(&self) -> impl Iterator<Item = Lit> {
        (self.base..self.start_of(self.steps())).map(Lit::positive)
    }

    fn start_of(&self, step: usize) -> usize {
        let period = self.classes.len();
        self.base + step / period * self.steps() + step % period * self.classes[0].len()
    }
}

/// The steps that distance leaves to each vertex. `None` if some vertex is out of reach.
fn windows(route: &Route) -> Option<Vec<Range<usize>>> {
    let (steps, closed) = (route.graph().len(), route.problem.is_closed());
    if closed && steps < 3 {
        return None;
    }
    let mut windows = vec![0..steps; steps];
    let from_first = distances(&route.successors, route.first.unwrap_or(0))?;
    if route.first.is_some() {
        windows.iter_mut().zip(from_first).for_each(|(window, distance)| window.start = distance);
    }
    // A closed tour is back at its root one step after the last.
    let (goal, arrival) = if closed { (route.first, steps) } else { (route.last, steps - 1) };
    if let Some(goal) = goal {
        let to_goal = distances(&route.predecessors, goal)?;
        windows.iter_mut().zip(to_goal).for_each(|(window, distance)| window.end = arrival + 1 - distance);
    }
    for (fixed, step) in [(route.first, 0), (route.last, steps - 1)] {
        if let Some(fixed) = fixed {
            windows[fixed as usize] = step..step + 1;
        }
    }
    Some(windows)
}

/// The vertices of the even and of the odd steps where those are known, and otherwise all as one class. `None` if the
/// colours cannot alternate. The graph must be connected, or its colouring would be one of many.
fn classes(route: &Route, breaking: Breaking) -> Option<Vec<Vec<Vertex>>> {
    let (graph, steps) = (route.graph(), route.graph().len());
    let Some(colours) = graph.two_colouring() else { return Some(vec![graph.vertices().collect()]) };
    let first_colour = match (route.first, route.last) {
        (Some(first), _) => colours[first as usize],
        (None, Some(last)) => colours[last as usize] ^ steps.is_multiple_of(2),
        _ if !steps.is_multiple_of(2) => 2 * colours.iter().filter(|&&colour| colour).count() > steps,
        // The ends differ in colour, so either a tour or its reverse starts on the colour chosen.
        _ if breaking == Breaking::Fast => false,
        _ if 2 * colours.iter().filter(|&&colour| colour).count() != steps => return None,
        _ => return Some(vec![graph.vertices().collect()]),
    };
    let (even, odd): (Vec<_>, Vec<_>) = graph.vertices().partition(|&vertex| colours[vertex as usize] == first_colour);
    let can_close = !route.problem.is_closed() || steps.is_multiple_of(2);
    (odd.len() == steps / 2 && can_close).then(|| vec![even, odd])
}
