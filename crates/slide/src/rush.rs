//! Rush Hour: a board of 6×6 on one line, where the car `A` must reach the right edge.

use crate::grid::{self, Row};
use crate::{Puzzle, PuzzleError, Rules};

const SIDE: usize = 6;

/// The word of a line that should be its board. Collections put numbers round it, such as the length of its solution.
pub(crate) fn board(text: &str) -> Option<&str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let mut words = words.filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()));
    words.next().filter(|_| words.next().is_none())
}

pub(crate) fn puzzle((line, text): Row) -> Result<Puzzle, PuzzleError> {
    let plain = |mark| match mark {
        'o' => '.',
        'x' => '#',
        other => other,
    };
    let marks: Vec<_> = board(text).unwrap_or(text).chars().map(plain).collect();
    if marks.len() != SIDE * SIDE || board(text).is_none() {
        let cause = format!("a Rush Hour line is one word of 36 characters, and this has {}", marks.len());
        return Err(PuzzleError::on(line, cause));
    }
    let start: Vec<String> = marks.chunks(SIDE).map(String::from_iter).collect();
    let goal: Vec<_> = start.iter().map(|row| format!("{:.>SIDE$}", row.replace(|mark| mark != 'A', ""))).collect();
    if start.iter().filter(|row| row.contains('A')).count() != 1 {
        return Err(PuzzleError::on(line, "a Rush Hour line needs the car A, lying across, to drive out on the right"));
    }
    // A wall at the exit leaves a puzzle that is well formed and has no solution.
    let [start, goal] = [&start, &goal].map(|rows| rows.iter().map(|row| (line, row.as_str())).collect::<Vec<_>>());
    let mut puzzle = grid::puzzle(&start, &start, Rules::Cars)?;
    let exit = (0..).zip(&goal).find_map(|(row, (_, text))| Some([row, text.find('A')? as i32]));
    puzzle.goal =
        puzzle.pieces.iter().filter(|car| car.name == 'A').zip(exit).map(|(car, at)| car.moved_to(at)).collect();
    Ok(puzzle)
}

/// The line of a puzzle, if it has one.
pub(crate) fn line(of: &Puzzle) -> Option<String> {
    let line = of.picture(&of.pieces).concat().replace('#', "x");
    let same = |read: Puzzle| (read.size, &read.goal, &read.walls) == (of.size, &of.goal, &of.walls);
    (of.rules == Rules::Cars && !line.contains('o') && puzzle((0, &line)).is_ok_and(same)).then_some(line)
}
