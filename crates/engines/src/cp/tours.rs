//! The search on a whole problem: its circuit, and the rules that a circuit leaves out.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_graph::{Circuit, Legend};
use ktour_problem::{Problem, Square, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Verifier;

use super::domains::Domains;
use super::images::Images;
use super::steps::Steps;
use super::{Break, Run, Search};

/// A problem, made ready to be searched. It takes a bit for each pair of squares once a search starts.
pub struct Space {
    circuit: Circuit,
    legend: Legend,
}

/// What a spell of search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The squares of a tour.
    Tour(Vec<Square>),
    /// The search is complete, and there is no tour.
    None,
    /// The work allowed is spent.
    Undecided,
}

/// A search for one tour, which can be made in spells.
pub struct Finder<'a> {
    space: &'a Space,
    /// Gone once it is known that there is no tour.
    search: Option<Search<'a>>,
    forbidden: Option<(u64, Square)>,
}

/// Shows `visit` every tour of `problem` exactly once, until it breaks. A tour is a numbering: its reverse, or the
/// same cycle from another square, is another one, and is shown if it too satisfies the problem.
pub fn each_tour(
    problem: &Problem,
    stop: &Stop,
    mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Stopped> {
    let space = Space::new(problem);
    let run = space.finder(Rng::with_seed(0), stop)?.explore(u64::MAX, &mut visit)?;
    Ok(if run == Run::Broken { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
}

/// A problem on a board with other clues in place of its own and of its ends. They must be well formed: distinct
/// steps of a tour, on distinct squares.
pub fn with_clues(problem: &Problem, clues: &[(u64, Square)]) -> Problem {
    let bare = Problem::builder(problem.board().clone()).piece(problem.piece().clone()).wrap(problem.wrap());
    let mut builder = bare.closed(problem.is_closed()).origin(problem.origin());
    builder = problem.given_moves().iter().fold(builder, |builder, &(from, to)| builder.given_move(from, to));
    builder = problem.invariant().into_iter().fold(builder, |builder, invariant| builder.invariant(invariant));
    builder = clues.iter().fold(builder, |builder, &(step, square)| builder.clue(step, square));
    builder.build().expect("the clues are well formed")
}

impl Space {
    /// With clues or a symmetric drawing the circuit is the plain one, and directions are checked at the leaves.
    pub fn new(problem: &Problem) -> Self {
        let is_plain = !problem.clues().is_empty() || problem.invariant().is_some();
        let (circuit, legend) = if is_plain { Circuit::plain(problem) } else { Circuit::exact(problem) };
        Self { circuit, legend }
    }

    /// Whether the circuit has the directed form.
    pub fn is_directed(&self) -> bool {
        self.legend.is_directed()
    }

    /// Starts a search.
    pub fn finder<'a>(&'a self, rng: Rng, stop: &'a Stop) -> Result<Finder<'a>, Stopped> {
        self.start(None, !self.legend.problem().clues().is_empty(), rng, stop)
    }

    /// Starts a search for a tour in which `step`, from 1, does not fall on `square`.
    pub fn finder_avoiding<'a>(
        &'a self,
        (step, square): (u64, Square),
        rng: Rng,
        stop: &'a Stop,
    ) -> Result<Finder<'a>, Stopped> {
        self.start(Some((step, square)), true, rng, stop)
    }

    /// Whether the rules about steps, links and the symmetry number every square, with no trial. The problem must
    /// have a tour, which is then its only one.
    pub fn is_deducible(&self, stop: &Stop) -> Result<bool, Stopped> {
        let Some(mut search) = self.start(None, true, Rng::with_seed(0), stop)?.search else { return Ok(false) };
        match search.deduce() {
            Ok(()) => {
                Ok(search.steps.is_some_and(|steps| (0..self.legend.inside()).all(|v| steps.domains.size(v) == 1)))
            }
            Err(Break::Conflict(_)) => Ok(false),
            Err(Break::Stopped(stopped)) => Err(stopped),
        }
    }

    fn start<'a>(
        &'a self,
        forbidden: Option<(u64, Square)>,
        by_steps: bool,
        rng: Rng,
        stop: &'a Stop,
    ) -> Result<Finder<'a>, Stopped> {
        stop.check()?;
        let Self { circuit, legend } = self;
        let problem = legend.problem();
        let place = |(step, square): (u64, Square)| (step as usize - 1, legend.vertex(square));
        let mut domains = None;
        if by_steps && !legend.is_directed() {
            let clues: Vec<_> = problem.known_steps().into_iter().map(place).collect();
            domains = Some(Domains::new(legend.inside() as usize, &clues, circuit.colours.as_deref(), stop)?);
        }
        let search = Search::new(circuit, rng, stop).and_then(|mut search| {
            if let Some((domains, (step, vertex))) = domains.as_mut().zip(forbidden.map(place)) {
                domains.remove(vertex, step / 64, 1 << (step % 64))?;
                search.branching.focus(vertex);
            }
            search.steps = domains.map(|domains| Steps::new(domains, problem.is_closed()));
            if let Some(invariant) = problem.invariant() {
                search.images = Some(Images::new(invariant, legend, &mut search.store)?);
            }
            Ok(search)
        });
        Ok(Finder { space: self, search: search.ok(), forbidden })
    }

    /// Shows `visit` each way to number a Hamiltonian cycle that satisfies the problem.
    fn number(&self, cycle: Vec<Vertex>, visit: &mut dyn FnMut(&[Square]) -> ControlFlow<()>) -> ControlFlow<()> {
        let problem = self.legend.problem();
        let mut tour: Vec<_> = self.legend.squares_of(cycle).collect();
        let (len, anchor) = (tour.len(), problem.known_steps().first().copied());
        for _direction in 0..if len == 1 || self.legend.is_directed() { 1 } else { 2 } {
            let mut turns = if problem.is_closed() { len } else { 1 };
            if let Some((step, square)) = anchor.filter(|_| problem.is_closed()) {
                let place = tour.iter().position(|&at| at == square).unwrap_or(0);
                tour.rotate_left((place + len + 1 - step as usize) % len);
                turns = 1;
            }
            for _ in 0..turns {
                if satisfies(problem, &tour) {
                    visit(&tour)?;
                }
                tour.rotate_left(usize::from(turns > 1));
            }
            tour.reverse();
        }
        ControlFlow::Continue(())
    }
}

