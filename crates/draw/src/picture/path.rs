//! A tour, or a sequence of squares that claims to be one, coloured by step.

use std::collections::HashSet;

use ktour_problem::{Problem, Square};
use ktour_verify::Tour;

use super::diagram::Diagram;
use super::look::{Look, Style};
use super::marks::{ALERT, BLUE, cross, disc, end_mark, fitted, lines, outline, start_mark};
use crate::{Colour, Film, Frame, Point, Scene, Shape};

/// The colour scale is cut into this many bands, so that the moves of one colour can be one shape.
const BANDS: u64 = 256;

/// Squares at least this large, in pixels, show their numbers.
const NUMBERED: f32 = 30.0;

/// Squares smaller than this have no room for lines, and take the colour of their step instead.
const LINED: f32 = 6.0;

/// More unvisited squares than this could not be told apart, so only a sample of them is marked.
const MAX_UNVISITED: u64 = 50_000;

/// A sequence of squares to draw. Steps count from 0.
pub struct Path<'a> {
    /// The board and the piece.
    pub problem: &'a Problem,
    /// Lists the squares in order. They may be off the board or repeated, and too many to hold.
    pub squares: Box<dyn Fn() -> Box<dyn Iterator<Item = Square> + 'a> + 'a>,
    /// The number of squares.
    pub len: u64,
    /// The number to show on each square, where they are not 1, 2, 3 and so on.
    pub numbers: Option<Vec<u64>>,
    /// Whether to draw the move from the last square back to the first.
    pub closed: bool,
    /// The move that breaks a rule, or one square twice if the square is at fault.
    pub fault: Option<[Square; 2]>,
    /// Whether `fault` is the dead end of a walk, in which case the squares that it missed are marked too.
    pub is_stuck: bool,
}

impl<'a> Path<'a> {
    /// A verified tour. Its closing move is drawn only if the problem asks for one.
    pub fn of_tour(tour: &'a Tour) -> Self {
        let (problem, len, closed) = (tour.problem(), tour.len(), tour.problem().is_closed());
        let squares = Box::new(|| Box::new(tour.squares()) as _);
        Self { problem, squares, len, numbers: None, closed, fault: None, is_stuck: false }
    }

    /// A walk that could not go on from `dead_end`.
    pub fn of_walk(walk: &'a Tour, dead_end: Option<Square>) -> Self {
        Self { fault: dead_end.map(|square| [square; 2]), is_stuck: true, ..Self::of_tour(walk) }
    }

    /// The whole path in one picture.
    pub fn scene(&self, look: Look, caption: &str) -> Scene {
        let (mut diagram, colours) = self.diagram(look);
        let (mut shapes, mut strokes, mut previous, mut band) = (Vec::new(), Vec::new(), None, 0);
        for (step, square) in self.steps().take_while(|_| is_lined(&diagram)) {
            if self.band(step) != band {
                shapes.push(lines(std::mem::take(&mut strokes), path_width(&diagram), colours[band]));
                band = self.band(step);
            }
            self.trace(&diagram, previous.replace(square).filter(|_| self.follows(step)), square, &mut strokes);
        }
        shapes.push(lines(strokes, path_width(&diagram), colours[band]));
        let ends = self.ends();
        shapes.extend(self.closing_move(&diagram, ends).into_iter().chain(self.faulty_move(&diagram)));
        if is_numbered(&diagram) {
            shapes.extend(self.steps().flat_map(|(step, square)| self.step_mark(&diagram, step, square, &colours)));
        } else if let Some([first, last]) = ends {
            shapes.extend(self.step_mark(&diagram, self.len - 1, last, &colours));
            shapes.extend(self.step_mark(&diagram, 0, first, &colours));
        }
        shapes.extend(self.unvisited_marks(&diagram).into_iter().chain(self.fault_boxes(&diagram)));
        diagram.page.shapes.extend(shapes);
        self.finish(diagram, caption)
    }

