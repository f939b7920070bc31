//! Pages to print: flowing text, and scenes in rows and columns. Lengths are in points.

use std::io::{self, Write};

use crate::html::open_document;
use crate::{Anchor, Colour, Point, Scene, Shape, pdf, text_width, wrap_text};

const MARGIN: f32 = 50.0;

/// The room between two cards, and that above each for its title.
const GUTTER: f32 = 22.0;
const CARD_TITLE: f32 = 20.0;

/// The sizes of the text, of a heading and of the title.
const BODY: f32 = 10.5;
const HEADING: f32 = 16.0;
const TITLE: f32 = 30.0;

/// The ways to fill a page with cards, as columns and rows, the densest first.
const LAYOUTS: [[usize; 2]; 8] = [[4, 5], [3, 4], [2, 3], [2, 2], [1, 4], [1, 3], [1, 2], [1, 1]];

const GREY: Colour = Colour::hex(0x595959);

/// The size of a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn size(self) -> Point {
        match self {
            Self::A4 => [595.0, 842.0],
            Self::Letter => [612.0, 792.0],
        }
    }
}

/// A scene with a title above its left edge, and a note above its right.
#[expect(missing_docs, reason = "the names say it")]
pub struct Card {
    pub title: String,
    pub note: String,
    pub scene: Scene,
}

/// Pages that are filled from the top.
pub struct Book {
    paper: Paper,
    title: String,
    pages: Vec<Scene>,
    /// How far down the last page is filled.
    pen: f32,
}

impl Book {
    /// A book without pages. Each page will have the title at its foot.
    pub fn new(paper: Paper, title: String) -> Self {
        Self { paper, title: title.replace(char::is_control, " "), pages: Vec::new(), pen: f32::INFINITY }
    }

    fn width(&self) -> f32 {
        self.paper.size()[0] - 2.0 * MARGIN
    }

    fn bottom(&self) -> f32 {
        self.paper.size()[1] - MARGIN
    }

    fn add(&mut self, shape: Shape) {
        self.pages.last_mut().expect("a page has been begun").shapes.push(shape);
    }

    /// A line of text, which shrinks to fit its `room`.
    fn label(&mut self, at: Point, anchor: Anchor, [size, room]: [f32; 2], colour: Colour, text: &str) {
        self.add(Shape::Label { at, anchor, size: size.min(room / text_width(text, 1.0)), colour, text: text.into() });
    }

    fn rule(&mut self, width: f32) {
        let strokes = vec![[[MARGIN, self.pen], [MARGIN + self.width(), self.pen]]];
        self.add(Shape::Lines { strokes, width, colour: Colour::INK, dashed: false });
    }

    /// Begins a new page.
    pub fn turn(&mut self) {
        let (number, foot, room) =
            ((self.pages.len() + 1).to_string(), self.bottom() + 0.45 * MARGIN, 0.8 * self.width());
        let (size, title) = (self.paper.size().map(|side| side as u32), format!("{}, page {number}", self.title));
        self.pages.push(Scene { size, title, shapes: Vec::new() });
        self.label([MARGIN, foot], Anchor::Left, [8.0, room], GREY, &self.title.clone());
        self.label([MARGIN + self.width(), foot], Anchor::Right, [8.0, room], GREY, &number);
        self.pen = MARGIN;
    }

    /// Begins a new page unless this one has so much room left.
    fn make_room(&mut self, height: f32) {
        if self.pen + height > self.bottom() + 0.5 {
            self.turn();
        }
    }

    /// Takes this much room, on a new page if need be, and gives its top.
    fn take(&mut self, height: f32) -> f32 {
        self.make_room(height);
        self.pen += height;
        self.pen - height
    }

    /// Begins a page with the title.
    pub fn open(&mut self, subtitle: &str) {
        self.turn();
        let (middle, top) = (self.paper.size()[0] / 2.0, self.take(4.0 * TITLE));
        self.label(
            [middle, top + 1.2 * TITLE],
            Anchor::Middle,
            [TITLE, self.width()],
            Colour::INK,
            &self.title.clone(),
        );
        self.label([middle, top + 2.6 * TITLE], Anchor::Middle, [13.0, self.width()], GREY, subtitle);
        self.rule(1.5);
    }

