//! A plot as a [`Scene`]: a frame with axes, and a legend to its right, where it covers no data.
//!
//! A point runs from (0, 0) at the frame's bottom left to (1, 1) at its top right. The scene grows to hold the legend.

use std::f32::consts::TAU;

use ktour_draw::{Anchor, Colour, Scene, Shape, text_width};

use super::escape::{in_memory, visible};
use super::scale::Tick;

pub type Point = (f64, f64);

/// A position in the scene, in pixels.
type Pixel = ktour_draw::Point;

const LEFT: f32 = 84.0;
const TOP: f32 = 34.0;
const BOTTOM: f32 = 54.0;
const LEGEND_ROW: f32 = 19.0;
const FONT: f32 = 12.0;

/// The margin to the right of the frame.
const RIGHT: f32 = 18.0;

/// The length of the line that stands for a series in a legend.
const SWATCH: f32 = 30.0;

/// The labels of an axis have room for this font, which the HTML page uses on a narrow screen.
const LARGEST_FONT: f32 = 14.5;

/// Where a plot is shown.
#[derive(Clone, Copy)]
pub enum Layout {
    /// In a file of its own.
    File,
    /// On the HTML page. The frame is narrower there, so that its text can still be read when it is scaled to a phone.
    Page,
}

impl Layout {
    pub fn frame_width(self, in_file: f32) -> f32 {
        match self {
            Self::File => in_file,
            Self::Page => 410.0,
        }
    }
}

/// Okabe and Ito's colour-blind-safe palette, without its faint yellow, and with grey for black.
const COLOURS: [u32; 7] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x666666];

/// A circle, a square, a triangle, a diamond and an inverted triangle.
const MARKERS: [Marker; 5] = [
    Marker::Polygon { sides: 12, radius: 3.7, turn: 0.0 },
    Marker::Polygon { sides: 4, radius: 4.5, turn: 0.125 },
    Marker::Polygon { sides: 3, radius: 4.7, turn: 0.0 },
    Marker::Polygon { sides: 4, radius: 4.4, turn: 0.0 },
    Marker::Polygon { sides: 3, radius: 4.7, turn: 0.5 },
];

#[derive(Clone, Copy)]
pub enum Marker {
    /// A regular polygon. Its first corner is `turn` of a full circle clockwise from the top.
    Polygon {
        sides: u8,
        radius: f32,
        turn: f32,
    },
    Cross,
}

impl Marker {
    fn corners(self) -> Vec<Pixel> {
        match self {
            Self::Cross => vec![[-3.4, -3.4], [3.4, 3.4], [0.0, 0.0], [3.4, -3.4], [-3.4, 3.4], [0.0, 0.0]],
            Self::Polygon { sides, radius, turn } => {
                let angles = (0..sides).map(|corner| TAU * (turn + f32::from(corner) / f32::from(sides)));
                angles.map(|angle| [radius * angle.sin(), -radius * angle.cos()]).collect()
            }
        }
    }
}

/// How a series is drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub colour: Colour,
    /// The width of the line, if there is one, and whether it is dashed.
    pub line: Option<(f32, bool)>,
    pub marker: Option<Marker>,
    pub hollow: bool,
    /// The number of the series, if it is a configuration's.
    pub series: Option<usize>,
}

impl Style {
    /// For a row of the legend that is only text.
    pub const NONE: Self = Self { colour: Colour::INK, line: None, marker: None, hollow: true, series: None };
    pub const CROSS: Self = Self { marker: Some(Marker::Cross), ..Self::NONE };
    pub const LIMIT: Self = Self::guide(Colour::INK, true);

    /// A thin line without markers.
    pub const fn guide(colour: Colour, dashed: bool) -> Self {
        Self { colour, line: Some((1.1, dashed)), ..Self::NONE }
    }

    /// The style of a configuration's series, or without one that of the virtual best.
    pub fn of(series: Option<usize>) -> Self {
        series.map_or(Self::guide(Colour::INK, false), Self::series)
    }

