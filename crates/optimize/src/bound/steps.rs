//! The bound on `edges-last`: few moves join two squares of the rim, so inner squares must come late to part them.

use crate::space::Space;

pub(crate) struct Rim {
    /// Whether each square is off the rim.
    pub inner: Vec<bool>,
    /// The most moves that a tour can make from the rim to the rim.
    along: usize,
}

impl Rim {
    pub fn of(space: &Space) -> Self {
        let inner: Vec<_> = (0..space.count).map(|square| space.is_inner(square)).collect();
        let on_rim = |square: &u32| !inner[*square as usize];
        let ends =
            (0..space.count).filter(on_rim).map(|v| space.around(v).iter().copied().filter(on_rim).take(2).count());
        Self { along: ends.sum::<usize>() / 2, inner }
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
