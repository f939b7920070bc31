//! The construct engine: a knight's tour of a full rectangle of any size, put together from a few small blocks.
//!
//! The blocks form a tree, rooted at the block of the tour's end. The tour follows the *chain* of blocks from that of
//! the start to the root. It takes in every other block as a *detour*: one move in the parent block is replaced by a
//! move into the child, a path through the child, and a move back. The moves across a side of a block are its *port*
//! there.
//!
//! Blocks that have the same size and ports are solved only once, by repair. The tour comes out as a list of references
//! to shared runs of moves, so time and memory grow with the number of blocks and not with the number of squares.
//!
//! A board of four rows falls into two *halves*, between which a tour moves just once. Each is built as above.

mod blocks;
mod constructor;
pub mod engine;
mod layout;

pub use constructor::Constructor;
