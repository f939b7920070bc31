//! Shows that a giraffe cannot tour 11×11, and checks the proof: `cargo run --example proof`.

#![expect(clippy::print_stdout, reason = "this is a program")]

use ktour::{Board, Outcome, Problem, Proof, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let problem = Problem::builder(Board::new(11, 11)?).piece("giraffe".parse()?).build()?;
    let Outcome::Impossible(reason) = Solver::new().proof(true).solve(&problem)? else {
        return Err("there should be no tour".into());
    };
    println!("no tour: {reason}");

    // The proof is text, which anyone can keep and check without a solver.
    let mut text = Vec::new();
    reason.proof().ok_or("a proof was asked for")?.write(&mut text)?;
    String::from_utf8(text)?.parse::<Proof>()?.check()?;
    println!("its proof holds");
    Ok(())
}
