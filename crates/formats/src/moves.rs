//! The compact form of a tour: a line of JSON, then one printable byte a move.

use std::io::{self, BufRead, Read, Write};

use ktour_problem::{Origin, Problem, SerialProblem, Square, Wrap};
use ktour_verify::{MoveTable, Tour, Verified, Verifier, runs_of};
use serde::{Deserialize, Serialize};

use crate::{Cause, Flags, Invalid, ReadError, StatedBoard, flags, json, text};

pub(crate) const VERSION: u64 = 1;

/// Every printable byte but the blank, in the order that they are handed out.
pub(crate) const ALPHABET: &str =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!#$%&()*+,-./:;<=>?@[]^_{|}~`'\"\\";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    #[serde(rename = "ktour-moves")]
    version: u64,
    origin: u64,
    problem: SerialProblem,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
    first: [u64; 2],
    length: u64,
    letters: String,
    moves: Vec<[i64; 2]>,
}

pub(crate) fn write(out: &mut impl Write, tour: &Tour) -> io::Result<()> {
    let (problem, moves) = (tour.problem(), tour.problem().moves());
    let unwritable = || io::Error::other("the tour has a move with no letter");
    let letters = ALPHABET.get(..moves.max_degree()).ok_or_else(unwritable)?;
    let mut squares = tour.squares();
    let mut at = squares.next().ok_or_else(unwritable)?;
    let header = Header {
        version: VERSION,
        origin: problem.origin().first(),
        problem: SerialProblem::of(problem),
        partial: tour.is_partial(),
        first: [at.row() + 1, at.col() + 1],
        length: tour.len() - 1,
        letters: letters.into(),
        moves: moves.offsets().into(),
    };
    serde_json::to_writer(&mut *out, &header)?;
    out.write_all(b"\n")?;
    let letter = |index: usize| letters.as_bytes()[index];
    let find = |step: [i64; 2]| moves.offsets().binary_search(&step).ok();
    if let Some(runs) = runs_of(tour).filter(|_| problem.wrap() == Wrap::None) {
        let spell = |run: &Vec<[i8; 2]>| run.iter().map(|step| find(step.map(i64::from)).map(letter)).collect();
        let spelt: Vec<Option<Vec<u8>>> = runs.runs.iter().map(spell).collect();
        for &run in &runs.order {
            out.write_all(spelt[run as usize].as_ref().ok_or_else(unwritable)?)?;
        }
    } else {
        for to in squares {
            let step = [to.row().wrapping_sub(at.row()), to.col().wrapping_sub(at.col())].map(u64::cast_signed);
            let across_an_edge = || (0..letters.len()).find(|&index| moves.leap(at, index) == Some(to));
            out.write_all(&[letter(find(step).or_else(across_an_edge).ok_or_else(unwritable)?)])?;
            at = to;
        }
    }
    out.write_all(b"\n")
}

/// The version that a text in this format starts with.
pub(crate) fn version(start: &str) -> Option<u64> {
    let rest = start.strip_prefix('{')?.trim_start().strip_prefix("\"ktour-moves\"")?;
    Some(text::leading_number(rest.trim_start().strip_prefix(':')?.trim_start())?.0)
}

/// A header that has been read: all that is needed to follow the moves after it.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    pub problem: Problem,
    pub is_partial: bool,
    table: Box<MoveTable>,
    first: Square,
    length: u64,
}

impl Walk {
    /// Reads the header, and not a byte more.
    pub fn read(input: impl Read, version: u64, board: Option<&StatedBoard>, flags: &Flags) -> Result<Self, ReadError> {
        if version != VERSION {
            return Err(Cause::MovesVersion(version).on_line(1));
        }
        let mut reader = serde_json::Deserializer::from_reader(input.take(text::TOUR_LIMIT));
        let header = Header::deserialize(&mut reader).map_err(json::located)?;
        let bad = |why: &str| Cause::Json(why.into()).on_line(1);
        let letters = header.letters.as_bytes();
        let is_fit = |(at, letter): (usize, &u8)| letter.is_ascii_graphic() && !letters[..at].contains(letter);
        if letters.len() != header.moves.len() || !letters.iter().enumerate().all(is_fit) {
            return Err(bad("\"letters\" must have a different printable ASCII character for each of \"moves\""));
        }
        let (row @ 1.., col @ 1..) = header.first.into() else {
            return Err(bad("\"first\" counts from 1, but has a 0"));
        };
        let origin = json::read_origin(header.origin)?;
        flags::agree("--origin", flags.origin.map(Origin::first), origin.first())?;
        let flags = Flags { origin: Some(origin), ..flags.clone() };
        let problem = flags.tighten(&header.problem.to_problem()?, board)?;
        if problem.network().is_some() {
            return Err(bad("the moves format is for boards, and this problem is a graph"));
        }
        let table = Box::new(MoveTable::new(&problem, letters.iter().copied().zip(header.moves)));
        Ok(Self {
            problem,
            is_partial: header.partial,
            table,
            first: Square::new(row - 1, col - 1),
            length: header.length,
        })
    }

    /// The squares that the moves claim, up to the first move that leads nowhere.
    pub fn squares<'a>(&'a self, bytes: &'a [u8]) -> impl Iterator<Item = Square> + 'a {
        let mut bytes = bytes.iter().filter(|byte| !byte.is_ascii_whitespace());
        std::iter::successors(Some(self.first), move |&from| self.table.claim(from, *bytes.next()?))
    }

    /// Verifies the moves as they come, and stops at the first fault.
    pub fn check(&self, mut input: impl BufRead, partial: bool) -> io::Result<Result<Verified, Invalid>> {
        let mut verifier = Verifier::measuring(&self.problem);
        let mut verdict = verifier.visit(self.first).map_err(Invalid::from);
        while verdict.is_ok() {
            let bytes = input.fill_buf()?;
            let count = bytes.len();
            if count == 0 {
                break;
            }
            verdict = self.follow(&mut verifier, bytes);
            input.consume(count);
        }
        Ok(verdict.and_then(|()| self.finish(verifier, partial)))
    }

    /// [`Walk::check`] for moves that are all at hand.
    pub fn check_all(&self, bytes: &[u8], partial: bool) -> Result<Verified, Invalid> {
        let mut verifier = Verifier::measuring(&self.problem);
        verifier.visit(self.first)?;
        self.follow(&mut verifier, bytes)?;
        self.finish(verifier, partial)
    }

    fn follow(&self, verifier: &mut Verifier, mut bytes: &[u8]) -> Result<(), Invalid> {
        while let [other, rest @ ..] = &bytes[verifier.follow(&self.table, bytes)?..] {
            // DOS ends a file with Ctrl-Z.
            if !other.is_ascii_whitespace() && *other != 0x1a {
                let step = verifier.steps() + 1;
                let reason = format!("step {step}: '{}' is not among the header's letters", other.escape_ascii());
                return Err(Invalid { code: "illegal-move", step: Some(step), reason });
            }
            bytes = rest;
        }
        Ok(())
    }

    /// The length tells a path from a file that was cut short.
    fn finish(&self, verifier: Verifier, partial: bool) -> Result<Verified, Invalid> {
        let verified = if partial { verifier.finish_partial() } else { verifier.finish() }?;
        let (found, stated) = (verified.squares - 1, self.length);
        let reason = format!("the file has {found} moves, but its header says {stated}");
        if found == stated { Ok(verified) } else { Err(Invalid { code: "wrong-length", step: None, reason }) }
    }
}
