//! Answers in words, and puzzles as files.

use std::io::{self, Write};

use ktour_problem::Origin;

use crate::puzzle::gap;
use crate::read::{HEADER, VERSION};
use crate::{Cell, Metric, Move, Outcome, Puzzle, Report, Rules, json, rush};

impl Report {
    /// Where there is no solution to give, a word that stays the same in every version, and the reason.
    pub fn reason(&self) -> Option<(&'static str, String)> {
        let covered: usize = self.puzzle.pieces.iter().map(|piece| piece.cells.len()).sum();
        Some(match self.outcome {
            Outcome::Solved(_) => return None,
            Outcome::Exhausted if covered == self.puzzle.floor().len() => {
                ("exhausted", "no piece can move, as no cell is empty; an empty cell is written '.'".into())
            }
            Outcome::Exhausted if self.positions == 1 => ("exhausted", "no piece can move".into()),
            Outcome::Exhausted => {
                ("exhausted", format!("none of the {} positions that can be reached is the goal", self.positions))
            }
            Outcome::Blocked(name) => ("blocked", format!("{name} could not reach its goal even if it were alone")),
            Outcome::Unknown(stopped) => (stopped.code(), stopped.to_string()),
        })
    }

    /// The length of the solution, or the reason that there is none.
    pub fn summary(&self) -> String {
        let reason = || self.reason().unwrap_or_default().1;
        match &self.outcome {
            Outcome::Solved(solution) => format!("solved in {}", self.length(solution.moves().len())),
            Outcome::Unknown(_) => format!("unknown: {}", reason()),
            _ => format!("no solution: {}", reason()),
        }
    }

    fn length(&self, count: usize) -> String {
        let unit = if matches!(self.puzzle.rules, Rules::Leapers(_)) { Metric::Moves } else { self.metric }.name();
        format!("{count} {}", if count == 1 { unit.trim_end_matches('s') } else { unit })
    }
}

/// Writes the length of the solution and a line for each move, or the reason that there is none.
pub fn write_solution(out: &mut dyn Write, report: &Report, origin: Origin) -> io::Result<()> {
    writeln!(out, "{}", report.summary())?;
    let Outcome::Solved(solution) = &report.outcome else { return Ok(()) };
    let width = solution.moves().len().to_string().len();
    let name = |cell: Cell| cell.map(|n| (n + origin.first() as i32).to_string()).join(",");
    for (number, made) in (1..).zip(solution.moves()) {
        let (from, to) = (name(made.path[0]), name(made.path[made.path.len() - 1]));
        writeln!(out, "{number:width$}. {} from {from} to {to}", words(&report.puzzle, made))?;
    }
    Ok(())
}

/// Which piece moves, and how.
pub fn words(puzzle: &Puzzle, Move { piece, path }: &Move) -> String {
    let way = if matches!(puzzle.rules, Rules::Leapers(_)) { "leaps".into() } else { directions(path) };
    format!("{} {way}", puzzle.pieces[*piece].name)
}

/// Such as `right 2 then up 1`.
fn directions(path: &[Cell]) -> String {
    let word = |pair: &[Cell]| match gap(pair[0], pair[1]) {
        [-1, _] => "up",
        [1, _] => "down",
        [_, -1] => "left",
        _ => "right",
    };
    let words: Vec<_> = path.windows(2).map(word).collect();
    words.chunk_by(|a, b| a == b).map(|run| format!("{} {}", run[0], run.len())).collect::<Vec<_>>().join(" then ")
}

/// Writes the puzzle as a file, under a comment with its flags and its length, or the reason that it has none.
pub fn write_puzzle(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Outcome::Solved(solution) = &report.outcome else { return writeln!(out, "{}", report.summary()) };
    let (puzzle, line) = (&report.puzzle, rush::line(&report.puzzle));
    write!(out, "{HEADER} {VERSION}")?;
    if puzzle.rules != Rules::Blocks && line.is_none() {
        write!(out, " --piece {}", json::kind(&puzzle.rules))?;
    }
    writeln!(out, " --metric {}: {}", report.metric.name(), report.length(solution.moves().len()))?;
    let grids = || [&puzzle.pieces, &puzzle.goal].map(|pieces| puzzle.picture(pieces).join("\n")).join("\n\n");
    writeln!(out, "{}", line.unwrap_or_else(grids))
}
