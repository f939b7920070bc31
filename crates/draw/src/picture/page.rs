//! The paper around a drawing: its margins, and the legend and the caption below it.

use super::look::Look;
use super::marks::FAINT;
use crate::{Anchor, Cells, Colour, Point, Scene, Shape, text_width, wrap_text};

/// Even a tiny drawing gets this much room for its legend and caption, in multiples of the font size.
const MIN_WIDTH: f32 = 27.0;

/// A caption is cut short after this many lines.
const MAX_LINES: usize = 12;

/// The paper that is left round a drawing without a caption.
const BARE_MARGIN: f32 = 3.0;

pub(crate) struct Page {
    pub shapes: Vec<Shape>,
    /// The top left corner of the drawing.
    pub corner: Point,
    /// The font size.
    pub em: f32,
    pub look: Look,
    width: f32,
    /// Where the next line under the drawing begins.
    pen: Point,
}

impl Page {
    /// The font size that suits a drawing of this size.
    pub fn em_for(size: Point) -> f32 {
        (size[0].max(size[1] / 2.0) / 55.0).clamp(14.0, 64.0).round()
    }

    /// A page for a drawing that needs a `margin` around it for its labels.
    pub fn new(size: Point, margin: Point, look: Look) -> Self {
        let em = Self::em_for(size);
        let (edge, least) = if look.caption { (em, MIN_WIDTH * em) } else { (BARE_MARGIN, 0.0) };
        let width = (size[0] + 2.0 * margin[0]).max(least).ceil() + 2.0 * edge;
        let corner = [((width - size[0]) / 2.0).round(), (edge + margin[1]).round()];
        Self { shapes: Vec::new(), corner, em, look, width, pen: [em, corner[1] + size[1] + margin[1] + 1.2 * edge] }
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

    /// Adds to the legend the colour scale from `low` to `high`.
    pub fn scale(&mut self, low: String, high: String) {
        if !self.look.caption {
            return;
        }
        let (em, before) = (self.em, text_width(&low, self.em) + 0.4 * self.em);
        let [x, y] = self.entry(before + 7.4 * em + text_width(&high, em));
        let colours = Colour::bands(32);
        let bar = Cells { at: [x + before, y - 0.4 * em], size: [7.0 * em, 0.8 * em], cols: 32, colours };
        self.shapes.push(Shape::Cells(bar));
        self.label([x, y], Anchor::Left, FAINT, low);
        self.label([x + before + 7.4 * em, y], Anchor::Left, FAINT, high);
    }

    /// Adds to the legend a `mark`, which is given its centre and radius, and what it means.
    pub fn key(&mut self, mark: impl FnOnce(Point, f32) -> Vec<Shape>, meaning: &str) {
        if !self.look.caption {
            return;
        }
        let em = self.em;
        let [x, y] = self.entry(1.4 * em + text_width(meaning, em));
        self.shapes.extend(mark([x + 0.5 * em, y], 0.5 * em));
        self.label([x + 1.4 * em, y], Anchor::Left, FAINT, meaning.into());
    }

    pub fn finish(mut self, caption: &str) -> Scene {
        if self.pen[0] > self.em {
            self.new_line();
        }
        let has_caption = self.look.caption;
        let shown: String = caption.chars().take(200 * MAX_LINES).collect();
        let mut lines = wrap_text(&shown, self.em, self.width - 2.0 * self.em);
        if lines.len() > MAX_LINES {
            lines.splice(MAX_LINES - 1.., ["…".into()]);
        }
        for line in lines.into_iter().filter(|_| has_caption) {
            self.label(self.pen, Anchor::Left, Colour::INK, line);
            self.pen[1] += 1.35 * self.em;
        }
        self.look.tone(&mut self.shapes);
        Scene { size: [self.width as u32, self.pen[1].ceil() as u32], title: caption.into(), shapes: self.shapes }
    }
}

/// A picture that has only a caption.
pub fn notice(words: &str) -> Scene {
    Page::new([0.0; 2], [0.0; 2], Look::default()).finish(words)
}
