//! Places each square of a problem on the page: in its board, or for a graph on a circle.

use std::f32::consts::TAU;

use ktour_problem::{Domain, Grid, Network, Problem, Seam, Square, notation};

use super::marks::{FAINT, HOLE, LIGHT, disc, lines, outline};
use super::page::Page;
use crate::{Anchor, Cells, Colour, Point, Shape, text_width};

const DARK: Colour = Colour::hex(0xe2d9c8);

/// The longest side of a board, in pixels.
const MAX_PIXELS: u64 = 4096;

/// A graph's edges, and the names of its vertices, are left out past these counts, since they would be a blur.
const MAX_EDGES: usize = 5000;
const MAX_NAMES: u64 = 120;

/// A board or a graph on a page, ready to be drawn on.
pub(crate) struct Diagram<'a> {
    pub page: Page,
    /// The room for one square, in pixels. It is below 1 where many squares share a pixel.
    pub cell: f32,
    problem: &'a Problem,
    size: Point,
    /// Each vertex's position around the circle. It is empty for a board.
    positions: Vec<u32>,
}

impl<'a> Diagram<'a> {
    /// On a board, `fill` colours the cells. On a graph, the vertices of `order` come first around the circle.
    pub fn new(
        problem: &'a Problem,
        order: impl Iterator<Item = Square>,
        fill: impl FnOnce(&Self, &mut Cells),
    ) -> Self {
        match problem.domain() {
            Domain::Grid(_) => Self::board(problem, fill),
            Domain::Graph(network) => Self::circle(problem, network, order),
        }
    }

    pub fn is_graph(&self) -> bool {
        !self.positions.is_empty()
    }

    fn board(problem: &'a Problem, fill: impl FnOnce(&Self, &mut Cells)) -> Self {
        let sides = [problem.board().cols(), problem.board().rows()];
        let long = sides[0].max(sides[1]);
        let cell = match long {
            _ if long <= 110 && sides[0] * sides[1] <= 2500 => (768 / long).clamp(36, 72) as f32,
            _ if long <= MAX_PIXELS => (2400 / long).max(1) as f32,
            _ => (MAX_PIXELS as f64 / long as f64) as f32,
        };
        // A very long board is drawn thicker than it is, or it would vanish.
        let size = sides.map(|side| (side as f32 * cell).round().max(if cell < 3.0 { 48.0 } else { 0.0 }));
        let em = Page::em_for(size);
        let margin = [text_width(&sides[1].to_string(), em) + 0.5 * em, 1.3 * em];
        let mut diagram = Self { problem, page: Page::new(size, margin), size, cell, positions: Vec::new() };
        let [cols, rows] = [0, 1].map(|axis| (sides[axis].min(MAX_PIXELS) as usize).min(size[axis] as usize));
        let mut cells = Cells { at: diagram.page.corner, size, cols, colours: vec![LIGHT; rows * cols] };
        problem.board().holes().for_each(|hole| diagram.paint(&mut cells, hole, HOLE));
        fill(&diagram, &mut cells);
        diagram.page.shapes.extend([Shape::Cells(cells), outline(diagram.page.corner, size, 1.0, FAINT)]);
        diagram.label_axes();
        diagram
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
        let row = shrink(square.row(), board.rows(), cells.rows());
        cells.colours[row * cells.cols + shrink(square.col(), board.cols(), cells.cols)] = colour;
    }

    /// Writes chess names below and to the left, and rows and columns above and to the right, as many as fit.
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
            let file = file.into_iter().map(char::from).collect();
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

    fn circle(problem: &'a Problem, network: &Network, order: impl Iterator<Item = Square>) -> Self {
        let count = network.vertex_count();
        let (mut positions, mut taken) = (vec![u32::MAX; count as usize], 0);
        for vertex in order.filter_map(|square| network.vertex_at(square)).chain(0..count as u32) {
            if positions[vertex as usize] == u32::MAX {
                (positions[vertex as usize], taken) = (taken, taken + 1);
            }
        }
        let size = [(count as f32 * 12.0).clamp(340.0, 1440.0); 2];
        let (em, cell) = (Page::em_for(size), (size[0] * TAU / 2.0 / count as f32).min(40.0));
        let name = |vertex: u32| {
            let name = problem.name(Network::square(vertex));
            if name.chars().count() > 16 { name.chars().take(15).chain(['…']).collect() } else { name }
        };
        let names: Vec<String> = (0..if count <= MAX_NAMES { count as u32 } else { 0 }).map(name).collect();
        let widest = names.iter().map(|name| text_width(name, em)).fold(0.0, f32::max);
        let mut diagram = Self { problem, page: Page::new(size, [cell + widest, cell + em]), size, cell, positions };
        if network.degree_sum() <= 2 * MAX_EDGES {
            let edges = network.edges().map(|(a, b)| (Network::square(a), Network::square(b)));
            diagram.draw_moves(edges, 1.0, Colour::hex(0xb0a896));
        }
        for (vertex, text) in (0..).zip(names) {
            let ([x, y], [across, down]) = (diagram.centre(Network::square(vertex)), diagram.direction(vertex));
            let size = em.min(cell / 2.2);
            let out = 0.55 * cell + 0.5 * size;
            let at = [x + across * (out + text_width(&text, size) / 2.0), y + down * out];
            diagram.page.shapes.push(disc([x, y], cell / 8.0, FAINT));
            diagram.page.shapes.push(Shape::Label { at, anchor: Anchor::Middle, size, colour: Colour::INK, text });
        }
        diagram
    }

