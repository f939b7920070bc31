//! Tours whose drawing has a symmetry.

use fastrand::Rng;
use ktour_problem::Invariant::{self, Mirror, Rot90, Rot180};
use ktour_problem::{Problem, RuleKind, Wrap};
use ktour_solve::{Encoding, Engine, Options, Outcome, SolveError};
use ktour_stop::Stop;
use ktour_testkit::random_problem;

use crate::{at, auto, has_tour, rectangle, solve, with_holes};

/// Most have symmetric holes, since the others have no such tour for a plain reason.
fn random_symmetric(rng: &mut Rng) -> Problem {
    loop {
        let invariant = [Rot180, Rot90, Mirror][rng.usize(..3)];
        let Ok(problem) = random_problem(rng, 9).to_builder().invariant(invariant).build() else { continue };
        let board = problem.board();
        if rng.u8(..16) == 0 || board.squares().all(|square| board.contains(invariant.apply(square, board))) {
            return problem;
        }
    }
}

#[test]
fn the_engines_agree_with_brute_force_and_prove_infeasibility() {
    let (mut tours, mut repaired) = (0, 0);
    for seed in 0..900 {
        let mut rng = Rng::with_seed(seed);
        let problem = random_symmetric(&mut rng);
        let truth = ktour_testkit::has_tour(&problem);
        let encoding = Encoding::ALL[rng.usize(..Encoding::ALL.len())];
        let base = Options { seed, encoding, presolve: rng.bool(), warm_start: rng.bool(), proof: true, ..auto() };
        for engine in [Engine::Auto, Engine::Sat, Engine::Repair, Engine::Cp] {
            match solve(&problem, &Options { engine, ..base.clone() }) {
                Outcome::Found(_) => repaired += usize::from(engine == Engine::Repair),
                Outcome::Impossible(reason) => {
                    assert!(!truth, "{engine} {problem:?}: {reason}");
                    assert_eq!(reason.proof().unwrap().check(), Ok(()));
                }
                Outcome::Unknown(_) => assert_eq!(engine, Engine::Repair, "{problem:?}"),
            }
        }
        tours += usize::from(truth);
    }
    assert!((100..800).contains(&tours) && 3 * repaired > tours, "{repaired} of {tours}");
}

/// A quarter turn of an even board exchanges the colours, so a quarter of the tour is an odd number of moves.
#[test]
fn a_quarter_turn_takes_a_side_of_4k_plus_2() {
    for side in 5..=34 {
        assert_eq!(has_tour(rectangle(side, side).closed(true).invariant(Rot90)), side % 4 == 2, "{side}");
    }
}

#[test]
fn repair_alone_finds_each_form_of_symmetric_tour() {
    let closed = |rows, cols, invariant: Invariant| rectangle(rows, cols).closed(true).invariant(invariant);
    let directed = closed(20, 20, Rot180).given_move(at(3, 3), at(4, 5)).given_move(at(9, 2), at(7, 1));
    let problems = [
        closed(50, 50, Rot180),
        closed(102, 102, Rot90),
        closed(21, 30, Mirror),
        closed(21, 20, Rot180),
        rectangle(21, 21).piece("king".parse().unwrap()).invariant(Rot180),
        closed(20, 20, Mirror).piece("wazir".parse().unwrap()),
        closed(18, 18, Rot90).wrap(Wrap::Both),
        directed.given_move(at(12, 12), at(14, 13)).start(at(5, 5)).end(at(6, 7)),
        with_holes(21, 21, |row, col| (row, col) == (10, 10)).closed(true).invariant(Rot90),
        with_holes(30, 30, |row, col| (10..20).contains(&row) && (10..20).contains(&col))
            .closed(true)
            .invariant(Rot180),
        rectangle(41, 41).invariant(Rot180),
        rectangle(41, 41).invariant(Rot180).end(at(3, 5)),
        rectangle(21, 30).invariant(Rot180),
    ];
    for (problem, seed) in problems.into_iter().flat_map(|problem| (0..3).map(move |seed| (problem.clone(), seed))) {
        let (problem, options) = (problem.build().unwrap(), Options { engine: Engine::Repair, seed, ..auto() });
        let outcome = solve(&problem, &options);
        assert!(matches!(outcome, Outcome::Found(_)), "{problem:?}: {outcome:?}");
    }
}

