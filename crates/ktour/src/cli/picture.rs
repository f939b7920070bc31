//! Writes a picture to a command's output.

use std::path::Path;

use ktour::picture::{ImageFormat, Picture, TooLarge};

use super::failure::Failure;
use super::output::{Output, has_extension};
use super::process::remark;

/// The format that a file's extension picks, if it is that of a picture.
pub fn format_of(path: &Path) -> Option<ImageFormat> {
    ImageFormat::ALL.iter().copied().find(|format| has_extension(path, format.name()))
}

/// Fails now if a picture in this format could not go to `output`.
pub fn suit(format: ImageFormat, output: &Output) -> anyhow::Result<()> {
    let is_garbled = format == ImageFormat::Png && output.terminal_width().is_some();
    anyhow::ensure!(!is_garbled, "a PNG would garble the terminal; add -o FILE.png, or pipe it");
    Ok(())
}

/// Fails now if a tour of this many squares could not be drawn.
pub fn admit(format: ImageFormat, squares: u64) -> anyhow::Result<()> {
    Ok(format.admit(squares).map_err(failure)?)
}

pub fn write(format: ImageFormat, output: Output, picture: &Picture) -> anyhow::Result<()> {
    let image = picture.render(format).map_err(failure)?;
    output.write_buffered(|out| image.write(out))
}

/// Writes a picture, and repeats its caption on stderr, where bad news is seen at once.
pub fn write_remarked(format: ImageFormat, output: Output, picture: &Picture) -> anyhow::Result<()> {
    write(format, output, picture).map(|()| remark(format_args!("{picture}")))
}

fn failure(error: TooLarge) -> Failure {
    Failure::new(error.code(), error)
}
