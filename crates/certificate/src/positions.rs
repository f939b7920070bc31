//! The position of each square as a binary number: how many steps come before it, which is the flow that enters it.

use std::io;

use ktour_cnf::Lit;
use ktour_problem::Vertex;

use crate::formula::PbFormula;
use crate::linear::Side::{AtLeast, AtMost};
use crate::linear::{Equation, Pol, Row, Sum};
use crate::log::Log;

/// New variables for the bits of a sum that is below the number of squares.
pub(crate) struct Number {
    /// The lowest comes first.
    pub bits: Vec<Lit>,
    /// The sum equals the number.
    pub equation: Equation,
    /// The number is below the number of squares.
    pub bound: Row,
}

impl Number {
    /// Some row must say that `sum` is at least 0, and `bound` says that it is below the number of squares.
    pub fn new(log: &mut Log, formula: &PbFormula, sum: Sum, bound: Row) -> Self {
        let loose = log.weakened(bound.into(), -sum.clone() + ((1 << formula.bits()) - 1));
        let (mut rest, mut bits, mut equation) = (sum, Vec::new(), None::<Equation>);
        for weight in (0..formula.bits()).rev().map(|bit| 1 << bit) {
            let (bit, remainder) = log.digit(rest.clone(), weight);
            log.delete(equation.replace(remainder).map_or(vec![loose], |earlier| earlier.rows().into()));
            rest = rest - Sum::from(bit) * weight;
            bits.insert(0, bit);
        }
        let equation = equation.expect("a problem without a tour that has steps to number has two squares");
        Self { bits, equation, bound: log.pol(Pol::sum([equation[AtLeast], bound])) }
    }

    pub fn value(&self) -> Sum {
        Sum::binary(self.bits.iter().copied())
    }
}

/// The positions, and the rows that relate them to the moves. Those rows do not speak of the flow.
pub(crate) struct Positions {
    numbers: Vec<Number>,
    ends: Vec<EndRows>,
    /// For each arc, that if it is made, the position goes up by 1, less the number of squares if it leaves the last.
    advances: Vec<Equation>,
    /// For each arc, that if it is made and leaves the last square, it leads to position 0.
    wraps: Vec<Row>,
}

/// What a square's position p says about the ends of a tour of n squares.
struct EndRows {
    /// p = n − 1 → last
    last_if_highest: Row,
    /// last → p = n − 1
    highest_if_last: Row,
    /// first → p = 0
    lowest_if_first: Row,
}

impl Positions {
    pub fn new(log: &mut Log, formula: &PbFormula) -> io::Result<Self> {
        log.comment("The position of a square is the flow that enters it.");
        let highest = formula.len() as i64 - 1;
        let mut positions = Self { numbers: vec![], ends: vec![], advances: vec![], wraps: vec![] };
        for at in formula.vertices() {
            log.poll()?;
            let (inflow, last) = (formula.flow(formula.entering(at)), Sum::from(formula.last(at)) * highest);
            let carried_in = || formula.joint_capacity(formula.entering(at), formula.enters_once(at));
            let bound = log.weakened(carried_in(), -inflow.clone() + highest);
            let number = Number::new(log, formula, inflow, bound);
            let outflow = |side| Pol::sum([formula.conservation(at)[side], number.equation[side]]);
            let carried_out = formula.joint_capacity(formula.leaving(at), formula.leaves_once(at));
            positions.ends.push(EndRows {
                last_if_highest: log.pol(outflow(AtLeast) + carried_out),
                highest_if_last: log.weakened(outflow(AtMost), number.value() - last),
                lowest_if_first: log.pol(carried_in() + number.equation[AtLeast]),
            });
            log.delete([bound]);
            positions.numbers.push(number);
        }
        for (arc, &(from, to)) in formula.arcs().iter().enumerate() {
            log.poll()?;
            let (before, after, is_other) = (positions.of(from), positions.of(to), |&other: &usize| other != arc);
            // If the arc is made, no other flow leaves `from` or enters `to`, so conservation at `from` makes this gap 0.
            let gap = after.value() - before.value() - 1 + Sum::from(formula.last(from)) * (highest + 1);
            let advance = Equation::new(|side| {
                let others = match side {
                    AtLeast => {
                        formula.joint_capacity(formula.leaving(from).filter(is_other), formula.leaves_once(from))
                    }
                    AtMost => formula.joint_capacity(formula.entering(to).filter(is_other), formula.enters_once(to)),
                };
                let sum = others + formula.conservation(from)[side] + before.equation[side] + after.equation[!side];
                log.weakened(sum, side.of(gap.clone()) + Sum::from(!formula.made(arc)) * highest)
            });
            let wrap = log.pol(Pol::sum([advance[AtMost], before.bound]));
            positions.advances.push(advance);
            positions.wraps.push(wrap);
        }
        Ok(positions)
    }

    /// Deletes the rows that tie the positions to the flow, which would slow unit propagation down.
    pub fn forget_flow(&self, log: &mut Log) {
        log.delete(self.numbers.iter().flat_map(|number| number.equation.rows()));
    }

    /// Deletes the rows of the arcs, for the same reason.
    pub fn forget_arcs(&self, log: &mut Log) {
        log.delete(self.advances.iter().flat_map(|rows| rows.rows()).chain(self.wraps.iter().copied()));
    }

    pub fn of(&self, square: Vertex) -> &Number {
        &self.numbers[square as usize]
    }

    pub fn advance(&self, arc: usize) -> Equation {
        self.advances[arc]
    }

    /// The rows that tell from a square's position whether it is an end.
    pub fn ends(&self, square: Vertex) -> [Row; 3] {
        let EndRows { last_if_highest, highest_if_last, lowest_if_first } = self.ends[square as usize];
        [last_if_highest, highest_if_last, lowest_if_first]
    }

    /// The rows by which unit propagation gets the position at one end of an arc that is made from that at the other.
    pub fn reasons(&self, arc: usize, from: Vertex) -> [Row; 4] {
        let advance = self.advances[arc];
        [self.ends[from as usize].last_if_highest, self.wraps[arc], advance[AtLeast], advance[AtMost]]
    }
}
