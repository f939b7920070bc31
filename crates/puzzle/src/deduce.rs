//! The deductions that a person makes in a clue grid, each of which places one number. Steps count from 0.

use ktour_engines::cp::{CpModel, with_clues};
use ktour_graph::MoveGraph;
use ktour_problem::{Problem, Vertex};
use ktour_stop::{Stop, Stopped};

use crate::filling::{Candidates, Filling, Placement, Stretch};

/// A chain starts from a number with at most this many squares, and places at most so many more.
const MAX_CHOICES: usize = 3;
const MAX_CHAIN: usize = 5;

pub(crate) struct Deduction {
    pub placement: Placement,
    pub justification: Justification,
}

/// Why a number must be on its square. The simplest comes first.
pub(crate) enum Justification {
    /// No other empty square is a move from these placed numbers beside it.
    Single([Option<Placement>; 2]),
    /// The square has only two ways, to this placed number and to that square.
    TwoWays(Placement, Vertex),
    /// Every way along the stretch has it there.
    Route(Stretch),
    /// No other number can reach the square.
    OnlyNumber,
    /// Each of its other squares leads to a contradiction.
    Chains(Vec<Chain>),
    /// Constraint propagation on the numbers and the moves leaves no other.
    Elimination,
}

/// A supposed placement, those that follow from it, and what then goes wrong.
pub(crate) struct Chain {
    pub placements: Vec<Placement>,
    pub contradiction: Contradiction,
}

pub(crate) enum Contradiction {
    /// No way of the right length is left.
    NoRoute(Stretch),
    /// The square cannot be both entered and left.
    DeadEnd(Vertex),
    /// No number can reach the square.
    OutOfReach(Vertex),
}

/// The rule of an easy puzzle, for one missing step.
pub(crate) fn single(filling: &Filling, step: usize) -> Option<Deduction> {
    let beside = filling.beside(step).map(|other| filling.placed(other?));
    let fits = |&square: &Vertex| {
        filling.step_on(square).is_none() && beside.iter().flatten().all(|it| filling.graph.adjacent(it.square, square))
    };
    let mut squares = filling.graph.adjacent_to(beside[0].or(beside[1])?.square).filter(fits);
    let square = squares.next().filter(|_| squares.next().is_none())?;
    Some(Deduction { placement: Placement { step, square }, justification: Justification::Single(beside) })
}

/// The neighbours by which a tour could enter or leave an empty square. There is no limit if it could end there.
fn ways(filling: &Filling, candidates: &Candidates, square: Vertex) -> Option<Vec<Vertex>> {
    let is_open = |step| filling.beside(step).into_iter().flatten().any(|other| filling.placed(other).is_none());
    let may_be_end = filling.loose_ends().any(|step| candidates.squares[step].contains(&square));
    (!may_be_end)
        .then(|| filling.graph.adjacent_to(square).filter(|&to| filling.step_on(to).is_none_or(is_open)).collect())
}

fn two_ways(filling: &Filling, candidates: &Candidates, square: Vertex) -> Option<Deduction> {
    let [one, other] = ways(filling, candidates, square)?[..] else { return None };
    [[one, other], [other, one]].into_iter().find_map(|[near, far]| {
        let anchor = filling.placed(filling.step_on(near)?)?;
        let beside = filling.beside(anchor.step).into_iter().flatten();
        let [step] = Vec::from_iter(beside.filter(|&step| candidates.squares[step].contains(&square)))[..] else {
            return None;
        };
        Some(Deduction { placement: Placement { step, square }, justification: Justification::TwoWays(anchor, far) })
    })
}

/// The simplest deduction that needs no supposing and no pencil marks.
pub(crate) fn direct(filling: &Filling, candidates: &Candidates) -> Option<Deduction> {
    let route = |&stretch: &Stretch| {
        let step = stretch.steps(filling.len()).find(|&step| candidates.squares[step].len() == 1)?;
        Some(Deduction {
            placement: Placement { step, square: candidates.squares[step][0] },
            justification: Justification::Route(stretch),
        })
    };
    let only_number = |square: Vertex| {
        let (1, step) = candidates.steps[square as usize] else { return None };
        Some(Deduction { placement: Placement { step, square }, justification: Justification::OnlyNumber })
    };
    (filling.missing().find_map(|step| single(filling, step)))
        .or_else(|| filling.empty_squares().find_map(|square| two_ways(filling, candidates, square)))
        .or_else(|| candidates.stretches.iter().find_map(route))
        .or_else(|| filling.empty_squares().find_map(only_number))
}

