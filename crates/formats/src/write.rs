//! Answers out, in each format. Nothing is allocated for a square.

use std::io::{self, BufWriter, Write};

use ktour_board::{Problem, notation};
use ktour_verify::Tour;

use crate::json::{self, Cost};

/// A way to write an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// The board, with each square's step number.
    #[default]
    Grid,
    /// `[(1,1), (2,3), ...]`
    List,
    /// `a8 c7 ...`
    Algebraic,
    /// One object that carries its problem.
    Json,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] = &[Self::Grid, Self::List, Self::Algebraic, Self::Json];

    /// The name that `--format` takes, which is also the extension that picks it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::List => "list",
            Self::Algebraic => "algebraic",
            Self::Json => "json",
        }
    }
}

/// The answer to a problem, as it is written.
#[derive(Clone, Debug)]
pub enum Answer<'a> {
    /// A tour.
    Found {
        /// The tour.
        tour: &'a Tour,
        /// The name of the engine that found it.
        engine: &'a str,
    },
    /// No tour exists.
    None {
        /// The stable word for the reason.
        code: &'a str,
        /// The reason in words.
        reason: String,
    },
    /// The question is still open.
    Unknown {
        /// The stable word for the reason.
        code: &'a str,
        /// The reason in words.
        reason: String,
    },
}

pub(crate) const NONE_PREFIX: &str = "no solution: ";
pub(crate) const UNKNOWN_PREFIX: &str = "unknown: ";

impl Answer<'_> {
    /// Writes and flushes the answer. A limit may be reached before there is a `problem`.
    pub fn write(&self, out: impl Write, format: Format, problem: Option<&Problem>, cost: Cost) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        match (self, format) {
            (_, Format::Json) => json::write_answer(&mut out, self, problem, cost),
            (Self::Found { tour, .. }, Format::Grid) => grid(&mut out, tour),
            (Self::Found { tour, .. }, Format::List) => list(&mut out, tour),
            (Self::Found { tour, .. }, Format::Algebraic) => algebraic(&mut out, tour),
            (Self::None { reason, .. }, _) => writeln!(out, "{NONE_PREFIX}{reason}"),
            (Self::Unknown { reason, .. }, _) => writeln!(out, "{UNKNOWN_PREFIX}{reason}"),
        }?;
        out.flush()
    }
}

fn grid(out: &mut impl Write, tour: &Tour) -> io::Result<()> {
    let board = tour.problem().board();
    let mut steps = vec![0u64; (board.rows() * board.cols()) as usize];
    for (step, square) in (1..).zip(tour.squares()) {
        steps[(square.row() * board.cols() + square.col()) as usize] = step;
    }
    let mut digits = itoa::Buffer::new();
    let width = digits.format(tour.len()).len() + 1;
    let mut line = vec![b' '; board.cols() as usize * width];
    for row in steps.chunks(board.cols() as usize) {
        line.fill(b' ');
        for (&step, cell) in row.iter().zip(line.chunks_mut(width)) {
            let text = if step == 0 { "#" } else { digits.format(step) };
            cell[width - 1 - text.len()..width - 1].copy_from_slice(text.as_bytes());
        }
        out.write_all(&line[..line.len() - 1])?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

fn list(out: &mut impl Write, tour: &Tour) -> io::Result<()> {
    let (first, mut digits) = (tour.problem().origin().first(), itoa::Buffer::new());
    for (step, square) in tour.squares().enumerate() {
        out.write_all(if step == 0 { b"[(" } else { b"), (" })?;
        out.write_all(digits.format(square.row() + first).as_bytes())?;
        out.write_all(b",")?;
        out.write_all(digits.format(square.col() + first).as_bytes())?;
    }
    out.write_all(b")]\n")
}

fn algebraic(out: &mut impl Write, tour: &Tour) -> io::Result<()> {
    let (rows, mut digits, mut name) = (tour.problem().board().rows(), itoa::Buffer::new(), Vec::new());
    for (step, square) in (1..).zip(tour.squares()) {
        name.clear();
        notation::push_file(&mut name, square.col());
        name.extend_from_slice(digits.format(rows - square.row()).as_bytes());
        name.push(if step == tour.len() { b'\n' } else { b' ' });
        out.write_all(&name)?;
    }
    Ok(())
}
