//! The rules beyond legal moves and ends: given moves, clues, fixed edges and a symmetric drawing.

use ktour_problem::{Network, Problem, Square};

use crate::drawing::unmatched_move;
use crate::fault::Broken;

/// Follows a path whose squares are on the board and distinct.
#[derive(Debug)]
pub(crate) struct SideRules<'a> {
    problem: &'a Problem,
    /// The clues still to come.
    clues: &'a [(u64, Square)],
    /// Which of a graph's fixed edges have been used.
    used: Vec<bool>,
    /// The squares so far, kept only if the drawing must be symmetric.
    path: Vec<Square>,
}

impl<'a> SideRules<'a> {
    /// `None` for a problem that has no such rule.
    pub fn of(problem: &'a Problem) -> Option<Self> {
        let used = vec![false; problem.fixed_edges().len()];
        (problem.network().is_some() || !problem.rules().is_empty()).then(|| Self {
            problem,
            clues: problem.clues(),
            used,
            path: Vec::new(),
        })
    }

    pub fn visit(&mut self, step: u64, found: Square) -> Result<(), Broken> {
        if self.problem.invariant().is_some() {
            self.path.push(found);
        }
        match self.clues.split_first() {
            Some((&(due, wanted), _)) if due == step && wanted != found => return Err(Broken::Clue { found, wanted }),
            Some((&(due, _), later)) if due == step => self.clues = later,
            _ => {}
        }
        Ok(())
    }

    pub fn make_move(&mut self, from: Square, found: Square) -> Result<(), Broken> {
        if let Some(network) = self.problem.network() {
            let (a, b) = (from.col() as u32, found.col() as u32);
            let edge = if network.is_directed() || a < b { (a, b) } else { (b, a) };
            if let Ok(place) = self.problem.fixed_edges().binary_search(&edge) {
                self.used[place] = true;
            }
        }
        let given = self.problem.given_moves();
        let mut from_here = given[given.partition_point(|m| m.0 < from)..].iter().take_while(|m| m.0 == from);
        from_here.find(|m| m.1 != found).map_or(Ok(()), |m| Err(Broken::GivenMove { from, found, wanted: m.1 }))
    }

    /// Checks what the path has left undone. Only a partial path can miss a clue, or the start of a given move.
    pub fn finish(&self, visited: impl Fn(Square) -> bool) -> Result<(), Broken> {
        let problem = self.problem;
        let unmade = problem.given_moves().iter().map(|given| given.0).find(|&from| !visited(from));
        if let Some(missed) = unmade.or(self.clues.first().map(|clue| clue.1)) {
            return Err(Broken::Incomplete { missed });
        }
        let fixed = problem.fixed_edges();
        if let Some((&(a, b), _)) = fixed.iter().zip(&self.used).find(|(_, used)| !**used) {
            return Err(Broken::FixedEdge(Network::square(a), Network::square(b)));
        }
        let Some(invariant) = problem.invariant() else { return Ok(()) };
        let unmatched = unmatched_move(&self.path, problem.is_closed(), |at| invariant.apply(at, problem.board()));
        unmatched.map_or(Ok(()), |(from, to)| Err(Broken::Asymmetric { from, to, invariant }))
    }
}
