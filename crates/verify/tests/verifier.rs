//! The verifier accepts exactly the tours that brute force lists, and names the first fault of anything else.

use fastrand::Rng;
use ktour_problem::{Board, Problem, Square};
use ktour_stop::Stop;
use ktour_testkit::{all_tours, random_problem};
use ktour_verify::{Leaps, Runs, Tour, Verifier, verify_leaps, verify_runs};

#[test]
fn it_accepts_exactly_the_tours() {
    let (mut accepted, mut rejected) = (0, 0);
    for seed in 0..1000 {
        let mut rng = Rng::with_seed(seed);
        let problem = random_problem(&mut rng, 7);
        let tours = all_tours(&problem);
        for _ in 0..30 {
            let mut squares = rng.choice(&tours).cloned().unwrap_or_else(|| problem.board().squares().collect());
            let (a, b) = (rng.usize(..squares.len()), rng.usize(..squares.len()));
            match rng.u8(..7) {
                0 => squares.swap(a, b),
                1 => squares[a..].reverse(),
                2 => squares.rotate_left(a),
                3 => squares[a] = Square::new(rng.u64(..7), rng.u64(..7)),
                4 => squares.truncate(a),
                5 => rng.shuffle(&mut squares),
                _ => squares.reverse(),
            }
            let passed = Tour::verify(&problem, squares.iter().copied());
            assert_eq!(passed.is_ok(), tours.contains(&squares), "{squares:?} on {problem:?}");
            assert!(passed.iter().all(|tour| tour.squares().eq(squares.iter().copied())));
            *(if passed.is_ok() { &mut accepted } else { &mut rejected }) += 1;
        }
    }
    assert!(accepted > 2000 && rejected > 2000, "{accepted} {rejected}");
}

#[test]
fn a_fault_names_the_step_the_squares_and_the_rule() {
    let problem = Problem::builder(Board::new(8, 8).unwrap().with_holes([Square::new(2, 1)]).unwrap()).build().unwrap();
    let cases: [(&[(u64, u64)], &str); 5] = [
        (&[(0, 0), (1, 1)], "step 2: a8 (1,1) to b7 (2,2) is not a knight move"),
        (&[(0, 0), (1, 2), (0, 0)], "step 3: a8 (1,1) is visited a second time"),
        (&[(0, 0), (2, 1)], "step 2: b6 (3,2) is a hole"),
        (&[(7, 7), (8, 9)], "step 2: (9,10) is off the 8x8 board"),
        (&[(0, 0), (1, 2)], "step 2: the tour ends after 2 of 63 squares and misses b8 (1,2)"),
    ];
    for (squares, text) in cases {
        let fault = Tour::verify(&problem, squares.iter().map(|&(row, col)| Square::new(row, col))).unwrap_err();
        assert_eq!(fault.to_string(), text);
    }
}

#[test]
fn a_short_path_on_a_vast_board_takes_no_memory() {
    let problem = Problem::builder(Board::new(1_000_000_000, 1_000_000_000).unwrap()).build().unwrap();
    let mut verifier = Verifier::new(&problem);
    verifier.visit(Square::new(999_999_999, 5)).unwrap();
    verifier.visit(Square::new(999_999_997, 6)).unwrap();
    assert_eq!(verifier.finish_partial().unwrap().squares, 2);
}

#[test]
fn runs_and_leaps_get_the_verdict_of_their_squares() {
    let problem = Problem::builder(Board::new(3, 7).unwrap()).build().unwrap();
    let (tours, mut rng, mut accepted) = (all_tours(&problem), Rng::with_seed(0), 0);
    for _ in 0..3000 {
        let tour = rng.choice(&tours).unwrap();
        let step =
            |pair: &[Square]| [pair[1].row() as i8 - pair[0].row() as i8, pair[1].col() as i8 - pair[0].col() as i8];
        let mut moves: Vec<_> = tour.windows(2).map(step).collect();
        let (a, b) = (rng.usize(..moves.len()), rng.usize(..moves.len()));
        match rng.u8(..4) {
            0 => moves.swap(a, b),
            // The same index, but across the edge of the board.
            1 => moves[a] = [moves[a][0] + 1, moves[a][1] - 7],
            2 => moves[a] = moves[b],
            _ => {}
        }
        let runs: Vec<_> = moves.chunks(rng.usize(1..22)).map(<[_]>::to_vec).collect();
        let runs = Runs { first: tour[0], order: (0..runs.len() as u32).collect(), runs };
        let expected = Tour::verify(&problem, runs.squares()).map(|tour| tour.is_closed());
        let offsets = moves.iter().map(|step| step.map(i64::from)).collect();
        let leaps = Leaps { first: tour[0], offsets, order: (0..=moves.len() as u8).collect() };
        let squares = verify_leaps(&problem, leaps).ok().map(|tour| tour.squares().collect::<Vec<_>>());
        assert_eq!(squares, expected.is_ok().then(|| runs.squares().collect()));
        assert_eq!(verify_runs(&problem, runs, &Stop::never()).unwrap().map(|tour| tour.is_closed()), expected);
        accepted += usize::from(expected.is_ok());
    }
    assert!((500..2000).contains(&accepted), "{accepted}");
}
