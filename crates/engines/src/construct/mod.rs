//! A knight's tour of a full rectangle of any size, put together from a few small blocks.
//!
//! The blocks form a tree rooted at the block of the end. The tour follows the *chain* of blocks from that of the
//! start to the root, and takes in every other block as a detour: one move of its parent is replaced by a move into
//! the block, a path through it, and a move back. Blocks alike in size and ports are solved once, by repair.
//!
//! A board of four rows falls into two halves, between which a tour moves just once. Each is built as above.

mod block;
pub mod engine;
mod layout;

use fastrand::Rng;
use ktour_problem::{Problem, Square};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Runs;

use block::{Blocks, Key};
use layout::{Layout, Point};

/// Builds tours of one problem, which is a knight's tour of a full, flat rectangle with no given moves.
#[derive(Debug)]
pub struct Constructor {
    /// Rows and columns, turned so that there are no more rows than columns.
    size: Point,
    turned: bool,
    closed: bool,
    ends: [Option<Point>; 2],
    rng: Rng,
}

/// A path or a circuit through the whole board or through one half of four rows.
#[derive(Clone, Copy)]
struct Leg {
    ends: [Option<Point>; 2],
    /// The colour of the half's squares in the outer rows.
    half: Option<i64>,
}

impl Constructor {
    /// Prepares to build.
    pub fn new(problem: &Problem, rng: Rng) -> Self {
        let board = problem.board();
        let turned = board.rows() > board.cols();
        let point = |row: u64, col: u64| if turned { [col as i64, row as i64] } else { [row as i64, col as i64] };
        let ends = [problem.start(), problem.end()].map(|end| end.map(|at| point(at.row(), at.col())));
        Self { size: point(board.rows(), board.cols()), turned, closed: problem.is_closed(), ends, rng }
    }

    /// Whether the board is too small to be cut into blocks.
    pub fn is_one_block(&self) -> bool {
        Layout::new(self.size, self.ends).block_count() == 1
    }

    /// One attempt, with random ports. It fails if a block turns out to have no path between its ports.
    pub fn attempt(&mut self, stop: &Stop) -> Result<Option<Runs>, Stopped> {
        let mut blocks = Blocks::new(self.rng.fork());
        let mut order = Vec::new();
        let (legs, link) = self.legs();
        let mut first = None;
        for leg in legs {
            order.extend(first.and(link).map(|link| blocks.add_run(vec![link])));
            let Some(start) = self.walk(leg, &mut blocks, &mut order, stop)? else { return Ok(None) };
            first = first.or(Some(start));
        }
        let mut runs = blocks.into_runs();
        if self.turned {
            runs.iter_mut().flatten().for_each(|step| step.reverse());
        }
        let square =
            |[a, b]: Point| if self.turned { Square::new(b as u64, a as u64) } else { Square::new(a as u64, b as u64) };
        Ok(first.map(|first| Runs { first: square(first), runs, order }))
    }

    /// The legs of the tour, and the move between them if there are two.
    fn legs(&mut self) -> (Vec<Leg>, Option<[i8; 2]>) {
        let [rows, cols] = self.size;
        if rows != 4 {
            return (vec![Leg { ends: self.ends, half: None }], None);
        }
        let mut on = |lines: [i64; 2], colour: i64| {
            let col = self.rng.i64(2..cols - 2);
            [lines[((lines[0] + col + colour) % 2) as usize], col]
        };
        let colour = match self.ends {
            [Some([row, col]), _] => (row + col) % 2,
            [None, Some([row, col])] => (row + col + 1) % 2,
            [None, None] => 0,
        };
        let [start, end] = [0, 1].map(|side| self.ends[side].unwrap_or_else(|| on([0, 3], colour + side as i64)));
        let before = on([1, 2], colour + 1);
        let after = [3 - before[0], before[1] + 2];
        let legs = [([start, before], colour), ([after, end], 1 - colour)];
        let link = [(after[0] - before[0]) as i8, 2];
        (legs.map(|(ends, half)| Leg { ends: ends.map(Some), half: Some(half) }).into(), Some(link))
    }

    /// Appends the runs of a leg to `order`, and returns its first square.
    fn walk(&self, leg: Leg, blocks: &mut Blocks, order: &mut Vec<u32>, stop: &Stop) -> Result<Option<Point>, Stopped> {
        let layout = Layout::new(self.size, leg.ends);
        let (mut on_chain, mut entry, mut first) = (Some(layout.first()), leg.ends[0], None);
        let mut entered = 0;
        while let Some(link) = on_chain {
            let onward = layout.onward(link);
            // A block to enter with its ends, or the rest of one that a detour has left.
            let mut stack = vec![Visit::Enter(link, [entry, leg.ends[1].filter(|_| onward.is_none())])];
            while let Some(visit) = stack.pop() {
                let (place, plan, piece) = match visit {
                    Visit::Resume(place, plan, piece) => (place, plan, piece),
                    Visit::Enter(place, ends) => {
                        if u64::is_multiple_of(entered, 1024) {
                            stop.report("placing blocks", entered, Some(layout.block_count()));
                            stop.check()?;
                        }
                        entered += 1;
                        let key = Key::new(&layout, place, ends, leg.half, self.closed && place == link);
                        let Some(plan) = blocks.plan(key, stop)? else { return Ok(None) };
                        (place, plan, 0)
                    }
                };
                let (origin, current) = (layout.origin(place), blocks.get(plan));
                let global = |[row, col]: Point| [origin[0] + row, origin[1] + col];
                first = first.or(Some(global(current.first)));
                order.push(current.runs[piece]);
                if let Some(&(side, ends)) = current.detours.get(piece) {
                    stack.push(Visit::Resume(place, plan, piece + 1));
                    stack.push(Visit::Enter(side.beyond(place), ends.map(|end| Some(global(end)))));
                } else if place == link {
                    entry = Some(global(current.last));
                }
            }
            on_chain = onward.map(|side| side.beyond(link));
        }
        Ok(first)
    }
}

enum Visit {
    Enter(Point, [Option<Point>; 2]),
    Resume(Point, usize, usize),
}
