//! Finds the cells that are left blank, from the alignment of the other cells.

use super::cell::Cell;
use super::row::{Row, RowKind};

/// Sparse rows must not grow to many times the size of their text.
const MAX_CELLS: usize = 1 << 28;

/// Puts an empty cell wherever the rows' alignment shows one.
pub(super) fn restore_blanks(rows: &mut [Row]) {
    if rows.len() < 2 || rows.iter().any(|row| row.kind != RowKind::Spaced) {
        return;
    }
    let is_even = rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
    let columns = if rows.iter().any(|row| row.text.contains('\t')) { by_tabs(rows) } else { by_pitch(rows) };
    let Some(columns) = columns else { return };
    let low = columns.iter().flatten().copied().min().unwrap_or(0);
    let width = columns.iter().flatten().max().map_or(0, |high| high + 1 - low);
    // Pasting often strips the first line of its indentation.
    let is_solid = |row: &Vec<usize>| row.windows(2).all(|pair| pair[1] == pair[0] + 1);
    let is_pasted = columns[0].first() == Some(&low) && is_solid(&columns[0]) && is_solid(&columns[1]);
    let is_plain =
        is_even && columns[1..].iter().all(|row| *row == columns[1]) && (is_pasted || columns[0] == columns[1]);
    // Rows that only end early have more likely lost a cell.
    let is_ragged = columns.iter().all(|row| row.first() == Some(&low) && is_solid(row));
    if is_plain || is_ragged || width.saturating_mul(rows.len()) > MAX_CELLS {
        return;
    }
    for (row, columns) in rows.iter_mut().zip(columns) {
        let mut cells = vec![Cell::Empty; width];
        columns.into_iter().zip(&row.cells).for_each(|(column, &cell)| cells[column - low] = cell);
        row.cells = cells;
    }
}

/// The column of each cell, where each tab starts one.
fn by_tabs(rows: &[Row]) -> Option<Vec<Vec<usize>>> {
    let columns = |row: &Row| {
        let filled = row.text.split('\t').enumerate().filter(|(_, part)| !part.trim_ascii().is_empty());
        Some(filled.map(|(column, _)| column).collect::<Vec<_>>()).filter(|columns| columns.len() == row.cells.len())
    };
    rows.iter().map(columns).collect()
}

/// The column of each cell, if all end, or all start, at multiples of one distance.
fn by_pitch(rows: &[Row]) -> Option<Vec<Vec<usize>>> {
    let is_full = |row: &Row| row.text.len() == rows[0].text.len() && row.cells.len() == rows[0].cells.len();
    // A large grid that a program has printed is not worth measuring.
    if rows.len() > 256 && rows.iter().all(is_full) {
        return None;
    }
    let spans: Vec<_> = rows.iter().map(|row| spans(row.text)).collect();
    let widest = spans.iter().flatten().map(|span| span[1] - span[0]).max()?;
    [1, 0].into_iter().find_map(|side| {
        let low = spans.iter().flatten().map(|span| span[side]).min()?;
        let pitch = spans.iter().flatten().fold(0, |pitch, span| gcd(span[side] - low, pitch));
        let columns = |row: &Vec<[usize; 2]>| row.iter().map(|span| (span[side] - low) / pitch).collect();
        (pitch > widest).then(|| spans.iter().map(columns).collect())
    })
}

/// Where each word starts and ends, in characters.
fn spans(text: &str) -> Vec<[usize; 2]> {
    let mut spans: Vec<[usize; 2]> = Vec::new();
    for (at, _) in text.chars().enumerate().filter(|(_, c)| !c.is_ascii_whitespace()) {
        match spans.last_mut() {
            Some([_, end]) if *end == at => *end += 1,
            _ => spans.push([at, at + 1]),
        }
    }
    spans
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