fn contradiction(filling: &Filling, candidates: &Candidates) -> Option<Contradiction> {
    let is_blocked = |stretch: &&Stretch| stretch.steps(filling.len()).any(|step| candidates.squares[step].is_empty());
    let is_dead_end = |&square: &Vertex| ways(filling, candidates, square).is_some_and(|ways| ways.len() < 2);
    let is_out_of_reach = |&square: &Vertex| candidates.steps[square as usize].0 == 0;
    (candidates.stretches.iter().find(is_blocked).copied().map(Contradiction::NoRoute))
        .or_else(|| filling.empty_squares().find(is_dead_end).map(Contradiction::DeadEnd))
        .or_else(|| filling.empty_squares().find(is_out_of_reach).map(Contradiction::OutOfReach))
}

/// Follows a supposition by direct deductions, until it fails or has placed `most` more numbers.
fn chain(filling: &Filling, supposed: Placement, most: usize) -> Option<Chain> {
    let (mut filling, mut placements) = (filling.clone(), vec![supposed]);
    loop {
        filling.place(placements[placements.len() - 1]);
        let candidates = filling.candidates();
        if let Some(contradiction) = contradiction(&filling, &candidates) {
            return Some(Chain { placements, contradiction });
        }
        (placements.len() <= most).then_some(())?;
        placements.push(direct(&filling, &candidates)?.placement);
    }
}

/// A number all but one of whose squares start a chain of at most `most`.
fn by_chains(
    filling: &Filling,
    candidates: &Candidates,
    most: usize,
    stop: &Stop,
) -> Result<Option<Deduction>, Stopped> {
    let mut steps = Vec::from_iter(filling.missing().filter(|&step| candidates.squares[step].len() <= MAX_CHOICES));
    steps.sort_by_key(|&step| candidates.squares[step].len());
    for step in steps {
        stop.check()?;
        let (mut chains, mut standing) = (Vec::new(), Vec::new());
        for &square in &candidates.squares[step] {
            match (standing.len() < 2).then(|| chain(filling, Placement { step, square }, most)).flatten() {
                Some(chain) => chains.push(chain),
                None => standing.push(square),
            }
        }
        if let [square] = standing[..] {
            return Ok(Some(Deduction {
                placement: Placement { step, square },
                justification: Justification::Chains(chains),
            }));
        }
    }
    Ok(None)
}

/// Makes deductions in the grid of one problem.
pub(crate) struct Reasoner<'a> {
    pub problem: &'a Problem,
    pub moves: &'a MoveGraph,
    pub stop: &'a Stop,
}

impl Reasoner<'_> {
    /// The simplest deduction there is. It depends only on the numbers that are placed.
    pub fn next(&self, filling: &Filling) -> Result<Option<Deduction>, Stopped> {
        let candidates = filling.candidates();
        let mut found = direct(filling, &candidates);
        for most in [0, 2, MAX_CHAIN] {
            found = found.map_or_else(|| by_chains(filling, &candidates, most, self.stop), |found| Ok(Some(found)))?;
        }
        if found.is_some() {
            return Ok(found);
        }
        let has_anchor =
            |it: &Placement| filling.beside(it.step).into_iter().flatten().any(|by| filling.placed(by).is_some());
        let placement = self.eliminate(filling)?.into_iter().min_by_key(|it| !has_anchor(it));
        Ok(placement.map(|placement| Deduction { placement, justification: Justification::Elimination }))
    }

    /// The problem that has the placed numbers as its clues.
    fn problem_of(&self, filling: &Filling) -> Problem {
        let placed = (0..filling.len()).filter_map(|step| filling.placed(step));
        with_clues(
            self.problem,
            &Vec::from_iter(placed.map(|it| (it.step as u64 + 1, self.moves.squares.square(it.square)))),
        )
    }

    /// The missing numbers that propagation places.
    fn eliminate(&self, filling: &Filling) -> Result<Vec<Placement>, Stopped> {
        let steps = CpModel::new(&self.problem_of(filling)).deduce(self.stop)?;
        let placements = (0..).zip(steps).filter_map(|(square, step)| Some(Placement { step: step?, square }));
        Ok(placements.filter(|it| filling.step_on(it.square).is_none()).collect())
    }

    /// Whether the deductions finish the grid. It takes them in the quickest order, and not the simplest.
    pub fn finishes(&self) -> Result<bool, Stopped> {
        let mut filling = Filling::new(self.problem, self.moves);
        loop {
            self.eliminate(&filling)?.into_iter().for_each(|placement| filling.place(placement));
            if filling.missing().next().is_none() {
                return Ok(true);
            }
            let Some(found) = by_chains(&filling, &filling.candidates(), MAX_CHAIN, self.stop)? else {
                return Ok(false);
            };
            filling.place(found.placement);
        }
    }
}
