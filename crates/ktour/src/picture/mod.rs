//! Pictures of tours, of the reasons that there is none, of distances and of puzzles, as SVG, PNG, PDF or an HTML page.
//! A [`Booklet`] lays many out on pages.
//!
//! ```
//! use ktour::picture::{ImageFormat, Picture};
//! use ktour::{Board, Outcome, Problem};
//!
//! let problem = Problem::builder(Board::new(5, 5)?).build()?;
//! let Outcome::Found(solution) = ktour::solve(&problem)? else { panic!("5x5 has an open tour") };
//! let mut svg = Vec::new();
//! Picture::tour(solution.tour()).caption("Five by five").render(ImageFormat::Svg)?.write(&mut svg)?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod booklet;
mod image;

use std::fmt;

use ktour_draw::picture::{self as draw, Look, Path};
use ktour_formats::{UnverifiedTour, Verdict};
use ktour_problem::{Problem, Square};
use ktour_solve::Reason;
use ktour_verify::Tour;

pub use booklet::Booklet;
pub use image::{Image, ImageFormat, TooLarge};
pub use ktour_draw::Paper;
pub use ktour_draw::picture::Style;

/// Something to draw, with the caption to go under it. Nothing is drawn until [`Picture::render`].
#[must_use]
pub struct Picture<'a> {
    subject: Subject<'a>,
    caption: String,
    look: Look,
}

