//! One line of a grid, split into cells.

use super::cell::{self, Cell};
use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowKind {
    /// A horizontal line, with no cells.
    Rule,
    /// Split by blanks alone, so that an empty cell shows only in the alignment.
    Spaced,
    /// Split by commas or semicolons.
    Separated,
    /// Split by bars, or in brackets.
    Boxed,
}

pub(super) struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    pub kind: RowKind,
    pub cells: Vec<Cell>,
    /// The first word that cannot be read as a cell.
    pub stray: Option<&'a str>,
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '┆' | '┊' | '¦')
}

fn is_rule(text: &str, is_second: bool) -> bool {
    let is_drawn = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    let text = text.trim();
    if text.starts_with("```") {
        return true;
    }
    let is_plain = text.chars().all(|c| is_drawn(c) || matches!(c, '-' | '=' | '+' | '|' | ':' | ' ' | '\t' | '—'));
    // Dashes with blanks between them are cells without a number.
    is_plain
        && (text.contains(|c| is_drawn(c) && !is_bar(c))
            || ["==", "+-", "-+", ":-", "-:", "——"].iter().any(|part| text.contains(part))
            || text.contains("---") && (text.contains('|') || !text.contains(' '))
            || is_second && text.contains("|-"))
}

/// Adds the rows on one line. Only brackets put several there.
pub(super) fn read<'a>(line: usize, text: &'a str, hole: Option<char>, rows: &mut Vec<Row<'a>>) {
    let new = |kind| Row { line, text, kind, cells: Vec::new(), stray: None };
    let has = |mark: char| hole != Some(mark) && text.contains(mark);
    if is_rule(text, rows.len() == 1) {
        rows.push(new(RowKind::Rule));
    } else if has('[') || has(']') || has('{') || has('}') || has('(') && text.trim_start().starts_with('(') {
        let parts = text.split([']', '}', ')']).map(|part| part.rsplit_once(['[', '{', '(']).unwrap_or(("", part)));
        let parts: Vec<_> = parts.map(|(before, part)| (before, part.trim_matches([' ', '\t', ',', ';']))).collect();
        // As in `[ 1][ 4][ 7]`.
        let is_one_row = parts.iter().all(|(_, part)| !part.contains([' ', ',', ';'])) && !text.contains("[[");
        let mut row = new(RowKind::Boxed);
        for (before, part) in parts {
            // What stands before a bracket may name the array, or label the row.
            let before = before.trim_matches(['[', '{', '(', ',', ';', ' ', '\t']);
            if !before.contains('=') && !before.ends_with("array") {
                row.push_words(before);
            }
            // MATLAB ends a row with a semicolon.
            let has_rows = part.split_once(';').is_some_and(|(first, _)| first.trim().contains([' ', ',']));
            for (nth, part) in part.split(|c| has_rows && c == ';').enumerate() {
                if nth > 0 {
                    rows.push(std::mem::replace(&mut row, new(RowKind::Boxed)));
                }
                match [',', ';'].into_iter().find(|&mark| part.contains(mark)) {
                    Some(mark) => part.split(mark).for_each(|word| row.push(without_point(word))),
                    None => part.split_ascii_whitespace().for_each(|word| row.push(without_point(word))),
                }
            }
            if !is_one_row && !row.cells.is_empty() {
                rows.push(std::mem::replace(&mut row, new(RowKind::Boxed)));
            }
        }
        rows.extend(Some(row).filter(|row| !row.cells.is_empty()));
    } else if has('|') || !text.is_ascii() && text.contains(is_bar) {
        let (mut row, inner) = (new(RowKind::Boxed), text.trim());
        let inner = inner.strip_prefix(is_bar).unwrap_or(inner);
        for part in inner.strip_suffix(is_bar).unwrap_or(inner).split(is_bar) {
            if part.trim().is_empty() { row.push("") } else { row.push_words(part) }
        }
        rows.push(row);
    } else if let Some(mark) = [';', ',', '&'].into_iter().find(|&mark| has(mark)) {
        let mut row = new(RowKind::Separated);
        for part in text.trim_end_matches("\\hline").trim_end().trim_end_matches('\\').split(mark) {
            if part.trim().is_empty() { row.push("") } else { row.push_words(part) }
        }
        rows.push(row);
    } else {
        let mut row = new(RowKind::Spaced);
        row.push_words(text);
        rows.push(row);
    }
}

/// NumPy prints a whole number as `4.`.
fn without_point(word: &str) -> &str {
    word.trim().strip_suffix('.').filter(|digits| text::number(digits).is_some()).unwrap_or(word)
}

impl<'a> Row<'a> {
    fn push_words(&mut self, text: &'a str) {
        text.split_ascii_whitespace().for_each(|word| self.push(word));
    }

    #[inline]
    fn push(&mut self, word: &'a str) {
        let cell = cell::parse(word);
        self.stray = self.stray.or(cell.is_none().then_some(word));
        self.cells.push(cell.unwrap_or(Cell::Empty));
    }
}
