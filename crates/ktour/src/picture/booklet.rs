//! Many puzzles, trays or tours on pages to print.

use std::io::{self, Write};

use ktour_draw::picture::{self as draw, Look, Path, Style};
use ktour_draw::{Book, Card, Paper, Scene};
use ktour_formats::counted;
use ktour_problem::{Board, Problem};
use ktour_puzzle::{Level, Puzzle};
use ktour_slide::{Cell, Metric, Move, Movement, Report, Solution};
use ktour_solve::Outcome;
use ktour_verify::Tour;

use crate::Solver;

/// The least side of a cell, in points: to write in, to read a number in, and to follow a line through.
const WRITTEN_CELL: f32 = 34.0;
const READ_CELL: f32 = 17.0;
const LINED_CELL: f32 = 11.0;

/// The least side of a tray with its goal, in points. Below that the goal is hard to read.
const LEAST_TRAY: f32 = 180.0;

/// The height of the row of examples, in points.
const EXAMPLES: f32 = 195.0;

/// Pages to print, as PDF or HTML. They have the items in the order given.
///
/// ```
/// use ktour::picture::{Booklet, Paper};
/// use ktour::puzzle::Level;
/// use ktour::{Board, Outcome, Problem, Solver};
///
/// let board = Problem::builder(Board::new(6, 6)?).build()?;
/// let Outcome::Found(puzzle) = Solver::new().make_puzzle(&board, Level::Easy)? else { panic!("6x6 has a tour") };
/// let mut pdf = Vec::new();
/// Booklet::of_puzzles(&[puzzle]).paper(Paper::Letter).write_pdf(&mut pdf)?;
/// assert!(pdf.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Booklet<'a> {
    items: Items<'a>,
    paper: Paper,
    look: Look,
    title: Option<String>,
}

