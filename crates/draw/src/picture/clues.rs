//! A clue puzzle, fit to print and to fill in with a pencil.

use crate::{Colour, Scene};
use ktour_problem::{Problem, Square};

use super::page::{FAINT, fitted, frame, rules};
use super::stage::{LIGHT, Stage};

/// The grid of a problem in black and white, with its clues, and its ends as the first and the last number.
pub fn clue_grid(problem: &Problem, caption: &str) -> Scene {
    let mut stage = Stage::board(problem, |_, cells| {
        cells.colours.iter_mut().filter(|colour| **colour == LIGHT).for_each(|colour| *colour = Colour::WHITE);
    });
    let (corner, cell) = (stage.page.corner, stage.cell);
    let (rows, cols) = (problem.board().rows(), problem.board().cols());
    let size = [cols, rows].map(|side| side as f32 * cell);
    if cell >= 8.0 {
        stage.page.shapes.extend([rules(corner, [rows, cols], cell, FAINT), frame(corner, size, 3.0, Colour::INK)]);
    }
    number(&mut stage, steps(problem));
    stage.page.finish(caption)
}

/// The clues, and the ends as the first and the last step.
pub(crate) fn steps(problem: &Problem) -> impl Iterator<Item = (u64, Square)> {
    let ends = [(1, problem.start()), (problem.square_count(), problem.end())];
    problem.clues().iter().copied().chain(ends.into_iter().filter_map(|(step, end)| Some((step, end?))))
}

/// Writes numbers in their squares.
pub(crate) fn number(stage: &mut Stage, numbers: impl Iterator<Item = (u64, Square)>) {
    for (step, square) in numbers {
        let label = fitted(stage.centre(square), step.to_string(), 0.42 * stage.cell, 0.85 * stage.cell, Colour::INK);
        stage.page.shapes.push(label);
    }
}
