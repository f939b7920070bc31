//! Tours, obstructions, distances and puzzles as scenes and films.
//!
//! No meaning rests on hue alone: the scale rises in lightness, and marks differ in shape.

mod blocks;
mod clues;
mod heat;
mod page;
mod path;
mod stage;
mod witness;

pub use blocks::{Block, Slide, blocks};
pub use clues::clue_grid;
pub use heat::heat_map;
pub use page::notice;
pub use path::Path;
pub use witness::{Witness, witness};

/// The most squares in a picture. Every one is visited, though many then share a pixel.
pub const MAX_SQUARES: u64 = 1_000_000_000;

/// The most steps that a page plays. A browser slows to a crawl on more.
pub const MAX_FRAMES: u64 = 100_000;

/// Why there is no picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    /// There are more than [`MAX_SQUARES`].
    #[error("a picture holds at most {MAX_SQUARES} squares, and this has {0}; use a text format such as moves")]
    Squares(u64),
    /// There are more than [`MAX_FRAMES`].
    #[error("a page plays at most {MAX_FRAMES} steps, and this has {0}; use png or svg")]
    Frames(u64),
}

impl TooLarge {
    /// Whether so many squares can be drawn, or with `played`, played.
    pub fn test(squares: u64, played: bool) -> Result<(), Self> {
        match squares {
            _ if squares > MAX_SQUARES => Err(Self::Squares(squares)),
            _ if played && squares > MAX_FRAMES => Err(Self::Frames(squares)),
            _ => Ok(()),
        }
    }
}