#[test]
fn engines_that_cannot_keep_a_symmetry_say_so() {
    let problem = rectangle(6, 6).closed(true).invariant(Rot180).build().unwrap();
    for engine in [Engine::Warnsdorff, Engine::Construct] {
        let refusal = ktour_solve::solve(&problem, &Options { engine, ..auto() }, &Stop::never());
        assert!(matches!(refusal, Err(SolveError::Unsupported(_))), "{engine}");
    }
}

#[test]
fn walks_and_warm_starts_keep_to_a_graph() {
    let (mut tours, mut walked) = (0, 0);
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let problem = ktour_testkit::random_graph_problem(&mut rng, 8);
        let truth = ktour_testkit::has_tour(&problem);
        let encoding = Encoding::ALL[rng.usize(..Encoding::ALL.len())];
        let warm = Options { engine: Engine::Sat, encoding, warm_start: true, presolve: false, seed, ..auto() };
        assert_eq!(matches!(solve(&problem, &warm), Outcome::Found(_)), truth, "{problem:?} {encoding}");
        if truth {
            let walk = solve(&problem, &Options { engine: Engine::Warnsdorff, ..warm });
            (tours, walked) = (tours + 1, walked + usize::from(matches!(walk, Outcome::Found(_))));
        }
    }
    assert!(tours > 50 && 10 * walked > 7 * tours, "{walked} of {tours}");
}

#[test]
fn a_warm_start_keeps_to_clues() {
    let king = || rectangle(4, 4).piece("king".parse().unwrap()).clue(5, at(2, 2)).clue(9, at(4, 4));
    let symmetric = rectangle(4, 4).piece("king".parse().unwrap()).clue(5, at(2, 2)).invariant(Rot180);
    for problem in [king(), king().closed(true), king().end(at(1, 4)), king().closed(true).start(at(1, 1)), symmetric] {
        let problem = problem.build().unwrap();
        let truth = ktour_testkit::has_tour(&problem);
        for encoding in [Encoding::Step, Encoding::Crt] {
            let outcome = solve(&problem, &Options { engine: Engine::Sat, encoding, warm_start: true, ..auto() });
            assert_eq!(matches!(outcome, Outcome::Found(_)), truth, "{problem:?} {encoding}: {outcome:?}");
        }
    }
}

/// The moves of an actual tour, some of them turned round.
#[test]
fn the_edge_formula_agrees_with_brute_force_on_the_directions_of_given_moves() {
    let (mut rng, mut answers) = (Rng::with_seed(0), [0; 2]);
    while answers[0] + answers[1] < 200 {
        let Ok(problem) = random_symmetric(&mut rng).to_builder().closed(true).build() else { continue };
        let Outcome::Found(found) = solve(&problem, &auto()) else { continue };
        let tour: Vec<_> = found.tour().squares().collect();
        let mut builder = problem.to_builder().without(RuleKind::UsedMoves);
        for _ in 0..3 {
            let (step, turned) = (rng.usize(1..tour.len()), usize::from(rng.u8(..4) == 0));
            builder = builder.given_move(tour[step - 1 + turned], tour[step - turned]);
        }
        let problem = builder.build().unwrap();
        let edges = Options { engine: Engine::Sat, encoding: Encoding::Edge, presolve: false, proof: true, ..auto() };
        let truth = ktour_testkit::has_tour(&problem);
        assert_eq!(matches!(solve(&problem, &edges), Outcome::Found(_)), truth, "{problem:?}");
        answers[usize::from(truth)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 40), "{answers:?}");
}

/// A quarter turn keeps directions, so the image of the first move and the second both lead to one square.
#[test]
fn given_moves_that_clash_only_through_their_images_are_refuted() {
    let board = rectangle(30, 30).closed(true).invariant(Rot90);
    let problem = board.given_move(at(5, 5), at(6, 7)).given_move(at(9, 24), at(7, 25)).build().unwrap();
    assert!(matches!(solve(&problem, &Options { proof: true, ..auto() }), Outcome::Impossible(_)));
}
