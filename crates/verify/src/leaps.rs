//! A long tour, stored in a byte for each move.

use ktour_problem::{Grid, Problem, Seam, Square};

use crate::fault::Fault;
use crate::moves::shifted;
use crate::table::MoveTable;
use crate::verifier::{Verified, Verifier};

/// A sequence of squares on a grid. It is a claim until [`verify_leaps`](crate::verify_leaps) accepts it.
#[derive(Clone, Debug)]
pub struct Leaps {
    /// The first square.
    pub first: Square,
    /// The distinct moves, each as how far it goes down and how far to the right.
    pub offsets: Vec<[i64; 2]>,
    /// Which of them comes at each turn. The sequence ends before a byte that names none.
    pub order: Vec<u8>,
}

impl Leaps {
    /// The squares one by one, as far as they stay on the board of `problem`.
    #[inline]
    pub(crate) fn squares<'a>(&'a self, problem: &'a Problem) -> impl Iterator<Item = Square> + 'a {
        let seams = problem.grid().map_or([Seam::Open; 2], Grid::seams);
        let later = self.order.iter().scan(self.first, move |at, &leap| {
            *at = shifted(problem.board(), seams, *at, *self.offsets.get(usize::from(leap))?)?;
            Some(*at)
        });
        std::iter::once(self.first).chain(later)
    }

    /// Verifies the sequence, and drops any bytes that lie after its end.
    pub(crate) fn verify(&mut self, problem: &Problem) -> Result<Verified, Fault> {
        let table = MoveTable::new(problem, (0..=u8::MAX).zip(self.offsets.iter().copied()));
        let mut verifier = Verifier::new(problem);
        verifier.visit(self.first)?;
        let followed = verifier.follow(&table, &self.order)?;
        self.order.truncate(followed);
        verifier.finish()
    }
}
