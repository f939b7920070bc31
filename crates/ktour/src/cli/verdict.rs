//! The output flags of the commands whose result is not a tour, and so is written as plain text or JSON.

use std::path::PathBuf;

use ktour::picture::ImageFormat;

use super::output::{Output, has_extension, require_text_name};
use super::picture::{self, LookArgs, Medium};
use super::values::choice;

// `--format` and `-o`. `DRAWN` says whether the command can also give its result as a picture.
#[derive(clap::Args)]
pub struct VerdictArgs<const DRAWN: bool = false> {
    /// How to write the answer [default: by the extension of -o, else text]
    #[arg(long, value_parser = choice(if DRAWN { Format::ALL } else { Format::TEXTS }, Format::name))]
    format: Option<Format>,
    /// Write the answer to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    pub look: LookArgs<DRAWN>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Json,
    Picture(ImageFormat),
}

impl Format {
    const TEXTS: &'static [Self] = &[Self::Text, Self::Json];
    const ALL: &'static [Self] = &[
        Self::Text,
        Self::Json,
        Self::Picture(ImageFormat::Svg),
        Self::Picture(ImageFormat::Png),
        Self::Picture(ImageFormat::Html),
        Self::Picture(ImageFormat::Pdf),
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Picture(medium) => medium.name(),
        }
    }
}

impl<const DRAWN: bool> VerdictArgs<DRAWN> {
    fn format(&self) -> Format {
        let is_named = |format: &Format| self.output.as_ref().is_some_and(|path| has_extension(path, format.name()));
        self.format.or_else(|| Format::ALL.iter().copied().find(is_named)).unwrap_or(Format::Text)
    }

    pub fn wants_json(&self) -> bool {
        self.format() == Format::Json
    }

    /// The kind of picture that is asked for, if one is.
    pub fn medium(&self) -> Option<Medium> {
        if let Format::Picture(format) = self.format() { Some(self.look.in_format(format)) } else { None }
    }

    /// Opens the output. It fails now, before any search, if the output and the format do not go together.
    pub fn open(&self) -> anyhow::Result<Output> {
        self.medium().map_or_else(|| self.look.refuse(), |_| Ok(()))?;
        self.open_for_any_look()
    }

    /// The same for a command that draws another file, to which the flags of a picture apply.
    pub fn open_for_any_look(&self) -> anyhow::Result<Output> {
        if let Some(medium) = self.medium().filter(|_| !DRAWN) {
            anyhow::bail!("this command writes text or json, not .{}; `ktour draw` draws a tour", medium.format);
        }
        if let (None, None, Some(path)) = (self.format, self.medium(), &self.output) {
            require_text_name(path, &[])?;
        }
        let output = Output::open(self.output.as_deref())?;
        self.medium().map_or(Ok(()), |medium| picture::suit(medium.format, &output))?;
        Ok(output)
    }
}
