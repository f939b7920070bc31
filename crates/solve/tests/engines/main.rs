//! The engines against independent truth: brute force, theorems, and boards whose answer is known by construction.

mod brute_force;
mod clues;
mod conformance;
mod construct;
mod cp;
mod gadgets;
mod graphs;
mod invariant;
mod lattice;
mod limits;
mod magic;
mod outside;
mod portfolio;
mod proofs;
mod reasons;
mod relaxations;
mod sequences;
mod theorems;
mod warm;

use ktour_problem::{Board, Problem, ProblemBuilder, Square};
use ktour_solve::{Options, Outcome};
use ktour_stop::Stop;

fn auto() -> Options {
    Options::default()
}

fn solve(problem: &Problem, options: &Options) -> Outcome {
    ktour_solve::solve(problem, options, &Stop::never())
        .unwrap_or_else(|error| panic!("{error}: {problem:?} {options:?}"))
}

/// Whether `auto` finds a tour. It must come to an answer.
fn has_tour(problem: ProblemBuilder) -> bool {
    match solve(&problem.build().expect("well formed"), &auto()) {
        Outcome::Found(_) => true,
        Outcome::Impossible(_) => false,
        Outcome::Unknown(reason) => panic!("{reason}"),
    }
}

fn rectangle(rows: u64, cols: u64) -> ProblemBuilder {
    Problem::builder(Board::new(rows, cols).expect("a board"))
}

fn with_holes(rows: u64, cols: u64, is_hole: impl Fn(u64, u64) -> bool) -> ProblemBuilder {
    let board = Board::new(rows, cols).expect("a board");
    let holes: Vec<_> = board.squares().filter(|square| is_hole(square.row(), square.col())).collect();
    Problem::builder(board.with_holes(holes).expect("some squares"))
}

/// A board from the rows of a map, split by `/`.
fn map(text: &str) -> ProblemBuilder {
    let rows: Vec<_> = text.split('/').map(str::as_bytes).collect();
    with_holes(rows.len() as u64, rows[0].len() as u64, |row, col| rows[row as usize][col as usize] == b'#')
}

/// A square counted from 1, as messages show it.
fn at(row: u64, col: u64) -> Square {
    Square::new(row - 1, col - 1)
}
