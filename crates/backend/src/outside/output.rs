//! What an outside solver prints, in bounded memory.

use std::io;

/// How much of the end of stderr an error shows, in bytes.
const TAIL: usize = 600;

/// The only comment line that is kept. CaDiCaL reports with it that it gave up.
const GAVE_UP: &[u8] = b"c UNKNOWN";

/// How much of an unfinished comment is held, in bytes.
const COMMENT_HEAD: usize = 32;

pub(super) const TOO_LONG: &str = "wrote far more than an answer to this formula can take";

pub(super) struct Output {
    /// Stdout without its comments, cut off one byte past the limit.
    answer: Vec<u8>,
    limit: usize,
    /// Whether the answer is expected in a file, so that stdout may hold anything.
    expects_file: bool,
    /// Where in `answer` the unfinished line begins.
    line_start: usize,
    errors: Vec<u8>,
}

impl Output {
    pub fn new(limit: usize, expects_file: bool) -> Self {
        Self { answer: Vec::new(), limit, expects_file, line_start: 0, errors: Vec::new() }
    }

    /// Takes the next bytes of stdout. It fails once they cannot be an answer.
    pub fn stdout(&mut self, bytes: &[u8]) -> io::Result<()> {
        for &byte in bytes {
            if self.answer.len() > self.limit {
                return if self.expects_file { Ok(()) } else { Err(io::Error::other(TOO_LONG)) };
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

    /// The end of stderr, as a clause for an error message. It is quoted so that it cannot send codes to a terminal.
    pub fn stderr_tail(&self) -> String {
        match String::from_utf8_lossy(&self.errors).trim() {
            "" => String::new(),
            words => format!("; its stderr ends: {words:?}"),
        }
    }
}
