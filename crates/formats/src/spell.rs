//! A tour as the names of its squares, or as a grid.

use std::io::{self, Write};

use ktour_problem::{Board, Problem, SerialProblem, notation};
use ktour_verify::Tour;

use crate::text::PROBLEM_TAG;

/// Room for a coordinate below 10^19 with its punctuation.
const NAME: usize = 24;

/// How much text is gathered before it is handed on.
const CHUNK: usize = 1 << 16;

/// The names of the rows, or of the columns, met lately. A tour stays in one region for long, so few are spelt twice.
struct Names<F> {
    slots: Vec<(u64, usize, [u8; NAME])>,
    spell: F,
    scratch: Vec<u8>,
}

impl<F: Fn(&mut Vec<u8>, u64)> Names<F> {
    const SLOTS: usize = 1 << 10;

    fn new(spell: F) -> Self {
        Self { slots: vec![(u64::MAX, 0, [0; NAME]); Self::SLOTS], spell, scratch: Vec::new() }
    }

    /// Copies a whole slot, which is quicker than copying its name alone, and gives the name's length.
    #[inline]
    fn put(&mut self, text: &mut [u8], coordinate: u64) -> usize {
        let (held, len, name) = &mut self.slots[coordinate as usize % Self::SLOTS];
        if *held != coordinate {
            self.scratch.clear();
            (self.spell)(&mut self.scratch, coordinate);
            (*held, *len) = (coordinate, self.scratch.len());
            name[..*len].copy_from_slice(&self.scratch);
        }
        text[..NAME].copy_from_slice(name);
        *len
    }
}

/// Writes two names for each pair, less the `separator` bytes that end the last.
fn names(
    out: &mut impl Write,
    pairs: impl Iterator<Item = [u64; 2]>,
    spell: (impl Fn(&mut Vec<u8>, u64), impl Fn(&mut Vec<u8>, u64)),
    separator: usize,
) -> io::Result<()> {
    let (mut left, mut right) = (Names::new(spell.0), Names::new(spell.1));
    let (mut text, mut len) = (vec![0; CHUNK + 2 * NAME], 0);
    for [a, b] in pairs {
        if len >= CHUNK {
            out.write_all(&text[..len])?;
            len = 0;
        }
        len += left.put(&mut text[len..], a);
        len += right.put(&mut text[len..], b);
    }
    out.write_all(&text[..len - separator])
}

fn numeral(before: &'static str, after: [&'static str; 2]) -> impl Fn(&mut Vec<u8>, u64) {
    move |text, number| {
        for part in [before, itoa::Buffer::new().format(number), after[0], after[1]] {
            text.extend_from_slice(part.as_bytes());
        }
    }
}

/// Writes the rows and columns in square brackets, each pair between `open` and `close`.
pub(crate) fn pairs(out: &mut impl Write, tour: &Tour, [open, close, separator]: [&'static str; 3]) -> io::Result<()> {
    let first = tour.problem().origin().first();
    let pairs = tour.squares().map(|square| [square.row() + first, square.col() + first]);
    out.write_all(b"[")?;
    names(out, pairs, (numeral(open, [",", ""]), numeral("", [close, separator])), separator.len())?;
    out.write_all(b"]")
}

/// Writes the names of a graph's vertices. Unless all are to be `quoted`, only those with punctuation are.
pub(crate) fn vertices(
    out: &mut impl Write,
    tour: &Tour,
    [open, close, separator]: [&str; 3],
    quoted: bool,
) -> io::Result<()> {
    let (names, mut digits) =
        (tour.problem().network().map_or(&[][..], |network| network.names()), itoa::Buffer::new());
    for (step, square) in tour.squares().enumerate() {
        out.write_all(if step == 0 { open } else { separator }.as_bytes())?;
        match names.get(square.col() as usize) {
            None => out.write_all(digits.format(square.col() + 1).as_bytes())?,
            Some(name) if !quoted && name.chars().all(|c| c.is_alphanumeric() || c == '_') => {
                out.write_all(name.as_bytes())?
            }
            Some(name) => serde_json::to_writer(&mut *out, name)?,
        }
    }
    out.write_all(close.as_bytes())
}

/// Writes a fact for each move, as the ASP Competition asks, and for the closing move if the problem does.
pub(crate) fn facts(out: &mut impl Write, tour: &Tour) -> io::Result<()> {
    writeln!(out, "% {PROBLEM_TAG} {}", serde_json::to_string(&SerialProblem::of(tour.problem()))?)?;
    let closing = tour.squares().take(usize::from(tour.problem().is_closed()));
    for (from, to) in tour.squares().zip(tour.squares().skip(1).chain(closing)) {
        writeln!(out, "move({},{},{},{}).", from.row() + 1, from.col() + 1, to.row() + 1, to.col() + 1)?;
    }
    Ok(())
}

pub(crate) fn algebraic(out: &mut impl Write, tour: &Tour) -> io::Result<()> {
    let rows = tour.problem().board().rows();
    let pairs = tour.squares().map(|square| [square.col(), rows - square.row()]);
    names(out, pairs, (notation::push_file, numeral("", [" ", ""])), 1)
}

/// The characters of a grid's cell, with the blank or line end after it.
pub(crate) fn cell_width(problem: &Problem) -> u64 {
    u64::from(problem.square_count().ilog10()) + 2
}

fn has_short_steps(board: &Board) -> bool {
    u32::try_from(board.square_count()).is_ok()
}

pub(crate) fn grid_memory(board: &Board) -> u64 {
    board.rows() * board.cols() * if has_short_steps(board) { 4 } else { 8 }
}

pub(crate) fn grid(out: &mut impl Write, tour: &Tour) -> io::Result<()> {
    if has_short_steps(tour.problem().board()) { grid_of(out, tour, |n| n as u32) } else { grid_of(out, tour, |n| n) }
}

fn grid_of<T: Copy + Into<u64>>(out: &mut impl Write, tour: &Tour, narrow: impl Fn(u64) -> T) -> io::Result<()> {
    let board = tour.problem().board();
    let mut steps = vec![narrow(0); (board.rows() * board.cols()) as usize];
    for (step, square) in (1..).zip(tour.squares()) {
        steps[(square.row() * board.cols() + square.col()) as usize] = narrow(step);
    }
    let (width, mut digits) = (cell_width(tour.problem()) as usize, itoa::Buffer::new());
    let mut text = Vec::new();
    let mut cells = (0..).map(|index| board.square_at(index));
    for row in steps.chunks(board.cols() as usize) {
        for part in row.chunks(CHUNK / width) {
            out.write_all(&text)?;
            text.clear();
            text.resize(part.len() * width, b' ');
            for (&step, cell) in part.iter().zip(text.chunks_mut(width)) {
                let is_square = tour.is_partial() && cells.next().is_some_and(|cell| board.contains(cell));
                let name = match step.into() {
                    0 if is_square => ".",
                    0 => "#",
                    step => digits.format::<u64>(step),
                };
                cell[width - 1 - name.len()..width - 1].copy_from_slice(name.as_bytes());
            }
        }
        text.pop();
        text.push(b'\n');
    }
    out.write_all(&text)
}
