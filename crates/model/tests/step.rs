//! The position-at-step encoding against brute force and published counts.

use std::collections::HashSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_backend::{Builtin, Verdict};
use ktour_board::{Board, Problem, ProblemBuilder, Square, Symmetry};
use ktour_cnf::{Amo, Lit, Sink};
use ktour_model::step::{Step, estimate};
use ktour_model::{Breaking, Size, StepOptions};
use ktour_stop::{Stop, Stopped};
use ktour_testkit::{each_tour, has_tour, random_problem};
use ktour_verify::Tour;

fn rectangle(rows: u64, cols: u64) -> ProblemBuilder {
    Problem::builder(Board::new(rows, cols).expect("a board"))
}

fn random_options(rng: &mut Rng) -> StepOptions {
    StepOptions { amo: Amo::ALL[rng.usize(..5)], breaking: if rng.bool() { Breaking::Fast } else { Breaking::None } }
}

/// The verified tour of each model over the position variables.
fn models(problem: &Problem, options: StepOptions, builtin: Builtin) -> impl Iterator<Item = Vec<Square>> {
    let mut solver = builtin.create(0);
    // The encoder must not take for granted that its variables come first.
    solver.fresh();
    let step = Step::encode(problem, &options, &mut *solver, &Stop::never()).expect("no stop");
    std::iter::from_fn(move || {
        let Verdict::Sat(model) = solver.solve(&Stop::never()).expect("no stop") else { return None };
        solver.add(&step.position_variables().filter(|&lit| model.holds(lit)).map(|lit| !lit).collect::<Vec<_>>());
        let tour = step.decode(&model);
        assert_eq!(Tour::verify(problem, tour.iter().copied()).err(), None, "{problem:?}");
        Some(tour)
    })
}

/// The same list for every reading of one directed cycle.
fn rooted(problem: &Problem, mut tour: Vec<Square>) -> Vec<Square> {
    let least = (0..tour.len()).min_by_key(|&step| tour[step]).filter(|_| problem.is_closed());
    tour.rotate_left(least.unwrap_or(0));
    tour
}

/// Seeded problems that have few enough tours to list, each with its tours.
fn listed_problems() -> impl Iterator<Item = (Problem, HashSet<Vec<Square>>, Amo)> {
    (0..1500).filter_map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let (problem, mut tours) = (random_problem(&mut rng, 12), HashSet::new());
        let listing = each_tour(&problem, |tour| {
            tours.insert(rooted(&problem, tour.to_vec()));
            if tours.len() > 200 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        listing.is_continue().then(|| (problem, tours, random_options(&mut rng).amo))
    })
}

#[test]
fn every_solver_agrees_with_brute_force() {
    let mut found = 0;
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let (problem, options) = (random_problem(&mut rng, 16), random_options(&mut rng));
        let solved = models(&problem, options, Builtin::ALL[seed as usize % 3]).next().is_some();
        assert_eq!(solved, has_tour(&problem), "seed {seed}: {problem:?}");
        found += usize::from(solved);
    }
    assert!((100..500).contains(&found), "both answers must be common");
}

#[test]
fn without_breaking_each_directed_tour_is_one_model() {
    for (problem, tours, amo) in listed_problems() {
        let options = StepOptions { amo, breaking: Breaking::None };
        let found: Vec<_> = models(&problem, options, Builtin::Batsat).map(|tour| rooted(&problem, tour)).collect();
        assert_eq!(found.len(), tours.len(), "{problem:?}");
        assert_eq!(HashSet::from_iter(found), tours, "{problem:?}");
    }
}