enum Subject<'a> {
    Notice,
    Path(Path<'a>),
    Problem(&'a Problem, Option<&'a Reason>),
    Marked(&'a Problem, &'a Marks),
    ClueGrid(&'a Problem),
    Distances(&'a ktour_reach::Distances),
    Sliding(&'a ktour_slide::Puzzle, Option<&'a ktour_slide::Solution>),
}

/// What a [`Witness`](crate::Witness) holds, for a front end that stores it as plain data.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Marks {
    pub groups: Vec<(String, Vec<Square>)>,
    pub forced_moves: Vec<(Square, Square)>,
    pub component_moves: Vec<(Square, Square)>,
}

impl<'a> Picture<'a> {
    fn new(subject: Subject<'a>, caption: String) -> Self {
        Self { subject, caption, look: Look::default() }
    }

    /// A tour, or a path that leaves squares out, coloured by step. As HTML it plays move by move.
    pub fn tour(tour: &'a Tour) -> Self {
        Self::new(Subject::Path(Path::of_tour(tour)), path_caption(tour.problem(), tour.len()))
    }

    /// The [walk](Reason::walk) with which a search of `problem` gave up. Its dead end and the squares that it missed
    /// are marked. As HTML it plays move by move.
    pub fn walk(problem: &Problem, walk: &'a Tour) -> Self {
        let is_backward = problem.start().is_none() && problem.end().is_some();
        let dead_end = if is_backward { walk.squares().next() } else { walk.squares().last() };
        let caption = format!("No tour found: the longest walk {}", ktour_formats::describe_walk(walk));
        Self::new(Subject::Path(Path::of_walk(walk, dead_end)), caption)
    }

    /// A tour as it was read, with the verdict on it. If it is invalid, its first fault is marked.
    pub fn unverified(tour: &'a UnverifiedTour, verdict: &Verdict) -> Self {
        let (problem, len) = (tour.problem(), verdict.squares().unwrap_or_else(|| tour.squares().count() as u64));
        let (fault, caption) = match verdict.fault() {
            None => (None, path_caption(problem, len)),
            Some(fault) => (tour.culprits(fault), format!("invalid: {fault}")),
        };
        let (squares, closed) = (Box::new(|| tour.squares()), verdict.is_closed() && problem.is_closed());
        let path = Path { problem, squares, len, numbers: tour.numbers(), closed, fault, is_stuck: false };
        Self::new(Subject::Path(path), caption)
    }

    /// A board or a graph, with the problem's ends and clues.
    pub fn problem(problem: &'a Problem) -> Self {
        Self::new(Subject::Problem(problem, None), describe(problem))
    }

    /// A problem that has no tour, with the squares and moves that `reason` speaks of marked on it.
    ///
    /// The reason must come from solving this problem.
    pub fn infeasible(problem: &'a Problem, reason: &'a Reason) -> Self {
        Self::new(Subject::Problem(problem, Some(reason)), format!("no solution: {reason}"))
    }

    /// [`Picture::infeasible`] for a reason of which only the words and the marks are left.
    #[doc(hidden)]
    pub fn marked(problem: &'a Problem, reason: &str, marks: &'a Marks) -> Self {
        Self::new(Subject::Marked(problem, marks), format!("no solution: {reason}"))
    }

    /// A clue puzzle in black and white, fit to print, with its instructions.
    pub fn puzzle(puzzle: &'a ktour_puzzle::Puzzle) -> Self {
        Self::new(Subject::ClueGrid(puzzle.problem()), puzzle.instructions())
    }

    /// A board in black and white, with the problem's clues, and its ends as the first and the last number.
    pub fn clue_grid(problem: &'a Problem) -> Self {
        Self::new(Subject::ClueGrid(problem), describe(problem))
    }

    /// The distances from one square, as a heat map.
    pub fn distances(distances: &'a ktour_reach::Distances) -> Self {
        let problem = distances.problem();
        let piece = problem.domain().piece().map(|piece| format!(" of a {piece}")).unwrap_or_default();
        let caption = format!("Moves{piece} from {}", problem.name(distances.source()));
        Self::new(Subject::Distances(distances), caption)
    }

    /// The start and the goal of a sliding puzzle.
    pub fn sliding_puzzle(puzzle: &'a ktour_slide::Puzzle) -> Self {
        Self::new(Subject::Sliding(puzzle, None), "A sliding puzzle".into())
    }

    /// A sliding puzzle that has been solved. As HTML it plays the solution.
    pub fn sliding_solution(solution: &'a ktour_slide::Solution) -> Self {
        let caption = format!("A solution of length {}", solution.moves().len());
        Self::new(Subject::Sliding(solution.puzzle(), Some(solution)), caption)
    }

    /// Only words, for an answer that has nothing to draw.
    pub fn notice(words: impl Into<String>) -> Self {
        Self::new(Subject::Notice, words.into())
    }

    /// Replaces the caption.
    pub fn caption(self, words: impl Into<String>) -> Self {
        Self { caption: words.into(), ..self }
    }

    /// Sets the style. The default is in colour.
    pub fn style(self, style: Style) -> Self {
        Self { look: Look { style, ..self.look }, ..self }
    }

    /// Leaves out the names of the rows and the columns.
    pub fn without_coordinates(self) -> Self {
        Self { look: Look { coordinates: false, ..self.look }, ..self }
    }

    /// Leaves out the caption and the legend. The caption stays the file's title.
    pub fn without_caption(self) -> Self {
        Self { look: Look { caption: false, ..self.look }, ..self }
    }

    /// Lays the picture out for a format.
    ///
    /// # Errors
    /// If it shows a path of more squares than the format [admits](ImageFormat::admit).
    pub fn render(&self, format: ImageFormat) -> Result<Image, TooLarge> {
        let (caption, look) = (&self.caption, self.look);
        let scene = match self.subject {
            Subject::Notice => draw::notice(caption),
            Subject::Path(ref path) => {
                format.admit(path.len)?;
                if format == ImageFormat::Html {
                    return Ok(Image::of_film(path.film(look, caption), format));
                }
                path.scene(look, caption)
            }
            Subject::Problem(problem, None) => draw::marked_problem(problem, &[], &[], &[], look, caption),
            Subject::Problem(problem, Some(reason)) => {
                let witness = reason.witness();
                let groups: Vec<_> = witness.groups().collect();
                draw::marked_problem(problem, &groups, witness.forced_moves(), witness.component_moves(), look, caption)
            }
            Subject::Marked(problem, Marks { groups, forced_moves, component_moves }) => {
                let groups: Vec<_> = groups.iter().map(|(label, squares)| (&label[..], &squares[..])).collect();
                draw::marked_problem(problem, &groups, forced_moves, component_moves, look, caption)
            }
            Subject::ClueGrid(problem) => draw::clue_grid(problem, look, caption),
            Subject::Distances(distances) => draw::heat_map(distances, look, caption),
            Subject::Sliding(puzzle, solution) => {
                return Ok(Image::of_film(draw::sliding(puzzle, solution, look, caption), format));
            }
        };
        Ok(Image::of_scene(scene, format))
    }
}

/// Displays the caption.
impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.caption)
    }
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("caption", &self.caption).finish_non_exhaustive()
    }
}

fn describe(problem: &Problem) -> String {
    booklet::capitalised(&ktour_formats::describe(problem))
}

/// The caption of a valid path of `len` squares.
fn path_caption(problem: &Problem, len: u64) -> String {
    let (total, words) = (problem.square_count(), describe(problem));
    if len < total { format!("{}, through {len} of {total}", words.replacen(" tour", " path", 1)) } else { words }
}
