//! Places each square of a problem on the page: in its board, in the panel of its layer, or for a graph on a circle.

use std::f32::consts::TAU;

use ktour_problem::{Board, Domain, Grid, Invariant, Moves, Network, Problem, Seam, Square, notation};

use super::look::{Look, Style};
use super::marks::{FAINT, HOLE, LIGHT, RULE, disc, grid_lines, lines, outline};
use super::page::Page;
use crate::{Anchor, Cells, Colour, Point, Shape, text_width};

const DARK: Colour = Colour::hex(0xe2d9c8);

/// The longest side of a board, in pixels.
const MAX_PIXELS: u64 = 4096;

/// A graph's edges, and the names of its vertices, are left out past these counts, since they would be a blur.
const MAX_EDGES: usize = 5000;
const MAX_NAMES: u64 = 300;

/// How the layers of a board lie on the page: in rows of panels, with a cell's room between them.
#[derive(Clone, Copy)]
struct Panels {
    per_row: u64,
    /// The columns and the rows of cells that they take in all.
    extent: [u64; 2],
}

impl Panels {
    /// They are arranged in a rectangle that is somewhat wider than it is high.
    fn of(board: &Board) -> Self {
        let [layers, rows, cols] = board.sides();
        let ideal = (1.6 * layers as f64 * (rows + 1) as f64 / (cols + 1) as f64).sqrt().ceil() as u64;
        let lines = layers.div_ceil(ideal.clamp(1, layers));
        let per_row = layers.div_ceil(lines);
        Self { per_row, extent: [per_row * (cols + 1) - 1, lines * (rows + 1) - 1] }
    }

    /// The column and the row at which a cell of the board is drawn.
    #[inline]
    fn place(self, board: &Board, square: Square) -> [u64; 2] {
        if board.layers().is_none() {
            return [square.col(), square.row()];
        }
        let ([_, rows, cols], [layer, row, col]) = (board.sides(), board.locate(square));
        [layer % self.per_row * (cols + 1) + col, layer / self.per_row * (rows + 1) + row]
    }
}

/// A board or a graph on a page, ready to be drawn on.
pub(crate) struct Diagram<'a> {
    pub page: Page,
    /// The room for one square, in pixels. It is below 1 where many squares share a pixel.
    pub cell: f32,
    problem: &'a Problem,
    moves: Moves,
    panels: Panels,
    size: Point,
    /// Each vertex's position around the circle. It is empty for a board.
    positions: Vec<u32>,
}

impl<'a> Diagram<'a> {
    /// On a board, `fill` colours the cells. On a graph, the vertices of `order` come first around the circle.
    pub fn new(
        problem: &'a Problem,
        look: Look,
        order: impl Iterator<Item = Square>,
        fill: impl FnOnce(&Self, &mut Cells),
    ) -> Self {
        match problem.domain() {
            Domain::Grid(_) | Domain::Cuboid(_) => Self::board(problem, look, fill),
            Domain::Graph(network) => Self::circle(problem, look, network, order),
        }
    }

    pub fn is_graph(&self) -> bool {
        !self.positions.is_empty()
    }

    fn board(problem: &'a Problem, look: Look, fill: impl FnOnce(&Self, &mut Cells)) -> Self {
        let (board, panels @ Panels { extent: sides, .. }) = (problem.board(), Panels::of(problem.board()));
        let long = sides[0].max(sides[1]);
        let cell = match long {
            _ if long <= 110 && sides[0] * sides[1] <= 2500 => (768 / long).clamp(36, 72) as f32,
            _ if long <= MAX_PIXELS => (2400 / long).max(1) as f32,
            _ => (MAX_PIXELS as f64 / long as f64) as f32,
        };
        // A very long board is drawn thicker than it is, or it would vanish.
        let size = sides.map(|side| (side as f32 * cell).round().max(if cell < 3.0 { 48.0 } else { 0.0 }));
        let em = Page::em_for(size);
        let margin =
            [text_width(&sides[1].to_string(), em) + 0.5 * em, 1.3 * em].map(|room| room * f32::from(look.coordinates));
        let ground = if look.is_coloured() { LIGHT } else { Colour::WHITE };
        let mut diagram = Self {
            problem,
            moves: problem.moves(),
            panels,
            page: Page::new(size, margin, look),
            size,
            cell,
            positions: Vec::new(),
        };
        let [cols, rows] = [0, 1].map(|axis| (sides[axis].min(MAX_PIXELS) as usize).min(size[axis] as usize));
        let mut cells = Cells { at: diagram.page.corner, size, cols, colours: vec![ground; rows * cols] };
        if board.layers().is_some() && cell >= 1.0 {
            cells.colours.fill(Colour::WHITE);
            board.squares().for_each(|square| diagram.paint(&mut cells, square, ground));
        }
        board.holes().for_each(|hole| diagram.paint(&mut cells, hole, HOLE));
        fill(&diagram, &mut cells);
        let outlines = Vec::from_iter(diagram.frames().map(|(corner, size)| outline(corner, size, 1.0, FAINT)));
        diagram.page.shapes.extend([Shape::Cells(cells)].into_iter().chain(outlines));
        match board.layers() {
            _ if !look.coordinates => {}
            Some(_) => diagram.label_layers(),
            None => diagram.label_axes(),
        }
        diagram
    }

