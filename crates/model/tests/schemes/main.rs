//! Every scheme against brute force and published counts.

mod counts;
mod layouts;
mod minizinc;
mod side_rules;
mod sizes;
mod textbook;

use std::collections::HashSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_backend::{SatSolver, Verdict};
use ktour_cnf::{AtMostOne, Lit, Sink};
use ktour_model::{Model, ModelOptions, Scheme, SymmetryBreaking, VERSION};
use ktour_problem::{Board, Invariant, Problem, ProblemBuilder, RuleKind, Square, Symmetry};
use ktour_stop::Stop;
use ktour_testkit::{each_tour, random_problem};
use ktour_verify::Tour;

const BREAKINGS: [SymmetryBreaking; 3] = [SymmetryBreaking::None, SymmetryBreaking::Fast, SymmetryBreaking::Full];

const SUCCESSOR_SCHEMES: [Scheme; 4] = [Scheme::Binary, Scheme::Lfsr, Scheme::Crt, Scheme::Elimination];

type Tours = HashSet<Vec<Square>>;

fn rectangle(rows: u64, cols: u64) -> ProblemBuilder {
    Problem::builder(Board::new(rows, cols).expect("a board"))
}

fn options(scheme: Scheme, breaking: SymmetryBreaking) -> ModelOptions {
    ModelOptions { scheme, breaking, ..ModelOptions::default() }
}

fn random_options(rng: &mut Rng) -> ModelOptions {
    let (scheme, amo) =
        (Scheme::ALL[rng.usize(..Scheme::ALL.len())], AtMostOne::ALL[rng.usize(..AtMostOne::ALL.len())]);
    ModelOptions { scheme, amo, breaking: BREAKINGS[rng.usize(..3)] }
}

/// The verified tour of each model over the shown variables.
fn models(problem: &Problem, options: ModelOptions, builtin: SatSolver) -> impl Iterator<Item = Vec<Square>> {
    let mut solver = builtin.create(0);
    // The encoder must not take for granted that its variables come first.
    solver.fresh();
    let model = Model::encode(problem, &options, &mut *solver, &Stop::never()).expect("no stop");
    // Only one of the rotations of a cycle is listed, where the formula has them all.
    if has_rotations(problem, options) {
        solver.add(&model.shown().take(1).collect::<Vec<_>>());
    }
    std::iter::from_fn(move || {
        let Verdict::Sat(values) = solver.solve(&Stop::never()).expect("no stop") else { return None };
        let chosen: Vec<_> = model.shown().filter(|&lit| values.holds(lit)).map(|lit| !lit).collect();
        // Every model has this many true, so no other model is blocked with it.
        let outside = SUCCESSOR_SCHEMES.contains(&options.scheme) && !problem.is_closed();
        assert_eq!(chosen.len() as u64, problem.square_count() + u64::from(outside));
        solver.add(&chosen);
        let tour = model.decode(&values);
        assert_eq!(Tour::verify(problem, tour.iter().copied()).err(), None, "{problem:?} {options:?}");
        Some(tour)
    })
}

fn has_rotations(problem: &Problem, options: ModelOptions) -> bool {
    let is_plain = options.scheme == Scheme::Textbook && options.breaking == SymmetryBreaking::None;
    is_plain && problem.is_closed() && problem.known_steps().is_empty()
}

/// The same list for every reading of one directed cycle.
fn rooted(problem: &Problem, mut tour: Vec<Square>) -> Vec<Square> {
    let least = (0..tour.len()).min_by_key(|&step| tour[step]).filter(|_| problem.is_closed());
    tour.rotate_left(least.unwrap_or(0));
    tour
}

/// Seeded problems that have few enough tours to list, each with its tours.
fn listed_problems(seeds: u64) -> impl Iterator<Item = (Problem, Tours, Rng)> {
    listed(seeds, |rng| random_problem(rng, 12))
}

fn listed(seeds: u64, make: fn(&mut Rng) -> Problem) -> impl Iterator<Item = (Problem, Tours, Rng)> {
    (0..seeds).filter_map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let (problem, mut tours) = (make(&mut rng), HashSet::new());
        let listing = each_tour(&problem, |tour| {
            tours.insert(rooted(&problem, tour.to_vec()));
            if tours.len() > 200 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        listing.is_continue().then_some((problem, tours, rng))
    })
}

