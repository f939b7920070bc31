//! Clues, and the other rules that the CP engine honours beside the circuit.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_engines::cp;
use ktour_problem::{Invariant, Problem, RuleKind, Square};
use ktour_solve::{Encoding, Engine, Options, Outcome, SolveError};
use ktour_stop::Stop;
use ktour_testkit::{all_tours, each_tour, has_tour, random_graph_problem, random_problem};

use crate::{at, auto, rectangle, solve};

/// A small problem with clues. Most are read off one tour, and now and then one is put anywhere.
fn clued(rng: &mut Rng, max_squares: u64) -> Problem {
    loop {
        let plain = random_problem(rng, max_squares);
        let squares: Vec<_> = plain.board().squares().collect();
        let mut tour = None;
        let _ = each_tour(&plain, |found| {
            tour = Some(found.to_vec());
            if rng.u8(..8) == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let Some(tour) = tour else { continue };
        let mut builder = plain.to_builder();
        for _ in 0..rng.usize(1..=4) {
            let step = rng.usize(..tour.len());
            let square = if rng.u8(..4) == 0 { squares[rng.usize(..tour.len())] } else { tour[step] };
            builder = builder.clue(step as u64 + 1, square);
        }
        if let Ok(problem) = builder.build() {
            return problem;
        }
    }
}

fn assert_lists_all(problem: &Problem) -> usize {
    let mut listed: Vec<Vec<Square>> = Vec::new();
    let flow = cp::each_tour(problem, &Stop::never(), |tour| {
        listed.push(tour.to_vec());
        ControlFlow::Continue(())
    });
    let mut expected = all_tours(problem);
    listed.sort();
    expected.sort();
    assert_eq!(flow, Ok(ControlFlow::Continue(())));
    assert!(listed == expected, "{} for {}: {problem:?}", listed.len(), expected.len());
    listed.len()
}

#[test]
fn every_numbering_is_listed_once() {
    let mut rng = Rng::with_seed(1);
    let solvable = (0..400).filter(|_| assert_lists_all(&clued(&mut rng, 10)) > 0).count();
    assert!((150..390).contains(&solvable), "{solvable}");
}

#[test]
fn graphs_and_symmetric_drawings_are_listed_too() {
    let mut rng = Rng::with_seed(2);
    assert!((0..400).filter(|_| assert_lists_all(&random_graph_problem(&mut rng, 8)) > 0).count() > 40);
    let mut symmetric = 0;
    for round in 0..600 {
        let plain = if round % 3 == 0 { clued(&mut rng, 9) } else { random_problem(&mut rng, 9) };
        let invariant = [Invariant::Rot180, Invariant::Rot90, Invariant::Mirror][rng.usize(..3)];
        if let Ok(problem) = plain.to_builder().invariant(invariant).build() {
            symmetric += usize::from(assert_lists_all(&problem) > 0);
        }
    }
    assert!(symmetric > 30, "{symmetric}");
}

#[test]
fn the_engines_agree_with_brute_force_and_prove_infeasibility() {
    let mut rng = Rng::with_seed(3);
    for round in 0..400 {
        let problem = clued(&mut rng, 16);
        let engine = [Engine::Auto, Engine::Cp][round % 2];
        let options = Options { engine, presolve: rng.bool(), proof: true, seed: rng.u64(..), ..auto() };
        match solve(&problem, &options) {
            Outcome::Found(_) => assert!(has_tour(&problem), "{problem:?}"),
            Outcome::Impossible(reason) => assert!(!has_tour(&problem) && reason.proof().is_some(), "{problem:?}"),
            Outcome::Unknown(reason) => panic!("{reason}: {problem:?}"),
        }
    }
}

/// Every `gap`th square of some tour, as clues.
fn planted(side: u64, piece: &str, closed: bool, gap: usize) -> Problem {
    let plain = rectangle(side, side).piece(piece.parse().expect("a piece")).closed(closed).build().expect("a problem");
    let Outcome::Found(found) = solve(&plain, &Options { seed: 5, ..auto() }) else { panic!("no tour") };
    cp::with_clues(&plain, &(1..).zip(found.tour().squares()).skip(gap / 2).step_by(gap).collect::<Vec<_>>())
}

#[test]
fn boards_of_several_words_are_solved_from_sparse_and_dense_clues() {
    for (piece, closed) in [("knight", false), ("knight", true), ("king", true), ("wazir", false)] {
        for (gap, engine) in [(2, Engine::Cp), (3, Engine::Auto), (50, Engine::Auto), (70, Engine::Cp)] {
            let outcome = solve(&planted(12, piece, closed, gap), &Options { engine, ..auto() });
            assert!(matches!(outcome, Outcome::Found(_)), "{piece} {gap}: {outcome:?}");
        }
    }
}

/// The knight's grids with a clue at every fourth step go to belief propagation, and the others to routing.
#[test]
fn repair_alone_solves_planted_grids() {
    for (piece, gaps) in [("knight", [4, 40, 300]), ("king", [9, 40, 300]), ("wazir", [9, 40, 300])] {
        for (gap, closed) in gaps.into_iter().flat_map(|gap| [(gap, false), (gap, true)]) {
            let outcome = solve(&planted(16, piece, closed, gap), &Options { engine: Engine::Repair, ..auto() });
            assert!(matches!(outcome, Outcome::Found(_)), "{piece} {gap} {closed}: {outcome:?}");
        }
    }
}

#[test]
fn repair_finds_most_tours_of_small_problems_and_no_false_one() {
    let (mut rng, mut missed) = (Rng::with_seed(4), 0);
    for _ in 0..300 {
        let problem = clued(&mut rng, 16);
        if problem.clues().is_empty() || problem.rule_outside(&[RuleKind::Clues, RuleKind::AvoidedMoves]).is_some() {
            continue;
        }
        let options = Options { engine: Engine::Repair, presolve: false, work_budget: Some(200_000), ..auto() };
        match solve(&problem, &options) {
            Outcome::Unknown(_) => missed += usize::from(has_tour(&problem)),
            outcome => assert_eq!(matches!(outcome, Outcome::Found(_)), has_tour(&problem), "{problem:?}"),
        }
    }
    assert!(missed <= 3, "{missed}");
}

#[test]
fn an_infeasible_answer_names_the_clues_at_odds() {
    let board = || rectangle(8, 8).clue(30, at(4, 4));
    let cases = [
        (
            board().clue(1, at(8, 1)).clue(3, at(1, 8)),
            "clue-distance",
            "1 at a1 (8,1) and 3 at h8 (1,8) must be 2 moves",
        ),
        (board().clue(64, at(4, 5)), "clue-parity", "30 at d5 (4,4) and 64 at e5 (4,5) must be 34 moves apart"),
        (board().closed(true).clue(1, at(8, 1)).clue(64, at(1, 1)), "clue-distance", "through the closing move"),
        (rectangle(5, 5).clue(2, at(1, 1)), "clue-parity", "the clue 2 at a5 (1,1) is on the wrong colour"),
        // The corner lies between its two neighbours, unless it is an end.
        (
            board().clue(10, at(1, 1)).clue(21, at(2, 3)).clue(50, at(6, 6)),
            "clue-conflict",
            "the clues 10 at a8 (1,1) and 21 at c7 (2,3) cannot hold together",
        ),
    ];
    for (builder, code, text) in cases {
        let Outcome::Impossible(reason) = solve(&builder.build().unwrap(), &auto()) else { panic!("{text}") };
        assert!(reason.code() == code && reason.to_string().contains(text), "{}: {reason}", reason.code());
    }
}

#[test]
fn engines_that_cannot_honour_clues_refuse() {
    let problem = rectangle(6, 6).clue(5, at(3, 3)).build().unwrap();
    for engine in [Engine::Construct, Engine::Sat] {
        let options = Options { engine, encoding: Encoding::Edge, ..auto() };
        let error = ktour_solve::solve(&problem, &options, &Stop::never()).unwrap_err();
        assert!(matches!(&error, SolveError::Unsupported(text) if text.contains("cannot honour clues")), "{error}");
    }
}

#[test]
fn a_clue_on_a_square_without_moves_is_no_start_for_routing() {
    let problem = rectangle(3, 3).closed(true).clue(3, at(2, 2)).build().unwrap();
    let outcome = |engine| solve(&problem, &Options { engine, presolve: false, ..auto() });
    assert!(matches!([Engine::Auto, Engine::Repair].map(outcome), [Outcome::Impossible(_), Outcome::Unknown(_)]));
}
