//! Verifies a tour while it is read, in one bit a square.
//!
//! The verdict must be the one that the in-memory reader would give. The board, the origin and the notes of a list
//! depend only on its least and greatest coordinates, so those two corners are put through the in-memory reader.

mod chunks;
mod json;
mod list;

use std::io::{BufRead, Cursor, Read, Seek};

use ktour_problem::Origin;
use ktour_stop::Bytes;

use self::list::{Extent, ListVerifier};
use super::coordinates;
use super::detect::{self, TourFormat};
use super::list::Notation;
use super::moves::MovesHeader;
use super::unverified::UnverifiedTour;
use super::verdict::Verdict;
use crate::board::file::BoardFile;
use crate::decode::{self, TOUR_LIMIT};
use crate::error::{Cause, ReadError};
use crate::message::{Setting, message};
use crate::spec::ProblemSpec;

/// The settings of a [`TourReader`](super::reader::TourReader).
#[derive(Clone, Copy, Debug)]
pub(super) struct Streamer<'a> {
    pub spec: &'a ProblemSpec,
    pub board: Option<&'a BoardFile>,
    pub partial: bool,
    pub chunk_size: u64,
}

pub(super) trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

/// The first chunk of an input, and the format that it shows, unless it is the whole input.
struct Head(String, Option<TourFormat>);

impl Streamer<'_> {
    /// Verifies an input that can be read only once.
    pub fn verify_once(&self, input: &mut dyn Read) -> Result<Verdict, ReadError> {
        let mut rest = decode::stream(Box::new(&mut *input))?;
        self.verify(self.read_head(&mut rest)?, &mut rest, false)
    }

    /// Verifies an input of `size` bytes. A list that comes without a board is read twice.
    pub fn verify_seekable(&self, input: &mut dyn ReadSeek, size: u64) -> Result<Verdict, ReadError> {
        let start = input.stream_position()?;
        let mut rest = decode::stream(Box::new(&mut *input))?;
        let (head, notation) = match self.read_head(&mut rest)? {
            Head(head, Some(TourFormat::List(notation))) if self.board.is_none() => (head, notation),
            head => return self.verify(head, &mut rest, size > TOUR_LIMIT),
        };
        let tour = self.find_board(notation, &mut Cursor::new(head).chain(rest))?;
        input.seek(std::io::SeekFrom::Start(start))?;
        let problems = [tour.problem.clone()];
        let mut verifier = ListVerifier::new(notation, &problems);
        chunks::read(&mut decode::stream(Box::new(&mut *input))?, notation, self.chunk_size, |item| {
            verifier.push(item)
        })?;
        verifier.finish(self.partial).verdict(tour)
    }

    fn read_head(&self, input: &mut dyn BufRead) -> Result<Head, ReadError> {
        let mut head = String::new();
        let has_ended = decode::read_more(input, self.chunk_size, &mut head)?;
        let format = (!has_ended).then(|| TourFormat::of(&head, self.board));
        Ok(Head(head, format))
    }

    /// Verifies in one pass. A format that does not stream is read into memory, unless it `is_too_large`.
    fn verify(&self, head: Head, rest: &mut dyn BufRead, is_too_large: bool) -> Result<Verdict, ReadError> {
        let (Self { spec, board, partial, chunk_size }, Head(head, format)) = (*self, head);
        match format {
            Some(TourFormat::Moves(version)) => {
                let mut input = Cursor::new(head).chain(rest);
                let header = MovesHeader::read(&mut input, version, board, spec)?;
                let result = header.verify_stream(&mut input, partial)?;
                Ok(UnverifiedTour::of_header(&header).allow_partial(partial).verdict(result))
            }
            Some(TourFormat::Json) if json::can_stream(&head) => {
                json::verify(&mut Cursor::new(head).chain(rest), board, spec, partial)
            }
            Some(TourFormat::List(notation)) if board.is_some() => {
                let problems = list::problems_by_origin(notation, board, None, spec);
                let mut verifier = ListVerifier::new(notation, &problems);
                chunks::read(&mut Cursor::new(head).chain(rest), notation, chunk_size, |item| verifier.push(item))?;
                let results = verifier.finish(partial);
                let tour = coordinates::read(notation, results.extent.corners(), board, None, spec)?;
                results.verdict(tour)
            }
            Some(TourFormat::Proof) => Err(Cause::malformed(detect::IS_PROOF).into()),
            _ if is_too_large => Err(too_large_to_hold()),
            _ => {
                let text = decode::read_rest(rest, head, TOUR_LIMIT).map_err(|error| {
                    if matches!(*error.cause, Cause::TooLarge(_)) { too_large_to_hold() } else { error }
                })?;
                Ok(detect::parse(&text, board, spec)?.allow_partial(partial).verify())
            }
        }
    }

    /// The first pass over a list, which finds its bounding rectangle.
    fn find_board(&self, notation: Notation, input: &mut dyn BufRead) -> Result<UnverifiedTour, ReadError> {
        let (mut extent, mut off_board) = (Extent::default(), None);
        // If no origin is given, a 0 is not off the board: it shows that the list counts from 0.
        let origin = self.spec.origin.unwrap_or(Origin::Zero);
        chunks::read(input, notation, self.chunk_size, |item| {
            extent.push(item);
            if off_board.is_none() && coordinates::square(notation, item, u64::MAX, origin).is_none() {
                off_board = Some((item, extent.count));
            }
        })?;
        match off_board {
            Some((item, step)) => {
                Err(Cause::no_tour(coordinates::off_board(notation, item, extent.high[0], step).message()).into())
            }
            None => coordinates::read(notation, extent.corners(), None, None, self.spec),
        }
    }
}

fn too_large_to_hold() -> ReadError {
    let start = format!("a tour of over {} must be in a form that streams: ", Bytes(TOUR_LIMIT.into()));
    let forms = "moves, JSON with its problem first, or a list that is in a file or comes with ";
    Cause::TooLargeToHold(message![start, forms, Setting::Board]).into()
}
