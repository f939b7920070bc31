//! The rival that gives the whole circuit to a SAT solver. It is seldom the quickest, but its none always has a proof.

use fastrand::Rng;
use ktour_backend::Solver;
use ktour_engines::repair::Factor;
use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_stop::Stop;

use super::race::{Rival, Turn};
use crate::Engine;
use crate::case::End;
use crate::lazy::{Answer, Lazy};

pub(super) struct Global<'a> {
    whole: (&'a Circuit, &'a [Vertex]),
    hint: Option<&'a Factor>,
    rng: Rng,
    /// Not encoded until the first turn.
    lazy: Option<Lazy<'a, dyn Solver + Send>>,
}

impl<'a> Global<'a> {
    pub fn new(whole: (&'a Circuit, &'a [Vertex]), hint: Option<&'a Factor>, rng: Rng) -> Self {
        Self { whole, hint, rng, lazy: None }
    }
}

impl Rival for Global<'_> {
    fn turn(&mut self, effort: u64, stop: &Stop) -> Result<Turn, End> {
        let Some(mut lazy) = self.lazy.take() else {
            let lazy = Lazy::new(self.whole, ktour_backend::portable(0), self.hint, self.rng.fork(), stop)?;
            self.lazy.insert(lazy).cut(self.hint.map(Factor::subtours).unwrap_or_default());
            return Ok(Turn::Worked(0));
        };
        let before = lazy.spent();
        match lazy.run(Some(effort), stop)? {
            Answer::Tour(factor) => Ok(Turn::Found((factor, Engine::Sat))),
            Answer::Refuted => Err(End::Exhausted(lazy.into_exhaustion())),
            Answer::Consistent | Answer::Paused => Ok(Turn::Worked(self.lazy.insert(lazy).spent() - before)),
        }
    }
}
