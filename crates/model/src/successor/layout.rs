//! The successor variables and their numbers.
//!
//! Every move of the piece has one, by the square it leaves and then the one it reaches, even if it is ruled out. The
//! numbers so depend only on the board, the piece, and whether the tour is closed.

use std::ops::Range;

use ktour_cnf::{Assignment, Lit};
use ktour_problem::Vertex;

use crate::arcs::Arcs;
use crate::route::Route;
use crate::schedule::Schedule;

#[derive(Clone, Debug)]
pub(crate) struct Successors {
    /// The moves that are not ruled out.
    pub(super) arcs: Arcs,
    /// The root of a closed tour, or else the outside, which is the vertex after the squares.
    pub(super) root: Vertex,
    closed: bool,
    shown: Range<usize>,
}

impl Successors {
    /// The variables as they are numbered from the index `base`.
    pub(crate) fn new(route: &Route, schedule: &Schedule, base: usize) -> Self {
        let (graph, closed) = (route.graph(), route.problem.is_closed());
        let outside = graph.len() as Vertex;
        let (mut arcs, mut next) = (Arcs::new(graph.len() + usize::from(!closed)), base);
        let mut number = |from, to, possible| {
            if possible {
                arcs.push(from, to, Lit::positive(next));
            }
            next += 1;
        };
        for from in graph.vertices() {
            for to in graph.neighbours(from) {
                let closes = route.root() == Some(*to) && schedule.allows(from, graph.len() - 1);
                let in_time = schedule.spans.as_ref().is_none_or(|spans| closes || spans.chain(from, *to));
                number(from, *to, in_time && route.successors[from as usize].binary_search(to).is_ok());
            }
            if !closed {
                number(from, outside, schedule.allows(from, graph.len() - 1));
            }
        }
        if !closed {
            graph.vertices().for_each(|to| number(outside, to, schedule.allows(to, 0)));
        }
        Self { arcs, root: route.root().unwrap_or(outside), closed, shown: base..next }
    }

    /// The indices of every successor variable.
    pub(crate) fn shown(&self) -> Range<usize> {
        self.shown.clone()
    }

    /// The variable after those, which is always true. It says that a closed tour is on its root at step 0.
    pub(super) fn truth(&self) -> Lit {
        Lit::positive(self.shown.end)
    }

    /// The literal for arriving at `to`, from `from` or else as step 0.
    pub(crate) fn arrival(&self, from: Option<Vertex>, to: Vertex) -> Option<Lit> {
        match from {
            None if self.closed => (to == self.root).then(|| self.truth()),
            _ => self.arcs.get(from.unwrap_or(self.root), to),
        }
    }

    /// The squares from the root on, for as long as they have successors, and no more than a tour has.
    pub(crate) fn decode(&self, assignment: &Assignment) -> Vec<Vertex> {
        let next = |&from: &Vertex| {
            let made = self.arcs.leaving[from as usize].iter().find(|&&(_, made)| assignment.holds(made));
            made.map(|&(to, _)| to).filter(|&to| to != self.root)
        };
        let cycle = std::iter::successors(Some(self.root), next).take(self.arcs.leaving.len());
        cycle.skip(usize::from(!self.closed)).collect()
    }

    pub(crate) fn describe(&self) -> Vec<String> {
        let squares = if self.closed { 0 } else { self.root as usize };
        let (first, last) = (self.shown.start + 1, self.shown.end - squares);
        let mut lines = vec![
            format!("variables {first} to {last} go square by square: a square has one for each square that is"),
            "a move away, in the same order, which says that the tour goes there next".into(),
        ];
        if !self.closed {
            lines.push("after those, each square has one more, which says that the tour ends on it".into());
            lines.push(format!("variable {} + i: the tour starts on square i, from 0", last + 1));
        }
        lines
    }
}