    /// The line changes whenever the colours repeat. So the first 28 differ in colour or line, even where no marker
    /// shows, and the first 30 differ in marker or line, even in grey.
    pub fn series(index: usize) -> Self {
        Self {
            colour: Colour::hex(COLOURS[index % COLOURS.len()]),
            line: Some([(1.5, false), (1.7, true), (3.0, false), (3.0, true)][index / COLOURS.len() % 4]),
            marker: Some(MARKERS[index % MARKERS.len()]),
            hollow: index / MARKERS.len() % 2 == 1,
            series: Some(index),
        }
    }
}

#[derive(Default)]
pub struct Plot {
    title: String,
    /// The width and the height of the frame.
    size: Pixel,
    shapes: Vec<Shape>,
    legend: Vec<(Style, String)>,
}

impl Plot {
    /// A frame of this many pixels, with the ticks and the title of each axis.
    pub fn new(title: &str, [width, height]: Pixel, across: (&[Tick], &str), up: (&[Tick], &str)) -> Self {
        let mut plot = Self { title: visible(title).collect(), size: [width, height], ..Self::default() };
        let (right, bottom) = (LEFT + width, TOP + height);
        let (mut grid, mut axes) =
            (Vec::new(), segments(&[[LEFT, TOP], [right, TOP], [right, bottom], [LEFT, bottom], [LEFT, TOP]]));
        let length = |tick: &Tick| if tick.label.is_some() { 5.0 } else { 3.0 };
        // The labels are placed from the right, and one that would run into its neighbour is left out.
        let mut free_to = f32::MAX;
        for tick in across.0.iter().rev() {
            let [x, _] = plot.place((tick.at, 0.0));
            axes.push([[x, bottom], [x, bottom + length(tick)]]);
            let half = tick.label.as_ref().map_or(0.0, |label| text_width(label, LARGEST_FONT) / 2.0);
            if let Some(label) = tick.label.as_ref().filter(|_| x + half < free_to) {
                free_to = x - half - 4.0;
                grid.push([[x, TOP], [x, bottom]]);
                plot.text([x, bottom + 15.0], Anchor::Middle, label);
            }
        }
        for tick in up.0 {
            let [_, y] = plot.place((0.0, tick.at));
            axes.push([[LEFT, y], [LEFT - length(tick), y]]);
            if let Some(label) = &tick.label {
                grid.push([[LEFT, y], [right, y]]);
                plot.text([LEFT - 8.0, y], Anchor::Right, label);
            }
        }
        for (strokes, colour) in [(grid, Colour::hex(0xe2e2e2)), (axes, Colour::INK)] {
            plot.shapes.push(Shape::Lines { strokes, width: 1.0, colour, dashed: false });
        }
        plot.text([LEFT + width / 2.0, bottom + 38.0], Anchor::Middle, across.1);
        let (centre, text) = ([14.0, TOP + height / 2.0], visible(up.1).collect());
        plot.shapes.push(Shape::TurnedLabel { centre, degrees: -90.0, size: FONT, colour: Colour::INK, text });
        plot
    }

    fn place(&self, (x, y): Point) -> Pixel {
        [LEFT + x as f32 * self.size[0], TOP + (1.0 - y as f32) * self.size[1]]
    }

    fn text(&mut self, at: Pixel, anchor: Anchor, text: &str) {
        self.shapes.push(Shape::Label { at, anchor, size: FONT, colour: Colour::INK, text: visible(text).collect() });
    }

    fn stroke(&mut self, style: Style, through: &[Pixel]) {
        let line = |(width, dashed)| Shape::Lines { strokes: segments(through), width, colour: style.colour, dashed };
        self.shapes.extend(style.line.map(line));
    }

    fn marker(&mut self, style: Style, centre: Pixel, tip: Option<&str>) {
        let (colour, fill) = (style.colour, if style.hollow { Colour::WHITE } else { style.colour });
        let tip = tip.map(|tip| visible(tip).collect());
        self.shapes.extend(style.marker.map(|own| Shape::Marker { centre, corners: own.corners(), colour, fill, tip }));
    }

    pub fn line(&mut self, style: Style, points: &[Point]) {
        // A curve may have a million points. Rounding leaves a few thousand.
        let rounded = |&point| self.place(point).map(|pixels| (pixels * 10.0).round() / 10.0);
        let mut through: Vec<_> = points.iter().map(rounded).collect();
        through.dedup();
        self.stroke(style, &through);
    }

