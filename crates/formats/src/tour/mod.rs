//! Reading tours.
//!
//! `detect` tells the format from the content and calls its reader. Each reader gives an `UnverifiedTour`: a sequence
//! of squares and the problem that it claims to solve. Only the verifier turns that into a `Verdict`. `stream` reaches
//! the same verdict on a tour that is too long to hold.

mod chain;
mod clingo;
mod coordinates;
mod cuboid;
mod detect;
mod expansion;
mod free_form;
mod grid;
mod json;
mod list;
pub(crate) mod measures;
mod moves;
mod numbering;
mod pgn;
pub(crate) mod puzzle;
pub(crate) mod reader;
mod several;
mod stream;
mod successors;
mod table;
pub(crate) mod unverified;
pub(crate) mod verdict;
mod vertices;
