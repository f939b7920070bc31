//! The complete search for what repair leaves.
//!
//! Two rivals work in spells of doubling effort. The local one goes on flipping, and gives each stubborn ring to a
//! SAT solver in a growing window. The global one gives the solver the whole circuit. On two threads they race; on
//! one they alternate by counts of work, so that a run can be repeated.

use fastrand::Rng;
use ktour_backend::Builtin;
use ktour_board::Vertex;
use ktour_model::edge;
use ktour_search::{Factor, Joiner, Window};
use ktour_stop::{Stop, Stopped};

use crate::case::{Case, End};
use crate::lazy::{Answer, Lazy};
use crate::{Engine, Options, SatSolver, limits};

const FIRST_EFFORT: u64 = 20_000;

/// Writing the whole formula costs about this much work for each vertex, so less is not worth giving it.
const ENCODING_WORK: u64 = 100;

/// A Hamiltonian cycle, and the engine to credit.
pub(crate) type Found = (Factor, Engine);

/// Settles `case`, of which `factor` is a 2-factor if one is known.
pub(crate) fn search(
    case: &Case,
    factor: Option<Factor>,
    options: &Options,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<Found, End> {
    let everything: Vec<_> = case.circuit.graph.vertices().collect();
    let fits = limits::formula_fits(&edge::estimate(case.legend.problem()), SatSolver::Batsat, options);
    let Some(factor) = factor else {
        let no_room = End::Stopped(Stopped::Memory(options.memory));
        return if fits { Global::new(case, &everything, None, rng.fork(), stop)?.finish(stop) } else { Err(no_room) };
    };
    let joiner = Joiner::new(&case.circuit.graph, factor, rng.fork(), stop)?;
    let mut local = Local { case, joiner, effort: FIRST_EFFORT, rng: rng.fork() };
    while !fits || local.effort < ENCODING_WORK * everything.len() as u64 {
        if let Some(found) = local.spell(stop)? {
            return Ok(found);
        }
    }
    let (hint, rng) = (local.joiner.factor().clone(), rng.fork());
    let global = |stop: &Stop| Global::new(case, &everything, Some(&hint), rng, stop);
    if options.threads.get() > 1 {
        return race(|stop| global(stop)?.finish(stop), |stop| local.finish(stop), stop);
    }
    let mut global = global(stop)?;
    loop {
        match global.0.run(Some(local.effort), stop)? {
            Answer::Tour(factor) => return Ok((factor, Engine::Sat)),
            Answer::Refuted => return Err(End::Exhausted(global.0.into_exhaustion())),
            Answer::Consistent | Answer::Paused => {}
        }
        if let Some(found) = local.spell(stop)? {
            return Ok(found);
        }
    }
}

/// The answer of whichever ends first. The other is cancelled.
fn race(
    first: impl FnOnce(&Stop) -> Result<Found, End> + Send,
    second: impl FnOnce(&Stop) -> Result<Found, End>,
    stop: &Stop,
) -> Result<Found, End> {
    /// Cancels the rival however the run ends, even by a panic.
    struct Finish<'a>(&'a Stop);
    impl Drop for Finish<'_> {
        fn drop(&mut self) {
            self.0.raise(Stopped::Cancelled);
        }
    }
    let shared = &stop.child();
    let results = std::thread::scope(|scope| {
        let rival = scope.spawn(move || (Finish(shared), first(shared)).1);
        let own = (Finish(shared), second(shared)).1;
        (own, rival.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    match results {
        (Err(End::Stopped(Stopped::Cancelled)), result) | (Err(End::Stopped(_)), result @ Ok(_)) | (result, _) => {
            result
        }
    }
}

struct Global<'a>(Lazy<'a>);

impl<'a> Global<'a> {
    fn new(case: &'a Case, all: &'a [Vertex], hint: Option<&Factor>, rng: Rng, stop: &Stop) -> Result<Self, End> {
        let mut lazy = Lazy::new((&case.circuit, all), Builtin::Batsat.create(0), hint, rng, stop)?;
        lazy.cut(hint.map(Factor::ring_sets).unwrap_or_default());
        Ok(Self(lazy))
    }

    fn finish(mut self, stop: &Stop) -> Result<Found, End> {
        match self.0.run(None, stop)? {
            Answer::Tour(factor) => Ok((factor, Engine::Sat)),
            Answer::Refuted => Err(End::Exhausted(self.0.into_exhaustion())),
            Answer::Consistent | Answer::Paused => Err(End::GaveUp),
        }
    }
}

struct Local<'a> {
    case: &'a Case,
    joiner: Joiner<'a>,
    effort: u64,
    rng: Rng,
}

impl Local<'_> {
    fn finish(&mut self, stop: &Stop) -> Result<Found, End> {
        loop {
            if let Some(found) = self.spell(stop)? {
                return Ok(found);
            }
        }
    }

    fn spell(&mut self, stop: &Stop) -> Result<Option<Found>, End> {
        let effort = self.effort;
        self.effort = effort.saturating_mul(2);
        self.joiner.run(effort, stop)?;
        // The window grows more slowly than the effort, because the solver's work grows faster than the window.
        let size = effort.isqrt() as usize;
        if 2 * size < self.case.circuit.graph.len() {
            let stragglers = self.joiner.stragglers();
            for (done, &member) in (0..).zip(&stragglers) {
                stop.report("solving around stubborn circuits", done, Some(stragglers.len() as u64));
                if let Some(window) = self.joiner.window(member, size, self.case.legend.inside()) {
                    self.settle(&window, member, 4 * effort, stop)?;
                }
            }
        }
        Ok((self.joiner.ring_count() == 1).then(|| (self.joiner.factor().clone(), Engine::Repair)))
    }

    /// Joins the rings that touch a window. If that cannot be done with the rest frozen, tries to show that it
    /// cannot be done at all.
    fn settle(&mut self, window: &Window, member: Vertex, effort: u64, stop: &Stop) -> Result<(), End> {
        let all: Vec<_> = window.circuit.graph.vertices().collect();
        let solver = || Builtin::Batsat.create(0);
        let mut frozen = Lazy::new((&window.circuit, &all), solver(), Some(&window.factor), self.rng.fork(), stop)?;
        if let Answer::Tour(solved) = frozen.run(Some(effort), stop)? {
            self.joiner.adopt(window, &solved);
            return Ok(());
        }
        let (circuit, factor) = (&self.case.circuit, self.joiner.factor());
        let mut narrow = window.vertices.clone();
        narrow.retain(|&vertex| circuit.graph.neighbours(vertex).len() <= window.vertices.len());
        let mut free = Lazy::new((circuit, &narrow), solver(), Some(factor), self.rng.fork(), stop)?;
        let mut ring: Vec<_> = factor.ring(member).collect();
        ring.sort_unstable();
        free.cut(vec![ring]);
        match free.run(Some(effort), stop)? {
            Answer::Refuted => Err(End::Exhausted(free.into_exhaustion())),
            _ => Ok(()),
        }
    }
}
