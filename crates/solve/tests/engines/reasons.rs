//! Each kind of impossibility gets its own code and words.

use ktour_board::ProblemBuilder;
use ktour_solve::Outcome;

use crate::{at, auto, map, rectangle, solve, with_holes};

#[track_caller]
fn refutes(problem: ProblemBuilder, code: &str, words: &str) {
    match solve(&problem.build().expect("well formed"), &auto()) {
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
