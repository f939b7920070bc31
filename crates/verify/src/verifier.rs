//! The tour verifier: a state machine fed one square at a time.
//!
//! [`Verifier::visit`] is the whole check. Two fast paths, `follow_leaps` and `stamp`, take many moves at once. They
//! serve only problems without rules and moves that cross no edge of the board, and leave all else to `visit`.

use std::collections::HashSet;

use ktour_problem::{Problem, Square};

use crate::fault::{Broken, Fault};
use crate::footprint::Footprint;
use crate::line_sums::LineSums;
use crate::measures::{MAX_MEASURED_SQUARES, Measures};
use crate::moves::check_move;
use crate::rules::{self, RuleCheck};
use crate::table::MoveTable;

/// Up to this many cells the verifier takes one bit for each. On a larger board it can check only short paths.
pub const MAX_DENSE_CELLS: u64 = 1 << 34;

/// What is known of a sequence that passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verified {
    /// How many squares it visits.
    pub squares: u64,
    /// Whether it has at least three squares, and the last is one move from the first.
    pub closed: bool,
    /// Its values, if a [measuring](Verifier::measuring) verifier saw it on a board that is small enough.
    pub measures: Option<Measures>,
    /// Whether it is magic, if a measuring verifier saw it, and it is a whole tour of a full rectangle.
    pub magic: Option<bool>,
}

/// Checks a tour as it goes by, in one bit a square.
#[derive(Debug)]
pub struct Verifier<'a> {
    problem: &'a Problem,
    /// The holes and the squares visited.
    taken: CellSet,
    steps: u64,
    /// The first square and the latest.
    ends: Option<(Square, Square)>,
    must_close: bool,
    rules: Vec<Box<dyn RuleCheck + 'a>>,
    /// The squares so far, if they are to be measured.
    trail: Option<Vec<Square>>,
    /// Whether to say if the tour is magic.
    reports_magic: bool,
    /// The sums for that. They are dropped once one is out of reach, which on a large board happens early.
    sums: Option<LineSums>,
}

impl<'a> Verifier<'a> {
    /// A verifier that has seen no square yet.
    pub fn new(problem: &'a Problem) -> Self {
        let board = problem.board();
        let mut taken = CellSet::new(board.rows() * board.cols());
        for index in board.holes().filter_map(|hole| board.index_of(hole)) {
            taken.insert(index);
        }
        Self {
            problem,
            taken,
            steps: 0,
            ends: None,
            must_close: problem.is_closed(),
            rules: problem.rules().iter().filter_map(|rule| rules::check_of(rule, problem)).collect(),
            trail: None,
            reports_magic: false,
            sums: None,
        }
    }

    /// A verifier that also measures what passes, on a board of at most [`MAX_MEASURED_SQUARES`].
    pub fn measuring(problem: &'a Problem) -> Self {
        let is_measured = problem.grid().is_some() && problem.square_count() <= MAX_MEASURED_SQUARES;
        let reports_magic = problem.grid().is_some() && problem.board().holes().len() == 0;
        let sums = reports_magic.then(|| LineSums::new(problem.board()));
        Self { trail: is_measured.then(Vec::new), reports_magic, sums, ..Self::new(problem) }
    }

    /// Demands a closed tour, though the problem may not.
    pub fn require_closed(&mut self) {
        self.must_close = true;
    }

    /// How many squares it has seen.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Takes the next square. After a fault the verifier is of no further use.
    #[inline]
    pub fn visit(&mut self, square: Square) -> Result<(), Fault> {
        self.steps += 1;
        if let Some(trail) = &mut self.trail {
            trail.push(square);
        }
        self.check_visit(square).map_err(|broken| Fault::new(broken, self.steps, self.problem))?;
        self.sums.take_if(|sums| sums.add(self.steps, square).iter().any(|line| !line.can_be_magic));
        Ok(())
    }

