//! The cactus plot: each configuration's solved runs, from its fastest to its slowest.

use super::Report;
use super::canvas::{Canvas, Point, Style, shorten};
use super::scale::{CountScale, LogScale};
use super::standing::{Standing, Times};

/// About this many markers name a curve without hiding its neighbours.
const MARKERS: usize = 10;

impl Report<'_> {
    /// The cactus plot as SVG.
    pub fn cactus(&self) -> String {
        let across = CountScale { most: self.tasks.len() };
        let up = LogScale::new(self.standings.iter().flat_map(Standing::times).flatten(), self.limit());
        let title = format!("Runs solved, of {}", self.tasks.len());
        let mut canvas = Canvas::new(500.0, 380.0, (&across.ticks(), &title), (&up.ticks(), "Time for a run (s)"));
        let curve = |standing: &Standing| -> Vec<Point> {
            let times = Times::of(&standing.outcomes).solved;
            times.into_iter().zip(1..).map(|(time, count)| (across.at(count), up.at(time))).collect()
        };
        let limit = up.at(self.limit());
        canvas.line(Style::LIMIT, &[(0.0, limit), (1.0, limit)]);
        // The best is drawn last, on top.
        let stride = self.tasks.len().div_ceil(MARKERS).max(1);
        for standing in self.standings.iter().rev() {
            let index = self.legend.series[&standing.label].0;
            let (style, points) = (Style::series(index), curve(standing));
            canvas.line(style, &points);
            for (at, &point) in points.iter().enumerate() {
                if at % stride == index % stride || at + 1 == points.len() {
                    canvas.mark(style, point, None);
                }
            }
        }
        let name = |own: &Standing, label: &str| {
            let missing = if own.missing() > 0 { format!(", {} missing", own.missing()) } else { String::new() };
            format!("{} ({}{missing})", shorten(label, 56), own.solved())
        };
        if self.standings.len() > 1 {
            let style = Style::rule("#000", "2 2");
            canvas.line(style, &curve(&self.virtual_best));
            canvas.explain(style, name(&self.virtual_best, &self.virtual_best.label));
        }
        for standing in &self.standings {
            let (index, label) = &self.legend.series[&standing.label];
            canvas.explain(Style::series(*index), name(standing, label));
        }
        if !self.legend.shared.is_empty() {
            let shared = format!("all with {}", shorten(&self.legend.shared, 56));
            canvas.explain(Style { shape: None, ..Style::CROSS }, shared);
        }
        canvas.explain(Style::LIMIT, format!("time limit, {} s", self.limit()));
        canvas.finish("Cactus plot: the runs that each configuration solves within a time", self.alarm())
    }
}
