//! A long list, cut between its items into texts that the reader of short lists takes.

use std::io::Read;

use crate::tour::placing::Notation;
use crate::{ReadError, text};

pub(super) fn read(
    mut input: impl Read,
    notation: Notation,
    window: usize,
    mut each: impl FnMut([u64; 2]),
) -> Result<(), ReadError> {
    // The lines before this chunk, and the characters before it on its first line.
    let (mut bytes, mut lines, mut columns) = (Vec::new(), 0, 0);
    loop {
        let is_last = input.by_ref().take(window as u64).read_to_end(&mut bytes)? < window;
        let cut = match end_of_last_item(&bytes, notation) {
            _ if is_last => bytes.len(),
            Some(end) => end,
            None if bytes.len() < MAX_GAP => continue,
            None => bytes.len(),
        };
        let rest = bytes.split_off(cut);
        let chunk = text::tidy(text::utf8(std::mem::replace(&mut bytes, rest)));
        let items = notation.items(&chunk, is_last).map_err(|error| ReadError {
            column: error.column.map(|column| column + if error.line == Some(1) { columns } else { 0 }),
            line: error.line.map(|line| line + lines),
            ..error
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

/// So much text without an item is read as it stands, which bounds the memory.
const MAX_GAP: usize = 1 << 22;

fn end_of_last_item(bytes: &[u8], notation: Notation) -> Option<usize> {
    let ends_name = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii() && !pair[1].is_ascii_alphanumeric();
    let last = match notation {
        Notation::Pairs => bytes.iter().rposition(|&byte| byte == b')'),
        Notation::Chess => bytes.windows(2).rposition(ends_name),
    };
    last.map(|last| last + 1)
}
