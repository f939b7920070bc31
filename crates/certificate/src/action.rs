//! Derives how the symmetry of a drawing *acts* on the steps of a tour with n squares.
//!
//! Either it shifts each step k to d + k, or it reflects it to d − k, modulo n, for one *offset* d. Each square gets its
//! own action and offset. A move keeps both, so by induction along the tour every square has those of the first.

use std::io;

use ktour_cnf::Lit;
use ktour_problem::Vertex;

use crate::formula::PbFormula;
use crate::linear::Side::{AtLeast, AtMost};
use crate::linear::{Equation, Pol, Row, Side, Sum};
use crate::log::{Definition, Log};
use crate::numbering::Numbering;
use crate::positions::Number;

/// How a symmetry maps the tour onto itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    /// It keeps the direction of each move.
    Shift,
    /// It turns each move round.
    Reflection,
}

use Action::{Reflection, Shift};

/// The assumption that the symmetry acts in one way.
pub(crate) struct Case {
    pub action: Action,
    pub holds: Lit,
    /// For each square, whether the symmetry acts in this way there.
    acts: Vec<Lit>,
    /// The bits of the offset.
    pub offset: Vec<Lit>,
    /// For each square, the rows by which unit propagation finds the position of its image from the offset and its own.
    pub reasons: Vec<Vec<Row>>,
}

/// The variables of one action, for each square.
struct AtEachSquare {
    /// Whether the symmetry acts in this way on the move into the square.
    acts: Vec<Lit>,
    offsets: Vec<Number>,
    /// Whether the offset is at least that of the first square, and whether it is at most that.
    compared: Vec<[Definition; 2]>,
    /// Whether all three of those hold.
    agrees: Vec<Definition>,
}

/// A symmetry under which the image of every square is a square.
pub(crate) struct SquareMap<'a> {
    pub formula: &'a PbFormula,
    pub numbering: &'a Numbering<'a>,
    images: Vec<Vertex>,
}

impl<'a> SquareMap<'a> {
    pub fn new(numbering: &'a Numbering) -> Self {
        let formula = numbering.formula;
        Self { formula, numbering, images: formula.vertices().filter_map(|square| formula.image(square)).collect() }
    }

    pub fn image(&self, square: Vertex) -> Vertex {
        self.images[square as usize]
    }

    /// Derives that one of two cases holds. In either, unit propagation takes each move that is made to its image.
    pub fn cases(&self, log: &mut Log) -> io::Result<[Case; 2]> {
        let (formula, shift, reflection) = (self.formula, self.assume(log, Shift)?, self.assume(log, Reflection)?);
        log.comment("The symmetry acts in one of these ways.");
        for (square, is_first) in self.numbering.pairs(0) {
            let moves = formula.entering(square).chain(formula.leaving(square)).map(|arc| formula.made(arc));
            log.clause_by_cases(&[shift.acts[square as usize], reflection.acts[square as usize]], moves);
            log.clause([shift.holds, reflection.holds, !is_first]);
        }
        log.clause([shift.holds, reflection.holds]);
        Ok([shift, reflection])
    }

    /// The arc that an action takes this one to.
    fn image_of_arc(&self, action: Action, arc: usize) -> Option<usize> {
        let (from, to) = self.formula.arcs()[arc];
        let (from, to) = (self.image(from), self.image(to));
        if action == Shift { self.formula.arc(from, to) } else { self.formula.arc(to, from) }
    }

    /// Defines the case of an action, and derives that every square then has the offset of the first.
    fn assume(&self, log: &mut Log, action: Action) -> io::Result<Case> {
        log.comment(if action == Shift { "The symmetry may shift the tour." } else { "It may reflect the tour." });
        let (formula, numbering) = (self.formula, self.numbering);
        let (mut acts, mut offsets, mut reasons) = (Vec::new(), Vec::new(), Vec::new());
        for square in formula.vertices() {
            log.poll()?;
            acts.push(self.define_acts_at(log, action, square));
            let offset = self.define_offset_at(log, action, square);
            // The last row lets unit propagation tell whether the image's position has wrapped round.
            let wrap = Pol::sum([offset.equation[AtLeast], numbering.positions.of(self.image(square)).bound]);
            reasons.push(vec![offset.equation[AtLeast], offset.equation[AtMost], log.pol(wrap)]);
            offsets.push(offset);
        }
        let holds = self.at_first(log, |square| acts[square as usize]);
        let bit = |place: usize| self.at_first(log, |square| offsets[square as usize].bits[place]);
        let bits = Vec::from_iter((0..formula.bits()).map(bit));
        let offset = Sum::binary(bits.iter().copied());
        let compare = |own: &Number| Side::BOTH.map(|side| log.define(side.of(own.value() - offset.clone())));
        let compared: Vec<[Definition; 2]> = offsets.iter().map(compare).collect();
        let agree =
            |(&acts, [above, below]): (_, &[Definition; 2])| log.define(Sum::of([acts, above.lit, below.lit]) - 3);
        let agrees = Vec::from_iter(acts.iter().zip(&compared).map(agree));

        let squares = AtEachSquare { acts, offsets, compared, agrees };
        self.agree_at_first(log, &squares, &bits)?;
        let inherited = self.agree_after_each_arc(log, action, &squares)?;
        let AtEachSquare { acts, compared, agrees, .. } = squares;
        numbering.induct(log, &|_, square| vec![!holds, agrees[square as usize].lit], &inherited)?;
        for (square, reasons) in reasons.iter_mut().enumerate() {
            let [above, below] = compared[square].map(|side| side.if_true);
            reasons.extend([log.clause([!holds, agrees[square].lit]), agrees[square].if_true, above, below]);
        }
        Ok(Case { action, holds, acts, offset: bits, reasons })
    }

