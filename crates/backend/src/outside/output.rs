//! What an outside solver prints, in bounded memory.

use std::io;

/// How much of the end of stderr an error shows, in bytes.
const TAIL: usize = 600;

/// The one comment that is kept: CaDiCaL gives up in it.
const GAVE_UP: &[u8] = b"c UNKNOWN";

/// How much of an unfinished comment is held, in bytes.
const COMMENT_HEAD: usize = 32;

pub(super) const TOO_LONG: &str = "wrote far more than an answer to this formula can take";

pub(super) struct Output {
    /// Stdout without its comments, cut off one byte past the limit.
    answer: Vec<u8>,
    limit: usize,
    /// Whether the answer is expected in a file, so that stdout may hold anything.
    filed: bool,
    /// Where in `answer` the unfinished line begins.
    line_start: usize,
    errors: Vec<u8>,
}

impl Output {
    pub fn new(limit: usize, filed: bool) -> Self {
        Self { answer: Vec::new(), limit, filed, line_start: 0, errors: Vec::new() }
    }

    /// Takes the next bytes of stdout. It fails once they cannot be an answer.
    pub fn stdout(&mut self, bytes: &[u8]) -> io::Result<()> {
        for &byte in bytes {
            if self.answer.len() > self.limit {
                return if self.filed { Ok(()) } else { Err(io::Error::other(TOO_LONG)) };
            }
            let line = &self.answer[self.line_start..];
            let in_comment =
                matches!(line, [b'c'] if byte == b'\n') || matches!(line, [b'c', b' ' | b'\t' | b'\r', ..]);
            if !in_comment
                || byte != b'\n' && line.len() < COMMENT_HEAD
                || line.trim_ascii_end() == GAVE_UP && byte == b'\n'
            {
                self.answer.push(byte);
            } else if byte == b'\n' {
                self.answer.truncate(self.line_start);
            }
            if byte == b'\n' {
                self.line_start = self.answer.len();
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
