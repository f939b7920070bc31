//! The tour verifier: a state machine fed one square at a time.
//!
//! It decides what a move is from the coordinates and the piece's leaps alone, and so shares no table, and no
//! mistake, with an engine.

use std::collections::HashSet;

use ktour_problem::{Problem, Square};

use crate::fault::{Broken, Fault};
use crate::runs::Footprint;
use crate::side_rules::SideRules;
use crate::{MAX_MEASURED_SQUARES, Measures, MoveTable};

/// Up to this many cells the verifier takes one bit for each. Past it, it is fit only for short paths.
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
    side_rules: Option<SideRules<'a>>,
    /// The squares so far, if they are to be measured.
    trail: Option<Vec<Square>>,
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
            side_rules: SideRules::of(problem),
            trail: None,
        }
    }

    /// A verifier that also measures what passes, on a board of at most [`MAX_MEASURED_SQUARES`].
    pub fn measuring(problem: &'a Problem) -> Self {
        let is_measured = problem.network().is_none() && problem.square_count() <= MAX_MEASURED_SQUARES;
        Self { trail: is_measured.then(Vec::new), ..Self::new(problem) }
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
        self.check_visit(square).map_err(|broken| Fault::new(broken, self.steps, self.problem))
    }

    /// Makes a move for each byte up to the first that is not in `table`, and says how many that is. Before the first
    /// square it makes none. After a fault the verifier is of no further use.
    ///
    /// # Panics
    /// If `table` was made for another board or piece.
    pub fn follow(&mut self, table: &MoveTable, bytes: &[u8]) -> Result<usize, Fault> {
        let [own, other] =
            [self.problem, &table.problem].map(|p| (p.board().rows(), p.board().cols(), p.piece(), p.wrap()));
        assert!(own == other, "the table of moves is for another problem");
        let mut done = 0;
        loop {
            done += self.follow_plain(table, &bytes[done..]);
            let step = bytes.get(done).and_then(|&byte| table.claimed[usize::from(byte)]);
            let (Some(step), Some((_, latest))) = (step, self.ends) else { return Ok(done) };
            let leaves = || Fault::new(Broken::Leaves(latest), self.steps + 1, self.problem);
            let square = table.land(latest, step).ok_or_else(leaves)?;
            self.visit(square)?;
            done += 1;
        }
    }

    /// Follows leaps to free squares within the rectangle, and leaves any other move untouched for [`Self::visit`].
    fn follow_plain(&mut self, table: &MoveTable, bytes: &[u8]) -> usize {
        let (Some((_, latest)), CellSet::Dense(words), None, None) =
            (&mut self.ends, &mut self.taken, &self.side_rules, &self.trail)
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

    /// Takes a whole run of moves, and says whether it keeps the rules. If not, the verifier is of no further use.
    pub(crate) fn stamp(&mut self, footprint: &Footprint) -> bool {
        let (Some((first, latest)), CellSet::Dense(words)) = (self.ends, &mut self.taken) else { return false };
        let (Some(base), Some(end)) = (self.problem.board().index_of(latest), footprint.end(latest, self.problem))
        else {
            return false;
        };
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
            self.side_rules.as_mut().map_or(Ok(()), |rules| rules.visit(self.steps, square))?;
            let other = self.problem.start().filter(|&start| start != square);
            return other.map_or(Ok(()), |wanted| Err(Broken::WrongStart { found: square, wanted }));
        };
        if !self.is_move(latest, square) {
            return Err(Broken::NotAMove(latest, square));
        }
        self.ends = Some((first, square));
        let Some(rules) = &mut self.side_rules else { return Ok(()) };
        rules.make_move(latest, square)?;
        rules.visit(self.steps, square)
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
        let closed = self.steps >= 3 && self.is_move(last, first);
        if self.must_close {
            if !closed {
                return Err(if self.steps < 3 { Broken::TooShortToClose } else { Broken::NotClosed { last, first } });
            }
            self.side_rules.as_mut().map_or(Ok(()), |rules| rules.make_move(last, first))?;
        }
        let visited = |square| self.problem.board().index_of(square).is_some_and(|index| self.taken.contains(index));
        self.side_rules.as_ref().map_or(Ok(()), |rules| rules.finish(visited))?;
        let measures = self.trail.as_ref().and_then(|trail| {
            // A closing move that was demanded is measured, whoever demanded it.
            let is_tighter = self.must_close && !self.problem.is_closed();
            let tighter = is_tighter.then(|| self.problem.to_builder().closed(true).build().ok()).flatten();
            Measures::of(tighter.as_ref().unwrap_or(self.problem), trail)
        });
        Ok(Verified { squares: self.steps, closed, measures })
    }

    /// Whether one leap, or an edge of the graph, leads from one square to another.
    #[inline]
    fn is_move(&self, from: Square, to: Square) -> bool {
        if let Some(network) = self.problem.network() {
            return network.leads(from.col() as u32, to.col() as u32);
        }
        let (board, wrap) = (self.problem.board(), self.problem.wrap());
        let spans = |gap: u64, leap: u32, side: u64, wraps: bool| {
            let leap = u64::from(leap);
            gap == leap || wraps && (gap == leap % side || side - gap == leap % side)
        };
        let (down, across) = (from.row().abs_diff(to.row()), from.col().abs_diff(to.col()));
        let fits = |a, b| spans(down, a, board.rows(), wrap.rows()) && spans(across, b, board.cols(), wrap.cols());
        self.problem.piece().leaps().iter().any(|&(a, b)| fits(a, b) || fits(b, a))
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
