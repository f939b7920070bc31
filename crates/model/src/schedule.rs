//! The steps at which each square can be visited, as far as colours and distances tell: its time window.

use std::ops::Range;

use ktour_graph::{UNREACHED, distances};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::instance::EncoderInput;
use crate::options::SymmetryBreaking;
use crate::spans::Spans;

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// The vertex at step `t` is in class `t % classes.len()`. There are two classes if the colour of each step is
    /// known, and otherwise one.
    pub(crate) classes: Vec<Vec<Vertex>>,
    /// The class of each vertex, and its place in that class.
    pub(crate) places: Vec<(usize, usize)>,
    /// The steps at which each vertex is near enough to the fixed ones.
    pub(crate) windows: Vec<Range<usize>>,
    /// The steps that clues leave to each vertex, if [`Schedule::with_clues`] has worked them out.
    pub(crate) spans: Option<Spans>,
}

impl Schedule {
    /// Returns `None` where distances or colours already leave no tour. It takes no account of distances from clues.
    pub(crate) fn new(instance: &EncoderInput, breaking: SymmetryBreaking) -> Option<Self> {
        let (windows, classes) = (windows(instance)?, classes(instance, breaking)?);
        let mut places = vec![(0, 0); windows.len()];
        for (class, members) in classes.iter().enumerate() {
            members.iter().enumerate().for_each(|(place, &vertex)| places[vertex as usize] = (class, place));
        }
        Some(Self { classes, places, windows, spans: None })
    }

    /// [`Schedule::new`], narrowed by the distances from clues. That never changes which variables are shown.
    pub(crate) fn with_clues(
        instance: &EncoderInput,
        breaking: SymmetryBreaking,
        stop: &Stop,
    ) -> Result<Option<Self>, Stopped> {
        let Some(schedule) = Self::new(instance, breaking) else { return Ok(None) };
        Ok(Some(Self { spans: Spans::new(instance, stop)?, ..schedule }))
    }

    /// The number of steps, which is that of the vertices.
    #[inline]
    pub(crate) fn steps(&self) -> usize {
        self.windows.len()
    }

    #[inline]
    pub(crate) fn class_of(&self, vertex: Vertex) -> usize {
        self.places[vertex as usize].0
    }

    #[inline]
    pub(crate) fn class_at(&self, step: usize) -> usize {
        step & (self.classes.len() - 1)
    }

    /// Whether `vertex` can be at `step`. The step encoding asks for each literal, so a call would show.
    #[inline(always)]
    pub(crate) fn allows(&self, vertex: Vertex, step: usize) -> bool {
        self.class_of(vertex) == self.class_at(step)
            && self.windows[vertex as usize].contains(&step)
            && self.spans.as_ref().is_none_or(|spans| spans.meets(vertex, step as u32..step as u32 + 1))
    }
}

/// The steps that distance leaves to each vertex. `None` if some vertex is out of reach.
fn windows(instance: &EncoderInput) -> Option<Vec<Range<usize>>> {
    let (steps, closed) = (instance.graph().len(), instance.problem.is_closed());
    if closed && steps < 3 {
        return None;
    }
    let reach_all = |arcs: &[Vec<Vertex>], source| {
        let found = distances(steps, [source], |from| arcs[from as usize].iter().copied());
        (!found.contains(&UNREACHED)).then(|| found.into_iter().map(|distance| distance as usize))
    };
    let mut windows = vec![0..steps; steps];
    if let Some(first) = instance.first {
        let from_first = reach_all(&instance.successors, first)?;
        windows.iter_mut().zip(from_first).for_each(|(window, distance)| window.start = distance);
    } else if !instance.graph().is_connected() {
        return None;
    }
    // A closed tour is back at its root one step after the last.
    let (goal, arrival) = if closed { (instance.first, steps) } else { (instance.last, steps - 1) };
    if let Some(goal) = goal {
        let to_goal = reach_all(&instance.predecessors, goal)?;
        windows.iter_mut().zip(to_goal).for_each(|(window, distance)| window.end = arrival + 1 - distance);
    }
    for (fixed, step) in [(instance.first, 0), (instance.last, steps - 1)] {
        if let Some(fixed) = fixed {
            windows[fixed as usize] = step..step + 1;
        }
    }
    Some(windows)
}

/// The vertices of the even and of the odd steps where those are known, and otherwise all as one class. `None` if the
/// colours cannot alternate. The graph must be connected, or its colouring would be one of many.
fn classes(instance: &EncoderInput, breaking: SymmetryBreaking) -> Option<Vec<Vec<Vertex>>> {
    let (graph, steps) = (instance.graph(), instance.graph().len());
    let Some(colours) = graph.two_colouring() else { return Some(vec![graph.vertices().collect()]) };
    let ends = instance.first.map(|first| (0, first)).or(instance.last.map(|last| (steps - 1, last)));
    let first_colour = match ends.or(instance.fixed_steps.first().copied()) {
        Some((step, vertex)) => colours[vertex as usize] ^ !step.is_multiple_of(2),
        _ if !steps.is_multiple_of(2) => 2 * colours.iter().filter(|&&colour| colour).count() > steps,
        // The ends differ in colour, so either a tour or its reverse starts on the colour chosen.
        _ if breaking != SymmetryBreaking::None && instance.is_reversible => false,
        _ if 2 * colours.iter().filter(|&&colour| colour).count() != steps => return None,
        _ => return Some(vec![graph.vertices().collect()]),
    };
    let (even, odd): (Vec<_>, Vec<_>) = graph.vertices().partition(|&vertex| colours[vertex as usize] == first_colour);
    let can_close = !instance.problem.is_closed() || steps.is_multiple_of(2);
    (odd.len() == steps / 2 && can_close).then(|| vec![even, odd])
}
