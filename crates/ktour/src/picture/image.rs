//! The formats of a picture, their limits, and a picture that is ready to be written in one.

use std::io::{self, Write};

use ktour_draw::{Film, Scene};
use strum::{Display, IntoStaticStr, VariantArray};

/// The most squares in the picture of a path. Every one is visited, though many then share a pixel.
const MAX_SQUARES: u64 = 1_000_000_000;

/// The most steps that a page plays. A browser slows to a crawl on more.
const MAX_FRAMES: u64 = 100_000;

/// The kind of file that a picture is written as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum ImageFormat {
    /// Scalable vector graphics.
    #[default]
    Svg,
    /// Pixels, with text in a built-in font.
    Png,
    /// A page that loads nothing else. It plays a tour or a sliding puzzle's solution, and shows any other picture.
    Html,
    /// A document of one page, as large as the picture.
    Pdf,
}

impl ImageFormat {
    /// Every format.
    pub const ALL: &'static [Self] = Self::VARIANTS;

    /// The format's name, which is also the extension of its files.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Tells before a search whether a tour of this many squares could be drawn.
    ///
    /// # Errors
    /// If there are over 10^9 squares, or for [`ImageFormat::Html`] over 100,000.
    pub fn admit(self, squares: u64) -> Result<(), TooLarge> {
        match self {
            _ if squares > MAX_SQUARES => Err(TooLarge::Squares(squares)),
            Self::Html if squares > MAX_FRAMES => Err(TooLarge::Frames(squares)),
            _ => Ok(()),
        }
    }
}

/// A path is too long to be drawn. Each variant holds its number of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// No format holds it.
    #[error("a picture holds at most {MAX_SQUARES} squares, and this has {0}; use a text format such as moves")]
    Squares(u64),
    /// A page cannot play it, but a still picture holds it.
    #[error("a page plays at most {MAX_FRAMES} steps, and this has {0}; use png or svg")]
    Frames(u64),
}

impl TooLarge {
    /// The cause as a word that stays the same in every version.
    pub fn code(self) -> &'static str {
        "too-large"
    }
}

/// A picture that is laid out for one format.
#[derive(Clone, Debug)]
pub struct Image(Content);

#[derive(Clone, Debug)]
enum Content {
    Still(Scene, ImageFormat),
    Played(Film),
}

impl Image {
    pub(super) fn of_scene(scene: Scene, format: ImageFormat) -> Self {
        Self(Content::Still(scene, format))
    }

    /// A page plays the film, and a still picture shows how it begins.
    pub(super) fn of_film(film: Film, format: ImageFormat) -> Self {
        if format == ImageFormat::Html { Self(Content::Played(film)) } else { Self::of_scene(film.opening(), format) }
    }

    /// Writes a still picture as SVG. A program that calls only this is built without the code of the other formats.
    #[doc(hidden)]
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.0 {
            Content::Still(scene, _) => scene.write_svg(out),
            Content::Played(film) => film.clone().opening().write_svg(out),
        }
    }

    /// Writes the file. It makes many small writes, so `out` should be buffered.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.0 {
            Content::Still(scene, ImageFormat::Svg) => scene.write_svg(out),
            Content::Still(scene, ImageFormat::Png) => scene.write_png(out),
            Content::Still(scene, ImageFormat::Html) => scene.write_html(out),
            Content::Still(scene, ImageFormat::Pdf) => scene.write_pdf(out),
            Content::Played(film) => film.write_html(out),
        }
    }
}
