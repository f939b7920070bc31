//! The lower bound on `edges-last`. Few moves join two squares of the rim, so some inner squares must come late in the
//! tour, to stand between the rim squares.

use crate::instance::Instance;

pub(crate) struct Rim {
    /// Whether each square is off the rim.
    pub inner: Vec<bool>,
    /// The most moves that a tour can make from the rim to the rim.
    along: usize,
}

impl Rim {
    /// Gives `None` unless the goal is `edges-last`.
    pub fn of(instance: &Instance) -> Option<Self> {
        let inner = instance.inner_squares()?;
        let on_rim = |square: &u32| !inner[*square as usize];
        let ends = (0..instance.count)
            .filter(on_rim)
            .map(|v| instance.around(v).iter().copied().filter(on_rim).take(2).count());
        Some(Self { along: ends.sum::<usize>() / 2, inner })
    }

    pub fn inner_count(&self) -> usize {
        self.inner.iter().filter(|&&inner| inner).count()
    }

    /// The least that the `left` inner squares still to come can cost, once `done` steps are made.
    pub fn least(&self, done: usize, left: usize) -> i64 {
        // The k-th inner square from the end has k gaps after it, which hold at most k + along squares of the rim.
        let rim = self.inner.len() - done - left;
        let held_back = rim.saturating_sub(self.along + 1);
        let triangle = |n: usize| n as i64 * (n as i64 + 1) / 2;
        triangle(done + left) - triangle(done) + triangle(held_back) - triangle(held_back.saturating_sub(left))
    }
}
