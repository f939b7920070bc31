//! A rectangle of cells, or a box of such layers. Some cells may be holes, and a cell that is no hole is a square.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// A place on a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    row: u64,
    col: u64,
}

impl Square {
    /// The square in this row and column, both counted from 0 at the top left.
    pub const fn new(row: u64, col: u64) -> Self {
        Self { row, col }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> u64 {
        self.row
    }

    /// The column, from 0 at the left.
    pub const fn col(self) -> u64 {
        self.col
    }
}

/// Which opposite edges of a board adjoin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// A flat board.
    #[default]
    None,
    /// A cylinder: the last column adjoins the first.
    Cols,
    /// A cylinder: the last row adjoins the first.
    Rows,
    /// A torus.
    Both,
    /// A Möbius strip: the last column adjoins the first, upside down.
    Moebius,
    /// A Klein bottle: a Möbius strip whose last row adjoins the first.
    Klein,
}

impl Wrap {
    /// Every way to wrap a board. Later versions may add more.
    pub const ALL: &'static [Self] = &[Self::None, Self::Cols, Self::Rows, Self::Both, Self::Moebius, Self::Klein];

    /// The word that `--wrap` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Cols => "cols",
            Self::Rows => "rows",
            Self::Both => "both",
            Self::Moebius => "moebius",
            Self::Klein => "klein",
        }
    }

    /// Whether the last row adjoins the first.
    pub fn rows(self) -> bool {
        matches!(self, Self::Rows | Self::Both | Self::Klein)
    }

    /// Whether the last column adjoins the first, either way up.
    pub fn cols(self) -> bool {
        matches!(self, Self::Cols | Self::Both | Self::Moebius | Self::Klein)
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Wrap {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::ALL.iter().copied().find(|wrap| wrap.name() == text).ok_or_else(|| BoardError::UnknownWrap(text.into()))
    }
}

/// Why a board cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is 0.
    #[error("a board needs at least one row and one column")]
    ZeroSide,
    /// Rows times columns is past the limit.
    #[error("this board has about {:.0e} squares, and ktour numbers at most 10^18; use a smaller board", *.0 as f64)]
    TooLarge(u128),
    /// A hole is not on the board.
    #[error("the hole at row {}, column {} is off the board", u128::from(.0.row) + 1, u128::from(.0.col) + 1)]
    HoleOffBoard(Square),
    /// Nothing is left to visit.
    #[error("the board has no squares: every cell is a hole")]
    OnlyHoles,
    /// The text names no way to wrap a board.
    #[error("unknown wrap {0:?}: use cols, rows, both, moebius, klein or none")]
    UnknownWrap(String),
    /// The rows cannot be shared equally among the layers.
    #[error("{rows} rows do not make {layers} layers of equal height")]
    #[non_exhaustive]
    UnequalLayers {
        /// The rows of all the layers together.
        rows: u64,
        /// The layers asked for.
        layers: u64,
    },
}

/// A rectangle with at least one square, and perhaps holes. It takes memory only for its holes.
///
/// A box is held as the rectangle of its layers, each below the one before. [`Board::locate`] and
/// [`Board::square_in_layer`] convert between its squares and their three coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: u64,
    cols: u64,
    layers: Option<u64>,
    /// Indices, sorted and distinct.
    holes: Arc<[u64]>,
}

/// Leaves room to add any leap to any coordinate in an `i64`.
const MAX_CELLS: u128 = 1_000_000_000_000_000_000;

impl Board {
    /// A full rectangle.
    pub fn new(rows: u64, cols: u64) -> Result<Self, BoardError> {
        match u128::from(rows) * u128::from(cols) {
            0 => Err(BoardError::ZeroSide),
            cells if cells > MAX_CELLS => Err(BoardError::TooLarge(cells)),
            _ => Ok(Self { rows, cols, layers: None, holes: Arc::default() }),
        }
    }

    /// A full box, each of whose layers has these rows and columns.
    pub fn cuboid(layers: u64, rows: u64, cols: u64) -> Result<Self, BoardError> {
        let cells = (u128::from(layers) * u128::from(rows)).saturating_mul(cols.into());
        Self::new(layers.saturating_mul(rows), cols)
            .map_err(|error| if cells > MAX_CELLS { BoardError::TooLarge(cells) } else { error })?
            .with_layers(layers)
    }

