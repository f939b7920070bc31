//! Construction against the complete engine on small rectangles, and against the plain verifier on large ones.

use fastrand::Rng;
use ktour_problem::{Problem, Square};
use ktour_solve::{Engine, Options, Outcome, SolveError};
use ktour_stop::Stop;
use ktour_verify::{Tour, runs_of};

use crate::{at, auto, rectangle, solve, with_holes};

fn construct() -> Options {
    Options { engine: Engine::Construct, proof: true, ..auto() }
}

/// Ends lie near the corners and near each other as a rule, since that is where a tour can be impossible.
fn random_problem(rng: &mut Rng, rows: u64, cols: u64) -> Option<Problem> {
    let (rows, cols) = if rng.bool() { (rows, cols) } else { (cols, rows) };
    let mut line = |len: u64, near: u64| match rng.u8(..4) {
        0 => rng.u64(..len.min(5)),
        1 => len - 1 - rng.u64(..len.min(5)),
        2 => (near + rng.u64(..5)).saturating_sub(2).min(len - 1),
        _ => rng.u64(..len),
    };
    let start = Square::new(line(rows, rows / 2), line(cols, cols / 2));
    let end = Square::new(line(rows, start.row()), line(cols, start.col()));
    let problem = rectangle(rows, cols).closed(rng.u8(..6) == 0);
    match rng.u8(..8) {
        0 => problem,
        1 => problem.start(start),
        2 => problem.end(end),
        _ => problem.start(start).end(end),
    }
    .build()
    .ok()
}

#[test]
fn it_agrees_with_the_complete_engine() {
    let (mut rng, mut from_blocks, mut infeasible) = (Rng::with_seed(0), 0, 0);
    let small = (1..=12).flat_map(|rows| (rows..=12).map(move |cols| (rows, cols)));
    let thin = (3..=8).flat_map(|rows| (0..40).map(move |more| (rows, 800 / rows + more)));
    for (rows, cols) in small.chain(thin).flat_map(|size| [size; 5]) {
        let Some(problem) = random_problem(&mut rng, rows, cols) else { continue };
        match (solve(&problem, &construct()), solve(&problem, &auto())) {
            (Outcome::Found(built), Outcome::Found(_)) => {
                assert!(rows * cols < 700 || runs_of(built.tour()).is_some(), "fell back on {problem:?}");
                from_blocks += usize::from(runs_of(built.tour()).is_some());
            }
            (Outcome::Impossible(reason), Outcome::Impossible(_)) => {
                assert_eq!(reason.proof().unwrap().check(), Ok(()));
                infeasible += 1;
            }
            outcomes => panic!("{outcomes:?} for {problem:?}"),
        }
    }
    assert!(from_blocks > 300 && infeasible > 300, "{from_blocks} {infeasible}");
}

#[test]
fn large_tours_pass_the_verifier_square_by_square() {
    let (mut rng, mut tours) = (Rng::with_seed(1), 0);
    for _ in 0..200 {
        let rows = if rng.bool() { rng.u64(3..12) } else { rng.u64(12..200) };
        let cols = rng.u64(40_000 / rows..60_000 / rows);
        let Some(problem) = random_problem(&mut rng, rows, cols) else { continue };
        if let Outcome::Found(built) = solve(&problem, &auto()) {
            assert!(built.engine() == Engine::Construct && runs_of(built.tour()).is_some(), "{problem:?}");
            assert_eq!(Tour::verify(&problem, built.tour().squares()).unwrap().is_closed(), built.tour().is_closed());
            tours += 1;
        }
    }
    assert!(tours > 60, "{tours}");
}

#[test]
fn an_infeasible_request_is_refused_with_a_proof_at_any_size() {
    const LONG: u64 = 1_000_000_000_000;
    let cases = [
        (rectangle(2, LONG), "disconnected"),
        (rectangle(LONG, 4).closed(true), "separator"),
        (rectangle(4, LONG).end(at(3, 77)), "separator"),
        (rectangle(999, LONG).closed(true).start(at(1, 1)).end(at(1, 2)), "ends-apart"),
        (rectangle(3, LONG).start(at(2, 2)).end(at(2, 3)), "search"),
    ];
    for (problem, code) in cases {
        let Outcome::Impossible(reason) = solve(&problem.build().unwrap(), &construct()) else { panic!("{code}") };
        assert_eq!((reason.code(), reason.proof().unwrap().check()), (code, Ok(())));
    }
}

#[test]
fn it_says_what_it_cannot_serve() {
    let holes = with_holes(8, 8, |row, col| row == 0 && col < 2).build().unwrap();
    assert!(matches!(ktour_solve::solve(&holes, &construct(), &Stop::never()), Err(SolveError::Unsupported(_))));
    let vast = rectangle(1_000_000, 1_000_000).build().unwrap();
    assert!(matches!(ktour_solve::solve(&vast, &auto(), &Stop::never()), Err(SolveError::TooLarge(_))));
}
