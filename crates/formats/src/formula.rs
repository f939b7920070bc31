//! The comments of an exported formula, which record how it was made so that a model of it can be decoded.
//!
//! They all precede the DIMACS header, and none is longer than 80 bytes except the one that lists the shown variables.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use ktour_cnf::{Lit, dimacs};
use ktour_problem::{Problem, Rule, SerialProblem, Square, notation};
use serde::{Deserialize, Serialize};

use crate::decode::{self, BOARD_LIMIT};
use crate::spec::spec_of;
use crate::{Cause, ReadError, Setting, json};

/// Starts each comment that holds a part of the recipe.
const TAG: &str = "ktour-formula";

/// Starts the comment that says how many clauses were written.
const COUNT_TAG: &str = "ktour-clauses";

const SYMMETRY_WARNING: &str = "Symmetry breaking is on, so some tours are no models. A clause that you add may then \
    make the formula unsatisfiable although a tour obeys it. To add clauses or count tours, use --break-symmetry none.";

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
    /// The clauses that were written, to which a user may have added. Files of the first release do not say.
    pub clauses: Option<u64>,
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
    /// If the `shown` variables are given, they are declared for a model counter.
    pub fn write(
        &self,
        out: &mut dyn Write,
        board: &Path,
        hole: Option<char>,
        meaning: &[String],
        shown: Option<&mut dyn Iterator<Item = Lit>>,
    ) -> io::Result<()> {
        writeln!(out, "c Each model is a tour, which 'ktour decode THIS-FILE ANSWER' prints.")?;
        writeln!(out, "c ktour {} makes this file again with:", env!("CARGO_PKG_VERSION"))?;
        fold(out, "c ", &(self.command(board, hole) + if shown.is_some() { "" } else { " --no-show" }), "\\")?;
        let Self { version, encoding, amo, symmetry, problem, clauses } = self.clone();
        let (origin, problem) = (problem.origin().first(), SerialProblem::of(&problem));
        let stored = serde_json::to_string(&Stored { version, encoding, amo, symmetry, origin, problem })?;
        let stored = visible(&stored);
        if stored.len() as u64 > BOARD_LIMIT {
            let cause = "the problem is too large for a formula's comments, so 'ktour decode' could not read it back";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        fold(out, &format!("c {TAG} "), &stored, "")?;
        if let Some(clauses) = clauses {
            writeln!(out, "c {COUNT_TAG} {clauses}")?;
        }
        meaning.iter().try_for_each(|line| fold(out, "c ", line, ""))?;
        if self.symmetry != "none" {
            fold(out, "c ", SYMMETRY_WARNING, "")?;
        }
        shown.map_or(Ok(()), |shown| write_shown(out, shown))
    }

    /// Reads a formula, gzipped or not, up to its header. Its version of the encodings must be at most `known`.
    pub fn read<'a>(
        input: impl Read + 'a,
        known: u32,
    ) -> Result<(Self, dimacs::Reader<Box<dyn BufRead + 'a>>), ReadError> {
        let mut text = decode::stream(Box::new(input))?;
        decode::require_text(text.fill_buf()?.get(..2).unwrap_or_default())?;
        let (mut stored, mut first, mut clauses) = (Vec::new(), None, None);
        let reader = dimacs::Reader::new(text, |line, comment| {
            if let Some(part) = comment.strip_prefix(TAG.as_bytes())
                && stored.len() as u64 <= BOARD_LIMIT
            {
                first.get_or_insert(line as usize);
                stored.extend_from_slice(part.trim_ascii());
            } else if let Some(count) = comment.strip_prefix(COUNT_TAG.as_bytes()) {
                clauses = String::from_utf8_lossy(count).trim().parse().ok();
            }
        });
        let reader = reader.map_err(located)?;
        let first = first.ok_or_else(|| {
            Cause::malformed(format!(
                "no 'c {TAG}' comments come before the header: give the file as 'ktour encode' wrote it"
            ))
        })?;
        Ok((Self { clauses, ..Self::parse(&stored, known).map_err(|cause| cause.on_line(first))? }, reader))
    }

    fn parse(stored: &[u8], known: u32) -> Result<Self, Cause> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        if stored.len() as u64 > BOARD_LIMIT {
            return Err(Cause::TooLarge(BOARD_LIMIT));
        }
        let stored = &*String::from_utf8_lossy(stored);
        decode::require_decoded(stored).map_err(|error| *error.cause)?;
        let Versioned { version: found } = serde_json::from_str(stored).map_err(|error| Cause::json(&error))?;
        if !(1..=known).contains(&found) {
            return Err(Cause::malformed(format!(
                "the formula is in version {found} of the encodings, and this ktour reads up to version {known}"
            )));
        }
        let Stored { version, encoding, amo, symmetry, origin, problem } =
            serde_json::from_str(stored).map_err(|error| Cause::json(&error))?;
        let problem = problem.to_problem()?.to_builder().origin(json::origin(origin)?).build()?;
        Ok(Self { version, encoding, amo, symmetry, problem, clauses: None })
    }

    /// The command line that makes the formula again.
    fn command(&self, path: &Path, hole: Option<char>) -> String {
        let (problem, board) = (&self.problem, self.problem.board());
        // Any other name could break the comment, or mean something to a shell.
        let is_plain =
            |name: &str| name != "-" && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"._-+".contains(&b));
        let is_in_file = |rule: &Rule| match rule {
            Rule::GivenMoves(_) | Rule::Clues(_) | Rule::FixedEdges(_) => true,
            Rule::Invariant(_) | Rule::AvoidedMoves(_) | Rule::UsedMoves(_) | Rule::Beginning(_) | Rule::Order(_) => {
                false
            }
            Rule::Magic | Rule::Uncrossed => false,
        };
        let has_holes = board.holes().len() > 0;
        let has_file = has_holes || problem.network().is_some() || problem.rules().iter().any(is_in_file);
        let layers = board.layers().filter(|_| has_file);
        let board = if has_file {
            let name = path.file_name().and_then(|name| name.to_str()).filter(|name| is_plain(name));
            name.map_or("BOARD".into(), |name| format!("./{name}"))
        } else {
            board.size()
        };
        let name = |square: Square| match problem.network().map(|network| network.name(square.col() as u32)) {
            Some(name) if is_plain(&name) && !name.starts_with('-') => name,
            Some(_) => "VERTEX".into(),
            None => notation::coordinates(square, problem.board(), problem.origin()),
        };
        let settings = spec_of(problem, &name).hole(hole.filter(|_| has_holes)).layers(layers).settings();
        let flags = settings.into_iter().map(|(setting, value)| match (setting, value.as_deref()) {
            (Setting::Hole, Some("'")) => r" --hole \'".into(),
            (Setting::Hole, Some(mark)) if mark.contains(char::is_control) => " --hole CHAR".into(),
            (Setting::Hole, Some(mark)) => format!(" --hole '{mark}'"),
            (Setting::Begin | Setting::Through, Some(list)) => format!(" --{} '{list}'", setting.name()),
            (_, Some(value)) => format!(" --{} {value}", setting.name()),
            (_, None) => format!(" --{}", setting.name()),
        });
        let flags: String = flags.collect();
        let Self { encoding, amo, symmetry, .. } = self;
        format!("ktour encode {board}{flags} --encoding {encoding} --amo {amo} --break-symmetry {symmetry}")
    }
}

/// Declares a projected model counting problem, as the Model Counting Competition's format does. The variables are on
/// one line, since several counters refuse a second.
fn write_shown(out: &mut dyn Write, shown: &mut dyn Iterator<Item = Lit>) -> io::Result<()> {
    out.write_all(b"c t pmc\nc p show ")?;
    let mut digits = itoa::Buffer::new();
    for variable in shown {
        out.write_all(digits.format(variable.dimacs()).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}

/// An error of the DIMACS reader as a [`ReadError`] on the same line.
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
fn fold(out: &mut dyn Write, prefix: &str, mut text: &str, more: &str) -> io::Result<()> {
    while prefix.len() + text.len() > WIDTH {
        let head = &text[..text.floor_char_boundary(WIDTH - prefix.len() - more.len())];
        let (line, rest) = text.split_at(head.rfind(' ').or(head.rfind(',')).map_or(head.len(), |at| at + 1));
        writeln!(out, "{}", format!("{prefix}{line}{more}").trim_end())?;
        text = rest;
    }
    writeln!(out, "{prefix}{text}")
}
