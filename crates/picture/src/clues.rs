//! A clue puzzle, fit to print and to fill in with a pencil.

use ktour_board::{Problem, Square};
use ktour_draw::{Colour, Scene};

use crate::page::{FAINT, fitted, frame, lines};
use crate::stage::{LIGHT, Stage};

/// The grid of a problem in black and white, with its clues, and its ends as the first and the last number.
pub fn clue_grid(problem: &Problem, caption: &str) -> Scene {
    let mut stage = Stage::board(problem, |_, cells| {
        cells.colours.iter_mut().filter(|colour| **colour == LIGHT).for_each(|colour| *colour = Colour::WHITE);
    });
    let ([left, top], cell) = (stage.page.corner, stage.cell);
    let (rows, cols) = (problem.board().rows(), problem.board().cols());
    let size = [cols, rows].map(|side| side as f32 * cell);
    if cell >= 8.0 {
        let across = (1..rows).map(|row| top + row as f32 * cell).map(|y| [[left, y], [left + size[0], y]]);
        let down = (1..cols).map(|col| left + col as f32 * cell).map(|x| [[x, top], [x, top + size[1]]]);
        stage
            .page
            .shapes
            .extend([lines(across.chain(down).collect(), 1.0, FAINT), frame([left, top], size, 3.0, Colour::INK)]);
    }
    let ends = [(1, problem.start()), (problem.square_count(), problem.end())];
    let ends = ends.into_iter().filter_map(|(step, end)| Some((step, end?)));
    number(&mut stage, problem.clues().iter().copied().chain(ends));
    stage.page.finish(caption)
}

/// Writes numbers in their squares.
pub(crate) fn number(stage: &mut Stage, numbers: impl Iterator<Item = (u64, Square)>) {
    for (step, square) in numbers {
        let label = fitted(stage.centre(square), step.to_string(), 0.42 * stage.cell, 0.85 * stage.cell, Colour::INK);
        stage.page.shapes.push(label);
    }
}
