//! Magic tours, against brute force and published results.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_problem::{Problem, Square, Wrap};
use ktour_solve::{Encoding, Engine, Options, Outcome, ReasonKind, SolveError};
use ktour_stop::{Shard, Stop};
use ktour_testkit::all_tours;

use crate::{auto, has_tour, rectangle, solve};

/// Pieces with enough moves to have magic tours on the smallest boards.
const PIECES: [&str; 6] = ["king", "king+knight", "emperor", "knight+ferz", "king+dabbaba", "wazir+0,3+knight"];

fn random_magic(rng: &mut Rng) -> Option<Problem> {
    let (rows, cols) = rng.choice([(1, 1), (1, 4), (2, 2), (2, 3), (2, 4), (4, 2), (2, 4), (3, 3), (3, 3)])?;
    let wrap = if rng.bool() { Wrap::None } else { *rng.choice(Wrap::ALL)? };
    let builder = rectangle(rows, cols).piece(rng.choice(PIECES)?.parse().ok()?).wrap(wrap).closed(rng.u8(..3) == 0);
    let [one, other] = [(); 2].map(|()| Square::new(rng.u64(..rows), rng.u64(..cols)));
    let builder = match rng.u8(..9) {
        0 => builder.start(one),
        1 => builder.end(one),
        2 => builder.begin([one, other]),
        3 => builder.through([one, other]),
        4 => builder.clue(rng.u64(1..=rows * cols), one),
        5 => builder.avoid(one, other),
        _ => builder,
    };
    builder.magic(true).build().ok()
}

/// The numberings of every shard, in order.
fn numberings(problem: &Problem, shards: usize) -> Vec<Vec<Square>> {
    let mut all = Vec::new();
    for number in 1..=shards {
        let shard = Shard::new(number, shards).expect("a shard");
        let mut keep = |tour: &[Square]| {
            all.push(tour.to_vec());
            ControlFlow::Continue(())
        };
        ktour_engines::magic::each_tour(problem, shard, 1 << 30, &Stop::never(), &mut keep).expect("no limit");
    }
    all.sort_unstable();
    all
}

#[test]
fn the_search_and_the_formulas_agree_with_brute_force() {
    let (mut rng, mut with_tours) = (Rng::with_seed(0), 0);
    for round in 0..250 {
        let Some(problem) = random_magic(&mut rng) else { continue };
        let mut expected = all_tours(&problem);
        expected.sort_unstable();
        with_tours += usize::from(!expected.is_empty());
        assert_eq!(numberings(&problem, 1 + round % 3), expected, "{problem:?}");
        let encoding =
            *rng.choice(Encoding::ALL.iter().filter(|&&it| it != Encoding::Edge).collect::<Vec<_>>()).unwrap();
        for options in [auto(), Options { engine: Engine::Sat, encoding, presolve: false, ..auto() }] {
            let is_found = matches!(solve(&problem, &options), Outcome::Found(_));
            assert_eq!(is_found, !expected.is_empty(), "{problem:?} {options:?}");
        }
    }
    assert!(with_tours > 40, "{with_tours}");
}

#[test]
fn what_parity_rules_out_a_search_does_not_find() {
    let boards = [(3, 4, "king"), (3, 5, "emperor"), (5, 5, "knight"), (2, 6, "emperor"), (6, 6, "knight")];
    for (rows, cols, piece) in boards {
        let problem = rectangle(rows, cols).piece(piece.parse().unwrap()).magic(true).build().unwrap();
        for (presolve, kind) in [(true, ReasonKind::LineSums), (false, ReasonKind::Search)] {
            let outcome = solve(&problem, &Options { presolve, ..auto() });
            assert!(matches!(&outcome, Outcome::Impossible(reason) if reason.kind() == kind), "{outcome:?}");
        }
    }
    // The same sides are no obstacle to a piece that can keep its colour.
    for (rows, cols) in [(3, 3), (2, 6)] {
        assert!(has_tour(rectangle(rows, cols).piece("king+knight+dabbaba".parse().unwrap()).magic(true)));
    }
}

#[test]
fn the_chessboard_has_a_magic_tour() {
    assert!(has_tour(rectangle(8, 8).magic(true)));
}

#[test]
fn four_lines_have_their_first_magic_tours_at_length_18() {
    assert!((4..16).all(|cols| !has_tour(rectangle(4, cols).magic(true))));
    assert!(has_tour(rectangle(18, 4).magic(true)));
}

#[test]
fn a_proof_is_refused_before_the_search() {
    let (problem, options) = (rectangle(8, 8).magic(true).build().unwrap(), Options { proof: true, ..auto() });
    assert!(matches!(ktour_solve::solve(&problem, &options, &Stop::never()), Err(SolveError::Unsupported(_))));
}
