//! An answer as one line of JSON, which carries its puzzle and can be read back.

use std::io::{self, Write};
use std::time::Duration;

use ktour_formats::{Envelope, SCHEMA};
use ktour_problem::Origin;
use serde::{Deserialize, Serialize};

use super::error::ParseError;
use super::{grid, rush};
use crate::puzzle::{Cell, Metric, Movement, Puzzle};
use crate::report::{Aim, Report, SlideOutcome};
use crate::solution::{Move, Solution};

/// The keys that are read back.
#[derive(Deserialize)]
pub(super) struct StoredAnswer {
    schema: u32,
    metric: String,
    origin: u8,
    puzzle: StoredPuzzle,
    solution: Option<Vec<StoredMove>>,
}

#[derive(Serialize, Deserialize)]
struct StoredPuzzle {
    piece: String,
    start: Vec<String>,
    goal: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredMove {
    piece: String,
    from: Cell,
    to: Cell,
    path: Vec<Cell>,
}

/// The best solution when a limit was reached.
#[derive(Serialize)]
struct StoredBest {
    moves: usize,
    puzzle: StoredPuzzle,
    solution: Vec<StoredMove>,
}

impl Report {
    /// Writes the report as one line of JSON, with the `time` that it took. Rows and columns count from `origin`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: &mut dyn Write, origin: Origin, time: Duration) -> io::Result<()> {
        let (puzzle, origin) = (&self.puzzle, origin.first() as i32);
        let stored = |solution: &Solution| {
            let stored_move = |each: &Move| {
                let path: Vec<_> = each.path.iter().map(|cell| cell.map(|n| n + origin)).collect();
                let piece = solution.puzzle().pieces[each.piece].label();
                StoredMove { piece, from: path[0], to: path[path.len() - 1], path }
            };
            Vec::from_iter(solution.moves().iter().map(stored_move))
        };
        let is_unknown = matches!(self.outcome, SlideOutcome::Unknown(_));
        let best = self.best().filter(|_| is_unknown).map(|best| StoredBest {
            moves: best.moves().len(),
            puzzle: StoredPuzzle::of(best.puzzle()),
            solution: stored(best),
        });
        let is_any = self.aim == Aim::Any && self.solution().is_some();
        let head = match &self.outcome {
            SlideOutcome::Solved(solution) => Envelope::found().with("moves", solution.moves().len()),
            SlideOutcome::Exhausted => Envelope::none("exhausted", self.explanation()),
            SlideOutcome::Blocked(_) => Envelope::none("blocked", self.explanation()),
            SlideOutcome::WrongParity => Envelope::none("parity", self.explanation()),
            SlideOutcome::Unknown(stopped) => Envelope::unknown(stopped.code(), stopped),
        };
        head.with_some("optimal", is_any.then(|| self.is_optimal()))
            .with_some("bound", (is_any || is_unknown && self.aim != Aim::Hardest).then_some(self.bound))
            .with("metric", self.metric.name())
            .with("positions", self.positions)
            .seconds(time)
            .with("origin", origin)
            .with("puzzle", StoredPuzzle::of(puzzle))
            .with_some("solution", self.solution().map(stored))
            .with_some("best", best)
            .write(out)
    }
}

impl StoredPuzzle {
    fn of(puzzle: &Puzzle) -> Self {
        Self { piece: puzzle.movement.name(), start: puzzle.rows(&puzzle.pieces), goal: puzzle.rows(&puzzle.goal) }
    }

    fn parse(&self) -> Result<Puzzle, ParseError> {
        let [start, goal] = [&self.start, &self.goal].map(|rows| grid::on_line(0, rows));
        let movement = self.piece.parse().map_err(fault)?;
        // Rush Hour may have a wall on its goal, which two grids may not.
        if movement == Movement::Cars
            && let Some(red) = self.goal.concat().chars().find(|mark| mark.is_alphanumeric())
            && let Ok(cars) = grid::parse(&start, &start, Movement::Cars).map(|tray| rush::freeing(tray, red))
            && cars.rows(&cars.goal) == self.goal
        {
            return Ok(cars);
        }
        grid::parse(&start, &goal, movement)
    }
}

fn fault(cause: impl ToString) -> ParseError {
    ParseError::on(0, cause)
}

/// Each answer in the text, of which there is at least one.
pub(super) fn parse(text: &str) -> Result<Vec<(Puzzle, Metric, StoredAnswer)>, ParseError> {
    let answer = |stored: serde_json::Result<StoredAnswer>| {
        let stored = stored.map_err(|error| fault(format!("this is not the JSON of `ktour slide`: {error}")))?;
        if stored.schema != SCHEMA {
            return Err(fault(format!("the file has schema {}, and this ktour reads schema {SCHEMA}", stored.schema)));
        }
        Ok((stored.puzzle.parse()?, Metric::named(&stored.metric).ok_or_else(|| fault("unknown metric"))?, stored))
    };
    let answers: Vec<_> = serde_json::Deserializer::from_str(text).into_iter().map(answer).collect::<Result<_, _>>()?;
    if answers.is_empty() { Err(fault("there is no puzzle here")) } else { Ok(answers) }
}

impl Solution {
    /// Whether a text looks like the JSON of a [`Report`], and not like that of a tour.
    pub fn is_json(text: &str) -> bool {
        text.starts_with('{') && text.contains("\"metric\"") && !text.contains("\"tour\"")
    }

    /// Reads the JSON of a [`Report`], the first if there are several, and replays its moves.
    ///
    /// # Errors
    /// If the text is no such JSON, holds no solution, or has a move that is not legal.
    pub fn from_json(text: &str) -> Result<Self, ParseError> {
        let (puzzle, metric, answer) = parse(text)?.swap_remove(0);
        let mut firsts: Vec<_> = puzzle.pieces.iter().map(|piece| (piece.label(), piece.cells[0])).collect();
        let from_zero = |cell: Cell| cell.map(|n| n.saturating_sub(answer.origin.into()));
        let mut moves = Vec::new();
        for stored in answer.solution.ok_or_else(|| fault("this answer holds no solution"))? {
            let piece = firsts.iter().position(|(label, at)| *label == stored.piece && *at == from_zero(stored.from));
            let piece = piece.filter(|_| stored.path.last() == Some(&stored.to));
            let piece = piece.ok_or_else(|| fault(format!("move {} has the wrong piece or ends", moves.len() + 1)))?;
            firsts[piece].1 = from_zero(stored.to);
            moves.push(Move { piece, path: stored.path.into_iter().map(from_zero).collect() });
        }
        Self::replay(&puzzle, metric, moves).map_err(fault)
    }
}