    /// Draws the lines between the cells, where they are large enough, and a frame of this width round them.
    pub fn rule(&mut self, colour: Colour, frame: f32) {
        let ([_, rows, cols], cell) = (self.problem.board().sides(), self.cell);
        let rule = |(corner, size)| {
            [grid_lines(corner, [rows, cols], cell, colour), outline(corner, size, frame, Colour::INK)]
        };
        let rules = Vec::from_iter(self.frames().filter(|_| cell >= 8.0 && !self.is_graph()).flat_map(rule));
        self.page.shapes.extend(rules);
    }

    /// A diagram whose squares can be told apart: chequered in colour, and ruled in print. `fill` paints over that.
    pub fn plain(
        problem: &'a Problem,
        look: Look,
        order: impl Iterator<Item = Square>,
        fill: impl FnOnce(&Self, &mut Cells),
    ) -> Self {
        let mut diagram = Self::new(problem, look, order, |diagram, cells| {
            diagram.chequer(cells);
            fill(diagram, cells);
        });
        if look.style == Style::Print {
            diagram.rule(RULE, 2.0);
        }
        diagram
    }

    /// Marks the mirror or the centre of the symmetry that the problem asks for.
    pub fn mark_symmetry(&mut self) {
        let Some(invariant) = self.problem.invariant() else { return };
        let (corner, size, arm) = (self.page.corner, self.size, 0.5 * self.page.em);
        let at = |shares: Point| [0, 1].map(|axis| corner[axis] + shares[axis] * size[axis]);
        let [x, y] = at([0.5; 2]);
        let (strokes, dashed) = match invariant {
            Invariant::Mirror => (vec![[at([0.5, 0.0]), at([0.5, 1.0])]], true),
            Invariant::Flip => (vec![[at([0.0, 0.5]), at([1.0, 0.5])]], true),
            Invariant::Diagonal => (vec![[at([0.0, 0.0]), at([1.0, 1.0])]], true),
            Invariant::Antidiagonal => (vec![[at([1.0, 0.0]), at([0.0, 1.0])]], true),
            _ => (vec![[[x - arm, y], [x + arm, y]], [[x, y - arm], [x, y + arm]]], false),
        };
        self.page.shapes.push(Shape::Lines { strokes, width: 2.0, colour: FAINT, dashed });
    }

    /// The corner and the size of the board, or of each layer of a box whose cells can be told apart.
    pub fn frames(&self) -> impl Iterator<Item = (Point, Point)> {
        let (board, [layers, rows, cols]) = (self.problem.board(), self.problem.board().sides());
        let is_whole = board.layers().is_none() || self.cell < 3.0;
        (0..if is_whole { 1 } else { layers }).map(move |layer| {
            let corner = self.centre(Square::new(layer * rows, 0)).map(|middle| middle - self.cell / 2.0);
            if is_whole {
                (self.page.corner, self.size)
            } else {
                (corner, [cols, rows].map(|side| side as f32 * self.cell))
            }
        })
    }

    fn label_layers(&mut self) {
        let (em, frames) = (self.page.em, Vec::from_iter(self.frames()));
        for (([left, top], [width, _]), number) in frames.into_iter().zip(self.problem.origin().first()..) {
            let name = format!("layer {number}");
            if self.cell >= 1.3 * em && text_width(&name, em) <= width + self.cell {
                self.page.label([left + width / 2.0, top - 0.8 * em], Anchor::Middle, FAINT, name);
            }
        }
    }

    /// Darkens the squares of a1's colour, where they are large enough to tell apart.
    fn chequer(&self, cells: &mut Cells) {
        let board = self.problem.board();
        if self.cell >= 8.0 && self.page.look.is_coloured() {
            let is_dark = |[layer, row, col]: [u64; 3]| (layer + board.sides()[1] - 1 - row + col).is_multiple_of(2);
            let dark = board.squares().filter(|&at| is_dark(board.locate(at)));
            dark.for_each(|square| self.paint(cells, square, DARK));
        }
    }

