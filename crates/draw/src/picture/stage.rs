//! Where each square of a problem lies on the page: in its board, or for a graph on a circle.

use std::f32::consts::TAU;

use crate::{Anchor, Cells, Colour, Point, Shape, text_width};
use ktour_problem::{Network, Problem, Square, notation};

use super::page::{FAINT, Page, frame, lines};

pub(crate) const LIGHT: Colour = Colour::hex(0xf7f3ea);
const DARK: Colour = Colour::hex(0xe2d9c8);
pub(crate) const HOLE: Colour = Colour::hex(0x4a4540);

/// The longest side of a board, in pixels.
const MOST_PIXELS: u64 = 4096;

/// A graph's edges, and its vertices' names, are left out past these counts, since they would be a blur.
const MOST_EDGES: usize = 5000;
const MOST_NAMES: u64 = 120;

pub(crate) struct Stage<'a> {
    pub problem: &'a Problem,
    pub page: Page,
    size: Point,
    /// The room for one square, in pixels. It is below 1 where many squares share a pixel.
    pub cell: f32,
    /// For a graph, each vertex's place on the circle.
    seats: Vec<u32>,
}

impl<'a> Stage<'a> {
    /// A board or a graph, with nothing on it. A graph's vertices are seated in the order of `first`, then the rest.
    pub fn new(problem: &'a Problem, first: impl Iterator<Item = Square>) -> Self {
        match problem.network() {
            Some(network) => Self::circle(problem, network, first),
            None => Self::board(problem, Self::chequer),
        }
    }

    /// A board whose cells `fill` colours.
    pub fn board(problem: &'a Problem, fill: impl FnOnce(&Self, &mut Cells)) -> Self {
        let sides = [problem.board().cols(), problem.board().rows()];
        let long = sides[0].max(sides[1]);
        let cell = match long {
            _ if long <= 110 && sides[0] * sides[1] <= 2500 => (768 / long).clamp(36, 72) as f32,
            _ if long <= MOST_PIXELS => (2400 / long).max(1) as f32,
            _ => (MOST_PIXELS as f64 / long as f64) as f32,
        };
        // A very long board is drawn thicker than it is, or it would vanish.
        let size = sides.map(|side| (side as f32 * cell).round().max(if cell < 3.0 { 48.0 } else { 0.0 }));
        let em = Page::em_for(size);
        let fringe = [text_width(&sides[1].to_string(), em) + 0.5 * em, 1.3 * em];
        let mut stage = Self { problem, page: Page::new(size, fringe), size, cell, seats: Vec::new() };
        let [cols, rows] = sides.map(|side| side.min(MOST_PIXELS) as usize);
        let [cols, rows] = [cols.min(size[0] as usize), rows.min(size[1] as usize)];
        let mut cells = Cells { at: stage.page.corner, size, cols, colours: vec![LIGHT; rows * cols] };
        problem.board().holes().for_each(|hole| stage.paint(&mut cells, hole, HOLE));
        fill(&stage, &mut cells);
        stage.page.shapes.extend([Shape::Cells(cells), frame(stage.page.corner, size, 1.0, FAINT)]);
        stage.label_axes();
        stage
    }

    /// Darkens the squares of a1's colour, where they are large enough to tell apart.
    pub fn chequer(&self, cells: &mut Cells) {
        let board = self.problem.board();
        if self.cell >= 8.0 {
            let dark = board.squares().filter(|at| (board.rows() - 1 - at.row() + at.col()).is_multiple_of(2));
            dark.for_each(|square| self.paint(cells, square, DARK));
        }
    }

    /// Colours the cell that holds a square of the board.
    #[inline]
    pub fn paint(&self, cells: &mut Cells, square: Square, colour: Colour) {
        let board = self.problem.board();
        let shrink = |at: u64, side: u64, count: usize| match count as u64 {
            all if all == side => at as usize,
            _ => ((at as f64 * count as f64 / side as f64) as usize).min(count - 1),
        };
        let row = shrink(square.row(), board.rows(), cells.colours.len() / cells.cols);
        cells.colours[row * cells.cols + shrink(square.col(), board.cols(), cells.cols)] = colour;
    }

