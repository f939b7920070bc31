//! Why no tour exists, shown on the board.

use ktour_board::{Problem, Square};
use ktour_draw::{Colour, Point, Scene, Shape};

use crate::page::{ALERT, cross, disc, lines, tile};
use crate::path::{end_mark, start_mark};
use crate::stage::Stage;

/// Okabe and Ito's blue.
const CALM: Colour = Colour::hex(0x0072b2);

/// A group with more squares is too many marks to tell apart, so only so many are drawn.
const MOST_MARKS: usize = 50_000;

/// The squares and moves that a reason speaks of.
#[derive(Clone, Copy, Debug, Default)]
pub struct Witness<'a> {
    /// Up to three sets of squares, each with what they are, the culprits first.
    pub groups: &'a [(&'a str, &'a [Square])],
    /// Moves that every tour would have to make.
    pub forced: &'a [(Square, Square)],
}

/// The problem with a witness marked on it. With an empty one, it is the bare problem.
pub fn witness(problem: &Problem, witness: Witness, caption: &str) -> Scene {
    let mut stage = Stage::new(problem, std::iter::empty());
    let mut strokes = Vec::new();
    witness.forced.iter().take(MOST_MARKS).for_each(|&(from, to)| stage.trace(from, to, &mut strokes));
    stage.page.shapes.push(lines(strokes, stage.line_width(), Colour::INK));
    let ends: [(_, Mark, _); 2] = [(problem.start(), start_mark, "start"), (problem.end(), end_mark, "end")];
    for (end, mark, meaning) in ends {
        let Some(end) = end else { continue };
        stage.page.shapes.extend(mark(stage.centre(end), stage.mark_radius()));
        stage.page.key(mark, meaning);
    }
    let marks: [Mark; 3] = [
        |at, radius| vec![disc(at, 0.75 * radius, ALERT), cross(at, 0.3 * radius, Colour::WHITE)],
        |at, radius| vec![tile(at, 0.5 * radius, CALM)],
        |at, radius| vec![disc(at, 0.35 * radius, Colour::hex(0x009e73))],
    ];
    let groups: Vec<_> = witness.groups.iter().zip(marks).filter(|(group, _)| !group.1.is_empty()).collect();
    for &(&(_, squares), mark) in groups.iter().rev() {
        // A few marks may be larger than their squares, so that they are found on a large board.
        let radius = if squares.len() <= 8 { stage.mark_radius() } else { (0.4 * stage.cell).max(2.0) };
        let every = squares.len().div_ceil(MOST_MARKS);
        let shapes: Vec<_> = squares.iter().step_by(every).flat_map(|&at| mark(stage.centre(at), radius)).collect();
        stage.page.shapes.extend(shapes);
    }
    for (&(meaning, _), mark) in groups {
        stage.page.key(|at, radius| mark(at, 1.3 * radius), meaning);
    }
    if !witness.forced.is_empty() {
        stage
            .page
            .key(|[x, y], half| vec![lines(vec![[[x - half, y], [x + half, y]]], 3.0, Colour::INK)], "forced move");
    }
    crate::clues::number(&mut stage, problem.clues().iter().copied());
    stage.page.finish(caption)
}

/// Shapes for a centre and a radius.
type Mark = fn(Point, f32) -> Vec<Shape>;