    /// Derives that the first square has the offset with these `bits`, which are defined as its own.
    fn agree_at_first(&self, log: &mut Log, squares: &AtEachSquare, bits: &[Lit]) -> io::Result<()> {
        let (numbering, AtEachSquare { offsets, compared, .. }) = (self.numbering, squares);
        for (square, is_first) in numbering.pairs(0) {
            log.poll()?;
            for (side, is_so) in Side::BOTH.into_iter().zip(compared[square as usize]) {
                let places = (0..).zip(offsets[square as usize].bits.iter().zip(bits));
                let places = places.map(|(place, (&own, &bit))| {
                    let [low, high] = if side == AtLeast { [bit, own] } else { [own, bit] };
                    Pol::from(log.clause([!is_first, !low, high])) * (1 << place)
                });
                let sum = Pol::sum(places) + is_so.if_false;
                log.pol(sum.saturated());
            }
        }
        Ok(())
    }

    /// Derives for each arc: if it is made and its first square agrees with the tour's first, then so does its second.
    fn agree_after_each_arc(&self, log: &mut Log, action: Action, squares: &AtEachSquare) -> io::Result<Vec<Row>> {
        let (formula, AtEachSquare { acts, offsets, compared, agrees }) = (self.formula, squares);
        let mut inherited = Vec::new();
        for (arc, &(from, to)) in formula.arcs().iter().enumerate() {
            log.poll()?;
            let (made, [from, to]) = (formula.made(arc), [from as usize, to as usize]);
            if let Some(image) = self.image_of_arc(action, arc) {
                log.clause([!acts[from], !made, formula.made(image)]);
                for (side, is_kept) in Side::BOTH.into_iter().zip(self.keep_offset(log, action, [arc, image], offsets))
                {
                    let [before, after] = [from, to].map(|square| compared[square][side as usize]);
                    log.pol((is_kept + before.if_true + after.if_false).saturated());
                }
            }
            inherited.push(log.clause([!agrees[from].lit, !made, agrees[to].lit]));
        }
        Ok(inherited)
    }

    /// A variable that says that the way into a square has its image under `action`.
    fn define_acts_at(&self, log: &mut Log, action: Action, square: Vertex) -> Lit {
        let (formula, image) = (self.formula, self.image(square));
        let moves = formula.entering(square).filter_map(|arc| Some([arc, self.image_of_arc(action, arc)?]));
        let image_of_start = if action == Shift { formula.first(image) } else { Some(formula.last(image)) };
        let starts = formula.first(square).zip(image_of_start).map(<[Lit; 2]>::from);
        let ways = moves.map(|arcs| arcs.map(|arc| formula.made(arc))).chain(starts);
        let ways = Vec::from_iter(ways.map(|both| log.and(both)));
        log.or(ways)
    }

    /// The position of a square's image, less or plus its own, modulo the number of squares.
    fn define_offset_at(&self, log: &mut Log, action: Action, square: Vertex) -> Number {
        let (count, positions) = (self.formula.len() as i64, &self.numbering.positions);
        let (own, image) = (positions.of(square), positions.of(self.image(square)));
        let (sum, bounds) = match action {
            Shift => (image.value() - own.value() + count, Pol::from(image.bound)),
            Reflection => (image.value() + own.value(), Pol::from(image.bound) + own.bound),
        };
        log.weakened(own.bound.into(), sum.clone());
        log.weakened(bounds, -sum.clone() + (2 * count - 1));
        let (wraps, remainder) = log.digit(sum.clone(), count);
        Number::new(log, self.formula, sum - Sum::from(wraps) * count, remainder[AtMost])
    }

    /// Derives that the offset does not fall, and that it does not rise, along an arc that is made with its image.
    ///
    /// The two moves give after − before = n·z for some sum z. Both offsets lie between 0 and n − 1, so n·z > −n. Division
    /// rounds that to z ≥ 0, and so after ≥ before. The other side is the same.
    fn keep_offset(&self, log: &mut Log, action: Action, [arc, image]: [usize; 2], offsets: &[Number]) -> [Pol; 2] {
        let (count, positions) = (self.formula.len() as u64, &self.numbering.positions);
        let (from, to) = self.formula.arcs()[arc];
        let (before, after) = (&offsets[from as usize], &offsets[to as usize]);
        let change = Equation::new(|side| {
            let own = if action == Shift { !side } else { side };
            let advances = [positions.advance(arc)[own], positions.advance(image)[!own]];
            log.pol(Pol::sum(advances) + before.equation[side] + after.equation[!side])
        });
        [(AtLeast, before, after), (AtMost, after, before)].map(|(side, low, high)| {
            let bits = (0..).zip(&high.bits).map(|(place, &bit)| Pol::axiom(bit) * (1 << place));
            (Pol::sum(bits) + low.bound + change[!side]) / count * count + change[side]
        })
    }

    /// A variable that has the value which `of` gives the first square.
    fn at_first(&self, log: &mut Log, of: impl Fn(Vertex) -> Lit) -> Lit {
        let ways = Vec::from_iter(self.numbering.pairs(0).map(|(square, is_first)| log.and([is_first, of(square)])));
        log.or(ways)
    }
}
