//! Verifying a tour as it is read, in one bit a square.
//!
//! A list's board, origin and remarks depend only on its least and greatest coordinates. So those two pairs are put
//! through the reader that holds its input, and both readers come to one verdict.

mod chunks;
mod object;
mod plain;
mod trial;

use std::io::{self, Cursor, Read};

use ktour_verify::Verified;
use plain::Plain;
use trial::{Extent, Trial};

use super::placing::{self, Notation};
use super::{Claim, Invalid, Kind};
use crate::moves::Walk;
use crate::{Cause, Flags, ReadError, StatedBoard, gzip, text};

/// How to read and judge a tour.
#[derive(Clone, Copy, Debug)]
pub struct Judge<'a> {
    /// The board that the user names.
    pub board: Option<&'a StatedBoard>,
    /// The problem flags.
    pub flags: &'a Flags,
    /// Whether the path may leave squares out.
    pub partial: bool,
    /// How many bytes are held at a time, and at least 256 are. Shorter input is read whole.
    pub window: usize,
}

/// A verdict, with the claim that it is on. The claim need not hold its squares.
pub type Judged = (Claim, Result<Verified, Invalid>);

impl Judge<'_> {
    /// Reads a tour in any format. `size` is that of a file which `open` can give again from its start.
    pub fn judge<R: Read>(
        &self,
        mut open: impl FnMut() -> io::Result<R>,
        size: Option<u64>,
    ) -> Result<Judged, ReadError> {
        let (mut rest, mut head) = (gzip::unpack(open()?)?, Vec::new());
        rest.by_ref().take(self.window() as u64).read_to_end(&mut head)?;
        // A terminal reports the end of input once, so it must not be read again after that.
        if head.len() < self.window() {
            return self.hold(&head[..]);
        }
        let (kind, has_problem_first) = {
            let start = String::from_utf8_lossy(&head);
            let place = |key| start.find(key).unwrap_or(usize::MAX);
            // A zero byte is UTF-16, or no text.
            let kind = Some(Kind::of(start.trim_start_matches('\u{feff}'), self.board)).filter(|_| !head.contains(&0));
            // A graph is larger than its tour, so nothing is gained by streaming that.
            (kind, place("\"problem\"") < place("\"tour\"") && place("\"rows\"") < place("\"graph\""))
        };
        let input = Cursor::new(head).chain(rest);
        match kind {
            Some(Kind::Moves(version)) => {
                let mut input = Plain::buffered(input);
                let walk = Walk::read(&mut input, version, self.board, self.flags)?;
                Ok((Claim::about(&walk), walk.check(input, self.partial)?))
            }
            Some(Kind::Json) if has_problem_first => object::judge(self, Plain::buffered(input)),
            Some(Kind::List(notation)) if self.board.is_some() => self.on_known_board(notation, input),
            Some(Kind::List(notation)) if size.is_some() => {
                let claim = self.survey(notation, input)?;
                let problems = [claim.problem.clone()];
                let mut trial = Trial::new(notation, &problems);
                chunks::read(gzip::unpack(open()?)?, notation, self.window(), |item| trial.push(item))?;
                trial.finish(self.partial).conclude(claim)
            }
            Some(Kind::Proof) => Err(Cause::Ambiguous(super::IS_PROOF).into()),
            _ if size.is_some_and(|size| size > text::TOUR_LIMIT) => Err(Cause::TooLargeToHold.into()),
            _ => self.hold(input),
        }
    }

    fn window(&self) -> usize {
        self.window.max(256)
    }

    fn hold(&self, input: impl Read) -> Result<Judged, ReadError> {
        let text = text::read(input, text::TOUR_LIMIT).map_err(|error| match *error.cause {
            Cause::TooLarge(_) => Cause::TooLargeToHold.into(),
            _ => error,
        })?;
        let claim = Claim::parse(&text, self.board, self.flags)?;
        let verdict = claim.check(self.partial);
        Ok((claim, verdict))
    }

    fn on_known_board(&self, notation: Notation, input: impl Read) -> Result<Judged, ReadError> {
        let problems = trial::readings(notation, self.board, None, self.flags);
        let mut trial = Trial::new(notation, &problems);
        chunks::read(input, notation, self.window(), |item| trial.push(item))?;
        let tried = trial.finish(self.partial);
        let claim = placing::claim(notation, tried.extent.corners(), self.board, None, self.flags)?;
        tried.conclude(claim)
    }

    /// A first pass, which finds the bounding rectangle.
    fn survey(&self, notation: Notation, input: impl Read) -> Result<Claim, ReadError> {
        let (mut extent, mut stray) = (Extent::default(), None);
        // Without an origin, a 0 only shows that the list counts from there.
        let origin = self.flags.origin.unwrap_or(ktour_problem::Origin::Zero);
        chunks::read(input, notation, self.window(), |item| {
            extent.push(item);
            if stray.is_none() && notation.square(item, u64::MAX, origin).is_none() {
                stray = Some((item, extent.count));
            }
        })?;
        match stray {
            Some((item, step)) => Err(Cause::NoTour(notation.stray(item, extent.high[0], step).reason).into()),
            None => placing::claim(notation, extent.corners(), None, None, self.flags),
        }
    }
}
