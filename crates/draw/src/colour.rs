//! Colours, and the scale that stands for a quantity.

use std::fmt;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// The paper.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Text and outlines.
    pub const INK: Self = Self::hex(0x1c1c1c);

    /// From `0xRRGGBB`.
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour for a `share` from 0 to 1. The scale is viridis, whose lightness rises steadily, so that it reads
    /// the same with any colour blindness and in grey. Its palest part is left out, since it fades on a light board.
    pub fn scale(share: f64) -> Self {
        Self(colorous::VIRIDIS.eval_continuous(0.9 * share).into_array())
    }

    /// The scale as `count` evenly spaced colours.
    pub(crate) fn bands(count: u64) -> Vec<Self> {
        (0..count).map(|band| Self::scale(band as f64 / (count - 1) as f64)).collect()
    }

    /// The grey that is as light.
    pub(crate) fn grey(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        Self([((21 * red + 72 * green + 7 * blue) / 100) as u8; 3])
    }

    /// Ink or white, whichever reads better on this colour.
    pub fn contrast(self) -> Self {
        if self.grey().0[0] >= 140 { Self::INK } else { Self::WHITE }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