/// The least image of a tour. For the boards and rules that it knows, this works out the symmetries without the crate's own code.
fn class_of(problem: &Problem, tour: &[Square]) -> Vec<Square> {
    const KNOWN: &[RuleKind] = &[RuleKind::GivenMoves, RuleKind::Clues, RuleKind::Invariant, RuleKind::FixedEdges];
    let image = |map: &dyn Fn(Square) -> Square, reverses: bool| {
        let mut image: Vec<_> = tour.iter().copied().map(map).collect();
        if reverses {
            image.reverse();
        }
        rooted(problem, image)
    };
    if problem.rule_outside(KNOWN).is_some() || problem.board().layers().is_some() {
        let group = Symmetry::all_of(problem).into_iter();
        return group.map(|symmetry| image(&|at| symmetry.apply(at), symmetry.reverses())).min().expect("the identity");
    }
    let (board, seams_alike) = (problem.board(), problem.grid().is_none_or(|grid| grid.seams()[0] == grid.seams()[1]));
    let can_transpose = board.rows() == board.cols()
        && seams_alike
        && !matches!(problem.invariant(), Some(Invariant::Mirror | Invariant::Flip));
    let is_diagonal = matches!(problem.invariant(), Some(Invariant::Diagonal | Invariant::Antidiagonal));
    let images = (0..if can_transpose { 16 } else { 8 }).filter_map(|bits| {
        let map = |square: Square| {
            let row = if bits & 1 == 0 { square.row() } else { board.rows() - 1 - square.row() };
            let col = if bits & 2 == 0 { square.col() } else { board.cols() - 1 - square.col() };
            if bits & 8 == 0 { Square::new(row, col) } else { Square::new(col, row) }
        };
        let reverses = bits & 4 != 0;
        let mut ends = [problem.start().map(map), problem.end().map(map)];
        // One fixed square only says where to begin reading a cycle, in either direction.
        if reverses && !(problem.is_closed() && ends.contains(&None)) {
            ends.reverse();
        }
        let mut given = problem.given_moves().iter().map(|&(a, b)| if reverses { (b, a) } else { (a, b) });
        let total = problem.square_count();
        let renumber = |step: u64| match (reverses, problem.start(), problem.end()) {
            (false, ..) => step,
            (true, Some(_), None) => total + 2 - step,
            (true, None, Some(_)) => total - step,
            _ => total + 1 - step,
        };
        let keeps = ends == [problem.start(), problem.end()]
            && !(is_diagonal && matches!(bits & 3, 1 | 2))
            && problem.clues().iter().all(|&(step, at)| problem.clues().contains(&(renumber(step), map(at))))
            && problem.network().is_none_or(|network| bits == 0 || bits == 4 && !network.is_directed())
            && board.squares().all(|square| board.contains(map(square)))
            && given.all(|(a, b)| problem.given_moves().contains(&(map(a), map(b))));
        keeps.then(|| image(&map, reverses))
    });
    images.min().expect("the identity")
}

/// Checks that `kept` is what `breaking` promises of `tours`, and says how many it dropped.
fn check_kept(problem: &Problem, tours: &Tours, breaking: SymmetryBreaking, kept: &[Vec<Square>]) -> usize {
    let distinct: Tours = kept.iter().map(|tour| rooted(problem, tour.clone())).collect();
    let classes = |tours: &Tours| tours.iter().map(|tour| class_of(problem, tour)).collect::<Tours>();
    assert_eq!(distinct.len(), kept.len(), "{problem:?}");
    assert_eq!(classes(&distinct), classes(tours), "{breaking:?} {problem:?}");
    match breaking {
        SymmetryBreaking::None => assert_eq!(&distinct, tours, "{problem:?}"),
        SymmetryBreaking::Full => assert_eq!(kept.len(), classes(tours).len(), "{problem:?}"),
        _ => {}
    }
    tours.len() - kept.len()
}
