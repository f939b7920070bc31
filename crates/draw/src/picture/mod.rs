//! Tours, witnesses, distances and puzzles as scenes and films.
//!
//! `diagram` places the squares of a problem on a `page`, and each subject adds its `marks`. No meaning rests on hue
//! alone: the colour scale rises in lightness, and marks differ in shape.

mod diagram;
mod heat_map;
mod look;
mod marks;
mod page;
mod path;
mod problem;
mod sliding;

pub use heat_map::heat_map;
pub use look::{Look, Style};
pub use page::notice;
pub use path::Path;
pub use problem::{clue_grid, marked_problem, piece_moves, solved_grid};
pub use sliding::sliding;
