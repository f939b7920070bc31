//! The paper round a drawing: margins, and under it the legend and the caption.

use crate::{Anchor, Cells, Colour, Point, Scene, Shape, text_width, wrap_text};

/// For axis labels and other text that should not draw the eye.
pub(crate) const FAINT: Colour = Colour::hex(0x595959);

/// For a fault or an obstruction. It is Okabe and Ito's vermilion, which is far from the scale for every reader.
pub(crate) const ALERT: Colour = Colour::hex(0xd55e00);

/// Even a tiny drawing gets this much room for its legend and caption, in sizes of the text.
const LEAST_WIDTH: f32 = 27.0;

/// A caption is cut short after so many lines.
const MOST_LINES: usize = 12;

pub(crate) struct Page {
    pub shapes: Vec<Shape>,
    /// The top left corner of the drawing.
    pub corner: Point,
    /// The size of text.
    pub em: f32,
    width: f32,
    /// Where the next line under the drawing begins.
    pen: Point,
}

impl Page {
    /// The size of text that suits a drawing of this size.
    pub fn em_for(size: Point) -> f32 {
        (size[0].max(size[1] / 2.0) / 55.0).clamp(14.0, 64.0).round()
    }

    /// A page for a drawing that needs a `fringe` round it for its labels.
    pub fn new(size: Point, fringe: Point) -> Self {
        let em = Self::em_for(size);
        let width = (size[0] + 2.0 * fringe[0]).max(LEAST_WIDTH * em).ceil() + 2.0 * em;
        let corner = [((width - size[0]) / 2.0).round(), (em + fringe[1]).round()];
        Self { shapes: Vec::new(), corner, em, width, pen: [em, corner[1] + size[1] + fringe[1] + 1.2 * em] }
    }

    pub fn label(&mut self, at: Point, anchor: Anchor, colour: Colour, text: String) {
        self.shapes.push(Shape::Label { at, anchor, size: self.em, colour, text });
    }

    /// Makes room for an entry of the legend, and gives its left end.
    fn entry(&mut self, width: f32) -> Point {
        if self.pen[0] > self.em && self.pen[0] + width > self.width - self.em {
            self.new_line();
        }
        let at = self.pen;
        self.pen[0] += width + 1.2 * self.em;
        at
    }

    fn new_line(&mut self) {
        self.pen = [self.em, self.pen[1] + 1.6 * self.em];
    }

    /// Adds to the legend the scale from `low` to `high`.
    pub fn scale(&mut self, low: String, high: String) {
        let (em, before) = (self.em, text_width(&low, self.em) + 0.4 * self.em);
        let [x, y] = self.entry(before + 7.4 * em + text_width(&high, em));
        let colours = (0..32).map(|band| Colour::scale(f64::from(band) / 31.0)).collect();
        let bar = Cells { at: [x + before, y - 0.4 * em], size: [7.0 * em, 0.8 * em], cols: 32, colours };
        self.shapes.push(Shape::Cells(bar));
        self.label([x, y], Anchor::Left, FAINT, low);
        self.label([x + before + 7.4 * em, y], Anchor::Left, FAINT, high);
    }

    /// Adds to the legend a `mark`, which is given its centre and radius, and what it means.
    pub fn key(&mut self, mark: impl FnOnce(Point, f32) -> Vec<Shape>, meaning: &str) {
        let em = self.em;
        let [x, y] = self.entry(1.4 * em + text_width(meaning, em));
        self.shapes.extend(mark([x + 0.5 * em, y], 0.5 * em));
        self.label([x + 1.4 * em, y], Anchor::Left, FAINT, meaning.into());
    }

    pub fn finish(mut self, caption: &str) -> Scene {
        if self.pen[0] > self.em {
            self.new_line();
        }
        let shown: String = caption.chars().take(200 * MOST_LINES).collect();
        let mut lines = wrap_text(&shown, self.em, self.width - 2.0 * self.em);
        if lines.len() > MOST_LINES {
            lines.splice(MOST_LINES - 1.., ["…".into()]);
        }
        for line in lines {
            self.label(self.pen, Anchor::Left, Colour::INK, line);
            self.pen[1] += 1.35 * self.em;
        }
        Scene { size: [self.width as u32, self.pen[1].ceil() as u32], title: caption.into(), shapes: self.shapes }
    }
}

/// A picture that is only its words.
pub fn notice(words: &str) -> Scene {
    Page::new([0.0; 2], [0.0; 2]).finish(words)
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
pub(crate) fn frame([x, y]: Point, [wide, high]: Point, width: f32, colour: Colour) -> Shape {
    let corners = [[x, y], [x + wide, y], [x + wide, y + high], [x, y + high]];
    lines((0..4).map(|side| [corners[side], corners[(side + 1) % 4]]).collect(), width, colour)
}

/// The lines between the cells of a grid.
pub(crate) fn rules([left, top]: Point, [rows, cols]: [u64; 2], cell: f32, colour: Colour) -> Shape {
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
