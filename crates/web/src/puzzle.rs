//! Makes a clue puzzle, checks what has been filled in, and gives a hint.

use ktour::puzzle::Level;
use ktour::{Outcome, Problem, Solver};
use serde::Deserialize;
use serde_json::json;

use crate::progress::MonitoredSolver;
use crate::question::{Question, Reply, cell, cells, error_text, stored};

#[derive(Deserialize)]
pub struct Recipe {
    #[serde(flatten)]
    board: Question,
    level: String,
    seed: u64,
}

pub fn make(recipe: &Recipe) -> Reply {
    let level = Level::ALL.iter().find(|level| level.name() == recipe.level).ok_or("there is no such level")?;
    let solver = MonitoredSolver::new(recipe.board.solver()?.seed(recipe.seed)).solver;
    match solver.make_puzzle(&recipe.board.problem()?, *level).map_err(error_text)? {
        Outcome::Found(puzzle) => Ok(json!({
            "problem": stored(puzzle.problem())?,
            "level": puzzle.level().name(),
        })),
        Outcome::Impossible(reason) => Err(format!("this board has no tour, and so no puzzle: {reason}")),
        Outcome::Unknown(reason) => Err(error_text(reason)),
    }
}

/// The puzzle with `entries` as further clues.
fn filled_in(puzzle: &Problem, entries: &[(u64, u64)]) -> Result<Problem, String> {
    let clues = entries.iter().map(|&(cell, step)| (step, puzzle.board().square_at(cell)));
    clues.fold(puzzle.to_builder(), |builder, (step, square)| builder.clue(step, square)).build().map_err(error_text)
}

/// The cells of a solution that has these entries, or else why there is none.
fn solution(solver: &Solver, puzzle: &Problem, entries: &[(u64, u64)]) -> Result<Result<Vec<u64>, String>, String> {
    match filled_in(puzzle, entries).map(|problem| solver.solve(&problem)) {
        Ok(outcome) => match outcome.map_err(error_text)? {
            Outcome::Found(solution) => Ok(Ok(cells(puzzle, solution.tour().squares()))),
            Outcome::Impossible(reason) => Ok(Err(error_text(reason))),
            Outcome::Unknown(reason) => Err(error_text(reason)),
        },
        Err(clash) => Ok(Err(clash)),
    }
}

/// Why the entries cannot all be right, if that is so, and those of them that are in no solution.
pub fn check(question: &Question) -> Reply {
    let (puzzle, solver) = (question.problem()?, MonitoredSolver::new(question.solver()?).solver);
    let Err(reason) = solution(&solver, &puzzle, &question.entries)? else { return Ok(json!({"wrong": []})) };
    let some = solution(&solver, &puzzle, &[])?.map_err(|reason| format!("the puzzle has no solution: {reason}"))?;
    let mut wrong = Vec::new();
    // A grid from a file may have several solutions, so an entry that differs from one can still be right.
    for &(cell, step) in &question.entries {
        let agrees = (1..).zip(&some).any(|placed| placed == (step, &cell));
        if !agrees && solution(&solver, &puzzle, &[(cell, step)])?.is_err() {
            wrong.push(cell);
        }
    }
    Ok(json!({"wrong": wrong, "reason": reason}))
}

pub fn hint(question: &Question) -> Reply {
    let problem = filled_in(&question.problem()?, &question.entries)?;
    match MonitoredSolver::new(question.solver()?).solver.hint(&problem).map_err(error_text)? {
        Outcome::Found(hint) => {
            let entry = hint.placement().map(|(step, square)| (cell(&problem, square), step));
            Ok(json!({"words": hint.to_string(), "entry": entry}))
        }
        Outcome::Impossible(reason) | Outcome::Unknown(reason) => Err(error_text(reason)),
    }
}
