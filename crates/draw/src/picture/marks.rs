//! The colours and small shapes that all pictures share.

use crate::{Anchor, Colour, Point, Shape, text_width};

/// An empty square.
pub(crate) const LIGHT: Colour = Colour::hex(0xf7f3ea);
/// A hole or a wall.
pub(crate) const HOLE: Colour = Colour::hex(0x4a4540);
/// Axis labels and other text that should not draw the eye.
pub(crate) const FAINT: Colour = Colour::hex(0x595959);
/// The lines between cells in print.
pub(crate) const RULE: Colour = Colour::hex(0xbbbbbb);
/// A fault or an obstruction. It is Okabe and Ito's vermilion, which every reader can tell from the colour scale.
pub(crate) const ALERT: Colour = Colour::hex(0xd55e00);
/// Okabe and Ito's blue.
pub(crate) const BLUE: Colour = Colour::hex(0x0072b2);

/// Makes the shapes of a mark from its centre and radius.
pub(crate) type Mark = fn(Point, f32) -> Vec<Shape>;

pub(crate) fn start_mark(centre: Point, radius: f32) -> Vec<Shape> {
    vec![disc(centre, radius, Colour::INK), disc(centre, 0.84 * radius, Colour::WHITE)]
}

pub(crate) fn end_mark(centre: Point, radius: f32) -> Vec<Shape> {
    vec![tile(centre, 0.95 * radius, Colour::INK), tile(centre, 0.8 * radius, Colour::WHITE)]
}

pub(crate) fn disc(centre: Point, radius: f32, colour: Colour) -> Shape {
    Shape::Disc { centre, radius, colour }
}

pub(crate) fn tile([x, y]: Point, half: f32, colour: Colour) -> Shape {
    Shape::Rect { at: [x - half, y - half], size: [2.0 * half; 2], radius: 0.0, colour }
}

pub(crate) fn lines(strokes: Vec<[Point; 2]>, width: f32, colour: Colour) -> Shape {
    Shape::Lines { strokes, width, colour, dashed: false }
}

/// The outline of a rectangle.
pub(crate) fn outline([x, y]: Point, [wide, high]: Point, width: f32, colour: Colour) -> Shape {
    let corners = [[x, y], [x + wide, y], [x + wide, y + high], [x, y + high]];
    lines((0..4).map(|side| [corners[side], corners[(side + 1) % 4]]).collect(), width, colour)
}

pub(crate) fn grid_lines([left, top]: Point, [rows, cols]: [u64; 2], cell: f32, colour: Colour) -> Shape {
    let (right, bottom) = (left + cols as f32 * cell, top + rows as f32 * cell);
    let across = (1..rows).map(|row| top + row as f32 * cell).map(|y| [[left, y], [right, y]]);
    let down = (1..cols).map(|col| left + col as f32 * cell).map(|x| [[x, top], [x, bottom]]);
    lines(across.chain(down).collect(), 1.0, colour)
}

pub(crate) fn cross([x, y]: Point, half: f32, colour: Colour) -> Shape {
    let strokes = vec![[[x - half, y - half], [x + half, y + half]], [[x - half, y + half], [x + half, y - half]]];
    lines(strokes, (half / 2.2).max(1.0), colour)
}

/// Text centred on a point, as large as `size` if that fits in `room`.
pub(crate) fn fitted(at: Point, text: String, size: f32, room: f32, colour: Colour) -> Shape {
    Shape::Label { at, anchor: Anchor::Middle, size: size.min(room / text_width(&text, 1.0)), colour, text }
}
