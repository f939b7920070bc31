//! A tour's grid in colour, for a terminal.

use std::io::{self, Write};

use ktour::{Square, Tour};

/// Backgrounds from the 256 colours of a terminal. Each is set with its foreground, so the theme does not matter.
const LIGHT: &str = "38;5;16;48;5;230";
const DARK: &str = "38;5;16;48;5;180";
const HOLE: &str = "38;5;245;48;5;238";
const START: &str = "1;38;5;231;48;5;54";
const END: &str = "1;38;5;16;48;5;148";

/// Whether the user's settings allow colour. See <https://no-color.org>.
pub fn is_wanted() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !is_set("NO_COLOR") && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Writes `grid`, the plain text of `tour`, with the same characters in the same columns, and a blank after each row.
pub fn write(out: &mut dyn Write, grid: &str, tour: &Tour) -> io::Result<()> {
    let (board, first, last) = (tour.problem().board(), tour.squares().next(), tour.squares().last());
    for (row, line) in (0..).zip(grid.lines()) {
        let line = format!("{line} ");
        for (col, cell) in (0..).zip(line.as_bytes().chunks(line.len() / board.cols() as usize)) {
            let square = Square::new(row, col);
            let style = match square {
                _ if !board.contains(square) => HOLE,
                _ if first == Some(square) => START,
                _ if last == Some(square) => END,
                // As on a chessboard, a1 is dark.
                _ if (board.rows() - 1 - row + col).is_multiple_of(2) => DARK,
                _ => LIGHT,
            };
            write!(out, "\x1b[0;{style}m{}", String::from_utf8_lossy(cell))?;
        }
        writeln!(out, "\x1b[0m")?;
    }
    Ok(())
}