#[test]
fn fast_breaking_keeps_a_tour_of_every_class() {
    let mut dropped = 0;
    for (problem, tours, amo) in listed_problems() {
        let kept: Vec<_> = models(&problem, StepOptions { amo, breaking: Breaking::Fast }, Builtin::Batsat).collect();
        let mut images = HashSet::new();
        for symmetry in Symmetry::all_of(&problem) {
            for tour in &kept {
                let mut image: Vec<_> = tour.iter().map(|&square| symmetry.apply(square)).collect();
                if symmetry.reverses() {
                    image.reverse();
                }
                images.insert(rooted(&problem, image));
            }
        }
        assert_eq!(images, tours, "{problem:?}");
        dropped += tours.len() - kept.len();
    }
    assert!(dropped > 1000);
}

#[test]
fn model_counts_are_the_published_ones() {
    let count = |builder: ProblemBuilder, amo, breaking| {
        models(&builder.build().unwrap(), StepOptions { amo, breaking }, Builtin::Batsat).count()
    };
    for amo in Amo::ALL {
        assert_eq!(count(rectangle(3, 4), amo, Breaking::None), 16);
    }
    assert_eq!(count(rectangle(5, 5), Amo::Commander, Breaking::None), 1728);
    assert_eq!(count(rectangle(3, 10).closed(true), Amo::Product, Breaking::None), 32);
    assert_eq!(count(rectangle(3, 10).closed(true), Amo::Product, Breaking::Fast), 16);
}

#[test]
fn the_chessboard_is_solved_by_every_solver() {
    for (builtin, closed) in Builtin::ALL.into_iter().flat_map(|builtin| [(builtin, false), (builtin, true)]) {
        let problem = rectangle(8, 8).closed(closed).build().unwrap();
        assert!(models(&problem, StepOptions::default(), builtin).next().is_some());
    }
}

#[test]
fn the_estimate_is_a_close_upper_bound() {
    let sizes = |problem: &Problem, options| {
        let mut size = Size::default();
        Step::encode(problem, &options, &mut size, &Stop::never()).unwrap();
        let bound = estimate(problem, &options);
        [(size.variables, bound.variables), (size.clauses, bound.clauses), (size.literals, bound.literals)]
    };
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (problem, options) = (random_problem(&mut rng, 30), random_options(&mut rng));
        assert!(sizes(&problem, options).iter().all(|(size, bound)| size <= bound), "seed {seed}");
    }
    let large = rectangle(20, 20).closed(true).build().unwrap();
    assert!(sizes(&large, StepOptions::default()).iter().all(|&(size, bound)| size <= bound && 3 * bound < 4 * size));
}

#[test]
fn a_vast_board_is_refused_before_anything_is_written() {
    let problem = rectangle(1_000_000_000, 1_000_000_000).build().unwrap();
    for amo in Amo::ALL {
        let (options, mut size) = (StepOptions { amo, breaking: Breaking::None }, Size::default());
        assert!(estimate(&problem, &options).clauses > 10u128.pow(36));
        assert!(matches!(Step::encode(&problem, &options, &mut size, &Stop::never()), Err(Stopped::Memory(_))));
        assert_eq!(size, Size::default());
    }
}

/// Counts, and raises its stop condition at a chosen clause.
struct Interrupter(Size, u128, Stop);

impl Sink for Interrupter {
    fn fresh(&mut self) -> Lit {
        self.0.fresh()
    }

    fn add(&mut self, clause: &[Lit]) {
        self.0.add(clause);
        if self.0.clauses == self.1 {
            self.2.raise(Stopped::Cancelled);
        }
    }
}

#[test]
fn a_stop_ends_the_encoding_within_one_step() {
    let (problem, options) = (rectangle(16, 16).closed(true).build().unwrap(), StepOptions::default());
    let mut whole = Size::default();
    Step::encode(&problem, &options, &mut whole, &Stop::never()).unwrap();
    for at in [1, whole.clauses / 3, whole.clauses * 19 / 20] {
        let stop = Stop::never();
        let mut sink = Interrupter(Size::default(), at, stop.clone());
        assert_eq!(Step::encode(&problem, &options, &mut sink, &stop).err(), Some(Stopped::Cancelled));
        assert!(sink.0.clauses - at < whole.clauses / 200);
    }
}
