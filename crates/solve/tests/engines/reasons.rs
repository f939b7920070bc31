//! Each kind of impossibility gets its own code and words.

use ktour_problem::ProblemBuilder;
use ktour_solve::{Evidence, Options, Outcome};

use crate::{at, auto, has_tour, map, rectangle, solve, with_holes};

#[track_caller]
fn refutes(problem: ProblemBuilder, code: &str, words: &str) {
    // Asking for a proof has it checked as well.
    match solve(&problem.build().expect("well formed"), &Options { proof: true, ..auto() }) {
        Outcome::Impossible(reason) => {
            assert!(reason.code() == code && reason.to_string().contains(words), "{}: {reason}", reason.code());
        }
        outcome => panic!("{outcome:?}"),
    }
}

#[test]
fn colours() {
    let odd = "25 squares: a closed tour alternates colours, so it needs an even number";
    refutes(rectangle(5, 5).closed(true), "colour-count", odd);
    refutes(with_holes(8, 8, |row, col| row == col && row % 7 == 0), "colour-count", "32 dark squares and 30 light");
    refutes(rectangle(7, 7).start(at(7, 2)), "colour-ends", "must start and end on dark, and b1 (7,2) is light");
    refutes(rectangle(8, 8).start(at(1, 1)).end(at(8, 8)), "colour-ends", "a8 (1,1) and h1 (8,8) have the same");
    let camel = with_holes(10, 9, |row, col| (row + col) % 2 == 1).piece("camel".parse().unwrap());
    refutes(camel, "colour-count", "paint a10 (1,1) red");
}

#[test]
fn moves() {
    refutes(rectangle(1, 2).closed(true), "too-few-squares", "at least three squares");
    refutes(rectangle(3, 3), "too-few-moves", "no knight move leads to b2 (2,2)");
    refutes(rectangle(8, 8).closed(true).start(at(1, 1)).end(at(1, 2)), "ends-apart", "not a knight move from a8");
    refutes(rectangle(4, 4).closed(true), "short-circuit", "only 4 of the 16 squares");
    let corner = with_holes(8, 8, |row, col| [(1, 2), (4, 4)].contains(&(row, col)));
    refutes(corner.closed(true), "too-few-moves", "a8 (1,1) has only one move, to b6 (3,2)");
    let fork = rectangle(8, 8).closed(true).given_move(at(4, 4), at(5, 6)).given_move(at(4, 4), at(6, 5));
    refutes(fork, "overused-square", "only one move can lead out of it");
}

#[test]
fn parts() {
    refutes(rectangle(8, 8).piece("camel".parse().unwrap()), "disconnected", "no run of camel moves leads from a8");
    refutes(map("......##....../......##....../......##....../......##......"), "disconnected", "separate parts");
    refutes(rectangle(4, 100).closed(true), "separator", "the 100 squares");
    refutes(rectangle(4, 100).start(at(2, 50)), "separator", "the 100 squares");
}

#[test]
fn a_large_board_is_refuted_for_a_local_reason() {
    // Two squares far from the edge are left with the same two neighbours.
    let holes = [(48, 49), (48, 51), (49, 48), (49, 52), (51, 48), (52, 49)];
    let mirrored = holes.map(|(row, col)| (103 - row, 103 - col));
    let circuit = with_holes(100, 100, |row, col| {
        holes.contains(&(row, col)) || mirrored.contains(&(row, col)) || row == 10 && col < 24 && col % 2 == 0
    });
    refutes(circuit.closed(true), "short-circuit", "only 4 of");
    // A wall two squares thick stops a knight, but for one gap.
    let halves =
        with_holes(100, 100, |row, col| (col == 50 || col == 51) && (row, col) != (40, 50) || (row, col) == (20, 20));
    refutes(halves.closed(true), "separator", "taking away ay60 (41,51) leaves 2 separate parts");
}

/// A king's hall with `rooms` square rooms below it, each behind one door.
fn hall_with_rooms(rooms: u64, side: u64) -> ProblemBuilder {
    let is_wall = |row: u64, col: u64| row == side && col % (side + 1) != 2 || row > side && col % (side + 1) == side;
    with_holes(2 * side + 1, rooms * (side + 1) - 1, is_wall).piece("king".parse().expect("a piece"))
}

#[test]
fn dead_ends_each_take_an_end() {
    refutes(hall_with_rooms(3, 20), "too-many-ends", "in the dead end behind c21 (21,3)");
    refutes(hall_with_rooms(2, 20).start(at(1, 1)), "too-many-ends", "needs one on a41 (1,1); and one in the dead end");
    assert!(has_tour(hall_with_rooms(2, 20)));
}

#[test]
fn corners_that_force_a_circuit_each_take_an_end() {
    // A corner, and the square three along its diagonal, are left with the same two neighbours.
    let around = [(1, 4), (4, 1), (2, 5), (5, 2), (4, 5), (5, 4)];
    let is_hole = |row: u64, col: u64| {
        let (down, across) = (row.min(39 - row), col.min(39 - col));
        around.contains(&(down, across)) && (row < 20 || col < 20)
            || row == 20 && (10..22).contains(&col) && col % 2 == 1
    };
    refutes(with_holes(40, 40, is_hole), "too-many-ends", "whose forced moves would otherwise clash");
}

#[test]
fn a_witness_is_checked_without_a_proof_and_can_be_drawn() {
    let Outcome::Impossible(reason) = solve(&rectangle(4, 4).closed(true).build().unwrap(), &auto()) else { panic!() };
    assert_eq!((reason.evidence(), reason.engine(), reason.proof()), (Some(Evidence::CheckedWitness), None, None));
    let witness = reason.witness();
    assert_eq!(witness.groups().map(|(_, squares)| squares.len()).collect::<Vec<_>>(), [4]);
    assert!(witness.forced_moves().len() >= 4 && witness.component_moves().is_empty());
}

#[test]
fn counts_are_given_in_full() {
    refutes(rectangle(4, 4), "separator", "leaves 6 separate parts");
    refutes(rectangle(4, 4), "separator", "can reach only 5 of them");
    let wall = rectangle(2, 40).piece("king".parse().unwrap()).start(at(1, 20)).end(at(2, 20));
    refutes(wall, "separator", "can reach only 1 of them");
}
