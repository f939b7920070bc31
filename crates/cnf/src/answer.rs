//! What a SAT solver printed.
//!
//! A verdict is a line of its own, with or without the competition's `s`. The model is the `v` lines or, where there
//! are none, the lines of numbers after the verdict. Any other line is ignored. A model may lack its final
//! 0 and leave variables out, so a truncated model is noticed only when it is checked against the formula.

use crate::Assignment;
use crate::token::{integer, quote, uncoloured, words};

/// A solver's claim, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// This is a model. Variables that the solver left out are false.
    Sat(Assignment),
    /// There is no model.
    Unsat,
    /// The solver gave up.
    Unknown,
}

/// A fault, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct AnswerError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub fault: AnswerFault,
}

/// What is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum AnswerFault {
    #[error("the answer ends without a verdict such as 's SATISFIABLE', 'SAT' or 'UNSAT'")]
    NoVerdict,
    #[error("{0} is not a verdict")]
    NotVerdict(String),
    #[error("this contradicts the verdict on line {0}")]
    Contradicts(usize),
    #[error("the verdict is 'satisfiable', but no model follows (minisat writes it to a second file)")]
    NoModel,
    #[error("{0} is not a literal")]
    NotLiteral(String),
    #[error("literal {literal} is beyond the formula's {variables} variables, so this answers another formula")]
    OutOfRange { literal: i64, variables: usize },
    #[error("variable {0} is both true and false")]
    BothValues(u64),
    #[error("the model goes on after its final 0")]
    AfterEnd,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Sat,
    Unsat,
    Unknown,
}

enum Line<'a> {
    Verdict(Verdict),
    BadVerdict,
    /// CaDiCaL reports in a comment that it gave up.
    GaveUp,
    Values(&'a [u8]),
    Numbers,
    Comment,
    Other,
}

impl Answer {
    /// Reads the answer to a formula with that many variables.
    pub fn parse(bytes: &[u8], variables: usize) -> Result<Self, AnswerError> {
        // An outside solver's output comes here undecoded, so it may still begin with a byte-order mark.
        let bytes = uncoloured(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
        let lines = || (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii));
        let (mut verdict, mut gave_up, mut has_v_lines, mut has_other_lines, mut last) = (None, false, false, false, 1);
        for (line, text) in lines() {
            last = line;
            match (classify(text), verdict) {
                (Line::Verdict(said), None) => verdict = Some((line, said)),
                (Line::Verdict(said), Some((first, earlier))) if said != earlier => {
                    return Err(AnswerError { line, fault: AnswerFault::Contradicts(first) });
                }
                (Line::BadVerdict, _) => return Err(AnswerError { line, fault: AnswerFault::NotVerdict(quote(text)) }),
                (Line::GaveUp, _) => gave_up = true,
                (Line::Values(_), _) => has_v_lines = true,
                (Line::Other, _) => has_other_lines = true,
                _ => {}
            }
        }
        let mut model = lines().filter_map(|(line, text)| match classify(text) {
            Line::Values(values) => Some((line, values)),
            Line::Numbers if !has_v_lines && verdict.map_or(!has_other_lines, |(first, _)| line > first) => {
                Some((line, text))
            }
            _ => None,
        });
        match verdict {
            Some((line, Verdict::Sat)) => match read_model(model, variables)? {
                (values, false) if values.is_empty() && variables > 0 => {
                    Err(AnswerError { line, fault: AnswerFault::NoModel })
                }
                (values, _) => Ok(Self::sat(values)),
            },
            Some((first, said)) => match model.next() {
                Some((line, _)) => Err(AnswerError { line, fault: AnswerFault::Contradicts(first) }),
                None => Ok(if said == Verdict::Unsat { Self::Unsat } else { Self::Unknown }),
            },
            None if gave_up => Ok(Self::Unknown),
            // Glucose's result file is a model alone. Only its final 0 tells it from stray numbers.
            None => match read_model(model, variables)? {
                (values, true) if !values.is_empty() => Ok(Self::sat(values)),
                _ => Err(AnswerError { line: last, fault: AnswerFault::NoVerdict }),
            },
        }
    }

    fn sat(values: Vec<Option<bool>>) -> Self {
        Self::Sat(values.into_iter().map(|value| value == Some(true)).collect())
    }
}

fn classify(line: &[u8]) -> Line<'_> {
    let mut words = words(line);
    match (words.next(), words.next(), words.next()) {
        (Some(b"c"), Some(b"UNKNOWN"), None) => Line::GaveUp,
        (None | Some(b"c"), ..) => Line::Comment,
        (Some(b"v" | b"V"), ..) => Line::Values(&line[1..]),
        (Some(b"s" | b"S"), Some(word), None) => verdict(word).map_or(Line::BadVerdict, Line::Verdict),
        // Splr adds the file's name.
        (Some(b"s"), Some([word @ .., b':']), _) => verdict(word).map_or(Line::BadVerdict, Line::Verdict),
        (Some(b"s"), ..) => Line::BadVerdict,
        (Some(word), ..) if integer(word).is_some() => Line::Numbers,
        (Some(word), None, _) => verdict(word).map_or(Line::Other, Line::Verdict),
        _ => Line::Other,
    }
}

fn verdict(word: &[u8]) -> Option<Verdict> {
    match word.to_ascii_uppercase().as_slice() {
        b"SAT" | b"SATISFIABLE" => Some(Verdict::Sat),
        b"UNSAT" | b"UNSATISFIABLE" => Some(Verdict::Unsat),
        b"UNKNOWN" | b"INDET" | b"INDETERMINATE" | b"TIMEOUT" => Some(Verdict::Unknown),
        _ => None,
    }
}

/// The values up to the highest variable named, and whether the model ended with a 0.
fn read_model<'a>(
    lines: impl Iterator<Item = (usize, &'a [u8])>,
    variables: usize,
) -> Result<(Vec<Option<bool>>, bool), AnswerError> {
    let (mut values, mut ended) = (Vec::new(), false);
    for (line, word) in lines.flat_map(|(line, text)| words(text).map(move |word| (line, word))) {
        let fail = |fault| Err(AnswerError { line, fault });
        let Some(literal) = integer(word) else { return fail(AnswerFault::NotLiteral(quote(word))) };
        match literal.unsigned_abs() {
            0 => ended = true,
            _ if ended => return fail(AnswerFault::AfterEnd),
            variable if variable > variables as u64 => return fail(AnswerFault::OutOfRange { literal, variables }),
            variable => {
                values.resize(values.len().max(variable as usize), None);
                if values[variable as usize - 1].replace(literal > 0) == Some(literal < 0) {
                    return fail(AnswerFault::BothValues(variable));
                }
            }
        }
    }
    Ok((values, ended))
}