    /// Colours the cell that holds a square of the board.
    #[inline]
    pub fn paint(&self, cells: &mut Cells, square: Square, colour: Colour) {
        let ([col, row], [cols, rows]) = (self.panels.place(self.problem.board(), square), self.panels.extent);
        let shrink = |at: u64, side: u64, count: usize| match count as u64 {
            all if all == side => at as usize,
            _ => ((at as f64 * count as f64 / side as f64) as usize).min(count - 1),
        };
        let row = shrink(row, rows, cells.rows());
        cells.colours[row * cells.cols + shrink(col, cols, cells.cols)] = colour;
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

    fn circle(problem: &'a Problem, look: Look, network: &Network, order: impl Iterator<Item = Square>) -> Self {
        let count = network.vertex_count();
        let (mut positions, mut taken) = (vec![u32::MAX; count as usize], 0);
        for vertex in order.filter_map(|square| network.vertex_at(square)).chain(0..count as u32) {
            if positions[vertex as usize] == u32::MAX {
                (positions[vertex as usize], taken) = (taken, taken + 1);
            }
        }
        let size = [(count as f32 * 12.0).clamp(340.0, 1440.0).max(count.min(MAX_NAMES) as f32 * 6.5); 2];
        let (em, cell) = (Page::em_for(size), (size[0] * TAU / 2.0 / count as f32).min(40.0));
        let name = |vertex: u32| {
            let name = problem.name(Network::square(vertex));
            if name.chars().count() > 28 { name.chars().take(27).chain(['…']).collect() } else { name }
        };
        let names: Vec<String> = (0..if count <= MAX_NAMES { count as u32 } else { 0 }).map(name).collect();
        let font = em.min(0.7 * cell);
        let widest = names.iter().map(|name| text_width(name, font)).fold(0.0, f32::max);
        // Names that would run into each other at the top and the bottom stand on the spokes.
        let is_crowded = widest > 0.7 * size[0] * TAU / 2.0 / count as f32;
        let margin = [cell + widest, cell + if is_crowded { widest } else { em }];
        let (page, panels) = (Page::new(size, margin, look), Panels::of(problem.board()));
        let mut diagram = Self { problem, moves: problem.moves(), panels, page, size, cell, positions };
        if network.degree_sum() <= 2 * MAX_EDGES {
            let edges = network.edges().map(|(a, b)| (Network::square(a), Network::square(b)));
            diagram.draw_moves(edges, 1.0, Colour::hex(0xb0a896));
        }
        for (vertex, text) in (0..).zip(names) {
            let ([x, y], [across, down]) = (diagram.centre(Network::square(vertex)), diagram.direction(vertex));
            let (near, half, colour) = (0.55 * cell + 0.5 * font, text_width(&text, font) / 2.0, Colour::INK);
            let at = [x + across * (near + half), y + down * if is_crowded { near + half } else { near }];
            let label = match is_crowded {
                true => Shape::TurnedLabel {
                    centre: at,
                    degrees: (down / across).atan().to_degrees(),
                    size: font,
                    colour,
                    text,
                },
                false => Shape::Label { at, anchor: Anchor::Middle, size: font, colour, text },
            };
            diagram.page.shapes.extend([disc([x, y], cell / 8.0, FAINT), label]);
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
            let place = self.panels.place(board, square);
            [0, 1].map(|axis| (place[axis] as f64 + 0.5) / self.panels.extent[axis] as f64)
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
            Domain::Grid(grid) if grid.is_twisted() => strokes.extend(self.across_twisted_seam(grid, from, to)),
            Domain::Grid(grid) => strokes.extend(self.across_seam(grid, a, b)),
            Domain::Cuboid(cuboid) if cuboid.board().locate(from)[0] == cuboid.board().locate(to)[0] => {
                strokes.push([a, b])
            }
            // A whole line between two layers would hide those between them, so each end gets a stub that points along it.
            Domain::Cuboid(_) => {
                let share = 0.6 * self.cell / (b[0] - a[0]).hypot(b[1] - a[1]);
                let stub =
                    |[end, other]: [Point; 2]| [end, [0, 1].map(|axis| end[axis] + share * (other[axis] - end[axis]))];
                strokes.extend([[a, b], [b, a]].map(stub));
            }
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
                Seam::Straight | Seam::Open | Seam::Twisted => direct,
            }
        });
        [self.until_edge(from, step), self.until_edge(to, step.map(|part| -part))]
    }

    /// The same on a twisted board, where the stroke that comes back may slope the other way.
    fn across_twisted_seam(&self, grid: &Grid, from: Square, to: Square) -> [[Point; 2]; 2] {
        let [a, b] = [from, to].map(|square| self.centre(square));
        let Some(index) = self.moves.index_between(from, to) else { return [[a, b]; 2] };
        let [down, across] = self.moves.offsets()[index];
        let is_turned = from.col().checked_add_signed(across).is_none_or(|col| col >= grid.board().cols());
        let [across, down] = [across, down].map(|cells| cells as f32 * self.cell);
        [self.until_edge(a, [across, down]), self.until_edge(b, [-across, if is_turned { down } else { -down }])]
    }

    /// As much of a step from a point as lies on the board.
    fn until_edge(&self, from: Point, step: Point) -> [Point; 2] {
        let share = |axis: usize| {
            let edge = self.page.corner[axis] + if step[axis] > 0.0 { self.size[axis] } else { 0.0 };
            ((edge - from[axis]) / step[axis]).abs()
        };
        let share = share(0).min(share(1)).min(1.0);
        [from, [0, 1].map(|axis| from[axis] + share * step[axis])]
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
