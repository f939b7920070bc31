//! Prints a closed knight's tour of the chessboard: `cargo run --example solve`.

#![expect(clippy::print_stdout, reason = "this is a program")]

use ktour::{Board, Outcome, Problem};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let problem = Problem::builder(Board::new(8, 8)?).closed(true).build()?;
    match ktour::solve(&problem)? {
        Outcome::Found(solution) => solution.tour().squares().for_each(|at| println!("{},{}", at.row(), at.col())),
        Outcome::Impossible(reason) | Outcome::Unknown(reason) => println!("{reason}"),
    }
    Ok(())
}
