//! What a picture holds. Lengths are in pixels, from the top left.

use crate::Colour;

/// How far right, and how far down.
pub type Point = [f32; 2];

/// Shapes on white paper, the later over the earlier.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The width and the height.
    pub size: [u32; 2],
    /// What the picture shows, for readers who cannot see it.
    pub title: String,
    /// The shapes.
    pub shapes: Vec<Shape>,
}

/// Which point of a label's line lies at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Anchor {
    Left,
    Middle,
    Right,
}

/// A table of coloured cells, stretched over a rectangle.
#[derive(Clone, Debug)]
pub struct Cells {
    /// The top left corner.
    pub at: Point,
    /// The width and the height of the whole.
    pub size: Point,
    /// The cells in a row, at least one.
    pub cols: usize,
    /// Row by row.
    pub colours: Vec<Colour>,
}

impl Cells {
    /// A larger table goes into a file as an image, which viewers draw far faster.
    pub(crate) const MOST_AS_SHAPES: usize = 40_000;

    /// Each run of one colour within a row: its row and column, its length and its colour.
    pub(crate) fn runs(&self) -> impl Iterator<Item = ([usize; 2], usize, Colour)> {
        self.colours.chunks(self.cols).enumerate().flat_map(|(row, line)| {
            let place = move |col: &mut usize, run: &[Colour]| {
                Some(([row, std::mem::replace(col, *col + run.len())], run.len(), run[0]))
            };
            line.chunk_by(|a, b| a == b).scan(0, place)
        })
    }

    pub(crate) fn rows(&self) -> usize {
        self.colours.len() / self.cols
    }
}

/// One part of a scene.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Shape {
    /// Coloured cells.
    Cells(Cells),
    /// A filled rectangle from its top left corner, with corners rounded to `radius`.
    Rect { at: Point, size: Point, radius: f32, colour: Colour },
    /// A filled circle.
    Disc { centre: Point, radius: f32, colour: Colour },
    /// Straight strokes with round ends.
    Lines { strokes: Vec<[Point; 2]>, width: f32, colour: Colour, dashed: bool },
    /// A line of text, whose digits are centred on the height of `at`.
    Label { at: Point, anchor: Anchor, size: f32, colour: Colour, text: String },
    /// A line of text that is turned clockwise about its centre.
    TurnedLabel { centre: Point, degrees: f32, size: f32, colour: Colour, text: String },
    /// A point of a plot: a small polygon, whose `corners` are relative to its centre. A browser shows `tip` over it.
    Marker { centre: Point, corners: Vec<Point>, colour: Colour, fill: Colour, tip: Option<String> },
    /// Shapes that a page's style sheet can select together, by their CSS `class`.
    Group { class: String, shapes: Vec<Shape> },
}

impl Shape {
    /// Scales the shape by `factor`, moves it by `offset`, and changes each of its colours.
    pub(crate) fn transform(&mut self, factor: f32, offset: Point, recolour: fn(Colour) -> Colour) {
        let place = |point: &mut Point| *point = [0, 1].map(|axis| offset[axis] + factor * point[axis]);
        let (point, lengths, colours): (_, Vec<&mut f32>, Vec<&mut Colour>) = match self {
            Self::Cells(Cells { at, size, colours, .. }) => {
                (at, size.iter_mut().collect(), colours.iter_mut().collect())
            }
            Self::Rect { at, size: [width, height], radius, colour } => (at, vec![width, height, radius], vec![colour]),
            Self::Disc { centre: at, radius: size, colour }
            | Self::Label { at, size, colour, .. }
            | Self::TurnedLabel { centre: at, size, colour, .. } => (at, vec![size], vec![colour]),
            Self::Marker { centre, corners, colour, fill, .. } => {
                (centre, corners.iter_mut().flatten().collect(), vec![colour, fill])
            }
            Self::Lines { strokes, width, colour, .. } => {
                (*width, *colour) = (factor * *width, recolour(*colour));
                return strokes.iter_mut().flatten().for_each(place);
            }
            Self::Group { shapes, .. } => {
                return shapes.iter_mut().for_each(|shape| shape.transform(factor, offset, recolour));
            }
        };
        place(point);
        lengths.into_iter().for_each(|length| *length *= factor);
        colours.into_iter().for_each(|colour| *colour = recolour(*colour));
    }
}

impl Anchor {
    /// The share of a label's width that lies to the left of its position.
    pub(crate) fn share(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Middle => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// The width of a marker's outline.
pub(crate) const MARKER_OUTLINE: f32 = 1.2;

/// A dash, and the gap after it, in widths of the line.
pub(crate) const DASH: [f32; 2] = [1.5, 2.5];

/// From the middle of a digit down to the baseline, in multiples of the font size.
pub(crate) const BASELINE_DROP: f32 = 0.365;
