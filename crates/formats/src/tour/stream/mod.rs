//! Verifies a tour while it is read, in one bit a square.
//!
//! The verdict must be the one that the in-memory reader would give. The board, the origin and the notes of a list
//! depend only on its least and greatest coordinates, so those two corners are put through the in-memory reader.

pub(super) mod chunks;
pub(super) mod json;
pub(super) mod list;
