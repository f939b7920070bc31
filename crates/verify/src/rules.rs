//! The verifier's check of each [`Rule`].

use std::fmt::Debug;

use ktour_problem::{Invariant, Network, Problem, Rule, Square, Vertex};

use crate::drawing::unmatched_move;
use crate::fault::Broken;

/// Checks one rule along a path whose squares are distinct and whose moves are legal.
pub(crate) trait RuleCheck: Debug + Send + Sync {
    /// Takes each square, with its step counted from 1.
    fn visit(&mut self, _step: u64, _square: Square) -> Result<(), Broken> {
        Ok(())
    }

    /// Takes each move, including the closing move of a closed tour.
    fn make_move(&mut self, _from: Square, _to: Square) -> Result<(), Broken> {
        Ok(())
    }

    /// Checks that the path, which may be partial, has left nothing undone.
    fn finish(&self, is_visited: &dyn Fn(Square) -> bool) -> Result<(), Broken>;
}

/// The check of a rule of `problem`. A rule that only forbids single moves needs none, as the move test covers it.
pub(crate) fn check_of<'a>(rule: &'a Rule, problem: &'a Problem) -> Option<Box<dyn RuleCheck + 'a>> {
    match rule {
        Rule::GivenMoves(moves) => Some(Box::new(GivenMoves(moves))),
        Rule::Clues(clues) => Some(Box::new(Clues { remaining: clues })),
        &Rule::Invariant(invariant) => Some(Box::new(SymmetricDrawing { problem, invariant, path: Vec::new() })),
        Rule::AvoidedMoves(_) => None,
        Rule::FixedEdges(edges) => {
            let directed = problem.network().is_some_and(Network::is_directed);
            Some(Box::new(FixedEdges { edges, directed, used: vec![false; edges.len()] }))
        }
    }
}

#[derive(Debug)]
struct GivenMoves<'a>(&'a [(Square, Square)]);

impl RuleCheck for GivenMoves<'_> {
    fn make_move(&mut self, from: Square, found: Square) -> Result<(), Broken> {
        let first = self.0.partition_point(|given| given.0 < from);
        let mut targets = self.0[first..].iter().take_while(|given| given.0 == from).map(|given| given.1);
        targets.find(|&to| to != found).map_or(Ok(()), |wanted| Err(Broken::GivenMove { from, found, wanted }))
    }

    fn finish(&self, is_visited: &dyn Fn(Square) -> bool) -> Result<(), Broken> {
        let missed = self.0.iter().map(|given| given.0).find(|&from| !is_visited(from));
        missed.map_or(Ok(()), |missed| Err(Broken::Incomplete { missed }))
    }
}

#[derive(Debug)]
struct Clues<'a> {
    remaining: &'a [(u64, Square)],
}

impl RuleCheck for Clues<'_> {
    fn visit(&mut self, step: u64, found: Square) -> Result<(), Broken> {
        match self.remaining.split_first() {
            Some((&(due, wanted), later)) if due == step => {
                self.remaining = later;
                if found == wanted { Ok(()) } else { Err(Broken::Clue { found, wanted }) }
            }
            _ => Ok(()),
        }
    }

    fn finish(&self, _: &dyn Fn(Square) -> bool) -> Result<(), Broken> {
        self.remaining.first().map_or(Ok(()), |&(_, missed)| Err(Broken::Incomplete { missed }))
    }
}

#[derive(Debug)]
struct SymmetricDrawing<'a> {
    problem: &'a Problem,
    invariant: Invariant,
    path: Vec<Square>,
}

impl RuleCheck for SymmetricDrawing<'_> {
    fn visit(&mut self, _: u64, square: Square) -> Result<(), Broken> {
        self.path.push(square);
        Ok(())
    }

    fn finish(&self, _: &dyn Fn(Square) -> bool) -> Result<(), Broken> {
        let Self { problem, invariant, ref path } = *self;
        let unmatched = unmatched_move(path, problem.is_closed(), |square| invariant.apply(square, problem.board()));
        unmatched.map_or(Ok(()), |(from, to)| Err(Broken::Asymmetric { from, to, invariant }))
    }
}

#[derive(Debug)]
struct FixedEdges<'a> {
    edges: &'a [(Vertex, Vertex)],
    directed: bool,
    used: Vec<bool>,
}

impl RuleCheck for FixedEdges<'_> {
    fn make_move(&mut self, from: Square, to: Square) -> Result<(), Broken> {
        let (a, b) = (from.col() as Vertex, to.col() as Vertex);
        if let Ok(index) = self.edges.binary_search(&if self.directed || a < b { (a, b) } else { (b, a) }) {
            self.used[index] = true;
        }
        Ok(())
    }

    fn finish(&self, _: &dyn Fn(Square) -> bool) -> Result<(), Broken> {
        let unused = self.used.iter().position(|&used| !used).map(|index| self.edges[index]);
        unused.map_or(Ok(()), |(a, b)| Err(Broken::FixedEdge(Network::square(a), Network::square(b))))
    }
}
