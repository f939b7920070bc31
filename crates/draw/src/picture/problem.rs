//! A problem without a tour drawn on it: as a clue grid to print, or marked with the witness that it is infeasible.
//!
//! Of a problem's rules only the clues are drawn. The caption states the others.

use std::collections::HashSet;
use std::iter;

use ktour_problem::{Board, Piece, Problem, Square};
use ktour_verify::Tour;

use super::diagram::Diagram;
use super::look::{Look, Style};
use super::marks::{ALERT, BLUE, FAINT, LIGHT, Mark, cross, disc, end_mark, fitted, lines, start_mark, tile};
use crate::{Colour, Scene};

/// The ground of a clue in print.
const GIVEN: Colour = Colour::hex(0xe4e4e4);

/// More marks than this in one group could not be told apart, so only a sample of them is drawn.
const MAX_MARKS: usize = 50_000;

/// The marks of a witness's first, second and third group.
const GROUP_MARKS: [Mark; 3] = [
    |at, radius| {
        // In a small disc the cross would wash out the colour.
        let cross = (radius >= 8.0).then(|| cross(at, 0.3 * radius, Colour::WHITE));
        iter::once(disc(at, 0.75 * radius, ALERT)).chain(cross).collect()
    },
    |at, radius| vec![tile(at, 0.5 * radius, BLUE)],
    |at, radius| vec![disc(at, 0.35 * radius, Colour::hex(0x009e73))],
];

/// The board in black and white, with its clues, and its ends as the first and the last number.
pub fn clue_grid(problem: &Problem, look: Look, caption: &str) -> Scene {
    numbered_grid(problem, &problem.known_steps(), look).page.finish(caption)
}

/// The same with every number of the tour.
pub fn solved_grid(tour: &Tour, look: Look, caption: &str) -> Scene {
    numbered_grid(tour.problem(), &Vec::from_iter((1..).zip(tour.squares())), look).page.finish(caption)
}

/// Outside the colour style, the squares of the problem's clues are shaded.
fn numbered_grid<'a>(problem: &'a Problem, numbers: &[(u64, Square)], look: Look) -> Diagram<'a> {
    let mut diagram = Diagram::new(problem, look, iter::empty(), |diagram, cells| {
        cells.colours.iter_mut().filter(|colour| **colour == LIGHT).for_each(|colour| *colour = Colour::WHITE);
        let clues = problem.known_steps().into_iter().filter(|_| !look.is_coloured());
        clues.for_each(|(_, square)| diagram.paint(cells, square, GIVEN));
    });
    diagram.rule(FAINT, 3.0);
    write_numbers(&mut diagram, numbers);
    diagram
}

/// The moves of a piece from the middle of a small board, unless its leaps are too long for one.
pub fn piece_moves(piece: &Piece) -> Option<Scene> {
    let reach = piece.leaps().iter().map(|&(_, long)| u64::from(long)).max().filter(|&reach| reach <= 5)?.max(2);
    let problem = Problem::builder(Board::new(2 * reach + 1, 2 * reach + 1).ok()?).piece(piece.clone()).build().ok()?;
    let (mut diagram, middle) = (numbered_grid(&problem, &[], Look::bare(Style::Print)), Square::new(reach, reach));
    let (cell, centre, moves) = (diagram.cell, diagram.centre(middle), problem.moves());
    diagram.draw_moves(moves.from(middle).map(|to| (middle, to)), cell / 30.0, Colour::INK);
    let dots = Vec::from_iter(moves.from(middle).map(|to| disc(diagram.centre(to), cell / 7.0, Colour::INK)));
    let symbol = match piece.to_string().as_str() {
        "knight" => "♞",
        "king" => "♚",
        _ => "●",
    };
    let symbol = fitted(centre, symbol.into(), 0.8 * cell, cell, Colour::INK);
    diagram.page.shapes.extend(dots.into_iter().chain([disc(centre, 0.45 * cell, Colour::WHITE), symbol]));
    Some(diagram.page.finish(""))
}

/// The problem with its ends, its clues and the parts of a witness, any of which may be empty.
///
/// `groups` are up to three sets of squares, each with its entry in the legend, the most important first. `forced`
/// are moves that every tour would have to make, and `inner` are the moves within each component of the second group.
pub fn marked_problem(
    problem: &Problem,
    groups: &[(&str, &[Square])],
    forced: &[(Square, Square)],
    inner: &[(Square, Square)],
    look: Look,
    caption: &str,
) -> Scene {
    let mut diagram = Diagram::plain(problem, look.without_lines(), iter::empty(), |_, _| {});
    let cell = diagram.cell;
    for (moves, width, colour) in [(inner, 0.5, BLUE), (forced, 1.0, Colour::INK)] {
        diagram.draw_moves(moves.iter().copied().take(MAX_MARKS), width * diagram.line_width(), colour);
    }
    let ends: [(_, Mark, _); 2] = [(problem.start(), start_mark, "start"), (problem.end(), end_mark, "end")];
    for (end, mark, meaning) in ends {
        let Some(end) = end else { continue };
        diagram.page.shapes.extend(mark(diagram.centre(end), diagram.mark_radius()));
        diagram.page.key(mark, meaning);
    }
    let numbers = if problem.clues().is_empty() || cell < 20.0 { Vec::new() } else { problem.known_steps() };
    let numbered: HashSet<_> = numbers.iter().map(|&(_, square)| square).collect();
    let groups: Vec<_> = groups.iter().zip(GROUP_MARKS).filter(|((_, squares), _)| !squares.is_empty()).collect();
    for ((_, squares), mark) in groups.iter().rev() {
        // A few marks may be larger than their squares, so that they can be found on a large board.
        let share = if cell < 20.0 { 0.7 } else { 0.4 };
        let radius = if squares.len() <= 8 { diagram.mark_radius() } else { (share * cell).max(2.0) };
        for square in squares.iter().step_by(squares.len().div_ceil(MAX_MARKS)) {
            // A clue's number takes the middle of its square, so the mark moves to a corner.
            let (aside, radius) = if numbered.contains(square) { (0.3 * cell, 0.6 * radius) } else { (0.0, radius) };
            let [x, y] = diagram.centre(*square);
            diagram.page.shapes.extend(mark([x + aside, y - aside], radius));
        }
    }
    for ((meaning, _), mark) in groups {
        diagram.page.key(|at, radius| mark(at, 1.3 * radius), meaning);
    }
    let forced_meaning = if diagram.is_graph() { "forced edge" } else { "forced move" };
    for (moves, width, colour, meaning) in
        [(inner, 2.0, BLUE, "in one part"), (forced, 3.0, Colour::INK, forced_meaning)]
    {
        if !moves.is_empty() {
            diagram.page.key(|[x, y], half| vec![lines(vec![[[x - half, y], [x + half, y]]], width, colour)], meaning);
        }
    }
    write_numbers(&mut diagram, &numbers);
    diagram.page.finish(caption)
}

fn write_numbers(diagram: &mut Diagram, numbers: &[(u64, Square)]) {
    let cell = diagram.cell;
    for &(step, square) in numbers {
        let label = fitted(diagram.centre(square), step.to_string(), 0.42 * cell, 0.85 * cell, Colour::INK);
        diagram.page.shapes.push(label);
    }
}