fn satisfies(problem: &Problem, tour: &[Square]) -> bool {
    problem.clues().iter().all(|&(step, square)| tour[step as usize - 1] == square) && {
        let mut verifier = Verifier::new(problem);
        tour.iter().all(|&square| verifier.visit(square).is_ok()) && verifier.finish().is_ok()
    }
}

impl Finder<'_> {
    /// Has the search try these edges of the circuit first.
    pub fn guide(&mut self, edges: &[(Vertex, Vertex)]) {
        self.search.iter_mut().for_each(|search| search.branching.guide(&search.store, edges));
    }

    /// Has the search try the moves of this path first.
    pub fn follow(&mut self, path: &[Square]) {
        let legend = &self.space.legend;
        let edge = |pair: &[Square]| (legend.vertex(pair[0]), legend.vertex(pair[1]));
        if !legend.is_directed() {
            self.guide(&path.windows(2).map(edge).collect::<Vec<_>>());
        }
    }

    /// Searches for about `work` units, of which one is a look at one square. Spells that grow without bound come to
    /// an answer.
    pub fn run(&mut self, work: u64) -> Result<Finding, Stopped> {
        let (mut found, forbidden) = (Finding::Undecided, self.forbidden);
        let run = self.explore(work, &mut |tour| {
            if forbidden.is_some_and(|(step, square)| tour[step as usize - 1] == square) {
                return ControlFlow::Continue(());
            }
            found = Finding::Tour(tour.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(if run == Run::Exhausted { Finding::None } else { found })
    }

    /// The units of work done so far.
    pub fn work(&self) -> u64 {
        self.search.as_ref().map_or(0, Search::work)
    }

    fn explore(&mut self, work: u64, visit: &mut dyn FnMut(&[Square]) -> ControlFlow<()>) -> Result<Run, Stopped> {
        let Some(search) = &mut self.search else { return Ok(Run::Exhausted) };
        let (space, mut shown) = (self.space, false);
        search.explore(work, &mut |cycle| {
            space.number(cycle, &mut |tour| {
                shown = true;
                visit(tour)
            })?;
            ControlFlow::Continue(shown && work == u64::MAX)
        })
    }
}
