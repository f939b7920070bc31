//! Writing tours and answers. Only a grid takes memory for each square: every other format is streamed.

pub(crate) mod answer;
pub(crate) mod format;
pub(crate) mod squares;
pub(crate) mod tour;

use std::io::{self, BufWriter, IntoInnerError, Write};

/// The writer that the inner loops use. It is one concrete type, so that they are compiled once and small writes are
/// inlined.
pub(crate) type Buffered<'a> = BufWriter<&'a mut dyn Write>;

/// Runs `content` on a buffer in front of `out`, and empties the buffer. It does not flush `out`.
pub(crate) fn buffered(out: &mut dyn Write, content: impl FnOnce(&mut Buffered) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    content(&mut out)?;
    out.into_inner().map(drop).map_err(IntoInnerError::into_error)
}

/// Something that writes itself. It is boxed so that the code around it is compiled once, and not for each caller.
pub type Content<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// Writes `content` through a buffer, and flushes `out`. An unoptimised crate's own buffer would be much slower.
///
/// # Errors
/// If `content` or `out` fails.
pub fn write_buffered(out: &mut dyn Write, content: Content) -> io::Result<()> {
    buffered(out, |out| content(out))?;
    out.flush()
}
