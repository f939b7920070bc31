//! An SVG plot: a frame with axes, and a legend to its right, where it covers no data.
//!
//! A point runs from (0, 0) at the frame's bottom left to (1, 1) at its top right. The picture grows to hold the legend.

use super::escape::xml;
use super::scale::Tick;

pub type Point = (f64, f64);

const LEFT: f64 = 84.0;
const TOP: f64 = 34.0;
const BOTTOM: f64 = 54.0;
const LEGEND_ROW: f64 = 19.0;
/// Ample for the usual sans-serif fonts at 12 pixels.
const CHARACTER: f64 = 6.9;

/// Okabe and Ito's colour-blind-safe palette, without its faint yellow, and with grey for black.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#666666"];
/// A circle, a square, a triangle, a diamond and an upturned triangle, each drawn from its centre.
const SHAPES: [&str; 5] = [
    "m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0z",
    "m-3.2-3.2h6.4v6.4h-6.4z",
    "m0-4.4l4 7.2h-8z",
    "m0-4.6l4 4.6l-4 4.6l-4-4.6z",
    "m0 4.4l4-7.2h-8z",
];

#[derive(Clone, Copy)]
pub struct Style {
    pub colour: &'static str,
    /// A dash pattern, or `None` for no line.
    pub dashes: Option<&'static str>,
    pub shape: Option<&'static str>,
    pub hollow: bool,
}

impl Style {
    pub const CROSS: Self =
        Self { colour: "#000", dashes: None, shape: Some("m-3.4-3.4l6.8 6.8m0-6.8l-6.8 6.8"), hollow: true };
    pub const LIMIT: Self = Self::rule("#000", "7 4");

    pub const fn rule(colour: &'static str, dashes: &'static str) -> Self {
        Self { colour, dashes: Some(dashes), shape: None, hollow: false }
    }

    /// The first 30 differ without their colours, and the first 210 with them.
    pub fn series(index: usize) -> Self {
        Self {
            colour: COLOURS[index % COLOURS.len()],
            dashes: Some(["none", "5 2", "1.5 2"][index / 10 % 3]),
            shape: Some(SHAPES[index % SHAPES.len()]),
            hollow: index / SHAPES.len() % 2 == 1,
        }
    }

    fn stroke(self, points: &[Point]) -> String {
        let Some(dashes) = self.dashes else { return String::new() };
        let mut points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        points.dedup();
        let (colour, points) = (self.colour, points.join(" "));
        let width = if self.shape.is_some() { 1.5 } else { 1.1 };
        format!(
            "<polyline points='{points}' fill='none' stroke='{colour}' stroke-width='{width}' stroke-dasharray='{dashes}'/>\n"
        )
    }

    fn marker(self, (x, y): Point, tip: Option<&str>) -> String {
        let Some(shape) = self.shape else { return String::new() };
        let (colour, fill) = (self.colour, if self.hollow { "#fff" } else { self.colour });
        let tip = tip.map_or(String::new(), |tip| format!("<title>{}</title>", xml(tip)));
        format!(
            "<path d='M{x:.1} {y:.1}{shape}' fill='{fill}' fill-opacity='.8' stroke='{colour}' stroke-width='1.2'>{tip}</path>\n"
        )
    }
}

pub struct Canvas {
    width: f64,
    height: f64,
    body: String,
    legend: Vec<(Style, String)>,
}

impl Canvas {
    /// A frame of this many pixels, with the ticks and the title of each axis.
    pub fn new(width: f64, height: f64, across: (&[Tick], &str), up: (&[Tick], &str)) -> Self {
        let mut canvas = Self { width, height, body: String::new(), legend: Vec::new() };
        let (bottom, mut grid, mut marks) = (TOP + height, String::new(), String::new());
        let length = |tick: &Tick| if tick.label.is_some() { 5 } else { 3 };
        for tick in across.0 {
            let x = canvas.place((tick.at, 0.0)).0;
            marks += &format!("M{x:.1} {bottom}v{}", length(tick));
            if let Some(label) = &tick.label {
                grid += &format!("M{x:.1} {TOP}v{height}");
                canvas.text((x, bottom + 19.0), "text-anchor='middle'", label);
            }
        }
        for tick in up.0 {
            let y = canvas.place((0.0, tick.at)).1;
            marks += &format!("M{LEFT} {y:.1}h-{}", length(tick));
            if let Some(label) = &tick.label {
                grid += &format!("M{LEFT} {y:.1}h{width}");
                canvas.text((LEFT - 8.0, y + 4.0), "text-anchor='end'", label);
            }
        }
        canvas.body += &format!("<path d='{grid}' stroke='#e2e2e2' fill='none'/>\n");
        canvas.body +=
            &format!("<path d='{marks}M{LEFT} {TOP}h{width}v{height}H{LEFT}z' stroke='#000' fill='none'/>\n");
        let title = "font-size='13' text-anchor='middle'";
        canvas.text((LEFT + width / 2.0, bottom + 42.0), title, across.1);
        canvas.text((-TOP - height / 2.0, 18.0), &format!("{title} transform='rotate(-90)'"), up.1);
        canvas
    }

    fn place(&self, (x, y): Point) -> Point {
        (LEFT + x * self.width, TOP + (1.0 - y) * self.height)
    }

    fn text(&mut self, (x, y): Point, attributes: &str, text: &str) {
        self.body += &format!("<text x='{x:.1}' y='{y:.1}' {attributes}>{}</text>\n", xml(text));
    }

    pub fn line(&mut self, style: Style, points: &[Point]) {
        self.body += &style.stroke(&points.iter().map(|&point| self.place(point)).collect::<Vec<_>>());
    }

    pub fn mark(&mut self, style: Style, point: Point, tip: Option<&str>) {
        self.body += &style.marker(self.place(point), tip);
    }

    /// Adds a row to the legend.
    pub fn explain(&mut self, style: Style, text: String) {
        self.legend.push((style, text));
    }

    pub fn finish(mut self, title: &str, alarm: Option<String>) -> String {
        let left = LEFT + self.width + 18.0;
        let longest = self.legend.iter().map(|(_, text)| text.chars().count()).max().unwrap_or(0);
        let width = (left + 44.0 + longest as f64 * CHARACTER).ceil();
        let height = TOP + (self.height + BOTTOM).max(self.legend.len() as f64 * LEGEND_ROW + 10.0);
        for (row, (style, text)) in std::mem::take(&mut self.legend).into_iter().enumerate() {
            let y = TOP + 8.0 + row as f64 * LEGEND_ROW;
            self.body += &style.stroke(&[(left, y), (left + 30.0, y)]);
            self.body += &style.marker((left + 15.0, y), None);
            self.text((left + 37.0, y + 4.0), "", &text);
        }
        if let Some(alarm) = alarm {
            self.text((LEFT, TOP - 12.0), "font-size='14' font-weight='bold' fill='#b00020'", &alarm);
        }
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
             role='img' font-family='Helvetica, Arial, sans-serif' font-size='12'>\n<title>{}</title>\n\
             <rect width='100%' height='100%' fill='#fff'/>\n{}</svg>\n",
            xml(title),
            self.body
        )
    }
}

/// Cuts the middle out of a long label, whose two ends say the most.
pub fn shorten(label: &str, most: usize) -> String {
    let mut characters: Vec<_> = label.chars().collect();
    if characters.len() > most {
        characters.splice(most / 2..characters.len() - (most - 1) / 2, ['…']);
    }
    characters.into_iter().collect()
}
