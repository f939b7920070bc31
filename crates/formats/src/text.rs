//! The one place where bytes become text. Every parser sees UTF-8 with `\n` line ends and no byte-order mark.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Cause, ReadError, gzip};

/// The most bytes in a board file.
pub const BOARD_LIMIT: u64 = 256 << 20;

/// The most bytes in a tour file that is held whole.
pub const TOUR_LIMIT: u64 = 1 << 30;

/// The most bytes in a solver's answer.
pub const ANSWER_LIMIT: u64 = 1 << 30;

/// Starts the comment that carries the problem, in a format that has no other place for it.
pub(crate) const PROBLEM_TAG: &str = "ktour-problem";

/// How much is read before deciding whether the input is text at all.
const HEAD: u64 = 4096;

/// Reads a file as text. One that is known to pass `limit` bytes is refused unread.
pub fn read_file(path: &Path, limit: u64) -> Result<String, ReadError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(Cause::TooLarge(limit).into());
    }
    read(file, limit)
}

/// Reads UTF-8 or UTF-16 of at most `limit` bytes, counted after any gzip is undone. Bytes of another encoding become
/// U+FFFD, which does no harm in a comment and is refused, with its line, anywhere else.
pub fn read(input: impl Read, limit: u64) -> Result<String, ReadError> {
    let mut input = gzip::unpack(input)?.take(limit.saturating_add(1));
    let mut bytes = Vec::with_capacity(HEAD as usize);
    input.by_ref().take(HEAD).read_to_end(&mut bytes)?;
    if decode(bytes.clone()).chars().any(|c| c.is_ascii_control() && !matches!(c, '\t'..='\r' | '\x1a' | '\x1b')) {
        return Err(Cause::Binary.into());
    }
    // A terminal reports the end of input once, so it must not be read again after that.
    if bytes.len() as u64 == HEAD {
        input.read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > limit {
        return Err(Cause::TooLarge(limit).into());
    }
    let text = unfenced(tidy(decode(bytes)));
    if text.is_empty() { Err(Cause::Empty.into()) } else { Ok(text) }
}

/// Empties the lines of a Markdown code fence around the whole text.
fn unfenced(text: String) -> String {
    let inner = text.strip_prefix("```").and_then(|rest| rest[rest.find('\n')?..].strip_suffix("\n```"));
    inner.map(|inner| inner.trim_end().to_owned()).unwrap_or(text)
}

fn decode(bytes: Vec<u8>) -> String {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => return utf8(bytes),
    };
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

pub(crate) fn utf8(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into())
}

/// Drops the characters of no width, and makes each kind of space a blank.
pub(crate) fn without_marks(text: &str) -> String {
    text.replace(['\u{feff}', '\u{200b}', '\u{fe0f}'], "").replace(['\u{a0}', '\u{202f}'], " ")
}

/// Keeps the number of every line, so that errors point into the file as its author sees it.
pub(crate) fn tidy(mut text: String) -> String {
    if !text.is_ascii() {
        text = without_marks(&text);
    }
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    // DOS ends a file with Ctrl-Z.
    text.truncate(text.trim_end_matches(|c: char| c.is_whitespace() || c == '\x1a').len());
    text
}

/// The lines that are not blank, each with its number from 1 and without trailing blanks.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty())
}

/// Splits off the digits that `text` starts with. A number too large to hold becomes `u64::MAX`.
#[inline]
pub(crate) fn leading_number(text: &str) -> Option<(u64, &str)> {
    let (mut number, mut digits) = (0u64, 0);
    for byte in text.bytes().take_while(u8::is_ascii_digit) {
        number = number.saturating_mul(10).saturating_add(u64::from(byte - b'0'));
        digits += 1;
    }
    (digits > 0).then(|| (number, &text[digits..]))
}

/// The number that is the whole of `word`.
#[inline]
pub(crate) fn number(word: &str) -> Option<u64> {
    leading_number(word).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number)
}

/// As much of `text` as a message quotes.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

/// Whether a line of a map or a grid is a comment.
pub(crate) fn is_comment(line: &str, hole: Option<char>) -> bool {
    let line = line.trim_start();
    line.starts_with('%') && (hole != Some('%') || line.starts_with("% ktour")) || line.starts_with("// ")
}

/// Whether a line has a word of three letters, or a size such as `8x8`.
pub(crate) fn is_prose(line: &str) -> bool {
    let is_size = |word: &str| crate::parse_size(word).is_some() && number(word).is_none();
    line.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(2).is_some() || word.len() > 4)
        || line.split_whitespace().any(|word| is_size(word.trim_end_matches(':')))
}

/// Splits off the name in double quotes that `text` starts with. It may have the escapes of JSON or of CSV.
pub(crate) fn quoted(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let (bytes, mut end) = (text.as_bytes(), 1);
    loop {
        match bytes.get(end..)? {
            [b'\\', ..] | [b'"', b'"', ..] => end += 2,
            [b'"', ..] => break,
            _ => end += 1,
        }
    }
    let name = &text[1..end];
    let unescape = || serde_json::from_str(&text[..=end]).unwrap_or_else(|_| name.replace("\"\"", "\""));
    Some((if name.contains(['"', '\\']) { Cow::Owned(unescape()) } else { name.into() }, &text[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_one_text() {
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        for bytes in [
            b"..\n.#\n".to_vec(),
            b"\xef\xbb\xbf..\r\n.#  \r\n\r\n\x1a".to_vec(),
            b"..\r.#".to_vec(),
            utf16("\u{feff}..\r\n.#", u16::to_le_bytes),
            utf16("\u{feff}..\n.#", u16::to_be_bytes),
            utf16("..\n.#", u16::to_le_bytes),
        ] {
            assert_eq!(read(&bytes[..], 100).unwrap(), "..\n.#", "{bytes:?}");
        }
    }

    #[test]
    fn endless_binary_and_empty_input_is_refused() {
        assert!(matches!(*read(std::io::repeat(0), u64::MAX).unwrap_err().cause, Cause::Binary));
        assert!(matches!(*read(std::io::repeat(b'.'), 9000).unwrap_err().cause, Cause::TooLarge(9000)));
        assert!(matches!(*read(&b" \n\n"[..], 100).unwrap_err().cause, Cause::Empty));
    }
}
