//! Boards too large for brute force, whose answers are published or known by construction.

use fastrand::Rng;
use ktour_problem::{Board, Problem, Square, Wrap};
use ktour_solve::{Encoding, Engine, Options, Outcome, SatSolver};

use crate::{at, auto, has_tour, rectangle, solve, with_holes};

#[test]
fn rectangles_agree_with_schwenk_and_with_the_open_theorem() {
    for (rows, cols) in (1..=30).flat_map(|rows| (1..=30).map(move |cols| (rows, cols))) {
        let (short, long) = (u64::min(rows, cols), u64::max(rows, cols));
        let closed = !(short * long % 2 == 1 || matches!((short, long), (1 | 2 | 4, _) | (3, 4 | 6 | 8)));
        let open = !matches!((short, long), (1, 2..) | (2, _) | (3, 3 | 5 | 6) | (4, 4));
        assert_eq!(has_tour(rectangle(rows, cols).closed(true)), closed, "closed {rows}x{cols}");
        assert_eq!(has_tour(rectangle(rows, cols)), open, "open {rows}x{cols}");
    }
}

#[test]
fn boxes_agree_with_demaio_and_mathew() {
    for code in 0..7 * 7 * 7 {
        let mut sides = [code / 49 + 2, code / 7 % 7 + 2, code % 7 + 2];
        let board = Board::cuboid(sides[0], sides[1], sides[2]).unwrap();
        sides.sort_unstable();
        let expected = sides.iter().any(|side| side % 2 == 0) && sides[1] >= 3 && sides[2] >= 4;
        assert_eq!(has_tour(Problem::builder(board).closed(true)), expected, "{sides:?}");
    }
}

#[test]
fn every_klein_bottle_has_a_closed_tour() {
    let sizes = (3..=12).flat_map(|rows| (3..=12).map(move |cols| (rows, cols)));
    for (rows, cols) in sizes.chain([(200, 200), (199, 199), (199, 200), (200, 199)]) {
        assert!(has_tour(rectangle(rows, cols).wrap(Wrap::Klein).closed(true)), "{rows}x{cols}");
    }
}

#[test]
fn a_square_board_has_a_tour_from_every_square_of_the_right_colour() {
    for side in 5..=9 {
        for (row, col) in (0..side).flat_map(|row| (0..side).map(move |col| (row, col))) {
            let expected = side % 2 == 0 || (row + col) % 2 == 0;
            assert_eq!(has_tour(rectangle(side, side).start(Square::new(row, col))), expected, "{side}: {row},{col}");
        }
    }
}

#[test]
fn four_rows_allow_only_tours_that_end_on_the_outer_ones() {
    assert!(!has_tour(rectangle(4, 1000).closed(true)));
    assert!(!has_tour(rectangle(4, 1000).start(at(2, 500))));
    assert!(has_tour(rectangle(4, 1000).start(at(1, 500))));
    assert!(has_tour(rectangle(4, 1000).start(at(1, 500)).end(at(4, 2))));
}

#[test]
fn other_leapers_have_their_published_answers() {
    // From Knuth, "Leaper graphs" (1994): the smallest square boards with a closed tour.
    let leaper = |side, piece: &str| rectangle(side, side).piece(piece.parse().unwrap());
    assert!(has_tour(leaper(10, "zebra").closed(true)) && !has_tour(leaper(8, "zebra").closed(true)));
    assert!(has_tour(leaper(10, "giraffe").closed(true)) && !has_tour(leaper(8, "giraffe").closed(true)));
    assert!(!has_tour(leaper(12, "zebra").closed(true)));
    assert!(!has_tour(leaper(40, "camel")));
}

#[test]
fn repair_alone_serves_every_kind_of_problem() {
    let problems = [
        rectangle(61, 61),
        rectangle(60, 60),
        rectangle(61, 61).start(at(31, 31)).end(at(1, 1)),
        rectangle(61, 61).wrap(Wrap::Both).closed(true),
        rectangle(61, 61).wrap(Wrap::Cols).start(at(1, 2)),
        rectangle(61, 61).piece("king".parse().unwrap()).closed(true),
        rectangle(60, 60).piece("zebra".parse().unwrap()).closed(true),
        rectangle(60, 60).piece("wazir".parse().unwrap()).closed(true),
        rectangle(3, 2000).closed(true),
        (1..50).fold(rectangle(60, 60).closed(true), |all, row| all.given_move(at(row, 30), at(row + 1, 32))),
    ];
    for problem in problems.map(|problem| problem.build().unwrap()) {
        let outcome = solve(&problem, &Options { engine: Engine::Repair, ..auto() });
        assert!(matches!(outcome, Outcome::Found(_)), "{outcome:?} for {problem:?}");
    }
}

#[test]
fn warnsdorff_solves_the_sizes_that_defeat_simple_versions() {
    for side in [15, 26, 27, 32, 35, 41, 52, 59, 60, 66, 74, 76] {
        let problem = rectangle(side, side).start(at(1, 1)).build().unwrap();
        let outcome = solve(&problem, &Options { engine: Engine::Warnsdorff, ..auto() });
        assert!(matches!(outcome, Outcome::Found(_)), "{side}");
    }
}

#[test]
fn the_chessboard_is_solved_by_every_encoding_on_every_solver() {
    // The textbook encoding can take minutes on this board.
    let encodings = Encoding::ALL.iter().filter(|&&encoding| encoding != Encoding::Textbook);
    for (&encoding, &solver) in encodings.flat_map(|e| SatSolver::ALL.iter().map(move |s| (e, s))) {
        for closed in [false, true] {
            let problem = rectangle(8, 8).closed(closed).build().unwrap();
            let outcome = solve(&problem, &Options { engine: Engine::Sat, encoding, solver, ..auto() });
            assert!(matches!(outcome, Outcome::Found(_)), "{encoding} {solver}");
        }
    }
}

/// Past the reach of brute force, the obstructions and windows are held against plain SAT, which uses neither.
#[test]
fn auto_agrees_with_plain_sat_on_boards_with_many_holes() {
    let plain = Options { engine: Engine::Sat, encoding: Encoding::Edge, presolve: false, ..auto() };
    let mut answers = [0, 0];
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let (rows, cols) = (rng.u64(3..9), rng.u64(6..11));
        let mut holes = Vec::new();
        while holes.len() < (rows * cols / 8) as usize {
            let hole = (rng.u64(..rows), rng.u64(..cols));
            holes.extend((!holes.contains(&hole) && (hole.0 + hole.1) % 2 == holes.len() as u64 % 2).then_some(hole));
        }
        // Plain SAT cannot count colours, so a closed tour is asked for only where they are equal.
        let closed = rng.bool() && rows * cols % 2 == holes.len() as u64 % 2;
        let problem = with_holes(rows, cols, |row, col| holes.contains(&(row, col))).closed(closed);
        let expected = matches!(solve(&problem.clone().build().unwrap(), &plain), Outcome::Found(_));
        assert_eq!(has_tour(problem), expected, "seed {seed}");
        answers[usize::from(expected)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 80), "{answers:?}");
}

#[test]
fn one_thread_and_one_seed_give_one_tour() {
    let problem = rectangle(20, 20).closed(true).build().unwrap();
    let tour = |seed| match solve(&problem, &Options { seed, ..auto() }) {
        Outcome::Found(solution) => solution.tour().squares().collect::<Vec<_>>(),
        outcome => panic!("{outcome:?}"),
    };
    assert_eq!(tour(1), tour(1));
    assert_ne!(tour(1), tour(2));
}
