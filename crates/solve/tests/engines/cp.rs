//! The CP engine on boards too large for brute force, where domains take several words and restarts happen.

use fastrand::Rng;
use ktour_solve::{Engine, Options, Outcome};

use crate::{at, auto, has_tour, rectangle, solve, with_holes};

fn cp(seed: u64) -> Options {
    Options { engine: Engine::Cp, presolve: false, warm_start: seed % 2 == 1, seed, ..auto() }
}

#[test]
fn closed_rectangles_follow_schwenks_theorem() {
    for (rows, cols) in (1..=9).flat_map(|rows| (rows..=if rows == 4 { 8 } else { 16 }).map(move |cols| (rows, cols))) {
        let exists = rows * cols % 2 == 0 && ![1, 2, 4].contains(&rows) && !(rows == 3 && cols <= 8);
        let outcome = solve(&rectangle(rows, cols).closed(true).build().unwrap(), &cp(cols));
        assert!(if exists { matches!(outcome, Outcome::Found(_)) } else { matches!(outcome, Outcome::Impossible(_)) });
    }
}

#[test]
fn it_agrees_with_auto_on_boards_with_holes() {
    let mut tours = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (rows, cols) = (rng.u64(5..=12), rng.u64(6..=12));
        let holes: Vec<_> = (0..rows * cols / 16).map(|_| (rng.u64(1..rows), rng.u64(..cols))).collect();
        let board = with_holes(rows, cols, |row, col| holes.contains(&(row, col)));
        let problem = match seed % 4 {
            0 => board,
            1 => board.start(at(1, 1)).end(at(1, 4)),
            2 => board.closed(true),
            _ => board.closed(true).start(at(1, 2)),
        };
        let exists = has_tour(problem.clone());
        let outcome = solve(&problem.build().unwrap(), &cp(seed / 4));
        assert_eq!(matches!(outcome, Outcome::Found(_)), exists, "seed {seed}");
        tours += u64::from(exists);
    }
    assert!((50..250).contains(&tours), "the sample should hold both answers");
}

#[test]
fn a_large_board_has_its_tour_whatever_the_seed() {
    let problem = rectangle(30, 30).closed(true).build().unwrap();
    for seed in 0..6 {
        assert!(matches!(solve(&problem, &cp(seed)), Outcome::Found(found) if found.engine() == Engine::Cp));
    }
}
