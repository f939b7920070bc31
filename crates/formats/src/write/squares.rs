//! The inner loops that write the squares of a tour: as coordinates, chess names, vertices, ASP facts or a grid.

use std::io::{self, Write};

use ktour_problem::{Board, Domain, Network, Problem, Square, notation};
use ktour_verify::Tour;

use super::{Buffered, buffered};
use crate::json::{self, PROBLEM_TAG};

/// Room for a coordinate below 10^19, or a layer and a row whose product is, with the punctuation.
const NAME: usize = 24;

/// How much text is gathered before it is handed on.
const CHUNK: usize = 1 << 16;

/// A direct-mapped cache of the names of rows, or of columns. A tour stays long in one region, so it seldom misses.
struct NameCache<F> {
    slots: Vec<(u64, usize, [u8; NAME])>,
    format: F,
    scratch: Vec<u8>,
}

impl<F: Fn(&mut Vec<u8>, u64)> NameCache<F> {
    const MAX_SLOTS: usize = 1 << 10;

    /// A cache for about `names` names.
    fn new(format: F, names: usize) -> Self {
        let slots = vec![(u64::MAX, 0, [0; NAME]); names.min(Self::MAX_SLOTS).next_power_of_two()];
        Self { slots, format, scratch: Vec::new() }
    }

    /// Writes a name at the start of `text` and gives its length. It copies the whole slot, because a copy of a fixed
    /// size is quicker.
    #[inline]
    fn put(&mut self, text: &mut [u8], coordinate: u64) -> usize {
        let slot = coordinate as usize & (self.slots.len() - 1);
        let (held, len, name) = &mut self.slots[slot];
        if *held != coordinate {
            self.scratch.clear();
            (self.format)(&mut self.scratch, coordinate);
            (*held, *len) = (coordinate, self.scratch.len());
            name[..*len].copy_from_slice(&self.scratch);
        }
        text[..NAME].copy_from_slice(name);
        *len
    }
}

/// Writes two names for the `pair` of each square, and leaves off the last `separator` bytes.
fn write_pairs(
    out: &mut Buffered,
    tour: &Tour,
    pair: impl Fn(Square) -> [u64; 2],
    format: (impl Fn(&mut Vec<u8>, u64), impl Fn(&mut Vec<u8>, u64)),
    separator: usize,
) -> io::Result<()> {
    // A list may have millions of short tours, so a short tour gets short buffers.
    let count = tour.len().min(CHUNK as u64) as usize;
    let (mut left, mut right) = (NameCache::new(format.0, count), NameCache::new(format.1, count));
    let (mut text, mut len) = (vec![0; CHUNK.min(count * 2 * NAME) + 2 * NAME], 0);
    for [a, b] in tour.squares().map(pair) {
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

/// Writes the coordinates in square brackets, those of each square between `open` and `close`.
pub(crate) fn coordinates(
    out: &mut Buffered,
    tour: &Tour,
    [open, close, separator]: [&'static str; 3],
) -> io::Result<()> {
    let (first, board) = (tour.problem().origin().first(), tour.problem().board());
    let pair = |square: Square| [square.row(), square.col() + first];
    let row = |text: &mut Vec<u8>, row: u64| {
        let [layer, row, _] = board.locate(Square::new(row, 0)).map(|number| number + first);
        if board.layers().is_some() {
            numeral(open, [",", ""])(text, layer);
        }
        numeral(if board.layers().is_some() { "" } else { open }, [",", ""])(text, row);
    };
    out.write_all(b"[")?;
    write_pairs(out, tour, pair, (row, numeral("", [close, separator])), separator.len())?;
    out.write_all(b"]")
}

/// Writes the names of a graph's vertices. Unless all are to be `quoted`, only those with punctuation are.
pub(crate) fn vertices(
    out: &mut Buffered,
    tour: &Tour,
    network: &Network,
    [open, close, separator]: [&str; 3],
    quoted: bool,
) -> io::Result<()> {
    let (names, mut digits) = (network.names(), itoa::Buffer::new());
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

/// Writes the value of a `tour` key in JSON: coordinates, or the names of a graph's vertices.
pub(crate) fn json_steps(out: &mut dyn Write, tour: &Tour) -> io::Result<()> {
    buffered(out, |out| match tour.problem().domain() {
        Domain::Graph(network) => vertices(out, tour, network, ["[", "]", ","], !network.is_numeric()),
        Domain::Grid(_) | Domain::Cuboid(_) => coordinates(out, tour, ["[", "]", ","]),
    })
}

/// Writes a fact for each move, as the ASP Competition asks. That includes the closing move if the problem is closed.
pub(crate) fn facts(out: &mut Buffered, tour: &Tour) -> io::Result<()> {
    write!(out, "% {PROBLEM_TAG} ")?;
    json::write_problem(out, tour.problem())?;
    let closing = tour.squares().take(usize::from(tour.problem().is_closed()));
    for (from, to) in tour.squares().zip(tour.squares().skip(1).chain(closing)) {
        writeln!(out, "move({},{},{},{}).", from.row() + 1, from.col() + 1, to.row() + 1, to.col() + 1)?;
    }
    Ok(())
}

pub(crate) fn algebraic(out: &mut Buffered, tour: &Tour) -> io::Result<()> {
    let rows = tour.problem().board().rows();
    let pair = |square: Square| [square.col(), rows - square.row()];
    write_pairs(out, tour, pair, (notation::push_file, numeral("", [" ", ""])), 1)
}

/// The characters of a grid's cell, with the blank or line end after it.
pub(crate) fn cell_width(problem: &Problem) -> u64 {
    u64::from(problem.square_count().ilog10()) + 2
}

fn has_short_steps(board: &Board) -> bool {
    u32::try_from(board.square_count()).is_ok()
}

/// The bytes that [`grid`] needs, for a step number in each cell.
pub(crate) fn grid_memory(board: &Board) -> u64 {
    board.rows() * board.cols() * if has_short_steps(board) { 4 } else { 8 }
}

pub(crate) fn grid(out: &mut Buffered, tour: &Tour) -> io::Result<()> {
    if has_short_steps(tour.problem().board()) { grid_of(out, tour, |n| n as u32) } else { grid_of(out, tour, |n| n) }
}

fn grid_of<T: Copy + Into<u64>>(out: &mut Buffered, tour: &Tour, shrink: impl Fn(u64) -> T) -> io::Result<()> {
    let board = tour.problem().board();
    let mut steps = vec![shrink(0); (board.rows() * board.cols()) as usize];
    tour.squares().enumerate().for_each(|(before, square)| {
        steps[(square.row() * board.cols() + square.col()) as usize] = shrink(before as u64 + 1);
    });
    let (width, mut digits) = (cell_width(tour.problem()) as usize, itoa::Buffer::new());
    let (mut text, is_partial) = (Vec::new(), tour.is_partial());
    let mut cells = (0..).map(|index| board.square_at(index));
    let height = board.sides()[1];
    for (above, row) in (0u64..).zip(steps.chunks(board.cols() as usize)) {
        // A blank line parts the layers of a box.
        text.extend((above > 0 && above.is_multiple_of(height)).then_some(b'\n'));
        for part in row.chunks(CHUNK / width) {
            out.write_all(&text)?;
            text.clear();
            text.resize(part.len() * width, b' ');
            for (&step, cell) in part.iter().zip(text.chunks_mut(width)) {
                let is_square = is_partial && cells.next().is_some_and(|cell| board.contains(cell));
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
