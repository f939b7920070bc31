//! Rush Hour: a board of 6×6 on one line, where the car `A` must reach the right edge.

use super::error::ParseError;
use super::grid::{self, Row};
use crate::puzzle::{Movement, Puzzle};

const SIDE: usize = 6;

/// The word of a line that should be its board. Collections put numbers around it, such as the length of its solution.
pub(super) fn board(text: &str) -> Option<&str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let mut words = words.filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()));
    words.next().filter(|_| words.next().is_none())
}

pub(super) fn parse((line, text): Row) -> Result<Puzzle, ParseError> {
    let plain = |mark| match mark {
        'o' => '.',
        'x' => '#',
        other => other,
    };
    let marks: Vec<_> = board(text).unwrap_or(text).chars().map(plain).collect();
    if marks.len() != SIDE * SIDE || board(text).is_none() {
        let cause = format!("a Rush Hour line is one word of 36 characters, and this has {}", marks.len());
        return Err(ParseError::on(line, cause));
    }
    let start: Vec<String> = marks.chunks(SIDE).map(String::from_iter).collect();
    if start.iter().filter(|row| row.contains('A')).count() != 1 {
        return Err(ParseError::on(line, "a Rush Hour line needs the car A, lying across, to drive out on the right"));
    }
    // The goal is not read as a grid, because a wall at the exit leaves a puzzle that is well formed, but unsolvable.
    let start = grid::on_line(line, &start);
    let mut puzzle = grid::parse(&start, &start, Movement::Cars)?;
    puzzle.goal.retain(|car| car.name == 'A');
    puzzle.goal.iter_mut().for_each(|car| *car = car.moved_to([car.cells[0][0], (SIDE - car.cells.len()) as i32]));
    Ok(puzzle)
}

/// The puzzle as a Rush Hour line, if it can be written as one.
pub(super) fn line(of: &Puzzle) -> Option<String> {
    let line = of.rows(&of.pieces).concat().replace('#', "x");
    let same = |read: Puzzle| (read.size, &read.goal, &read.walls) == (of.size, &of.goal, &of.walls);
    (of.movement == Movement::Cars && !line.contains('o') && parse((0, &line)).is_ok_and(same)).then_some(line)
}
