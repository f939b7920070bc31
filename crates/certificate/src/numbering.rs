//! A variable for each step and each square that it may be on, with the rows that make them a numbering of the tour.
//!
//! The formula does not say outright that no two squares share a position. That is shown by counting. A walk from one
//! known step shows that each step has a square, and no square has two steps. There are as many steps as squares, so
//! each has exactly one of the other. Steps count from 0 here.

use std::io;

use ktour_cnf::Lit;
use ktour_problem::Vertex;

use crate::formula::PbFormula;
use crate::linear::Side::{AtLeast, AtMost};
use crate::linear::{Equation, Pol, Row, Sum};
use crate::log::{Definition, Log};
use crate::positions::Positions;

/// The most pairs of a step and a move from a square that it may be on. Each takes some hundred bytes of proof.
pub(crate) const MAX_PAIRS: usize = 1 << 24;

/// Along the tour, or against it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forwards,
    Backwards,
}

use Direction::{Backwards, Forwards};

impl Direction {
    /// The arcs that lead this way from a square, each with the square at its other end.
    pub fn arcs(self, formula: &PbFormula, at: Vertex) -> Vec<(usize, Vertex)> {
        match self {
            Forwards => formula.leaving(at).map(|arc| (arc, formula.arcs()[arc].1)).collect(),
            Backwards => formula.entering(at).map(|arc| (arc, formula.arcs()[arc].0)).collect(),
        }
    }

    /// The next step this way, if the tour has one.
    pub fn after(self, formula: &PbFormula, step: usize) -> Option<usize> {
        let (count, next) = (formula.len(), if self == Forwards { step + 1 } else { step.wrapping_sub(1) });
        (next < count || formula.problem().is_closed()).then(|| next.wrapping_add(count) % count)
    }
}

/// The squares that each step may be on: those that a walk from one step reaches, if it meets every clue.
#[derive(Clone, Debug)]
pub(crate) struct Reach {
    /// Ascending.
    squares: Vec<Vec<Vertex>>,
    /// The step that the walk starts from: the first that is known, or else the last.
    anchor: usize,
    is_known: Vec<bool>,
}

impl Reach {
    /// It gives `None` if the numbering would be too large.
    pub fn new(formula: &PbFormula) -> Option<Self> {
        let count = formula.len();
        let (mut squares, mut is_taken) = (vec![Vec::new(); count], vec![false; count]);
        for (step, square) in formula.problem().known_steps() {
            squares[step as usize - 1].push(formula.vertex(square)?);
            is_taken[formula.vertex(square)? as usize] = true;
        }
        let is_known = Vec::from_iter(squares.iter().map(|known| !known.is_empty()));
        let anchor = is_known.iter().position(|&known| known).unwrap_or(count - 1);
        if !is_known[anchor] {
            squares[anchor] = formula.vertices().collect();
        }
        let (mut reach, mut pairs) = (Self { squares, anchor, is_known }, 0);
        for (step, direction, next) in reach.walk() {
            let arcs = reach.squares[step].iter().flat_map(|&at| direction.arcs(formula, at)).inspect(|_| pairs += 1);
            let mut reached = Vec::from_iter(arcs.map(|arc| arc.1).filter(|&to| !is_taken[to as usize]));
            reached.sort_unstable();
            reached.dedup();
            reach.squares[next] = reached;
            (pairs <= MAX_PAIRS).then_some(())?;
        }
        Some(reach)
    }

    /// The moves of the walk in its order, from a step to the next one whose square is not known.
    fn walk(&self) -> Vec<(usize, Direction, usize)> {
        let forwards = (self.anchor + 1..self.squares.len()).map(|next| (next - 1, Forwards, next));
        let backwards = (0..self.anchor).rev().map(|next| (next + 1, Backwards, next));
        forwards.chain(backwards).filter(|&(.., next)| !self.is_known[next]).collect()
    }
}

pub(crate) struct Numbering<'a> {
    pub formula: &'a PbFormula,
    pub positions: Positions,
    reach: &'a Reach,
    /// The variable of each square of the reach.
    variables: Vec<Vec<Definition>>,
    /// For each step and then each square, that it has exactly one of the other.
    exactly_one: Vec<Equation>,
}

