//! Why no tour exists, shown on the board.

use std::collections::HashMap;

use crate::{Colour, Point, Scene, Shape};
use ktour_problem::{Problem, Square};

use super::clues::{number, steps};
use super::page::{ALERT, cross, disc, lines, tile};
use super::path::{end_mark, start_mark};
use super::stage::Stage;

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
    /// Moves that hold together each part of the second set.
    pub ties: &'a [(Square, Square)],
}

/// The problem with a witness marked on it. With an empty one, it is the bare problem.
pub fn witness(problem: &Problem, witness: Witness, caption: &str) -> Scene {
    let mut stage = Stage::new(problem, std::iter::empty());
    for (moves, width, colour) in [(witness.ties, 0.5, CALM), (witness.forced, 1.0, Colour::INK)] {
        let mut strokes = Vec::new();
        moves.iter().take(MOST_MARKS).for_each(|&(from, to)| stage.trace(from, to, &mut strokes));
        stage.page.shapes.push(lines(strokes, width * stage.line_width(), colour));
    }
    let ends: [(_, Mark, _); 2] = [(problem.start(), start_mark, "start"), (problem.end(), end_mark, "end")];
    for (end, mark, meaning) in ends {
        let Some(end) = end else { continue };
        stage.page.shapes.extend(mark(stage.centre(end), stage.mark_radius()));
        stage.page.key(mark, meaning);
    }
    let marks: [Mark; 3] = [
        |at, radius| {
            // In a small disc the cross would wash out the colour.
            let cross = (radius >= 8.0).then(|| cross(at, 0.3 * radius, Colour::WHITE));
            [disc(at, 0.75 * radius, ALERT)].into_iter().chain(cross).collect()
        },
        |at, radius| vec![tile(at, 0.5 * radius, CALM)],
        |at, radius| vec![disc(at, 0.35 * radius, Colour::hex(0x009e73))],
    ];
    let has_clues = !problem.clues().is_empty() && stage.cell >= 20.0;
    let numbered: HashMap<_, _> = steps(problem).filter(|_| has_clues).map(|(step, square)| (square, step)).collect();
    let groups: Vec<_> = witness.groups.iter().zip(marks).filter(|(group, _)| !group.1.is_empty()).collect();
    for &(&(_, squares), mark) in groups.iter().rev() {
        // A few marks may be larger than their squares, so that they are found on a large board.
        let share = if stage.cell < 20.0 { 0.7 } else { 0.4 };
        let radius = if squares.len() <= 8 { stage.mark_radius() } else { (share * stage.cell).max(2.0) };
        let place = |square: &Square| {
            let ([x, y], aside) = (stage.centre(*square), 0.3 * stage.cell);
            // A clue's number has the middle of its square.
            if numbered.contains_key(square) {
                mark([x + aside, y - aside], 0.6 * radius)
            } else {
                mark([x, y], radius)
            }
        };
        let every = squares.len().div_ceil(MOST_MARKS);
        let shapes: Vec<_> = squares.iter().step_by(every).flat_map(place).collect();
        stage.page.shapes.extend(shapes);
    }
    for (&(meaning, _), mark) in groups {
        stage.page.key(|at, radius| mark(at, 1.3 * radius), meaning);
    }
    if !witness.ties.is_empty() {
        stage.page.key(|at, half| dash(at, half, 2.0, CALM), "in one part");
    }
    if !witness.forced.is_empty() {
        let meaning = if problem.network().is_some() { "forced edge" } else { "forced move" };
        stage.page.key(|at, half| dash(at, half, 3.0, Colour::INK), meaning);
    }
    number(&mut stage, steps(problem).filter(|_| has_clues));
    stage.page.finish(caption)
}

fn dash([x, y]: Point, half: f32, width: f32, colour: Colour) -> Vec<Shape> {
    vec![lines(vec![[[x - half, y], [x + half, y]]], width, colour)]
}

/// Shapes for a centre and a radius.
type Mark = fn(Point, f32) -> Vec<Shape>;