    /// The path as a film, with a frame for each square.
    pub fn film(&self, look: Look, caption: &str) -> Film {
        let (diagram, colours) = self.diagram(look);
        let (mut frames, mut previous, mut here) = (Vec::new(), None, diagram.page.corner);
        for (step, square) in self.steps() {
            let mut strokes = Vec::new();
            self.trace(&diagram, previous.replace(square).filter(|_| self.follows(step)), square, &mut strokes);
            let mut marks = vec![lines(strokes, path_width(&diagram), colours[self.band(step)])];
            if is_numbered(&diagram) || step == 0 || step + 1 == self.len {
                marks.extend(self.step_mark(&diagram, step, square, &colours));
            }
            here = if diagram.contains(square) { diagram.centre(square) } else { here };
            let caption = format!("step {} of {}: {}", self.number(step), self.len, self.problem.name(square));
            frames.push(Frame { caption, marks, actor: 0, route: vec![here] });
        }
        let mut last = frames.pop().unwrap_or_else(|| Frame { route: vec![here], ..Frame::default() });
        last.marks.extend(self.closing_move(&diagram, self.ends()).into_iter().chain(self.faulty_move(&diagram)));
        // A film's lines lie under its other marks, so the disc behind a cross would hide it.
        last.marks.extend(self.fault_boxes(&diagram).into_iter().filter(|shape| matches!(shape, Shape::Lines { .. })));
        last.marks.extend(self.unvisited_marks(&diagram));
        frames.push(last);
        frames.iter_mut().for_each(|frame| look.tone(&mut frame.marks));
        let half = 1.2 * diagram.mark_radius();
        let cursor =
            outline([-half; 2], [2.0 * half; 2], half / 8.0, if look.is_coloured() { BLUE } else { BLUE.grey() });
        Film { backdrop: self.finish(diagram, caption), actors: vec![vec![cursor]], frames, opens_at_end: true }
    }

    fn steps(&self) -> impl Iterator<Item = (u64, Square)> {
        (0..).zip((self.squares)())
    }

    fn ends(&self) -> Option<[Square; 2]> {
        Some([(self.squares)().next()?, (self.squares)().last()?])
    }

    fn number(&self, step: u64) -> u64 {
        self.numbers.as_ref().map_or(step + 1, |numbers| numbers[step as usize])
    }

    /// Whether a move leads to the square at `step` from the one before.
    fn follows(&self, step: u64) -> bool {
        step > 0 && self.number(step) == self.number(step - 1) + 1
    }

    fn band(&self, step: u64) -> usize {
        (step * (BANDS - 1) / self.len.saturating_sub(1).max(1)) as usize
    }

    /// The board, and the colour of each band. Lines are black unless the look is coloured.
    fn diagram(&self, look: Look) -> (Diagram<'_>, Vec<Colour>) {
        let colours = Colour::bands(BANDS);
        let mut diagram = Diagram::plain(self.problem, look, (self.squares)(), |diagram, cells| {
            let painted = self.steps().take_while(|_| !is_lined(diagram));
            for (step, square) in painted.filter(|&(_, square)| diagram.contains(square)) {
                diagram.paint(cells, square, colours[self.band(step)]);
            }
        });
        if is_lined(&diagram) {
            diagram.mark_symmetry();
            return (diagram, if look.is_coloured() { colours } else { vec![Colour::INK; colours.len()] });
        }
        (diagram, colours)
    }

    /// Appends the strokes of a move, unless it leaves the diagram or is the one at fault.
    fn trace(&self, diagram: &Diagram, from: Option<Square>, to: Square, strokes: &mut Vec<[Point; 2]>) {
        let Some(from) = from else { return };
        if diagram.contains(from) && diagram.contains(to) && self.fault != Some([from, to]) {
            diagram.trace(from, to, strokes);
        }
    }

    fn closing_move(&self, diagram: &Diagram, ends: Option<[Square; 2]>) -> Option<Shape> {
        let ([first, last], mut strokes) = (ends.filter(|_| self.closed)?, Vec::new());
        self.trace(diagram, Some(last), first, &mut strokes);
        let colour = if diagram.page.look.is_coloured() { Colour::scale(1.0) } else { Colour::INK };
        Some(lines(strokes, path_width(diagram), colour))
    }

    /// The mark on a square, with its number if that fits. The start has a round rim, and the end a square one.
    fn step_mark(&self, diagram: &Diagram, step: u64, square: Square, colours: &[Colour]) -> Vec<Shape> {
        if !diagram.contains(square) {
            return Vec::new();
        }
        let (centre, outer, colour) = (diagram.centre(square), diagram.mark_radius(), colours[self.band(step)]);
        let style = diagram.page.look.style;
        if style == Style::Lines {
            return Vec::from_iter((!self.closed).then(|| disc(centre, 1.8 * path_width(diagram), Colour::INK)));
        }
        let mut shapes = match step {
            0 => start_mark(centre, outer),
            _ if step + 1 == self.len => end_mark(centre, outer),
            _ => Vec::new(),
        };
        let radius = outer * if self.len < 1000 || diagram.cell < NUMBERED { 0.68 } else { 0.8 };
        let is_hollow = style == Style::Print && is_numbered(diagram);
        let colour = if is_hollow { Colour::WHITE } else { colour };
        shapes.extend((is_hollow && shapes.is_empty()).then(|| disc(centre, radius + 1.2, Colour::INK)));
        shapes.push(disc(centre, radius, colour));
        if is_numbered(diagram) {
            shapes.push(fitted(centre, self.number(step).to_string(), 1.05 * radius, 1.8 * radius, colour.contrast()));
        }
        shapes
    }

