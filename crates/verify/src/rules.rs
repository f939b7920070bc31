//! The verifier's check of each [`Rule`].

use std::collections::HashSet;
use std::fmt::Debug;

use ktour_problem::{Invariant, Network, Problem, Rule, Square};

use crate::crossings::first_crossing;
use crate::drawing::{moves, unmatched_move};
use crate::fault::Broken;
use crate::line_sums::LineSums;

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
            let edges = edges.iter().map(|&(a, b)| (Network::square(a), Network::square(b))).collect();
            Some(Box::new(UsedMoves::new(edges, directed, Broken::FixedEdge)))
        }
        Rule::UsedMoves(moves) => Some(Box::new(UsedMoves::new(moves.clone(), false, Broken::Unused))),
        Rule::Beginning(path) => Some(Box::new(Beginning { remaining: path })),
        Rule::Order(squares) => Some(Box::new(Order { remaining: squares, all: squares.iter().copied().collect() })),
        Rule::Magic => Some(Box::new(Magic { problem, sums: LineSums::new(problem.board()) })),
        Rule::Uncrossed => Some(Box::new(Uncrossed { closed: problem.is_closed(), path: Vec::new() })),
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

/// The moves that a tour must use, or the fixed edges of a graph.
#[derive(Debug)]
struct UsedMoves {
    moves: Vec<(Square, Square)>,
    directed: bool,
    used: Vec<bool>,
    fault: fn(Square, Square) -> Broken,
}

impl UsedMoves {
    fn new(moves: Vec<(Square, Square)>, directed: bool, fault: fn(Square, Square) -> Broken) -> Self {
        Self { used: vec![false; moves.len()], moves, directed, fault }
    }
}

impl RuleCheck for UsedMoves {
    fn make_move(&mut self, a: Square, b: Square) -> Result<(), Broken> {
        if let Ok(index) = self.moves.binary_search(&if self.directed || a < b { (a, b) } else { (b, a) }) {
            self.used[index] = true;
        }
        Ok(())
    }

    fn finish(&self, _: &dyn Fn(Square) -> bool) -> Result<(), Broken> {
        let unused = self.used.iter().position(|&used| !used).map(|index| self.moves[index]);
        unused.map_or(Ok(()), |(a, b)| Err((self.fault)(a, b)))
    }
}

#[derive(Debug)]
struct Beginning<'a> {
    remaining: &'a [Square],
}

impl RuleCheck for Beginning<'_> {
    fn visit(&mut self, _: u64, found: Square) -> Result<(), Broken> {
        let other = self.remaining.split_off_first().filter(|&&wanted| wanted != found);
        other.map_or(Ok(()), |&wanted| Err(Broken::Beginning { found, wanted }))
    }

    fn finish(&self, _: &dyn Fn(Square) -> bool) -> Result<(), Broken> {
        self.remaining.first().map_or(Ok(()), |&missed| Err(Broken::Incomplete { missed }))
    }
}

#[derive(Debug)]
struct Order<'a> {
    remaining: &'a [Square],
    all: HashSet<Square>,
}

impl RuleCheck for Order<'_> {
    fn visit(&mut self, _: u64, found: Square) -> Result<(), Broken> {
        let due = self.all.contains(&found).then(|| self.remaining.split_off_first()).flatten();
        due.filter(|&&wanted| wanted != found).map_or(Ok(()), |&wanted| Err(Broken::OutOfOrder { found, wanted }))
    }

    fn finish(&self, _: &dyn Fn(Square) -> bool) -> Result<(), Broken> {
        self.remaining.first().map_or(Ok(()), |&missed| Err(Broken::Incomplete { missed }))
    }
}

#[derive(Debug)]
struct Magic<'a> {
    problem: &'a Problem,
    sums: LineSums,
}

impl RuleCheck for Magic<'_> {
    fn visit(&mut self, step: u64, square: Square) -> Result<(), Broken> {
        let wrong = self.sums.add(step, square).into_iter().find(|line| line.empty == 0 && !line.can_be_magic);
        wrong.map_or(Ok(()), |line| Err(Broken::LineSum(line)))
    }

    /// A path that leaves a square out leaves two lines without their sums.
    fn finish(&self, is_visited: &dyn Fn(Square) -> bool) -> Result<(), Broken> {
        let missed = self.problem.board().squares().find(|&square| !is_visited(square));
        missed.map_or(Ok(()), |missed| Err(Broken::Incomplete { missed }))
    }
}

#[derive(Debug)]
struct Uncrossed {
    closed: bool,
    path: Vec<Square>,
}

impl RuleCheck for Uncrossed {
    fn visit(&mut self, _: u64, square: Square) -> Result<(), Broken> {
        self.path.push(square);
        Ok(())
    }

    fn finish(&self, _: &dyn Fn(Square) -> bool) -> Result<(), Broken> {
        first_crossing(moves(&self.path, self.closed)).map_or(Ok(()), |pair| Err(Broken::Crossing(pair)))
    }
}
