//! Detects the format of a tour from its content, and calls the reader for that format.

use super::list::{self, Notation};
use super::moves::{self, MovesHeader};
use super::unverified::UnverifiedTour;
use super::{coordinates, free_form, grid, json, successors, vertices};
use crate::write::answer::{NONE_PREFIX, UNKNOWN_PREFIX};
use crate::{BoardFile, Cause, ProblemSpec, ReadError, decode, tsplib};

const SEVERAL: &str = "this holds several tours, one a line; give one of them, as by `head -1`";
pub(super) const IS_PROOF: &str = "this is a proof, not a tour; check it with `ktour check`";

pub(super) enum TourFormat {
    /// An answer that there is no tour, or none known.
    NoTour,
    Proof,
    /// The moves format, in this version.
    Moves(u64),
    Json,
    Tsplib,
    /// The names of a graph's vertices.
    Names,
    /// Nothing but squares and separators.
    List(Notation),
    /// A list with a title, move numbers, arrows or the like.
    FreeForm,
    /// ASP facts.
    Facts,
    /// A table of Ian Parberry's Tourney.
    Tourney,
    /// Any other table of numbers.
    Table,
}

impl TourFormat {
    /// The format of `text`, which may be only the start of a long input.
    pub fn of(text: &str, board: Option<&BoardFile>) -> Self {
        let start = text.trim_start();
        let head = &start[..start.floor_char_boundary(256)];
        if [NONE_PREFIX, UNKNOWN_PREFIX, "=====UN"].iter().any(|verdict| start.starts_with(verdict)) {
            Self::NoTour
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
        } else if free_form::starts(start) {
            Self::FreeForm
        } else if successors::is_tourney(start) && board.is_none_or(|board_file| board_file.board.cols() > 1) {
            Self::Tourney
        } else if list::is_damaged(head) {
            Self::FreeForm
        } else {
            Self::Table
        }
    }
}

/// Reads a tour in any format. Without `board`, the text must carry or imply one.
pub(super) fn parse(text: &str, board: Option<&BoardFile>, spec: &ProblemSpec) -> Result<UnverifiedTour, ReadError> {
    let tour = match TourFormat::of(text, board) {
        TourFormat::NoTour => {
            let answer: String = text.trim_start().chars().take_while(|&c| c != '\n').take(200).collect();
            Err(Cause::no_tour(answer).into())
        }
        TourFormat::Proof => Err(Cause::malformed(IS_PROOF).into()),
        TourFormat::Moves(version) => {
            let mut rest = text.as_bytes();
            MovesHeader::read(&mut rest, version, board, spec).map(|header| {
                let tour = UnverifiedTour::of_header(&header);
                UnverifiedTour { moves: Some((header, rest.into())), ..tour }
            })
        }
        TourFormat::Json => json::parse(text, board, spec),
        TourFormat::Tsplib => vertices::from_tsplib(text, board, spec),
        TourFormat::Names => vertices::from_list(text, board, spec),
        TourFormat::List(notation) if is_several(notation, text) => Err(Cause::malformed(SEVERAL).into()),
        TourFormat::List(notation) => match notation.items(text, true) {
            Ok(items) => coordinates::read(notation, items, board, None, spec),
            // A list that starts plainly may end in a full stop or a caption. Anything else in it is a mistake.
            Err(error) if list::is_ending(text, &error) => free_form::read(text, board, spec).map_err(|_| error),
            Err(error) => Err(error),
        },
        TourFormat::FreeForm => free_form::read(text, board, spec),
        TourFormat::Facts => successors::from_facts(text, board, spec),
        TourFormat::Tourney => successors::from_tourney(text, board, spec),
        TourFormat::Table => grid::read(text, board, spec),
    };
    tour.map_err(|error| decode::blame_encoding(error, text))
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
