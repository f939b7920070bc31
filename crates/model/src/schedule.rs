//! The steps at which each square can be visited, as far as colours and distances tell: its time window.
//!
//! This is pruning, and never a verdict. Where the colours cannot alternate or a square is out of reach, that part of
//! the pruning is left out, and it is for the solver to find the contradiction.

use std::collections::HashSet;
use std::ops::Range;

use ktour_graph::colours::{chess_clash, dark_and_light, is_light_square};
use ktour_graph::{UNREACHED, distances};
use ktour_problem::{Problem, Vertex};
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
    /// The steps that clues leave to each vertex, if there are clues.
    pub(crate) spans: Option<Spans>,
}

impl Schedule {
    /// What colours and distances allow. Only the colours change which variables are shown.
    pub(crate) fn pruned(instance: &EncoderInput, breaking: SymmetryBreaking, stop: &Stop) -> Result<Self, Stopped> {
        let mut schedule = Self::unpruned(instance);
        if let Some(classes) = colour_classes(instance, breaking) {
            for (class, members) in classes.iter().enumerate() {
                (0..).zip(members).for_each(|(place, &vertex)| schedule.places[vertex as usize] = (class, place));
            }
            schedule.classes = classes.into();
        }
        narrow_windows(instance, &mut schedule.windows);
        Ok(Self { spans: Spans::new(instance, stop)?, ..schedule })
    }

    /// Allows every vertex at every step.
    pub(crate) fn unpruned(instance: &EncoderInput) -> Self {
        let steps = instance.graph().len();
        let (classes, places) = (vec![instance.graph().vertices().collect()], (0..steps).map(|at| (0, at)).collect());
        Self { classes, places, windows: vec![0..steps; steps], spans: None }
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

/// Keeps each vertex as many steps from a fixed end as it is moves from it, and each such end at its own step.
fn narrow_windows(instance: &EncoderInput, windows: &mut [Range<usize>]) {
    let steps = windows.len();
    let from = |source: Option<Vertex>, arcs: &[Vec<Vertex>]| {
        let found = distances(steps, source, |from| arcs[from as usize].iter().copied());
        // Of a vertex that is out of reach, this uses only that it is not the source.
        let least = usize::from(source.is_some());
        found.into_iter().map(move |distance| if distance == UNREACHED { least } else { distance as usize })
    };
    // A closed tour is back at its root one step after the last.
    let (goal, arrival) =
        if instance.problem.is_closed() { (instance.first, steps) } else { (instance.last, steps - 1) };
    let both = from(instance.first, &instance.successors).zip(from(goal, &instance.predecessors));
    for (window, (from_first, to_goal)) in windows.iter_mut().zip(both) {
        *window = from_first..steps.min(arrival + 1 - to_goal);
    }
    for (fixed, step) in [(instance.first, 0), (instance.last, steps - 1)] {
        if let Some(fixed) = fixed {
            windows[fixed as usize] = step..step + 1;
        }
    }
}

/// The vertices of the even and of the odd steps, if the colour of each step is known and the colours can alternate.
fn colour_classes(instance: &EncoderInput, breaking: SymmetryBreaking) -> Option<[Vec<Vertex>; 2]> {
    let (graph, steps) = (instance.graph(), instance.graph().len());
    let colours = match instance.problem.grid() {
        _ if graph.is_connected() => graph.two_colouring()?,
        // A graph that is not connected has many colourings, and the estimate counts on that of the chessboard.
        Some(grid) if dark_and_light(grid).is_some() => {
            graph.vertices().map(|vertex| is_light_square(grid, instance.square(vertex))).collect()
        }
        _ => return None,
    };
    let ends = [instance.first.map(|first| (0, first)), instance.last.map(|last| (steps - 1, last))];
    let fixed = ends.iter().flatten().chain(&instance.fixed_steps);
    let mut implied = fixed.map(|&(step, vertex)| colours[vertex as usize] ^ !step.is_multiple_of(2));
    let first_colour = match implied.next() {
        Some(colour) => implied.all(|other| other == colour).then_some(colour)?,
        None if !steps.is_multiple_of(2) => 2 * colours.iter().filter(|&&colour| colour).count() > steps,
        // The ends differ in colour, so either a tour or its reverse starts on the colour chosen.
        None if breaking != SymmetryBreaking::None && instance.is_reversible => false,
        None => return None,
    };
    let (even, odd): (Vec<_>, Vec<_>) = graph.vertices().partition(|&vertex| colours[vertex as usize] == first_colour);
    let can_close = !instance.problem.is_closed() || steps.is_multiple_of(2);
    (odd.len() == steps / 2 && can_close).then_some([even, odd])
}

/// Whether the geometry alone shows that [`Schedule::pruned`] will give each step one colour.
pub(crate) fn colours_are_known(problem: &Problem, breaking: SymmetryBreaking) -> bool {
    let Some((grid, [dark, light])) = problem.grid().and_then(|grid| Some((grid, dark_and_light(grid)?))) else {
        return false;
    };
    let fixed = problem.known_steps().into_iter();
    let firsts = fixed.map(|(step, square)| is_light_square(grid, square) ^ step.is_multiple_of(2));
    let implied: HashSet<_> = firsts.chain((dark != light).then_some(light > dark)).collect();
    let can_choose = problem.is_closed() || breaking != SymmetryBreaking::None && problem.order().is_empty();
    chess_clash(problem).is_none() && (implied.len() == 1 || implied.is_empty() && can_choose)
}
