//! A tour, or a path that claims to be one, coloured by step.

use crate::{Colour, Film, Frame, Point, Scene, Shape};
use ktour_problem::{Problem, Square};

use super::page::{ALERT, cross, disc, fitted, frame, lines, tile};
use super::stage::Stage;

/// The scale is cut into this many colours, so that the moves of one colour can be one shape.
const BANDS: u64 = 256;

/// Squares this large, in pixels, show their numbers, and smaller ones than this are too small for lines.
const NUMBERED: f32 = 30.0;
const LINED: f32 = 6.0;

/// What to draw of a sequence of squares.
pub struct Path<'a> {
    /// The board and the piece.
    pub problem: &'a Problem,
    /// The squares, in order. They may be off the board or repeated.
    pub squares: &'a dyn Fn() -> Box<dyn Iterator<Item = Square> + 'a>,
    /// How many there are.
    pub len: u64,
    /// The number of each, where they are not 1, 2, 3 and so on.
    pub numbers: Option<Vec<u64>>,
    /// Whether to draw the move from the last back to the first.
    pub closed: bool,
    /// The move that breaks a rule, or one square twice if the fault is the square's.
    pub fault: Option<[Square; 2]>,
    /// The words under the picture.
    pub caption: &'a str,
}

impl Path<'_> {
    /// The whole path in one picture.
    pub fn scene(&self) -> Scene {
        let colours = self.colours();
        let mut stage = self.stage(&colours);
        let (mut strokes, mut latest, mut band) = (Vec::new(), None, 0);
        let lined = is_lined(&stage);
        for (step, square) in (0..).zip((self.squares)()).take_while(|_| lined) {
            if self.band(step) != band {
                stage.page.shapes.push(lines(std::mem::take(&mut strokes), stage.line_width(), colours[band]));
                band = self.band(step);
            }
            self.trace(&stage, latest.replace(square).filter(|_| self.follows(step)), square, &mut strokes);
        }
        stage.page.shapes.push(lines(strokes, stage.line_width(), colours[band]));
        let ends = self.ends();
        let mut shapes = self.closing(&stage, ends);
        shapes.extend(self.false_move(&stage));
        for (step, square) in (0..).zip((self.squares)()).take_while(|_| stage.cell >= NUMBERED) {
            shapes.extend(self.station(&stage, step, square, &colours));
        }
        for (step, end) in [self.len.saturating_sub(1), 0].into_iter().zip(ends.into_iter().flatten().rev()) {
            shapes.extend(self.station(&stage, step, end, &colours).into_iter().filter(|_| stage.cell < NUMBERED));
        }
        shapes.extend(self.alarm(&stage));
        stage.page.shapes.extend(shapes);
        self.finish(stage)
    }

    /// The path as it is walked, a frame for each square.
    pub fn film(&self) -> Film {
        let colours = self.colours();
        let stage = self.stage(&colours);
        let (mut frames, mut latest, mut here) = (Vec::new(), None, stage.page.corner);
        for (step, square) in (0..).zip((self.squares)()) {
            let mut strokes = Vec::new();
            self.trace(&stage, latest.replace(square).filter(|_| self.follows(step)), square, &mut strokes);
            let mut marks = vec![lines(strokes, stage.line_width(), colours[self.band(step)])];
            if stage.cell >= NUMBERED || step == 0 || step + 1 == self.len {
                marks.extend(self.station(&stage, step, square, &colours));
            }
            here = if stage.holds(square) { stage.centre(square) } else { here };
            let caption = format!("step {} of {}: {}", self.number(step), self.len, self.problem.name(square));
            frames.push(Frame { caption, marks, actor: 0, route: vec![here] });
        }
        if frames.is_empty() {
            frames.push(Frame { caption: String::new(), marks: Vec::new(), actor: 0, route: vec![here] });
        }
        let mut ending = self.closing(&stage, self.ends());
        // A film's lines lie under its other marks, so the cross must do without its backing.
        let alarm = self.alarm(&stage).into_iter().filter(|shape| matches!(shape, Shape::Lines { .. }));
        ending.extend(self.false_move(&stage).into_iter().chain(alarm));
        frames.last_mut().into_iter().for_each(|last| last.marks.extend(ending.iter().cloned()));
        let half = 1.2 * stage.mark_radius();
        let cursor = frame([-half; 2], [2.0 * half; 2], half / 8.0, Colour::hex(0x0072b2));
        Film { backdrop: self.finish(stage), actors: vec![vec![cursor]], frames, opens_at_end: true }
    }

    fn colours(&self) -> Vec<Colour> {
        (0..BANDS).map(|band| Colour::scale(band as f64 / (BANDS - 1) as f64)).collect()
    }

    fn number(&self, step: u64) -> u64 {
        self.numbers.as_ref().map_or(step + 1, |numbers| numbers[step as usize])
    }

    /// Whether a move leads to the square at `step` from the one before.
    fn follows(&self, step: u64) -> bool {
        step > 0 && self.number(step) == self.number(step - 1) + 1
    }

    /// The colour's number for a step from 0.
    fn band(&self, step: u64) -> usize {
        (step * (BANDS - 1) / self.len.saturating_sub(1).max(1)) as usize
    }

    /// Where squares are too small for lines, they take the colour themselves.
    fn stage(&self, colours: &[Colour]) -> Stage<'_> {
        if self.problem.network().is_some() {
            return Stage::new(self.problem, (self.squares)());
        }
        Stage::board(self.problem, |stage, cells| {
            if is_lined(stage) {
                return stage.chequer(cells);
            }
            for (step, square) in (0..).zip((self.squares)()).filter(|&(_, square)| stage.holds(square)) {
                stage.paint(cells, square, colours[self.band(step)]);
            }
        })
    }

    fn ends(&self) -> Option<[Square; 2]> {
        Some([(self.squares)().next()?, (self.squares)().last()?])
    }

    fn trace(&self, stage: &Stage, from: Option<Square>, to: Square, strokes: &mut Vec<[Point; 2]>) {
        let is_drawn = |&from: &Square| stage.holds(from) && stage.holds(to) && self.fault != Some([from, to]);
        from.filter(is_drawn).into_iter().for_each(|from| stage.trace(from, to, strokes));
    }

    fn closing(&self, stage: &Stage, ends: Option<[Square; 2]>) -> Vec<Shape> {
        let Some([first, last]) = ends.filter(|_| self.closed) else { return Vec::new() };
        let mut strokes = Vec::new();
        self.trace(stage, Some(last), first, &mut strokes);
        vec![lines(strokes, stage.line_width(), Colour::scale(1.0))]
    }

    /// The mark on a square, with its number if that fits. The start has a round rim, and the end a square one.
    fn station(&self, stage: &Stage, step: u64, square: Square, colours: &[Colour]) -> Vec<Shape> {
        if !stage.holds(square) {
            return Vec::new();
        }
        let (centre, outer, colour) = (stage.centre(square), stage.mark_radius(), colours[self.band(step)]);
        let mut shapes = match step {
            0 => start_mark(centre, outer),
            _ if step + 1 == self.len => end_mark(centre, outer),
            _ => Vec::new(),
        };
        let radius = outer * if self.len < 1000 || stage.cell < NUMBERED { 0.68 } else { 0.8 };
        shapes.push(disc(centre, radius, colour));
        if stage.cell >= NUMBERED {
            shapes.push(fitted(centre, self.number(step).to_string(), 1.05 * radius, 1.8 * radius, colour.contrast()));
        }
        shapes
    }

    /// The squares of the fault that have a place.
    fn culprits(&self, stage: &Stage) -> Vec<Square> {
        self.fault.into_iter().flatten().filter(|&square| stage.holds(square)).collect()
    }

    /// The move at fault. In a misnumbered grid the two squares are no move.
    fn false_move(&self, stage: &Stage) -> Option<Shape> {
        let [from, to] = self.culprits(stage)[..] else { return None };
        let strokes = vec![[stage.centre(from), stage.centre(to)]];
        let line = Shape::Lines { strokes, width: alarm_width(stage), colour: ALERT, dashed: true };
        (self.numbers.is_none() && from != to).then_some(line)
    }

    /// A box round the square at fault, or round both of a misnumbered grid.
    fn alarm(&self, stage: &Stage) -> Vec<Shape> {
        let half = 1.15 * stage.mark_radius();
        let boxed = self.culprits(stage).into_iter().rev().take(1 + usize::from(self.numbers.is_some()));
        let marks = |[x, y]: Point| {
            [
                frame([x - half, y - half], [2.0 * half; 2], alarm_width(stage), ALERT),
                disc([x + half, y - half], 0.5 * half, Colour::WHITE),
                cross([x + half, y - half], 0.3 * half, ALERT),
            ]
        };
        boxed.flat_map(|square| marks(stage.centre(square))).collect()
    }

    fn finish(&self, mut stage: Stage) -> Scene {
        let [first, last] = [0, self.len.saturating_sub(1)].map(|step| self.number(step));
        stage.page.scale(format!("step {first}"), last.to_string());
        stage.page.key(start_mark, "start");
        stage.page.key(end_mark, "end");
        if self.fault.is_some() {
            stage.page.key(|centre, radius| vec![cross(centre, 0.7 * radius, ALERT)], "fault");
        }
        stage.page.finish(self.caption)
    }
}

fn alarm_width(stage: &Stage) -> f32 {
    (1.3 * stage.line_width()).max(stage.mark_radius() / 6.0)
}

fn is_lined(stage: &Stage) -> bool {
    stage.cell >= LINED || stage.problem.network().is_some()
}

pub(crate) fn start_mark(centre: Point, radius: f32) -> Vec<Shape> {
    vec![disc(centre, radius, Colour::INK), disc(centre, 0.84 * radius, Colour::WHITE)]
}

pub(crate) fn end_mark(centre: Point, radius: f32) -> Vec<Shape> {
    vec![tile(centre, 0.95 * radius, Colour::INK), tile(centre, 0.8 * radius, Colour::WHITE)]
}
