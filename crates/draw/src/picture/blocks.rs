//! A sliding-block puzzle, and its solution move by move.

use crate::{Cells, Colour, Film, Frame, Point, Shape};

use super::page::{Page, disc, fitted, frame, rules};
use super::stage::{HOLE, LIGHT};

/// Okabe and Ito's colours, but for black and for vermilion, which marks a piece that has a goal.
const PALETTE: [u32; 6] = [0x56b4e9, 0xe69f00, 0x009e73, 0xf0e442, 0x0072b2, 0xcc79a7];

const GOAL: Colour = Colour::hex(0xd5c9b0);

/// A row and a column, from 0.
type Cell = [usize; 2];

/// A piece, where it starts.
#[derive(Clone, Debug)]
pub struct Block {
    /// Its letter.
    pub name: String,
    /// Its cells, row by row.
    pub cells: Vec<Cell>,
    /// Pieces of one kind have one colour.
    pub kind: usize,
}

/// One move of a solution.
#[derive(Clone, Debug)]
pub struct Slide {
    /// Which block moves.
    pub block: usize,
    /// The places that its first cell passes through, ending where it stops.
    pub route: Vec<Cell>,
    /// The move in words.
    pub caption: String,
}

/// The film of a solution on a tray of `rows` and `cols`. `goal` names the piece that each of some cells must hold.
pub fn blocks(
    [rows, cols]: Cell,
    walls: &[Cell],
    goal: &[(Cell, String)],
    blocks: &[Block],
    slides: &[Slide],
    caption: &str,
) -> Film {
    let cell = (560 / rows.max(cols)).clamp(24, 88) as f32;
    let size = [cols as f32 * cell, rows as f32 * cell];
    let mut page = Page::new(size, [0.0; 2]);
    let corner = page.corner;
    let place = |[row, col]: Cell| [corner[0] + col as f32 * cell, corner[1] + row as f32 * cell];
    let mut colours = vec![LIGHT; rows * cols];
    goal.iter().for_each(|([row, col], _)| colours[row * cols + col] = GOAL);
    walls.iter().for_each(|[row, col]| colours[row * cols + col] = HOLE);
    let grid = rules(corner, [rows as u64, cols as u64], cell, GOAL);
    page.shapes.extend([Shape::Cells(Cells { at: corner, size, cols, colours }), grid, frame(corner, size, 3.0, HOLE)]);
    let letter = |at: Cell, name: &str, colour| {
        fitted(place(at).map(|edge| edge + cell / 2.0), name.into(), 0.4 * cell, 0.8 * cell, colour)
    };
    // The pieces often stand on the goal, so its letters lie over them, as one more actor that never moves.
    let badge = |(at, name): &(Cell, String)| {
        let centre = place(*at).map(|edge| edge + 0.82 * cell);
        let letter = fitted(centre, name.clone(), 0.17 * cell, 0.2 * cell, Colour::INK);
        [token(centre, 0.13 * cell), vec![letter]].concat()
    };
    let badges = goal.iter().flat_map(badge).collect();
    if !goal.is_empty() {
        page.key(token, "the piece that must end there");
    }
    let actor = |block: &Block| {
        let is_the_one = goal.iter().all(|(_, name)| *name == block.name) && !goal.is_empty();
        let colour = if is_the_one { super::page::ALERT } else { Colour::hex(PALETTE[block.kind % PALETTE.len()]) };
        let mut shapes = body(&block.cells, &place, cell, colour);
        shapes.push(letter(block.cells[0], &block.name, colour.contrast()));
        shapes
    };
    let opening = Frame { caption: "the start".into(), marks: Vec::new(), actor: 0, route: Vec::new() };
    let frames = slides.iter().map(|slide| {
        let home = place(blocks[slide.block].cells[0]);
        let route = slide.route.iter().map(|&at| [0, 1].map(|axis| place(at)[axis] - home[axis])).collect();
        Frame { caption: slide.caption.clone(), marks: Vec::new(), actor: slide.block, route }
    });
    let (actors, frames) =
        (blocks.iter().map(actor).chain([badges]).collect(), [opening].into_iter().chain(frames).collect());
    Film { backdrop: page.finish(caption), actors, frames, opens_at_end: false }
}

/// A rounded rectangle for each cell, each pair of neighbours and each square of four, which together are the shape.
fn body(cells: &[Cell], place: &dyn Fn(Cell) -> Point, cell: f32, colour: Colour) -> Vec<Shape> {
    let gap = cell / 20.0;
    let spans = cells.iter().flat_map(|&at| [[0, 0], [0, 1], [1, 0], [1, 1]].map(|span| (at, span)));
    let is_whole = |&([row, col], [down, across]): &(Cell, Cell)| {
        [[row + down, col], [row, col + across], [row + down, col + across]].iter().all(|at| cells.contains(at))
    };
    let shape = |(at, [down, across]): (Cell, Cell)| Shape::Rect {
        at: place(at).map(|edge| edge + gap),
        size: [across, down].map(|more| (more + 1) as f32 * cell - 2.0 * gap),
        radius: cell / 8.0,
        colour,
    };
    spans.filter(is_whole).map(shape).collect()
}

fn token(centre: Point, radius: f32) -> Vec<Shape> {
    vec![disc(centre, radius, HOLE), disc(centre, radius - 1.0, Colour::WHITE)]
}
