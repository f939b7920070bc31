//! Labels along the sides of a grid. Letters are always labels. A king's tour may count along a side, so numbers are
//! labels only where the layout shows it, or where they come again among the cells.

use super::cell::Cell;
use super::row::Row;

#[derive(Clone, Copy, PartialEq, Eq)]
enum LabelKind {
    Letters,
    Numbers,
}

/// The kind of labels that the cells could be: they must count up from `a`, 0 or 1, or down to it.
fn label_kind(cells: &[Cell]) -> Option<LabelKind> {
    let place = |cell: &Cell| match *cell {
        Cell::Number(number) => Some((LabelKind::Numbers, number)),
        Cell::Mark(letter, twice) if letter.is_ascii_alphabetic() => {
            let place = u32::from(letter.to_ascii_lowercase()) - u32::from('a');
            Some((LabelKind::Letters, if twice { 27 * place + 26 } else { place }))
        }
        Cell::File(col) => Some((LabelKind::Letters, col)),
        _ => None,
    };
    let mut places: Vec<_> = cells.iter().map(place).collect::<Option<_>>()?;
    if places.first()?.1 > places.last()?.1 {
        places.reverse();
    }
    let (kind, first) = places[0];
    let counts =
        first <= u32::from(kind == LabelKind::Numbers) && places.iter().zip(first..).all(|(&own, n)| own == (kind, n));
    (counts && places.len() > 1).then_some(kind)
}

/// A row without its corners, which are empty or hold a mark such as `\`.
fn between_corners(cells: &[Cell]) -> &[Cell] {
    let is_corner = |cell: &Cell| matches!(cell, Cell::Empty | Cell::Mark('\\' | '/' | '+', false));
    let cells = cells.split_first().filter(|(first, _)| is_corner(first)).map_or(cells, |parts| parts.1);
    cells.split_last().filter(|(last, _)| is_corner(last)).map_or(cells, |parts| parts.1)
}

/// Removes the labels, and tells whether there were any.
pub(super) fn strip(rows: &mut Vec<Row>, shape: Option<(u64, u64)>) -> bool {
    let Some(last) = rows.len().checked_sub(1).filter(|&last| last > 0) else { return false };
    let fits = rows.iter().all(|row| Some((rows.len() as u64, row.cells.len() as u64)) == shape);
    let mut tally = None;
    // Whether all the labels, or all but one, occur elsewhere in the grid too. The steps of a tour would not.
    let mut recur = |labels: &[Cell]| {
        let tally: &Vec<u8> = tally.get_or_insert_with(|| count_small_numbers(rows));
        let is_alone = |cell: &&Cell| !matches!(**cell, Cell::Number(n) if tally.get(n as usize) > Some(&1));
        !fits && labels.len() > 2 && labels.iter().filter(is_alone).count() <= 1
    };
    let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut heading = |at: usize| {
        let labels = between_corners(&rows[at].cells);
        let is_short = labels.len() < widest && !fits;
        Some((labels.len(), label_kind(labels)? == LabelKind::Letters || recur(labels), is_short))
    };
    let (top, bottom) = (heading(0), heading(last));
    let side = |body: &[Row], is_right: bool| {
        let end = |row: &Row| if is_right { row.cells.last().copied() } else { row.cells.first().copied() };
        let labels = body.iter().map(end).collect::<Option<Vec<_>>>()?;
        Some((label_kind(&labels)?, labels))
    };
    // Tries the top and bottom rows as headings. A short one counts if the columns that it lacks are labels too.
    for (above, below) in [(top, bottom), (top, None), (None, bottom), (None, None)] {
        let body = &rows[usize::from(above.is_some())..=last - usize::from(below.is_some())];
        let Some(width) = body.first().map(|row| row.cells.len()) else { continue };
        let (left, right) = (side(body, false), side(body, true));
        let [left, right] = match (above.or(below), above.zip(below)) {
            (_, Some((above, below))) if above.0 != below.0 => continue,
            (Some((cols, is_sure, is_short)), _) => match width.checked_sub(cols) {
                Some(0) if is_sure && above.zip(below).is_none_or(|(_, below)| below.1) => {
                    // The corner of two axes of numbers may be a 0.
                    let has_corner = above.is_some() && rows[0].cells[0] == Cell::Number(0);
                    [has_corner && left.is_some_and(|(_, labels)| recur(&labels)), false]
                }
                Some(1) if (is_sure || is_short) && left.is_some() => [true, false],
                Some(1) if (is_sure || is_short) && right.is_some() => [false, true],
                Some(2) if (is_sure || is_short) && left.is_some() && right.is_some() => [true, true],
                _ => continue,
            },
            (None, _) => [left, right].map(|side| {
                width > 2 && side.is_some_and(|(kind, labels)| kind == LabelKind::Letters || recur(&labels))
            }),
        };
        rows.truncate(rows.len() - usize::from(below.is_some()));
        rows.drain(..usize::from(above.is_some()));
        for row in rows.iter_mut() {
            row.cells.truncate(row.cells.len().saturating_sub(usize::from(right)));
            row.cells.drain(..usize::from(left).min(row.cells.len()));
        }
        return left || right || above.or(below).is_some();
    }
    false
}

/// How often each number that could be a label occurs.
fn count_small_numbers(rows: &[Row]) -> Vec<u8> {
    let mut tally = vec![0u8; rows.iter().map(|row| row.cells.len()).fold(rows.len(), usize::max) + 1];
    for cell in rows.iter().flat_map(|row| &row.cells) {
        if let Cell::Number(number) = *cell
            && let Some(count) = tally.get_mut(number as usize)
        {
            *count = count.saturating_add(1);
        }
    }
    tally
}
