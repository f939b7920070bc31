//! A puzzle as plain data. A [`Puzzle`] that exists is well formed, though it may have no solution.

use ktour_problem::Piece;

/// A row and a column, from 0 at the top left.
pub type Cell = [i32; 2];

pub(crate) fn add(a: Cell, b: Cell) -> Cell {
    [a[0] + b[0], a[1] + b[1]]
}

pub(crate) fn gap(from: Cell, to: Cell) -> Cell {
    [to[0] - from[0], to[1] - from[1]]
}

/// How the pieces move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    /// Up, down, left and right, without turning.
    #[default]
    Blocks,
    /// Along their own length, as in Rush Hour.
    Cars,
    /// Each cell is a piece, which leaps to an empty one. Its letter is its colour.
    Leapers(Piece),
}

/// What counts as one move. A leap is one move in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    /// One piece along any path.
    #[default]
    Moves,
    /// One piece in a straight line.
    Slides,
    /// One piece by one cell.
    Steps,
}

impl Metric {
    /// Every metric.
    pub const ALL: &'static [Self] = &[Self::Moves, Self::Slides, Self::Steps];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["moves", "slides", "steps"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|metric| metric.name() == name)
    }
}

/// A piece, or the place that the goal wants for one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Its letter or digit.
    pub name: char,
    /// Its cells in reading order. Moves are told by the first.
    pub cells: Vec<Cell>,
}

impl Block {
    /// Its cells as offsets from the first.
    pub fn shape(&self) -> Vec<Cell> {
        self.cells.iter().map(|&cell| gap(self.cells[0], cell)).collect()
    }

    pub(crate) fn moved_to(&self, first: Cell) -> Self {
        Self { name: self.name, cells: self.shape().into_iter().map(|cell| add(first, cell)).collect() }
    }
}

/// A tray with walls and pieces, and where some of the pieces must go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) size: Cell,
    pub(crate) walls: Vec<Cell>,
    pub(crate) pieces: Vec<Block>,
    pub(crate) goal: Vec<Block>,
    pub(crate) rules: Rules,
}

impl Puzzle {
    /// The numbers of rows and of columns.
    pub fn size(&self) -> [i32; 2] {
        self.size
    }

    /// The walls, in reading order.
    pub fn walls(&self) -> &[Cell] {
        &self.walls
    }

    /// The pieces at the start.
    pub fn pieces(&self) -> &[Block] {
        &self.pieces
    }

    /// Each must be covered, at the end, by a piece of its name.
    pub fn goal(&self) -> &[Block] {
        &self.goal
    }

    /// How the pieces move.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The rows of the tray with these pieces in it, as a file has them.
    pub fn picture(&self, pieces: &[Block]) -> Vec<String> {
        let mut rows = vec![vec!['.'; self.size[1] as usize]; self.size[0] as usize];
        let marks = pieces.iter().flat_map(|piece| piece.cells.iter().map(|cell| (cell, piece.name)));
        for (cell, mark) in self.walls.iter().map(|cell| (cell, '#')).chain(marks) {
            rows[cell[0] as usize][cell[1] as usize] = mark;
        }
        rows.into_iter().map(String::from_iter).collect()
    }

    /// The cells that are no walls, in reading order.
    pub(crate) fn floor(&self) -> Vec<Cell> {
        let cells = (0..self.size[0]).flat_map(|row| (0..self.size[1]).map(move |col| [row, col]));
        cells.filter(|cell| self.walls.binary_search(cell).is_err()).collect()
    }

    /// The single steps or leaps of a piece. The steps of a block come in the same order everywhere.
    pub(crate) fn steps(&self, piece: &Block) -> Vec<Cell> {
        match &self.rules {
            Rules::Blocks => vec![[-1, 0], [1, 0], [0, -1], [0, 1]],
            Rules::Cars if piece.cells[0][0] == piece.cells[1][0] => vec![[0, -1], [0, 1]],
            Rules::Cars => vec![[-1, 0], [1, 0]],
            Rules::Leapers(leaper) => {
                let fitting = leaper.leaps().iter().filter(|leap| leap.1 < self.size[0].max(self.size[1]) as u32);
                let turned = fitting.flat_map(|&(a, b)| [[a as i32, b as i32], [b as i32, a as i32]]);
                let mut leaps: Vec<_> = turned.flat_map(|[a, b]| [[a, b], [a, -b], [-a, b], [-a, -b]]).collect();
                leaps.sort_unstable();
                leaps.dedup();
                leaps
            }
        }
    }

    /// The metric that `asked` comes to for these pieces.
    pub(crate) fn counting(&self, asked: Metric) -> Metric {
        if matches!(self.rules, Rules::Leapers(_)) { Metric::Steps } else { asked }
    }
}

/// Why a text is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", .line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct PuzzleError {
    line: Option<usize>,
    cause: String,
    code: &'static str,
}

impl PuzzleError {
    /// Lines count from 1, and 0 stands for none.
    pub(crate) fn on(line: usize, cause: impl Into<String>) -> Self {
        Self { line: (line > 0).then_some(line), cause: cause.into(), code: "bad-input" }
    }

    pub(crate) fn coded(self, code: &'static str) -> Self {
        Self { code, ..self }
    }

    /// The cause as a word that stays the same in every version.
    pub fn code(&self) -> &'static str {
        self.code
    }
}
