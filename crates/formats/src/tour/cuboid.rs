//! Tours of a box: a list of triples, or a grid with one layer below the other.

use ktour_problem::{Board, Problem};

use super::table::Table;
use super::unverified::UnverifiedTour;
use super::verdict::{BoardSource, InvalidTour};
use super::{coordinates, grid, list};
use crate::message::{Setting, message};
use crate::{BoardFile, Cause, ProblemSpec, ReadError, text};

/// The tour that `triples` list, for the `stored` problem if their file has one.
pub(super) fn read_triples(
    triples: &[[u64; 3]],
    board_file: Option<&BoardFile>,
    stored: Option<&Problem>,
    spec: &ProblemSpec,
) -> Result<UnverifiedTour, ReadError> {
    let (spec, notes) = coordinates::settle_origin(spec, triples.as_flattened().contains(&0))?;
    let first = spec.origin.unwrap_or_default().first();
    let mut tour = match UnverifiedTour::on_known_board(stored, board_file, &spec)? {
        Some(tour) => tour,
        None => {
            let side =
                |axis: usize| triples.iter().map(|triple| triple[axis].saturating_add(1 - first)).max().unwrap_or(0);
            let board = Board::cuboid(side(0), side(1), side(2))?;
            UnverifiedTour::new(spec.problem(&board.into())?, BoardSource::BoundingRectangle)
        }
    };
    let board = tour.problem.board().clone();
    if board.layers().is_none() {
        return Err(Cause::malformed("these squares have three coordinates, but the board is no box").into());
    }
    let square = |triple: &[u64; 3]| board.square_in_layer(triple.map(|number| number.wrapping_sub(first)));
    (tour.squares, tour.notes) = (triples.iter().map_while(square).collect(), notes);
    match triples.get(tour.squares.len()) {
        Some([layer, row, col]) => {
            let fault = format!("({layer},{row},{col}) is off the {} board", board.size());
            tour.fault = Some(InvalidTour::at_step(tour.squares.len() as u64 + 1, "off-board", fault));
        }
        None => tour.close_if_it_returns()?,
    }
    Ok(tour)
}

/// The squares of a text that has one on each line, as three numbers or as the step's number and then three.
pub(super) fn triple_rows(text: &str) -> Option<Vec<[u64; 3]>> {
    let numbers = |(_, line): (usize, &str)| {
        let line = line.replacen(". ", " ", 1).replace(['(', ')', '[', ']', ':'], " ");
        text::words(&line).map(text::number).collect::<Option<Vec<_>>>()
    };
    let rows = text::lines(text).map(numbers).collect::<Option<Vec<_>>>()?;
    let is_numbered = rows.first()?.len() == 4 && text::count_up(rows.iter().map(|row| row.first().copied()));
    rows.iter().map(|row| row[usize::from(is_numbered)..].try_into().ok()).collect()
}

/// Reads a table of numbers, which may be the grid of a box or a list of its squares.
///
/// Without a board, blocks of rows are read as layers if only that makes them a tour.
pub(super) fn read_table(
    text: &str,
    board_file: Option<&BoardFile>,
    spec: &ProblemSpec,
    partial: bool,
) -> Result<UnverifiedTour, ReadError> {
    let read = |spec: &ProblemSpec| grid::read(text, board_file, spec, partial);
    if let Some(board) = board_file.map(|file| &file.board).filter(|board| board.layers().or(spec.layers).is_some()) {
        let is_grid = Table::parse(text, spec.hole, Some(board)).is_ok_and(|table| table.fits(board));
        let triples = list::triples(text).ok().or_else(|| triple_rows(text)).filter(|_| !is_grid);
        return triples.map_or_else(|| read(spec), |triples| read_triples(&triples, board_file, None, spec));
    }
    let (flat, is_valid) = (read(spec), |tour: &UnverifiedTour| tour.verify().is_valid());
    if board_file.is_some() || spec.layers.is_some() || !text.contains("\n\n") || flat.as_ref().is_ok_and(is_valid) {
        return flat;
    }
    let lines = Vec::from_iter(text::lines(text).map(|(line, _)| line));
    let heights = Vec::from_iter(lines.chunk_by(|a, b| b - a == 1).map(<[_]>::len));
    let layers =
        (heights.len() > 1 && heights.iter().all(|&height| height == heights[0])).then_some(heights.len() as u64);
    let Some(mut tour) = layers.and_then(|layers| read(&spec.clone().layers(layers)).ok()).filter(is_valid) else {
        return flat;
    };
    tour.notes.add(message!["the blocks of rows are read as a box, as with ", Setting::Layers.set_to(heights.len())]);
    Ok(tour)
}
