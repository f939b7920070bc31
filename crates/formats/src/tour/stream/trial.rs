//! A list under test, one item at a time. Only its end tells where it counts from, so each origin has a verifier.

use ktour_problem::{Origin, Problem};
use ktour_verify::{Verified, Verifier};

use super::Judged;
use crate::tour::placing::{self, Notation};
use crate::{Cause, Claim, Flags, Invalid, ReadError, StatedBoard};

/// What is remembered of the items gone by.
#[derive(Default)]
pub(super) struct Extent {
    pub count: u64,
    low: [u64; 2],
    pub high: [u64; 2],
    first: [u64; 2],
    last: [u64; 2],
}

impl Extent {
    #[inline]
    pub fn push(&mut self, item: [u64; 2]) {
        if self.count == 0 {
            (self.first, self.low) = (item, item);
        }
        self.low = [self.low[0].min(item[0]), self.low[1].min(item[1])];
        self.high = [self.high[0].max(item[0]), self.high[1].max(item[1])];
        (self.count, self.last) = (self.count + 1, item);
    }

    /// The shortest list with the same bounds.
    pub fn corners(&self) -> Vec<[u64; 2]> {
        if self.count == 0 { Vec::new() } else { vec![self.low, self.high] }
    }

    fn returns(&self) -> bool {
        self.count > 3 && self.first == self.last
    }
}

/// The problem on a known board, under each origin that the list may turn out to have.
pub(super) fn readings(
    notation: Notation,
    stated: Option<&StatedBoard>,
    stored: Option<&Problem>,
    flags: &Flags,
) -> Vec<Problem> {
    let other = (flags.origin.is_none() && notation == Notation::Pairs).then_some(Origin::Zero);
    let read =
        |origin| placing::claim(notation, Vec::new(), stated, stored, &Flags { origin: Some(origin), ..flags.clone() });
    // An error comes again at the end, if its origin is the one that counts.
    other.into_iter().chain([flags.origin.unwrap_or_default()]).flat_map(read).map(|claim| claim.problem).collect()
}

pub(super) struct Trial<'a> {
    notation: Notation,
    /// Its last item is not yet visited, since it may be the first again.
    extent: Extent,
    readings: Vec<(&'a Problem, Result<Verifier<'a>, Invalid>)>,
}

pub(super) struct Tried {
    pub extent: Extent,
    verdicts: Vec<(Origin, Result<Verified, Invalid>)>,
}

impl<'a> Trial<'a> {
    pub fn new(notation: Notation, problems: &'a [Problem]) -> Self {
        let readings = problems.iter().map(|problem| (problem, Ok(Verifier::measuring(problem)))).collect();
        Self { notation, extent: Extent::default(), readings }
    }

    #[inline]
    pub fn push(&mut self, item: [u64; 2]) {
        self.visit_last();
        self.extent.push(item);
    }

    #[inline]
    fn visit_last(&mut self) {
        let Extent { last, count: step @ 1.., .. } = self.extent else { return };
        for (problem, state) in &mut self.readings {
            let Ok(verifier) = state else { continue };
            let rows = problem.board().rows();
            match self.notation.square(last, rows, problem.origin()).map(|square| verifier.visit(square)) {
                Some(Ok(())) => {}
                Some(Err(fault)) => *state = Err(fault.into()),
                None => *state = Err(self.notation.stray(last, rows, step)),
            }
        }
    }

    pub fn finish(mut self, partial: bool) -> Tried {
        let returns = self.extent.returns();
        if !returns {
            self.visit_last();
        }
        let finish = |mut verifier: Verifier| {
            if returns {
                verifier.require_closed();
            }
            Ok(if partial { verifier.finish_partial() } else { verifier.finish() }?)
        };
        let verdicts = self.readings.into_iter().map(|(problem, state)| (problem.origin(), state.and_then(finish)));
        Tried { verdicts: verdicts.collect(), extent: self.extent }
    }
}

impl Tried {
    /// The verdict under the origin of `claim`, which is that of the list's corners.
    pub fn conclude(self, mut claim: Claim) -> Result<Judged, ReadError> {
        if self.extent.returns() && claim.flaw.is_none() {
            claim.remarks.push(placing::RETURNS);
        }
        let found = self.verdicts.into_iter().find(|verdict| verdict.0 == claim.problem.origin());
        Ok((claim, found.ok_or(Cause::Ambiguous("the origin of this list is not clear; give --origin"))?.1))
    }
}
