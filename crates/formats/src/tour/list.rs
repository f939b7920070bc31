//! The syntax of plain lists, which have only squares and separators. Anything else is refused, because skipping it
//! could change the tour.

use ktour_problem::notation;

use crate::text::{self, leading_number};
use crate::{Cause, ReadError};

/// What the two numbers of a list's item are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    /// Row and column, from the origin.
    Pairs,
    /// Rank from 1 at the bottom, and column from 0.
    Chess,
}

impl Notation {
    /// The items in `text`, which is a part of a list, and its last part if `is_end`.
    pub fn items(self, text: &str, is_end: bool) -> Result<Vec<[u64; 2]>, ReadError> {
        let text = if is_end { without_minizinc_rules(text) } else { text };
        match self {
            Self::Pairs => pairs(text),
            Self::Chess => chess_names(text),
        }
    }
}

/// The notation of a text that starts with `head`, if that is a plain list.
pub(super) fn notation(head: &str) -> Option<Notation> {
    let whole = |ends: fn(char) -> bool| Some(&head[..=head.rfind(ends)?]);
    if whole(|c| c == ')').is_some_and(|head| pairs(head).is_ok()) {
        return Some(Notation::Pairs);
    }
    whole(|c| c.is_ascii_digit()).filter(|head| chess_names(head).is_ok()).map(|_| Notation::Chess)
}

/// Whether a text that starts with `head` looks like a list, though none of its first lines reads as one.
pub(super) fn is_damaged(head: &str) -> bool {
    let first = head.lines().next().unwrap_or_default();
    let names = first.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit());
    let squares = names.count().max(first.split('(').skip(1).filter(|part| part.matches(',').count() <= 2).count());
    squares > if text::is_prose(first) { 2 } else { 1 }
}

/// Whether what `error` points at is prose, or punctuation that ends the text.
pub(super) fn is_ending(text: &str, error: &ReadError) -> bool {
    let mut lines = text.lines().skip(error.line.unwrap_or(1) - 1);
    let rest: String = lines.next().unwrap_or_default().chars().skip(error.column.unwrap_or(1) - 1).collect();
    text::is_prose(&rest) || rest == "." && lines.next().is_none()
}

/// Reads `(row,col)` pairs.
fn pairs(text: &str) -> Result<Vec<[u64; 2]>, ReadError> {
    items(text, "a square such as (3,5)", |rest| {
        let (row, rest) = leading_number(rest.strip_prefix('(')?.trim_ascii_start())?;
        let (col, rest) = leading_number(rest.trim_ascii_start().strip_prefix(',')?.trim_ascii_start())?;
        Some(([row, col], rest.trim_ascii_start().strip_prefix(')')?))
    })
}

/// Reads `(layer,row,col)` triples, whose brackets may be left out.
pub(super) fn triples(text: &str) -> Result<Vec<[u64; 3]>, ReadError> {
    items(without_minizinc_rules(text), "a square such as (2,3,5)", |rest| {
        let number = |rest| leading_number(str::trim_ascii_start(rest));
        let after_comma = |rest| number(str::trim_ascii_start(rest).strip_prefix(',')?);
        let inner = rest.strip_prefix('(');
        let (layer, rest) = number(inner.unwrap_or(rest))?;
        let (row, rest) = after_comma(rest)?;
        let (col, rest) = after_comma(rest)?;
        Some(([layer, row, col], if inner.is_some() { rest.trim_ascii_start().strip_prefix(')')? } else { rest }))
    })
}

/// Whether a text that starts with `head` is a list of triples in round brackets.
pub(super) fn starts_triples(head: &str) -> bool {
    head.rfind(')').is_some_and(|end| triples(&head[..=end]).is_ok())
}

/// MiniZinc prints a line of dashes under a solution, and one of `=` when its search is complete.
fn without_minizinc_rules(text: &str) -> &str {
    ["\n==========", "\n----------"].iter().fold(text, |text, rule| text.trim_end().strip_suffix(rule).unwrap_or(text))
}

/// Reads chess names, each as its rank from 1 and its column from 0.
pub(super) fn chess_names(text: &str) -> Result<Vec<[u64; 2]>, ReadError> {
    items(text, "a square such as e4", |rest| {
        let (name, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        // `Nf3` names a piece and a square, not the file `nf`.
        let mixed = name.bytes().any(|b| b.is_ascii_uppercase()) && name.bytes().any(|b| b.is_ascii_lowercase());
        notation::parse_chess(name).filter(|_| !mixed).map(|(col, rank)| ([rank, col], rest))
    })
}

fn items<T>(text: &str, wanted: &'static str, item: impl Fn(&str) -> Option<(T, &str)>) -> Result<Vec<T>, ReadError> {
    let separates = |byte: &u8| {
        byte.is_ascii_whitespace() || matches!(byte, b',' | b';' | b'[' | b']' | b'{' | b'}' | b'"' | b'\'' | b'\\')
    };
    let (mut items, mut rest) = (Vec::new(), text);
    loop {
        rest = &rest[rest.bytes().take_while(separates).count()..];
        if rest.is_empty() {
            return Ok(items);
        }
        let (found, after) =
            item(rest).ok_or_else(|| Cause::expected(wanted, rest).at_offset(text, text.len() - rest.len()))?;
        items.push(found);
        rest = after;
    }
}
