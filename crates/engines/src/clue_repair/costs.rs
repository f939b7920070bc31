//! What the router's moves minimise: fixed penalties for faults, and prices that it learns.

use fastrand::Rng;
use ktour_problem::Vertex;

use super::walk::{ElasticWalk, Fault};

/// The penalties for faults, and how fast prices move.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub missed: i64,
    pub shared: i64,
    /// A stretch that is `e` steps too long or too short costs `length * e + length_squared * e * e`.
    pub length: i64,
    pub length_squared: i64,
    /// How much the price of a square, or of a stretch's step, changes when its fault is picked.
    pub square_step: i64,
    pub stretch_step: i64,
    /// The width of the random term that breaks ties and lets a move go a little uphill.
    pub noise: i64,
}

/// The prices are Lagrange multipliers. One rises while its square or its stretch has too many visits, and falls while
/// it has too few, which moves the faults about until they cancel.
pub(super) struct Costs {
    pub weights: Weights,
    square_prices: Vec<i64>,
    stretch_prices: Vec<i64>,
}

impl Costs {
    pub fn new(walk: &ElasticWalk, weights: Weights) -> Self {
        Self {
            weights,
            square_prices: vec![0; walk.graph.len()],
            stretch_prices: vec![0; walk.outline.stretches.len()],
        }
    }

    /// The cost of one more visit to a square.
    #[inline]
    pub fn of_visit(&self, vertex: Vertex, is_in_use: bool) -> i64 {
        self.square_prices[vertex as usize] + if is_in_use { self.weights.shared } else { -self.weights.missed }
    }

    /// The cost of making a stretch `change` steps longer.
    #[inline]
    pub fn of_growth(&self, walk: &ElasticWalk, stretch: usize, change: i64) -> i64 {
        let (old, Weights { length, length_squared, .. }) = (walk.excess(stretch), self.weights);
        let new = old + change;
        self.stretch_prices[stretch] * change + length * (new.abs() - old.abs()) + length_squared * change * (new + old)
    }

    /// A random term whose mean is zero.
    #[inline]
    pub fn noise(&self, rng: &mut Rng) -> i64 {
        (i64::from(rng.i32(..)) * self.weights.noise) >> 32
    }

    /// Moves a price against a fault.
    pub fn penalise(&mut self, walk: &ElasticWalk, fault: Fault) {
        let Weights { square_step, stretch_step, .. } = self.weights;
        match fault {
            Fault::Missed(vertex) => self.square_prices[vertex as usize] -= square_step,
            Fault::Shared(vertex) => self.square_prices[vertex as usize] += square_step,
            Fault::Length(stretch) => self.stretch_prices[stretch] += stretch_step * walk.excess(stretch).signum(),
        }
    }

    /// Takes an eighth off every price.
    pub fn decay(&mut self) {
        self.square_prices.iter_mut().chain(&mut self.stretch_prices).for_each(|price| *price -= *price / 8);
    }
}