    /// Chess names below and to the left, and rows and columns above and to the right, as many as fit.
    fn label_axes(&mut self) {
        let (board, first) = (self.problem.board(), self.problem.origin().first());
        let (em, [left, top]) = (self.page.em, self.page.corner);
        let spaced = |side: u64, pixels: f32, room: f32| {
            let least = (f64::from(room) * side as f64 / f64::from(pixels)).ceil() as u64;
            let round = (0..19).flat_map(|power| [1, 2, 5].map(|lead| lead * 10u64.pow(power)));
            let every = round.into_iter().find(|&every| every >= least).unwrap_or(u64::MAX);
            (0..=side / every).filter_map(move |nth| (nth * every).checked_sub(first)).filter(move |&at| at < side)
        };
        for col in spaced(board.cols(), self.size[0], text_width(&board.cols().to_string(), em) + 0.7 * em) {
            let (x, mut file) = (self.centre(Square::new(0, col))[0], Vec::new());
            notation::push_file(&mut file, col);
            let file = String::from_utf8_lossy(&file).into_owned();
            self.page.label([x, top - 0.8 * em], Anchor::Middle, FAINT, (col + first).to_string());
            self.page.label([x, top + self.size[1] + 0.8 * em], Anchor::Middle, FAINT, file);
        }
        for row in spaced(board.rows(), self.size[1], 1.3 * em) {
            let y = self.centre(Square::new(row, 0))[1];
            let opposite = 2.0 * top + self.size[1] - y;
            self.page.label([left - 0.5 * em, opposite], Anchor::Right, FAINT, (row + 1).to_string());
            self.page.label([left + self.size[0] + 0.5 * em, y], Anchor::Left, FAINT, (row + first).to_string());
        }
    }

    fn circle(problem: &'a Problem, network: &Network, first: impl Iterator<Item = Square>) -> Self {
        let count = network.vertex_count();
        let (mut seats, mut taken) = (vec![u32::MAX; count as usize], 0);
        for vertex in first.filter_map(|square| network.vertex_at(square)).chain(0..count as u32) {
            if seats[vertex as usize] == u32::MAX {
                (seats[vertex as usize], taken) = (taken, taken + 1);
            }
        }
        let size = [(count as f32 * 12.0).clamp(340.0, 1440.0); 2];
        let (em, cell) = (Page::em_for(size), (size[0] * TAU / 2.0 / count as f32).min(40.0));
        let name = |vertex: u32| {
            let name = problem.name(Network::square(vertex));
            if name.chars().count() > 16 { name.chars().take(15).chain(['…']).collect() } else { name }
        };
        let names: Vec<String> = (0..if count <= MOST_NAMES { count as u32 } else { 0 }).map(name).collect();
        let widest = names.iter().map(|name| text_width(name, em)).fold(0.0, f32::max);
        let mut stage = Self { problem, page: Page::new(size, [cell + widest, cell + em]), size, cell, seats };
        if network.degree_sum() <= 2 * MOST_EDGES {
            let mut strokes = Vec::new();
            network.edges().for_each(|(a, b)| stage.trace(Network::square(a), Network::square(b), &mut strokes));
            stage.page.shapes.push(lines(strokes, 1.0, Colour::hex(0xb0a896)));
        }
        for (vertex, text) in (0..).zip(names) {
            let ([x, y], [across, down]) = (stage.centre(Network::square(vertex)), stage.bearing(vertex));
            let size = em.min(cell / 2.2);
            let out = 0.55 * cell + 0.5 * size;
            let at = [x + across * (out + text_width(&text, size) / 2.0), y + down * out];
            stage.page.shapes.push(super::page::disc([x, y], cell / 8.0, FAINT));
            stage.page.shapes.push(Shape::Label { at, anchor: Anchor::Middle, size, colour: Colour::INK, text });
        }
        stage
    }

