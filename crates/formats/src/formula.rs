//! The comments of an exported formula. They all precede its header, and none is longer than 80 bytes.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use ktour_cnf::{Lit, dimacs};
use ktour_problem::{Origin, Piece, Problem, SerialProblem, Square, Wrap};
use serde::{Deserialize, Serialize};

use crate::{Cause, ReadError, gzip, json, text};

/// Starts each comment that holds a part of the recipe.
pub(crate) const TAG: &str = "ktour-formula";

const WIDTH: usize = 80;

/// What a formula was made from, with the choices by the names that their flags take.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The version of the encodings.
    pub version: u32,
    /// The value of `--encoding`.
    pub encoding: String,
    /// The value of `--amo`.
    pub amo: String,
    /// The value of `--break-symmetry`.
    pub symmetry: String,
    /// The question that the formula asks.
    pub problem: Problem,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u32,
    encoding: String,
    amo: String,
    symmetry: String,
    origin: u64,
    problem: SerialProblem,
}

impl Recipe {
    /// Writes the comments. `board` and `hole` say how the board was read, and `meaning` what the variables stand for.
    pub fn write(
        &self,
        out: &mut impl Write,
        board: &Path,
        hole: Option<char>,
        meaning: &[String],
        shown: impl Iterator<Item = Lit>,
    ) -> io::Result<()> {
        writeln!(out, "c Each model is a tour, which 'ktour decode THIS-FILE ANSWER' prints.")?;
        writeln!(out, "c ktour {} makes this file again with:", env!("CARGO_PKG_VERSION"))?;
        fold(out, "c ", &self.command(board, hole), "\\")?;
        let Self { version, encoding, amo, symmetry, problem } = self.clone();
        let (origin, problem) = (problem.origin().first(), SerialProblem::of(&problem));
        let stored = serde_json::to_string(&Stored { version, encoding, amo, symmetry, origin, problem })?;
        let stored = visible(&stored);
        if stored.len() as u64 > text::BOARD_LIMIT {
            let cause = "the problem is too large for a formula's comments, so 'ktour decode' could not read it back";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        fold(out, &format!("c {TAG} "), &stored, "")?;
        meaning.iter().try_for_each(|line| fold(out, "c ", line, ""))?;
        let (mut line, mut digits) = (String::from("c p show"), itoa::Buffer::new());
        for variable in shown {
            let number = digits.format(variable.dimacs());
            if line.len() + number.len() + "  0".len() > WIDTH {
                writeln!(out, "{line} 0")?;
                line.truncate("c p show".len());
            }
            line.extend([" ", number]);
        }
        writeln!(out, "{line} 0")
    }

    /// Reads a formula, gzipped or not, up to its header. Its version of the encodings must be `known`.
    pub fn read<'a>(
        input: impl Read + 'a,
        known: u32,
    ) -> Result<(Self, dimacs::Reader<Box<dyn BufRead + 'a>>), ReadError> {
        let (mut stored, mut first) = (Vec::new(), None);
        let reader = dimacs::Reader::new(gzip::unpack(input)?, |line, comment| {
            if let Some(part) = comment.strip_prefix(TAG.as_bytes())
                && stored.len() as u64 <= text::BOARD_LIMIT
            {
                first.get_or_insert(line as usize);
                stored.extend_from_slice(part.trim_ascii());
            }
        });
        let reader = reader.map_err(located)?;
        let first = first.ok_or(Cause::ForeignFormula)?;
        Ok((Self::parse(&stored, known).map_err(|cause| cause.on_line(first))?, reader))
    }

    fn parse(stored: &[u8], known: u32) -> Result<Self, Cause> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        if stored.len() as u64 > text::BOARD_LIMIT {
            return Err(Cause::TooLarge(text::BOARD_LIMIT));
        }
        let Versioned { version: found } = serde_json::from_slice(stored).map_err(|error| Cause::json(&error))?;
        if found != known {
            return Err(Cause::FormulaVersion { found, known });
        }
        let Stored { version, encoding, amo, symmetry, origin, problem } =
            serde_json::from_slice(stored).map_err(|error| Cause::json(&error))?;
        let problem = problem.to_problem()?.to_builder().origin(json::read_origin(origin)?).build()?;
        Ok(Self { version, encoding, amo, symmetry, problem })
    }

    fn command(&self, board: &Path, hole: Option<char>) -> String {
        let (problem, first) = (&self.problem, self.problem.origin().first());
        // Any other name could break the comment, or mean something to a shell.
        let plain =
            |name: &&str| *name != "-" && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"._-+".contains(&b));
        let network = problem.network();
        let bare = problem.board().holes().len() == 0 && problem.given_moves().is_empty() && problem.clues().is_empty();
        let board = if bare && network.is_none() {
            format!("{}x{}", problem.board().rows(), problem.board().cols())
        } else {
            board
                .file_name()
                .and_then(|name| name.to_str())
                .filter(plain)
                .map_or("BOARD".into(), |name| format!("./{name}"))
        };
        let place = |square: Square| match network.map(|network| network.name(square.col() as u32)) {
            Some(name) if plain(&name.as_str()) && !name.starts_with('-') => name,
            Some(_) => "VERTEX".into(),
            None => format!("{},{}", square.row() + first, square.col() + first),
        };
        let flags = [
            hole.filter(|_| problem.board().holes().len() > 0).map(|mark| match mark {
                '\'' => r" --hole \'".into(),
                _ if mark.is_control() => " --hole CHAR".into(),
                _ => format!(" --hole '{mark}'"),
            }),
            network.filter(|network| network.is_directed()).map(|_| " --directed".into()),
            problem.is_closed().then(|| " --closed".into()),
            problem.start().map(|start| format!(" --start {}", place(start))),
            problem.end().map(|end| format!(" --end {}", place(end))),
            (*problem.piece() != Piece::default()).then(|| format!(" --piece {}", problem.piece())),
            (problem.wrap() != Wrap::default()).then(|| format!(" --wrap {}", problem.wrap())),
            problem.invariant().map(|invariant| format!(" --invariant {invariant}")),
            (problem.origin() != Origin::default()).then(|| format!(" --origin {first}")),
        ];
        let flags: String = flags.into_iter().flatten().collect();
        let Self { encoding, amo, symmetry, .. } = self;
        format!("ktour encode {board}{flags} --encoding {encoding} --amo {amo} --break-symmetry {symmetry}")
    }
}

/// A fault of the DIMACS reader, as any other input's.
pub fn located(error: dimacs::Error) -> ReadError {
    Cause::Dimacs(error.fault).on_line(error.line as usize)
}

/// Compact JSON with every character but visible ASCII escaped, so that a name keeps its spaces where lines are trimmed.
fn visible(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    for c in json.chars() {
        if c.is_ascii_graphic() {
            text.push(c);
        } else {
            text.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    text
}

/// Writes `text` in short lines, broken after a space or else a comma where there is one. `more` ends all but the last.
fn fold(out: &mut impl Write, prefix: &str, mut text: &str, more: &str) -> io::Result<()> {
    while prefix.len() + text.len() > WIDTH {
        let head = &text[..text.floor_char_boundary(WIDTH - prefix.len() - more.len())];
        let (line, rest) = text.split_at(head.rfind(' ').or(head.rfind(',')).map_or(head.len(), |at| at + 1));
        writeln!(out, "{}", format!("{prefix}{line}{more}").trim_end())?;
        text = rest;
    }
    writeln!(out, "{prefix}{text}")
}
