//! The syntax of grids: rows of cells, split by blanks, commas or semicolons, perhaps in brackets.

use ktour_board::{Board, Square};

use crate::text::{self, leading_number};
use crate::{Cause, ReadError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Number(u32),
    Unvisited,
    Hole,
}

/// A rectangle of at least one cell, row by row.
pub(super) struct Table {
    pub cells: Vec<Cell>,
    pub cols: usize,
}

impl Table {
    pub fn parse(text: &str, hole: Option<char>) -> Result<Self, ReadError> {
        // `solve` writes these digits as steps, whatever marks the holes of its map.
        let hole = hole.filter(|mark| !matches!(mark, '1'..='9'));
        let mut table = Self { cells: Vec::new(), cols: 0 };
        for (line, content) in text::lines(text) {
            let rows = content.split([']', '}']).map(|row| row.trim_start_matches([' ', '\t', '[', '{']));
            for (position, row) in rows.enumerate() {
                let row = if position == 0 { row } else { row.trim_start_matches([',', ';', ' ', '\t', '[', '{']) };
                table.push_row(row.trim_end(), hole).map_err(|cause| cause.on_line(line))?;
            }
        }
        if !table.cells.iter().any(|cell| matches!(cell, Cell::Number(_))) {
            return Err(Cause::NoTour("no square has a number".into()).into());
        }
        Ok(table)
    }

    fn push_row(&mut self, row: &str, hole: Option<char>) -> Result<(), Cause> {
        let before = self.cells.len();
        let mut push = |word| cell(word, hole).map(|cell| self.cells.push(cell));
        match [',', ';'].into_iter().find(|&mark| row.contains(mark)) {
            Some(mark) => row.split(mark).map(|word| word.trim().trim_matches('"')).try_for_each(&mut push),
            None => row.split_ascii_whitespace().try_for_each(&mut push),
        }?;
        match self.cells.len() - before {
            found if before == 0 => self.cols = found,
            found if found != 0 && found != self.cols => return Err(Cause::Ragged { found, wanted: self.cols }),
            _ => {}
        }
        Ok(())
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    pub fn square(&self, index: usize) -> Square {
        Square::new((index / self.cols) as u64, (index % self.cols) as u64)
    }

    pub fn fits(&self, board: &Board) -> bool {
        (self.rows() as u64, self.cols as u64) == (board.rows(), board.cols())
    }

    /// The number in each cell that has one, with the cell's index.
    pub fn numbers(&self) -> impl Iterator<Item = (u32, usize)> + Clone + '_ {
        self.cells.iter().enumerate().filter_map(|(index, cell)| match *cell {
            Cell::Number(number) => Some((number, index)),
            _ => None,
        })
    }

    /// The rows, if each is two numbers.
    pub fn as_pairs(&self) -> Option<Vec<[u64; 2]>> {
        let pair = |row: &[Cell]| match *row {
            [Cell::Number(a), Cell::Number(b)] => Some([a.into(), b.into()]),
            _ => None,
        };
        self.cells.chunks(self.cols).map(pair).collect()
    }
}

#[inline]
fn cell(word: &str, hole: Option<char>) -> Result<Cell, Cause> {
    let made_of = |mark: char| !word.is_empty() && word.chars().all(|c| c == mark);
    match leading_number(word) {
        _ if hole.is_some_and(made_of) => Ok(Cell::Hole),
        Some((number, "")) => {
            number.try_into().map(Cell::Number).map_err(|_| Cause::expected("a step number below 2^32", word))
        }
        _ if made_of('#') => Ok(Cell::Hole),
        _ if matches!(word, "" | "-1") || ['.', '_', '-'].into_iter().any(made_of) => Ok(Cell::Unvisited),
        _ => Err(Cause::expected("a step number, '.' or a hole ('#', or the mark given by --hole)", word)),
    }
}