    /// Makes a move for each byte up to the first that is not in `table`, and says how many that is. Before the first
    /// square it makes none. After a fault the verifier is of no further use.
    ///
    /// # Panics
    /// If `table` was made for another board or piece.
    pub fn follow(&mut self, table: &MoveTable, bytes: &[u8]) -> Result<usize, Fault> {
        assert!(table.suits(self.problem), "the table of moves is for another problem");
        let mut done = 0;
        loop {
            done += self.follow_leaps(table, &bytes[done..]);
            let byte = bytes.get(done).filter(|&&byte| table.claimed[usize::from(byte)].is_some());
            let (Some(&byte), Some((_, latest))) = (byte, self.ends) else { return Ok(done) };
            let leaves = || Fault::new(Broken::Leaves(latest), self.steps + 1, self.problem);
            let square = table.claim(latest, byte).ok_or_else(leaves)?;
            self.visit(square)?;
            done += 1;
        }
    }

    /// Follows leaps to free squares within the rectangle, and says how many. It stops before any other move.
    ///
    /// Inlined into its caller, the loop runs out of registers.
    #[inline(never)]
    fn follow_leaps(&mut self, table: &MoveTable, bytes: &[u8]) -> usize {
        let (Some((_, latest)), CellSet::Dense(words), [], None, None) =
            (&mut self.ends, &mut self.taken, self.problem.rules(), &self.trail, &self.sums)
        else {
            return 0;
        };
        let (rows, cols, words) = (self.problem.board().rows(), self.problem.board().cols(), &mut words[..]);
        let (mut row, mut col) = (latest.row(), latest.col());
        let (mut index, mut done) = (row * cols + col, 0);
        while done < bytes.len() {
            let [down, across, along] = table.leaps[bytes[done] as usize];
            let (to_row, to_col) = (row.wrapping_add(down), col.wrapping_add(across));
            if to_row >= rows || to_col >= cols {
                break;
            }
            index = index.wrapping_add(along);
            let (word, bit) = (&mut words[(index / 64) as usize], 1 << (index % 64));
            if *word & bit != 0 {
                break;
            }
            *word |= bit;
            (row, col, done) = (to_row, to_col, done + 1);
        }
        *latest = Square::new(row, col);
        self.steps += done as u64;
        done
    }

    /// Takes a whole run of moves, and says whether it could. If not, the verifier is of no further use.
    pub(crate) fn stamp(&mut self, footprint: &Footprint) -> bool {
        let (Some((first, latest)), CellSet::Dense(words), []) = (self.ends, &mut self.taken, self.problem.rules())
        else {
            return false;
        };
        let board = self.problem.board();
        let (Some(base), Some(end)) = (board.index_of(latest), footprint.end(latest, board)) else { return false };
        let mut overlap = 0;
        for &(offset, bits) in &footprint.words {
            let index = base.wrapping_add_signed(offset);
            let (word, bits) = ((index / 64) as usize, u128::from(bits) << (index % 64));
            for (word, bits) in words[word..].iter_mut().zip([bits as u64, (bits >> 64) as u64]) {
                overlap |= *word & bits;
                *word |= bits;
            }
        }
        self.steps += footprint.steps;
        self.ends = Some((first, end));
        overlap == 0
    }

    /// Accepts the squares seen as a whole tour.
    pub fn finish(mut self) -> Result<Verified, Fault> {
        self.check_complete().and_then(|()| self.check_ends()).map_err(|b| Fault::new(b, self.steps, self.problem))
    }

    /// Accepts the squares seen as a path that keeps every rule, but may leave squares out.
    pub fn finish_partial(mut self) -> Result<Verified, Fault> {
        self.check_ends().map_err(|broken| Fault::new(broken, self.steps, self.problem))
    }

