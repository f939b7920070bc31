//! Reads and verifies a tour in the [moves format](crate::moves).

use std::io::{self, BufRead, Read};

use ktour_problem::{Problem, Square};
use ktour_verify::{MoveTable, Verified, Verifier};
use serde::Deserialize;

use super::several;
use super::verdict::{self, InvalidTour};
use crate::moves::{StoredHeader, VERSION};
use crate::{BoardFile, Cause, ProblemSpec, ReadError, TOUR_LIMIT, json, text};

/// The version that a text in this format starts with.
pub(super) fn version(start: &str) -> Option<u64> {
    let rest = start.strip_prefix('{')?.trim_start().strip_prefix("\"ktour-moves\"")?;
    Some(text::leading_number(rest.trim_start().strip_prefix(':')?.trim_start())?.0)
}

/// Ends each read at a closing brace, so that a buffered parser takes nothing that follows a JSON object.
struct UpToBrace<'a>(&'a mut dyn BufRead);

impl Read for UpToBrace<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ready = self.0.fill_buf()?;
        let ready = &ready[..ready.len().min(buffer.len())];
        let len = ready.iter().position(|&byte| byte == b'}').map_or(ready.len(), |at| at + 1);
        self.0.read(&mut buffer[..len])
    }
}

/// A header that has been read and checked. It has all that is needed to follow the letters after it.
#[derive(Clone, Debug)]
pub(super) struct MovesHeader {
    pub problem: Problem,
    pub is_partial: bool,
    table: Box<MoveTable>,
    first: Square,
    length: u64,
}

impl MovesHeader {
    /// Reads the header, and not a byte more.
    pub fn read(
        input: &mut dyn BufRead,
        version: u64,
        board: Option<&BoardFile>,
        spec: &ProblemSpec,
    ) -> Result<Self, ReadError> {
        if version != VERSION {
            return Err(Cause::Version { format: "moves", found: version, known: VERSION }.on_line(1));
        }
        let stored = StoredHeader::deserialize(&mut json::stream_parser(&mut UpToBrace(input).take(TOUR_LIMIT)));
        let StoredHeader { origin, problem, partial, first, length, letters, moves, .. } =
            stored.map_err(json::located)?;
        let (bad, letters) = (|why: &str| Cause::Json(why.into()).on_line(1), letters.as_bytes());
        let is_usable = |(at, letter): (usize, &u8)| letter.is_ascii_graphic() && !letters[..at].contains(letter);
        if letters.len() != moves.len() || !letters.iter().enumerate().all(is_usable) {
            return Err(bad("\"letters\" must have a different printable ASCII character for each of \"moves\""));
        }
        let [row @ (1..), col @ (1..)] = first else { return Err(bad("\"first\" counts from 1, but has a 0")) };
        let spec = spec.with_stored_origin(Some(json::origin(origin)?))?;
        let problem = spec.tighten(&problem.to_problem()?, board)?;
        if problem.network().is_some() {
            return Err(bad("the moves format is for boards, and this problem is a graph"));
        }
        let table = Box::new(MoveTable::new(&problem, letters.iter().copied().zip(moves)));
        Ok(Self { problem, is_partial: partial, table, first: Square::new(row - 1, col - 1), length })
    }

    /// The squares that the letters lead to, up to the first move that leads nowhere.
    pub fn squares<'a>(&'a self, letters: &'a [u8]) -> impl Iterator<Item = Square> + 'a {
        let mut letters = letters.iter().filter(|byte| !byte.is_ascii_whitespace());
        std::iter::successors(Some(self.first), move |&from| self.table.claim(from, *letters.next()?))
    }

    /// Verifies letters that are all in memory.
    pub fn verify(&self, letters: &[u8], partial: bool) -> Result<Verified, InvalidTour> {
        let mut verifier = Verifier::measuring(&self.problem);
        verifier.visit(self.first)?;
        self.follow(&mut verifier, letters)?;
        self.finish(verifier, partial)
    }

    /// Verifies the letters as they arrive, and stops reading at the first fault.
    pub fn verify_stream(
        &self,
        input: &mut dyn BufRead,
        partial: bool,
    ) -> Result<Result<Verified, InvalidTour>, ReadError> {
        let mut verifier = Verifier::measuring(&self.problem);
        let mut result = verifier.visit(self.first).map_err(InvalidTour::from);
        while result.is_ok()
            && let letters @ [_, ..] = input.fill_buf()?
        {
            result = self.follow(&mut verifier, letters);
            if let Err(fault) = &result {
                self.require_one(fault, letters)?;
            }
            let count = letters.len();
            input.consume(count);
        }
        Ok(result.and_then(|()| self.finish(verifier, partial)))
    }

    /// Fails if the `fault` among these letters is a second header, just after the last move.
    pub fn require_one(&self, fault: &InvalidTour, letters: &[u8]) -> Result<(), Cause> {
        let is_second = fault.step() == self.length.checked_add(2) && letters.contains(&b'{');
        if is_second { Err(several::refusal("a second header follows the moves")) } else { Ok(()) }
    }

    fn follow(&self, verifier: &mut Verifier, mut letters: &[u8]) -> Result<(), InvalidTour> {
        while let [other, rest @ ..] = &letters[verifier.follow(&self.table, letters)?..] {
            if !other.is_ascii_whitespace() {
                let reason = format!("'{}' is not among the header's letters", other.escape_ascii());
                return Err(InvalidTour::at_step(verifier.steps() + 1, "illegal-move", reason));
            }
            letters = rest;
        }
        Ok(())
    }

    /// The length in the header tells a partial path from a file that was cut short.
    fn finish(&self, verifier: Verifier, partial: bool) -> Result<Verified, InvalidTour> {
        let verified = verdict::finish(verifier, partial)?;
        let (found, stated) = (verified.squares - 1, self.length);
        let reason = format!("the file has {found} moves, but its header says {stated}");
        if found == stated { Ok(verified) } else { Err(InvalidTour::new("wrong-length", reason)) }
    }
}