impl<'a> Numbering<'a> {
    pub fn new(log: &mut Log, formula: &'a PbFormula, reach: &'a Reach) -> io::Result<Self> {
        let positions = Positions::new(log, formula)?;
        log.comment("A step is on the square that has its position.");
        let mut numbering = Self { formula, positions, reach, variables: Vec::new(), exactly_one: Vec::new() };
        for (step, squares) in reach.squares.iter().enumerate() {
            log.poll()?;
            let variables = squares.iter().map(|&square| log.define_equal(&numbering.positions.of(square).bits, step));
            numbering.variables.push(variables.collect());
        }
        numbering.keep_order(log)?;
        // For each step, the clause that it has a square.
        let mut has_square = vec![None; formula.len()];
        for step in (0..formula.len()).filter(|&step| reach.is_known[step]) {
            let ways_in = formula.entering(reach.squares[step][0]).map(|arc| formula.made(arc));
            has_square[step] = Some(log.clause_by_cases(&numbering.squares_of(step), ways_in));
        }
        numbering.positions.forget_flow(log);
        if !reach.is_known[reach.anchor] {
            let lasts = formula.vertices().map(|square| formula.last(square));
            has_square[reach.anchor] = Some(log.clause_by_cases(&numbering.squares_of(reach.anchor), lasts));
        }
        for (step, direction, next) in reach.walk() {
            let (cases, onwards) = numbering.link(log, step, direction, &|_, _| true)?;
            let reasons = onwards.iter().copied().chain(has_square[step]);
            has_square[next] = Some(log.clause_from(numbering.squares_of(next), reasons));
            log.delete(cases.into_iter().chain(onwards));
        }
        numbering.count(log)?;
        Ok(numbering)
    }

    /// Links each step to the one before and the one after. Unit propagation then rules out every pair of a step and a
    /// square that no walk through all the clues has. Such a walk takes only edges that are `live`, and the others must be
    /// false by unit propagation already.
    pub fn link_all(&self, log: &mut Log, live: &dyn Fn(Vertex, Vertex) -> bool) -> io::Result<()> {
        log.comment("Successive steps are a move apart.");
        for step in 0..self.formula.len() {
            self.link(log, step, Forwards, live)?;
            self.link(log, step, Backwards, live)?;
        }
        self.positions.forget_arcs(log);
        Ok(())
    }

    /// Derives that from the square of `step`, a move this way leads to the square of the next step. It gives the
    /// clauses for each move, and then those for each square, which name all the squares that the next step may be on.
    fn link(
        &self,
        log: &mut Log,
        step: usize,
        direction: Direction,
        live: &dyn Fn(Vertex, Vertex) -> bool,
    ) -> io::Result<(Vec<Row>, Vec<Row>)> {
        let (formula, next) = (self.formula, direction.after(self.formula, step));
        let (mut cases, mut onwards) = (Vec::new(), Vec::new());
        for (at, here) in self.pairs(step) {
            log.poll()?;
            let (mut targets, earlier) = (vec![!here], cases.len());
            for (arc, to) in direction.arcs(formula, at) {
                let (clause, next) = ([!here, !formula.made(arc)], next.filter(|_| live(at, to)));
                cases.push(
                    match next.and_then(|next| self.on(next, to).zip(self.reasons(arc, (step, at), (next, to)))) {
                        Some((there, reasons)) => {
                            targets.push(there);
                            log.clause_from(clause.into_iter().chain([there]), reasons)
                        }
                        None => log.clause(clause),
                    },
                );
            }
            let reasons = self.some_move(step, at, direction).chain(cases[earlier..].iter().copied());
            onwards.extend(next.map(|_| log.clause_from(targets, reasons)));
        }
        Ok((cases, onwards))
    }

    /// Derives by induction along the tour that a clause holds of each step and its square. RUP must show that of the
    /// first step. If the clause is not the same after a move, then for each arc a row says how it is `inherited`.
    pub fn induct(
        &self,
        log: &mut Log,
        claim: &dyn Fn(usize, Vertex) -> Vec<Lit>,
        inherited: &[Row],
    ) -> io::Result<()> {
        let (formula, mut shown) = (self.formula, vec![None; self.formula.len()]);
        let clause = |step, square, here: Lit| claim(step, square).into_iter().chain([!here]);
        self.pairs(0).for_each(|(square, here)| shown[square as usize] = Some(log.clause(clause(0, square, here))));
        for step in 1..formula.len() {
            let earlier = std::mem::replace(&mut shown, vec![None; formula.len()]);
            for (square, here) in self.pairs(step) {
                log.poll()?;
                let cases = Backwards.arcs(formula, square).into_iter().map(|(arc, from)| {
                    let premises = earlier[from as usize].into_iter().chain(inherited.get(arc).copied());
                    let reasons = self.reasons(arc, (step, square), (step - 1, from));
                    let reasons = reasons.map(|moved| moved.into_iter().chain(premises).collect());
                    log.clause_from_any(clause(step, square, here).chain([!formula.made(arc)]), reasons)
                });
                let cases = Vec::from_iter(cases);
                let reasons = self.some_move(step, square, Backwards).chain(cases.iter().copied());
                shown[square as usize] = Some(log.clause_from(clause(step, square, here), reasons));
                log.delete(cases);
            }
        }
        Ok(())
    }