    /// Marks a point. A browser shows `tip` when the pointer rests on it.
    pub fn mark(&mut self, style: Style, point: Point, tip: Option<&str>) {
        self.marker(style, self.place(point), tip);
    }

    /// A line with a marker on every `stride`th point from `offset`, and on its last. A browser shows `tip` over them.
    pub fn curve(&mut self, style: Style, points: &[Point], stride: usize, offset: usize, tip: &str) {
        self.line(style, points);
        for (at, &point) in points.iter().enumerate() {
            if at % stride == offset % stride || at + 1 == points.len() {
                self.mark(style, point, Some(tip));
            }
        }
    }

    /// Groups the shapes of one series, so that the HTML page can fade them together.
    pub fn series(&mut self, series: Option<usize>, draw: impl FnOnce(&mut Self, Style)) {
        let start = self.shapes.len();
        draw(self, Style::of(series));
        if let Some(series) = series {
            let shapes = self.shapes.split_off(start);
            self.shapes.push(Shape::Group { class: format!("series s{series}"), shapes });
        }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn add_to_legend(&mut self, style: Style, text: String) {
        self.legend.push((style, visible(&text).collect()));
    }

    /// The plot as SVG, with its legend, and any `alarm` in red above it.
    pub fn finish(mut self, alarm: Option<String>) -> String {
        let left = LEFT + self.size[0] + RIGHT;
        let width = left + 44.0 + self.legend.iter().map(|(_, text)| text_width(text, FONT)).fold(0.0, f32::max);
        let height = TOP + (self.size[1] + BOTTOM).max(self.legend.len() as f32 * LEGEND_ROW + 10.0);
        for (row, (style, text)) in std::mem::take(&mut self.legend).into_iter().enumerate() {
            let y = TOP + 8.0 + row as f32 * LEGEND_ROW;
            self.draw_swatch(style, [left, y]);
            self.text([left + SWATCH + 7.0, y], Anchor::Left, &text);
        }
        self.into_svg([width, height], alarm)
    }

    /// The plot as SVG, and apart from it the rows of its legend.
    pub fn finish_without_legend(mut self, alarm: Option<String>) -> (String, Vec<(Style, String)>) {
        let (legend, [width, height]) = (std::mem::take(&mut self.legend), self.size);
        (self.into_svg([LEFT + width + RIGHT + 8.0, TOP + height + BOTTOM], alarm), legend)
    }

    /// A piece of a series' line with its marker, as SVG for a line of HTML.
    pub fn swatch(style: Style) -> String {
        let mut plot = Self::default();
        plot.draw_swatch(style, [2.0, 7.0]);
        let scene = Scene { size: [SWATCH as u32 + 4, 14], title: String::new(), shapes: plot.shapes };
        in_memory(|out| scene.write_svg_icon(out))
    }

    fn draw_swatch(&mut self, style: Style, [left, y]: Pixel) {
        self.stroke(style, &[[left, y], [left + SWATCH, y]]);
        self.marker(style, [left + SWATCH / 2.0, y], None);
    }

    fn into_svg(mut self, size: Pixel, alarm: Option<String>) -> String {
        let (at, colour) = ([LEFT, TOP - 16.0], Colour::hex(0xb00020));
        self.shapes.extend(alarm.map(|text| Shape::Label { at, anchor: Anchor::Left, size: 16.0, colour, text }));
        let size = size.map(|pixels| pixels.ceil() as u32);
        in_memory(|out| Scene { size, title: self.title, shapes: self.shapes }.write_svg(out))
    }
}

fn segments(through: &[Pixel]) -> Vec<[Pixel; 2]> {
    through.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

/// Cuts the middle out of a long label, whose two ends say the most.
pub fn shorten(label: &str, most: usize) -> String {
    let mut characters: Vec<_> = label.chars().collect();
    if characters.len() > most {
        characters.splice(most / 2..characters.len() - (most - 1) / 2, ['…']);
    }
    characters.into_iter().collect()
}
