//! One call of the solver: what was asked, and the state that passes from one stage to the next.

use fastrand::Rng;
use ktour_problem::Problem;
use ktour_stop::{Phase, Stop};
use ktour_verify::{Tour, verify_leaps, verify_runs};

use crate::answer::{Candidate, SolveError, Termination};
use crate::halt::Halt;
use crate::instance::Instance;
use crate::options::{EngineKind, Options};

/// A problem that is being solved.
#[derive(Debug)]
pub struct Job<'a> {
    /// What to solve.
    pub problem: &'a Problem,
    /// How to solve it.
    pub options: &'a Options,
    /// When to end without an answer.
    pub stop: &'a Stop,
    /// The random numbers of presolve, and of the engines that work on the instance.
    pub rng: Rng,
    /// The instance that the job's cycles, obstructions and refutations refer to. Where there is none, they refer to
    /// [`Instance::exact`] with no deductions.
    pub instance: Option<Instance>,
    /// Whether [`Job::test_obstructions`] has found nothing.
    is_unobstructed: bool,
}

impl<'a> Job<'a> {
    /// A job on which nothing has been done.
    pub fn new(problem: &'a Problem, options: &'a Options, stop: &'a Stop) -> Self {
        Self { problem, options, stop, rng: Rng::with_seed(options.seed), instance: None, is_unobstructed: false }
    }

    /// Builds the exact instance and presolves it, unless the options turn presolve off. It returns the instance
    /// together with the job's random numbers, so that an engine can hold both.
    pub fn presolve(&mut self) -> Result<(&mut Instance, &mut Rng), Halt> {
        let _phase = self.options.presolve.then(|| self.stop.during(Phase::Presolve));
        self.stop.report("listing moves", 0, None);
        let instance = self.instance.insert(Instance::exact(self.problem));
        if self.options.presolve {
            instance.presolve(&mut self.rng, self.stop)?;
        }
        Ok((instance, &mut self.rng))
    }

    /// Like [`Job::presolve`], for an engine that needs the forced edges propagated even when presolve is off.
    pub fn presolve_or_propagate(&mut self) -> Result<(&Instance, &mut Rng), Halt> {
        let Self { options, stop, .. } = *self;
        let (instance, rng) = self.presolve()?;
        if !options.presolve {
            instance.propagate(stop)?;
        }
        Ok((instance, rng))
    }

    /// Presolves only to find an obstruction, for an engine that works on the problem itself. It frees the instance if
    /// there is none, and does nothing when it is called again.
    pub fn test_obstructions(&mut self) -> Result<(), Halt> {
        if self.options.presolve && !self.is_unobstructed {
            self.presolve()?;
            (self.instance, self.is_unobstructed) = (None, true);
        }
        Ok(())
    }

    /// Has the verifier check what `engine` found. A tour that it rejects is an internal error.
    pub fn verify(&mut self, engine: EngineKind, candidate: Candidate) -> Result<Tour, Termination> {
        let Job { problem, stop, .. } = *self;
        let _phase = stop.during(Phase::Verify);
        stop.report("verifying", 0, None);
        let tour = match candidate {
            Candidate::Verified(tour) => Ok(tour),
            Candidate::Squares(squares) => Tour::verify(problem, squares),
            Candidate::Leaps(leaps) => verify_leaps(problem, leaps),
            Candidate::Runs(runs) => verify_runs(problem, runs, stop)?,
            Candidate::Cycle(factor) => {
                // The graph and the 2-factor are freed first, which lowers the peak of memory on a large board.
                let Instance { circuit, legend, .. } = self.take_instance();
                drop(circuit);
                let cycle = factor.subtour(0).collect();
                drop(factor);
                Tour::verify(problem, legend.squares_of(cycle))
            }
        };
        Ok(tour.map_err(|fault| SolveError::Internal(format!("the {engine} engine's tour was rejected: {fault}")))?)
    }

    /// Takes away the instance that the job's results refer to.
    pub fn take_instance(&mut self) -> Instance {
        self.instance.take().unwrap_or_else(|| Instance::exact(self.problem))
    }
}
