//! A stream, cleared like any other text of the invisible marks that editors leave.

use std::io::{self, Read};

use crate::text;

const CHUNK: u64 = 1 << 16;

pub(super) struct Plain<R> {
    input: Option<R>,
    ready: io::Cursor<Vec<u8>>,
    /// The end of the last chunk, if it may be half a character or the end of the text.
    held: Vec<u8>,
}

impl<R: Read> Plain<R> {
    pub fn buffered(input: R) -> io::BufReader<Self> {
        let plain = Self { input: Some(input), ready: io::Cursor::default(), held: Vec::new() };
        io::BufReader::with_capacity(CHUNK as usize, plain)
    }
}

impl<R: Read> Read for Plain<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.ready.read(buffer)?;
            let Some(input) = self.input.as_mut().filter(|_| count == 0 && !buffer.is_empty()) else {
                return Ok(count);
            };
            let mut bytes = std::mem::take(self.ready.get_mut());
            bytes.clone_from(&self.held);
            if (input.take(CHUNK).read_to_end(&mut bytes)? as u64) < CHUNK {
                self.input = None;
                bytes = text::tidy(text::utf8(bytes)).into_bytes();
            } else {
                self.held =
                    bytes.split_off(bytes.iter().rposition(u8::is_ascii_graphic).map_or(bytes.len(), |at| at + 1));
                if !bytes.is_ascii() {
                    bytes = text::without_marks(&text::utf8(bytes)).into_bytes();
                }
            }
            self.ready = io::Cursor::new(bytes);
        }
    }
}