    /// Adds a heading, which is kept with the first lines below it.
    pub fn heading(&mut self, text: &str) {
        let above = if self.pen > MARGIN { 1.2 * HEADING } else { 0.0 };
        let top = self.take(above + 2.0 * HEADING + 3.0 * BODY);
        self.pen -= 3.0 * BODY;
        self.label([MARGIN, top + above + 0.7 * HEADING], Anchor::Left, [HEADING, self.width()], Colour::INK, text);
    }

    /// Adds a paragraph. A `lead` stands in a column of its own to the left.
    pub fn paragraph(&mut self, lead: &str, text: &str) {
        let indent = if lead.is_empty() { 0.0 } else { 6.5 * BODY };
        for (index, line) in wrap_text(text, BODY, self.width() - indent).iter().enumerate() {
            let middle = self.take(1.5 * BODY) + 0.75 * BODY;
            if index == 0 && !lead.is_empty() {
                self.label([MARGIN, middle], Anchor::Left, [BODY, 0.9 * indent], GREY, lead);
            }
            self.label([MARGIN + indent, middle], Anchor::Left, [BODY, self.width()], Colour::INK, line);
        }
        self.pen += 0.6 * BODY;
    }

    /// Adds a row of cards, in a space that has room for `cols` of them and is this high.
    pub fn row(&mut self, cards: impl IntoIterator<Item = Card>, cols: usize, height: f32) {
        let (top, slot) = (self.take(height), self.slot(cols, height));
        for (col, Card { title, note, scene }) in cards.into_iter().enumerate() {
            let factor = fit(&scene, slot);
            let width = factor * scene.size[0] as f32;
            let left = MARGIN + col as f32 * (slot[0] + GUTTER) + (slot[0] - width) / 2.0;
            let (line, size) = (top + GUTTER / 2.0 + 0.4 * CARD_TITLE, (width / 18.0).clamp(9.5, 15.0));
            let room = if note.is_empty() { width } else { 0.4 * width };
            self.label([left + 1.0, line], Anchor::Left, [size, room], Colour::INK, &title);
            if !note.is_empty() {
                self.label([left + width - 1.0, line], Anchor::Right, [0.75 * size, 0.58 * width], GREY, &note);
            }
            for mut shape in scene.shapes {
                shape.transform(factor, [left, top + GUTTER / 2.0 + CARD_TITLE], |colour| colour);
                self.add(shape);
            }
        }
    }

    /// The room for the scene of one card.
    fn slot(&self, cols: usize, height: f32) -> Point {
        [(self.width() + GUTTER) / cols as f32 - GUTTER, height - GUTTER - CARD_TITLE]
    }

    /// Adds rows of cards, as dense as leaves the longer side of each scene at least `least` long, or as long as on a
    /// page of its own. Each new page gets the heading, if there is one.
    pub fn gallery(&mut self, heading: &str, cards: Vec<Card>, least: f32) {
        let head = if heading.is_empty() { 0.0 } else { 2.0 * HEADING };
        let height = |rows: usize| (self.bottom() - MARGIN - head) / rows as f32;
        let side = |scene: &Scene, [cols, rows]: [usize; 2]| {
            fit(scene, self.slot(cols, height(rows))) * scene.size[0].max(scene.size[1]) as f32
        };
        let suits = |&layout: &[usize; 2]| {
            cards.iter().all(|card| side(&card.scene, layout) >= least.min(side(&card.scene, [1, 1])))
        };
        let [cols, rows] = LAYOUTS.into_iter().find(suits).unwrap_or([1, 1]);
        let (height, mut cards) = (height(rows), cards.into_iter());
        for _ in 0..cards.len().div_ceil(cols) {
            self.make_room(height);
            if self.pen <= MARGIN && !heading.is_empty() {
                self.heading(heading);
            }
            self.row(cards.by_ref().take(cols), cols, height);
        }
    }

    /// Writes the book as PDF.
    pub fn write_pdf(&self, out: &mut dyn Write) -> io::Result<()> {
        pdf::write(out, &self.title, &self.pages)
    }

    /// Writes the book as one web page, which prints on its paper.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let style = format!("@page {{ size: {}; margin: 0; }}\n{}", self.paper, include_str!("book.css"));
        open_document(out, &self.title, &style)?;
        self.pages.iter().try_for_each(|page| page.write_svg(out))?;
        writeln!(out, "</main>\n</html>")
    }
}

/// The factor by which a scene fills a slot.
fn fit(scene: &Scene, slot: Point) -> f32 {
    (slot[0] / scene.size[0] as f32).min(slot[1] / scene.size[1] as f32)
}
