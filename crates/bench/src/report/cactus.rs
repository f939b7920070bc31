//! The cactus plot: each configuration's solved runs, from its fastest to its slowest.

use ktour_draw::Colour;

use super::plot::{Plot, Point, Style, shorten};
use super::ranking::Report;
use super::scale::{CountScale, LogScale};
use super::standing::{Standing, Times};

/// A curve gets about this many markers, which identify it without hiding its neighbours.
const MARKERS: usize = 10;

impl Report<'_> {
    /// The cactus plot as SVG.
    pub fn cactus(&self) -> String {
        let across = CountScale { most: self.tasks.len() };
        let up = LogScale::new(self.standings.iter().flat_map(Standing::times).flatten(), self.limit());
        let title = format!("Runs solved, of {}", self.tasks.len());
        let mut plot = Plot::new(500.0, 380.0, (&across.ticks(), &title), (&up.ticks(), "Time for a run (s)"));
        let curve = |standing: &Standing| -> Vec<Point> {
            let times = Times::of(&standing.outcomes).solved;
            times.into_iter().zip(1..).map(|(time, count)| (across.at(count), up.at(time))).collect()
        };
        let limit = up.at(self.limit());
        plot.line(Style::LIMIT, &[(0.0, limit), (1.0, limit)]);
        // The best is drawn last, on top.
        let stride = self.tasks.len().div_ceil(MARKERS).max(1);
        for standing in self.standings.iter().rev() {
            let index = self.legend.series[&standing.label].0;
            let (style, points) = (Style::series(index), curve(standing));
            plot.line(style, &points);
            for (at, &point) in points.iter().enumerate() {
                if at % stride == index % stride || at + 1 == points.len() {
                    plot.mark(style, point, None);
                }
            }
        }
        let name = |own: &Standing, label: &str| {
            let missing = if own.missing() > 0 { format!(", {} missing", own.missing()) } else { String::new() };
            format!("{} ({}{missing})", shorten(label, 56), own.solved())
        };
        if self.standings.len() > 1 {
            let style = Style::guide(Colour::INK, false);
            plot.line(style, &curve(&self.virtual_best));
            plot.add_to_legend(style, name(&self.virtual_best, &self.virtual_best.label));
        }
        for standing in &self.standings {
            let (index, label) = &self.legend.series[&standing.label];
            plot.add_to_legend(Style::series(*index), name(standing, label));
        }
        if !self.legend.shared.is_empty() {
            let shared = format!("all with {}", shorten(&self.legend.shared, 56));
            plot.add_to_legend(Style::NONE, shared);
        }
        plot.add_to_legend(Style::LIMIT, format!("time limit, {} s", self.limit()));
        plot.finish("Cactus plot: the runs that each configuration solves within a time", self.alarm())
    }
}