    /// The unit vector from the centre of the circle to a vertex.
    fn direction(&self, vertex: u32) -> Point {
        let (sine, cosine) = (self.positions[vertex as usize] as f32 / self.positions.len() as f32 * TAU).sin_cos();
        [sine, -cosine]
    }

    /// Whether a square lies within the diagram. A hole does.
    pub fn contains(&self, square: Square) -> bool {
        self.problem.board().index_of(square).is_some()
    }

    /// The middle of a square that lies within the diagram.
    #[inline]
    pub fn centre(&self, square: Square) -> Point {
        let (board, corner) = (self.problem.board(), self.page.corner);
        let shares = if self.is_graph() {
            self.direction(square.col() as u32).map(|part| f64::from(part + 1.0) / 2.0)
        } else {
            [(square.col(), board.cols()), (square.row(), board.rows())]
                .map(|(at, side)| (at as f64 + 0.5) / side as f64)
        };
        [0, 1].map(|axis| corner[axis] + (shares[axis] * f64::from(self.size[axis])) as f32)
    }

    /// Draws some moves as one shape.
    pub fn draw_moves(&mut self, moves: impl Iterator<Item = (Square, Square)>, width: f32, colour: Colour) {
        let mut strokes = Vec::new();
        moves.for_each(|(from, to)| self.trace(from, to, &mut strokes));
        self.page.shapes.push(lines(strokes, width, colour));
    }

    /// Appends the strokes of one move.
    pub fn trace(&self, from: Square, to: Square, strokes: &mut Vec<[Point; 2]>) {
        let [a, b] = [from, to].map(|square| self.centre(square));
        match self.problem.domain() {
            Domain::Grid(grid) if grid.is_flat() || is_direct_leap(grid, from, to) => strokes.push([a, b]),
            Domain::Grid(grid) => strokes.extend(self.across_seam(grid, a, b)),
            Domain::Graph(network) => {
                strokes.push([a, b]);
                // A forced arc may be given from either end.
                let leads = |from: Square, to: Square| network.leads(from.col() as u32, to.col() as u32);
                let arc = if leads(from, to) || !leads(to, from) { [a, b] } else { [b, a] };
                strokes.extend(arrowhead(arc).into_iter().flatten().filter(|_| network.is_directed()));
            }
        }
    }

    /// A move that wraps is two strokes: it leaves the board at one edge, and comes back at the other.
    fn across_seam(&self, grid: &Grid, from: Point, to: Point) -> [[Point; 2]; 2] {
        let [row_seam, col_seam] = grid.seams();
        let step = [(0, col_seam), (1, row_seam)].map(|(axis, seam)| {
            let (direct, side) = (to[axis] - from[axis], self.size[axis]);
            match seam {
                Seam::Straight if 2.0 * direct.abs() > side => direct - side.copysign(direct),
                Seam::Straight | Seam::Open => direct,
            }
        });
        [(from, 1.0), (to, -1.0)].map(|(end, sign)| {
            let until_edge = |axis: usize| {
                let edge = self.page.corner[axis] + if sign * step[axis] > 0.0 { self.size[axis] } else { 0.0 };
                ((edge - end[axis]) / step[axis]).abs()
            };
            let share = until_edge(0).min(until_edge(1)).min(1.0);
            [end, [0, 1].map(|axis| end[axis] + sign * share * step[axis])]
        })
    }

    /// The radius of a mark that must be seen, however small the squares are.
    pub fn mark_radius(&self) -> f32 {
        if self.cell >= 20.0 { 0.4 * self.cell } else { 0.5 * self.page.em }
    }

    /// The width of a move's line.
    pub fn line_width(&self) -> f32 {
        if self.is_graph() { 3.0 } else { (self.cell / 5.0).clamp(1.0, 3.0).max(self.cell / 16.0) }
    }
}

/// Whether the piece can make this move without crossing a seam.
fn is_direct_leap(grid: &Grid, from: Square, to: Square) -> bool {
    let (down, across) = (from.row().abs_diff(to.row()), from.col().abs_diff(to.col()));
    let gaps = [down.min(across), down.max(across)];
    grid.piece().leaps().iter().any(|&(short, long)| [short, long].map(u64::from) == gaps)
}

/// The two barbs of an arrow, two thirds along a line that has room for them.
fn arrowhead([from, to]: [Point; 2]) -> Option<[[Point; 2]; 2]> {
    const BARB: f32 = 8.0;
    let length = (to[0] - from[0]).hypot(to[1] - from[1]);
    let tip = [0, 1].map(|axis| (from[axis] + 2.0 * to[axis]) / 3.0);
    let [x, y] = [0, 1].map(|axis| (from[axis] - to[axis]) / length * BARB);
    (length > 3.0 * BARB).then(|| [0.5, -0.5].map(|side| [tip, [tip[0] + x - side * y, tip[1] + y + side * x]]))
}
