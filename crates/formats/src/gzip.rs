//! Gzip, which any input may come in and any output may go in.

use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

const BUFFER: usize = 1 << 16;

/// On DIMACS the default level takes several times as long, for little gain.
const LEVEL: Compression = Compression::new(2);

/// `input`, decompressed if its content is gzip.
pub fn unpack<'a>(input: impl Read + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    let mut input = BufReader::with_capacity(BUFFER, input);
    Ok(match input.fill_buf()? {
        // A terminal reports the end of input once.
        [] => Box::new(io::empty()),
        // A pipe may hand over the first byte alone. No text starts with it.
        [0x1f] | [0x1f, 0x8b, ..] => Box::new(BufReader::with_capacity(BUFFER, Unpacked(MultiGzDecoder::new(input)))),
        _ => Box::new(input),
    })
}

/// Says that gzip is at fault, which the decoder's own messages do not.
struct Unpacked<R>(MultiGzDecoder<R>);

impl<R: BufRead> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::new(error.kind(), format!("the gzip data is damaged or cut short ({error})")),
        })
    }
}

/// Compresses what `content` writes. The header has no name or time, so the bytes depend on the content alone.
pub fn pack(out: &mut dyn Write, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut packer = GzEncoder::new(out, LEVEL);
    content(&mut packer)?;
    packer.try_finish()
}

#[cfg(test)]
mod tests {
    use crate::{Cause, text};

    #[test]
    fn limits_apply_after_decompression_and_damage_is_named() {
        let mut packed = Vec::new();
        for _ in 0..2 {
            super::pack(&mut packed, |out| out.write_all(&[b'.'; 5000])).unwrap();
        }
        assert_eq!(text::read(&packed[..], 10_000).unwrap().len(), 10_000);
        assert!(matches!(*text::read(&packed[..], 9999).unwrap_err().cause, Cause::TooLarge(9999)));
        assert!(text::read(&packed[..packed.len() - 3], 10_000).unwrap_err().to_string().contains("gzip data"));
    }
}