#[derive(Clone, Copy, Debug)]
enum Items<'a> {
    Puzzles(&'a [Puzzle]),
    Trays(&'a [Report]),
    Tours(&'a [Tour]),
}

impl<'a> Booklet<'a> {
    fn new(items: Items<'a>) -> Self {
        Self { items, paper: Paper::default(), look: Look::bare(Style::Print), title: None }
    }

    /// Clue puzzles, with their solutions at the back. The first page has the rules of the first puzzle.
    pub fn of_puzzles(puzzles: &'a [Puzzle]) -> Self {
        Self::new(Items::Puzzles(puzzles))
    }

    /// Sliding puzzles, with their answers at the back. The first page has the rules of the first.
    pub fn of_trays(reports: &'a [Report]) -> Self {
        Self::new(Items::Trays(reports))
    }

    /// Tours, as many to a page as can be read.
    pub fn of_tours(tours: &'a [Tour]) -> Self {
        Self::new(Items::Tours(tours))
    }

    /// Sets the size of the pages. The default is A4.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets the style of the pictures. The default is [`Style::Print`].
    pub fn style(self, style: Style) -> Self {
        Self { look: Look::bare(style), ..self }
    }

    /// Replaces the title.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Writes the booklet as PDF.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_pdf(&self, out: &mut dyn Write) -> io::Result<()> {
        self.lay_out().write_pdf(out)
    }

    /// Writes the booklet as a web page that loads nothing else. It makes many small writes.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        self.lay_out().write_html(out)
    }

    fn book(&self, title: &str) -> Book {
        Book::new(self.paper, self.title.clone().unwrap_or_else(|| title.into()))
    }

    fn lay_out(&self) -> Book {
        match self.items {
            Items::Puzzles(all @ [first, ..]) => self.with_puzzles(first, all),
            Items::Trays(all @ [first, ..]) => self.with_trays(first, all),
            Items::Tours(all @ [first, ..]) => self.with_tours(first.problem(), all),
            Items::Puzzles([]) | Items::Trays([]) | Items::Tours([]) => {
                let mut book = self.book("An empty booklet");
                book.turn();
                book
            }
        }
    }

    fn with_puzzles(&self, first: &Puzzle, puzzles: &[Puzzle]) -> Book {
        let (problem, look) = (first.problem(), self.look);
        let piece = problem.domain().piece().expect("a puzzle is on a board");
        let name = piece.to_string();
        let is_word = name.chars().all(char::is_alphabetic);
        let mut book = self.book(&if is_word {
            format!("{}’s Tour Puzzles", capitalised(&name))
        } else {
            "Tour Puzzles".into()
        });
        let levels = Vec::from_iter(Level::ALL.iter().filter(|&&level| puzzles.iter().any(|it| it.level() == level)));
        let range = match levels[..] {
            [easiest, .., hardest] => format!("from {easiest} to {hardest}"),
            _ => format!("at the level {}", first.level()),
        };
        let size = problem.board().size().replace('x', "×");
        book.open(&format!("{} on the {size} board, {range}", counted(puzzles.len() as u64, "puzzle")));
        book.heading("The rules");
        book.paragraph(
            "",
            &format!(
                "{} Each number is used once. The numbers shown are given, and each puzzle has exactly one solution.",
                first.rules()
            ),
        );
        let mut figures = Vec::from_iter(draw::piece_moves(piece).map(|scene| card("The moves", "", scene)));
        if let Some(example) = example_of(problem) {
            figures.push(card("An example", "", draw::clue_grid(example.problem(), look, "")));
            figures.push(card(
                "Its solution",
                "",
                Path::of_tour(example.solution()).scene(Look::bare(Style::Print), ""),
            ));
        }
        book.row(figures, 3, EXAMPLES);
        book.heading("How to solve them");
        for &level in Level::ALL.iter().filter(|level| levels.iter().any(|own| own >= level)) {
            book.paragraph(&capitalised(level.name()), advice(level));
        }
        book.paragraph(
            "",
            "The figure beside each puzzle is its difficulty, from 1 to 5. The solutions are at the back.",
        );
        let note = |puzzle: &Puzzle| format!("{} · {:.2}", puzzle.level(), puzzle.difficulty());
        let posed = (1..)
            .zip(puzzles)
            .map(|(at, it)| card(format!("Puzzle {at}"), note(it), draw::clue_grid(it.problem(), look, "")));
        book.turn();
        book.gallery("", posed.collect(), WRITTEN_CELL * longer_side(problem));
        let solved = (1..)
            .zip(puzzles)
            .map(|(at, it)| card(format!("Puzzle {at}"), "", draw::solved_grid(it.solution(), look, "")));
        book.turn();
        book.gallery("Solutions", solved.collect(), READ_CELL * longer_side(problem));
        book
    }

    fn with_trays(&self, first: &Report, reports: &[Report]) -> Book {
        let mut book = self.book("Sliding Puzzles");
        book.open(&counted(reports.len() as u64, "puzzle"));
        book.heading("The rules");
        book.paragraph("", &tray_rules(first.puzzle().movement(), first.metric()));
        let tray = |report: &Report| draw::sliding(report.puzzle(), None, self.look, "").opening();
        let note = |report: &Report| report.solution().map(|solution| report.length_of(solution)).unwrap_or_default();
        let cards = (1..).zip(reports).map(|(at, report)| card(format!("Puzzle {at}"), note(report), tray(report)));
        let cols = reports.iter().map(|report| report.puzzle().size()[1]).max().unwrap_or(1);
        book.gallery("", cards.collect(), LEAST_TRAY.max(WRITTEN_CELL * cols as f32));
        book.turn();
        book.heading("Solutions");
        for (at, report) in (1..).zip(reports) {
            let (verdict, moves) = (capitalised(&report.to_string()), report.best().map(shorthand).unwrap_or_default());
            let words = match report.solution() {
                _ if moves.is_empty() => verdict,
                Some(_) => moves,
                None => format!("{verdict}: {moves}"),
            };
            book.paragraph(&format!("Puzzle {at}"), &words);
        }
        book
    }

    fn with_tours(&self, problem: &Problem, tours: &[Tour]) -> Book {
        let mut book = self.book(&capitalised(&ktour_formats::describe(problem).replacen(" tour", " tours", 1)));
        let cards =
            (1..).zip(tours).map(|(at, tour)| card(format!("{at}"), "", Path::of_tour(tour).scene(self.look, "")));
        let cell = if self.look.style == Style::Lines { LINED_CELL } else { 1.5 * READ_CELL };
        book.gallery(self.title.as_deref().unwrap_or_default(), cards.collect(), cell * longer_side(problem));
        book
    }
}

