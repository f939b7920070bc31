//! A long tour as a few runs of moves, used again and again, and its verification a word of squares at a time.

use ktour_problem::{Problem, Square, Wrap};
use ktour_stop::{Stop, Stopped};

use crate::{Fault, Verified, Verifier};

/// A sequence of squares on a flat board. It is a claim until [`verify_runs`](crate::verify_runs) accepts it.
#[derive(Clone, Debug)]
pub struct Runs {
    /// The first square.
    pub first: Square,
    /// The distinct runs. A move is how far it goes down, and how far to the right.
    pub runs: Vec<Vec<[i8; 2]>>,
    /// Which run comes at each turn.
    pub order: Vec<u32>,
}

fn moved(square: Square, [down, across]: [i64; 2]) -> Square {
    Square::new(square.row().wrapping_add_signed(down), square.col().wrapping_add_signed(across))
}

impl Runs {
    /// The squares, one by one.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        let moves = self.order.iter().flat_map(|&run| &self.runs[run as usize]);
        let later = moves.scan(self.first, |at, step| {
            *at = moved(*at, step.map(i64::from));
            Some(*at)
        });
        std::iter::once(self.first).chain(later)
    }

    pub(crate) fn verify(&self, problem: &Problem, stop: &Stop) -> Result<Result<Verified, Fault>, Stopped> {
        let footprints: Vec<_> = self.runs.iter().map(|run| Footprint::of(run, problem)).collect();
        let mut verifier = Verifier::new(problem);
        let mut stamped = verifier.visit(self.first).is_ok();
        for (turn, &run) in self.order.iter().enumerate() {
            if turn.is_multiple_of(256) {
                stop.report("verifying", turn as u64, Some(self.order.len() as u64));
                stop.check()?;
            }
            stamped = stamped && footprints[run as usize].as_ref().is_some_and(|footprint| verifier.stamp(footprint));
        }
        if !stamped {
            // Only a pass square by square can name the fault.
            verifier = Verifier::new(problem);
            for (turn, square) in self.squares().enumerate() {
                stop.check_at(turn)?;
                if let Err(fault) = verifier.visit(square) {
                    return Ok(Err(fault));
                }
            }
        }
        Ok(verifier.finish())
    }
}

/// The squares that a run of legal moves visits, none twice, relative to the square that it sets out from.
pub(crate) struct Footprint {
    pub steps: u64,
    /// The least and the greatest offsets in row and in column, and those of the last square.
    corners: [[i64; 2]; 2],
    last: [i64; 2],
    /// Offsets of indices, each with a bit for itself and for the 63 after it.
    pub words: Vec<(i64, u64)>,
}

impl Footprint {
    fn of(run: &[[i8; 2]], problem: &Problem) -> Option<Self> {
        let plain = problem.wrap() == Wrap::None && (problem.grid().is_some() && problem.rules().is_empty());
        let cols = i64::try_from(problem.board().cols()).ok().filter(|_| plain)?;
        let (mut at, mut corners, mut offsets) = ([0i64; 2], [[0; 2]; 2], Vec::with_capacity(run.len()));
        for step in run {
            let [a, b] = step.map(|gap| u32::from(gap.unsigned_abs()));
            problem.piece().leaps().contains(&(a.min(b), a.max(b))).then_some(())?;
            for axis in 0..2 {
                at[axis] += i64::from(step[axis]);
                corners[0][axis] = at[axis].min(corners[0][axis]);
                corners[1][axis] = at[axis].max(corners[1][axis]);
            }
            offsets.push(at[0].checked_mul(cols)?.checked_add(at[1])?);
        }
        offsets.sort_unstable();
        offsets.is_sorted_by(|a, b| a < b).then_some(())?;
        let mut words = Vec::<(i64, u64)>::new();
        for offset in offsets {
            match words.last_mut() {
                Some((first, bits)) if offset.abs_diff(*first) < 64 => *bits |= 1 << (offset - *first),
                _ => words.push((offset, 1)),
            }
        }
        Some(Self { steps: run.len() as u64, corners, last: at, words })
    }

    /// Where the run ends when it sets out from `from`, if it stays on the rectangle.
    pub fn end(&self, from: Square, problem: &Problem) -> Option<Square> {
        let within = self.corners.iter().all(|&corner| problem.board().index_of(moved(from, corner)).is_some());
        within.then(|| moved(from, self.last))
    }
}
