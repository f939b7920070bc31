//! Tours in: telling the format from the content.

mod claim;
mod grid;
mod list;
mod numbering;
mod placing;
mod stream;
mod table;
mod vertices;

pub use claim::{BoardSource, BoardTaken, Claim, Invalid};
use ktour_board::Origin;
use placing::Notation;
pub use stream::{Judge, Judged};
use table::Table;

use crate::json::Steps;
use crate::moves::{self, Walk};
use crate::write::{NONE_PREFIX, UNKNOWN_PREFIX};
use crate::{Cause, Flags, ReadError, StatedBoard, flags, json, tsplib};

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
    List(Notation),
    Table,
}

impl Kind {
    fn of(text: &str, board: Option<&StatedBoard>) -> Self {
        let start = text.trim_start();
        let head = &start.as_bytes()[..start.len().min(256)];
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
        } else if head.contains(&b'(') {
            Self::List(Notation::Pairs)
        } else if head.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit()) {
            Self::List(Notation::Chess)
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
            Kind::List(notation) => placing::claim(notation, notation.items(text, true)?, board, None, flags),
            Kind::Table => from_table(Table::parse(text, flags.hole)?, start.starts_with("[["), board, flags),
        }
    }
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
        Steps { names, .. } if !names.is_empty() => {
            vertices::from_names(vertices::problem(board, problem, &flags)?, &names)
        }
        _ if is_graph => Err(Cause::NoTour("a graph's \"tour\" lists the names of its vertices".into()).into()),
        Steps { pairs, .. } => placing::claim(Notation::Pairs, pairs, board, problem, &flags),
    };
    Ok(claim?.marked(stored.is_partial))
}

/// Rows of two numbers are either a grid of two columns or a list of coordinates.
fn from_table(table: Table, nested: bool, board: Option<&StatedBoard>, flags: &Flags) -> Result<Claim, ReadError> {
    let Some(pairs) = table.as_pairs() else { return grid::claim(&table, board, flags) };
    let is_grid = match board {
        Some(stated) => table.fits(&stated.board),
        None => numbering::order(&table).is_ok(),
    };
    if is_grid {
        grid::claim(&table, board, flags)
    } else if nested || board.is_some() {
        placing::claim(Notation::Pairs, pairs, board, None, flags)
    } else {
        Err(Cause::Ambiguous("two numbers a line may be a grid or a list of squares; --board settles which").into())
    }
}