fn card(title: impl Into<String>, note: impl Into<String>, scene: Scene) -> Card {
    Card { title: title.into(), note: note.into(), scene }
}

fn longer_side(problem: &Problem) -> f32 {
    problem.board().rows().max(problem.board().cols()) as f32
}

pub(super) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// An easy puzzle with the same rules on a small board, if the piece can tour one.
fn example_of(problem: &Problem) -> Option<Puzzle> {
    let grid = problem.grid()?;
    [(5, 5), (5, 6), (6, 6)].into_iter().find_map(|(rows, cols)| {
        let small = Problem::builder(Board::new(rows, cols).ok()?).piece(grid.piece().clone()).wrap(grid.wrap());
        let small =
            problem.invariant().into_iter().fold(small.closed(problem.is_closed()), |small, it| small.invariant(it));
        match Solver::new().make_puzzle(&small.build().ok()?, Level::Easy) {
            Ok(Outcome::Found(puzzle)) => Some(puzzle),
            _ => None,
        }
    })
}

/// What a level asks of the solver, beyond the levels below it.
fn advice(level: Level) -> &'static str {
    match level {
        Level::Easy => {
            "Look for a missing number next to one that is placed. Often only one empty square is a move away, above all \
             when the numbers on both sides of it are known."
        }
        Level::Medium => {
            "A square with only two ways in and out, such as a corner, must use both. Trace the ways from one placed number \
             to the next, and see what they share. Ask which numbers can reach a remote square at all, and pencil \
             them in. It is often quicker to suppose a square for a number, and see it fail within a few moves."
        }
        Level::Tricky => {
            "Pencil marks no longer suffice. When a number has two or three squares, follow each for a few moves in your head. All but one soon block a \
             way or strand a square."
        }
        _ => "At some point no short argument helps. Take a pencil, try a square, and be ready to go back.",
    }
}

/// The moves in short: a piece with an arrow for each step, or a leap from one row and column to another.
fn shorthand(solution: &Solution) -> String {
    let puzzle = solution.puzzle();
    let step = |pair: &[Cell]| match [0, 1].map(|axis| pair[1][axis] - pair[0][axis]) {
        _ if matches!(puzzle.movement(), Movement::Leapers(_)) => {
            let [from, to] = [pair[0], pair[1]].map(|[row, col]| format!("({},{})", row + 1, col + 1));
            format!("{from}→{to}")
        }
        [-1, _] => "↑".into(),
        [1, _] => "↓".into(),
        [_, -1] => "←".into(),
        _ => "→".into(),
    };
    let written =
        |made: &Move| puzzle.pieces()[made.piece()].label() + &String::from_iter(made.path().windows(2).map(step));
    Vec::from_iter(solution.moves().iter().map(written)).join(", ")
}

fn tray_rules(movement: &Movement, metric: Metric) -> String {
    let moves = match (movement, metric) {
        (Movement::Leapers(piece), _) => format!(
            "One move takes one piece to an empty cell, as a {piece} moves. A cell is named by its row and its column, from (1,1) at the top left."
        ),
        (_, Metric::Steps) => "One move slides one piece by one cell.".into(),
        (Movement::Blocks, Metric::Moves) => "One move slides one piece along any free path, round corners too.".into(),
        _ => "One move slides one piece in a straight line.".into(),
    };
    let limits = match movement {
        Movement::Cars => " A piece moves only along its length.",
        Movement::Leapers(_) => "",
        _ => " A piece is never turned or lifted.",
    };
    format!(
        "Bring the pieces of the small picture to the places that it shows. The others may end anywhere. {moves}{limits} \
         Beside each puzzle is the length of its solution at the back."
    )
}