    /// This rectangle as a box: its rows are so many layers of equal height.
    pub fn with_layers(self, layers: u64) -> Result<Self, BoardError> {
        if !self.rows.is_multiple_of(layers) {
            return Err(BoardError::UnequalLayers { rows: self.rows, layers });
        }
        Ok(Self { layers: Some(layers), ..self })
    }

    /// This board less the given squares. Naming a hole twice is harmless.
    pub fn with_holes(self, holes: impl IntoIterator<Item = Square>) -> Result<Self, BoardError> {
        let mut all = self.holes.to_vec();
        for hole in holes {
            all.push(self.index_of(hole).ok_or(BoardError::HoleOffBoard(hole))?);
        }
        all.sort_unstable();
        all.dedup();
        if all.len() as u64 == self.rows * self.cols {
            return Err(BoardError::OnlyHoles);
        }
        Ok(Self { holes: all.into(), ..self })
    }

    /// The number of layers, if this is a box.
    #[inline]
    pub fn layers(&self) -> Option<u64> {
        self.layers
    }

    /// The layers, the rows of one layer, and the columns. A rectangle has one layer.
    #[inline]
    pub fn sides(&self) -> [u64; 3] {
        self.layers.map_or([1, self.rows, self.cols], |layers| [layers, self.rows / layers, self.cols])
    }

    /// The layer of a cell, its row in that layer, and its column, all from 0.
    #[inline]
    pub fn locate(&self, square: Square) -> [u64; 3] {
        let [_, height, _] = self.sides();
        [square.row / height, square.row % height, square.col]
    }

    /// The inverse of [`Board::locate`]. `None` off the board.
    #[inline]
    pub fn square_in_layer(&self, [layer, row, col]: [u64; 3]) -> Option<Square> {
        let [layers, height, cols] = self.sides();
        (layer < layers && row < height && col < cols).then(|| Square::new(layer * height + row, col))
    }

    /// The size as it is typed, such as `5x6` or `4x5x6`.
    #[doc(hidden)]
    pub fn size(&self) -> String {
        let [layers, rows, cols] = self.sides();
        if self.layers.is_some() { format!("{layers}x{rows}x{cols}") } else { format!("{rows}x{cols}") }
    }

    /// The number of rows. For a box, it is that of all the layers together.
    #[inline]
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> u64 {
        self.cols
    }

    /// The number of squares, holes not counted.
    #[inline]
    pub fn square_count(&self) -> u64 {
        self.rows * self.cols - self.holes.len() as u64
    }

    /// Whether `square` is on the board and is no hole.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.index_of(square).is_some_and(|index| self.holes.binary_search(&index).is_err())
    }

    /// The place of a square or a hole, from 0 at the top left, row by row. `None` off the board.
    #[inline]
    pub fn index_of(&self, square: Square) -> Option<u64> {
        (square.row < self.rows && square.col < self.cols).then(|| square.row * self.cols + square.col)
    }

    /// The inverse of [`Board::index_of`]. An index past the last cell gives a square below the board.
    #[inline]
    pub fn square_at(&self, index: u64) -> Square {
        Square::new(index / self.cols, index % self.cols)
    }

    /// The holes, row by row.
    pub fn holes(&self) -> impl ExactSizeIterator<Item = Square> + '_ {
        self.holes.iter().map(|&index| self.square_at(index))
    }

    /// The squares, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        let mut holes = self.holes.iter().peekable();
        let cells = (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| Square::new(row, col)));
        cells.filter(move |cell| holes.next_if_eq(&&(cell.row * self.cols + cell.col)).is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holes_leave_the_board_once_each() {
        let hole = Square::new(0, 1);
        let board = Board::new(2, 2).unwrap().with_holes([hole, hole]).unwrap();
        assert_eq!(board.square_count(), 3);
        assert!(!board.contains(hole) && !board.contains(Square::new(0, 2)));
        assert_eq!(board.squares().collect::<Vec<_>>(), [Square::new(0, 0), Square::new(1, 0), Square::new(1, 1)]);
    }

    #[test]
    fn impossible_boards_are_refused() {
        assert_eq!(Board::new(0, 5), Err(BoardError::ZeroSide));
        assert!(Board::new(10u64.pow(12), 10u64.pow(12)).unwrap_err().to_string().contains("1e24"));
        let one = Board::new(1, 1).unwrap();
        assert_eq!(one.clone().with_holes([Square::new(0, 0)]), Err(BoardError::OnlyHoles));
        assert_eq!(one.with_holes([Square::new(0, 1)]), Err(BoardError::HoleOffBoard(Square::new(0, 1))));
    }
}
