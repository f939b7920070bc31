//! Repair by tiles, which takes over from 10,000 squares.

use fastrand::Rng;
use ktour_engines::repair::lattice::{Attempt, LatticeRepair};
use ktour_problem::{Square, Wrap};
use ktour_solve::{Engine, Options, Outcome};
use ktour_stop::Stop;
use ktour_testkit::moves;
use ktour_verify::{Tour, verify_leaps};

use crate::{auto, solve, with_holes};

#[test]
fn its_tours_pass_the_verifier_whatever_the_ends_the_piece_and_the_wrapping() {
    let mut tours = 0;
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let (rows, cols) = (rng.u64(100..112), 2 * rng.u64(52..56));
        // Holes come in pairs side by side, so that the colours stay equal.
        let pairs: Vec<_> = (0..40).map(|_| (rng.u64(10..90), rng.u64(5..45))).collect();
        let plain = with_holes(rows, cols, |row, col| pairs.contains(&(row, col / 2)))
            .piece(rng.choice(["knight", "knight", "zebra", "giraffe"]).unwrap().parse().unwrap())
            .wrap(rng.choice([Wrap::None, Wrap::None, Wrap::Cols, Wrap::Rows, Wrap::Both]).unwrap());
        let start = Square::new(rng.u64(..10), rng.u64(10..90));
        let near = rng.choice(moves(&plain.clone().build().unwrap(), start)).unwrap();
        let problem = match seed % 6 {
            0 => plain.closed(true).start(start).end(near),
            1 => plain.start(start).end(near),
            2 => plain.closed(true).end(start),
            3 => plain.start(start),
            4 => plain.end(start),
            _ => plain.closed(rng.bool()),
        };
        let problem = problem.build().unwrap();
        let tiles = LatticeRepair::new(&problem).expect("the problem suits tiles");
        if let Attempt::Tour(tour) = tiles.attempt(auto().threads, &mut rng, &Stop::never()).unwrap() {
            let tour = verify_leaps(&problem, tour).unwrap();
            assert_eq!(Tour::verify(&problem, tour.squares()).err(), None, "seed {seed}");
            tours += 1;
        }
    }
    assert!(tours > 45, "{tours}");
}

#[test]
fn it_serves_narrow_boards_tight_seams_and_long_leapers() {
    let cases = [
        (6, 2000, "knight", Wrap::None),
        (4000, 3, "knight", Wrap::Both),
        (4, 3000, "knight", Wrap::Rows),
        (101, 123, "knight", Wrap::Both),
        (100, 121, "wazir", Wrap::None),
        (150, 150, "2,11", Wrap::Both),
    ];
    for (rows, cols, piece, wrap) in cases {
        let problem = with_holes(rows, cols, |_, _| false).piece(piece.parse().unwrap()).wrap(wrap).closed(true);
        let problem = problem.build().unwrap();
        let tiles = LatticeRepair::new(&problem).expect("the problem suits tiles");
        match tiles.attempt(auto().threads, &mut Rng::with_seed(0), &Stop::never()).unwrap() {
            Attempt::Tour(tour) => assert_eq!(verify_leaps(&problem, tour).err(), None),
            Attempt::Stalled(_) => panic!("it stalled on {rows}x{cols}"),
        }
    }
}

#[test]
fn the_tour_does_not_depend_on_the_threads() {
    let problem = with_holes(130, 130, |row, col| row % 17 == 9 && col % 26 / 2 == 5).closed(true).build().unwrap();
    let tour = |threads: usize| match solve(
        &problem,
        &Options { engine: Engine::Repair, threads: threads.try_into().unwrap(), ..auto() },
    ) {
        Outcome::Found(found) => found.tour().squares().collect::<Vec<_>>(),
        outcome => panic!("{outcome:?}"),
    };
    assert_eq!(tour(1), tour(3));
}