    #[inline]
    fn check_visit(&mut self, square: Square) -> Result<(), Broken> {
        let board = self.problem.board();
        if !self.taken.insert(board.index_of(square).ok_or(Broken::OffBoard(square))?) {
            return Err(if board.contains(square) { Broken::Repeated(square) } else { Broken::Hole(square) });
        }
        let Some((first, latest)) = self.ends else {
            self.ends = Some((square, square));
            self.rules.iter_mut().try_for_each(|rule| rule.visit(self.steps, square))?;
            let other = self.problem.start().filter(|&start| start != square);
            return other.map_or(Ok(()), |wanted| Err(Broken::WrongStart { found: square, wanted }));
        };
        check_move(self.problem, latest, square)?;
        self.ends = Some((first, square));
        self.rules.iter_mut().try_for_each(|rule| {
            rule.make_move(latest, square)?;
            rule.visit(self.steps, square)
        })
    }

    fn check_complete(&self) -> Result<(), Broken> {
        if self.steps == self.problem.square_count() { Ok(()) } else { Err(self.first_missed()) }
    }

    fn first_missed(&self) -> Broken {
        let full = match &self.taken {
            CellSet::Dense(words) => words.iter().take_while(|&&word| word == u64::MAX).count() as u64 * 64,
            CellSet::Sparse(_) => 0,
        };
        let index = full + (full..).take_while(|&index| self.taken.contains(index)).count() as u64;
        Broken::Incomplete { missed: self.problem.board().square_at(index) }
    }

    fn check_ends(&mut self) -> Result<Verified, Broken> {
        let (first, last) = self.ends.ok_or_else(|| self.first_missed())?;
        if let Some(wanted) = self.problem.end().filter(|&end| end != last) {
            return Err(Broken::WrongEnd { found: last, wanted });
        }
        let closing = if self.steps < 3 { Err(Broken::TooShortToClose) } else { check_move(self.problem, last, first) };
        let closed = closing.is_ok();
        if self.must_close {
            closing.map_err(|broken| match broken {
                Broken::NotAMove(last, first) => Broken::NotClosed { last, first },
                other => other,
            })?;
            self.rules.iter_mut().try_for_each(|rule| rule.make_move(last, first))?;
        }
        let is_visited = |square| self.problem.board().index_of(square).is_some_and(|index| self.taken.contains(index));
        self.rules.iter().try_for_each(|rule| rule.finish(&is_visited))?;
        let measures = self.trail.as_ref().and_then(|trail| {
            // The closing move is measured if it was demanded, whether by the problem or by `require_closed`.
            let is_tighter = self.must_close && !self.problem.is_closed();
            let tighter = is_tighter.then(|| self.problem.to_builder().closed(true).build().ok()).flatten();
            Measures::of(tighter.as_ref().unwrap_or(self.problem), trail)
        });
        let magic = (self.reports_magic && self.steps == self.problem.square_count()).then_some(self.sums.is_some());
        Ok(Verified { squares: self.steps, closed, measures, magic })
    }
}

/// A set of cell indices.
#[derive(Debug)]
enum CellSet {
    Dense(Vec<u64>),
    /// For a board so large that only a short path on it can ever be read.
    Sparse(HashSet<u64>),
}

impl CellSet {
    fn new(cells: u64) -> Self {
        match usize::try_from(cells.div_ceil(64)) {
            Ok(words) if cells <= MAX_DENSE_CELLS => Self::Dense(vec![0; words]),
            _ => Self::Sparse(HashSet::new()),
        }
    }

    /// Adds a cell, and says whether it was new.
    #[inline]
    fn insert(&mut self, index: u64) -> bool {
        match self {
            Self::Dense(words) => {
                let (word, bit) = (&mut words[(index / 64) as usize], 1 << (index % 64));
                std::mem::replace(word, *word | bit) & bit == 0
            }
            Self::Sparse(cells) => cells.insert(index),
        }
    }

    fn contains(&self, index: u64) -> bool {
        match self {
            Self::Dense(words) => words.get((index / 64) as usize).is_some_and(|word| word >> (index % 64) & 1 == 1),
            Self::Sparse(cells) => cells.contains(&index),
        }
    }
}
