//! Translates the arguments that no drawing has the symmetry asked for.
//!
//! Each [action](crate::action) and offset is refuted on its own, by a count: more steps have some property under the
//! action than squares have it under the symmetry. For example, a reflection fixes at most two steps.

use std::io;

use ktour_problem::Vertex;
use ktour_verify::proof::{changes_colour, chess_colour};

use crate::action::{Action, Case, SquareMap};
use crate::linear::Side::{AtLeast, AtMost};
use crate::linear::{Pol, Row, Sum};
use crate::log::Log;
use crate::numbering::{Direction, Numbering};

/// Shows that the symmetry acts in one of two ways, and rules out those that the checker has found `impossible`. If both
/// are, unit propagation then meets a conflict. The image of every square must be a square.
pub(crate) fn write(log: &mut Log, numbering: &Numbering, impossible: &[Action]) -> io::Result<()> {
    let (formula, map) = (numbering.formula, &SquareMap::new(numbering));
    let (cases, swaps_colours) = (map.cases(log)?, alternate_colours(log, map)?);
    log.comment("Each offset is impossible.");
    for case in cases.iter().filter(|case| impossible.contains(&case.action)) {
        if !formula.problem().is_closed() {
            // An open tour keeps its ends or swaps them, so it has only one offset.
            let offset = if case.action == Action::Shift { 0 } else { formula.len() - 1 };
            let has_offset = log.define_equal(&case.offset, offset);
            for (square, is_first) in numbering.pairs(0) {
                let ways_in = formula.entering(square).map(|arc| formula.made(arc));
                log.clause_by_cases(&[!case.holds, has_offset.lit, !is_first], ways_in);
            }
            let is_fixed = log.clause([!case.holds, has_offset.lit]);
            log.by_contradiction(-Sum::from(case.holds), |log, holds| {
                Trial { map, case, offset, assumptions: [holds, is_fixed, has_offset.if_true] }.refute(log, None)
            })?;
            continue;
        }
        log.by_contradiction(-Sum::from(case.holds), |log, holds| {
            let bits = Sum::binary(case.offset.iter().copied());
            let mut at_least = log.rup(bits.clone());
            for offset in 0..1 << case.offset.len() {
                at_least = log.by_contradiction(bits.clone() - (offset as i64 + 1), |log, at_most| {
                    Trial { map, case, offset, assumptions: [holds, at_least, at_most] }.refute(log, swaps_colours)
                })?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// If the tour is closed and every move changes colour, derives that the colours alternate, and says whether the symmetry
/// swaps them.
fn alternate_colours(log: &mut Log, map: &SquareMap) -> io::Result<Option<bool>> {
    let (problem, numbering) = (map.formula.problem(), map.numbering);
    if !problem.is_closed() || !problem.grid().is_some_and(changes_colour) {
        return Ok(None);
    }
    log.comment("The colours alternate.");
    let is_dark = |square| chess_colour(map.formula.square(square));
    let starts_dark = log.or(numbering.pairs(0).filter(|pair| is_dark(pair.0)).map(|pair| pair.1));
    let claim = |step, square| vec![if is_dark(square) == (step % 2 == 0) { starts_dark } else { !starts_dark }];
    numbering.induct(log, &claim, &[])?;
    Ok(Some(is_dark(0) != is_dark(map.image(0))))
}

/// An action with one offset, which these rows assume.
struct Trial<'a> {
    map: &'a SquareMap<'a>,
    case: &'a Case,
    offset: usize,
    assumptions: [Row; 3],
}

/// A property that steps have under the action, and squares under the symmetry. If a step has it, so does its square.
#[derive(Clone, Copy)]
enum Property {
    /// Whether it comes back to itself after so many turns.
    Returns { turns: usize, does: bool },
    /// Its image is the next step, and so a move away.
    Pivot,
    /// Its image is an even number of steps away though the symmetry swaps the colours, or the other way round.
    WrongParity { swaps_colours: bool },
}

impl Trial<'_> {
    /// Leads unit propagation to a conflict. If no count does, then the offset is too high, or the ends are in conflict.
    fn refute(&self, log: &mut Log, swaps_colours: Option<bool>) -> io::Result<()> {
        log.poll()?;
        let returns =
            [1, 2, 4].into_iter().flat_map(|turns| [true, false].map(|does| Property::Returns { turns, does }));
        let parity = swaps_colours.map(|swaps_colours| Property::WrongParity { swaps_colours });
        let mut properties = returns.chain([Property::Pivot]).chain(parity);
        let violated = properties.find(|&property| self.offset < self.map.formula.len() && self.is_violated(property));
        violated.into_iter().for_each(|property| self.outnumber(log, property));
        Ok(())
    }

    fn act(&self, step: usize) -> usize {
        let count = self.map.formula.len();
        (self.offset + if self.case.action == Action::Shift { step } else { count - step }) % count
    }

    /// The way from a step to its image, if that is the next one.
    fn towards_image(&self, step: usize) -> Option<Direction> {
        let leads_there = |direction: &Direction| direction.after(self.map.formula, step) == Some(self.act(step));
        [Direction::Forwards, Direction::Backwards].into_iter().find(leads_there)
    }

    fn step_has(&self, step: usize, property: Property) -> bool {
        match property {
            Property::Returns { turns, does } => ((0..turns).fold(step, |step, _| self.act(step)) == step) == does,
            Property::Pivot => self.towards_image(step).is_some(),
            Property::WrongParity { swaps_colours } => swaps_colours == (self.act(step) % 2 == step % 2),
        }
    }

    fn square_has(&self, square: Vertex, property: Property) -> bool {
        match property {
            Property::Returns { turns, does } => {
                ((0..turns).fold(square, |at, _| self.map.image(at)) == square) == does
            }
            Property::Pivot => self.map.formula.edge(square, self.map.image(square)).is_some(),
            Property::WrongParity { .. } => false,
        }
    }

    /// Whether more steps than squares have a property.
    fn is_violated(&self, property: Property) -> bool {
        let steps = (0..self.map.formula.len()).filter(|&step| self.step_has(step, property));
        steps.count() > self.map.formula.vertices().filter(|&square| self.square_has(square, property)).count()
    }

    /// Derives a conflict from a property that is violated.
    fn outnumber(&self, log: &mut Log, property: Property) {
        let (formula, numbering) = (self.map.formula, self.map.numbering);
        let (mut steps, other_steps): (Vec<_>, Vec<_>) =
            (0..formula.len()).partition(|&it| self.step_has(it, property));
        let (fitting, mut unfit): (Vec<_>, Vec<_>) = formula.vertices().partition(|&it| self.square_has(it, property));
        // This is Hall's condition, from whichever side needs fewer pairs to be ruled out.
        let (of_step, of_square) = (|&step: &_| numbering.step_rows(step), |&square: &_| numbering.square_rows(square));
        let (needy, supply): (Vec<_>, Vec<_>) = if fitting.len() <= other_steps.len() {
            steps.truncate(fitting.len() + 1);
            (steps.iter().map(of_step).collect(), fitting.iter().map(of_square).collect())
        } else {
            unfit.truncate(other_steps.len() + 1);
            (unfit.iter().map(of_square).collect(), other_steps.iter().map(of_step).collect())
        };
        steps.iter().for_each(|&step| unfit.iter().for_each(|&square| self.exclude(log, property, step, square)));
        log.pol(Pol::sum(needy.iter().map(|rows| rows[AtLeast]).chain(supply.iter().map(|rows| rows[AtMost]))));
    }

    /// Derives that a step with a property is not on a square without it.
    fn exclude(&self, log: &mut Log, property: Property, step: usize, square: Vertex) {
        let (formula, numbering) = (self.map.formula, self.map.numbering);
        let Some(here) = numbering.on(step, square) else { return };
        match (property, self.towards_image(step)) {
            (Property::Returns { turns, .. }, _) => _ = log.clause_from_any([!here], self.orbit(step, square, turns)),
            (Property::Pivot, Some(direction)) => {
                // Wherever a move leads, the next step is on that square and also on the image.
                let cases = direction.arcs(formula, square).into_iter().map(|(arc, to)| {
                    let reasons =
                        self.orbit(step, square, 1).zip(numbering.reasons(arc, (step, square), (self.act(step), to)));
                    log.clause_from_any(
                        [!here, !formula.made(arc)],
                        reasons.map(|(orbit, moved)| [orbit, moved].concat()),
                    )
                });
                let cases = Vec::from_iter(cases);
                log.clause_from([!here], numbering.some_move(step, square, direction).chain(cases));
            }
            _ => _ = log.clause([!here]),
        }
    }

    /// The rows by which unit propagation takes a step and its square through so many turns of the symmetry, and finds
    /// whether the last step has another square. There are none if the numbering has ruled out a pair on the way.
    fn orbit(&self, mut step: usize, mut square: Vertex, turns: usize) -> Option<Vec<Row>> {
        let numbering = self.map.numbering;
        let mut rows = [&self.assumptions[..], &[numbering.definition(step, square)?.if_true]].concat();
        for _ in 0..turns {
            rows.extend(self.case.reasons[square as usize].iter().rev());
            (step, square) = (self.act(step), self.map.image(square));
        }
        Some([rows, vec![numbering.definition(step, square)?.if_false, numbering.step_rows(step)[AtMost]]].concat())
    }
}
