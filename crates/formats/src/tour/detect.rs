//! Detects the format of a tour from its content, and calls the reader for that format.

use super::list::{self, Notation};
use super::moves::{self, MovesHeader};
use super::unverified::{RETURNS_TO_START, UnverifiedTour};
use super::{clingo, coordinates, cuboid, free_form, json, pgn, several, successors, vertices};
use crate::message::{Setting, message};
use crate::size_line::SizeLine;
use crate::write::answer::{NONE_PREFIX, UNKNOWN_PREFIX};
use crate::{BoardFile, Cause, ProblemSpec, ReadError, ReadErrorKind, decode, tsplib};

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
    /// The same for the squares of a box.
    Triples,
    /// A list with a title, move numbers, arrows or the like.
    FreeForm,
    /// A chess game.
    Pgn,
    /// All that clingo prints.
    Clingo,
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
        } else if list::starts_triples(head) {
            Self::Triples
        } else if pgn::starts(start) {
            Self::Pgn
        } else if clingo::is_output(start) {
            Self::Clingo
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
pub(super) fn parse(
    text: &str,
    board: Option<&BoardFile>,
    spec: &ProblemSpec,
    partial: bool,
) -> Result<UnverifiedTour, ReadError> {
    let read = |text: &str| Ok(dispatch(text, board, spec, partial)?.allow_partial(partial));
    let tour = match SizeLine::above(text, spec.hole) {
        Some(size) => under_size_line(&size, text, &read),
        None => read(text),
    };
    let tour = tour.map_err(|error| decode::blame_encoding(error, text))?;
    several::require_one_list(&tour.problem, tour.squares.len() as u64, || tour.verify().fault()?.step())?;
    Ok(tour)
}

/// Reads a text whose first line may be a size, or may as well be the first row or square of the tour.
///
/// It is a size if the text is no valid tour with it, and the tour below it is of that size. A single number may also
/// count the squares, or be the 1 that programs print for the number of tours.
fn under_size_line(
    size: &SizeLine,
    text: &str,
    read: &dyn Fn(&str) -> Result<UnverifiedTour, ReadError>,
) -> Result<UnverifiedTour, ReadError> {
    let whole = read(text);
    if whole.as_ref().is_ok_and(|tour| tour.verify().is_valid()) {
        return whole;
    }
    let mut below = match read(&size.removed_from(text)) {
        Ok(below) => below,
        Err(error) => return whole.map_err(|own| SizeLine::better_error(own, error)),
    };
    let (board, length) = (below.problem.board(), below.squares().count() as u64);
    let is_list = whole.as_ref().is_ok_and(|tour| tour.misnumbered.is_empty());
    let has_first_step = below.misnumbered.first().is_none_or(|&(lowest, _)| lowest <= 1);
    let fits = size.fits(board.rows(), board.cols()) || size.is(length) || size.is(1) && has_first_step && !is_list;
    match whole {
        // A first row or square that is taken away leaves too few squares.
        Ok(_) if !fits || length != board.square_count() || !below.misnumbered.is_empty() => whole,
        Ok(tour) if tour.notes.contains(&RETURNS_TO_START.into()) => {
            const DOUBT: &str = "this line may be a size, or a first square that comes again at the end; remove the line \
                                 if it is a size, and otherwise remove the last square and give ";
            Err(Cause::ambiguous(message![DOUBT, Setting::Closed]).on_line(size.line))
        }
        Err(error) if !fits && error.kind() == ReadErrorKind::Ambiguous => Err(error),
        Err(_) if !fits => Err(size.mismatch(board.rows(), board.cols())),
        _ => {
            below.notes.add("the first line is read as a size or a count, and is no part of the tour");
            Ok(below)
        }
    }
}

fn dispatch(
    text: &str,
    board: Option<&BoardFile>,
    spec: &ProblemSpec,
    partial: bool,
) -> Result<UnverifiedTour, ReadError> {
    let is_box = spec.layers.or(board.and_then(|file| file.board.layers())).is_some();
    match TourFormat::of(text, board) {
        TourFormat::FreeForm | TourFormat::Pgn | TourFormat::Clingo | TourFormat::Facts if is_box => {
            let triples = cuboid::triple_rows(text).ok_or_else(|| Cause::malformed(coordinates::NOT_FOR_A_BOX))?;
            cuboid::read_triples(&triples, board, None, spec)
        }
        TourFormat::Triples => cuboid::read_triples(&list::triples(text)?, board, None, spec),
        TourFormat::NoTour => {
            let answer: String = text.trim_start().chars().take_while(|&c| c != '\n').take(200).collect();
            Err(Cause::no_tour(answer).into())
        }
        TourFormat::Proof => Err(Cause::malformed(IS_PROOF).into()),
        TourFormat::Moves(version) => {
            let mut rest = text.as_bytes();
            let header = MovesHeader::read(&mut rest, version, board, spec)?;
            if rest.contains(&b'{')
                && let Err(fault) = header.verify(rest, partial)
            {
                header.require_one(&fault, rest)?;
            }
            let tour = UnverifiedTour::of_header(&header);
            Ok(UnverifiedTour { moves: Some((header, rest.into())), ..tour })
        }
        TourFormat::Json => json::parse(text, board, spec),
        TourFormat::Tsplib => vertices::from_tsplib(text, board, spec),
        TourFormat::Names => vertices::from_list(text, board, spec),
        TourFormat::List(notation) if several::is_one_a_line(notation, text) => {
            Err(Cause::malformed(several::ONE_A_LINE).into())
        }
        TourFormat::List(notation) => match notation.items(text, true) {
            Ok(items) => coordinates::read(notation, items, board, None, spec),
            // A list that starts plainly may end in a full stop or a caption. Anything else in it is a mistake.
            Err(error) if list::is_ending(text, &error) => free_form::read(text, board, spec).map_err(|_| error),
            Err(error) => Err(error),
        },
        TourFormat::FreeForm => free_form::read(text, board, spec),
        // Without a position, the tags are only captions above a list, which may be typed more freely than PGN is.
        TourFormat::Pgn if !pgn::has_position(text) => pgn::read(text, board, spec).or_else(|error| {
            if error.kind() == ReadErrorKind::Ambiguous { Err(error) } else { free_form::read(text, board, spec) }
        }),
        TourFormat::Pgn => pgn::read(text, board, spec),
        TourFormat::Clingo => clingo::read(text, board, spec),
        TourFormat::Facts => successors::from_facts(text, board, spec),
        TourFormat::Tourney if !is_box => successors::from_tourney(text, board, spec),
        TourFormat::Table | TourFormat::Tourney => cuboid::read_table(text, board, spec, partial),
    }
}
