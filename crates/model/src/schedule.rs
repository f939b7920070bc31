//! The steps at which each square can be visited, as far as colours and distances tell.

use std::ops::Range;

use ktour_board::Vertex;

use crate::Breaking;
use crate::route::{Route, distances};

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// Step `t` draws on class `t % classes.len()`. There are two where colours are known, and otherwise one.
    pub(crate) classes: Vec<Vec<Vertex>>,
    /// The class of each vertex, and its place in that class.
    pub(crate) seats: Vec<(usize, usize)>,
    /// The steps at which each vertex is near enough to the fixed ones.
    pub(crate) windows: Vec<Range<usize>>,
}

impl Schedule {
    /// `None` where distances or colours already leave no tour.
    pub(crate) fn new(route: &Route, breaking: Breaking) -> Option<Self> {
        let (windows, classes) = (windows(route)?, classes(route, breaking)?);
        let mut seats = vec![(0, 0); windows.len()];
        for (class, members) in classes.iter().enumerate() {
            members.iter().enumerate().for_each(|(place, &vertex)| seats[vertex as usize] = (class, place));
        }
        Some(Self { classes, seats, windows })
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
        self.class_of(vertex) == self.class_at(step) && self.windows[vertex as usize].contains(&step)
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
        _ if breaking != Breaking::None => false,
        _ if 2 * colours.iter().filter(|&&colour| colour).count() != steps => return None,
        _ => return Some(vec![graph.vertices().collect()]),
    };
    let (even, odd): (Vec<_>, Vec<_>) = graph.vertices().partition(|&vertex| colours[vertex as usize] == first_colour);
    let can_close = !route.problem.is_closed() || steps.is_multiple_of(2);
    (odd.len() == steps / 2 && can_close).then(|| vec![even, odd])
}
