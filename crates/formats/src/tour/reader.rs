//! The entry point for reading and verifying tours.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use super::detect;
use super::stream::Streamer;
use super::unverified::UnverifiedTour;
use super::verdict::Verdict;
use crate::board::file::BoardFile;
use crate::decode::{self, TOUR_LIMIT};
use crate::error::ReadError;
use crate::spec::ProblemSpec;

/// Reads a tour in any format, which it detects from the content.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct TourReader<'a>(Streamer<'a>);

impl<'a> TourReader<'a> {
    /// A reader of tours that must meet the demands of `spec`, besides those of any problem that their file carries.
    pub fn new(spec: &'a ProblemSpec) -> Self {
        Self(Streamer { spec, board: None, partial: false, chunk_size: 1 << 18 })
    }

    /// The board or graph to check the tour on. By default it is the one that the tour's file carries or implies.
    pub fn board(self, board: impl Into<Option<&'a BoardFile>>) -> Self {
        Self(Streamer { board: board.into(), ..self.0 })
    }

    /// Whether to accept a legal path that leaves squares out.
    pub fn partial(self, partial: bool) -> Self {
        Self(Streamer { partial, ..self.0 })
    }

    /// How many bytes to hold at a time while verifying. The least is 256. A shorter input is read whole.
    #[doc(hidden)]
    pub fn chunk_size(self, bytes: usize) -> Self {
        Self(Streamer { chunk_size: bytes.max(256) as u64, ..self.0 })
    }

    /// Reads a tour into memory, without verifying it.
    ///
    /// # Errors
    /// If the input cannot be read, holds no tour, can be read in two ways, or contradicts the settings.
    pub fn read(&self, input: impl Read) -> Result<UnverifiedTour, ReadError> {
        let text = decode::read_text(input, TOUR_LIMIT)?;
        Ok(detect::parse(&text, self.0.board, self.0.spec)?.allow_partial(self.0.partial))
    }

    /// Reads and verifies a tour. These formats take one bit a square, however long the tour is: moves, JSON with its
    /// problem first, and a list of squares if the [board](Self::board) is given.
    ///
    /// # Errors
    /// As for [`TourReader::read`]. An invalid tour is a verdict, not an error.
    pub fn verify(&self, mut input: impl Read) -> Result<Verdict, ReadError> {
        self.0.verify_once(&mut input)
    }

    /// [`TourReader::verify`] for an input of `size` bytes that can be rewound. A list of squares then needs no board
    /// to be streamed, because a first pass finds its bounding rectangle.
    ///
    /// # Errors
    /// As for [`TourReader::verify`].
    pub fn verify_seekable(&self, mut input: impl Read + Seek, size: u64) -> Result<Verdict, ReadError> {
        self.0.verify_seekable(&mut input, size)
    }

    /// [`TourReader::verify_seekable`] for a regular file, and [`TourReader::verify`] for a pipe or a device.
    ///
    /// # Errors
    /// As for [`TourReader::verify`].
    pub fn verify_file(&self, path: impl AsRef<Path>) -> Result<Verdict, ReadError> {
        let file = File::open(path)?;
        let about = file.metadata()?;
        if about.is_file() { self.verify_seekable(file, about.len()) } else { self.verify(file) }
    }
}
