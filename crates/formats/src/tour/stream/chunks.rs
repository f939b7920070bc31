//! Cuts a long list between its items, into chunks that the parser of short lists can read.

use std::io::BufRead;

use crate::tour::list::Notation;
use crate::{ReadError, decode};

/// This much text without an item is parsed as it stands, which bounds the memory.
const MAX_GAP: usize = 1 << 22;

/// Calls `each` with every item of the list.
pub(in crate::tour) fn read(
    input: &mut dyn BufRead,
    notation: Notation,
    chunk_size: u64,
    mut each: impl FnMut([u64; 2]),
) -> Result<(), ReadError> {
    // The lines before this chunk, and the characters before it on its first line.
    let (mut text, mut lines, mut columns) = (String::new(), 0, 0);
    loop {
        text.reserve(chunk_size as usize);
        let is_last = decode::read_more(input, chunk_size, &mut text)?;
        let cut = match end_of_last_item(text.as_bytes(), notation) {
            _ if is_last => text.len(),
            Some(end) => end,
            None if text.len() < MAX_GAP => continue,
            None => text.len(),
        };
        let rest = text.split_off(cut);
        let chunk = decode::tidy(std::mem::replace(&mut text, rest));
        let items = notation.items(&chunk, is_last).map_err(|error| {
            let error = decode::blame_encoding(error, &chunk);
            let column = error.column.map(|column| column + if error.line == Some(1) { columns } else { 0 });
            let line = error.line.map(|line| line + lines);
            error.moved_to(line, column)
        })?;
        items.into_iter().for_each(&mut each);
        if is_last {
            return Ok(());
        }
        match chunk.rsplit_once('\n') {
            Some((_, line)) => (lines, columns) = (lines + chunk.matches('\n').count(), line.chars().count()),
            None => columns += chunk.chars().count(),
        }
    }
}

fn end_of_last_item(bytes: &[u8], notation: Notation) -> Option<usize> {
    let ends_name = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii() && !pair[1].is_ascii_alphanumeric();
    let last = match notation {
        Notation::Pairs => bytes.iter().rposition(|&byte| byte == b')'),
        Notation::Chess => bytes.windows(2).rposition(ends_name),
    };
    last.map(|last| last + 1)
}