    fn bearing(&self, vertex: u32) -> Point {
        let (sine, cosine) = (self.seats[vertex as usize] as f32 / self.seats.len() as f32 * TAU).sin_cos();
        [sine, -cosine]
    }

    /// Whether a square has a place. A hole has one.
    pub fn holds(&self, square: Square) -> bool {
        self.problem.board().index_of(square).is_some()
    }

    /// The middle of a square that has a place.
    #[inline]
    pub fn centre(&self, square: Square) -> Point {
        let (board, corner) = (self.problem.board(), self.page.corner);
        let shares = if self.seats.is_empty() {
            [(square.col(), board.cols()), (square.row(), board.rows())]
                .map(|(at, side)| (at as f64 + 0.5) / side as f64)
        } else {
            self.bearing(square.col() as u32).map(|part| f64::from(part + 1.0) / 2.0)
        };
        [0, 1].map(|axis| corner[axis] + (shares[axis] * f64::from(self.size[axis])) as f32)
    }

    /// Adds the line of a move. One that wraps leaves the board at one edge, and comes back at the other.
    pub fn trace(&self, from: Square, to: Square, strokes: &mut Vec<[Point; 2]>) {
        let (wrap, [a, b]) = (self.problem.wrap(), [from, to].map(|square| self.centre(square)));
        if let Some(network) = self.problem.network() {
            strokes.push([a, b]);
            // A forced arc may be given from either end.
            let leads = |from: Square, to: Square| network.leads(from.col() as u32, to.col() as u32);
            let arc = if leads(from, to) || !leads(to, from) { [a, b] } else { [b, a] };
            return strokes.extend(arrowhead(arc).into_iter().flatten().filter(|_| network.is_directed()));
        }
        let gaps = [from.col().abs_diff(to.col()), from.row().abs_diff(to.row())];
        let is_leap =
            |&(short, long): &(u32, u32)| [short, long].map(u64::from) == [gaps[0].min(gaps[1]), gaps[0].max(gaps[1])];
        let wraps = [wrap.cols(), wrap.rows()];
        if wraps == [false; 2] || self.problem.piece().leaps().iter().any(is_leap) {
            return strokes.push([a, b]);
        }
        let step = [0, 1].map(|axis| {
            let (direct, side) = (b[axis] - a[axis], self.size[axis]);
            if wraps[axis] && 2.0 * direct.abs() > side { direct - side.copysign(direct) } else { direct }
        });
        for (end, sign) in [(a, 1.0), (b, -1.0)] {
            let until_edge = |axis: usize| {
                let edge = self.page.corner[axis] + if sign * step[axis] > 0.0 { self.size[axis] } else { 0.0 };
                ((edge - end[axis]) / step[axis]).abs()
            };
            let share = until_edge(0).min(until_edge(1)).min(1.0);
            strokes.push([end, [0, 1].map(|axis| end[axis] + sign * share * step[axis])]);
        }
    }

    /// The radius of a mark that must be seen, however small the squares are.
    pub fn mark_radius(&self) -> f32 {
        if self.cell >= 20.0 { 0.4 * self.cell } else { 0.5 * self.page.em }
    }

    /// The width of a move's line.
    pub fn line_width(&self) -> f32 {
        if self.seats.is_empty() { (self.cell / 5.0).clamp(1.0, 3.0).max(self.cell / 16.0) } else { 3.0 }
    }
}

/// The two barbs of an arrow, two thirds along a line that has room for them.
fn arrowhead([from, to]: [Point; 2]) -> Option<[[Point; 2]; 2]> {
    const BARB: f32 = 8.0;
    let length = (to[0] - from[0]).hypot(to[1] - from[1]);
    let tip = [0, 1].map(|axis| (from[axis] + 2.0 * to[axis]) / 3.0);
    let [x, y] = [0, 1].map(|axis| (from[axis] - to[axis]) / length * BARB);
    (length > 3.0 * BARB).then(|| [0.5, -0.5].map(|side| [tip, [tip[0] + x - side * y, tip[1] + y + side * x]]))
}
