//! The steps at which each square can be visited, as far as colours and distances tell.

use std::ops::Range;

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::Breaking;
use crate::route::{Route, distances};
use crate::spans::Spans;

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// Step `t` draws on class `t % classes.len()`. There are two where colours are known, and otherwise one.
    pub(crate) classes: Vec<Vec<Vertex>>,
    /// The class of each vertex, and its place in that class.
    pub(crate) seats: Vec<(usize, usize)>,
    /// The steps at which each vertex is near enough to the fixed ones.
    pub(crate) windows: Vec<Range<usize>>,
    /// The steps that clues leave to each vertex, once [`Schedule::follow_clues`] has worked them out.
    pub(crate) spans: Option<Spans>,
}

impl Schedule {
    /// `None` where distances or colours already leave no tour.
    pub(crate) fn new(route: &Route, breaking: Breaking) -> Option<Self> {
        let (windows, classes) = (windows(route)?, classes(route, breaking)?);
        let mut seats = vec![(0, 0); windows.len()];
        for (class, members) in classes.iter().enumerate() {
            members.iter().enumerate().for_each(|(place, &vertex)| seats[vertex as usize] = (class, place));
        }
        Some(Self { classes, seats, windows, spans: None })
    }

    /// Narrows the steps by the distances from clues. That never changes which variables are shown.
    pub(crate) fn follow_clues(self, route: &Route, stop: &Stop) -> Result<Self, Stopped> {
        Ok(Self { spans: Spans::new(route, stop)?, ..self })
    }

    /// The number of steps, which is that of the vertices.
    pub(crate) fn steps(&self) -> usize {
        self.windows.len()
    }

    #[inline]
    pub(crate) fn class_of(&self, vertex: Vertex) -> usize {
        self.seats[vertex as usize].0
    }

    #[inline]
    pub(crate) fn class_at(&self, step: usize) -> usize {
        step & (self.classes.len() - 1)
    }

    /// Whether `vertex` can be at `step`.
    #[inline]
    pub(crate) fn allows(&self, vertex: Vertex, step: usize) -> bool {
        self.class_of(vertex) == self.class_at(step)
            && self.windows[vertex as usize].contains(&step)
            && self.spans.as_ref().is_none_or(|spans| spans.meets(vertex, step as u32..step as u32 + 1))
    }
}

/// The steps that distance leaves to each vertex. `None` if some vertex is out of reach.
fn windows(route: &Route) -> Option<Vec<Range<usize>>> {
    let (steps, closed) = (route.graph().len(), route.problem.is_closed());
    if closed && steps < 3 {
        return None;
    }
    let mut windows = vec![0..steps; steps];
    if let Some(first) = route.first {
        let from_first = distances(steps, |from| &route.successors[from as usize], first)?;
        windows.iter_mut().zip(from_first).for_each(|(window, distance)| window.start = distance);
    } else {
        distances(steps, |vertex| route.graph().neighbours(vertex), 0)?;
    }
    // A closed tour is back at its root one step after the last.
    let (goal, arrival) = if closed { (route.first, steps) } else { (route.last, steps - 1) };
    if let Some(goal) = goal {
        let to_goal = distances(steps, |to| &route.predecessors[to as usize], goal)?;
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
    let ends = route.first.map(|first| (0, first)).or(route.last.map(|last| (steps - 1, last)));
    let first_colour = match ends.or(route.pins.first().copied()) {
        Some((step, vertex)) => colours[vertex as usize] ^ !step.is_multiple_of(2),
        _ if !steps.is_multiple_of(2) => 2 * colours.iter().filter(|&&colour| colour).count() > steps,
        // The ends differ in colour, so either a tour or its reverse starts on the colour chosen.
        _ if breaking != Breaking::None && route.is_reversible() => false,
        _ if 2 * colours.iter().filter(|&&colour| colour).count() != steps => return None,
        _ => return Some(vec![graph.vertices().collect()]),
    };
    let (even, odd): (Vec<_>, Vec<_>) = graph.vertices().partition(|&vertex| colours[vertex as usize] == first_colour);
    let can_close = !route.problem.is_closed() || steps.is_multiple_of(2);
    (odd.len() == steps / 2 && can_close).then(|| vec![even, odd])
}
