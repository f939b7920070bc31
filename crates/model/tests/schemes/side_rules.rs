//! Clues, symmetric drawings, graphs and the other rules that need clauses of their own.

use ktour_cnf::Formula;
use ktour_model::{Size, estimate};
use ktour_problem::Network;
use ktour_testkit::{random_graph_problem_without, random_problem_without};

use super::*;

pub const KINDS: [fn(&mut Rng) -> Problem; 4] =
    [clued, symmetric, |rng| random_graph_problem_without(rng, 8, &[]), |rng| random_problem_without(rng, 9, &[])];

/// Clues from a tour, so that they can be met, and now and then one from nowhere.
fn clued(rng: &mut Rng) -> Problem {
    loop {
        let problem = if rng.u8(..4) == 0 { symmetric(rng) } else { random_problem(rng, 10) };
        let mut tour: Vec<_> = problem.board().squares().collect();
        let _ = each_tour(&problem, |found| {
            tour = found.to_vec();
            if rng.u8(..10) == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let mut builder = problem.to_builder();
        for _ in 0..rng.u8(1..=3) {
            let step = rng.usize(..tour.len());
            builder =
                builder.clue(step as u64 + 1, tour[if rng.u8(..8) == 0 { rng.usize(..tour.len()) } else { step }]);
        }
        if let Some(problem) = builder.build().ok().filter(|problem| !problem.clues().is_empty()) {
            return problem;
        }
    }
}

fn symmetric(rng: &mut Rng) -> Problem {
    loop {
        let invariant = Invariant::ALL[rng.usize(..Invariant::ALL.len())];
        if let Ok(problem) = random_problem(rng, 9).to_builder().invariant(invariant).build() {
            return problem;
        }
    }
}

#[test]
fn each_breaking_keeps_the_tours_it_promises() {
    for make in KINDS {
        let mut with_tours = 0;
        for (problem, tours, mut rng) in listed(600, make) {
            with_tours += usize::from(!tours.is_empty());
            for breaking in BREAKINGS {
                let options = ModelOptions { breaking, ..random_options(&mut rng) };
                check_kept(
                    &problem,
                    &tours,
                    breaking,
                    &models(&problem, options, SatSolver::Batsat).collect::<Vec<_>>(),
                );
            }
        }
        assert!((40..550).contains(&with_tours), "both answers must be common: {with_tours}");
    }
}

#[test]
fn the_estimate_bounds_the_formula_and_the_layout_is_the_encoders() {
    for (seed, make) in (0..1500).zip(KINDS.into_iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let (problem, options, mut size) = (make(&mut rng), random_options(&mut rng), Size::default());
        let model = Model::encode(&problem, &options, &mut size, &Stop::never()).unwrap();
        let bound = estimate(&problem, &options);
        assert!(size.variables <= bound.variables && size.clauses <= bound.clauses, "{problem:?} {options:?}");
        assert!(size.literals <= bound.literals, "seed {seed}");
        assert!(model.shown().eq(Model::layout(&problem, &options, VERSION, &Stop::never()).unwrap().shown()));
    }
}

#[test]
fn the_closed_six_by_six_has_five_classes_with_a_quarter_turn() {
    let problem = rectangle(6, 6).closed(true).invariant(Invariant::Rot90).build().unwrap();
    for scheme in Scheme::ALL {
        assert_eq!(
            models(&problem, options(scheme, SymmetryBreaking::Full), SatSolver::Batsat).count(),
            5,
            "{scheme:?}"
        );
    }
}

#[test]
fn a_hub_costs_only_its_own_edges() {
    let edges: Vec<_> = (1..=1000).flat_map(|rim| [(0, rim), (rim, rim % 1000 + 1)]).collect();
    let wheel = Problem::on_network(Network::undirected(1001, &edges).unwrap()).closed(true).build().unwrap();
    let (crt, mut size) = (options(Scheme::Crt, SymmetryBreaking::Fast), Size::default());
    Model::encode(&wheel, &crt, &mut size, &Stop::never()).unwrap();
    assert!(size.clauses < 200_000 && estimate(&wheel, &crt).clauses < 2 * size.clauses, "{size:?}");
}

#[test]
fn a_square_is_ruled_out_where_the_clues_around_it_are_too_far() {
    let at = Square::new;
    let problem = rectangle(3, 5).piece("king".parse().unwrap()).clue(2, at(0, 0)).clue(4, at(0, 2)).build().unwrap();
    let mut formula = Formula::default();
    let model = Model::encode(&problem, &ModelOptions::default(), &mut formula, &Stop::never()).unwrap();
    let third = model.positions().filter(|&(lit, _, step)| step == 3 && formula.clauses().all(|it| it != [!lit]));
    assert_eq!(third.map(|(_, square, _)| square).collect::<Vec<_>>(), [at(0, 1), at(1, 1)]);
}
