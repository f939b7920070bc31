//! Writes a picture to a command's output.

use std::path::Path;

use ktour::picture::{Booklet, ImageFormat, Paper, Picture, Style, TooLarge};

use super::failure::Failure;
use super::output::{Output, has_extension};
use super::process::remark;
use super::values::choice;

// How a picture looks. `SHOWN` says whether the command draws any, and so lists these flags in its help.
#[derive(Clone, Copy, Default, PartialEq, clap::Args)]
pub struct LookArgs<const SHOWN: bool = true> {
    /// Draw in colour, in black and white, or only the path [default: colour; in a booklet, print]
    #[arg(long, value_parser = choice(Style::ALL, Style::name), hide = !SHOWN, help_heading = "Pictures")]
    style: Option<Style>,
    /// Leave out the names of the rows and the columns
    #[arg(long, hide = !SHOWN, help_heading = "Pictures")]
    no_coordinates: bool,
    /// Leave out the caption and the legend
    #[arg(long, hide = !SHOWN, help_heading = "Pictures")]
    no_caption: bool,
}

// The flags of a command that can print many items on pages.
#[derive(Clone, clap::Args)]
pub struct BookletArgs {
    /// The size of a booklet's pages [default: a4]
    #[arg(long, value_parser = choice(Paper::ALL, Paper::name), help_heading = "Pictures")]
    paper: Option<Paper>,
    /// The title of a booklet
    #[arg(long, value_name = "TEXT", help_heading = "Pictures")]
    title: Option<String>,
}

/// A format and a look.
#[derive(Clone, Copy)]
pub struct Medium {
    pub format: ImageFormat,
    look: LookArgs,
}

impl<const SHOWN: bool> LookArgs<SHOWN> {
    pub fn in_format(self, format: ImageFormat) -> Medium {
        let Self { style, no_coordinates, no_caption } = self;
        Medium { format, look: LookArgs { style, no_coordinates, no_caption } }
    }

    /// Fails if any of the flags is given, since the output is no picture.
    pub fn refuse(self) -> anyhow::Result<()> {
        let fault = "--style, --no-coordinates and --no-caption are for pictures, such as -o FILE.svg makes";
        if self == Self::default() { Ok(()) } else { Err(anyhow::anyhow!(fault)) }
    }
}

impl BookletArgs {
    pub fn is_given(&self) -> bool {
        self.paper.is_some() || self.title.is_some()
    }

    /// Fails unless the output can be a booklet.
    pub fn require_pages(medium: Option<Medium>) -> anyhow::Result<Medium> {
        let medium = medium.filter(|medium| matches!(medium.format, ImageFormat::Pdf | ImageFormat::Html));
        medium.ok_or_else(|| anyhow::anyhow!("a booklet is PDF or HTML; end the name after -o in .pdf or .html"))
    }

    pub fn write(&self, medium: Medium, output: Output, booklet: Booklet) -> anyhow::Result<()> {
        let booklet = medium.look.style.into_iter().fold(booklet.paper(self.paper.unwrap_or_default()), Booklet::style);
        let booklet = self.title.iter().fold(booklet, Booklet::title);
        output.write_buffered(|out| {
            if medium.format == ImageFormat::Pdf { booklet.write_pdf(out) } else { booklet.write_html(out) }
        })
    }
}

/// The format that a file's extension picks, if it is that of a picture.
pub fn format_of(path: &Path) -> Option<ImageFormat> {
    ImageFormat::ALL.iter().copied().find(|format| has_extension(path, format.name()))
}

/// Fails now if a picture in this format could not go to `output`.
pub fn suit(format: ImageFormat, output: &Output) -> anyhow::Result<()> {
    let is_garbled = matches!(format, ImageFormat::Png | ImageFormat::Pdf) && output.terminal_width().is_some();
    let kind = format.name().to_uppercase();
    anyhow::ensure!(!is_garbled, "a {kind} would garble the terminal; add -o FILE.{format}, or pipe it");
    Ok(())
}

/// Fails now if a tour of this many squares could not be drawn.
pub fn admit(format: ImageFormat, squares: u64) -> anyhow::Result<()> {
    Ok(format.admit(squares).map_err(failure)?)
}

pub fn write(Medium { format, look }: Medium, output: Output, picture: Picture) -> anyhow::Result<()> {
    let picture = picture.style(look.style.unwrap_or_default());
    let picture = if look.no_coordinates { picture.without_coordinates() } else { picture };
    let picture = if look.no_caption { picture.without_caption() } else { picture };
    let image = picture.render(format).map_err(failure)?;
    output.write_buffered(|out| image.write(out))
}

/// Writes a picture, and repeats its caption on stderr, where bad news is seen at once.
pub fn write_remarked(medium: Medium, output: Output, picture: Picture) -> anyhow::Result<()> {
    let caption = picture.to_string();
    write(medium, output, picture).map(|()| remark(format_args!("{caption}")))
}

fn failure(error: TooLarge) -> Failure {
    Failure::new(error.code(), error)
}
