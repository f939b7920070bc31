//! Gzip. Any input may be compressed, and so may any output.

use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

/// On DIMACS the default level takes several times as long, for little gain.
const LEVEL: Compression = Compression::new(2);

/// `input`, decompressed if its content is gzip.
pub(crate) fn unpack<'a>(input: Box<dyn Read + 'a>) -> io::Result<Box<dyn Read + 'a>> {
    let mut input = BufReader::with_capacity(1 << 16, Fused(Some(input)));
    Ok(match input.fill_buf()? {
        // A pipe may hand over the first byte alone. No text starts with it.
        [0x1f] | [0x1f, 0x8b, ..] => Box::new(Unpacked(MultiGzDecoder::new(input))),
        _ => Box::new(input),
    })
}

/// Never reads again after the end. A terminal reports the end of input only once, and would then wait for more.
struct Fused<'a>(Option<Box<dyn Read + 'a>>);

impl Read for Fused<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.as_mut().map_or(Ok(0), |input| input.read(buffer))?;
        self.0.take_if(|_| len == 0 && !buffer.is_empty());
        Ok(len)
    }
}

/// Makes an error say that the gzip data is at fault, which the decoder's own messages do not.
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
///
/// # Errors
/// If `content` or `out` fails.
pub fn write_gzip(out: &mut dyn Write, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut packer = GzEncoder::new(out, LEVEL);
    content(&mut packer)?;
    packer.try_finish()
}
