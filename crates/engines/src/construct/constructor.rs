//! Traverses the tree of blocks, and lists the runs of moves that make the tour.

use fastrand::Rng;
use ktour_problem::{Problem, RuleKind, Square};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Runs;

use super::blocks::{BlockKey, BlockLibrary};
use super::layout::{Layout, Point};
use crate::presolve::geometric::is_knight_rectangle;

/// The rules that construction serves. It solves blocks apart from the problem, so it would not see any rule.
const RULES: &[RuleKind] = &[];

/// Builds tours of one problem.
#[derive(Debug)]
pub struct Constructor {
    /// Rows and columns, transposed if need be so that there are no more rows than columns.
    size: Point,
    transposed: bool,
    closed: bool,
    ends: [Option<Point>; 2],
    rng: Rng,
}

/// A path or a cycle through the whole board, or through one half of a board of four rows.
#[derive(Clone, Copy)]
struct Leg {
    ends: [Option<Point>; 2],
    /// The colour of the half's squares in the outer rows.
    half: Option<i64>,
}

/// An entry on the stack of the traversal.
enum Visit {
    /// Enter a block, whose path must have these ends.
    Enter { block: Point, ends: [Option<Point>; 2] },
    /// Go on in a block after a detour, with this run of its path.
    Resume { block: Point, path: usize, run: usize },
}

impl Constructor {
    /// `None` unless the problem is a knight's tour of a full, flat rectangle, with no rule.
    pub fn for_problem(problem: &Problem, rng: Rng) -> Option<Self> {
        let board =
            problem.grid().filter(|_| is_knight_rectangle(problem) && problem.rule_outside(RULES).is_none())?.board();
        let transposed = board.rows() > board.cols();
        let point = |row: u64, col: u64| if transposed { [col as i64, row as i64] } else { [row as i64, col as i64] };
        let ends = [problem.start(), problem.end()].map(|end| end.map(|at| point(at.row(), at.col())));
        Some(Self { size: point(board.rows(), board.cols()), transposed, closed: problem.is_closed(), ends, rng })
    }

    /// Whether the board is too small to be cut into blocks.
    pub fn is_one_block(&self) -> bool {
        Layout::new(self.size, self.ends).block_count() == 1
    }

    /// One attempt, with random ports. It fails if a block turns out to have no path between its ports.
    pub fn attempt(&mut self, stop: &Stop) -> Result<Option<Runs>, Stopped> {
        let mut library = BlockLibrary::new(self.rng.fork());
        let mut order = Vec::new();
        let (legs, link) = self.legs();
        let mut first = None;
        for leg in legs {
            order.extend(first.and(link).map(|link| library.add_run(vec![link])));
            let Some(start) = self.traverse(leg, &mut library, &mut order, stop)? else { return Ok(None) };
            first = first.or(Some(start));
        }
        let mut runs = library.into_runs();
        if self.transposed {
            runs.iter_mut().flatten().for_each(|step| step.reverse());
        }
        let first = first.map(|[a, b]| if self.transposed { [b, a] } else { [a, b] });
        Ok(first.map(|[row, col]| Runs { first: Square::new(row as u64, col as u64), runs, order }))
    }

    /// The legs of the tour, and the move between them if there are two.
    fn legs(&mut self) -> (Vec<Leg>, Option<[i8; 2]>) {
        let [rows, cols] = self.size;
        if rows != 4 {
            return (vec![Leg { ends: self.ends, half: None }], None);
        }
        // A tour of four rows begins and ends in the outer rows, and changes halves by a move between the inner ones.
        let mut random_square = |lines: [i64; 2], colour: i64| {
            let col = self.rng.i64(2..cols - 2);
            [lines[((lines[0] + col + colour) % 2) as usize], col]
        };
        let colour = match self.ends {
            [Some([row, col]), _] => (row + col) % 2,
            [None, Some([row, col])] => (row + col + 1) % 2,
            [None, None] => 0,
        };
        let [start, end] =
            [0, 1].map(|side| self.ends[side].unwrap_or_else(|| random_square([0, 3], colour + side as i64)));
        let before = random_square([1, 2], colour + 1);
        let after = [3 - before[0], before[1] + 2];
        let legs = [([start, before], colour), ([after, end], 1 - colour)];
        let link = [(after[0] - before[0]) as i8, 2];
        (legs.map(|(ends, half)| Leg { ends: ends.map(Some), half: Some(half) }).into(), Some(link))
    }

    /// Appends the runs of a leg to `order`, and returns its first square, or `None` if a block has no path.
    fn traverse(
        &self,
        leg: Leg,
        library: &mut BlockLibrary,
        order: &mut Vec<u32>,
        stop: &Stop,
    ) -> Result<Option<Point>, Stopped> {
        let layout = Layout::new(self.size, leg.ends);
        let (mut next_link, mut entry, mut first) = (Some(layout.first()), leg.ends[0], None);
        let mut entered = 0;
        // Each link of the chain is traversed depth-first, with all the detours that hang from it.
        while let Some(link) = next_link {
            let onward = layout.onward(link);
            let mut stack = vec![Visit::Enter { block: link, ends: [entry, leg.ends[1].filter(|_| onward.is_none())] }];
            while let Some(visit) = stack.pop() {
                let (block, path, run) = match visit {
                    Visit::Resume { block, path, run } => (block, path, run),
                    Visit::Enter { block, ends } => {
                        if u64::is_multiple_of(entered, 1024) {
                            stop.report("placing blocks", entered, Some(layout.block_count()));
                            stop.check()?;
                        }
                        entered += 1;
                        let key = BlockKey::new(&layout, block, ends, leg.half, self.closed && block == link);
                        let Some(path) = library.path_for(key, stop)? else { return Ok(None) };
                        (block, path, 0)
                    }
                };
                let (origin, current) = (layout.origin(block), library.path(path));
                let global = |[row, col]: Point| [origin[0] + row, origin[1] + col];
                first = first.or(Some(global(current.first)));
                order.push(current.runs[run]);
                if let Some(&(side, ends)) = current.detours.get(run) {
                    stack.push(Visit::Resume { block, path, run: run + 1 });
                    stack.push(Visit::Enter { block: side.beyond(block), ends: ends.map(|end| Some(global(end))) });
                } else if block == link {
                    entry = Some(global(current.last));
                }
            }
            next_link = onward.map(|side| side.beyond(link));
        }
        Ok(first)
    }
}
