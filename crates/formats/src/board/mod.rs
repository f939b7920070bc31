//! Board files: a size, a map, a clue grid, ASP facts or a graph. `detect` chooses among their readers.

mod asp;
pub(crate) mod clues;
mod detect;
pub(crate) mod file;
mod foreign;
mod frame;
pub(crate) mod graph_lines;
mod grid;
mod layers;
mod lookalike;
pub(crate) mod many;
mod map;
pub(crate) mod size;
mod sized;
