//! An answer as one line of JSON, which carries its puzzle and can be read back.

use std::io::{self, Write};

use ktour_problem::Origin;
use serde::{Deserialize, Serialize};

use crate::{Cell, Metric, Move, Outcome, Puzzle, PuzzleError, Report, Rules, Solution, Stated, grid, rush};

const SCHEMA: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Body {
    schema: u32,
    status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
    metric: String,
    positions: u64,
    seconds: f64,
    origin: u8,
    puzzle: Grids,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<Step>>,
}

#[derive(Serialize, Deserialize)]
struct Grids {
    piece: String,
    start: Vec<String>,
    goal: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Step {
    piece: char,
    from: Cell,
    to: Cell,
    path: Vec<Cell>,
}

pub(crate) fn kind(rules: &Rules) -> String {
    match rules {
        Rules::Blocks => "block".into(),
        Rules::Cars => "car".into(),
        Rules::Leapers(piece) => piece.to_string(),
    }
}

pub(crate) fn rules(kind: &str) -> Result<Rules, String> {
    match kind {
        "block" => Ok(Rules::Blocks),
        "car" => Ok(Rules::Cars),
        leaper => leaper.parse().map(Rules::Leapers).map_err(|error| error.to_string()),
    }
}

/// Writes an answer.
pub fn write(out: &mut dyn Write, report: &Report, origin: Origin, seconds: f64) -> io::Result<()> {
    let (puzzle, origin) = (&report.puzzle, origin.first() as u8);
    let step = |each: &Move| {
        let path: Vec<_> = each.path.iter().map(|cell| cell.map(|n| n + i32::from(origin))).collect();
        Step { piece: puzzle.pieces[each.piece].name, from: path[0], to: path[path.len() - 1], path }
    };
    let (status, solution) = match &report.outcome {
        Outcome::Solved(solution) => ("found", Some(solution.moves().iter().map(step).collect::<Vec<_>>())),
        Outcome::Unknown(_) => ("unknown", None),
        Outcome::Exhausted | Outcome::Blocked(_) => ("none", None),
    };
    let (code, reason) = report.reason().map(|(code, reason)| (code.into(), reason)).unzip();
    let (start, goal) = (puzzle.picture(&puzzle.pieces), puzzle.picture(&puzzle.goal));
    let body = Body {
        schema: SCHEMA,
        status: status.into(),
        moves: solution.as_ref().map(Vec::len),
        reason,
        code,
        metric: report.metric.name().into(),
        positions: report.positions,
        seconds: (seconds * 1e6).round() / 1e6,
        origin,
        puzzle: Grids { piece: kind(&puzzle.rules), start, goal },
        solution,
    };
    serde_json::to_writer(&mut *out, &body)?;
    writeln!(out)
}

fn fault(cause: impl ToString) -> PuzzleError {
    PuzzleError::on(0, cause.to_string())
}

/// Each answer in the text, of which there is at least one.
fn answers(text: &str) -> Result<Vec<(Puzzle, Metric, Body)>, PuzzleError> {
    let answer = |body: serde_json::Result<Body>| {
        let body = body.map_err(|error| fault(format!("this is not the JSON of `ktour slide`: {error}")))?;
        if body.schema != SCHEMA {
            return Err(fault(format!("the file has schema {}, and this ktour reads schema {SCHEMA}", body.schema)));
        }
        let Grids { piece, start, goal } = &body.puzzle;
        let as_line = rush::puzzle((0, &start.concat()))
            .ok()
            .filter(|cars| piece == "car" && cars.picture(&cars.pieces) == *start && cars.picture(&cars.goal) == *goal);
        let [start, goal] = [start, goal].map(|rows| rows.iter().map(|row| (0, row.as_str())).collect::<Vec<_>>());
        let puzzle = as_line.map_or_else(|| grid::puzzle(&start, &goal, rules(piece).map_err(fault)?), Ok)?;
        Ok((puzzle, Metric::named(&body.metric).ok_or_else(|| fault("unknown metric"))?, body))
    };
    let answers: Vec<_> = serde_json::Deserializer::from_str(text).into_iter().map(answer).collect::<Result<_, _>>()?;
    if answers.is_empty() { Err(fault("there is no puzzle here")) } else { Ok(answers) }
}

pub(crate) fn read(text: &str) -> Result<Stated, PuzzleError> {
    let answers = answers(text)?;
    Ok(Stated { metric: Some(answers[0].1), puzzles: answers.into_iter().map(|answer| answer.0).collect() })
}

/// Reads the first answer in the text, and replays its solution.
pub fn read_solution(text: &str) -> Result<(Puzzle, Solution), PuzzleError> {
    let (puzzle, metric, body) = answers(text)?.swap_remove(0);
    let steps = body.solution.ok_or_else(|| fault("this answer holds no solution"))?;
    let mut firsts: Vec<_> = puzzle.pieces.iter().map(|piece| (piece.name, piece.cells[0])).collect();
    let unshift = |cell: Cell| cell.map(|n| n.saturating_sub(body.origin.into()));
    let mut moves = Vec::new();
    for step in steps {
        let piece = firsts.iter().position(|&first| first == (step.piece, unshift(step.from)));
        let piece = piece.filter(|_| step.path.last() == Some(&step.to));
        let piece = piece.ok_or_else(|| fault(format!("move {} has the wrong piece or ends", moves.len() + 1)))?;
        firsts[piece].1 = unshift(step.to);
        moves.push(Move { piece, path: step.path.into_iter().map(unshift).collect() });
    }
    let solution = Solution::replay(&puzzle, metric, moves).map_err(fault)?;
    Ok((puzzle, solution))
}