    fn faulty_squares(&self, diagram: &Diagram) -> Vec<Square> {
        self.fault.into_iter().flatten().filter(|&square| diagram.contains(square)).collect()
    }

    /// A dashed line for the move at fault. A misnumbered grid has none, since its two squares are not a move.
    fn faulty_move(&self, diagram: &Diagram) -> Option<Shape> {
        let [from, to] = self.faulty_squares(diagram)[..] else { return None };
        let strokes = vec![[diagram.centre(from), diagram.centre(to)]];
        let line = Shape::Lines { strokes, width: fault_width(diagram), colour: ALERT, dashed: true };
        (self.numbers.is_none() && from != to).then_some(line)
    }

    /// A crossed box around the square at fault, or around both squares of a misnumbered grid.
    fn fault_boxes(&self, diagram: &Diagram) -> Vec<Shape> {
        let half = 1.15 * diagram.mark_radius();
        let boxed = self.faulty_squares(diagram).into_iter().rev().take(1 + usize::from(self.numbers.is_some()));
        let marks = |[x, y]: Point| {
            [
                outline([x - half, y - half], [2.0 * half; 2], fault_width(diagram), ALERT),
                disc([x + half, y - half], 0.5 * half, Colour::WHITE),
                cross([x + half, y - half], 0.3 * half, ALERT),
            ]
        };
        boxed.flat_map(|square| marks(diagram.centre(square))).collect()
    }

    /// A ring on each square that a stuck walk has missed.
    fn unvisited_marks(&self, diagram: &Diagram) -> Vec<Shape> {
        let missed = if self.is_stuck { self.problem.square_count() - self.len } else { 0 };
        if missed == 0 {
            return Vec::new();
        }
        let visited: HashSet<_> = (self.squares)().collect();
        let unvisited = self.problem.board().squares().filter(|square| !visited.contains(square));
        // A few marks may be larger than their squares, so that they can be found on a large board.
        let radius = if missed <= 8 { diagram.mark_radius() } else { (0.4 * diagram.cell).max(3.0) };
        let sample = unvisited.step_by(missed.div_ceil(MAX_UNVISITED) as usize);
        sample.flat_map(|square| unvisited_mark(diagram.centre(square), radius)).collect()
    }

    fn finish(&self, mut diagram: Diagram, caption: &str) -> Scene {
        let [first, last] = [0, self.len.saturating_sub(1)].map(|step| self.number(step));
        if diagram.page.look.is_coloured() || !is_lined(&diagram) {
            diagram.page.scale(format!("step {first}"), last.to_string());
        }
        if diagram.page.look.style != Style::Lines {
            diagram.page.key(start_mark, "start");
            diagram.page.key(end_mark, "end");
        }
        if self.fault.is_some() {
            let meaning = if self.is_stuck { "dead end" } else { "fault" };
            diagram.page.key(|centre, radius| vec![cross(centre, 0.7 * radius, ALERT)], meaning);
        }
        if self.is_stuck && self.len < self.problem.square_count() {
            diagram.page.key(unvisited_mark, "not visited");
        }
        diagram.page.finish(caption)
    }
}

fn unvisited_mark(centre: Point, radius: f32) -> Vec<Shape> {
    vec![disc(centre, 0.8 * radius, ALERT), disc(centre, 0.45 * radius, Colour::WHITE)]
}

fn fault_width(diagram: &Diagram) -> f32 {
    (1.3 * diagram.line_width()).max(diagram.mark_radius() / 6.0)
}

fn is_lined(diagram: &Diagram) -> bool {
    diagram.cell >= LINED || diagram.is_graph()
}

fn is_numbered(diagram: &Diagram) -> bool {
    diagram.cell >= NUMBERED && diagram.page.look.style != Style::Lines
}

/// Black lines are thinner beside numbers, so that those stand out.
fn path_width(diagram: &Diagram) -> f32 {
    let is_light = diagram.page.look.style == Style::Print && is_numbered(diagram);
    diagram.line_width() * if is_light { 0.45 } else { 1.0 }
}
