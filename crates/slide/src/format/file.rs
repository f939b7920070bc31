//! Puzzle files. The kind of a file is told from its content.

use std::io::{self, Write};

use ktour_problem::Piece;

use super::error::{ParseError, ParseErrorKind};
use super::grid::{self, Row};
use super::{json, rush};
use crate::puzzle::{Metric, Movement, Puzzle};
use crate::report::Report;

/// The start of the comment that carries a puzzle's settings. The version of the format follows it.
const HEADER: &str = "% ktour slide";
const VERSION: &str = "1";

/// In a file without a goal grid, a line longer than this is taken to be meant as Rush Hour.
const WIDEST_ROW: usize = 24;

/// The most rows and Rush Hour lines in a file. A file of 16 MiB has room for fewer puzzles.
const MAX_ROWS: usize = 1 << 19;

/// What a file of sliding puzzles holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleFile {
    puzzles: Vec<Puzzle>,
    /// The metric of each puzzle, if the file names any.
    metrics: Vec<Metric>,
    note: Option<&'static str>,
}

impl PuzzleFile {
    /// Reads a start grid and a goal grid, lines of Rush Hour, or the JSON of a [`Report`]. With a `leaper`, each
    /// cell of a grid is a piece that moves like it.
    ///
    /// # Errors
    /// If the text is none of those, or names another kind of piece than `leaper`.
    pub fn parse(text: &str, leaper: Option<&Piece>) -> Result<Self, ParseError> {
        Self::parse_as(text, leaper.cloned().map(Movement::Leapers).as_ref())
    }

    /// [`PuzzleFile::parse`] for any kind of piece. With cars, six rows of six cells without a goal are Rush Hour.
    ///
    /// # Errors
    /// If the text is no puzzle, or names another kind of piece than `movement`.
    pub fn parse_as(text: &str, movement: Option<&Movement>) -> Result<Self, ParseError> {
        let file = if text.trim_start().starts_with('{') {
            let (puzzles, metrics) = json::parse(text)?.into_iter().map(|(puzzle, metric, _)| (puzzle, metric)).unzip();
            Self { puzzles, metrics, note: None }
        } else {
            parse_text(text, movement)?
        };
        match (movement, file.puzzles.iter().map(Puzzle::movement).find(|&own| Some(own) != movement)) {
            (Some(asked), Some(own)) => {
                let cause =
                    format!("{} contradicts the file, whose pieces are of the kind {}", asked.name(), own.name());
                Err(ParseError::on(0, cause).of_kind(ParseErrorKind::Contradiction))
            }
            _ => Ok(file),
        }
    }

    /// The puzzles. There is at least one.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// The metric of the first puzzle, if the file names one.
    pub fn metric(&self) -> Option<Metric> {
        self.metric_of(0)
    }

    /// The metric of the puzzle that has this index, if the file names one. They can differ only in JSON.
    pub fn metric_of(&self, index: usize) -> Option<Metric> {
        self.metrics.get(index).copied()
    }

    fn with_one_metric(puzzles: Vec<Puzzle>, metric: Option<Metric>, note: Option<&'static str>) -> Self {
        Self { metrics: metric.map_or_else(Vec::new, |metric| vec![metric; puzzles.len()]), puzzles, note }
    }

    /// How an unusual file was read.
    pub fn note(&self) -> Option<&str> {
        self.note
    }
}

impl Report {
    /// Writes the puzzle as a file, under a comment with its settings and the length of its solution. At a limit it
    /// writes the best so far, under the summary as a comment. With no solution at all, it writes only the summary.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_puzzle(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(best) = self.best() else { return writeln!(out, "{self}") };
        if self.solution().is_none() {
            writeln!(out, "% {self}")?;
        }
        let (puzzle, line) = (best.puzzle(), rush::line(best.puzzle()));
        write!(out, "{HEADER} {VERSION}")?;
        if puzzle.movement != Movement::Blocks && line.is_none() {
            write!(out, " --piece {}", puzzle.movement.name())?;
        }
        writeln!(out, " --metric {}: {}", self.metric.name(), self.length_of(best))?;
        let grids = || [&puzzle.pieces, &puzzle.goal].map(|pieces| puzzle.rows(pieces).join("\n")).join("\n\n");
        writeln!(out, "{}", line.unwrap_or_else(grids))
    }
}

