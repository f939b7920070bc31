//! Words for the arguments from colour.

use ktour_graph::colours::{self, Clash};
use ktour_problem::{Domain, Problem};

use super::words::{Words, searched};
use crate::{Reason, ReasonKind};

/// The argument from the chessboard's own colours, if it rules out a tour.
pub(super) fn of_chessboard(problem: &Problem) -> Option<Reason> {
    Some(describe(
        problem,
        colours::chess_clash(problem)?,
        colours::dark_and_light(problem.grid()?)?,
        ["dark", "light"],
        "",
    ))
}

impl Words<'_> {
    pub(super) fn colours(&self) -> Reason {
        let (problem, legend) = (self.problem, self.legend);
        let painted = || {
            let (clash, counts) = legend.clash()?;
            let first = self.name(legend.square(0)?);
            let rule = match problem.domain() {
                Domain::Graph(_) => "the neighbours of red vertices blue, and those of blue ones red",
                Domain::Grid(_) | Domain::Cuboid(_) => {
                    "the squares a move from red ones blue, and those a move from blue ones red"
                }
            };
            let premise = format!("paint {first} red, {rule}; then ");
            Some(describe(problem, clash, counts, ["red", "blue"], &premise))
        };
        of_chessboard(problem).or_else(painted).unwrap_or_else(|| searched(problem))
    }
}

fn describe(problem: &Problem, clash: Clash, counts: [u64; 2], names: [&str; 2], premise: &str) -> Reason {
    let name = |square| problem.name(square);
    let (total, more) = (counts[0] + counts[1], usize::from(counts[1] > counts[0]));
    let [units, cycle, path] = match problem.domain() {
        Domain::Grid(_) | Domain::Cuboid(_) => ["squares", "closed tour", "tour"],
        Domain::Graph(_) => ["vertices", "cycle", "path"],
    };
    let census = format!("{} {} {units} and {} {}", counts[more], names[more], counts[1 - more], names[1 - more]);
    let (kind, text) = match clash {
        Clash::Counts if problem.is_closed() && total % 2 == 1 => (
            ReasonKind::ColourCount,
            format!("{total} {units}: a {cycle} alternates colours, so it needs an even number"),
        ),
        Clash::Counts if problem.is_closed() => {
            (ReasonKind::ColourCount, format!("{census}: a {cycle} alternates colours, so it needs as many of each"))
        }
        Clash::Counts => (
            ReasonKind::ColourCount,
            format!("{census}: a {path} alternates colours, so they can differ by one at most"),
        ),
        Clash::EndOnFewer(end) => (
            ReasonKind::ColourEnds,
            format!(
                "{census}: a {path} alternates colours, so it must start and end on {}, and {} is {}",
                names[more],
                name(end),
                names[1 - more]
            ),
        ),
        Clash::EndsAlike(start, end) => (
            ReasonKind::ColourEnds,
            format!(
                "{total} {units}: a {path} alternates colours, so with an even number it ends on the other colour \
                 than it starts on, but {} and {} have the same colour",
                name(start),
                name(end)
            ),
        ),
    };
    Reason::new(kind, format!("{premise}{text}"))
}
