//! What an outside solver prints, in bounded memory.

use std::io;

/// How much of the end of stderr an error shows, in bytes.
const TAIL: usize = 600;

pub(super) const TOO_LONG: &str = "wrote far more than an answer to this formula can take";

pub(super) struct Output {
    /// Stdout without the text of its comments, cut off one byte past the limit.
    answer: Vec<u8>,
    limit: usize,
    /// Whether the answer is expected in a file, so that stdout may hold anything.
    filed: bool,
    in_comment: bool,
    errors: Vec<u8>,
}

impl Output {
    pub fn new(limit: usize, filed: bool) -> Self {
        Self { answer: Vec::new(), limit, filed, in_comment: false, errors: Vec::new() }
    }

    /// Takes the next bytes of stdout. It fails once they cannot be an answer.
    pub fn stdout(&mut self, bytes: &[u8]) -> io::Result<()> {
        for &byte in bytes {
            if self.answer.len() > self.limit {
                return if self.filed { Ok(()) } else { Err(io::Error::other(TOO_LONG)) };
            }
            if self.in_comment {
                self.in_comment = byte != b'\n';
            } else if byte.is_ascii_whitespace() && matches!(self.answer[..], [b'c'] | [.., b'\n', b'c']) {
                self.answer.pop();
                self.in_comment = byte != b'\n';
            } else {
                self.answer.push(byte);
            }
        }
        Ok(())
    }

    /// Takes the next bytes of stderr.
    pub fn stderr(&mut self, bytes: &[u8]) {
        self.errors.extend(bytes);
        self.errors.drain(..self.errors.len().saturating_sub(TAIL));
    }

    pub fn answer(&self) -> &[u8] {
        &self.answer
    }

    /// The end of stderr, quoted so that it cannot drive a terminal, as the end of a sentence.
    pub fn last_words(&self) -> String {
        match String::from_utf8_lossy(&self.errors).trim() {
            "" => String::new(),
            words => format!("; its stderr ends: {words:?}"),
        }
    }
}