fn parse_text(text: &str, asked: Option<&Movement>) -> Result<PuzzleFile, ParseError> {
    let (mut movement, mut metric) = (asked.cloned().unwrap_or_default(), None);
    let mut groups: Vec<Vec<Row>> = vec![Vec::new()];
    // The number of grids before each header, and the line and the settings of that header.
    let (mut room, mut headers) = (MAX_ROWS, Vec::new());
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let text = text.trim();
        if let Some(flags) = text.strip_prefix(HEADER).filter(|rest| rest.trim_start().starts_with(char::is_numeric)) {
            let settings = parse_header(flags).map_err(|cause| ParseError::on(line, cause))?;
            (movement, metric) = (settings.0.clone().unwrap_or(movement), settings.1.or(metric));
            let grids = groups.len() - usize::from(groups.last().is_some_and(Vec::is_empty));
            headers.push((grids, line, settings));
            // A header after a start and a goal begins the next puzzle.
            groups.extend((grids == groups.len() && grids == 2 * (headers.len() - 1)).then(Vec::new));
        } else if text.chars().all(|c| c == ',' || c == ';') {
            // A spreadsheet writes a blank line as a row of separators.
            groups.extend(groups.last().is_some_and(|group| !group.is_empty()).then(Vec::new));
        } else if let Some(group) = groups.last_mut().filter(|_| !text.starts_with('%') && !text.starts_with("sep=")) {
            for row in text.split('/').filter(|row| !row.is_empty()) {
                let full = || ParseError::on(line, format!("a file has at most {MAX_ROWS} rows or Rush Hour lines"));
                room = room.checked_sub(1).ok_or_else(|| full().of_kind(ParseErrorKind::TooLarge))?;
                group.push((line, row));
            }
        }
    }
    groups.retain(|group| !group.is_empty());
    let is_set = headers.len() > 1 && groups.len() == 2 * headers.len();
    if is_set
        && headers.iter().enumerate().all(|(index, header)| header.0 == 2 * index)
        && rush::board(groups[0][0].1).is_none_or(|board| board.len() != 36)
    {
        if let Some((_, line, _)) = headers.iter().find(|header| header.2 != headers[0].2) {
            return Err(ParseError::on(*line, "the puzzles of one file must have the same piece and metric"));
        }
        let puzzles = groups.chunks(2).map(|pair| grid::parse(&pair[0], &pair[1], movement.clone()));
        return Ok(PuzzleFile::with_one_metric(puzzles.collect::<Result<_, _>>()?, metric, None));
    }
    close_stray_gap(&mut groups, &movement);
    let as_grids = match groups.as_slice() {
        [] => Err(ParseError::on(0, "there is no puzzle here")),
        [start] if movement == Movement::Cars && rush::is_card(start) => rush::parse_card(start),
        [start] => {
            let kind = if rush::is_card(start) { ParseErrorKind::MissingGoal } else { ParseErrorKind::Malformed };
            let cause = "a blank line and the goal grid must follow the start";
            Err(ParseError::on(start[start.len() - 1].0, cause).of_kind(kind))
        }
        [start, goal] => grid::parse(start, goal, movement),
        [_, _, more, ..] => Err(ParseError::on(
            more[0].0,
            "a third grid begins; a file has a start and a goal, and '%' before any title",
        )),
    };
    let is_rush = groups.first().and_then(|group| rush::board(group[0].1)).is_some_and(|board| match groups.len() {
        2 => board.len() == 36,
        _ => board.len() > WIDEST_ROW,
    });
    let has_goal = groups.len() == 2 && as_grids.is_ok();
    let puzzles = match as_grids {
        Err(_) if is_rush => groups.iter().flatten().map(|&row| rush::parse_line(row)).collect::<Result<_, _>>()?,
        puzzle => vec![puzzle?],
    };
    let note = if has_goal {
        grid::has_zero_gaps(&groups[0]).then_some("the start has no '.', so 0 is read as an empty cell")
    } else {
        const DOUBT: &str = "A is read as the car to free; if it is the car on the third row, write that one as X";
        puzzles.iter().any(rush::has_doubtful_car).then_some(DOUBT)
    };
    Ok(PuzzleFile::with_one_metric(puzzles, metric, note))
}

/// Joins two groups of rows that a stray blank line parts, where the sizes show that they are one grid.
fn close_stray_gap(groups: &mut Vec<Vec<Row>>, movement: &Movement) {
    let second = match groups.iter().map(Vec::len).take(4).collect::<Vec<_>>()[..] {
        [a, b] if a != b && *movement == Movement::Cars && rush::is_card(&groups.concat()) => 1,
        [a, b, c] if a + b == c => 1,
        [a, b, c] if a == b + c => 2,
        _ => return,
    };
    let rest = groups.remove(second);
    groups[second - 1].extend(rest);
}

/// Reads the rest of a header, such as `1 --piece knight --metric steps: any remark`.
fn parse_header(flags: &str) -> Result<(Option<Movement>, Option<Metric>), String> {
    let (mut movement, mut metric) = (None, None);
    let mut words = flags.split(':').next().unwrap_or_default().split_whitespace();
    if let Some(version) = words.next().filter(|&version| version != VERSION) {
        return Err(format!("the file is in version {version} of the format, and this ktour reads version {VERSION}"));
    }
    while let Some(flag) = words.next() {
        match (flag, words.next().unwrap_or_default()) {
            ("--piece", kind) => movement = Some(kind.parse::<Movement>().map_err(|error| error.to_string())?),
            ("--metric", name) => metric = Some(Metric::named(name).ok_or(format!("unknown metric {name:?}"))?),
            _ => return Err(format!("unknown flag {flag:?} in the header")),
        }
    }
    Ok((movement, metric))
}
