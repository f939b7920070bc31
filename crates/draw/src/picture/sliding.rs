//! A sliding puzzle, and its solution move by move.

use std::collections::BTreeSet;

use ktour_slide::{Block, Cell, Movement, Puzzle, Solution};

use super::look::Look;
use super::marks::{ALERT, FAINT, HOLE, LIGHT, RULE, fitted, grid_lines, outline};
use super::page::Page;
use crate::{Anchor, Cells, Colour, Film, Frame, Point, Shape};

/// Okabe and Ito's colours, without black, and without the vermilion that marks the only piece with a goal.
const PALETTE: [u32; 6] = [0x56b4e9, 0xe69f00, 0x009e73, 0xf0e442, 0x0072b2, 0xcc79a7];

/// The shade of the goal, and the colour of a piece in print.
const GOAL: Colour = Colour::hex(0xd5c9b0);
const PALE: Colour = Colour::hex(0xe8e8e8);

/// The picture of the goal is this much smaller than the tray.
const GOAL_SCALE: f32 = 0.42;

/// A tray at one place and size on a page.
struct Tray<'a> {
    puzzle: &'a Puzzle,
    look: Look,
    corner: Point,
    cell: f32,
}

impl Tray<'_> {
    fn place(&self, [row, col]: Cell) -> Point {
        [self.corner[0] + col as f32 * self.cell, self.corner[1] + row as f32 * self.cell]
    }

    /// The empty tray, with its walls, and with the goal shaded.
    fn floor(&self) -> [Shape; 3] {
        let (puzzle, [rows, cols]) = (self.puzzle, self.puzzle.size().map(|side| side as usize));
        let [ground, shade, rule] =
            if self.look.is_coloured() { [LIGHT, GOAL, GOAL] } else { [Colour::WHITE, Colour::WHITE, RULE] };
        let (size, mut colours) = ([cols, rows].map(|side| side as f32 * self.cell), vec![ground; rows * cols]);
        let goal = puzzle.goal().iter().flat_map(Block::cells).map(|&at| (at, shade));
        for ([row, col], colour) in goal.chain(puzzle.walls().iter().map(|&at| (at, HOLE))) {
            colours[row as usize * cols + col as usize] = colour;
        }
        [
            Shape::Cells(Cells { at: self.corner, size, cols, colours }),
            grid_lines(self.corner, [rows as u64, cols as u64], self.cell, rule),
            outline(self.corner, size, 3.0, HOLE),
        ]
    }

    /// A piece with its name. In print it has an outline, and is dark if it alone has a goal.
    fn piece(&self, piece: &Block) -> Vec<Shape> {
        let (colour, gap) = (colour_of(self.puzzle, piece), self.cell / 20.0);
        let (mut shapes, colour, gap) = match self.look.is_coloured() {
            true => (Vec::new(), colour, gap),
            false => (self.body(piece, gap, Colour::INK), if colour == ALERT { FAINT } else { PALE }, gap + 2.0),
        };
        let centre = self.place(piece.cells()[0]).map(|edge| edge + self.cell / 2.0);
        shapes.extend(self.body(piece, gap, colour));
        shapes.push(fitted(centre, piece.label(), 0.4 * self.cell, 0.8 * self.cell, colour.contrast()));
        shapes
    }

    /// The shape of a piece, as a rounded rectangle for each cell, each pair of neighbours and each square of four.
    fn body(&self, piece: &Block, gap: f32, colour: Colour) -> Vec<Shape> {
        let cells = piece.cells();
        let spans = cells.iter().flat_map(|&at| [[0, 0], [0, 1], [1, 0], [1, 1]].map(|span| (at, span)));
        let is_whole = |&([row, col], [down, across]): &(Cell, Cell)| {
            [[row + down, col], [row, col + across], [row + down, col + across]].iter().all(|at| cells.contains(at))
        };
        let shape = |(at, [down, across]): (Cell, Cell)| Shape::Rect {
            at: self.place(at).map(|edge| edge + gap),
            size: [across, down].map(|more| (more + 1) as f32 * self.cell - 2.0 * gap),
            radius: (0.175 * self.cell - gap).max(0.0),
            colour,
        };
        spans.filter(is_whole).map(shape).collect()
    }
}

/// A film that opens on the start of the puzzle, with its goal beside it, and plays the solution if there is one.
pub fn sliding(puzzle: &Puzzle, solution: Option<&Solution>, look: Look, caption: &str) -> Film {
    let [rows, cols] = puzzle.size().map(|side| side as f32);
    let cell = (560.0 / rows.max(cols)).floor().clamp(24.0, 88.0);
    let (beside, small) = (cols * cell + 32.0, (GOAL_SCALE * cell).round().max(16.0));
    let mut page =
        Page::new([beside + (cols * small).max(56.0), (rows * cell).max(rows * small + 36.0)], [0.0; 2], look);
    let tray = Tray { puzzle, look, corner: page.corner, cell };
    let top = tray.corner[1] + (rows * (cell - small)).max(36.0);
    let goal = Tray { corner: [tray.corner[0] + beside, top], cell: small, ..tray };
    page.shapes.extend(tray.floor().into_iter().chain(goal.floor()));
    page.shapes.extend(puzzle.goal().iter().flat_map(|target| goal.piece(target)));
    let (at, text) = ([goal.corner[0], top - 20.0], "Goal".into());
    page.shapes.push(Shape::Label { at, anchor: Anchor::Left, size: 24.0, colour: FAINT, text });
    let actors = puzzle.pieces().iter().map(|piece| tray.piece(piece)).collect();
    let place = |at| tray.place(at);

    let moves = solution.map_or(&[][..], Solution::moves);
    let mut frames = vec![Frame { caption: "the start".into(), ..Frame::default() }];
    for ((number, made), words) in (1..).zip(moves).zip(solution.into_iter().flat_map(Solution::descriptions)) {
        let home = place(puzzle.pieces()[made.piece()].cells()[0]);
        let route = made.path()[1..].iter().map(|&at| [0, 1].map(|axis| place(at)[axis] - home[axis])).collect();
        let caption = format!("move {number} of {}: {words}", moves.len());
        frames.push(Frame { caption, marks: Vec::new(), actor: made.piece(), route });
    }
    Film { backdrop: page.finish(caption), actors, frames, opens_at_end: false }
}

/// Blocks of one shape, and leapers of one letter, share a colour. If the goal names only one letter, it stands out.
fn colour_of(puzzle: &Puzzle, piece: &Block) -> Colour {
    let kind = |piece: &Block| match puzzle.movement() {
        Movement::Leapers(_) => (Some(piece.name()), Vec::new()),
        _ => (None, piece.shape()),
    };
    let kinds = BTreeSet::from_iter(puzzle.pieces().iter().map(kind));
    let stands_out = puzzle.goal().iter().all(|target| target.name() == piece.name());
    if stands_out { ALERT } else { Colour::hex(PALETTE[kinds.range(..kind(piece)).count() % PALETTE.len()]) }
}