    /// The rows by which a move leads this way from the square of a step that is no end.
    pub fn some_move(&self, step: usize, square: Vertex, direction: Direction) -> impl Iterator<Item = Row> {
        let once = if direction == Forwards { PbFormula::leaves_once } else { PbFormula::enters_once };
        let position = self.definition(step, square).map(|definition| definition.if_true);
        position.into_iter().chain(self.positions.ends(square)).chain([once(self.formula, square)[AtLeast]])
    }

    /// Derives that each step has exactly one square, and each square one step.
    fn count(&mut self, log: &mut Log) -> io::Result<()> {
        log.comment("There are as many steps as squares.");
        let steps = 0..self.formula.len();
        let mut sums = Vec::from_iter(steps.clone().map(|step| Sum::of(self.squares_of(step)) - 1));
        for square in self.formula.vertices() {
            log.poll()?;
            let choices = Vec::from_iter(steps.clone().filter_map(|step| self.on(step, square)));
            let at_most_one = -Sum::of(choices.iter().copied()) + 1;
            log.by_contradiction(at_most_one.clone(), |log, _| {
                choices.iter().for_each(|&here| _ = log.clause([!here]));
                Ok(())
            })?;
            sums.push(at_most_one);
        }
        self.exactly_one = log.all_zero(&sums)?;
        Ok(())
    }

    /// Derives that no square of the problem's order has a step as early as the one before it has.
    fn keep_order(&self, log: &mut Log) -> io::Result<()> {
        for ([first, second], row) in self.formula.order_rows() {
            log.pol(Pol::sum([
                row,
                self.positions.of(first).equation[AtLeast],
                self.positions.of(second).equation[AtMost],
            ]));
            for step in 0..self.formula.len() {
                log.poll()?;
                let too_late = (step..self.formula.len()).filter_map(|later| self.on(later, first));
                too_late
                    .filter_map(|late| Some([!self.on(step, second)?, !late]))
                    .for_each(|clause| _ = log.clause(clause));
            }
        }
        Ok(())
    }

    /// The variable that puts a step on a square, if it may be there.
    pub fn on(&self, step: usize, square: Vertex) -> Option<Lit> {
        self.definition(step, square).map(|definition| definition.lit)
    }

    /// The squares that a step may be on, each with its variable.
    pub fn pairs(&self, step: usize) -> impl Iterator<Item = (Vertex, Lit)> {
        self.reach.squares[step].iter().zip(&self.variables[step]).map(|(&square, variable)| (square, variable.lit))
    }

    /// The rows by which unit propagation goes along an arc that is made, from one step and square to another.
    pub fn reasons(&self, arc: usize, here: (usize, Vertex), there: (usize, Vertex)) -> Option<Vec<Row>> {
        let (here, there) = (self.definition(here.0, here.1)?, self.definition(there.0, there.1)?);
        let positions = self.positions.reasons(arc, self.formula.arcs()[arc].0);
        Some([&[here.if_true], &positions[..], &[there.if_false]].concat())
    }

    /// The equation that a step has one square.
    pub fn step_rows(&self, step: usize) -> Equation {
        self.exactly_one[step]
    }

    /// The equation that a square has one step.
    pub fn square_rows(&self, square: Vertex) -> Equation {
        // The count has this one with its sides exchanged.
        Equation::new(|side| self.exactly_one[self.formula.len() + square as usize][!side])
    }

    /// The variable of a step and a square, with the rows that tie it to the position.
    pub fn definition(&self, step: usize, square: Vertex) -> Option<Definition> {
        Some(self.variables[step][self.reach.squares[step].binary_search(&square).ok()?])
    }

    fn squares_of(&self, step: usize) -> Vec<Lit> {
        self.pairs(step).map(|pair| pair.1).collect()
    }
}
