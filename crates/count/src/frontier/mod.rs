//! Counts Hamiltonian cycles by a dynamic program that finishes one vertex at a time.
//!
//! The *frontier* is the unfinished vertices that have a finished neighbour. What the edges chosen so far mean for the
//! rest is a *pattern*, the degree of each frontier vertex, and a *pairing* of those of degree one, the ends of paths.
//! Patterns are few, so they are worked out first, and only those that lie on a 2-factor are kept. Then each pattern
//! pulls the counts of its pairings from the few patterns before it, which needs no lock and no large hash table.
//!
//! Where the cycle must be symmetric, a step finishes a whole orbit of vertices and chooses whole orbits of edges.

mod gather;
mod layer;
mod order;
mod pairing;
mod patterns;
mod quotient;
mod sample;
mod splice;
mod step;
mod sweep;

use ktour_solve::Options;
use ktour_stop::{Stop, Stopped};
use num_bigint::BigUint;

use crate::choices::Choices;
use crate::web::{Demands, Web};
use quotient::Quotient;
pub(crate) use sample::{Sampler, below};
pub(crate) use step::MAX_WIDTH;
use step::Step;

/// The steps that count the cycles of a web.
pub(crate) struct Plan(Vec<Step>);

impl Plan {
    /// `None` if no order was found that keeps the frontier within [`MAX_WIDTH`].
    pub fn new(web: &Web, demands: &Demands, root: &Choices, stop: &Stop) -> Result<Option<Self>, Stopped> {
        stop.report("ordering squares", 0, None);
        let quotient = Quotient::new(web, demands, root);
        let Some(order) = order::best(web, &quotient, stop)? else { return Ok(None) };
        Ok(step::steps(web, &quotient, &order, stop)?.map(Self))
    }

    pub fn count(&self, options: &Options, stop: &Stop) -> Result<BigUint, Stopped> {
        Ok(sweep::sweep(&self.0, vec![0], None, options, stop)?.total())
    }
}
