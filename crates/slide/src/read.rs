//! Tells the kind of a puzzle file from its content, and reads it.

use ktour_problem::Piece;

use crate::grid::{self, Row};
use crate::{Metric, Puzzle, PuzzleError, Rules, json, rush};

/// How the comment begins that carries a puzzle's flags. The version of the format follows.
pub(crate) const HEADER: &str = "% ktour slide";
pub(crate) const VERSION: &str = "1";

/// A line longer than this, where there is no goal grid, is taken for an attempt at Rush Hour.
const WIDEST_ROW: usize = 24;

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stated {
    /// One puzzle, or for Rush Hour one or more.
    pub puzzles: Vec<Puzzle>,
    /// The metric, if the file names one.
    pub metric: Option<Metric>,
}

/// Reads two grids, Rush Hour lines, or the JSON of an answer. `piece` makes leapers of the cells.
pub fn read(text: &str, piece: Option<&Piece>) -> Result<Stated, PuzzleError> {
    let stated = if text.trim_start().starts_with('{') { json::read(text)? } else { read_text(text, piece)? };
    match (piece, &stated.puzzles[0].rules) {
        (Some(piece), rules) if *rules != Rules::Leapers(piece.clone()) => {
            let cause =
                format!("--piece {piece} contradicts the file, whose pieces are of the kind {}", json::kind(rules));
            Err(PuzzleError::on(0, cause).coded("contradiction"))
        }
        _ => Ok(stated),
    }
}

fn read_text(text: &str, piece: Option<&Piece>) -> Result<Stated, PuzzleError> {
    let (mut rules, mut metric) = (piece.cloned().map(Rules::Leapers).unwrap_or_default(), None);
    let mut groups: Vec<Vec<Row>> = vec![Vec::new()];
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let text = text.trim();
        if let Some(flags) = text.strip_prefix(HEADER).filter(|rest| rest.trim_start().starts_with(char::is_numeric)) {
            read_header(flags, &mut rules, &mut metric).map_err(|cause| PuzzleError::on(line, cause))?;
        } else if text.chars().all(|c| c == ',' || c == ';') {
            groups.push(Vec::new());
        } else if let Some(group) = groups.last_mut().filter(|_| !text.starts_with('%')) {
            group.extend(text.split('/').filter(|row| !row.is_empty()).map(|row| (line, row)));
        }
    }
    groups.retain(|group| !group.is_empty());
    let as_grids = match groups.as_slice() {
        [] => Err(PuzzleError::on(0, "there is no puzzle here")),
        [start] => {
            Err(PuzzleError::on(start[start.len() - 1].0, "a blank line and the goal grid must follow the start"))
        }
        [start, goal] => grid::puzzle(start, goal, rules),
        [_, _, more, ..] => Err(PuzzleError::on(
            more[0].0,
            "a third grid begins; a file has a start and a goal, and '%' before any title",
        )),
    };
    let is_rush = groups.first().and_then(|group| rush::board(group[0].1)).is_some_and(|board| match groups.len() {
        2 => board.len() == 36,
        _ => board.len() > WIDEST_ROW,
    });
    let puzzles = match as_grids {
        Err(_) if is_rush => groups.concat().into_iter().map(rush::puzzle).collect::<Result<_, _>>()?,
        puzzle => vec![puzzle?],
    };
    Ok(Stated { puzzles, metric })
}

/// Reads `1 --piece knight --metric steps: any remark`.
fn read_header(flags: &str, rules: &mut Rules, metric: &mut Option<Metric>) -> Result<(), String> {
    let mut words = flags.split(':').next().unwrap_or_default().split_whitespace();
    if let Some(version) = words.next().filter(|&version| version != VERSION) {
        return Err(format!("the file is in version {version} of the format, and this ktour reads version {VERSION}"));
    }
    while let Some(flag) = words.next() {
        match (flag, words.next().unwrap_or_default()) {
            ("--piece", kind) => *rules = json::rules(kind)?,
            ("--metric", name) => *metric = Some(Metric::named(name).ok_or(format!("unknown metric {name:?}"))?),
            _ => return Err(format!("unknown flag {flag:?} in the header")),
        }
    }
    Ok(())
}
