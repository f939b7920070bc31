//! Tours in: telling the format from the content.

mod claim;
mod grid;
mod list;
mod numbering;
mod placing;
mod stream;
mod successors;
mod table;
mod typed;
mod vertices;

pub use claim::{BoardSource, BoardTaken, Claim, Invalid};
use ktour_problem::Origin;
use placing::Notation;
pub use stream::{Judge, Judged};
use table::Table;

use crate::json::Steps;
use crate::moves::{self, Walk};
use crate::write::{NONE_PREFIX, UNKNOWN_PREFIX};
use crate::{Cause, Flags, ReadError, StatedBoard, flags, json, text, tsplib};

const SEVERAL: &str = "this holds several tours, one a line; give one of them, as by `head -1`";
const IS_PROOF: &str = "this is a proof, not a tour; check it with `ktour check`";

enum Kind {
    /// An answer that there is no tour, or none known.
    Verdict,
    Proof,
    /// With its version.
    Moves(u64),
    Json,
    Tsplib,
    /// Of a graph's vertices.
    Names,
    /// Nothing but squares and separators.
    List(Notation),
    /// A list with more in it.
    Typed,
    Facts,
    Tourney,
    Table,
}

impl Kind {
    fn of(text: &str, board: Option<&StatedBoard>) -> Self {
        let start = text.trim_start();
        let head = &start[..start.floor_char_boundary(256)];
        if [NONE_PREFIX, UNKNOWN_PREFIX, "=====UN"].iter().any(|verdict| start.starts_with(verdict)) {
            Self::Verdict
        } else if start.starts_with("{\"ktour-proof\"") {
            Self::Proof
        } else if let Some(version) = moves::version(start) {
            Self::Moves(version)
        } else if start.starts_with('{') && text.contains(':') {
            Self::Json
        } else if tsplib::starts(start) {
            Self::Tsplib
        } else if board.is_some_and(|board| board.graph.is_some()) {
            Self::Names
        } else if let Some(notation) = list::notation(head) {
            Self::List(notation)
        } else if successors::has_facts(start) {
            Self::Facts
        } else if typed::starts(start) {
            Self::Typed
        } else if successors::is_tourney(start) && board.is_none_or(|stated| stated.board.cols() > 1) {
            Self::Tourney
        } else if list::is_spoilt(head) {
            Self::Typed
        } else {
            Self::Table
        }
    }
}

impl Claim {
    /// Reads a tour in any format. Without `board`, the text implies one.
    pub fn parse(text: &str, board: Option<&StatedBoard>, flags: &Flags) -> Result<Self, ReadError> {
        let start = text.trim_start();
        match Kind::of(text, board) {
            Kind::Verdict => Err(Cause::NoTour(start.chars().take_while(|&c| c != '\n').take(200).collect()).into()),
            Kind::Proof => Err(Cause::Ambiguous(IS_PROOF).into()),
            Kind::Moves(version) => {
                let mut rest = text.as_bytes();
                let walk = Walk::read(&mut rest, version, board, flags)?;
                let claim = Self::about(&walk);
                Ok(Self { walk: Some((walk, rest.into())), ..claim })
            }
            Kind::Json => from_json(serde_json::from_str(text).map_err(json::located)?, board, flags),
            Kind::Tsplib => vertices::from_tsplib(text, board, flags),
            Kind::Names => vertices::from_list(text, board, flags),
            Kind::List(notation) if is_several(notation, text) => Err(Cause::Ambiguous(SEVERAL).into()),
            Kind::List(notation) => match notation.items(text, true) {
                Ok(items) => placing::claim(notation, items, board, None, flags),
                // A list that starts plainly may end in a stop or a caption. Anything else in it is a slip.
                Err(error) if list::is_ending(text, &error) => typed::claim(text, board, flags).map_err(|_| error),
                Err(error) => Err(error),
            },
            Kind::Typed => typed::claim(text, board, flags),
            Kind::Facts => successors::from_facts(text, board, flags),
            Kind::Tourney => successors::from_tourney(text, board, flags),
            Kind::Table => from_table(text, board, flags),
        }
    }
}

/// Whether the first two lines each go over the same squares, as those of `ktour list` do.
fn is_several(notation: Notation, text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    let sorted = |line| {
        let mut squares = notation.items(line, true).ok().filter(|squares| squares.len() >= 3)?;
        squares.sort_unstable();
        Some(squares)
    };
    first.len() == second.len() && sorted(first).is_some_and(|squares| Some(squares) == sorted(second))
}

fn from_json(body: json::TourBody, board: Option<&StatedBoard>, flags: &Flags) -> Result<Claim, ReadError> {
    let stored = json::read_tour(body)?;
    if let Some(origin) = stored.origin {
        flags::agree("--origin", flags.origin.map(Origin::first), origin.first())?;
    }
    let flags = Flags { origin: stored.origin.or(flags.origin), ..flags.clone() };
    let problem = stored.problem.as_ref();
    let is_graph = problem.map_or(board.is_some_and(|board| board.graph.is_some()), |own| own.network().is_some());
    let claim = match stored.steps {
        Steps { names, .. } if !is_graph && names.iter().any(|name| text::number(name).is_none()) => {
            let items = list::chess_names(&names.join(" ")).map_err(|error| ReadError::from(*error.cause))?;
            placing::claim(Notation::Chess, items, board, problem, &flags)
        }
        Steps { names, .. } if !names.is_empty() => {
            vertices::from_names(vertices::problem(board, problem, &flags)?, &names)
        }
        _ if is_graph => Err(Cause::NoTour("a graph's \"tour\" lists the names of its vertices".into()).into()),
        Steps { pairs, .. } => placing::claim(Notation::Pairs, pairs, board, problem, &flags),
    };
    Ok(claim?.marked(stored.is_partial))
}

/// Rows of two numbers are either a grid of two columns or a list of coordinates.
fn from_table(text: &str, board: Option<&StatedBoard>, flags: &Flags) -> Result<Claim, ReadError> {
    let table = Table::parse(text, flags.hole, board.map(|stated| &stated.board))?;
    let Some(pairs) = table.as_pairs() else { return grid::claim(&table, board, flags) };
    // A grid with a slip in it has few numbers twice, whereas coordinates come again and again.
    let repeats = numbering::order(&table).err().map(|numbers| numbers.repeats());
    let is_grid = board.map_or(repeats.is_none(), |stated| table.fits(&stated.board));
    let heading = text::lines(text).next().map_or(String::new(), |(_, line)| text::excerpt(line).to_lowercase());
    let named = heading.find("row").zip(heading.find("col"));
    let is_list = text.contains("[[") || named.is_some() || repeats.is_some_and(|repeats| repeats >= table.rows());
    if is_grid || table.cols > 2 && !is_list {
        grid::claim(&table, board, flags)
    } else if is_list || board.is_some() {
        let is_swapped = named.is_some_and(|(row, col)| col < row);
        let pairs = pairs.into_iter().map(|[a, b]| if is_swapped { [b, a] } else { [a, b] }).collect();
        let mut claim = placing::claim(Notation::Pairs, pairs, board, None, flags)?;
        claim.remarks.extend(table.remarks);
        claim.remarks.extend(match is_swapped {
            true => Some("each line is read as a column and a row, as the heading says"),
            false => (!text.contains("[[")).then_some("each line is read as a row and a column"),
        });
        Ok(claim)
    } else {
        Err(Cause::Ambiguous("two numbers a line may be a grid or a list of squares; --board settles which").into())
    }
}
