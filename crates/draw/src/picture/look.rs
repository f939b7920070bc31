//! The choices that every picture offers.

use crate::{Colour, Shape};

/// How a picture is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// In colour, for a screen.
    #[default]
    Colour,
    /// In black, white and grey.
    Print,
    /// A path as one black line, with no numbers. Any other picture is as in `Print`.
    Lines,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] = &[Self::Colour, Self::Print, Self::Lines];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A style, and what to show around the drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// The style.
    pub style: Style,
    /// Whether the rows and the columns are named.
    pub coordinates: bool,
    /// Whether the caption and the legend stand under the drawing.
    pub caption: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { style: Style::default(), coordinates: true, caption: true }
    }
}

impl Look {
    /// Only the drawing.
    pub fn bare(style: Style) -> Self {
        Self { style, coordinates: false, caption: false }
    }

    /// The look of a picture that has no path.
    pub(crate) fn without_lines(self) -> Self {
        Self { style: if self.is_coloured() { Style::Colour } else { Style::Print }, ..self }
    }

    pub(crate) fn is_coloured(self) -> bool {
        self.style == Style::Colour
    }

    /// Turns the colours of these shapes to grey, unless the style is in colour.
    pub(crate) fn tone(self, shapes: &mut [Shape]) {
        let uncoloured = shapes.iter_mut().filter(|_| !self.is_coloured());
        uncoloured.for_each(|shape| shape.transform(1.0, [0.0; 2], Colour::grey));
    }
}
